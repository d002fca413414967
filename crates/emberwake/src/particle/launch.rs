//! Births: from the settings that act at launch to records.

use std::{ops::Range, sync::Arc};

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Affine3A, Mat3A, Vec3, Vec3A};

use super::{
    Record, RecordLanes, Seed, Style,
    aim::{Aim, axes_of_aim},
    birthplace::{Birthplace, Places, in_box},
    random::{Dice, Draw, Span},
    record::HUE_BITS,
};
use crate::{
    Bounds, Direction, EmitterSettings, Error, SpawnShape, Time, Transform,
    lanes::{
        Vector, WIDEST, cross, mix, normalized_or, plus, scaled, splat3, to_float, to_whole, transform_point,
        transform_vector,
    },
    time::Stamp,
    transform::rotation_through,
};

/// The settings that act at launch, ready for the kernel. Changing them leaves live particles alone.
#[derive(Clone, Debug)]
pub(crate) struct Launcher {
    aim: Aim,
    /// The box, if that is the shape and particles leave it as they are aimed.
    plain_box: Option<[Span; 3]>,
    pub birthplace: Arc<Birthplace>,
    direction: Direction,
    inherits_rotation: bool,
    speed: Span,
    rotation: Span,
    pub shortest_life: Stamp,
    /// In ticks, on top of the shortest.
    extra_life: Span,
    /// No life is longer, in ticks.
    pub longest_life: u64,
    /// Holds every place of birth, in the emitter's frame.
    birthplaces: Bounds,
    /// Holds every velocity at launch.
    pub velocities: Bounds,
    /// Holds every step from a place of birth to a later position.
    reach: Bounds,
    /// Whether particles leave the emitter's plane.
    pub is_3d: bool,
    level: Level,
}

/// A group of particles to launch.
pub(crate) struct Births<'a> {
    pub seed: Seed,
    pub first_number: u32,
    pub count: u32,
    /// When they are born or, if each has its own time, when the last is.
    pub time: Stamp,
    /// From the emitter's frame to the one that particles live in.
    pub origin: Affine3A,
    pub details: Option<&'a Details<'a>>,
}

/// What melonJS's births do not have.
pub(crate) struct Details<'a> {
    /// With any, they give each particle its number, time and place.
    pub each: &'a [Birth],
    /// The origin at a share of 1.
    pub earlier_origin: Affine3A,
    pub speed: f32,
    pub added_velocity: Vec3,
    /// Bits of a parent's `look`.
    pub hue: Option<u32>,
}

/// One particle with a moment of its own.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Birth {
    pub time: Stamp,
    pub number: u32,
    /// How far back towards the earlier origin.
    pub share: f32,
}

const NO_DETAILS: Details =
    Details { each: &[], earlier_origin: Affine3A::IDENTITY, speed: 1.0, added_velocity: Vec3::ZERO, hue: None };

impl Launcher {
    pub fn new(settings: &EmitterSettings, style: &Style) -> Result<Self, Error> {
        Ok(Self::with_birthplace(settings, style, Arc::new(Birthplace::new(settings, axes_of_aim(settings))?)))
    }

    /// For settings that differ from its own only in their aim, which only a cone's shape follows.
    pub fn aimed_anew(&self, settings: &EmitterSettings, style: &Style) -> Result<Self, Error> {
        match settings.shape {
            SpawnShape::Cone => Self::new(settings, style),
            _ => Ok(Self::with_birthplace(settings, style, self.birthplace.clone())),
        }
    }

    fn with_birthplace(settings: &EmitterSettings, style: &Style, birthplace: Arc<Birthplace>) -> Self {
        let [shortest, longest] = [settings.min_life, settings.max_life].map(|life| Stamp::at(Time::from_millis(life)));
        let (aim, speed) = (Aim::new(settings), Span::around(settings.speed, settings.speed_variation));
        let rotations =
            if style.follows_trajectory { [0.0; 2] } else { [settings.min_rotation, settings.max_rotation] };
        // One tick covers the rounding of the longest lives in an f32.
        let longest_life = longest.tick_rounded_up() + u64::from(longest != shortest);
        let (is_aimed, is_3d) = (settings.direction == Direction::Aimed, settings.is_3d());
        let any_way =
            Bounds::around(Vec3A::ZERO, Vec3A::new(1.0, 1.0, f32::from(u8::from(is_3d || settings.inherit_rotation))));
        let velocities =
            if is_aimed && !settings.inherit_rotation { aim.bounds() } else { any_way }.times(speed.ends());
        Self {
            plain_box: birthplace.as_box().copied().filter(|_| is_aimed && !settings.inherit_rotation),
            direction: settings.direction,
            inherits_rotation: settings.inherit_rotation,
            rotation: Span::between(rotations[0], rotations[1]),
            shortest_life: shortest,
            extra_life: Span::between(0.0, (longest.0 - shortest.0) as f64 / f64::from(Stamp::PER_TICK)),
            longest_life,
            birthplaces: birthplace.bounds,
            velocities,
            reach: style.reach(velocities, longest_life as f32),
            birthplace,
            aim,
            speed,
            is_3d,
            level: Level::new(),
        }
    }

