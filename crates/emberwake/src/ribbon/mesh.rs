//! A ribbon as plain vertices in the world, for inspection and for renderers of other kinds.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{
    Dress, Strand, Tessellator,
    table::{INDEX, POSITION, SIDE, WIDTH},
};
use crate::{Camera, lanes::lane_numbers};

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
    pub fn ribbon(&mut self, strand: &Strand, dress: &Dress, camera: &Camera) -> Option<Ribbon> {
        dispatch!(Level::new(), simd => {
            if self.shape(simd, strand, dress, camera) { Some(self.mesh(simd, dress)) } else { None }
        })
    }

    #[inline(always)]
    fn mesh<S: Simd>(&self, simd: S, dress: &Dress) -> Ribbon {
        let (table, rows, mut ribbon) = (&self.table, self.table.rows.clone(), Ribbon::default());
        for first in rows.clone().step_by(S::f32s::LEN).rev() {
            let (us, colors) = self.paint(simd, dress, first, lane_numbers(simd).simd_lt((rows.end - first) as f32));
            for row in (first..rows.end.min(first + S::f32s::LEN)).rev() {
                let (centre, width) = (table.get3(POSITION, row), table.get(WIDTH, row));
                let color = colors.map(|channel| channel[row - first].clamp(0.0, 1.0));
                if row == rows.start || table.get(INDEX, row) != table.get(INDEX, row - 1) {
                    ribbon.spine.push(SpinePoint { position: centre.into(), width, color });
                }
                ribbon.vertices.extend([0.0, 1.0].map(|v| {
                    let position = (centre + table.get3(SIDE, row) * width * (0.5 - v)).into();
                    RibbonVertex { position, uv: [us[row - first], v], width, color }
                }));
            }
        }
        ribbon
            .indices
            .extend((0..rows.len() as u32 - 1).flat_map(|pair| [0, 1, 2, 2, 1, 3].map(|corner| 2 * pair + corner)));
        ribbon
    }
}
