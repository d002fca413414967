//! The direction across the ribbon at each point, and its width there.
//!
//! A point's side is the sum of its two segments' normals, normalised and with no mitre, so an edge is never farther
//! from the spine than half the width.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{
    Dress, Tessellator,
    joints::Margin,
    shape::Facing,
    spine::first_at_or_past,
    table::{INDEX, NORMAL, POSITION, SIDE, SPAN, TIME, Table, WIDTH},
};
use crate::{
    Camera,
    lanes::{cross, dot, lane_numbers, minus, scaled},
};

/// The cosine of 120°. A sharper turn is a hairpin.
const HAIRPIN: f32 = -0.5;

impl Tessellator {
    #[inline(always)]
    pub(super) fn find_sides<S: Simd>(&mut self, simd: S, dress: &Dress, camera: &Camera) {
        let regular = self.find_normals(simd, dress.shape.facing, camera);
        ignore_twitch(&mut self.table, dress);
        if !(regular && self.sum_normals(simd, dress)) {
            self.mend_normals(camera.right());
            self.sum_normals(simd, dress);
        }
        // The ends and the stops slide along their segments, and can come as near to a neighbour as they like.
        let (rows, table) = (self.table.rows.clone(), &mut self.table);
        let margin = Margin::of(dress.shape, false, camera);
        let row_of = |table: &Table, stop: &f32| first_at_or_past(table, stop * 1.000_01 / self.per_index);
        for stop in &dress.shape.stops {
            let row = row_of(table, stop);
            if (rows.start + 2..rows.end - 1).contains(&row) {
                unfold(table, row, row - 1, margin);
            }
        }
        for stop in dress.shape.stops.iter().rev() {
            let row = row_of(table, stop);
            if (rows.start + 1..rows.end - 2).contains(&row) {
                unfold(table, row, row + 1, margin);
            }
        }
        unfold(table, rows.start, rows.start + 1, margin);
        unfold(table, rows.end - 1, rows.end - 2, margin);
    }

    /// A normal is the direction of travel × the facing. Returns false if any vanished, and is left as zero.
    #[inline(always)]
    fn find_normals<S: Simd>(&mut self, simd: S, facing: Facing, camera: &Camera) -> bool {
        let (rows, table) = (self.table.rows.clone(), &mut self.table);
        let (zero, mut vanished) = (S::f32s::splat(simd, 0.0), S::mask32s::splat(simd, false));
        let eye = if matches!(facing, Facing::Camera { .. }) { camera.eye() } else { Vec3::ZERO };
        for row in rows.clone().step_by(S::f32s::LEN) {
            let (from, to) = (table.load3(simd, POSITION, row), table.load3(simd, POSITION, row + 1));
            let travel = minus::<S>(to, from);
            let face = match facing {
                Facing::Fixed(face) => [zero + face.x, zero + face.y, zero + face.z],
                Facing::Camera { y } => [
                    (from[0] + to[0]) * -0.5 + eye.x,
                    ((from[1] + to[1]) * -0.5 + eye.y) * y,
                    (from[2] + to[2]) * -0.5 + eye.z,
                ],
            };
            let normal = cross::<S>(travel, face);
            // Below these, its direction would be the rounding error of the product or of the positions.
            let noise = dot::<S>(travel, travel) * 1e-8 + dot::<S>(from, from) * 1e-12 + 1e-12;
            let squared = dot::<S>(normal, normal);
            let exists = lane_numbers(simd).simd_lt((rows.end - 1 - row) as f32);
            let good = exists & squared.simd_gt(noise * dot::<S>(face, face)) & squared.simd_lt(f32::MAX);
            vanished |= exists & !good;
            let [x, y, z] = scaled::<S>(normal, squared.sqrt().recip());
            table.store3::<S>(NORMAL, row + 1, [good.select(x, zero), good.select(y, zero), good.select(z, zero)]);
        }
        table.set3(NORMAL, rows.start, Vec3::ZERO);
        !vanished.any_true()
    }

    /// Returns false if two neighbouring normals are too far apart to be summed.
    #[inline(always)]
    fn sum_normals<S: Simd>(&mut self, simd: S, dress: &Dress) -> bool {
        let (rows, mut opposed) = (self.table.rows.clone(), S::mask32s::splat(simd, false));
        for row in rows.clone().step_by(S::f32s::LEN) {
            let used = lane_numbers(simd).simd_lt((rows.end - row) as f32);
            let (before, after) = (self.table.load3(simd, NORMAL, row), self.table.load3(simd, NORMAL, row + 1));
            opposed |= used & dot::<S>(before, after).simd_lt(HAIRPIN);
            let sum = [before[0] + after[0], before[1] + after[1], before[2] + after[2]];
            self.table.store3::<S>(SIDE, row, scaled::<S>(sum, dot::<S>(sum, sum).sqrt().recip()));
            self.table.store::<S>(WIDTH, row, self.width_factor(simd, dress, row, used) * dress.width);
        }
        !opposed.any_true()
    }

