//! The line down the middle of a ribbon.

use std::ops::Range;

use glam::Vec3;

use super::{
    Shape,
    column::Column,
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

impl Strand<'_> {
    /// How many of its first rows have lived this many ticks.
    pub fn dead_rows(&self, lifetime: f32) -> usize {
        self.points.column(TIME, self.rows.clone()).partition_point(|time| self.now - time >= lifetime)
    }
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
    /// The index of the point before the head, if the table has no column of them.
    lead: Option<f32>,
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
            lead: Some(strand.lead),
            is_3d: shape.is_3d,
            columns: if strand.is_blade { STORED } else { DISTANCE + usize::from(shape.tile_length().is_some()) },
            cut: 0.0,
        })
    }

    /// The same line, once it is written out in `table`.
    #[inline(always)]
    pub fn moved_to<'b>(&self, table: &'b Table) -> Spine<'b> {
        let (first_row, last) = (table.rows.start, table.rows.len() - 1);
        Spine { points: table, first_row, last, now: 0.0, lead: None, cut: 0.0, ..*self }
    }

    pub fn is_blade(&self) -> bool {
        self.columns > SPAN
    }

    /// Of a whole point, whatever is cut off the tail.
    #[inline(always)]
    pub fn get(&self, column: usize, number: usize) -> f32 {
        let row = self.first_row + number;
        match (column, self.lead) {
            _ if number >= self.last => self.head[column],
            (DEPTH, _) if !self.is_3d => self.head[DEPTH],
            (INDEX, Some(lead)) => (self.last - 1 - number) as i32 as f32 + lead,
            (TIME, _) => self.points.get(TIME, row) - self.now,
            _ => self.points.get(column, row),
        }
    }

    /// One column, to be read a vector at a time.
    #[inline(always)]
    pub fn column(&self, column: usize) -> Column<'a> {
        let (stored, origin, step) = match (column, self.lead) {
            (DEPTH, _) if !self.is_3d => (&[][..], self.head[DEPTH], 0.0),
            (INDEX, Some(lead)) => (&[][..], lead, 1.0),
            _ => {
                let rows = self.first_row..self.first_row + self.last + 1 + WIDEST;
                (self.points.column(column, rows), if column == TIME { -self.now } else { -0.0 }, 0.0)
            }
        };
        let whole_tail = stored.first().copied().unwrap_or((self.last as i32 - 1) as f32 * step) + origin;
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
