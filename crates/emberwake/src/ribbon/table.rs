//! Points as columns of numbers. A trail keeps its points in one, and the tessellator works in another.

use std::ops::Range;

use fearless_simd::prelude::*;
use glam::Vec3;

use crate::lanes::WIDEST;

/// Three columns. On a blade it is the tip.
pub(crate) const POSITION: usize = 0;
/// In ticks: when a trail stored the point, and in the tessellator its age.
pub(crate) const TIME: usize = 3;
/// How far the trail had come.
pub(crate) const DISTANCE: usize = 4;
/// Three columns: from a blade's hilt to its tip.
pub(crate) const SPAN: usize = 5;
/// The columns that a trail keeps.
pub(crate) const STORED: usize = 8;
/// How many points it is from the head, which need not be whole.
pub(super) const INDEX: usize = 8;
/// The columns that are blended for a point between two others.
pub(super) const BLENDED: usize = 9;
/// Three columns: the normal of the segment that ends at this point. It is zero before the first and after the last.
pub(super) const NORMAL: usize = 9;
/// Three columns: the unit vector across the ribbon.
pub(super) const SIDE: usize = 12;
pub(super) const WIDTH: usize = 15;
pub(super) const ALL: usize = 16;

pub(super) type Row = [f32; BLENDED];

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

    /// Empties a working table, and makes room for `rows`.
    #[inline]
    pub(super) fn restart(&mut self, rows: usize) {
        if self.capacity() < rows {
            *self = Self::with_capacity(ALL, 2 * rows);
        }
        self.rows = 0..0;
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

    #[inline(always)]
    pub(super) fn store3<S: Simd>(&mut self, column: usize, row: usize, [x, y, z]: [S::f32s; 3]) {
        self.store::<S>(column, row, x);
        self.store::<S>(column + 1, row, y);
        self.store::<S>(column + 2, row, z);
    }

    #[inline]
    pub(super) fn row(&self, row: usize) -> Row {
        std::array::from_fn(|column| self.get(column, row))
    }

    #[inline]
    pub(super) fn set_row(&mut self, row: usize, values: Row) {
        values.into_iter().enumerate().for_each(|(column, value)| self.set(column, row, value));
    }

    #[inline]
    pub(super) fn push(&mut self, values: Row) {
        self.set_row(self.rows.end, values);
        self.rows.end += 1;
    }

    /// The point a `share` of the way from one row to another.
    #[inline]
    pub(super) fn between(&self, from: usize, to: usize, share: f32) -> Row {
        std::array::from_fn(|column| self.get(column, from) + (self.get(column, to) - self.get(column, from)) * share)
    }

    /// Appends some rows of another table.
    #[inline(always)]
    pub(super) fn extend<S: Simd>(&mut self, simd: S, other: &Self, rows: Range<usize>) {
        for (offset, row) in rows.clone().enumerate().step_by(S::f32s::LEN) {
            for column in 0..BLENDED {
                self.store::<S>(column, self.rows.end + offset, other.load(simd, column, row));
            }
        }
        self.rows.end += rows.len();
    }
}
