//! A batch of ribbons or cards as triangles on the picture. `gpu/wgsl/ribbons.wgsl` is its twin.

use glam::Vec3;

use super::{Batch, Contents, DrawList, Strip, cards::Card, strip::Paint};
use crate::ribbon::Joint;

/// One of a ribbon's triangles, or half of a particle that is more than a [`Sprite`](super::Sprite).
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Triangle {
    /// Of either winding.
    pub corners: [Corner; 3],
    /// The part of the whole picture that it shows: left, top, width and height in pixels.
    pub cell: [u16; 4],
    /// A second cell, and the share of it that is mixed in.
    pub next_cell: Option<([u16; 4], f32)>,
    /// On a particle, what chooses its [mipmap level](crate::render::mipmap_level). On a ribbon, that varies from pixel to pixel.
    pub texels_per_pixel: Option<f32>,
    /// Whether the cell repeats along u. If not, u runs from 0 to 1.
    pub repeats: bool,
    /// Multiplies its light. See [`gain`](crate::render::gain).
    pub emission: f32,
}

/// A corner of a [`Triangle`].
///
/// The triangles reach a little past the ribbon's edges, which lie where `across` is ±`half_width`, so that a renderer
/// can anti-alias them. The texture's v is ½ − `across` / (2 × `half_width`), worked out for each pixel.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Corner {
    /// In pixels from the top-left corner.
    pub position: [f32; 2],
    /// The weight with which to blend the other fields, for perspective: one over the depth, or 1.
    pub weight: f32,
    /// Along the texture.
    pub u: f32,
    /// The signed distance from the spine.
    pub across: f32,
    /// In the same unit as `across`.
    pub half_width: f32,
    /// How far past the edges the triangles reach: a pixel or more, in the same unit. It is 0 on a particle.
    pub margin: f32,
    /// sRGB with straight alpha, from 0 to 1.
    pub color: [f32; 4],
}

impl Corner {
    /// Sizes, distances and scales that are each within their limits can overflow together.
    #[inline]
    fn is_finite(&self) -> bool {
        (self.position[0] + self.position[1] + self.weight + self.u + self.across + self.margin).is_finite()
    }
}

/// A position in view space, then u, across, half width, margin and the colour.
pub(super) type Vertex = [f32; 11];

impl DrawList<'_> {
    /// Calls `each` with the triangles of one of this list's batches, in drawing order. Only a batch of
    /// [triangles](Batch::is_triangles) has any. Every number in them is finite.
    /// Neighbouring triangles share their corners exactly, except inside a bend that is tighter than the ribbon is wide.
    pub fn for_each_triangle(&self, batch: &Batch, each: impl FnMut(Triangle)) {
        self.triangles_of::<true>(batch, each);
    }

    /// The same for ribbons alone, which takes far less code.
    #[doc(hidden)]
    pub fn for_each_ribbon_triangle(&self, batch: &Batch, each: impl FnMut(Triangle)) {
        self.triangles_of::<false>(batch, each);
    }

    fn triangles_of<const WITH_CARDS: bool>(&self, batch: &Batch, mut each: impl FnMut(Triangle)) {
        let lens = self.camera().lens;
        let project = |[x, y, z, u, across, half_width, margin, color @ ..]: Vertex| {
            let weight = if lens.is_perspective() { 1.0 / z } else { 1.0 };
            let position = (lens.centre + glam::Vec2::new(x, y) * (lens.focal * weight)).into();
            Corner { position, weight, u, across, half_width, margin, color }
        };
        let mut quad = |[[a, b], [c, d]]: [[Vertex; 2]; 2], cell, next_cell, texels_per_pixel, repeats, emission| {
            let mut draw = |corners: [Corner; 3]| {
                if corners.iter().all(Corner::is_finite) {
                    each(Triangle { corners, cell, next_cell, texels_per_pixel, repeats, emission });
                }
            };
            let near = lens.nearest(f32::MIN);
            // A shortcut only. Without cards this is in the first download of the npm package, which has no room for it.
            if WITH_CARDS && [&a, &b, &c, &d].iter().all(|vertex| vertex[2] >= near) {
                let [a, b, c, d] = [project(a), project(b), project(c), project(d)];
                return [[a, b, c], [c, b, d]].into_iter().for_each(draw);
            }
            for triangle in [[a, b, c], [c, b, d]] {
                let (polygon, count) = clipped(triangle, near);
                (2..count).for_each(|last| draw([polygon[0], polygon[last - 1], polygon[last]].map(project)));
            }
        };
        self.for_each_segment(batch, |paint, pairs| quad(pairs, paint.cell, None, None, paint.repeats, paint.emission));
        if !WITH_CARDS {
            return;
        }
        self.for_each_card(batch, |card| {
            let across =
                (f32::from(card.cell[2]) / card.right.length()).max(f32::from(card.cell[3]) / card.down.length());
            let texels_per_pixel = across * lens.divisor(|| card.centre.z) / (2.0 * lens.focal);
            quad(
                card.vertices(),
                card.cell,
                card.next_cell,
                Some(texels_per_pixel.min(f32::MAX)),
                false,
                card.emission,
            );
        });
    }

    pub(super) fn for_each_segment(&self, batch: &Batch, mut each: impl FnMut(&Paint, [[Vertex; 2]; 2])) {
        let (Contents::Ribbons(strips), true) = (&batch.contents, self.owns(batch)) else { return };
        for Strip { joints, paint } in &self.parts.strips[strips.clone()] {
            for [from, to] in self.parts.joints.as_slice()[joints.clone()].array_windows() {
                if !from.is_clear() || !to.is_clear() {
                    each(paint, vertices([from, to], self.camera().is_perspective()));
                }
            }
        }
    }
}

