//! The direction across the ribbon at each point, and its width there.
//!
//! A point's side is the sum of its two segments' normals, normalised and with no mitre, so an edge is never farther
//! from the spine than half the width.

use fearless_simd::prelude::*;

use super::{
    Dress, Sections, Sight, Spine,
    column::{Column, Numbers},
    sections::{AGE, CENTRE, NORMAL, PLACE, SIDE, U, WIDTH},
    shape::Face,
    table::{DISTANCE, INDEX, POSITION, SPAN, TIME},
};
use crate::lanes::{Limits, Vector, choose, cross, fused_dot, minus, scaled, splat3};

/// The cosine of 120°. A sharper turn is a hairpin.
pub(super) const HAIRPIN: f32 = -0.5;

impl<S: Simd> Sections<'_, S> {
    /// Finds how far along the ribbon each is, and from that its width or, on a blade, the factor on that.
    #[inline(always)]
    pub(super) fn measure(&mut self, spine: &Spine, dress: &Dress) {
        let (shape, index, time) = (dress.shape, spine.column(INDEX), spine.column(TIME));
        let (per_index, per_tick, scroll) = (1.0 / spine.tail(INDEX), -shape.per_life_tick, dress.scroll);
        let (ramp, by_age) = (shape.width.reader(), shape.width_by_age);
        let (full_width, mut next) = (if spine.is_blade() { 1.0 } else { dress.width }, Numbers::from(self.simd, 0));
        for mut block in self.blocks() {
            let numbers = next.advance();
            let (place, age) = (
                index.load_cut(numbers) * per_index,
                (time.cut(numbers, time.load_stored(numbers)) * per_tick).at_most(1.0),
            );
            block.store(PLACE, place);
            block.store(AGE, age);
            block.store(U, place - scroll);
            block.store(WIDTH, ramp.at::<S>(if by_age { age } else { place })[0].at_least(0.0) * full_width);
        }
        if let Some(length) = shape.tile_length() {
            let (distance, mut next) = (spine.column(DISTANCE), Numbers::from(self.simd, 0));
            for mut block in self.blocks() {
                block.store(U, distance.load_cut(next.advance()) * (-1.0 / length) - scroll);
            }
        }
    }

    /// Works in the first `AXES` axes. False if a normal vanished, or two neighbours are too far apart to be summed.
    #[inline(always)]
    pub(super) fn find_sides<const AXES: usize>(&mut self, spine: &Spine, facing: Face, sight: &Sight) -> bool {
        let (simd, position) = (self.simd, columns(spine, POSITION));
        let (zero, mut irregular) = (S::f32s::splat(simd, 0.0), S::mask32s::splat(simd, false));
        let (depth, mut next) = (S::f32s::splat(simd, spine.get(POSITION + 2, spine.last)), Numbers::from(simd, 0));
        // Roots and divisions take long, and the processor overlaps them best in short loops.
        for mut block in self.blocks() {
            let numbers = next.advance();
            let [x, y] = [segment(&position[0], numbers), segment(&position[1], numbers)];
            let z = if AXES == 3 { segment(&position[2], numbers) } else { [zero, zero, depth] };
            let (from, to, centre) = ([x[0], y[0], z[0]], [x[1], y[1], z[1]], [x[2], y[2], z[2]]);
            let (normal, is_sound) = normal_of::<S, AXES>(from, to, facing, sight);
            irregular |= numbers.each.simd_lt(spine.last as i32) & !is_sound;
            block.store3(CENTRE, centre);
            block.store3(NORMAL, choose::<S>(is_sound, normal, [zero; 3]));
        }

        let (is_first, mut carried) = (Numbers::from(simd, 0).each.simd_eq(0), [zero; 3]);
        for mut block in self.blocks() {
            let (after, mut before, mut sum) = (block.load3(NORMAL), [zero; 3], [zero; 3]);
            for axis in 0..AXES {
                let shifted = after[axis].rotate_elements_right::<1>();
                before[axis] = is_first.select(std::mem::replace(&mut carried[axis], shifted), shifted);
                sum[axis] = before[axis] + after[axis];
            }
            irregular |= fused_dot::<S, AXES>(before, after).simd_lt(HAIRPIN);
            block.store3(SIDE, over_root::<S, AXES>(sum, fused_dot::<S, AXES>(sum, sum)));
        }
        !irregular.any_true()
    }

    /// A blade gives its own sides. Its ribbon narrows towards the tip, and the spine moves to its middle.
    #[inline(always)]
    pub(super) fn span_blade(&mut self, spine: &Spine) {
        let (tips, spans, mut next) = (columns(spine, POSITION), columns(spine, SPAN), Numbers::from(self.simd, 0));
        for mut block in self.blocks() {
            let numbers = next.advance();
            let (tip, span, factor) = (load3(&tips, numbers), load3(&spans, numbers), block.load(WIDTH));
            let length = fused_dot::<S, 3>(span, span).sqrt();
            block.store3(CENTRE, minus::<S>(tip, scaled::<S>(span, factor * 0.5)));
            block.store3(SIDE, scaled::<S>(span, length.at_least(1e-12).recip()));
            block.store(WIDTH, length * factor);
        }
    }
}

/// The direction of travel × the facing, and whether that is more than rounding error.
#[inline(always)]
fn normal_of<S: Simd, const AXES: usize>(
    from: Vector<S>,
    to: Vector<S>,
    facing: Face,
    Sight { eye, .. }: &Sight,
) -> (Vector<S>, S::mask32s) {
    let (simd, travel) = (from[0].token(), minus::<S>(to, from));
    let of_positions = fused_dot::<S, AXES>(from, from).mul_add(1e-12, 1e-12);
    let (normal, noise) = if AXES == 2 {
        ([-travel[1], travel[0], travel[2]], of_positions)
    } else {
        let face = match facing {
            Face::Fixed(face) => splat3(simd, face),
            Face::Camera { y } => [
                (from[0] + to[0]).mul_add(-0.5, eye.x),
                (from[1] + to[1]).mul_add(-0.5, eye.y) * y,
                (from[2] + to[2]).mul_add(-0.5, eye.z),
            ],
        };
        (
            cross::<S>(travel, face),
            fused_dot::<S, 3>(travel, travel).mul_add(1e-8, of_positions) * fused_dot::<S, 3>(face, face),
        )
    };
    let squared = fused_dot::<S, AXES>(normal, normal);
    (over_root::<S, AXES>(normal, squared), squared.simd_gt(noise) & squared.simd_lt(f32::MAX))
}

/// Where each point's segment starts and ends, and where it starts once the tail is cut.
#[inline(always)]
fn segment<S: Simd>(column: &Column, numbers: Numbers<S>) -> [S::f32s; 3] {
    let from = column.load_stored(numbers);
    [from, column.load_stored(numbers.plus(1)), column.cut(numbers, from)]
}

#[inline(always)]
fn columns<'a>(spine: &Spine<'a>, first: usize) -> [Column<'a>; 3] {
    [spine.column(first), spine.column(first + 1), spine.column(first + 2)]
}

#[inline(always)]
fn load3<S: Simd>([x, y, z]: &[Column; 3], numbers: Numbers<S>) -> Vector<S> {
    [x.load_cut(numbers), y.load_cut(numbers), z.load_cut(numbers)]
}

#[inline(always)]
fn over_root<S: Simd, const AXES: usize>([x, y, z]: Vector<S>, squared: S::f32s) -> Vector<S> {
    // The root and the division do not wait for each other.
    let factor = squared.sqrt() * squared.recip();
    [x * factor, y * factor, if AXES == 2 { z } else { z * factor }]
}
