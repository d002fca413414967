//! Particles that stand in 3D or fade between cells, as quads in view space. `gpu/wgsl/particles.wgsl` is its twin.

use std::f32::consts::TAU;

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Vec2, Vec3};

use super::{Batch, DrawList, Item, Placement};
use crate::{
    Facing,
    lanes::{lane_of, sin_cos_of_turns, transform_point},
    particle::{AT_REST, Look, Motion, Record, RecordLanes},
};

/// The parallelogram `centre ± right ± down`.
#[derive(Clone, Copy)]
pub(super) struct Card {
    pub centre: Vec3,
    pub right: Vec3,
    pub down: Vec3,
    /// With straight alpha.
    pub color: [f32; 4],
    pub cell: [u16; 4],
    pub next_cell: Option<([u16; 4], f32)>,
    pub emission: f32,
}

impl DrawList<'_> {
    /// Calls `each` in drawing order, if the batch is one of cards.
    pub(super) fn for_each_card(&self, batch: &Batch, mut each: impl FnMut(Card)) {
        if batch.is_cards {
            dispatch!(Level::new(), simd => self.for_each_block(simd, batch, #[inline(always)] |records, item, placement| {
                stand(simd, records, item, placement, batch, &mut each);
            }));
        }
    }
}

#[inline(always)]
fn stand<S: Simd>(
    simd: S,
    records: &[Record],
    item: &Item,
    placement: &Placement,
    batch: &Batch,
    each: &mut impl FnMut(Card),
) {
    let (style, lanes) = (&*item.page.style, RecordLanes::load(simd, records));
    let Some(trimmings) = &style.trimmings else { return };
    let motion = Motion::of(&lanes, style, item.moment);
    let (look, heading, velocity) = (Look::of(&lanes, &motion, style), motion.heading(&lanes), motion.velocity());
    let (seen, (sin, cos)) = (
        transform_point::<S>(&placement.to_view, motion.flight.position),
        sin_cos_of_turns::<S>(look.rotation * (1.0 / TAU)),
    );
    let facing = if batch.depth_tested { trimmings.facing } else { Facing::Camera };
    for lane in (0..records.len()).rev().filter(|lane| motion.life_left[*lane] > 0.0) {
        let seen = lane_of::<S>(&seen, lane);
        let [heading, velocity] =
            [&heading, &velocity].map(|way| placement.to_view.transform_vector3(lane_of::<S>(way, lane)));
        let [x_axis, y_axis] = axes(facing, placement, seen, heading);
        // A vector of the view, in the sprite's own plane and units.
        let normal = x_axis.cross(y_axis);
        let on_sprite = |way: Vec3| {
            Vec2::new(way.cross(y_axis).dot(normal), x_axis.cross(way).dot(normal)) / normal.length_squared()
        };
        let follows = style.follows_trajectory && on_sprite(heading).length_squared() > AT_REST;
        let turn = if follows { on_sprite(heading).normalize() } else { Vec2::new(cos[lane], sin[lane]) };

        let half = style.half_size * Vec2::new(look.scale[0][lane], look.scale[1][lane]);
        let right =
            (x_axis * turn.x + y_axis * turn.y) * (half.x + on_sprite(velocity).length() * trimmings.stretch / 2.0);
        let down = (y_axis * turn.x - x_axis * turn.y) * half.y;
        let centre = seen + right * trimmings.middle.x + down * trimmings.middle.y;
        let ([red, green, blue], cell) =
            (item.tinted(look.tint(lane, style)), |entry| style.sheet.rectangle(style.sheet.cell_of(entry)));
        let next_cell = trimmings.cross_fades.then(|| (cell(look.next_entry[lane]), look.cross_fade[lane]));
        if (centre + right + down).is_finite() {
            let color = [red, green, blue, look.alpha[lane] * item.opacity];
            each(Card {
                centre,
                right,
                down,
                color,
                cell: cell(look.sheet_entry[lane]),
                next_cell,
                emission: style.emission.min(batch.most_emission()),
            });
        }
    }
}

/// A sprite's x and y in view space, before it is turned.
fn axes(facing: Facing, placement: &Placement, seen: Vec3, heading: Vec3) -> [Vec3; 2] {
    let (square, frame) = (
        [placement.sprite_axes.x_axis, placement.sprite_axes.y_axis].map(|axis| axis.extend(0.0)),
        placement.to_view.matrix3,
    );
    let ray = if placement.lens.is_perspective() { seen } else { Vec3::Z };
    let ways = match facing {
        Facing::Camera => return square,
        Facing::Upright => [Vec3::from(frame.y_axis).cross(ray), frame.y_axis.into()],
        Facing::Flat => [frame.x_axis.into(), (-frame.z_axis).into()],
        Facing::Velocity => [heading, ray.cross(heading)],
    };
    if ways.iter().any(|way| way.length_squared() <= AT_REST) {
        square
    } else {
        [0, 1].map(|axis| ways[axis].normalize() * square[axis].length())
    }
}
