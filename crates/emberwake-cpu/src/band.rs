//! Drawing quads into one band of rows.
//!
//! A quad is first cut into strokes of one vector of pixels, so that the loops that sample and blend run long and
//! straight, whatever the lengths of its spans.

use std::ops::Range;

use emberwake::BlendMode;
use fearless_simd::prelude::*;

use crate::{
    pictures::Pictures,
    quad::Quad,
    shade::{Channels, Tint, blend, brightened, sample_color, tinted, white},
    strokes::{BUNDLE, Strokes},
    texels::{Kind, Texels},
};

pub(crate) const WIDEST: usize = 16;

pub(crate) struct Band<'a> {
    pub pixels: &'a mut [u32],
    pub width: usize,
    pub first_row: usize,
    pub end_row: usize,
}

impl Band<'_> {
    #[inline(always)]
    pub fn draw_quads<S: Simd>(&mut self, simd: S, chosen: &[u32], quads: &[Quad], pictures: &Pictures) {
        let mut strokes = Strokes::new();
        for &index in chosen {
            let quad = &quads[index as usize];
            let rows = self.own(&quad.rows);
            self.draw_rows(simd, quad, rows, pictures.texels(quad.source), &mut strokes);
        }
    }

    /// Finds the spans of a vector of rows at a time.
    #[inline(always)]
    fn draw_rows<S: Simd>(&mut self, simd: S, quad: &Quad, rows: Range<usize>, texels: &Texels, strokes: &mut Strokes) {
        let (lanes, lane_numbers) = (S::f32s::LEN, S::f32s::from_fn(simd, |lane| lane as f32));
        for first in rows.clone().step_by(lanes) {
            let row = lane_numbers + first as f32;
            let y = row - quad.centre[1];
            let (mut left, right) = spans::<S>(quad, y);
            let right = row.simd_lt(rows.end as f32).select(right, left);
            let row_start = (row - self.first_row as f32) * self.width as f32;
            loop {
                let unfinished = left.simd_lt(right);
                let more = unfinished.any_true();
                if more {
                    strokes.push::<S>(quad, unfinished, row_start + left, right - left, [left - quad.centre[0], y]);
                    left += lanes as f32;
                }
                if strokes.count >= BUNDLE || (!more && first + lanes >= rows.end) {
                    self.shade(simd, quad, texels, strokes);
                }
                if !more {
                    break;
                }
            }
        }
    }

    #[inline(always)]
    fn shade<S: Simd>(&mut self, simd: S, quad: &Quad, texels: &Texels, strokes: &mut Strokes) {
        if texels.kind != Kind::Solid {
            strokes.find_texels(simd, quad, texels);
        }
        // Each arm becomes a loop of its own, and the usual ones have no choice left inside.
        macro_rules! for_each_mode {
            ($kind:expr) => {
                match quad.blend_mode {
                    BlendMode::Normal if !quad.is_bright => {
                        self.blend_strokes(simd, quad, texels, strokes, $kind, Some(BlendMode::Normal))
                    }
                    BlendMode::Additive if !quad.is_bright => {
                        self.blend_strokes(simd, quad, texels, strokes, $kind, Some(BlendMode::Additive))
                    }
                    _ => self.blend_strokes(simd, quad, texels, strokes, $kind, None),
                }
            };
        }
        match texels.kind {
            Kind::Solid => for_each_mode!(Kind::Solid),
            Kind::Mask => for_each_mode!(Kind::Mask),
            Kind::Color => for_each_mode!(Kind::Color),
        }
        strokes.count = 0;
    }

    #[inline(always)]
    fn blend_strokes<S: Simd>(
        &mut self,
        simd: S,
        quad: &Quad,
        texels: &Texels,
        strokes: &Strokes,
        kind: Kind,
        usual_mode: Option<BlendMode>,
    ) {
        let (lanes, [even, odd]) = (S::u32s::LEN, quad.color);
        let tint = [Tint::<S>::splat(simd, even), Tint::<S>::splat(simd, odd)];
        let mut factors = [S::f32s::splat(simd, 0.0); 4];
        for (factor, channel) in factors.iter_mut().zip([even[0], odd[0], even[1], odd[1]]) {
            *factor += channel as f32 / 65536.0;
        }
        for stroke in 0..strokes.count.min(BUNDLE + WIDEST) {
            let fetched = S::u32s::from_slice(simd, &strokes.texels[stroke * lanes..][..lanes]);
            let fractions = S::u32s::from_slice(simd, &strokes.fractions[stroke * lanes..][..lanes]);
            let sample = match kind {
                Kind::Solid => white(simd),
                Kind::Mask => [fetched.bitcast(); 2],
                Kind::Color => sample_color::<S>(texels.four_taps::<S>(fetched, fetched + 1), fractions),
            };
            // Seen to be constant, the tint is widened ahead of the loop, and then takes four times the instructions.
            let tint = std::hint::black_box(&tint);
            let is_bright = usual_mode.is_none() && quad.is_bright;
            let source = if is_bright { brightened::<S>(sample, factors) } else { tinted::<S>(sample, tint) };
            let mode = usual_mode.unwrap_or(quad.blend_mode);
            let inside = S::i32s::from_fn(simd, |lane| lane as i32).simd_lt(strokes.length[stroke]);
            self.blend_vector(simd, strokes.start[stroke] as usize, inside, source, mode);
        }
    }

    /// Blends the lanes of `source` that are `inside` into the pixels from `start` on.
    #[inline(always)]
    pub fn blend_vector<S: Simd>(
        &mut self,
        simd: S,
        start: usize,
        inside: S::mask32s,
        source: Channels<S>,
        mode: BlendMode,
    ) {
        let (lanes, pixels) = (S::u32s::LEN, &mut self.pixels[start..]);
        if let Some(pixels) = pixels.get_mut(..lanes) {
            let backdrop = S::u32s::from_slice(simd, pixels);
            inside.select(blend::<S>(mode, source, backdrop), backdrop).store_slice(pixels);
        } else {
            // The band's last few pixels: what follows them is another thread's.
            let mut padded = [0; WIDEST];
            padded[..pixels.len()].copy_from_slice(pixels);
            let backdrop = S::u32s::from_slice(simd, &padded[..lanes]);
            inside.select(blend::<S>(mode, source, backdrop), backdrop).store_slice(&mut padded[..lanes]);
            pixels.copy_from_slice(&padded[..pixels.len()]);
        }
    }

    /// Those of `rows` that lie in this band.
    #[inline(always)]
    pub fn own(&self, rows: &Range<u16>) -> Range<usize> {
        usize::from(rows.start).max(self.first_row)..usize::from(rows.end).min(self.end_row)
    }
}

/// The first column of each row, and the one after its last. `y` is each row's offset from the quad's centre.
#[inline(always)]
fn spans<S: Simd>(quad: &Quad, y: S::f32s) -> (S::f32s, S::f32s) {
    let ([a, b], ellipse) = (quad.sides, quad.ellipse);
    let (middle, half) = (y * ellipse.slope, (y * y * -ellipse.narrowing + ellipse.widest).max(0.0).sqrt());
    let left = (y * a.slope - a.half_width).max(y * b.slope - b.half_width).max(middle - half);
    let right = (y * a.slope + a.half_width).min(y * b.slope + b.half_width).min(middle + half);
    (
        (left + quad.centre[0]).ceil().max_precise(quad.columns[0]),
        (right + quad.centre[0]).ceil().min_precise(quad.columns[1]),
    )
}
