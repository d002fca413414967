//! A ribbon as the draw list holds it: a joint for each pair of vertices, and two triangles from each to the next.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Vec2, Vec3, Vec3A, Vec4};

use super::{
    Dress, Sections, Sight, Strand, Tessellator,
    sections::{AGE, Block, CENTRE, COLOR, PLACE, SIDE, U, WIDTH},
};
use crate::{
    BlendMode, Bounds,
    lanes::{Limits, WIDEST, fused_transform, in_low_bits, store_as_structs},
    ramp::Reader,
};

/// Its vertices are `centre ± side * reach`, in view space. `gpu/wgsl/ribbons.wgsl` reads it as two texels.
///
/// Nothing is drawn between two joints that are both clear. Every ribbon starts and ends with a clear one, so any
/// number of them lie end to end in one list.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, Pod, Zeroable)]
pub(crate) struct Joint {
    pub centre: [f32; 3],
    /// Half the width, and a margin in which the edge is anti-aliased. It is negated on a blade.
    reach: f32,
    /// The side's x, y and z, then the share of `reach` that is ribbon: each from −1 to 1 in 16 bits, low half first.
    packed: [u32; 2],
    /// Along the texture, which repeats.
    pub u: f32,
    /// Red in the lowest byte, and straight alpha in the highest.
    color: u32,
}

const WORDS: usize = size_of::<Joint>() / 4;
/// In 16 bits, what stands for 0, and the steps from there to 1. One is spare at each end, where rounding would wrap.
const MIDDLE: f32 = 32767.0;
const STEPS: f32 = MIDDLE - 1.0;

impl Joint {
    /// The side, and half the ribbon's width.
    pub fn across(&self) -> (Vec3, f32) {
        let [low, high] = self.packed;
        let [x, y, z, solid] = [low, low >> 16, high, high >> 16].map(|half| (f32::from(half as u16) - MIDDLE) / STEPS);
        (Vec3::new(x, y, z), solid * self.reach())
    }

    pub fn reach(&self) -> f32 {
        self.reach.abs()
    }

    /// Holds both its vertices.
    pub fn bounds(&self) -> Bounds {
        Bounds::around(self.centre.into(), Vec3A::from(self.across().0.abs() * self.reach()))
    }

    pub fn is_blade(&self) -> bool {
        self.reach < 0.0
    }

    pub fn color(&self) -> [f32; 4] {
        self.color.to_le_bytes().map(|byte| f32::from(byte) / 255.0)
    }

    #[inline]
    pub fn is_clear(&self) -> bool {
        self.color >> 24 == 0
    }

    /// A clear copy so many `pixels` farther from its `neighbour`, which anti-aliases an end.
    #[inline(always)]
    fn cap(&self, neighbour: &Self, sight: &Sight, pixels: f32) -> Self {
        let centre = Vec3A::from(self.centre);
        let length = pixels * sight.pixel * sight.camera.lens.divisor(|| centre.z);
        let outwards = centre - Vec3A::from(neighbour.centre);
        let length = length / outwards.length().max(1e-15);
        Self { centre: (centre + outwards * length).into(), color: self.color & 0x00ff_ffff, ..*self }
    }
}

/// A list that keeps its old entries past its end, so that a vector of new ones is written in place.
#[derive(Debug, Default)]
pub(crate) struct Joints {
    room: Vec<Joint>,
    len: usize,
    /// The share of its life that each has spent, as far as the last ribbon with a shader. Only shaders read it.
    pub ages: Vec<f32>,
}

impl Joints {
    #[inline]
    pub fn as_slice(&self) -> &[Joint] {
        &self.room[..self.len]
    }

    pub fn clear(&mut self) {
        self.len = 0;
        self.ages.clear();
    }
}

impl Tessellator {
    /// Appends one piece to `joints`, unless it has no geometry or is more than `spread` pixels out of view.
    pub fn add_joints(&mut self, strand: &Strand, dress: &Dress, sight: &Sight, spread: f32, joints: &mut Joints) {
        dispatch!(Level::new(), simd => {
            let Some(mut sections) = self.shape(simd, strand, dress, sight) else { return };
            sections.paint(dress);
            if sight.only_slides && !strand.is_blade && !dress.shape.is_3d {
                sections.pack::<true>(false, dress, sight, spread, joints);
            } else {
                sections.pack::<false>(strand.is_blade, dress, sight, spread, joints);
            }
        });
    }
}

