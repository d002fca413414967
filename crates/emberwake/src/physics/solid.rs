//! Colliders, as where a vector of straight paths first meets them. A whole path is tested, so nothing tunnels.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Contact, Spaces, Sweep, vector};
use crate::{
    Collider, Transform,
    lanes::{Limits, Vector, choose, dot, lane_of, minus, normalized_or, plus, scaled, splat3},
};

#[derive(Clone, Debug)]
pub(super) enum Solid {
    Plane {
        position: Vec3,
        normal: Vec3,
    },
    Sphere {
        centre: Vec3,
        radius: f32,
    },
    /// With half its size along each axis.
    Cuboid {
        centre: Vec3,
        axes: [(Vec3, f32); 3],
    },
}

/// The first thing that each path meets.
pub(super) struct Touches<S: Simd> {
    /// How far along the path: above 1 for none.
    pub share: S::f32s,
    pub normal: Vector<S>,
    /// How far inside, for a path that starts inside.
    pub depth: S::f32s,
}

impl<S: Simd> Touches<S> {
    #[inline(always)]
    pub fn none(simd: S) -> Self {
        Self { share: S::f32s::splat(simd, 2.0), normal: splat3(simd, Vec3::NEG_Y), depth: S::f32s::splat(simd, 0.0) }
    }

    #[inline(always)]
    fn consider(&mut self, meets: S::mask32s, share: S::f32s, normal: Vector<S>, depth: S::f32s) {
        let sooner = meets & share.simd_lt(self.share);
        (self.share, self.depth) = (sooner.select(share, self.share), sooner.select(depth.at_least(0.0), self.depth));
        self.normal = choose::<S>(sooner, normal, self.normal);
    }

    /// Asks the game about the paths in these lanes. An answer that makes no sense counts as none.
    #[inline(always)]
    pub fn ask(&mut self, game: &mut Sweep, lanes: u64, [from, to]: [&Vector<S>; 2], to_world: &Transform) {
        for lane in (0..S::f32s::LEN).filter(|lane| lanes >> lane & 1 == 1) {
            let [from, to] = [from, to].map(|end| to_world.0.transform_point3(lane_of::<S>(end, lane)));
            let Some(Contact { position, normal }) = game(from.into(), to.into()) else { continue };
            let share = (Vec3::from(position) - from).dot(to - from) / from.distance_squared(to).max(1e-12);
            let Some(normal) = (to_world.0.matrix3.transpose() * Vec3::from(normal)).try_normalize() else { continue };
            if share.is_finite() && share.clamp(0.0, 1.0) < self.share[lane] {
                (self.share[lane], self.depth[lane]) = (share.clamp(0.0, 1.0), 0.0);
                (0..3).for_each(|axis| self.normal[axis][lane] = normal[axis]);
            }
        }
    }
}

impl Solid {
    /// `margin` is the particles' own radius.
    pub fn new(collider: &Collider, spaces: &Spaces, margin: f32) -> Self {
        match collider {
            Collider::Plane(it) => {
                let (map, normal) = (spaces.map(it.space), vector(it.normal).normalize_or(Vec3::NEG_Y));
                let normal = (Transform(*map).inverse().0.matrix3.transpose() * normal).normalize_or(normal);
                Self::Plane { position: map.transform_point3(vector(it.position)) + normal * margin, normal }
            }
            Collider::Sphere(it) => {
                let map = spaces.map(it.space);
                Self::Sphere {
                    centre: map.transform_point3(vector(it.position)),
                    radius: it.radius as f32 * Transform(*map).enlargement() + margin,
                }
            }
            Collider::Cuboid(it) => {
                let map = (Transform(*spaces.map(it.space))
                    * Transform::at(vector(it.position)).turned(it.rotation as f32))
                .0;
                let half = vector(it.size).with_z(if it.size[2] == 0.0 { 1e15 } else { it.size[2] as f32 }) / 2.0;
                let axes = [0, 1, 2].map(|axis| {
                    let (way, length) = Vec3::from(map.matrix3.col(axis)).normalize_and_length();
                    (way, half[axis] * length + margin)
                });
                Self::Cuboid { centre: map.translation.into(), axes }
            }
        }
    }

    #[inline(always)]
    pub fn sweep<S: Simd>(&self, simd: S, from: Vector<S>, path: Vector<S>, touches: &mut Touches<S>) {
        let zero = S::f32s::splat(simd, 0.0);
        match *self {
            Self::Plane { position, normal } => {
                let normal = splat3(simd, normal);
                let (height, rise) =
                    (dot::<S>(minus::<S>(from, splat3(simd, position)), normal), dot::<S>(path, normal));
                let is_inside = height.simd_lt(0.0);
                touches.consider(
                    is_inside | (height + rise).simd_lt(0.0),
                    is_inside.select(zero, height / -rise),
                    normal,
                    -height,
                );
            }
            Self::Sphere { centre, radius } => {
                let arm = minus::<S>(from, splat3(simd, centre));
                let (squared, depth) = (dot::<S>(path, path).at_least(1e-20), -dot::<S>(arm, arm).sqrt() + radius);
                // From the nearest point of the line, which loses no digits on a long path past a small ball.
                let nearest = -dot::<S>(arm, path) / squared;
                let miss = plus::<S>(arm, scaled::<S>(path, nearest));
                let room = -dot::<S>(miss, miss) + radius * radius;
                let share =
                    depth.simd_gt(0.0).select(zero, (nearest - (room.at_least(0.0) / squared).sqrt()).at_least(0.0));
                let meets = depth.simd_gt(0.0) | (room.simd_gt(0.0) & nearest.simd_gt(0.0) & share.simd_le(1.0));
                if meets.any_true() {
                    let normal =
                        normalized_or::<S>(plus::<S>(arm, scaled::<S>(path, share)), splat3(simd, Vec3::NEG_Y));
                    touches.consider(meets, share, normal, depth);
                }
            }
            Self::Cuboid { centre, axes } => {
                let arm = minus::<S>(from, splat3(simd, centre));
                let (mut enters, mut leaves, mut depth) = (zero - f32::MAX, zero + f32::MAX, zero + f32::MAX);
                let (mut way_in, mut way_out) = (arm, arm);
                for (way, half) in axes {
                    let way = splat3(simd, way);
                    let (place, pace) = (dot::<S>(arm, way), dot::<S>(path, way));
                    let pace = pace.abs().at_least(1e-20).copysign(pace);
                    let (one, other) = ((-place - half) / pace, (-place + half) / pace);
                    way_in = choose::<S>(
                        one.at_most(other).simd_gt(enters),
                        scaled::<S>(way, (zero + 1.0).copysign(-pace)),
                        way_in,
                    );
                    (enters, leaves) = (enters.at_least(one.at_most(other)), leaves.at_most(one.at_least(other)));
                    let inside = -place.abs() + half;
                    way_out =
                        choose::<S>(inside.simd_lt(depth), scaled::<S>(way, (zero + 1.0).copysign(place)), way_out);
                    depth = depth.at_most(inside);
                }
                let is_inside = depth.simd_gt(0.0);
                let meets = is_inside | (enters.simd_ge(0.0) & enters.simd_le(leaves.at_most(1.0)));
                touches.consider(meets, is_inside.select(zero, enters), choose::<S>(is_inside, way_out, way_in), depth);
            }
        }
    }
}