    /// A vanished normal takes the last good one. One that flips only because the trail points at the eye is turned
    /// back. The point of a hairpin is doubled, with no normal between the two, so that each keeps its own segment's.
    #[cold]
    fn mend_normals(&mut self, fallback: Vec3) {
        let (table, out, rows) = (&self.table, &mut self.spare, self.table.rows.clone());
        let mut normal =
            rows.clone().map(|row| table.get3(NORMAL, row)).find(|normal| *normal != Vec3::ZERO).unwrap_or(fallback);
        let (mut heading, mut sign) = (Vec3::ZERO, 1.0);
        out.restart(2 * rows.len());
        out.push(table.row(rows.start));
        out.set3(NORMAL, 0, Vec3::ZERO);
        for row in rows.start + 1..rows.end {
            let found = table.get3(NORMAL, row) * sign;
            if found != Vec3::ZERO {
                let travel = (table.get3(POSITION, row) - table.get3(POSITION, row - 1)).normalize_or_zero();
                let (opposed, turns_back) = (found.dot(normal) < HAIRPIN, travel.dot(heading) < HAIRPIN + 1e-4);
                (normal, heading) = (found, travel);
                if opposed && turns_back {
                    out.push(table.row(row - 1));
                    out.set3(NORMAL, out.rows.end - 1, Vec3::ZERO);
                } else if opposed {
                    (normal, sign) = (-normal, -sign);
                }
            }
            out.push(table.row(row));
            out.set3(NORMAL, out.rows.end - 1, normal);
        }
        out.set3(NORMAL, out.rows.end, Vec3::ZERO);
        std::mem::swap(&mut self.table, &mut self.spare);
    }

    /// A blade gives its own sides. Its ribbon narrows towards the tip, and the spine moves to its middle.
    #[inline(always)]
    pub(super) fn span_blade<S: Simd>(&mut self, simd: S, dress: &Dress) {
        for row in self.table.rows.clone().step_by(S::f32s::LEN) {
            let used = lane_numbers(simd).simd_lt((self.table.rows.end - row) as f32);
            let (tip, span) = (self.table.load3(simd, POSITION, row), self.table.load3(simd, SPAN, row));
            let (length, factor) = (dot::<S>(span, span).sqrt(), self.width_factor(simd, dress, row, used));
            let back = scaled::<S>(span, factor * 0.5);
            self.table.store3::<S>(POSITION, row, minus::<S>(tip, back));
            self.table.store3::<S>(SIDE, row, scaled::<S>(span, length.max(1e-12).recip()));
            self.table.store::<S>(WIDTH, row, length * factor);
        }
    }

    #[inline(always)]
    fn width_factor<S: Simd>(&self, simd: S, dress: &Dress, row: usize, used: S::mask32s) -> S::f32s {
        let (column, scale) =
            if dress.shape.width_by_age { (TIME, 1.0 / dress.shape.lifetime.ticks()) } else { (INDEX, self.per_index) };
        dress.shape.width.at::<S>(self.table.load(simd, column, row) * scale, used)[0].max(0.0)
    }
}

/// A head that has moved too little to leave a point has no direction worth trusting. If turning the ribbon's whole width
/// that way would make a barb, it keeps the direction that it had.
#[inline(always)]
fn ignore_twitch(table: &mut Table, dress: &Dress) {
    let head = table.rows.end - 1;
    let squared = table.get3(POSITION, head).distance_squared(table.get3(POSITION, head - 1));
    if squared < dress.min_distance.max(1.0).powi(2) && table.rows.len() > 2 {
        let before = table.get3(NORMAL, head - 1);
        if before.distance_squared(table.get3(NORMAL, head)) * (dress.width / 4.0).powi(2) > squared {
            table.set3(NORMAL, head, before);
        }
    }
}

/// If the segment between two rows is so short that its edges cross, which would draw a sliver twice, the first takes
/// the second's side.
#[inline(always)]
fn unfold(table: &mut Table, row: usize, neighbour: usize, margin: Margin) {
    let (travel, side) = (table.get3(POSITION, neighbour) - table.get3(POSITION, row), table.get3(SIDE, neighbour));
    let margin = margin.at(table.get3(POSITION, row));
    let (own_reach, other_reach) = (table.get(WIDTH, row) / 2.0 + margin, table.get(WIDTH, neighbour) / 2.0 + margin);
    let shear = (side * other_reach - table.get3(SIDE, row) * own_reach).dot(travel);
    if shear.abs() > travel.length_squared() {
        table.set3(SIDE, row, side);
    }
}
