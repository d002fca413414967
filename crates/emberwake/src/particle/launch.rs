//! Births: from the settings that act at launch to records.

use std::ops::Range;

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Affine3A, Vec3A};

use super::{
    Record, RecordLanes, Seed, Style,
    aim::Aim,
    random::{Dice, Draw, Span},
};
use crate::{
    Bounds, EmitterSettings, Time,
    lanes::{WIDEST, to_float, to_whole, transform_point},
    time::Stamp,
};

/// The settings that act at launch, ready for the kernel. Changing them leaves live particles alone.
#[derive(Clone, Debug)]
pub(crate) struct Launcher {
    aim: Aim,
    area: [Span; 3],
    speed: Span,
    rotation: Span,
    shortest_life: Stamp,
    /// In ticks, on top of the shortest.
    extra_life: Span,
    /// No life is longer, in ticks.
    pub longest_life: u64,
    /// Holds every place of birth, in the emitter's frame.
    pub birthplaces: Bounds,
    /// Holds every step from a place of birth to a later position.
    pub reach: Bounds,
    /// Whether particles leave the emitter's plane.
    pub is_3d: bool,
    level: Level,
}

/// A group of particles born at one moment.
pub(crate) struct Births {
    pub seed: Seed,
    pub first_number: u32,
    pub count: u32,
    pub time: Stamp,
    /// From the emitter's frame to the one that particles live in.
    pub origin: Affine3A,
}

impl Launcher {
    pub fn new(settings: &EmitterSettings, style: &Style) -> Self {
        let sides = [settings.width, settings.height, settings.depth];
        let [shortest, longest] = [settings.min_life, settings.max_life].map(|life| Stamp::at(Time::from_millis(life)));
        let (aim, speed) = (Aim::new(settings), Span::around(settings.speed, settings.speed_variation));
        let rotations =
            if settings.follow_trajectory { [0.0; 2] } else { [settings.min_rotation, settings.max_rotation] };
        // One tick covers the rounding of the longest lives in an f32.
        let longest_life = longest.tick_rounded_up() + u64::from(longest != shortest);
        Self {
            area: sides.map(|side| Span::around(0.0, side / 2.0)),
            rotation: Span::between(rotations[0], rotations[1]),
            shortest_life: shortest,
            extra_life: Span::between(0.0, (longest.0 - shortest.0) as f64 / f64::from(Stamp::PER_TICK)),
            longest_life,
            birthplaces: Bounds::around(Vec3A::ZERO, sides.map(|side| side as f32 / 2.0).into()),
            reach: style.reach(aim.bounds().times(speed.ends()), longest_life as f32),
            aim,
            speed,
            is_3d: settings.is_3d(),
            level: Level::new(),
        }
    }

    /// Hands the records of this part of `births` to `keep`, a few at a time.
    pub fn launch(&self, births: &Births, part: Range<u32>, keep: impl FnMut(&[Record])) {
        dispatch!(self.level, simd => self.launch_with(simd, births, part, keep));
    }

    #[inline(always)]
    fn launch_with<S: Simd>(&self, simd: S, births: &Births, part: Range<u32>, mut keep: impl FnMut(&[Record])) {
        // Small streams mostly launch one at a time, which needs no transposing.
        if part.len() == 1 {
            let dice = Dice::new(simd, births.seed, births.first_number.wrapping_add(part.start));
            return keep(&[self.draw_records(simd, &dice, births).first()]);
        }
        let lanes = RecordLanes::<S>::LEN;
        let mut block = [Record::default(); WIDEST];
        for first in part.clone().step_by(lanes) {
            let dice = Dice::new(simd, births.seed, births.first_number.wrapping_add(first));
            self.draw_records(simd, &dice, births).store(&mut block);
            // A copy of constant length stays in registers.
            match (part.end - first) as usize {
                left if left >= lanes => keep(&block[..lanes]),
                left => keep(&block[..left]),
            }
        }
    }

    #[inline(always)]
    fn draw_records<S: Simd>(&self, simd: S, dice: &Dice<S>, births: &Births) -> RecordLanes<S> {
        let [across, down, deep] = self.area;
        let offset = [dice.within(Draw::X, across), dice.within(Draw::Y, down), dice.within(Draw::Z, deep)];
        let [x, y, z] = self.aim.directions(simd, dice);
        let speed = dice.within(Draw::Speed, self.speed);

        let earliest_death = Stamp(births.time.0 + self.shortest_life.0);
        let extra = dice.within(Draw::Life, self.extra_life);
        let extra_ticks = to_whole::<S>(extra);
        let fraction =
            to_whole::<S>((extra - to_float::<S>(extra_ticks)) * Stamp::PER_TICK) + earliest_death.fraction();
        RecordLanes {
            position: transform_point::<S>(&births.origin, offset),
            birth_tick: S::u32s::splat(simd, births.time.wrapping_tick()),
            velocity: [x * speed, y * speed, z * speed],
            death_tick: extra_ticks + (fraction >> 16) + earliest_death.wrapping_tick(),
            fractions: (fraction << 16) | births.time.fraction(),
            launch_age: S::f32s::splat(simd, 0.0),
            rotation: dice.within(Draw::Rotation, self.rotation),
            look: dice.bits(Draw::Look),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_launches_the_same_bits() {
        let settings = EmitterSettings { depth: 9.0, max_spread: 2.0, max_rotation: 3.0, ..Default::default() };
        let births =
            Births { seed: Seed::new(7, 0), first_number: 5, count: 99, time: Stamp(777), origin: Affine3A::IDENTITY };
        let launcher = Launcher::new(&settings, &Style::new(&settings).unwrap());
        let [best, plainest] = [Level::new(), Level::baseline()].map(|level| {
            let mut records = Vec::new();
            Launcher { level, ..launcher.clone() }
                .launch(&births, 0..births.count, |block| records.extend_from_slice(block));
            records
        });
        assert_eq!(best.len(), 99);
        assert_eq!(best, plainest);
    }
}
