//! Points where the width or the colour bends.

use fearless_simd::prelude::*;

use super::{
    Spine,
    table::{INDEX, Table},
};
use crate::lanes::WIDEST;

/// Where a ribbon's stops fall, tail first.
#[derive(Debug, Default)]
pub(super) struct Stops {
    /// A point to add before the one of this number, and its share of the way there from the one before.
    insertions: Vec<(usize, f32)>,
    /// The number of the point at each, once those are added.
    pub rows: Vec<usize>,
}

impl Spine<'_> {
    /// With a point wherever a stop falls between two, so that it shows.
    #[inline(always)]
    pub(super) fn with_stops<'t, S: Simd>(
        &self,
        simd: S,
        stops: &[f32],
        Stops { insertions, rows }: &mut Stops,
        table: &'t mut Table,
    ) -> Spine<'t> {
        let (tail_index, mut next) = (self.tail(INDEX), 1);
        insertions.clear();
        for stop in stops {
            let index = stop * tail_index;
            next = first_where(next..self.last, |number| self.get(INDEX, number) <= index);
            let (before, after) = (self.get(INDEX, next - 1), self.get(INDEX, next));
            let [is_past_one, is_before_other] =
                [before.min(tail_index) - index, index - after].map(|gap| gap > 1e-5 * tail_index);
            rows.push(next + insertions.len() - usize::from(!is_past_one));
            if is_past_one && is_before_other {
                insertions.push((next, (before - index) / (before - after)));
            }
        }
        let len = self.last + 1 + insertions.len();
        table.restart(len, 0);
        table.rows.end = len;
        for_columns!(self.columns, column => {
            let (values, out, mut copied) = (self.column(column), table.column_mut(column, 0..len + WIDEST), 0);
            for (added, &(next, share)) in insertions.iter().enumerate() {
                values.copy_to(simd, copied..next, &mut out[copied + added..]);
                (out[next + added], copied) = (self.along(column, next - 1, share), next);
            }
            values.copy_to(simd, copied..self.last + 1, &mut out[copied + insertions.len()..]);
        });
        self.moved_to(table)
    }
}

/// The first number at which `holds` starts to, or the range's end.
#[inline(always)]
fn first_where(mut numbers: std::ops::Range<usize>, holds: impl Fn(usize) -> bool) -> usize {
    while !numbers.is_empty() {
        let middle = (numbers.start + numbers.end) / 2;
        numbers = if holds(middle) { numbers.start..middle } else { middle + 1..numbers.end };
    }
    numbers.start
}
