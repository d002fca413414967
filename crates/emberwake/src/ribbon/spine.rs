//! The line down the middle of a ribbon.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{
    Shape,
    table::{DISTANCE, INDEX, POSITION, Point, SPAN, STORED, TIME, Table},
};
use crate::lanes::WIDEST;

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

const DEPTH: usize = POSITION + 2;

/// Some rows of a table and then a head, numbered from the tail. It counts [`TIME`] from the present.
#[derive(Clone, Copy)]
pub(super) struct Spine<'a> {
    points: &'a Table,
    first_row: usize,
    /// The head's number.
    pub last: usize,
    head: Point,
    now: f32,
    /// The index of row 0, if the table has no column of them.
    top_index: Option<f32>,
    is_3d: bool,
    /// How many of the columns before [`INDEX`] matter.
    pub columns: usize,
    /// The share of the first segment that is cut off.
    cut: f32,
}

impl<'a> Spine<'a> {
    /// The points that can show, if any can.
    #[inline(always)]
    pub fn of(strand: &Strand<'a>, shape: &Shape) -> Option<Self> {
        let Strand { points, now, head, head_span: span, .. } = *strand;
        if strand.rows.is_empty() || strand.head_age >= shape.life_ticks {
            return None;
        }
        // The tail is cut between two points. A curve through them needs one more.
        let (beyond, too_old, end) = (1 + usize::from(shape.settings.smooth), now - shape.life_ticks, strand.rows.end);
        let mut first_row =
            strand.rows.start.max((end + 1).saturating_sub(shape.length - usize::from(strand.lead >= 1.0) + beyond));
        if points.get(TIME, first_row) <= too_old {
            let dead = points.column(TIME, first_row..end).partition_point(|time| *time <= too_old);
            first_row += dead.saturating_sub(beyond);
        }
        Some(Self {
            points,
            first_row,
            last: end - first_row,
            head: [head.x, head.y, head.z, -strand.head_age, strand.head_distance, span.x, span.y, span.z, 0.0],
            now,
            top_index: Some((end as i32 - 1) as f32 + strand.lead),
            is_3d: shape.is_3d,
            columns: if strand.is_blade { STORED } else { DISTANCE + usize::from(shape.tile_length().is_some()) },
            cut: 0.0,
        })
    }

    /// The same line, once it is written out in `table`.
    #[inline(always)]
    pub fn moved_to<'b>(&self, table: &'b Table) -> Spine<'b> {
        let (first_row, last) = (table.rows.start, table.rows.len() - 1);
        Spine { points: table, first_row, last, now: 0.0, top_index: None, cut: 0.0, ..*self }
    }

    pub fn is_blade(&self) -> bool {
        self.columns > SPAN
    }

    /// Of a whole point, whatever is cut off the tail.
    #[inline(always)]
    pub fn get(&self, column: usize, number: usize) -> f32 {
        let row = self.first_row + number;
        match (column, self.top_index) {
            _ if number >= self.last => self.head[column],
            (DEPTH, _) if !self.is_3d => self.head[DEPTH],
            (INDEX, Some(top)) => top - row as i32 as f32,
            (TIME, _) => self.points.get(TIME, row) - self.now,
            _ => self.points.get(column, row),
        }
    }

    /// One column, to be read a vector at a time.
    #[inline(always)]
    pub fn column(&self, column: usize) -> Column<'a> {
        let (stored, origin, step) = match (column, self.top_index) {
            (DEPTH, _) if !self.is_3d => (&[][..], self.head[DEPTH], 0.0),
            (INDEX, Some(top)) => (&[][..], top - self.first_row as i32 as f32, -1.0),
            _ => {
                let rows = self.first_row..self.first_row + self.last + 1 + WIDEST;
                (self.points.column(column, rows), if column == TIME { -self.now } else { -0.0 }, 0.0)
            }
        };
        let whole_tail = stored.first().map_or(origin, |value| value + origin);
        let tail = if self.cut == 0.0 { whole_tail } else { self.along(column, 0, self.cut) };
        Column { stored, origin, step, last: self.last as i32, head: self.head[column], tail }
    }

    #[inline(always)]
    pub fn tail(&self, column: usize) -> f32 {
        if self.cut == 0.0 { self.get(column, 0) } else { self.along(column, 0, self.cut) }
    }

    /// A `share` of the way from a point to the next.
    #[inline(always)]
    pub fn along(&self, column: usize, number: usize, share: f32) -> f32 {
        let from = self.get(column, number);
        from + (self.get(column, number + 1) - from) * share
    }

    /// Ends it inside a segment, where age or index reaches its limit, so that the tail glides.
    #[inline(always)]
    pub fn with_tail_cut(mut self, shape: &Shape) -> Option<Self> {
        let (oldest, last_index) = (-shape.life_ticks, (shape.length as i32 - 1) as f32);
        let mut inside = 0;
        while inside < self.last && (self.get(TIME, inside) < oldest || self.get(INDEX, inside) > last_index) {
            inside += 1;
        }
        if inside > 0 {
            let (time, index) = (self.get(TIME, inside - 1), self.get(INDEX, inside - 1));
            let by_age = if time < oldest { (oldest - time) / (self.get(TIME, inside) - time) } else { 0.0 };
            let by_length =
                if index > last_index { (last_index - index) / (self.get(INDEX, inside) - index) } else { 0.0 };
            let cut = by_age.max(by_length);
            let (dropped, cut) = if cut < 1.0 { (inside - 1, cut) } else { (inside, 0.0) };
            (self.first_row, self.last, self.cut) = (self.first_row + dropped, self.last - dropped, cut);
        }
        (self.tail(INDEX) >= f32::MIN_POSITIVE).then_some(self)
    }
}

