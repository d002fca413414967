//! The line down the middle of a ribbon.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{
    Dress, Shape, Tessellator,
    table::{DISTANCE, INDEX, POSITION, SPAN, TIME, Table},
};
use crate::lanes::{WIDEST, lane_numbers};

/// One piece of a trail, as it is now.
pub(crate) struct Strand<'a> {
    pub points: &'a Table,
    /// Oldest first.
    pub rows: Range<usize>,
    /// The present, as the table counts time.
    pub now: f32,
    pub is_blade: bool,
    /// Where the ribbon starts, after the rows. It has index 0.
    pub head: Vec3,
    pub head_span: Vec3,
    pub head_age: f32,
    pub head_distance: f32,
    /// The index of the last row. Each before it has one more.
    pub lead: f32,
}

impl Tessellator {
    /// False if there is nothing to draw.
    #[inline(always)]
    pub(super) fn lay_spine<S: Simd>(&mut self, simd: S, strand: &Strand, dress: &Dress) -> bool {
        let shape = dress.shape;
        let lifetime = shape.lifetime.ticks();
        if strand.rows.is_empty() || strand.head_age >= lifetime {
            return false;
        }
        self.copy_points(simd, strand, shape);
        if shape.settings.smooth {
            self.smooth(simd, strand.is_blade, dress.min_distance);
        }
        self.cut_tail(lifetime, (shape.length - 1) as f32);
        let tail_index = self.table.get(INDEX, self.table.rows.start);
        self.per_index = 1.0 / tail_index;
        if !self.per_index.is_finite() {
            return false;
        }
        if !shape.stops.is_empty() {
            self.add_stops(simd, &shape.stops, tail_index);
        }
        true
    }

    #[inline(always)]
    fn copy_points<S: Simd>(&mut self, simd: S, strand: &Strand, shape: &Shape) {
        // The tail is cut between two points. A curve through them needs one more.
        let (points, beyond) = (strand.points, 1 + usize::from(shape.settings.smooth));
        let (too_old, mut rows) = (strand.now - shape.lifetime.ticks(), strand.rows.clone());
        rows.start =
            rows.start.max((rows.end + 1).saturating_sub(shape.length - usize::from(strand.lead >= 1.0) + beyond));
        if points.get(TIME, rows.start) <= too_old {
            rows.start +=
                points.column(TIME, rows.clone()).partition_point(|time| *time <= too_old).saturating_sub(beyond);
        }

        let (table, count) = (&mut self.table, rows.len());
        // Smoothing looks a row before the first. A whole vector's worth keeps the rest aligned.
        table.restart(WIDEST + count + 2);
        table.rows = WIDEST..WIDEST + count + 1;
        let head = strand.head;
        for row in (0..=count).step_by(S::f32s::LEN) {
            let (source, number) = (rows.start + row, lane_numbers(simd) + row as f32);
            // The head is blended in here, since a vector load would have to wait for a lone store.
            let stored = number.simd_lt(count as f32);
            let mut put = {
                #[inline(always)]
                |column: usize, values: S::f32s, head: f32| {
                    table.store::<S>(column, WIDEST + row, stored.select(values, S::f32s::splat(simd, head)));
                }
            };
            put(POSITION, points.load(simd, POSITION, source), head.x);
            put(POSITION + 1, points.load(simd, POSITION + 1, source), head.y);
            let depth =
                if shape.is_3d { points.load(simd, POSITION + 2, source) } else { S::f32s::splat(simd, head.z) };
            put(POSITION + 2, depth, head.z);
            put(TIME, -points.load(simd, TIME, source) + strand.now, strand.head_age);
            put(INDEX, -number + (count - 1) as f32 + strand.lead, 0.0);
            if shape.tile_length().is_some() {
                put(DISTANCE, points.load(simd, DISTANCE, source), strand.head_distance);
            }
            if strand.is_blade {
                for axis in 0..3 {
                    put(SPAN + axis, points.load(simd, SPAN + axis, source), strand.head_span[axis]);
                }
            }
        }
    }

    /// Ends the spine inside a segment, where age or index reaches its limit, so that the tail glides.
    #[inline(always)]
    fn cut_tail(&mut self, lifetime: f32, last_index: f32) {
        let (head, table) = (self.table.rows.end - 1, &mut self.table);
        let within = |row: &usize| table.get(TIME, *row) <= lifetime && table.get(INDEX, *row) <= last_index;
        let inside = table.rows.clone().find(within).unwrap_or(head);
        if inside == table.rows.start {
            return;
        }
        let reached = |column: usize, limit: f32| {
            let (from, to) = (table.get(column, inside), table.get(column, inside - 1));
            if to > limit { (limit - from) / (to - from) } else { 1.0 }
        };
        let share = reached(TIME, lifetime).min(reached(INDEX, last_index));
        table.rows.start = inside;
        if share > 0.0 {
            table.rows.start -= 1;
            table.set_row(inside - 1, table.between(inside, inside - 1, share));
        }
    }

    /// Adds a point wherever a stop of the width or the colour falls between two, so that it shows.
    #[inline(always)]
    fn add_stops<S: Simd>(&mut self, simd: S, stops: &[f32], tail_index: f32) {
        let (table, out) = (&self.table, &mut self.spare);
        out.restart(table.rows.len() + stops.len());
        let mut copied = table.rows.start;
        for stop in stops {
            let index = stop * tail_index;
            let next = first_at_or_past(table, index).max(table.rows.start + 1);
            let (before, after) = (table.get(INDEX, next - 1), table.get(INDEX, next));
            if (before - index).min(index - after) > 1e-5 * tail_index {
                out.extend(simd, table, copied..next);
                out.push(table.between(next - 1, next, (before - index) / (before - after)));
                copied = next;
            }
        }
        out.extend(simd, table, copied..table.rows.end);
        std::mem::swap(&mut self.table, &mut self.spare);
    }
}

/// The first row from the tail whose index is no more than `index`, which is not negative.
#[inline]
pub(super) fn first_at_or_past(table: &Table, index: f32) -> usize {
    table.rows.start + table.column(INDEX, table.rows.start..table.rows.end - 1).partition_point(|other| *other > index)
}
