//! The sections that a plain sum of normals would get wrong.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{
    Dress, Room, Sections, Sight,
    sections::{CENTRE, NORMAL, SIDE, WIDTH},
    sides::HAIRPIN,
};

impl<'a, S: Simd> Sections<'a, S> {
    /// `stops` are the rows at which a ramp bends, in order.
    #[inline(always)]
    pub(super) fn mended(
        mut self,
        is_regular: bool,
        dress: &Dress,
        sight: &Sight,
        stops: &mut [usize],
        spare: &'a mut Room,
    ) -> Self {
        self.ignore_twitch(dress);
        if !is_regular {
            self = self.with_hairpins_rounded(sight.camera.right(), stops, spare);
        }
        // The ends and the stops slide along their segments, and can come as near to a neighbour as they like.
        let margin = sight.margin(dress.shape, false);
        let head = self.len - 1;
        for &row in stops.iter() {
            if (2..head).contains(&row) {
                self.unfold(row, row - 1, margin, sight);
            }
        }
        for &row in stops.iter().rev() {
            if (1..head - 1).contains(&row) {
                self.unfold(row, row + 1, margin, sight);
            }
        }
        self.unfold(0, 1, margin, sight);
        self.unfold(head, head - 1, margin, sight);
        self
    }

    /// A head that has moved too little to leave a point has no direction worth trusting. If turning the ribbon's whole
    /// width that way would make a barb, it keeps the direction that it had.
    #[inline(always)]
    fn ignore_twitch(&mut self, dress: &Dress) {
        let head = self.len - 1;
        let squared = self.row(head).get3(CENTRE).distance_squared(self.row(head - 1).get3(CENTRE));
        if squared < dress.min_distance.max(1.0).powi(2) && head > 1 {
            let before = self.row(head - 2).get3(NORMAL);
            if before.distance_squared(self.row(head - 1).get3(NORMAL)) * (dress.width / 4.0).powi(2) > squared {
                for (column, row) in [(NORMAL, head - 1), (SIDE, head - 1), (SIDE, head)] {
                    self.set3(column, row, before);
                }
            }
        }
    }

    /// A vanished normal takes the last good one. One that flips only because the trail points at the eye is turned
    /// back. The point of a hairpin is doubled, so that each of the two keeps its own segment's.
    #[cold]
    fn with_hairpins_rounded(self, fallback: Vec3, stops: &mut [usize], room: &'a mut Room) -> Self {
        let head = self.len - 1;
        let mut normal =
            (0..head).map(|row| self.row(row).get3(NORMAL)).find(|normal| *normal != Vec3::ZERO).unwrap_or(fallback);
        let (mut heading, mut sign, mut end) = (Vec3::ZERO, 1.0, 0);
        let mut out = room.sections(self.simd, 2 * self.len);
        let mut stops = stops.iter_mut().peekable();
        let mut push = |row: usize, side: Vec3| {
            while let Some(stop) = stops.next_if(|stop| **stop <= row) {
                *stop = end;
            }
            out.set_row(end, &self.row(row));
            out.set3(SIDE, end, side);
            end += 1;
        };
        for row in 0..head {
            let (mut before, found) = (normal, self.row(row).get3(NORMAL) * sign);
            if found != Vec3::ZERO {
                let travel = (self.row(row + 1).get3(CENTRE) - self.row(row).get3(CENTRE)).normalize_or_zero();
                let (opposed, turns_back) = (found.dot(normal) < HAIRPIN, travel.dot(heading) < HAIRPIN + 1e-4);
                (normal, heading) = (found, travel);
                if opposed && turns_back {
                    push(row, std::mem::replace(&mut before, normal));
                } else if opposed {
                    (normal, sign) = (-normal, -sign);
                }
            }
            push(row, (before + normal).normalize());
        }
        push(head, normal);
        (end..end.next_multiple_of(S::f32s::LEN)).for_each(|row| out.set_row(row, &self.row(head)));
        out.truncate(end);
        out
    }

    /// If the segment between two rows is so short that its edges cross, which would draw a sliver twice, the first takes
    /// the second's side.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn unfold(&mut self, row: usize, neighbour: usize, margin: f32, sight: &Sight) {
        let (centre, side) = (self.row(row).get3(CENTRE), self.row(neighbour).get3(SIDE));
        let (travel, margin) = (self.row(neighbour).get3(CENTRE) - centre, margin * sight.divisor_at(centre));
        let (own_reach, other_reach) =
            (self.row(row).get(WIDTH) / 2.0 + margin, self.row(neighbour).get(WIDTH) / 2.0 + margin);
        let shear = (side * other_reach - self.row(row).get3(SIDE) * own_reach).dot(travel);
        if shear.abs() >= travel.length_squared() {
            self.set3(SIDE, row, side);
        }
    }
}