impl Card {
    /// Its left side and its right, each from the top down.
    pub(super) fn vertices(&self) -> [[Vertex; 2]; 2] {
        let [red, green, blue, alpha] = self.color;
        [0.0, 1.0].map(|u| {
            [1.0, -1.0].map(|across| {
                let Vec3 { x, y, z } = self.centre + self.right * (2.0 * u - 1.0) - self.down * across;
                [x, y, z, u, across, 1.0, 0.0, red, green, blue, alpha]
            })
        })
    }
}

/// The pair at each end of a segment.
fn vertices(joints: [&Joint; 2], is_perspective: bool) -> [[Vertex; 2]; 2] {
    let [(from_side, _), (to_side, _)] = joints.map(Joint::across);
    // On the inside of a tight bend the two pairs cross, and the triangles beyond that would flare out in rays. So
    // they stop there. At a hairpin the segment has no length, and this leaves the outer bevel.
    let (travel, sum) = (Vec3::from(joints[1].centre) - Vec3::from(joints[0].centre), from_side + to_side);
    let ahead = if travel == Vec3::ZERO { Vec3::new(sum.y, -sum.x, 0.0) } else { travel };
    [(joints[0], joints[1], to_side), (joints[1], joints[0], from_side)].map(|(joint, other, other_side)| {
        // What counts is where they cross in the picture.
        let ray = if is_perspective { other.centre.into() } else { Vec3::Z };
        let facing = if ahead.cross(sum).dot(ray) < 0.0 { -ray } else { ray };
        let turn = from_side.cross(to_side).dot(facing);
        let ((side, half_width), [red, green, blue, alpha]) = (joint.across(), joint.color());
        let room = travel.cross(other_side).dot(facing);
        [joint.reach(), -joint.reach()].map(|reach| {
            let across = if reach * turn > room && room >= 0.0 && !joint.is_blade() { room / turn } else { reach };
            let Vec3 { x, y, z } = Vec3::from(joint.centre) + side * across;
            [x, y, z, joint.u, across, half_width, joint.reach() - half_width, red, green, blue, alpha]
        })
    })
}

/// The part of a triangle that is no nearer than `near`, and how many corners that has.
fn clipped(triangle: [Vertex; 3], near: f32) -> ([Vertex; 4], usize) {
    let (mut polygon, mut count) = ([triangle[0]; 4], 0);
    let mut keep = |vertex| (polygon[count], count) = (vertex, count + 1);
    for (index, from) in triangle.into_iter().enumerate() {
        let to = triangle[(index + 1) % 3];
        if from[2] >= near {
            keep(from);
        }
        if (from[2] >= near) != (to[2] >= near) {
            // Always from the inside out, so that both triangles on an edge find the same point.
            let (inside, outside) = if from[2] >= near { (from, to) } else { (to, from) };
            let share = (near - inside[2]) / (outside[2] - inside[2]);
            let mut cut: Vertex = std::array::from_fn(|field| inside[field] + (outside[field] - inside[field]) * share);
            cut[2] = near;
            keep(cut);
        }
    }
    (polygon, count)
}
