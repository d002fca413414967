//! The colour of a vector of pixels: sampling, tinting and blending, in 16-bit fixed point.
//!
//! A pixel is split into two words of two channels each, so that no lane ever changes width.

use emberwake::BlendMode;
use fearless_simd::prelude::*;

/// Red and blue, then green and alpha.
pub(crate) type Channels<S> = [<S as Simd>::u16s; 2];

#[inline(always)]
pub(crate) fn split<S: Simd>(pixels: S::u32s) -> Channels<S> {
    let halves: S::u16s = pixels.bitcast();
    [halves & 0xff, halves >> 8]
}

#[inline(always)]
pub(crate) fn join<S: Simd>([even, odd]: Channels<S>) -> S::u32s {
    (even | (odd << 8)).bitcast()
}

/// The low half of each word, in both halves.
#[inline(always)]
fn doubled<S: Simd>(words: S::u32s) -> S::u16s {
    (words | (words << 16)).bitcast()
}

/// `weight` 256ths of the way from one byte to another. The sum wraps on the way, but ends in range.
#[inline(always)]
fn mix<S: Simd>(from: S::u16s, to: S::u16s, weight: S::u16s) -> S::u16s {
    ((from << 8) + (to - from) * weight + 128) >> 8
}

/// `weight` 256ths of the way from one colour to another.
#[inline(always)]
pub(crate) fn cross_faded<S: Simd>(from: Channels<S>, to: Channels<S>, weight: u16) -> Channels<S> {
    let weight = S::u16s::splat(from[0].token(), weight);
    [mix::<S>(from[0], to[0], weight), mix::<S>(from[1], to[1], weight)]
}

/// Bilinear alpha from the four taps in each word, in every channel.
#[inline(always)]
pub(crate) fn sample_mask<S: Simd>(taps: S::u32s, across: S::u32s, down: S::u32s) -> Channels<S> {
    let [left, right] = split::<S>(taps);
    let rows: S::u32s = mix::<S>(left, right, doubled::<S>(across)).bitcast();
    let alpha = mix::<S>((rows & 0xffff).bitcast(), (rows >> 16).bitcast(), down.bitcast());
    [doubled::<S>(alpha.bitcast()); 2]
}

/// Bilinear colour from the top-left, top-right, bottom-left and bottom-right texels.
#[inline(always)]
pub(crate) fn sample_color<S: Simd>([a, b, c, d]: [S::u32s; 4], across: S::u32s, down: S::u32s) -> Channels<S> {
    let (across, down) = (doubled::<S>(across), doubled::<S>(down));
    let (a, b, c, d) = (split::<S>(a), split::<S>(b), split::<S>(c), split::<S>(d));
    [
        mix::<S>(mix::<S>(a[0], b[0], across), mix::<S>(c[0], d[0], across), down),
        mix::<S>(mix::<S>(a[1], b[1], across), mix::<S>(c[1], d[1], across), down),
    ]
}

/// A factor on two channels, in 256ths and in 256ths of those. Thousands of faint sprites add up, so 8 bits will not do.
pub(crate) struct Tint<S: Simd> {
    coarse: S::u16s,
    fine: S::u16s,
}

impl<S: Simd> Tint<S> {
    /// Factors are out of 65,536.
    #[inline(always)]
    pub fn new(low: S::u32s, high: S::u32s) -> Self {
        Self { coarse: (low >> 8 | high >> 8 << 16).bitcast(), fine: (low & 255 | (high & 255) << 16).bitcast() }
    }

    #[inline(always)]
    pub fn splat(simd: S, [low, high]: [u32; 2]) -> Self {
        Self::new(S::u32s::splat(simd, low), S::u32s::splat(simd, high))
    }

    #[inline(always)]
    fn times(&self, bytes: S::u16s) -> S::u16s {
        (bytes * self.coarse + ((bytes * self.fine) >> 8) + 128) >> 8
    }
}

#[inline(always)]
pub(crate) fn tinted<S: Simd>(sample: Channels<S>, tint: &[Tint<S>; 2]) -> Channels<S> {
    [tint[0].times(sample[0]), tint[1].times(sample[1])]
}

