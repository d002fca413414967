//! The pixels of a quad in runs of one vector, and the texel under each.

use emberwake::Filter;
use fearless_simd::prelude::*;

use crate::{
    band::WIDEST,
    quad::{Quad, TextureAxis},
    shade::{fractions, sample_mask, snapped},
    texels::{Kind, Texels},
};

/// Strokes that are shaded together.
pub(crate) const BUNDLE: usize = 64;
/// On a picture with no longer side than this, a coordinate fits in 16 bits with a texel to spare at each end.
const SMALL_SIDE: u32 = 254;
const SPARE: u16 = 256;

/// Runs of up to a vector of pixels along a row. Each array has room for a vector written past the last stroke.
pub(crate) struct Strokes {
    pub count: usize,
    pub start: [i32; BUNDLE + WIDEST],
    pub length: [i32; BUNDLE + WIDEST],
    /// The texture coordinates of the first pixel.
    texture: [[f32; BUNDLE + WIDEST]; 2],
    /// For each pixel: the texel to fetch or, once a mask is sampled, its fine alpha in both halves.
    pub texels: [u32; (BUNDLE + WIDEST) * WIDEST],
    /// For each pixel: how far it is across that texel in the low half, and down it in the high half.
    pub fractions: [u32; (BUNDLE + WIDEST) * WIDEST],
}

impl Strokes {
    #[inline(always)]
    pub fn new() -> Self {
        Self { count: 0, start: [0; _], length: [0; _], texture: [[0.0; _]; 2], texels: [0; _], fractions: [0; _] }
    }

    #[inline(always)]
    pub fn push<S: Simd>(
        &mut self,
        quad: &Quad,
        rows: S::mask32s,
        start: S::f32s,
        length: S::f32s,
        [x, y]: [S::f32s; 2],
    ) {
        let room = self.count..self.count + S::f32s::LEN;
        start.compress(rows).to_int::<S::i32s>().store_slice(&mut self.start[room.clone()]);
        length.compress(rows).to_int::<S::i32s>().store_slice(&mut self.length[room.clone()]);
        for (axis, firsts) in quad.axes.iter().zip(&mut self.texture) {
            (x * axis.per_column + y * axis.per_row + axis.at_centre)
                .compress(rows)
                .store_slice(&mut firsts[room.clone()]);
        }
        self.count += rows.to_bitmask().count_ones() as usize;
    }

    #[inline(always)]
    pub fn find_texels<S: Simd>(&mut self, simd: S, quad: &Quad, texels: &Texels) {
        let count = self.count.min(BUNDLE + WIDEST);
        if quad.source.filter != Filter::Nearest && texels.size[0].max(texels.size[1]) <= SMALL_SIDE {
            self.place_on_small_picture(simd, quad, texels.size[0], count);
        } else {
            self.place_on_any_picture(simd, quad, texels.size[0], count);
        }
        if texels.kind == Kind::Mask {
            self.sample_masks(simd, texels, count);
        }
    }

    /// Sampling trails the fetching, whose scalar work it hides. A vector that is loaded straight after its lanes were
    /// stored would stall.
    #[inline(always)]
    fn sample_masks<S: Simd>(&mut self, simd: S, texels: &Texels, count: usize) {
        const LAG: usize = 6;
        let lanes = S::u32s::LEN;
        for step in 0..count + LAG {
            if step < count {
                texels.fetch(&mut self.texels[step * lanes..][..lanes]);
            }
            if let Some(stroke) = step.checked_sub(LAG) {
                let fractions = S::u32s::from_slice(simd, &self.fractions[stroke * lanes..][..lanes]);
                let taps = &mut self.texels[stroke * lanes..][..lanes];
                sample_mask::<S>(S::u32s::from_slice(simd, taps), fractions)[0].bitcast::<S::u32s>().store_slice(taps);
            }
        }
    }

    #[inline(always)]
    fn place_on_any_picture<S: Simd>(&mut self, simd: S, quad: &Quad, width: u32, count: usize) {
        let lanes = S::u32s::LEN;
        for stroke in 0..count {
            let mut u = along(simd, &quad.axes[0], self.texture[0][stroke]);
            let mut v = along(simd, &quad.axes[1], self.texture[1][stroke]);
            if quad.source.filter == Filter::Nearest {
                (u, v) = (snapped::<S>(u), snapped::<S>(v));
            }
            fractions::<S>(u, v).store_slice(&mut self.fractions[stroke * lanes..][..lanes]);
            ((v >> 8) * width + (u >> 8)).store_slice(&mut self.texels[stroke * lanes..][..lanes]);
        }
    }

    /// Both coordinates share a word, which halves the work. Only pixels past a stroke's end can wrap.
    #[inline(always)]
    fn place_on_small_picture<S: Simd>(&mut self, simd: S, quad: &Quad, width: u32, count: usize) {
        let (lanes, [across, down]) = (S::u32s::LEN, &quad.axes);
        let (numbers, spare) = (S::f32s::from_fn(simd, |lane| lane as f32), S::f32s::splat(simd, SPARE.into()));
        let steps =
            paired::<S>((numbers * across.per_column).round_ties_even(), (numbers * down.per_column).round_ties_even());
        let least = paired::<S>(spare + across.limits[0], spare + down.limits[0]);
        let most = paired::<S>(spare + across.limits[1], spare + down.limits[1]);
        let strides: S::i16s = S::u32s::splat(simd, width << 16 | 1).bitcast();

        let mut firsts = [0; BUNDLE + WIDEST];
        for first in (0..count).step_by(lanes) {
            let [mut u, mut v] = [spare; 2];
            u += S::f32s::from_slice(simd, &self.texture[0][first..][..lanes]);
            v += S::f32s::from_slice(simd, &self.texture[1][first..][..lanes]);
            paired::<S>(u, v).bitcast::<S::u32s>().store_slice(&mut firsts[first..][..lanes]);
        }
        for (stroke, first) in firsts[..count].iter().enumerate() {
            let places = (S::u32s::splat(simd, *first).bitcast::<S::u16s>() + steps).max(least).min(most) - SPARE;
            (places & 255).bitcast::<S::u32s>().store_slice(&mut self.fractions[stroke * lanes..][..lanes]);
            let texels: S::u32s = (places >> 8).bitcast::<S::i16s>().pairwise_dot_product(strides).bitcast();
            texels.store_slice(&mut self.texels[stroke * lanes..][..lanes]);
        }
    }
}

/// The low 16 bits of each whole part.
#[inline(always)]
fn paired<S: Simd>(low: S::f32s, high: S::f32s) -> S::u16s {
    (low.to_int::<S::i32s>() & 0xffff | high.to_int::<S::i32s>() << 16).bitcast()
}

/// One texture coordinate of each pixel of a stroke, in 256ths of a texel.
#[inline(always)]
fn along<S: Simd>(simd: S, axis: &TextureAxis, first: f32) -> S::u32s {
    let places = S::f32s::from_fn(simd, |lane| lane as f32) * axis.per_column + first;
    places.max(axis.limits[0]).min(axis.limits[1]).to_int::<S::i32s>().bitcast()
}
