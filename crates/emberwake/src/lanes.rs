//! Maths on vectors of lanes. Everything is `inline(always)`, so that it takes its caller's instruction set.

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
use std::arch::wasm32::v128;
use std::f32::consts::{LN_2, LOG2_E, TAU};

use fearless_simd::{f32x4, prelude::*};
use glam::{Affine3A, Mat3A, Vec3};

/// The most lanes that any instruction set has.
pub(crate) const WIDEST: usize = 16;

/// x, y and z.
pub(crate) type Vector<S> = [<S as Simd>::f32s; 3];

/// `max` and `min` in one instruction everywhere. WebAssembly's own take eight on x86, for the sake of NaN.
pub(crate) trait Limits<S: Simd>: SimdFloat<S, Element = f32> {
    #[inline(always)]
    fn at_least(self, least: impl SimdInto<Self, S>) -> Self {
        let least = least.simd_into(self.token());
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return in_wasm(least, self, std::arch::wasm32::f32x4_pmax);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.max(least)
    }

    #[inline(always)]
    fn at_most(self, most: impl SimdInto<Self, S>) -> Self {
        let most = most.simd_into(self.token());
        #[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
        return in_wasm(most, self, std::arch::wasm32::f32x4_pmin);
        #[cfg(not(all(target_arch = "wasm32", target_feature = "simd128")))]
        self.min(most)
    }
}

impl<S: Simd, T: SimdFloat<S, Element = f32>> Limits<S> for T {}

#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
#[inline(always)]
fn in_wasm<S: Simd, T: SimdFloat<S, Element = f32>>(a: T, b: T, operation: fn(v128, v128) -> v128) -> T {
    let raw = |vector: T| bytemuck::pod_read_unaligned(bytemuck::cast_slice(vector.as_slice()));
    T::from_slice(a.token(), &bytemuck::cast::<v128, [f32; 4]>(operation(raw(a), raw(b))))
}

#[inline(always)]
pub(crate) fn polynomial<S: Simd>(x: S::f32s, highest_first: &[f32]) -> S::f32s {
    let mut sum = S::f32s::splat(x.token(), highest_first[0]);
    for &coefficient in &highest_first[1..] {
        sum = sum * x + coefficient;
    }
    sum
}

/// Sine and cosine of an angle in whole turns, within 2e-7.
#[inline(always)]
pub(crate) fn sin_cos_of_turns<S: Simd>(turns: S::f32s) -> (S::f32s, S::f32s) {
    let halves = (turns * 2.0).round_ties_even();
    let angle = (turns - halves * 0.5) * TAU;
    let square = angle * angle;
    // Taylor series, which ±π/2 keeps short.
    let sin = [-1.0 / 39_916_800.0, 1.0 / 362_880.0, -1.0 / 5040.0, 1.0 / 120.0, -1.0 / 6.0, 1.0];
    let cos = [1.0 / 479_001_600.0, -1.0 / 3_628_800.0, 1.0 / 40_320.0, -1.0 / 720.0, 1.0 / 24.0, -0.5, 1.0];
    (
        negate_if_odd::<S>(polynomial::<S>(square, &sin) * angle, halves),
        negate_if_odd::<S>(polynomial::<S>(square, &cos), halves),
    )
}

#[inline(always)]
pub(crate) fn negate_if_odd<S: Simd>(value: S::f32s, whole: S::f32s) -> S::f32s {
    (value.bitcast::<S::i32s>() ^ (whole.to_int::<S::i32s>() << 31)).bitcast()
}

/// e^−x, for x ≥ 0.
#[inline(always)]
pub(crate) fn decay<S: Simd>(x: S::f32s) -> S::f32s {
    let exponent = (x * -LOG2_E).at_least(-120.0);
    let whole = exponent.round_ties_even();
    let series = [1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5, 1.0, 1.0];
    let power_of_two: S::f32s = ((whole.to_int::<S::i32s>() + 127) << 23).bitcast();
    polynomial::<S>((exponent - whole) * LN_2, &series) * power_of_two
}

/// Reads the lanes as signed, which every instruction set converts in one step.
#[inline(always)]
pub(crate) fn to_float<S: Simd>(whole: S::u32s) -> S::f32s {
    whole.bitcast::<S::i32s>().to_float()
}

