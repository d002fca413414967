//! A ribbon's cross-sections, tail first.
//!
//! They lie in blocks of one vector for each column, and are always read as they were written. A load that straddled two
//! fresh stores would have to wait for both to reach the cache.

use fearless_simd::prelude::*;
use glam::Vec3;

use crate::lanes::{Vector, WIDEST};

/// Three columns.
pub(super) const CENTRE: usize = 0;
/// Three columns: the normal of the segment that starts here. It is zero where there is none.
pub(super) const NORMAL: usize = 3;
/// Three columns: the unit vector across the ribbon.
pub(super) const SIDE: usize = 6;
pub(super) const WIDTH: usize = 9;
/// From 0 at the head to 1 at the tail.
pub(super) const PLACE: usize = 10;
/// The share of its life that it has spent.
pub(super) const AGE: usize = 11;
/// Along the texture.
pub(super) const U: usize = 12;
/// The bits of a joint's.
pub(super) const COLOR: usize = 13;
const COLUMNS: usize = 14;

/// Where sections are made.
#[derive(Debug, Default)]
pub(super) struct Room(Vec<f32>);

/// There are at least two. The last block's spare rows have the centre and the width of the head.
pub(super) struct Sections<'a, S> {
    pub simd: S,
    numbers: &'a mut [f32],
    pub len: usize,
}

/// A vector of sections.
pub(super) struct Block<'a, S> {
    simd: S,
    numbers: &'a mut [f32],
}

impl Room {
    /// Their contents are left over from before.
    #[inline(always)]
    pub fn sections<S: Simd>(&mut self, simd: S, len: usize) -> Sections<'_, S> {
        let needed = len.next_multiple_of(S::f32s::LEN) * COLUMNS;
        if self.0.len() < needed + WIDEST {
            self.0.resize(2 * needed + WIDEST, 0.0);
        }
        let aligned = self.0.as_ptr().addr().wrapping_neg() / size_of::<f32>() % WIDEST;
        Sections { simd, numbers: &mut self.0[aligned..aligned + needed], len }
    }
}

impl<S: Simd> Sections<'_, S> {
    #[inline(always)]
    pub fn blocks(&mut self) -> impl Iterator<Item = Block<'_, S>> {
        self.numbers.chunks_exact_mut(COLUMNS * S::f32s::LEN).map(|numbers| Block { simd: self.simd, numbers })
    }

    /// Keeps the first `len`.
    pub fn truncate(&mut self, len: usize) {
        let numbers = std::mem::take(&mut self.numbers);
        (self.numbers, self.len) = (&mut numbers[..len.next_multiple_of(S::f32s::LEN) * COLUMNS], len);
    }

    #[inline(always)]
    pub fn row(&self, row: usize) -> Row<'_> {
        Row { numbers: &self.numbers[Self::span_of(row)], stride: S::f32s::LEN }
    }

    #[inline(always)]
    pub fn set3(&mut self, column: usize, row: usize, value: Vec3) {
        let numbers = &mut self.numbers[Self::span_of(row)];
        (0..3).for_each(|axis| numbers[(column + axis) * S::f32s::LEN] = value[axis]);
    }

    pub fn set_row(&mut self, row: usize, values: &Row) {
        let numbers = &mut self.numbers[Self::span_of(row)];
        (0..COLUMNS).for_each(|column| numbers[column * S::f32s::LEN] = values.get(column));
    }

    #[inline(always)]
    fn span_of(row: usize) -> std::ops::Range<usize> {
        let (lanes, lane) = (S::f32s::LEN, row % S::f32s::LEN);
        let start = (row - lane) * COLUMNS + lane;
        start..start + (COLUMNS - 1) * lanes + 1
    }
}

impl<S: Simd> Block<'_, S> {
    #[inline(always)]
    pub fn load(&self, column: usize) -> S::f32s {
        S::f32s::from_slice(self.simd, &self.numbers[column * S::f32s::LEN..][..S::f32s::LEN])
    }

    #[inline(always)]
    pub fn store(&mut self, column: usize, values: S::f32s) {
        values.store_slice(&mut self.numbers[column * S::f32s::LEN..][..S::f32s::LEN]);
    }

    #[inline(always)]
    pub fn load3(&self, column: usize) -> Vector<S> {
        [self.load(column), self.load(column + 1), self.load(column + 2)]
    }

    #[inline(always)]
    pub fn store3(&mut self, column: usize, [x, y, z]: Vector<S>) {
        self.store(column, x);
        self.store(column + 1, y);
        self.store(column + 2, z);
    }
}

/// One section.
pub(super) struct Row<'a> {
    numbers: &'a [f32],
    stride: usize,
}

impl Row<'_> {
    #[inline(always)]
    pub fn get(&self, column: usize) -> f32 {
        self.numbers[column * self.stride]
    }

    #[inline(always)]
    pub fn get3(&self, column: usize) -> Vec3 {
        Vec3::new(self.get(column), self.get(column + 1), self.get(column + 2))
    }
}
