//! A ribbon as the draw list holds it: a joint for each pair of vertices, and two triangles from each to the next.

use bytemuck::{Pod, Zeroable};
use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Vec3, Vec3A};

use super::{
    Dress, Shape, Strand, Tessellator,
    shape::Facing,
    table::{DISTANCE, INDEX, POSITION, SIDE, TIME, WIDTH},
};
use crate::{
    BlendMode, Bounds, Camera,
    lanes::{WIDEST, lane_numbers, store_as_structs, to_whole, transform_point, transform_vector},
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
const HALF_RANGE: f32 = 32767.0;

impl Joint {
    /// The side, and half the ribbon's width.
    pub fn across(&self) -> (Vec3, f32) {
        let [low, high] = self.packed;
        let [x, y, z, solid] = [low, low >> 16, high, high >> 16].map(|half| f32::from(half as u16) / HALF_RANGE - 1.0);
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
    fn cap(&self, neighbour: &Self, camera: &Camera, pixels: f32) -> Self {
        let (centre, lens) = (Vec3::from(self.centre), camera.lens);
        let length = pixels * lens.divisor(|| centre.z) / lens.focal;
        let outwards = (centre - Vec3::from(neighbour.centre)).normalize_or_zero();
        Self { centre: (centre + outwards * length).into(), color: self.color & 0x00ff_ffff, ..*self }
    }
}

/// How far past its edges a ribbon is drawn, to anti-alias them.
#[derive(Clone, Copy)]
pub(super) struct Margin<'a> {
    per_depth: f32,
    camera: &'a Camera,
}

impl<'a> Margin<'a> {
    /// A pixel, or more for a ribbon that may be seen at a slant. Too much costs only some clear pixels.
    #[inline]
    pub fn of(shape: &Shape, is_blade: bool, camera: &'a Camera) -> Self {
        let faces_eye = !camera.is_perspective() || (shape.facing == Facing::Camera { y: 1.0 } && !is_blade);
        Self { per_depth: if faces_eye { 1.0 } else { 6.0 } / camera.lens.focal, camera }
    }

    #[inline]
    pub fn at(&self, point: Vec3) -> f32 {
        self.per_depth * self.camera.lens.divisor(|| self.camera.view.0.transform_point3(point).z)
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
    pub fn add_joints(&mut self, strand: &Strand, dress: &Dress, camera: &Camera, spread: f32, joints: &mut Joints) {
        dispatch!(Level::new(), simd => {
            if self.shape(simd, strand, dress, camera) {
                self.pack(simd, strand, dress, camera, spread, joints);
            }
        });
    }

    /// The texture coordinate and the straight colour of a vector of points.
    #[inline(always)]
    pub(super) fn paint<S: Simd>(
        &self,
        simd: S,
        dress: &Dress,
        row: usize,
        used: S::mask32s,
    ) -> (S::f32s, [S::f32s; 4]) {
        let (shape, place) = (dress.shape, self.table.load(simd, INDEX, row) * self.per_index);
        let aged = (self.table.load(simd, TIME, row) * (1.0 / shape.lifetime.ticks())).min(1.0);
        let [red, green, blue, mut alpha] = shape.color.at::<S>(if shape.color_by_age { aged } else { place }, used);
        if !shape.color_by_age {
            alpha *= -aged + 1.0;
        }
        let u = match shape.tile_length() {
            Some(length) => self.table.load(simd, DISTANCE, row) * (-1.0 / length),
            None => place,
        };
        let [r, g, b, a] = dress.color;
        (u - dress.scroll, [red * r, green * g, blue * b, alpha * a])
    }

    #[inline(always)]
    fn pack<S: Simd>(
        &self,
        simd: S,
        strand: &Strand,
        dress: &Dress,
        camera: &Camera,
        spread: f32,
        joints: &mut Joints,
    ) {
        let (rows, lens, shape) = (self.table.rows.clone(), camera.lens, dress.shape);
        let needed = joints.len + rows.len() + 2 + WIDEST;
        if joints.room.len() < needed {
            joints.room.resize(needed + needed / 2, Joint::default());
        }
        let out = &mut joints.room[joints.len..needed];

        let margin = Margin::of(shape, strand.is_blade, camera).per_depth;
        let (low, high) = ((-lens.centre - spread) / lens.focal, (camera.extent() - lens.centre + spread) / lens.focal);
        let slant = if lens.is_perspective() { 1.0 + low.abs().max(high.abs()).max_element() } else { 1.0 };

        // Whether any joint is on the inner side of each of the picture's four edges.
        let mut inside = [S::mask32s::splat(simd, false); 4];
        let mut finite = S::mask32s::splat(simd, true);
        for (done, row) in rows.clone().enumerate().step_by(S::f32s::LEN) {
            let used = lane_numbers(simd).simd_lt((rows.end - row) as f32);
            let [x, y, z] = transform_point::<S>(&camera.view.0, self.table.load3(simd, POSITION, row));
            let side = transform_vector::<S>(&camera.view.0.matrix3, self.table.load3(simd, SIDE, row));
            let depth = if lens.is_perspective() { z } else { S::f32s::splat(simd, 1.0) };
            let half = self.table.load(simd, WIDTH, row) * 0.5;
            let reach = half + depth.max(lens.near) * margin;

            let slack = reach * slant;
            inside[0] |= used & (x + slack).simd_ge(depth * low.x);
            inside[1] |= used & (x - slack).simd_le(depth * high.x);
            inside[2] |= used & (y + slack).simd_ge(depth * low.y);
            inside[3] |= used & (y - slack).simd_le(depth * high.y);
            finite &= !used | (x + y + z + reach).is_finite();

            let (u, [red, green, blue, alpha]) = self.paint(simd, dress, row, used);
            let color = byte::<S>(red) | byte::<S>(green) << 8 | byte::<S>(blue) << 16 | byte::<S>(alpha) << 24;
            let (first, second) = (halves::<S>(side[0], side[1]), halves::<S>(side[2], half / reach));
            let reach = if strand.is_blade { -reach } else { reach };
            let fields = [x, y, z, reach, first, second, u, color.bitcast()];
            store_as_structs::<S, WORDS>(fields, bytemuck::cast_slice_mut(&mut out[1 + done..]));
        }
        if inside[0].any_true()
            && inside[1].any_true()
            && inside[2].any_true()
            && inside[3].any_true()
            && finite.all_true()
        {
            // What overwrites cannot be smoothed.
            let (last, pixels) = (rows.len(), if dress.blend_mode == BlendMode::None { 0.0 } else { 1.0 });
            (out[0], out[last + 1]) =
                (out[1].cap(&out[2], camera, pixels), out[last].cap(&out[last - 1], camera, pixels));
            if shape.settings.shader.is_some() {
                let ages = self.table.column(TIME, rows).iter().map(|age| (age / shape.lifetime.ticks()).min(1.0));
                joints.ages.resize(joints.len, 0.0);
                joints.ages.extend(ages.clone().take(1).chain(ages.clone()).chain(ages.rev().take(1)));
            }
            joints.len += last + 2;
        }
    }
}

#[inline(always)]
fn byte<S: Simd>(channel: S::f32s) -> S::u32s {
    to_whole::<S>((channel * 255.0 + 0.5).max(0.0).min(255.0))
}

#[inline(always)]
fn halves<S: Simd>(low: S::f32s, high: S::f32s) -> S::f32s {
    let offset = HALF_RANGE + 0.5;
    (to_whole::<S>(low * HALF_RANGE + offset) & 0xffff | to_whole::<S>(high * HALF_RANGE + offset) << 16).bitcast()
}
