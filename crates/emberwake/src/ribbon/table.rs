//! Points as columns of numbers. A trail keeps its points in one, and the tessellator works in another.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use crate::{lanes::WIDEST, prefetch};

/// Three columns. On a blade it is the tip.
pub(crate) const POSITION: usize = 0;
/// In ticks: when a trail stored the point.
pub(crate) const TIME: usize = 3;
/// How far the trail had come.
pub(crate) const DISTANCE: usize = 4;
/// Three columns: from a blade's hilt to its tip.
pub(crate) const SPAN: usize = 5;
/// The columns that a blade's trail keeps. Any other stops at [`SPAN`].
pub(crate) const STORED: usize = 8;
/// How many points it is from the head, which need not be whole.
pub(super) const INDEX: usize = 8;

/// A number for each column.
pub(super) type Point = [f32; INDEX + 1];

/// Runs `$body` for the first `$count` columns and for [`INDEX`]. It is unrolled, so that each column is a constant,
/// except in WebAssembly, which is downloaded.
macro_rules! for_columns {
    ($count:expr, $column:ident => $body:expr) => {{
        #[cfg(target_arch = "wasm32")]
        for column in 0..=$count {
            let $column = if column == $count { $crate::ribbon::table::INDEX } else { column };
            $body;
        }
        #[cfg(not(target_arch = "wasm32"))]
        for_columns!(@unrolled $count, $column => $body);
    }};
    (@unrolled $count:expr, $column:ident => $body:expr) => {{
        for_columns!(@each $column => $body; 0, 1, 2, 3, $crate::ribbon::table::INDEX);
        if $count > $crate::ribbon::table::DISTANCE {
            for_columns!(@each $column => $body; 4);
        }
        if $count > $crate::ribbon::table::SPAN {
            for_columns!(@each $column => $body; 5, 6, 7);
        }
    }};
    (@each $column:ident => $body:expr; $($number:expr),*) => {
        $({
            let $column: usize = $number;
            $body;
        })*
    };
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Table {
    numbers: Vec<f32>,
    /// Past its last row, each column has room for a vector to be read or written.
    stride: usize,
    /// The rows in use.
    pub rows: Range<usize>,
}

impl Table {
    pub fn with_capacity(columns: usize, rows: usize) -> Self {
        // An odd number of cache lines keeps the columns from competing for the same places in the cache.
        let stride = (((rows + 1).div_ceil(WIDEST) + 1) | 1) * WIDEST;
        Self { numbers: vec![0.0; columns * stride], stride, rows: 0..0 }
    }

    #[inline]
    pub fn capacity(&self) -> usize {
        self.stride.saturating_sub(WIDEST + 1)
    }

    pub fn has_column(&self, column: usize) -> bool {
        column * self.stride < self.numbers.len()
    }

    /// Starts to fetch the ends and the middle of some rows, which for a short trail is all of them. Depth is left out,
    /// since a flat trail never reads it.
    #[inline]
    pub fn expect_use(&self, rows: &Range<usize>) {
        let rows = [rows.start, rows.start.midpoint(rows.end), rows.end];
        let indices: [_; 9] =
            std::array::from_fn(|number| [TIME, POSITION, POSITION + 1][number / 3] * self.stride + rows[number % 3]);
        prefetch::numbers_at(&self.numbers, indices.into_iter());
    }

    /// Empties a working table, and makes room for `rows` from `start` on.
    #[inline]
    pub(super) fn restart(&mut self, rows: usize, start: usize) {
        if self.capacity() < start + rows {
            *self = Self::with_capacity(INDEX + 1, start + 2 * rows);
        }
        self.rows = start..start;
    }

    #[inline(always)]
    pub fn get(&self, column: usize, row: usize) -> f32 {
        self.numbers[column * self.stride + row]
    }

    #[inline(always)]
    pub fn set(&mut self, column: usize, row: usize, value: f32) {
        self.numbers[column * self.stride + row] = value;
    }

    #[inline(always)]
    pub fn get3(&self, column: usize, row: usize) -> Vec3 {
        Vec3::new(self.get(column, row), self.get(column + 1, row), self.get(column + 2, row))
    }

    #[inline(always)]
    pub fn set3(&mut self, column: usize, row: usize, value: Vec3) {
        self.set(column, row, value.x);
        self.set(column + 1, row, value.y);
        self.set(column + 2, row, value.z);
    }

    #[inline(always)]
    pub fn column(&self, column: usize, rows: Range<usize>) -> &[f32] {
        &self.numbers[column * self.stride..][rows]
    }

    pub fn column_mut(&mut self, column: usize, rows: Range<usize>) -> &mut [f32] {
        &mut self.numbers[column * self.stride..][rows]
    }

    #[inline(always)]
    pub(super) fn load<S: Simd>(&self, simd: S, column: usize, row: usize) -> S::f32s {
        let start = column * self.stride + row;
        S::f32s::from_slice(simd, &self.numbers[start..start + S::f32s::LEN])
    }

    #[inline(always)]
    pub(super) fn store<S: Simd>(&mut self, column: usize, row: usize, values: S::f32s) {
        let start = column * self.stride + row;
        values.store_slice(&mut self.numbers[start..start + S::f32s::LEN]);
    }

    #[inline(always)]
    pub(super) fn load3<S: Simd>(&self, simd: S, column: usize, row: usize) -> [S::f32s; 3] {
        [self.load(simd, column, row), self.load(simd, column + 1, row), self.load(simd, column + 2, row)]
    }

    /// Appends some rows of another table, of which so many `columns` matter.
    #[inline(always)]
    pub(super) fn extend<S: Simd>(&mut self, simd: S, other: &Self, columns: usize, rows: Range<usize>) {
        for (offset, row) in rows.clone().enumerate().step_by(S::f32s::LEN) {
            let place = self.rows.end + offset;
            for_columns!(columns, column => self.store::<S>(column, place, other.load(simd, column, row)));
        }
        self.rows.end += rows.len();
    }
}
