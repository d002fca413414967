//! A draw list as plain vertices and indices, for engines with a renderer of their own.

use glam::{Vec2, Vec3};

use super::{Batch, DrawList, Sprite, cards::Card, strip::Paint, triangles::Vertex};
use crate::{Camera, Filter, color::gain};

/// A corner of a [`Mesh`]'s triangles. The pixel to draw is `color` times the texture at `uv`.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct MeshVertex {
    /// In pixels from the picture's top-left corner.
    pub position: [f32; 2],
    /// What the camera's depth buffer would hold there.
    pub depth: f32,
    /// Clip space's w. It is 1 under a 2D camera.
    pub w: f32,
    /// From 0 to 1 over the whole picture. Sample ribbons with u repeating, and particles with it clamped.
    pub uv: [f32; 2],
    /// Premultiplied sRGB. Emission takes red, green and blue above 1.
    pub color: [f32; 4],
}

/// Textured triangles, with no shader of ours behind them. Keep it from frame to frame, and it allocates nothing.
///
/// ```
/// use emberwake::{Camera, DrawList, Emitter, Mesh};
///
/// let mut emitter = Emitter::new(Default::default())?;
/// emitter.burst()?;
/// let mut list = DrawList::new(&Camera::flat([640, 360]));
/// emitter.draw(&mut list);
///
/// let mut mesh = Mesh::default();
/// for batch in list.batches() {
///     list.for_each_mesh(batch, &mut mesh, |mesh| {
///         // Draw it here, with `batch.texture` and `batch.blend_mode.blending()`.
///         assert_eq!((mesh.vertices.len(), mesh.indices.len()), (4 * 50, 6 * 50));
///     });
/// }
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Mesh {
    /// Four for a particle, and ten for a ribbon's segment, whose outer ones are clear and smooth its edges.
    pub vertices: Vec<MeshVertex>,
    /// Three for each triangle, in drawing order and of either winding.
    pub indices: Vec<u16>,
    most_indices: usize,
}

impl Default for Mesh {
    fn default() -> Self {
        Self::holding(usize::MAX)
    }
}

impl Mesh {
    /// For an engine that limits its draw calls: it never has more than `most_indices`, which counts as 24 to 98,304.
    pub fn holding(most_indices: usize) -> Self {
        Self { vertices: Vec::new(), indices: Vec::new(), most_indices: most_indices.clamp(24, 6 << 14) }
    }

    /// Adds a quad between each pair of vertices and the next, unless a number has overflowed.
    fn add(&mut self, pairs: &[[MeshVertex; 2]], hand_over: &mut impl FnMut(&Self)) {
        let sum_of = |it: &MeshVertex| it.position[0] + it.position[1] + it.depth + it.w + it.uv[0] + it.color[3];
        if !pairs.as_flattened().iter().map(sum_of).sum::<f32>().is_finite() {
            return;
        }
        if self.indices.len() + 6 * (pairs.len() - 1) > self.most_indices {
            self.flush(hand_over);
        }
        let firsts = (0..pairs.len() - 1).map(|pair| (self.vertices.len() + 2 * pair) as u16);
        self.indices.extend(firsts.flat_map(|first| super::QUAD_CORNERS.map(|corner| first + corner)));
        self.vertices.extend_from_slice(pairs.as_flattened());
    }

    fn flush(&mut self, hand_over: &mut impl FnMut(&Self)) {
        if !self.indices.is_empty() {
            hand_over(self);
        }
        self.vertices.clear();
        self.indices.clear();
    }
}

impl DrawList<'_> {
    /// Fills `mesh` with one of this list's batches, and calls `each` whenever it is full and at the end.
    ///
    /// Triangles cannot carry shaders, softness, a fade between cells or what [plates](crate::render::Plate) do, so those are left out.
    pub fn for_each_mesh(&self, batch: &Batch, mesh: &mut Mesh, mut each: impl FnMut(&Mesh)) {
        mesh.flush(&mut |_| {});
        self.for_each_sprite(batch, |sprite| mesh.add(&quad(&sprite, batch, self.camera()), &mut each));
        self.for_each_segment(batch, |paint, pairs| {
            segment(pairs, paint, batch, self.camera()).into_iter().for_each(|lines| mesh.add(&lines, &mut each));
        });
        self.for_each_card(batch, |card| {
            card_quad(&card, batch, self.camera()).into_iter().for_each(|quad| mesh.add(&quad, &mut each))
        });
        mesh.flush(&mut each);
    }
}

fn vertex(position: Vec2, z: f32, uv: Vec2, color: [f32; 4], batch: &Batch, camera: &Camera) -> MeshVertex {
    let depth = if batch.depth_tested { camera.depth_at(z) } else { 0.0 };
    let w = if batch.depth_tested || batch.is_ribbons() { camera.lens.divisor(|| z) } else { 1.0 };
    MeshVertex { position: position.into(), depth, w, uv: uv.into(), color }
}

