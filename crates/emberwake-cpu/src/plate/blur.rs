//! The Gaussian blur. It is worked out on a grid that coarsens as it widens, so a pixel costs about the same at any radius.

use emberwake::render::Kernel;
use fearless_simd::{dispatch, prelude::*};
use glam::Vec4;

use crate::{Pixmap, band::WIDEST, workers::Workers};

/// Colours here run from 0 to 255.
#[derive(Debug, Default)]
pub(super) struct Blurrer {
    /// Each four times over, one for each channel, and padded to whole vectors.
    weights: Vec<f32>,
    /// For each row of the grid: its own pixels, and then room for a row of the plate between two margins.
    rows: Vec<Vec4>,
}

impl Blurrer {
    /// Replaces each pixel with what `combine` makes of it and of the blur there.
    pub fn blur_then(
        &mut self,
        picture: &mut Pixmap,
        kernel: Kernel,
        workers: Workers,
        combine: impl Fn(Vec4, Vec4) -> Vec4 + Sync,
    ) {
        let ([width, height], stride) = (picture.size().map(|side| side as usize), kernel.stride as usize);
        let (lead, taps) = self.weigh(kernel);
        let (columns, grid_rows) = (width.div_ceil(stride), height.div_ceil(stride));
        let pitch = columns + lead + width + self.weights.len() / 4;
        self.rows.clear();
        self.rows.resize(grid_rows * pitch, Vec4::ZERO);

        let (weights, pixels) = (&self.weights, &picture.words);
        workers.each_row(&mut self.rows, pitch, |number, row| {
            let (blurred, sums) = row.split_at_mut(columns);
            let sources = (0..taps).filter_map(|tap| {
                let y = (number * stride + tap).checked_sub(lead).filter(|y| *y < height)?;
                Some((&pixels[y * width..][..width], weights[4 * tap]))
            });
            dispatch!(workers.level, simd => {
                down(sources, &mut sums[lead..][..width]);
                across(simd, bytemuck::cast_slice(sums), weights, stride, blurred);
            });
        });

        let place = |pixel: usize, count: usize| {
            let place = ((pixel as f32 + 0.5) * (1.0 / stride as f32) - 0.5).max(0.0);
            let low = (place as u32 as usize).min(count - 1);
            (low, (low + 1).min(count - 1), place - low as f32)
        };
        workers.each_row(&mut picture.words, width, |y, row| {
            let (upper, lower, down) = place(y, grid_rows);
            let [upper, lower] = [upper, lower].map(|number| &self.rows[number * pitch..][..columns]);
            dispatch!(workers.level, _simd => {
                for (x, pixel) in row.iter_mut().enumerate() {
                    let (left, right, across) = place(x, columns);
                    let spread = upper[left].lerp(lower[left], down).lerp(upper[right].lerp(lower[right], down), across);
                    let own = Vec4::from(pixel.to_ne_bytes().map(f32::from));
                    // Adding 2²³ leaves the nearest whole number in the lowest bits.
                    let shifted = combine(own, spread).min(Vec4::splat(255.0)) + 8_388_608.0;
                    *pixel = u32::from_ne_bytes(shifted.to_array().map(|channel| channel.to_bits() as u8));
                }
            });
        });
    }

    /// Returns how far the first tap is before a grid cell's first pixel, and how many taps there are.
    fn weigh(&mut self, kernel: Kernel) -> (usize, usize) {
        let middle = kernel.stride as f32 / 2.0 - 0.5;
        let (first, end) = ((middle - kernel.radius).ceil() as i32, (middle + kernel.radius).ceil() as i32);
        let weights = (first..end).map(|tap| kernel.weight(tap as f32 - middle));
        let total: f32 = weights.clone().sum();
        self.weights.clear();
        self.weights.extend(weights.flat_map(|weight| [weight / total; 4]));
        self.weights.resize(self.weights.len().next_multiple_of(WIDEST), 0.0);
        (first.unsigned_abs() as usize, (end - first) as usize)
    }
}

#[inline(always)]
fn down<'p>(sources: impl Iterator<Item = (&'p [u32], f32)>, sums: &mut [Vec4]) {
    let sums: &mut [f32] = bytemuck::cast_slice_mut(sums);
    for (row, weight) in sources {
        for (sum, byte) in sums.iter_mut().zip(bytemuck::cast_slice::<u32, u8>(row)) {
            *sum += f32::from(*byte) * weight;
        }
    }
}

#[inline(always)]
fn across<S: Simd>(simd: S, sums: &[f32], weights: &[f32], stride: usize, blurred: &mut [Vec4]) {
    let lanes = S::f32s::LEN;
    for (column, pixel) in blurred.iter_mut().enumerate() {
        let mut total = S::f32s::splat(simd, 0.0);
        for (taps, weights) in sums[4 * column * stride..].chunks_exact(lanes).zip(weights.chunks_exact(lanes)) {
            total += S::f32s::from_slice(simd, taps) * S::f32s::from_slice(simd, weights);
        }
        *pixel = total.as_slice().chunks_exact(4).map(Vec4::from_slice).sum();
    }
}
