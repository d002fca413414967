//! A ribbon as plain vertices in the world, for inspection and for renderers of other kinds.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    Dress, Sections, Sight, Strand, Tessellator,
    joints::color_of,
    sections::{CENTRE, PLACE, SIDE, U, WIDTH},
};

/// One piece of a trail, head first, in world coordinates and with no margin for anti-aliasing.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Ribbon {
    /// The line down its middle.
    pub spine: Vec<SpinePoint>,
    /// A pair for each point of the spine, and two pairs for the point of a hairpin.
    pub vertices: Vec<RibbonVertex>,
    /// Three for each triangle, and two triangles from each pair to the next.
    pub indices: Vec<u32>,
}

/// A point down the middle of a [`Ribbon`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct SpinePoint {
    /// Where it is.
    pub position: [f32; 3],
    /// The ribbon's full width there.
    pub width: f32,
    /// sRGB with straight alpha, from 0 to 1.
    pub color: [f32; 4],
}

/// A point on the edge of a [`Ribbon`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct RibbonVertex {
    /// Where it is.
    pub position: [f32; 3],
    /// Along the texture, which repeats, and across it: 0 on one edge, a blade's tip, and 1 on the other.
    pub uv: [f32; 2],
    /// The ribbon's full width there. Blend `(v − 0.5) × width` and `width`, and divide, so that a taper has no kink.
    pub width: f32,
    /// sRGB with straight alpha, from 0 to 1.
    pub color: [f32; 4],
}

impl Tessellator {
    pub fn ribbon(&mut self, strand: &Strand, dress: &Dress, sight: &Sight) -> Option<Ribbon> {
        let ribbon = dispatch!(Level::new(), simd => Some(self.shape(simd, strand, dress, sight)?.mesh(dress)));
        // A camera that all but flattens the world can make its sides overflow.
        ribbon.filter(|ribbon| ribbon.vertices.iter().all(|vertex| vertex.position.iter().sum::<f32>().is_finite()))
    }
}

impl<S: Simd> Sections<'_, S> {
    #[inline(always)]
    fn mesh(&mut self, dress: &Dress) -> Ribbon {
        let (mut ribbon, mut colors) = (Ribbon::default(), Vec::new());
        for block in self.blocks() {
            colors.push(color_of(&block, &dress.shape.color.reader(), dress.shape.color_by_age));
        }
        for row in (0..self.len).rev() {
            let (section, levels) = (self.row(row), &colors[row / S::f32s::LEN]);
            let (centre, width) = (section.get3(CENTRE), section.get(WIDTH));
            let color = std::array::from_fn(|at| (levels[at][row % S::f32s::LEN] * dress.color[at]).clamp(0.0, 1.0));
            if row == 0 || section.get(PLACE) != self.row(row - 1).get(PLACE) {
                ribbon.spine.push(SpinePoint { position: centre.into(), width, color });
            }
            ribbon.vertices.extend([0.0, 1.0].map(|v| {
                let position = (centre + section.get3(SIDE) * width * (0.5 - v)).into();
                RibbonVertex { position, uv: [section.get(U), v], width, color }
            }));
        }
        ribbon.indices.extend(
            (0..self.len as u32 - 1)
                .flat_map(|pair| crate::draw::QUAD_CORNERS.map(u32::from).map(|corner| 2 * pair + corner)),
        );
        ribbon
    }
}