/// A cell's corners as texture coordinates. With `inset`, bilinear filtering reaches nothing outside it.
fn uv_corners(cell: [u16; 4], inset: bool, batch: &Batch) -> [Vec2; 2] {
    let ([left, top, width, height], whole) = (cell.map(f32::from), batch.texture.whole_size().map(|side| side as f32));
    let inset = if inset && batch.filter != Filter::Nearest { 0.5 } else { 0.0 };
    [Vec2::new(left, top) + inset, Vec2::new(left + width, top + height) - inset].map(|at| at / Vec2::from(whole))
}

fn quad(sprite: &Sprite, batch: &Batch, camera: &Camera) -> [[MeshVertex; 2]; 2] {
    let is_part = [sprite.cell[2], sprite.cell[3]].map(u32::from) != batch.texture.whole_size();
    let ([low, high], [red, green, blue, alpha], gain) =
        (uv_corners(sprite.cell, is_part, batch), sprite.color, gain(sprite.emission));
    [(-1.0, low.y), (1.0, high.y)].map(|(down, v)| {
        [(-1.0, low.x), (1.0, high.x)].map(|(right, u)| {
            let position =
                Vec2::from(sprite.centre) + Vec2::from(sprite.right) * right + Vec2::from(sprite.down) * down;
            vertex(
                position,
                sprite.depth,
                Vec2::new(u, v),
                [red * gain, green * gain, blue * gain, alpha],
                batch,
                camera,
            )
        })
    })
}

/// `None` if any of it is nearer than the camera shows.
fn card_quad(card: &Card, batch: &Batch, camera: &Camera) -> Option<[[MeshVertex; 2]; 2]> {
    let (lens, [low, high], gain) = (camera.lens, uv_corners(card.cell, true, batch), gain(card.emission));
    let corners = card.vertices();
    corners.as_flattened().iter().all(|corner| corner[2] >= lens.nearest(f32::MIN)).then(|| {
        corners.map(|side| {
            side.map(|[x, y, z, u, across, .., red, green, blue, alpha]| {
                let (position, uv) = (
                    lens.centre + Vec2::new(x, y) * (lens.focal / lens.divisor(|| z)),
                    Vec2::new(u, 0.5 - 0.5 * across),
                );
                vertex(
                    position,
                    z,
                    low + (high - low) * uv,
                    [red * gain * alpha, green * gain * alpha, blue * gain * alpha, alpha],
                    batch,
                    camera,
                )
            })
        })
    })
}

/// Five lines along a segment: its middle, which keeps a tapering picture's middle straight, and a solid and a clear one
/// on either side of each edge. `None` if it is all nearer than the camera shows.
fn segment(pairs: [[Vertex; 2]; 2], paint: &Paint, batch: &Batch, camera: &Camera) -> Option<[[MeshVertex; 2]; 5]> {
    let (lens, [low, high], gain) = (camera.lens, uv_corners(paint.cell, true, batch), gain(paint.emission));
    let near = lens.nearest(f32::MIN);
    if pairs.as_flattened().iter().all(|vertex| vertex[2] < near) {
        return None;
    }
    Some([(1.0, 0.5), (1.0, -0.5), (0.0, 0.0), (-1.0, -0.5), (-1.0, 0.5)].map(|(side, outwards)| {
        let ends = pairs.map(|[one, other]| {
            let [x, y, z, u, across, half_width, _, red, green, blue, alpha] = one;
            let pixel = lens.divisor(|| z) / lens.focal;
            let wanted = side * (half_width + outwards * pixel).max(0.0);
            let share = ((across - wanted) / (across - other[4]).max(1e-12)).clamp(0.0, 1.0);
            let u = if paint.repeats { u } else { low.x + (high.x - low.x) * u };
            let alpha = if outwards > 0.0 { 0.0 } else { alpha * (2.0 * half_width / pixel).min(1.0) };
            let color = [red * gain * alpha, green * gain * alpha, blue * gain * alpha, alpha];
            (
                Vec3::new(x, y, z).lerp(Vec3::from_slice(&other), share),
                Vec2::new(u, low.y + (high.y - low.y) * (0.5 - 0.5 * wanted / half_width.max(1e-12)).clamp(0.0, 1.0)),
                color,
            )
        });
        [(ends[0], ends[1]), (ends[1], ends[0])].map(|((seen, uv, color), (other, other_uv, _))| {
            let hidden = if seen.z < near { ((near - seen.z) / (other.z - seen.z)).clamp(0.0, 1.0) } else { 0.0 };
            let seen = seen.lerp(other, hidden);
            let position = lens.centre + seen.truncate() * (lens.focal / lens.divisor(|| seen.z));
            vertex(position, seen.z.max(near), uv.lerp(other_uv, hidden), color, batch, camera)
        })
    }))
}