impl<S: Simd> Sections<'_, S> {
    #[inline(always)]
    fn paint(&mut self, dress: &Dress) {
        let tint = (Vec4::from(dress.color).clamp(Vec4::ZERO, Vec4::ONE) * 255.0).to_array();
        let (ramp, by_age) = (dress.shape.color.reader(), dress.shape.color_by_age);
        if dress.shape.has_one_hue {
            let hue = hue_bits::<S>(ramp.first::<S>(self.simd), tint);
            for mut block in self.blocks() {
                block.store(COLOR, (hue | alpha_bits::<S>(color_of(&block, &ramp, by_age), tint)).bitcast());
            }
            return;
        }
        for mut block in self.blocks() {
            let color = color_of(&block, &ramp, by_age);
            block.store(COLOR, (hue_bits::<S>(color, tint) | alpha_bits::<S>(color, tint)).bitcast());
        }
    }

    /// With `FLAT`, the ribbon lies in the plane of a view that [only slides](Sight::only_slides).
    #[inline(always)]
    fn pack<const FLAT: bool>(
        &mut self,
        is_blade: bool,
        dress: &Dress,
        sight: &Sight,
        spread: f32,
        joints: &mut Joints,
    ) {
        let (simd, count, lens, view, shape) =
            (self.simd, self.len, sight.camera.lens, &sight.camera.view.0, dress.shape);
        let needed = joints.len + count + 2 + WIDEST;
        if joints.room.len() < needed {
            joints.room.resize(needed + needed / 2, Joint::default());
        }
        let (out, shift) = (&mut joints.room[joints.len..needed], view.translation);

        let (margin, spread) = (sight.margin(shape, is_blade), spread * sight.pixel);
        let (low, high) = (sight.corners[0] - spread, sight.corners[1] + spread);
        let slant = if !FLAT && lens.is_perspective() { 1.0 + low.abs().max(high.abs()).max_element() } else { 1.0 };
        let (recedes, sign) = (f32::from(u8::from(lens.is_perspective())), if is_blade { -1.0 } else { 1.0 });

        // The joints' extent in x and y. Unless it is flat, that is measured from the picture's edges at each one's depth.
        let (mut most, mut least) = ([S::f32s::splat(simd, f32::MIN); 2], [S::f32s::splat(simd, f32::MAX); 2]);
        let mut checksum = S::f32s::splat(simd, 0.0);
        let mut vectors = out[1..].chunks_exact_mut(S::f32s::LEN);
        for block in self.blocks() {
            let Some(out) = vectors.next() else { break };
            let (mut centre, mut side) = (block.load3(CENTRE), block.load3(SIDE));
            if FLAT {
                side[2] = S::f32s::splat(simd, 0.0);
            } else {
                (centre, side) =
                    (fused_transform::<S>(&view.matrix3, centre), fused_transform::<S>(&view.matrix3, side));
            }
            let [x, y, z] = [centre[0] + shift.x, centre[1] + shift.y, centre[2] + shift.z];
            let depth = if FLAT { S::f32s::splat(simd, 1.0) } else { z.mul_add(recedes, 1.0 - recedes) };
            let half = block.load(WIDTH) * 0.5;
            let reach = if FLAT { half + margin } else { depth.at_least(lens.near).mul_add(margin, half) };

            let slack = reach * slant;
            for (axis, place) in [x, y].into_iter().enumerate() {
                let (far, near) = (place + slack, place - slack);
                most[axis] = most[axis].at_least(if FLAT { far } else { depth.mul_add(-low[axis], far) });
                least[axis] = least[axis].at_most(if FLAT { near } else { depth.mul_add(-high[axis], near) });
            }
            checksum += (x + y) + (z + reach);

            let (first, second) = (halves::<S>(side[0], side[1]), halves::<S>(side[2], half / reach));
            let fields = [x, y, z, reach * sign, first, second, block.load(U), block.load(COLOR)];
            store_as_structs::<S, WORDS>(fields, bytemuck::cast_slice_mut(out));
        }
        let (low, high) = if FLAT { (low, high) } else { (Vec2::ZERO, Vec2::ZERO) };
        let shows = most[0].simd_ge(low.x).any_true()
            && most[1].simd_ge(low.y).any_true()
            && least[0].simd_le(high.x).any_true()
            && least[1].simd_le(high.y).any_true();
        if shows && checksum.is_finite().all_true() {
            // What overwrites cannot be smoothed.
            let pixels = if dress.blend_mode == BlendMode::None { 0.0 } else { 1.0 };
            (out[0], out[count + 1]) =
                (out[1].cap(&out[2], sight, pixels), out[count].cap(&out[count - 1], sight, pixels));
            if shape.settings.shader.is_some() {
                joints.ages.resize(joints.len, 0.0);
                joints.ages.extend((0..count + 2).map(|joint| self.row(joint.clamp(1, count) - 1).get(AGE)));
            }
            joints.len += count + 2;
        }
    }
}

/// The straight colour of a vector of sections, before any tint. It is from 0 to 1, give or take rounding.
#[inline(always)]
pub(super) fn color_of<S: Simd>(block: &Block<S>, ramp: &Reader<4>, by_age: bool) -> [S::f32s; 4] {
    let age = block.load(AGE);
    let [red, green, blue, alpha] = ramp.at::<S>(if by_age { age } else { block.load(PLACE) });
    [red, green, blue, if by_age { alpha } else { alpha - alpha * age }]
}

#[inline(always)]
fn hue_bits<S: Simd>([red, green, blue, _]: [S::f32s; 4], tint: [f32; 4]) -> S::u32s {
    in_low_bits::<S>(red, tint[0], 0.0) & 0xff
        | in_low_bits::<S>(green, tint[1], 0.0) << 8
        | in_low_bits::<S>(blue, tint[2], 0.0) << 16
}

#[inline(always)]
fn alpha_bits<S: Simd>([.., alpha]: [S::f32s; 4], tint: [f32; 4]) -> S::u32s {
    in_low_bits::<S>(alpha, tint[3], 0.0) << 24
}

#[inline(always)]
fn halves<S: Simd>(low: S::f32s, high: S::f32s) -> S::f32s {
    (in_low_bits::<S>(low, STEPS, MIDDLE) & 0xffff | in_low_bits::<S>(high, STEPS, MIDDLE) << 16).bitcast()
}
