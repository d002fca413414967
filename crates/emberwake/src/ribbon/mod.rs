//! The one tessellator: from a trail's points to the joints that every renderer draws.
//!
//! 1. `spine` lays a piece's points out, tail first, then smooths it, cuts its tail and adds a point at each stop.
//! 2. `sides` finds the direction across the ribbon at each point, and the width.
//! 3. `joints` paints them, and packs them for the draw list. `mesh` hands the same out as plain vertices.
//!
//! Everything is a column of a [`Table`], so that a vector of points is handled at a time.

mod joints;
mod mesh;
mod shape;
mod sides;
mod smooth;
mod spine;
pub(crate) mod table;

use fearless_simd::prelude::*;
pub(crate) use joints::{Joint, Joints};
pub use mesh::{Ribbon, RibbonVertex, SpinePoint};
pub(crate) use shape::{Dress, Shape};
pub(crate) use spine::Strand;
use table::Table;

use crate::Camera;

/// Working memory, kept between ribbons.
#[derive(Debug, Default)]
pub(crate) struct Tessellator {
    table: Table,
    /// A step that adds rows writes them here, and the two swap.
    spare: Table,
    /// One over the tail's index, which turns an index into a place from 0 to 1.
    per_index: f32,
}

impl Tessellator {
    /// Fills the table for one piece as `camera` sees it. False if the piece has no geometry.
    #[inline(always)]
    fn shape<S: Simd>(&mut self, simd: S, strand: &Strand, dress: &Dress, camera: &Camera) -> bool {
        if !self.lay_spine(simd, strand, dress) {
            return false;
        }
        if strand.is_blade {
            self.span_blade(simd, dress);
        } else {
            self.find_sides(simd, dress, camera);
        }
        true
    }
}
