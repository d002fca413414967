//! One column of a spine, read a vector at a time.

use std::ops::Range;

use fearless_simd::prelude::*;

pub(super) struct Column<'a> {
    /// If there are none, the point before the head has 0, and each before that a `step` more.
    pub stored: &'a [f32],
    /// Added to each.
    pub origin: f32,
    pub step: f32,
    pub last: i32,
    pub head: f32,
    pub tail: f32,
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
    pub fn load<S: Simd>(&self, numbers @ Numbers { each, .. }: Numbers<S>) -> S::f32s {
        match self.stored {
            [] => self.headed(numbers, (-each + (self.last - 1)).to_float::<S::f32s>().mul_add(self.step, self.origin)),
            _ => self.load_stored(numbers),
        }
    }

    /// The same, for a column that is known to be stored.
    #[inline(always)]
    pub fn load_stored<S: Simd>(&self, numbers @ Numbers { first, each }: Numbers<S>) -> S::f32s {
        self.headed(numbers, S::f32s::from_slice(each.token(), &self.stored[first..first + S::f32s::LEN]) + self.origin)
    }

    #[inline(always)]
    fn headed<S: Simd>(&self, Numbers { each, .. }: Numbers<S>, values: S::f32s) -> S::f32s {
        each.simd_lt(self.last).select(values, S::f32s::splat(each.token(), self.head))
    }

    /// Moves the tail among these `values` to where it is cut.
    #[inline(always)]
    pub fn cut<S: Simd>(&self, Numbers { each, .. }: Numbers<S>, values: S::f32s) -> S::f32s {
        each.simd_eq(0).select(S::f32s::splat(each.token(), self.tail), values)
    }

    #[inline(always)]
    pub fn load_cut<S: Simd>(&self, numbers: Numbers<S>) -> S::f32s {
        self.cut(numbers, self.load(numbers))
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