#[inline(always)]
pub(crate) fn to_whole<S: Simd>(number: S::f32s) -> S::u32s {
    number.to_int::<S::i32s>().bitcast()
}

/// The nearest whole number to `number * factor + more` in the low 23 bits, with no conversion. It must not be negative.
#[inline(always)]
pub(crate) fn in_low_bits<S: Simd>(number: S::f32s, factor: f32, more: f32) -> S::u32s {
    number.mul_add(factor, more + 8_388_608.0).bitcast()
}

#[inline(always)]
pub(crate) fn transform_vector<S: Simd>(map: &Mat3A, [x, y, z]: [S::f32s; 3]) -> [S::f32s; 3] {
    let [a, b, c] = map.to_cols_array_2d();
    [x * a[0] + y * b[0] + z * c[0], x * a[1] + y * b[1] + z * c[1], x * a[2] + y * b[2] + z * c[2]]
}

#[inline(always)]
pub(crate) fn transform_point<S: Simd>(map: &Affine3A, point: [S::f32s; 3]) -> [S::f32s; 3] {
    let [x, y, z] = transform_vector::<S>(&map.matrix3, point);
    [x + map.translation.x, y + map.translation.y, z + map.translation.z]
}

/// Transposes each square of four lanes by four vectors. Shuffles that keep within 128 bits are the quickest everywhere.
#[inline(always)]
fn turn_squares<S: Simd>([a, b, c, d]: [S::f32s; 4]) -> [S::f32s; 4] {
    let ([low_ac, high_ac], [low_bd, high_bd]) = (zip_fours::<S>(a, c), zip_fours::<S>(b, d));
    let ([first, second], [third, fourth]) = (zip_fours::<S>(low_ac, low_bd), zip_fours::<S>(high_ac, high_bd));
    [first, second, third, fourth]
}

/// Interleaves within each four lanes. The compiler turns the swizzles and the blend into one instruction.
#[inline(always)]
fn zip_fours<S: Simd>(a: S::f32s, b: S::f32s) -> [S::f32s; 2] {
    if S::f32s::LEN == 4 {
        return a.interleave(b).into();
    }
    let (simd, mut zipped) = (a.token(), [a; 2]);
    let is_odd = S::u32s::from_fn(simd, |lane| lane as u32 % 2).simd_eq(1);
    for (half, vector) in zipped.iter_mut().enumerate() {
        let bytes = S::u32s::from_fn(simd, |lane| 0x0302_0100 + 0x0404_0404 * (2 * half + lane % 4 / 2) as u32);
        let bytes: S::u8s = bytes.bitcast();
        *vector = is_odd.select(b.swizzle_dyn_within_blocks(bytes), a.swizzle_dyn_within_blocks(bytes));
    }
    zipped
}

/// A loop over the groups of four among up to twelve words. Left rolled, as in WebAssembly, it would go through memory.
macro_rules! for_groups {
    ($words:expr, $group:ident => $body:block) => {
        for_groups!($words, $group => $body; 0, 1, 2)
    };
    ($words:expr, $group:ident => $body:block; $($number:literal),*) => {
        $({
            let $group: usize = $number;
            if $group < $words / 4 $body
        })*
    };
}

/// From a vector's worth of structs of `N` words, as they lie in memory, to a vector for each field.
#[inline(always)]
pub(crate) fn load_fields<S: Simd, const N: usize>(simd: S, words: &[f32]) -> [S::f32s; N] {
    const { assert!(N.is_multiple_of(4) && N <= 12) };
    let (words, mut fields) = (&words[..N * S::f32s::LEN], [S::f32s::splat(simd, 0.0); N]);
    let squares = S::u32s::from_fn(simd, |lane| lane as u32 / 4);
    for_groups!(N, group => {
        let four = &mut fields.as_chunks_mut::<4>().0[group];
        for (row, vector) in four.iter_mut().enumerate() {
            for square in 0..S::f32s::LEN / 4 {
                let four = f32x4::from_slice(simd, &words[(4 * square + row) * N + 4 * group..][..4]);
                *vector = squares.simd_ge(square as u32).select(S::f32s::block_splat(four), *vector);
            }
        }
        *four = turn_squares::<S>(*four);
    });
    fields
}

