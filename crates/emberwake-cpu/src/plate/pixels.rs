//! A vector of pixels in floating point, from 0 to 1.

use fearless_simd::prelude::*;

pub(crate) use crate::shade::unit;
use crate::{band::WIDEST, shade::whole};

pub(super) type Rgba<S> = [<S as Simd>::f32s; 4];

#[inline(always)]
pub(super) fn unpack<S: Simd>(pixels: S::u32s) -> Rgba<S> {
    [channel::<S>(pixels), channel::<S>(pixels >> 8), channel::<S>(pixels >> 16), channel::<S>(pixels >> 24)]
}

#[inline(always)]
fn channel<S: Simd>(lowest_bytes: S::u32s) -> S::f32s {
    (lowest_bytes & 255).bitcast::<S::i32s>().to_float::<S::f32s>() * (1.0 / 255.0)
}

#[inline(always)]
pub(super) fn pack<S: Simd>([red, green, blue, alpha]: Rgba<S>) -> S::u32s {
    byte::<S>(red) | byte::<S>(green) << 8 | byte::<S>(blue) << 16 | byte::<S>(alpha) << 24
}

#[inline(always)]
fn byte<S: Simd>(channel: S::f32s) -> S::u32s {
    whole::<S>(unit::<S>(channel) * 255.0)
}

/// The first pixels of `row`, with clear ones past its end.
#[inline(always)]
pub(super) fn load<S: Simd>(simd: S, row: &[u32]) -> S::u32s {
    if let Some(pixels) = row.get(..S::u32s::LEN) {
        return S::u32s::from_slice(simd, pixels);
    }
    let mut padded = [0; WIDEST];
    padded[..row.len()].copy_from_slice(row);
    S::u32s::from_slice(simd, &padded[..S::u32s::LEN])
}

/// Replaces each vector of `row` with what `change` makes of its column and its pixels.
#[inline(always)]
pub(super) fn each_vector<S: Simd>(simd: S, row: &mut [u32], mut change: impl FnMut(usize, S::u32s) -> S::u32s) {
    for (index, pixels) in row.chunks_mut(S::u32s::LEN).enumerate() {
        let changed = change(index * S::u32s::LEN, load(simd, pixels));
        if pixels.len() == S::u32s::LEN {
            changed.store_slice(pixels);
        } else {
            pixels.copy_from_slice(&changed.as_slice()[..pixels.len()]);
        }
    }
}
