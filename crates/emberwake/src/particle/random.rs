//! Random draws are hashes of (seed, birth number, purpose), so births need no shared state and can be skipped.

use fearless_simd::prelude::*;

use crate::{id, lanes::to_float};

const GOLDEN_RATIO: u32 = 0x9e37_79b9;

/// The key of one emitter's draws.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Seed(u64);

impl Seed {
    /// The key for one layer of an effect that was given `seed`.
    pub fn new(seed: u64, layer: usize) -> Self {
        Self(scramble(scramble(seed).wrapping_add(layer as u64)))
    }

    /// Random bits for one purpose, which `salt` names.
    pub fn mixed_with(self, salt: u64) -> u32 {
        scramble(self.0 ^ scramble(salt)) as u32
    }

    /// A key that no other emitter has.
    pub fn unique() -> Self {
        Self::new(id::unique(), usize::MAX)
    }
}

/// SplitMix64's output function.
pub(crate) fn scramble(bits: u64) -> u64 {
    let bits = bits.wrapping_add(0x9e37_79b9_7f4a_7c15);
    let bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
    bits ^ (bits >> 31)
}

/// What a draw is for. Each has its own stream, so using one never shifts another. New purposes go at the end.
#[derive(Clone, Copy)]
pub(crate) enum Draw {
    X,
    Y,
    Z,
    Azimuth,
    Height,
    Speed,
    Life,
    Rotation,
    Look,
    Pixel,
}

/// The draws of some births, one to a lane.
pub(crate) struct Dice<S: Simd> {
    births: S::u32s,
    key: u32,
}

impl<S: Simd> Dice<S> {
    #[inline(always)]
    pub fn new(simd: S, seed: Seed, first_birth: u32) -> Self {
        Self::of(seed, S::u32s::from_fn(simd, |lane| lane as u32) + first_birth)
    }

    #[inline(always)]
    pub fn of(seed: Seed, numbers: S::u32s) -> Self {
        Self { births: hash::<S>(numbers * GOLDEN_RATIO + seed.0 as u32), key: (seed.0 >> 32) as u32 }
    }

    #[inline(always)]
    pub fn bits(&self, draw: Draw) -> S::u32s {
        hash::<S>(self.births ^ self.key.wrapping_add(GOLDEN_RATIO.wrapping_mul(draw as u32)))
    }

    #[inline(always)]
    pub fn within(&self, draw: Draw, span: Span) -> S::f32s {
        if span.length == 0.0 {
            return S::f32s::splat(self.births.token(), span.start);
        }
        unit::<S>(self.bits(draw)) * span.length + span.start
    }
}

/// A range to draw from.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Span {
    pub start: f32,
    pub length: f32,
}

impl Span {
    pub fn between(min: f64, max: f64) -> Self {
        Self { start: min as f32, length: (max - min) as f32 }
    }

    pub fn around(middle: f64, variation: f64) -> Self {
        Self::between(middle - variation.abs(), middle + variation.abs())
    }

    pub fn ends(self) -> [f32; 2] {
        [self.start, self.start + self.length]
    }
}

/// Chris Wellons's `lowbias32` constants. `layout.wgsl` has the same function.
#[inline(always)]
pub(crate) fn hash<S: Simd>(bits: S::u32s) -> S::u32s {
    let bits = (bits ^ (bits >> 16)) * 0x7feb_352d;
    let bits = (bits ^ (bits >> 15)) * 0x846c_a68b;
    bits ^ (bits >> 16)
}

/// From 0 up to, but not including, 1.
#[inline(always)]
pub(crate) fn unit<S: Simd>(bits: S::u32s) -> S::f32s {
    to_float::<S>(bits >> 8) * (1.0 / 16_777_216.0)
}