/// The reverse of [`load_fields`].
#[inline(always)]
pub(crate) fn store_as_structs<S: Simd, const N: usize>(fields: [S::f32s; N], words: &mut [f32]) {
    const { assert!(N.is_multiple_of(4) && N <= 12) };
    let words = &mut words[..N * S::f32s::LEN];
    for_groups!(N, group => {
        for (row, vector) in turn_squares::<S>(fields.as_chunks().0[group]).into_iter().enumerate() {
            for (square, four) in vector.as_slice().chunks_exact(4).enumerate() {
                words[(4 * square + row) * N + 4 * group..][..4].copy_from_slice(four);
            }
        }
    });
}

/// 0, 1, 2…
#[inline(always)]
pub(crate) fn lane_numbers<S: Simd>(simd: S) -> S::f32s {
    S::f32s::from_fn(simd, |lane| lane as f32)
}

#[inline(always)]
pub(crate) fn dot<S: Simd>(a: [S::f32s; 3], b: [S::f32s; 3]) -> S::f32s {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

/// Of the first `AXES` axes. Fused sums differ between processors, so they serve only what is drawn and not kept.
#[inline(always)]
pub(crate) fn fused_dot<S: Simd, const AXES: usize>(a: Vector<S>, b: Vector<S>) -> S::f32s {
    let flat = a[0].mul_add(b[0], a[1] * b[1]);
    if AXES == 2 { flat } else { a[2].mul_add(b[2], flat) }
}

/// [`transform_vector`] for what is only drawn.
#[inline(always)]
pub(crate) fn fused_transform<S: Simd>(map: &Mat3A, [x, y, z]: Vector<S>) -> Vector<S> {
    let Mat3A { x_axis: a, y_axis: b, z_axis: c } = map;
    [
        x.mul_add(a.x, y.mul_add(b.x, z * c.x)),
        x.mul_add(a.y, y.mul_add(b.y, z * c.y)),
        x.mul_add(a.z, y.mul_add(b.z, z * c.z)),
    ]
}

#[inline(always)]
pub(crate) fn scaled<S: Simd>([x, y, z]: [S::f32s; 3], factor: S::f32s) -> [S::f32s; 3] {
    [x * factor, y * factor, z * factor]
}

#[inline(always)]
pub(crate) fn minus<S: Simd>(a: [S::f32s; 3], b: [S::f32s; 3]) -> [S::f32s; 3] {
    [a[0] - b[0], a[1] - b[1], a[2] - b[2]]
}

#[inline(always)]
pub(crate) fn plus<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    [a[0] + b[0], a[1] + b[1], a[2] + b[2]]
}

#[inline(always)]
pub(crate) fn cross<S: Simd>(a: Vector<S>, b: Vector<S>) -> Vector<S> {
    [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
}

#[inline(always)]
pub(crate) fn mix<S: Simd>(from: Vector<S>, to: Vector<S>, share: S::f32s) -> Vector<S> {
    plus::<S>(from, scaled::<S>(minus::<S>(to, from), share))
}

#[inline(always)]
pub(crate) fn choose<S: Simd>(mask: S::mask32s, a: Vector<S>, b: Vector<S>) -> Vector<S> {
    [mask.select(a[0], b[0]), mask.select(a[1], b[1]), mask.select(a[2], b[2])]
}

#[inline(always)]
pub(crate) fn normalized_or<S: Simd>(vector: Vector<S>, otherwise: Vector<S>) -> Vector<S> {
    let squared = dot::<S>(vector, vector);
    let unit = scaled::<S>(vector, S::f32s::splat(squared.token(), 1.0) / squared.sqrt());
    choose::<S>(squared.simd_gt(1e-30) & squared.simd_lt(f32::MAX), unit, otherwise)
}

#[inline(always)]
pub(crate) fn splat3<S: Simd>(simd: S, Vec3 { x, y, z }: Vec3) -> Vector<S> {
    [S::f32s::splat(simd, x), S::f32s::splat(simd, y), S::f32s::splat(simd, z)]
}

#[inline(always)]
pub(crate) fn lane_of<S: Simd>([x, y, z]: &Vector<S>, lane: usize) -> Vec3 {
    Vec3::new(x[lane], y[lane], z[lane])
}