    /// Boxes that hold the places of `births`, and every step from there to a later position.
    #[inline]
    pub fn bounds(&self, births: &Births, style: &Style) -> (Bounds, Bounds) {
        let places = self.birthplaces.through(&births.origin);
        let Some(details) = births.details else { return (places, self.reach) };
        let velocities = self.velocities.times([details.speed; 2]).plus(Bounds::at(details.added_velocity.into()));
        let earlier = if details.each.is_empty() { places } else { self.birthplaces.through(&details.earlier_origin) };
        (places.union(earlier), style.reach(velocities, self.longest_life as f32))
    }

    /// Hands the records of this part of `births` to `keep`, a few at a time.
    pub fn launch(&self, births: &Births, part: Range<u32>, mut keep: impl FnMut(&[Record])) {
        match (&self.plain_box, births.details) {
            (Some(area), None) => dispatch!(self.level, simd => self.launch_plainly(simd, area, births, part, keep)),
            _ => self.launch_in_detail(births, part, &mut keep),
        }
    }

    #[inline(always)]
    fn launch_plainly<S: Simd>(
        &self,
        simd: S,
        area: &[Span; 3],
        births: &Births,
        part: Range<u32>,
        mut keep: impl FnMut(&[Record]),
    ) {
        // Small streams mostly launch one at a time, which needs no transposing.
        if part.len() == 1 {
            return keep(&[self.draw_plainly(simd, area, births, part.start).first()]);
        }
        let lanes = RecordLanes::<S>::LEN;
        let mut block = [Record::default(); WIDEST];
        for first in part.clone().step_by(lanes) {
            self.draw_plainly(simd, area, births, first).store(&mut block);
            // A copy of constant length stays in registers.
            match (part.end - first) as usize {
                left if left >= lanes => keep(&block[..lanes]),
                left => keep(&block[..left]),
            }
        }
    }

    #[inline(always)]
    fn draw_plainly<S: Simd>(&self, simd: S, area: &[Span; 3], births: &Births, first: u32) -> RecordLanes<S> {
        let dice = Dice::new(simd, births.seed, births.first_number.wrapping_add(first));
        let position = transform_point::<S>(&births.origin, in_box(&dice, area));
        let (tick, fraction) =
            (S::u32s::splat(simd, births.time.wrapping_tick()), S::u32s::splat(simd, births.time.fraction()));
        self.records(simd, &dice, position, self.aim.directions(simd, &dice), tick, fraction)
    }

    #[inline(never)]
    fn launch_in_detail(&self, births: &Births, part: Range<u32>, keep: &mut dyn FnMut(&[Record])) {
        let mut block = [Record::default(); WIDEST];
        dispatch!(self.level, simd => {
            let lanes = lanes_of(simd);
            for first in part.clone().step_by(lanes) {
                self.draw_in_detail(simd, births, first).store(&mut block);
                keep(&block[..lanes.min((part.end - first) as usize)]);
            }
        });
    }