/// `kept * (255 - hidden) / 255`, to the nearest.
#[inline(always)]
fn showing_through<S: Simd>(kept: S::u16s, hidden: S::u16s) -> S::u16s {
    let product = kept * (hidden ^ 255) + 128;
    (product + (product >> 8)) >> 8
}

#[inline(always)]
fn alphas<S: Simd>(pixels: Channels<S>) -> S::u16s {
    doubled::<S>(pixels[1].bitcast::<S::u32s>() >> 16)
}

/// A mode that reads the backdrop counts as normal.
#[inline(always)]
pub(crate) fn blend<S: Simd>(mode: BlendMode, source: Channels<S>, backdrop: S::u32s) -> S::u32s {
    let hidden = match mode {
        BlendMode::Additive => return add::<S>(join::<S>(source), backdrop),
        BlendMode::None => return join::<S>(source),
        BlendMode::Multiply | BlendMode::Exclusion => return blend_both_ways::<S>(mode, source, split::<S>(backdrop)),
        BlendMode::Screen => source,
        _ => [alphas::<S>(source); 2],
    };
    let [even, odd] = split::<S>(backdrop);
    add::<S>(
        join::<S>(source),
        join::<S>([showing_through::<S>(even, hidden[0]), showing_through::<S>(odd, hidden[1])]),
    )
}

/// The modes in which the backdrop also hides some of the source.
#[inline(always)]
fn blend_both_ways<S: Simd>(mode: BlendMode, source: Channels<S>, backdrop: Channels<S>) -> S::u32s {
    let (mut result, own_alpha, cover) = (source, alphas::<S>(source), alphas::<S>(backdrop));
    for (half, sum) in result.iter_mut().enumerate() {
        let (own, under) = (source[half], backdrop[half]);
        let parts = match mode {
            BlendMode::Multiply => {
                showing_through::<S>(own, cover.saturating_sub(under)) + showing_through::<S>(under, own_alpha)
            }
            _ => showing_through::<S>(own, under) + showing_through::<S>(under, own),
        };
        *sum = parts.min(255);
    }
    let covered = join::<S>([own_alpha, own_alpha + showing_through::<S>(cover, own_alpha)]);
    join::<S>(result) & 0x00ff_ffff | covered & 0xff00_0000
}

/// As [`tinted`], for factors that may be above 1.
#[inline(always)]
pub(crate) fn brightened<S: Simd>([even, odd]: Channels<S>, [red, green, blue, alpha]: [S::f32s; 4]) -> Channels<S> {
    [scaled_pair::<S>(even, red, blue), scaled_pair::<S>(odd, green, alpha)]
}

#[inline(always)]
fn scaled_pair<S: Simd>(pair: S::u16s, low: S::f32s, high: S::f32s) -> S::u16s {
    let words: S::i32s = pair.bitcast();
    let (low, high) = ((words & 0xffff).to_float::<S::f32s>() * low, (words >> 16).to_float::<S::f32s>() * high);
    (whole::<S>(low.min(255.0)) | whole::<S>(high.min(255.0)) << 16).bitcast()
}

/// NaN becomes 0.
#[inline(always)]
pub(crate) fn unit<S: Simd>(number: S::f32s) -> S::f32s {
    number.max_precise(0.0).min(1.0)
}

/// The nearest, for a number that is not negative.
#[inline(always)]
pub(crate) fn whole<S: Simd>(number: S::f32s) -> S::u32s {
    (number + 0.5).to_int::<S::i32s>().bitcast()
}

/// Moves a texture coordinate in 256ths to the nearest texel's centre.
#[inline(always)]
pub(crate) fn snapped<S: Simd>(place: S::u32s) -> S::u32s {
    (place + 128) & !255
}

#[inline(always)]
fn add<S: Simd>(a: S::u32s, b: S::u32s) -> S::u32s {
    a.bitcast::<S::u8s>().saturating_add(b.bitcast::<S::u8s>()).bitcast()
}