/// One column of a [`Spine`].
pub(super) struct Column<'a> {
    /// If there are none, the values change evenly by `step`.
    stored: &'a [f32],
    /// Added to each.
    origin: f32,
    step: f32,
    last: i32,
    head: f32,
    tail: f32,
}

/// The numbers of a vector of points.
#[derive(Clone, Copy)]
pub(super) struct Numbers<S: Simd> {
    first: usize,
    pub each: S::i32s,
}

impl<S: Simd> Numbers<S> {
    #[inline(always)]
    pub fn from(simd: S, first: usize) -> Self {
        Self { first, each: S::i32s::from_fn(simd, |lane| lane as i32) + first as i32 }
    }

    #[inline(always)]
    pub fn plus(self, more: usize) -> Self {
        Self { first: self.first + more, each: self.each + more as i32 }
    }

    /// Moves on to the next vector, and returns this one.
    #[inline(always)]
    pub fn advance(&mut self) -> Self {
        std::mem::replace(self, self.plus(S::f32s::LEN))
    }
}

impl Column<'_> {
    /// A vector of whole points. Those past the head are the head.
    #[inline(always)]
    pub fn load<S: Simd>(&self, Numbers { first, each }: Numbers<S>) -> S::f32s {
        let values = match self.stored {
            [] => each.to_float::<S::f32s>().mul_add(self.step, self.origin),
            stored => S::f32s::from_slice(each.token(), &stored[first..][..S::f32s::LEN]) + self.origin,
        };
        each.simd_lt(self.last).select(values, S::f32s::splat(each.token(), self.head))
    }

    /// The same, with the tail where it is cut.
    #[inline(always)]
    pub fn load_cut<S: Simd>(&self, numbers: Numbers<S>) -> S::f32s {
        numbers.each.simd_eq(0).select(S::f32s::splat(numbers.each.token(), self.tail), self.load(numbers))
    }

    /// Writes some of its points to the start of `out`, and up to a vector more.
    #[inline(always)]
    pub fn copy_to<S: Simd>(&self, simd: S, points: Range<usize>, out: &mut [f32]) {
        let mut numbers = Numbers::from(simd, points.start);
        for vector in out[..points.len().next_multiple_of(S::f32s::LEN)].chunks_exact_mut(S::f32s::LEN) {
            self.load_cut(numbers.advance()).store_slice(vector);
        }
    }
}