    #[inline(always)]
    fn draw_in_detail<S: Simd>(&self, simd: S, births: &Births, first: u32) -> RecordLanes<S> {
        let details = births.details.unwrap_or(&NO_DETAILS);
        let mut numbers = S::u32s::from_fn(simd, |lane| lane as u32) + births.first_number.wrapping_add(first);
        let (mut tick, mut fraction) =
            (S::u32s::splat(simd, births.time.wrapping_tick()), S::u32s::splat(simd, births.time.fraction()));
        let mut share = S::f32s::splat(simd, 0.0);
        for (lane, birth) in details.each.iter().skip(first as usize).take(S::f32s::LEN).enumerate() {
            (numbers[lane], share[lane]) = (birth.number, birth.share);
            (tick[lane], fraction[lane]) = (birth.time.wrapping_tick(), birth.time.fraction());
        }
        let (origin, dice) = (&births.origin, Dice::of(births.seed, numbers));
        let earlier = if details.each.is_empty() { origin } else { &details.earlier_origin };

        let places = self.birthplace.places(simd, &dice);
        let position =
            mix::<S>(transform_point::<S>(origin, places.offset), transform_point::<S>(earlier, places.offset), share);
        let mut way = self.directions(simd, &dice, &places);
        // A way that comes from the shape turns with the shape.
        if (self.inherits_rotation || self.direction != Direction::Aimed)
            && [origin.matrix3, earlier.matrix3] != [Mat3A::IDENTITY; 2]
        {
            let turned = mix::<S>(
                transform_vector::<S>(&origin.matrix3, way),
                transform_vector::<S>(&earlier.matrix3, way),
                share,
            );
            way = normalized_or::<S>(turned, way);
        }
        let mut records = self.records(simd, &dice, position, way, tick, fraction);
        records.velocity = plus::<S>(
            scaled::<S>(records.velocity, S::f32s::splat(simd, details.speed)),
            splat3(simd, details.added_velocity),
        );
        if self.inherits_rotation {
            let axes = Transform(*origin).sprite_axes();
            records.rotation = records.rotation * axes.determinant().signum() + rotation_through(axes, glam::Vec2::X);
        }
        if let Some(hue) = details.hue {
            records.look = records.look & !HUE_BITS | hue & HUE_BITS;
        }
        records
    }

    /// Where the shape gives the way, the aim's variations scatter particles about that.
    #[inline(always)]
    fn directions<S: Simd>(&self, simd: S, dice: &Dice<S>, places: &Places<S>) -> Vector<S> {
        let aimed = self.aim.directions(simd, dice);
        if self.direction == Direction::Aimed {
            return aimed;
        }
        let (pole, right) = (splat3(simd, self.birthplace.pole), splat3(simd, Vec3::X));
        let ahead = match (self.direction, places.along) {
            (Direction::Tangential, Some(along)) => along,
            (Direction::Tangential, None) => cross::<S>(pole, places.outwards),
            _ => places.outwards,
        };
        let ahead = normalized_or::<S>(ahead, right);
        let side = normalized_or::<S>(cross::<S>(pole, ahead), right);
        plus::<S>(
            plus::<S>(scaled::<S>(ahead, aimed[0]), scaled::<S>(side, aimed[1])),
            scaled::<S>(cross::<S>(ahead, side), aimed[2]),
        )
    }

    #[inline(always)]
    fn records<S: Simd>(
        &self,
        simd: S,
        dice: &Dice<S>,
        position: Vector<S>,
        way: Vector<S>,
        birth_tick: S::u32s,
        birth_fraction: S::u32s,
    ) -> RecordLanes<S> {
        let extra = dice.within(Draw::Life, self.extra_life);
        let extra_ticks = to_whole::<S>(extra);
        let fraction = to_whole::<S>((extra - to_float::<S>(extra_ticks)) * Stamp::PER_TICK)
            + birth_fraction
            + self.shortest_life.fraction();
        RecordLanes {
            position,
            birth_tick,
            velocity: scaled::<S>(way, dice.within(Draw::Speed, self.speed)),
            death_tick: extra_ticks + (fraction >> 16) + birth_tick + self.shortest_life.wrapping_tick(),
            fractions: (fraction << 16) | birth_fraction,
            launch_age: S::f32s::splat(simd, 0.0),
            rotation: dice.within(Draw::Rotation, self.rotation),
            look: dice.bits(Draw::Look),
        }
    }
}

#[inline(always)]
fn lanes_of<S: Simd>(_: S) -> usize {
    S::f32s::LEN
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_instruction_set_launches_the_same_bits() {
        let settings = EmitterSettings { depth: 9.0, max_spread: 2.0, max_rotation: 3.0, ..Default::default() };
        let births = Births {
            seed: Seed::new(7, 0),
            first_number: 5,
            count: 99,
            time: Stamp(777),
            origin: Affine3A::IDENTITY,
            details: None,
        };
        let launcher = Launcher::new(&settings, &Style::new(&settings).unwrap()).unwrap();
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
