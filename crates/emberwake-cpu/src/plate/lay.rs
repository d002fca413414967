//! Blending a finished plate into the picture.

use emberwake::{
    BlendMode,
    render::{Area, Plate},
};
use fearless_simd::{dispatch, prelude::*};

use super::{
    Bench,
    noise::Pattern,
    pixels::{each_vector, load, pack, unit, unpack},
};
use crate::{
    Pixmap,
    shade::{Tint, blend, fractions, join, rounded, sample_color, split_finely, tinted, whole},
    workers::Workers,
};

/// A haze, and the copy of the backdrop that it ripples.
struct Ripples<'a> {
    pattern: Pattern,
    strength: f32,
    backdrop: &'a [u32],
    size: [u32; 2],
    /// Where the pattern's corner lies in the backdrop.
    corner: [i32; 2],
}

impl Bench {
    pub fn lay(&mut self, plate: &Plate, target: &mut Pixmap, workers: Workers) {
        let (whole, width) = (Area::of(target.size()), target.size()[0] as usize);
        let shown = self.area.within(whole);
        let ripples = plate.haze.map(|haze| {
            let read = shown.grown(haze.reach()).within(whole);
            self.backdrop.clear();
            rows_of(read).for_each(|y| self.backdrop.extend_from_slice(&target.words[y * width..][columns_of(read)]));
            let (pattern, corner) =
                (Pattern::new(haze.noise, shown.corner), [0, 1].map(|axis| shown.corner[axis] - read.corner[axis]));
            Ripples { pattern, strength: haze.strength, backdrop: &self.backdrop, size: read.size, corner }
        });
        let [left, top] = [0, 1].map(|axis| (shown.corner[axis] - self.area.corner[axis]) as usize);
        let (own, own_width, rows) = (&self.picture.words, self.area.size[0] as usize, rows_of(shown));
        workers.each_row(&mut target.words[rows.start * width..rows.end * width], width, |y, row| {
            let (source, row) =
                (&own[(top + y) * own_width + left..][..shown.size[0] as usize], &mut row[columns_of(shown)]);
            dispatch!(workers.level, simd => lay_row(simd, source, row, y, plate, ripples.as_ref()));
        });
    }
}

fn columns_of(area: Area) -> std::ops::Range<usize> {
    area.corner[0] as usize..area.corner[0] as usize + area.size[0] as usize
}

fn rows_of(area: Area) -> std::ops::Range<usize> {
    area.corner[1] as usize..area.corner[1] as usize + area.size[1] as usize
}

#[inline(always)]
fn lay_row<S: Simd>(simd: S, source: &[u32], row: &mut [u32], y: usize, plate: &Plate, ripples: Option<&Ripples>) {
    let opacity = [(plate.opacity * 65536.0) as u32; 2];
    each_vector(
        simd,
        row,
        #[inline(always)]
        |x, mut backdrop| {
            let own = load(simd, &source[x..]);
            if own.simd_eq(0).all_true() {
                return backdrop;
            }
            if let Some(ripples) = ripples {
                backdrop = ripples.at(simd, x, y, unpack::<S>(own)[3]);
            }
            if plate.blend_mode.reads_backdrop() {
                return blend_by_formula::<S>(plate.blend_mode, own, plate.opacity, backdrop);
            }
            let faded = tinted::<S>(split_finely::<S>(own), &[Tint::splat(simd, opacity), Tint::splat(simd, opacity)]);
            blend::<S>(plate.blend_mode, faded, backdrop)
        },
    );
}

impl Ripples<'_> {
    #[inline(always)]
    fn at<S: Simd>(&self, simd: S, column: usize, row: usize, alpha: S::f32s) -> S::u32s {
        let ([across, down], reach) = (self.pattern.at(simd, column, row), alpha * self.strength);
        let x = S::f32s::from_fn(simd, |lane| lane as f32) + (self.corner[0] as f32 + column as f32);
        let (x, y) =
            (x + (across * 2.0 - 1.0) * reach, (down * 2.0 - 1.0) * reach + (self.corner[1] as f32 + row as f32));
        let [width, height] = self.size;
        let x = whole::<S>(x.max(0.0).min(width as f32 - 1.0) * 256.0);
        let y = whole::<S>(y.max(0.0).min(height as f32 - 1.0) * 256.0);
        let first = (y >> 8) * width + (x >> 8);
        let mut taps = [first, first + 1, first + width, first + (width + 1)];
        // A tap past the last row or column has no weight.
        for index in taps.iter_mut().flat_map(|taps| taps.as_mut_slice()) {
            *index = self.backdrop[(*index as usize).min(self.backdrop.len() - 1)];
        }
        join::<S>(rounded::<S>(sample_color::<S>(taps, fractions::<S>(x, y))))
    }
}

#[inline(always)]
fn blend_by_formula<S: Simd>(mode: BlendMode, source: S::u32s, opacity: f32, backdrop: S::u32s) -> S::u32s {
    let (own, mut result) = (unpack::<S>(source), unpack::<S>(backdrop));
    let (alpha, cover) = (own[3] * opacity, result[3]);
    for (own_channel, channel) in own.into_iter().zip(&mut result[..3]) {
        let (s, b) = (own_channel / own[3].max(1e-6), *channel / cover.max(1e-6));
        *channel += (s + (mixed::<S>(mode, b, s) - s) * cover - *channel) * alpha;
    }
    result[3] += (-cover + 1.0) * alpha;
    pack::<S>(result)
}

#[inline(always)]
fn mixed<S: Simd>(mode: BlendMode, backdrop: S::f32s, source: S::f32s) -> S::f32s {
    let (b, s) = (unit::<S>(backdrop), unit::<S>(source));
    match mode {
        BlendMode::Darken => backdrop.min(source),
        BlendMode::Lighten => backdrop.max(source),
        BlendMode::Difference => (backdrop - source).abs(),
        BlendMode::HardLight => hard_light::<S>(b, s),
        BlendMode::Overlay => hard_light::<S>(s, b),
        BlendMode::ColorDodge => color_dodge::<S>(b, s),
        BlendMode::ColorBurn => -color_dodge::<S>(-b + 1.0, -s + 1.0) + 1.0,
        _ => {
            let lifted = b.simd_le(0.25).select(((b * 16.0 - 12.0) * b + 4.0) * b, b.sqrt());
            b + (s * 2.0 - 1.0) * s.simd_le(0.5).select(b - b * b, lifted - b)
        }
    }
}

#[inline(always)]
fn hard_light<S: Simd>(b: S::f32s, s: S::f32s) -> S::f32s {
    s.simd_le(0.5).select(b * s * 2.0, (-b + 1.0) * (-s + 1.0) * -2.0 + 1.0)
}

#[inline(always)]
fn color_dodge<S: Simd>(b: S::f32s, s: S::f32s) -> S::f32s {
    unit::<S>(b.simd_lt(1e-4).select(b * 0.0, b) / (-s + 1.0).max(1e-6))
}
