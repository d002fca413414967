//! A centripetal Catmull-Rom curve through the spine. Unlike the uniform kind, it makes no loop or cusp in a segment.

use fearless_simd::prelude::*;

use super::{
    Spine,
    table::{POSITION, SPAN, STORED, TIME, Table},
};
use crate::lanes::{Limits, WIDEST, dot, lane_numbers, minus, scaled};

/// How far each added segment may turn, in radians.
const TURN: f32 = 0.1;
const MOST_PARTS: usize = 16;

impl Spine<'_> {
    /// With each segment divided as finely as its bend needs.
    #[inline(always)]
    pub(super) fn smoothed<'t, S: Simd>(
        &self,
        simd: S,
        min_distance: f32,
        table: &mut Table,
        out: &'t mut Table,
    ) -> Spine<'t> {
        // A curve looks a row before the first. A whole vector's worth keeps the rest aligned.
        table.restart(self.last + 2, WIDEST);
        table.rows.end += self.last + 1;
        for_columns!(self.columns, column => {
            self.column(column).copy_to(simd, 0..self.last + 1, table.column_mut(column, WIDEST..2 * WIDEST + self.last));
        });
        let (rows, is_blade) = (table.rows.clone(), self.is_blade());
        out.restart(rows.len() * MOST_PARTS, 0);
        let mut copied = rows.start;
        for first in (rows.start..rows.end - 1).step_by(S::f32s::LEN) {
            let knots = Knots::<S>::of(simd, table, first, min_distance);
            let path = Cubics::of(simd, table, POSITION, first, &knots);
            let span = if is_blade { Some(Cubics::of(simd, table, SPAN, first, &knots)) } else { None };
            let parts = if let Some(span) = &span { path.parts().at_least(span.parts()) } else { path.parts() };

            let mut bent = (knots.exists[1] & parts.simd_gt(1.0)).to_bitmask();
            while bent != 0 {
                let lane = bent.trailing_zeros() as usize;
                bent &= bent - 1;
                let (row, count) = (first + lane, parts[lane] as usize);
                out.extend(simd, table, self.columns, copied..row);
                for part in (0..count).step_by(S::f32s::LEN) {
                    let (shares, place) =
                        ((lane_numbers(simd) + part as f32) * (1.0 / parts[lane]), out.rows.end + part);
                    for_columns!(self.columns, column => {
                        let (from, to) = (table.get(column, row), table.get(column, row + 1));
                        let mut values = shares * (to - from) + from;
                        match (column, &span) {
                            (POSITION..TIME, _) => values += path.bulge(column - POSITION, lane, shares),
                            (SPAN..STORED, Some(span)) => values += span.bulge(column - SPAN, lane, shares),
                            _ => {}
                        }
                        out.store::<S>(column, place, values);
                    });
                }
                (out.rows.end, copied) = (out.rows.end + count, row + 1);
            }
        }
        if copied > rows.start {
            out.extend(simd, table, self.columns, copied..rows.end);
        } else {
            std::mem::swap(table, out);
        }
        self.moved_to(out)
    }
}

/// For a vector of segments: the one before each, itself, and the one after.
struct Knots<S: Simd> {
    /// It is part of the spine, and more than a twitch of the head.
    exists: [S::mask32s; 3],
    /// The root of that length.
    root: [S::f32s; 3],
}

impl<S: Simd> Knots<S> {
    #[inline(always)]
    fn of(simd: S, table: &Table, first: usize, min_distance: f32) -> Self {
        let (mut exists, mut root) = ([S::mask32s::splat(simd, false); 3], [S::f32s::splat(simd, 0.0); 3]);
        for (index, row) in (first - 1..first + 2).enumerate() {
            let (chord, rows) = (chords(simd, table, POSITION, row), lane_numbers(simd) + row as f32);
            root[index] = dot::<S>(chord, chord).sqrt().sqrt();
            let within = rows.simd_ge(table.rows.start as f32) & rows.simd_lt((table.rows.end - 1) as f32);
            exists[index] = within & root[index].simd_gt((0.99 * min_distance.sqrt()).max(1e-3));
        }
        Self { exists, root }
    }
}

#[inline(always)]
fn chords<S: Simd>(simd: S, table: &Table, column: usize, row: usize) -> [S::f32s; 3] {
    minus::<S>(table.load3(simd, column, row + 1), table.load3(simd, column, row))
}

/// A vector of segments, in Hermite's form.
struct Cubics<S: Simd> {
    chord: [S::f32s; 3],
    /// How far the tangents at the two ends differ from the chord.
    bends: [[S::f32s; 3]; 2],
}

impl<S: Simd> Cubics<S> {
    #[inline(always)]
    fn of(simd: S, table: &Table, column: usize, first: usize, knots: &Knots<S>) -> Self {
        let (chord, own, zero) = (chords(simd, table, column, first), knots.root[1], S::f32s::splat(simd, 0.0));
        let mut bends = [chord; 2];
        for (end, row) in [first - 1, first + 1].into_iter().enumerate() {
            let (neighbour, knot) = (chords(simd, table, column, row), knots.root[2 * end]);
            bends[end] = scaled::<S>(minus::<S>(scaled::<S>(neighbour, own / knot), chord), own / (own + knot));
        }
        // An end of the spine bends as the other end of its segment does, which carries an arc on.
        let ([start, end], [has_before, _, has_after]) = (&mut bends, knots.exists);
        for (start, end) in start.iter_mut().zip(end) {
            let (before, after) = (has_before.select(*start, zero), has_after.select(*end, zero));
            (*start, *end) = (has_before.select(before, -after), has_after.select(after, -before));
        }
        Self { chord, bends }
    }

    /// How far one segment's curve lies from its chord along one axis, at these shares of the way.
    #[inline(always)]
    fn bulge(&self, axis: usize, lane: usize, shares: S::f32s) -> S::f32s {
        let rest = -shares + 1.0;
        (rest * self.bends[0][axis][lane] - shares * self.bends[1][axis][lane]) * shares * rest
    }

    /// No part is made much shorter than a pixel.
    #[inline(always)]
    fn parts(&self) -> S::f32s {
        let squared = dot::<S>(self.chord, self.chord);
        let mut turn = S::f32s::splat(squared.token(), 0.0);
        for bend in self.bends {
            let sideways = minus::<S>(bend, scaled::<S>(self.chord, dot::<S>(bend, self.chord) / squared));
            turn += (dot::<S>(sideways, sideways) / squared).sqrt();
        }
        ((turn * (1.0 / TURN)).max_precise(0.0).at_most(squared.sqrt()).floor() + 1.0).min_precise(MOST_PARTS as f32)
    }
}
