//! A texture, rearranged for the rasteriser.

use fearless_simd::prelude::*;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    /// Opaque white all over, so there is nothing to sample.
    Solid,
    /// White with varying alpha. A word holds a texel's four bilinear taps, so a pixel costs one load.
    Mask,
    /// A word is a premultiplied texel.
    Color,
}

#[derive(Debug)]
pub(crate) struct Texels {
    pub kind: Kind,
    pub size: [u32; 2],
    /// Padded to a power of two, so that a mask keeps any index inside with no branch.
    words: Vec<u32>,
    mask: usize,
    /// With the texture spanning −1 to 1, sampling gives nothing this far from its middle or farther.
    pub reach: f32,
}

impl Texels {
    pub fn new(size: [u32; 2], pixels: &[[u8; 4]]) -> Self {
        let (kind, mut words) = if pixels.iter().all(|pixel| *pixel == [255; 4]) {
            (Kind::Solid, Vec::new())
        } else if pixels.iter().all(|pixel| *pixel == [pixel[3]; 4]) {
            // Rows repeat, for ribbons. A tap below the last row has no weight, so what it reads does not matter.
            let alpha = |index: usize| pixels.get(index).map_or(0, |pixel| pixel[3]);
            let width = size[0] as usize;
            let taps = |index: usize| {
                let right = if (index + 1).is_multiple_of(width) { index + 1 - width } else { index + 1 };
                [index, right, index + width, right + width].map(alpha)
            };
            (Kind::Mask, (0..pixels.len()).map(|index| u32::from_le_bytes(taps(index))).collect())
        } else {
            (Kind::Color, pixels.iter().map(|pixel| u32::from_ne_bytes(*pixel)).collect())
        };
        words.resize(words.len().next_power_of_two(), 0);
        Self { kind, size, mask: words.len() - 1, words, reach: reach(pixels, size) }
    }

    /// Replaces each index with the word there.
    #[inline(always)]
    pub fn fetch(&self, indices: &mut [u32]) {
        let (words, mask) = (self.words.as_slice(), self.mask);
        // This one test spares the loop its own.
        if mask >= words.len() {
            return;
        }
        for index in indices {
            *index = words[*index as usize & mask];
        }
    }

    #[inline(always)]
    pub fn gather<S: Simd>(&self, mut indices: S::u32s) -> S::u32s {
        self.fetch(indices.as_mut_slice());
        indices
    }

    /// The four bilinear taps of a coloured texture, from the indices of the upper two.
    #[inline(always)]
    pub fn four_taps<S: Simd>(&self, left: S::u32s, right: S::u32s) -> [S::u32s; 4] {
        [
            self.gather::<S>(left),
            self.gather::<S>(right),
            self.gather::<S>(left + self.size[0]),
            self.gather::<S>(right + self.size[0]),
        ]
    }
}

fn reach(pixels: &[[u8; 4]], [width, height]: [u32; 2]) -> f32 {
    // A texel is felt up to a texel from its centre.
    let farthest = |index: usize, side: u32| ((index as f32 + 0.5 - side as f32 / 2.0).abs() + 1.0) * 2.0 / side as f32;
    let of_row = |(y, row): (usize, &[[u8; 4]])| {
        let ends = [row.iter().position(|pixel| pixel[3] > 0)?, row.iter().rposition(|pixel| pixel[3] > 0)?];
        Some(farthest(ends[0], width).max(farthest(ends[1], width)).hypot(farthest(y, height)))
    };
    pixels.chunks(width as usize).enumerate().filter_map(of_row).fold(0.0, f32::max)
}
