//! All that an emitter needs beyond melonJS's behaviour. One that needs none of it carries none of it.

use glam::Vec3;

use super::{Emitter, Multipliers, Phase, stepper::Stepper, timeline::Timeline};
use crate::{
    Time, limits,
    particle::{Birth, Births, Details},
    physics::Sweep,
    time::Stamp,
};

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    pub multipliers: Multipliers,
    pub budget: Budget,
    pub timeline: Option<Timeline>,
    pub stepper: Stepper,
    /// The emitter's own through the last update, in the particles' frame and px per tick.
    velocity: Vec3,
    /// Working memory for the rates.
    pub chosen: Vec<Birth>,
    pub deaths: Vec<Stamp>,
}

/// What a scene allows an emitter.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Budget {
    /// A factor on its births.
    pub share: f32,
    /// The most that may be alive, bursts included.
    pub ceiling: u32,
}

impl Default for Budget {
    fn default() -> Self {
        Self { share: 1.0, ceiling: limits::PARTICLES }
    }
}

impl Extras {
    pub fn amount(&self) -> f64 {
        f64::from(self.multipliers.amount) * f64::from(self.budget.share)
    }

    /// So many, times the amount. Whatever is left of a burst is at least one particle.
    pub fn scaled(&self, count: u32) -> u32 {
        (f64::from(count) * self.amount() * (1.0 - 1e-7)).ceil() as u32
    }

    pub fn cap(&self, cap: u32) -> u32 {
        self.scaled(cap).min(self.budget.ceiling)
    }

    pub fn burst_size(&self, count: u32, alive: usize) -> u32 {
        self.scaled(count).min(self.budget.ceiling.saturating_sub(alive as u32))
    }
}

impl Emitter {
    /// Lends `act` the extras, which it is given if it has none.
    pub(super) fn with_extras<T>(&mut self, act: impl FnOnce(&mut Self, &mut Extras) -> T) -> T {
        let mut extras = self.extras.take().unwrap_or_default();
        let result = act(self, &mut extras);
        self.extras = Some(extras);
        result
    }

    /// The clock has been moved on by `dt`. Returns whether that completed the emitter.
    pub(super) fn catch_up(&mut self, extras: &mut Extras, dt: Time, mut game: Option<&mut Sweep>) -> bool {
        let ((last_step, now), step_before) = (self.steps_up_to(self.clock), self.last_step);
        let settings = &self.recipe.settings;
        if dt > Time::ZERO && settings.inherit_velocity != 0.0 {
            let [to, from] = [0.0, 1.0].map(|share| Vec3::from(self.place.origin(share).translation));
            extras.velocity = (to - from) / (dt.as_seconds() * 60.0) as f32;
        }
        let amount = extras.amount();
        if let Some(timeline) = &mut extras.timeline {
            let gain = f64::from(self.place.journey_length()) * settings.rate_over_distance;
            timeline.flow.tune(settings.rate * amount, gain * amount, [self.now, now.max(self.now)]);
        }

        self.step_through(extras, last_step, dt, game.as_deref_mut());
        self.run(extras, self.held_clock(), dt);
        self.finish_update(extras, dt, game);
        let is_over = extras.timeline.is_none() && extras.stepper.is_idle();
        last_step > step_before && is_over && self.completes()
    }

    /// The clock as particles see it.
    pub(super) fn held_clock(&self) -> Time {
        if self.recipe.schedule.is_continuous() { self.clock } else { Time::TICK * self.steps_up_to(self.clock).0 }
    }

    pub(super) fn details(&self, extras: &Extras) -> Details<'static> {
        Details {
            each: &[],
            earlier_origin: Default::default(),
            speed: extras.multipliers.speed,
            added_velocity: extras.velocity * self.recipe.settings.inherit_velocity as f32,
            hue: None,
        }
    }

    /// Launches `count` particles from where the emitter was, a `share` of the way back through the present update.
    pub(super) fn launch_group(&mut self, extras: &mut Extras, first_number: u32, count: u32, time: Stamp, share: f32) {
        let details = self.details(extras);
        let details = (details.speed != 1.0 || details.added_velocity != Vec3::ZERO).then_some(&details);
        self.launch_with(
            extras,
            time,
            &Births { seed: self.seed, first_number, count, time, origin: self.place.origin(share), details },
        );
    }

    /// The store has been settled at `now`, which may be a little before the births, or after them.
    pub(super) fn launch_with(&mut self, extras: &mut Extras, now: Stamp, births: &Births) {
        self.store.is_stepped |= extras.stepper.is_needed(&self.recipe) && !extras.stepper.is_jumping;
        self.store_births(now, births, extras.cap(self.expected_population()));
        self.note_births(extras, births.count as usize, births.time);
    }

    #[inline]
    pub(super) fn expected_population(&self) -> u32 {
        if let Phase::Streaming { expected_population, .. } = self.phase { expected_population } else { 0 }
    }
}
