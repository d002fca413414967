//! The one tessellator: from a trail's points to the joints that every renderer draws.
//!
//! 1. `spine` picks a piece's points, tail first, and cuts its tail. It reads them where the trail keeps them, unless
//!    `smooth` or `stops` has to add some.
//! 2. `sides` makes each point a cross-section, with a direction across the ribbon and a width. `mending` sees to the
//!    few that would fold.
//! 3. `joints` paints them, and packs them for the draw list. `mesh` hands the same out as plain vertices.
//!
//! Everything is a column of numbers, so that a vector of points is handled at a time.

#[macro_use]
pub(crate) mod table;

mod column;
mod joints;
mod mending;
mod mesh;
mod sections;
mod shape;
mod sides;
mod sight;
mod smooth;
mod spine;
mod stops;

use fearless_simd::prelude::*;
pub(crate) use joints::{Joint, Joints};
pub use mesh::{Ribbon, RibbonVertex, SpinePoint};
use sections::{Room, Sections};
pub(crate) use shape::{Dress, Shape};
pub(crate) use sight::Sight;
use spine::Spine;
pub(crate) use spine::Strand;
use stops::Stops;
use table::Table;

/// Working memory, kept between ribbons.
#[derive(Debug, Default)]
pub(crate) struct Tessellator {
    /// A step that adds points reads one and writes the other.
    tables: [Table; 2],
    rooms: [Room; 2],
    stops: Stops,
}

impl Tessellator {
    /// The sections of one piece as it is seen, if it has any geometry.
    #[inline(always)]
    fn shape<S: Simd>(&mut self, simd: S, strand: &Strand, dress: &Dress, sight: &Sight) -> Option<Sections<'_, S>> {
        let (shape, [scratch, curve], [room, spare]) = (dress.shape, &mut self.tables, &mut self.rooms);
        let mut spine = Spine::of(strand, shape)?;
        if shape.settings.smooth {
            spine = spine.smoothed(simd, dress.min_distance, scratch, curve);
        }
        spine = spine.with_tail_cut(shape)?;
        self.stops.rows.clear();
        if !shape.stops.is_empty() {
            spine = spine.with_stops(simd, &shape.stops, &mut self.stops, scratch);
        }
        let mut sections = room.sections(simd, spine.last + 1);
        sections.measure(&spine, dress);
        if strand.is_blade {
            sections.span_blade(&spine);
            return Some(sections);
        }
        let is_regular = match shape.is_3d {
            true => sections.find_sides::<3>(&spine, shape.facing, sight),
            false => sections.find_sides::<2>(&spine, shape.facing, sight),
        };
        Some(sections.mended(is_regular, dress, sight, &mut self.stops.rows, spare))
    }
}
