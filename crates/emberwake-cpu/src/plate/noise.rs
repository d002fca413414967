//! The noise of dissolves and haze.

use emberwake::render::Noise;
use fearless_simd::prelude::*;

use super::pixels::unit;

/// A noise, counted from a plate's corner.
pub(super) struct Pattern {
    origins: [[f32; 2]; 2],
    rows: [u32; 2],
    cells_per_pixel: f32,
}

impl Pattern {
    pub fn new(noise: Noise, corner: [i32; 2]) -> Self {
        Self { origins: noise.origins_at(corner), rows: noise.rows, cells_per_pixel: noise.cells_per_pixel }
    }

    /// Two unrelated numbers from 0 to 1, for a vector of pixels from this one on.
    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, column: usize, row: usize) -> [S::f32s; 2] {
        let x = (S::f32s::from_fn(simd, |lane| lane as f32) + (column as f32 + 0.5)) * self.cells_per_pixel;
        let (y, [coarse, fine]) = ((row as f32 + 0.5) * self.cells_per_pixel, self.origins);
        let (coarse, fine) = (
            octave::<S>(x + coarse[0], y + coarse[1], self.rows[0]),
            octave::<S>(x * 2.0 + fine[0], y * 2.0 + fine[1], self.rows[1]),
        );
        [evened::<S>(coarse[0], fine[0]), evened::<S>(coarse[1], fine[1])]
    }
}

/// Stretched, the sum is spread about evenly.
#[inline(always)]
fn evened<S: Simd>(coarse: S::f32s, fine: S::f32s) -> S::f32s {
    unit::<S>((coarse * 0.7 + fine * 0.3 - 0.5) * 1.6 + 0.5)
}

/// Neither coordinate is negative.
#[inline(always)]
fn octave<S: Simd>(x: S::f32s, y: f32, rows: u32) -> [S::f32s; 2] {
    let (column, row) = (x.to_int::<S::i32s>().bitcast::<S::u32s>(), y as u32 % rows);
    let (across, down) = (x - x.floor(), y.fract());
    let (across, down) = (across * across * (across * -2.0 + 3.0), down * down * (3.0 - 2.0 * down));
    let (a, b) = (lattice::<S>(column, row), lattice::<S>(column + 1, row));
    let (c, d) = (lattice::<S>(column, (row + 1) % rows), lattice::<S>(column + 1, (row + 1) % rows));
    let mut sums = [x; 2];
    for (half, sum) in sums.iter_mut().enumerate() {
        let (upper, lower) = (a[half] + (b[half] - a[half]) * across, c[half] + (d[half] - c[half]) * across);
        *sum = (upper + (lower - upper) * down) * (1.0 / 65535.0);
    }
    sums
}

#[inline(always)]
fn lattice<S: Simd>(column: S::u32s, row: u32) -> [S::f32s; 2] {
    let bits = Noise::hash::<S>((column & 255) + ((row << 8) + 1));
    [(bits & 0xffff).bitcast::<S::i32s>().to_float(), (bits >> 16).bitcast::<S::i32s>().to_float()]
}
