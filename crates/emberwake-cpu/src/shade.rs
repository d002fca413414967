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

/// The same in 256ths, so that a sample is rounded only once, when it has been tinted.
pub(crate) type Fine<S> = Channels<S>;

#[inline(always)]
pub(crate) fn split_finely<S: Simd>(pixels: S::u32s) -> Fine<S> {
    let halves: S::u16s = pixels.bitcast();
    [halves << 8, halves & 0xff00]
}

#[inline(always)]
pub(crate) fn white<S: Simd>(simd: S) -> Fine<S> {
    [S::u16s::splat(simd, 0xff00); 2]
}

#[inline(always)]
pub(crate) fn rounded<S: Simd>([even, odd]: Fine<S>) -> Channels<S> {
    [(even + 128) >> 8, (odd + 128) >> 8]
}

/// The low (0) or the high (1) half of each word, in both halves.
#[inline(always)]
fn doubled<S: Simd, const HALF: u32>(words: S::u32s) -> S::u16s {
    let bytes = S::u32s::from_fn(words.token(), |lane| 0x0100_0100 + 0x0202_0202 * (HALF + 2 * (lane as u32 % 4)));
    words.swizzle_dyn_within_blocks(bytes.bitcast::<S::u8s>()).bitcast()
}

/// `a * b / 65536`, rounded down. On x86 the compiler makes one instruction of it.
#[inline(always)]
fn high_product<S: Simd>(a: S::u16s, b: S::u16s) -> S::u16s {
    let (first, second) = a.widening_mul(b);
    first.bitcast::<S::u16s>().unzip_high(second.bitcast::<S::u16s>())
}

/// `weight` 256ths of the way from one byte to another, in 256ths. The sum wraps on the way, but ends in range.
#[inline(always)]
fn mix_finely<S: Simd>(from: S::u16s, to: S::u16s, weight: S::u16s) -> S::u16s {
    (from << 8) + (to - from) * weight
}

#[inline(always)]
fn mix<S: Simd>(from: S::u16s, to: S::u16s, weight: S::u16s) -> S::u16s {
    (mix_finely::<S>(from, to, weight) + 128) >> 8
}

/// `weight` 256ths of the way from one colour to another.
#[inline(always)]
pub(crate) fn cross_faded<S: Simd>(from: Fine<S>, to: Fine<S>, weight: u16) -> Fine<S> {
    let (weight, from, to) = (S::u16s::splat(from[0].token(), weight), rounded::<S>(from), rounded::<S>(to));
    [mix_finely::<S>(from[0], to[0], weight), mix_finely::<S>(from[1], to[1], weight)]
}

/// How far a pixel is across its texel in the low half, and down it in the high half, from coordinates in 256ths.
#[inline(always)]
pub(crate) fn fractions<S: Simd>(u: S::u32s, v: S::u32s) -> S::u32s {
    u & 255 | (v & 255) << 16
}

/// Bilinear alpha from the four taps in each word, in every channel.
#[inline(always)]
pub(crate) fn sample_mask<S: Simd>(taps: S::u32s, fractions: S::u32s) -> Fine<S> {
    let [left, right] = split::<S>(taps);
    let rows: S::u32s = mix::<S>(left, right, doubled::<S, 0>(fractions)).bitcast();
    let alpha = mix_finely::<S>(rows.bitcast(), (rows >> 16).bitcast(), (fractions >> 16).bitcast());
    [doubled::<S, 0>(alpha.bitcast()); 2]
}

/// Bilinear colour from the top-left, top-right, bottom-left and bottom-right texels.
#[inline(always)]
pub(crate) fn sample_color<S: Simd>([a, b, c, d]: [S::u32s; 4], fractions: S::u32s) -> Fine<S> {
    let (across, down) = (doubled::<S, 0>(fractions), doubled::<S, 1>(fractions));
    let (a, b, c, d) = (split::<S>(a), split::<S>(b), split::<S>(c), split::<S>(d));
    [
        mix_finely::<S>(mix::<S>(a[0], b[0], across), mix::<S>(c[0], d[0], across), down),
        mix_finely::<S>(mix::<S>(a[1], b[1], across), mix::<S>(c[1], d[1], across), down),
    ]
}

/// A factor on two channels, out of 65,536. Thousands of faint sprites add up, so 8 bits will not do.
pub(crate) struct Tint<S: Simd>(S::u16s);

impl<S: Simd> Tint<S> {
    #[inline(always)]
    pub fn new(low: S::u32s, high: S::u32s) -> Self {
        Self((low.min(0xffff) | high.min(0xffff) << 16).bitcast())
    }

    #[inline(always)]
    pub fn splat(simd: S, [low, high]: [u32; 2]) -> Self {
        Self::new(S::u32s::splat(simd, low), S::u32s::splat(simd, high))
    }
}

#[inline(always)]
pub(crate) fn tinted<S: Simd>(sample: Fine<S>, tint: &[Tint<S>; 2]) -> Channels<S> {
    rounded::<S>([high_product::<S>(sample[0], tint[0].0), high_product::<S>(sample[1], tint[1].0)])
}

/// `kept * (255 - hidden) / 255`, to the nearest.
#[inline(always)]
fn showing_through<S: Simd>(kept: S::u16s, hidden: S::u16s) -> S::u16s {
    high_product::<S>(kept * (hidden ^ 255) + 128, S::u16s::splat(kept.token(), 257))
}

#[inline(always)]
fn alphas<S: Simd>(pixels: Channels<S>) -> S::u16s {
    doubled::<S, 1>(pixels[1].bitcast())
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
pub(crate) fn brightened<S: Simd>(sample: Fine<S>, [red, green, blue, alpha]: [S::f32s; 4]) -> Channels<S> {
    let [even, odd] = rounded::<S>(sample);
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
