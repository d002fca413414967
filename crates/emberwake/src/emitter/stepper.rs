//! Taking an emitter through its steps one by one: for forces and collisions, for events, and for a sub-emitter's births.

use glam::Vec3;

use super::{
    Emitter, Phase,
    events::{Happening, ParticleEventKind, Trigger},
    extras::Extras,
    recipe::Recipe,
};
use crate::{
    Time, Transform, limits,
    particle::{Births, Details, Moment},
    physics::{Outcome, Surroundings, Sweep},
    time::Stamp,
};

/// An advance of up to this many ticks is always stepped in full, so that no frame rate loses an event.
const ALWAYS_STEPPED: u64 = 120;

#[derive(Clone, Debug, Default)]
pub(super) struct Stepper {
    /// Once it has launched particles anew, it goes on until none is left.
    has_physics: bool,
    surroundings: Surroundings,
    /// The emitter has been put elsewhere or changed since the surroundings were worked out.
    pub is_stale: bool,
    pub is_jumping: bool,
    /// How many of the newest records have yet to be taken to the next step.
    newborn: usize,
    outcomes: Vec<Outcome>,
    /// Which kinds its sub-emitters wait for, and for how many ticks what they launch can live on.
    pub listeners: ([bool; 3], u64),
    /// Not yet due.
    pub pending: Vec<Happening>,
    /// In the last update.
    pub happened: Vec<Happening>,
    /// As a sub-emitter: its births to come, the earliest last.
    pub triggers: Vec<Trigger>,
    /// As a sub-emitter: the most that its parents can keep alive.
    pub most_alive: u32,
}

impl Stepper {
    pub fn is_needed(&self, recipe: &Recipe) -> bool {
        self.has_physics
            || recipe.has_physics
            || recipe.settings.report_events
            || self.listeners.0.contains(&true)
            || !self.triggers.is_empty()
    }

    pub fn is_idle(&self) -> bool {
        self.triggers.is_empty() && self.pending.is_empty()
    }

    /// Nothing more comes of what has happened so far.
    pub fn forget(&mut self) {
        self.triggers.clear();
        self.pending.clear();
        self.newborn = 0;
    }

    /// What happened while it was warming up is for its sub-emitters, who hear of it after the next update.
    pub fn defer_events(&mut self) {
        self.happened.iter_mut().for_each(|happening| happening.is_history = true);
        self.pending.append(&mut self.happened);
    }

    pub fn shift_origin(&mut self, offset: Vec3, moves_particles: bool) {
        self.recentre(self.surroundings.centre + if moves_particles { offset } else { Vec3::ZERO });
        self.triggers.iter_mut().for_each(|trigger| trigger.position += offset);
        self.pending.iter_mut().for_each(|happening| happening.shift(offset));
    }

    /// For particles that have just been moved to suit it.
    pub fn recentre(&mut self, centre: Vec3) {
        (self.surroundings.centre, self.is_stale) = (centre, true);
    }

    pub fn wants(&self, kind: ParticleEventKind, recipe: &Recipe) -> bool {
        self.listeners.0[kind as usize] || (recipe.settings.report_events && kind != ParticleEventKind::Birth)
    }
}

impl Emitter {
    #[inline]
    pub(super) fn moment(&self) -> Moment {
        Moment {
            now: self.now,
            centre: self.extras.as_ref().map_or(Vec3::ZERO, |extras| extras.stepper.surroundings.centre),
        }
    }

    /// Takes every step up to tick `to` by itself, if anything needs that.
    pub(super) fn step_through(&mut self, extras: &mut Extras, to: u64, dt: Time, mut game: Option<&mut Sweep>) {
        let stepper = &mut extras.stepper;
        stepper.happened.clear();
        stepper.has_physics =
            self.recipe.has_physics || game.is_some() || (stepper.has_physics && !self.store.pages().is_empty());
        if !stepper.has_physics {
            (stepper.surroundings.centre, stepper.newborn) = (Vec3::ZERO, 0);
        }
        if !stepper.is_needed(&self.recipe) {
            return self.store.stop_stepping(self.now);
        }
        stepper.triggers.sort_unstable_by_key(|trigger| std::cmp::Reverse((trigger.due, trigger.time, trigger.number)));

        // What is born before the last two lives is dead by the end, and so is all that it sets off.
        let own_life = self.recipe.launcher.longest_life.max(self.store.last_death().since(self.now).tick_rounded_up());
        let played =
            2 * (own_life.min(Time::from_millis(limits::STEPPED_LIFE_MS).ticks_rounded_up() + 1) + stepper.listeners.1);
        let skipped = self.recipe.schedule.round_down((to - self.last_step).saturating_sub(played.max(ALWAYS_STEPPED)));
        if skipped > 0 {
            self.jump(extras, self.last_step + skipped, dt);
        }
        self.store.is_stepped = true;
        self.look_around(extras, dt);
        while self.last_step < to {
            let is_waiting =
                matches!(self.phase, Phase::Streaming { .. }) || extras.timeline.is_some() || !extras.stepper.is_idle();
            if !is_waiting && self.store.pages().is_empty() {
                return;
            }
            let (before, tick) = (Stamp::at_tick(self.last_step), self.last_step + self.recipe.schedule.step);
            self.run(extras, Time::TICK * tick, dt);
            self.finish_update(extras, dt, game.as_deref_mut());
            self.step(extras, before, dt, game.as_deref_mut());
        }
    }

    fn jump(&mut self, extras: &mut Extras, tick: u64, dt: Time) {
        self.store.stop_stepping(self.now);
        extras.stepper.is_jumping = true;
        self.run(extras, Time::TICK * tick, dt);
        self.store.tidy(self.now, 0);
        let stepper = &mut extras.stepper;
        (stepper.is_jumping, stepper.newborn) = (false, 0);
        stepper.pending.clear();
        stepper.triggers.retain(|trigger| trigger.due > self.now);
    }

    /// Brings the present step's surroundings up to date, for what is born before the next.
    fn look_around(&mut self, extras: &mut Extras, dt: Time) {
        let (stepper, start) = (&mut extras.stepper, Stamp::at_tick(self.last_step));
        if stepper.has_physics
            && (std::mem::take(&mut stepper.is_stale) || stepper.newborn > 0 || stepper.surroundings.start != start)
        {
            // A burst comes from where the emitter was last put.
            let share = if stepper.newborn > 0 { 0.0 } else { (self.clock - Time::TICK * self.last_step).share_of(dt) };
            let before = Moment { now: self.now, centre: stepper.surroundings.centre };
            self.survey(stepper, share);
            if stepper.surroundings.centre != before.centre
                && self.store.pages().iter().any(|page| page.style.orbit().is_some())
            {
                self.store.rebase(before, &Transform::IDENTITY);
            }
        }
    }

    fn survey(&self, stepper: &mut Stepper, share: f32) {
        let (start, reports_hits) =
            (Stamp::at_tick(self.last_step), stepper.wants(ParticleEventKind::Hit, &self.recipe));
        stepper.surroundings.begin(
            &self.recipe.settings,
            start,
            self.place.origin(share),
            self.place.frame_at(share),
            reports_hits,
        );
    }

    /// Launches what parents have set off, takes the newborn to the next step, and publishes the events that are due.
    pub(super) fn finish_update(&mut self, extras: &mut Extras, dt: Time, game: Option<&mut Sweep>) {
        while let Some(trigger) =
            extras.stepper.triggers.pop_if(|trigger| trigger.due.tick_rounded_up() <= self.last_step)
        {
            self.launch_triggered(extras, trigger, (self.clock - Time::TICK * self.last_step).share_of(dt));
        }
        let stepper = &mut extras.stepper;
        if stepper.has_physics && stepper.newborn > 0 {
            self.store.step_newborn(stepper.newborn, &stepper.surroundings, game, &mut stepper.outcomes);
            stepper.note_hits();
        }
        stepper.newborn = 0;
        stepper.happened.extend(stepper.pending.extract_if(.., |happening| happening.due <= self.now));
    }

    fn launch_triggered(&mut self, extras: &mut Extras, trigger: Trigger, share: f32) {
        let (to_frame, mut origin) = (self.place.frame_at(share).inverse().0, self.place.origin(share));
        let own_depth =
            std::mem::replace(&mut origin.translation, to_frame.transform_point3(trigger.position).into()).z;
        let added_velocity =
            to_frame.transform_vector3(trigger.velocity) * self.recipe.settings.inherit_velocity as f32;
        let details = Details { added_velocity, hue: trigger.hue, ..self.details(extras) };
        // Many small bursts are thinned evenly by rounding up and down at random.
        let wanted =
            f64::from(self.recipe.schedule.cap) * extras.amount() + f64::from(trigger.number >> 8) / 16_777_216.0;
        let most = extras.budget.ceiling.min((f64::from(extras.stepper.most_alive) * f64::from(limits::AMOUNT)) as u32);
        let count = (wanted as u32).min(most.saturating_sub(self.store.settle(self.now) as u32));
        let births = Births {
            seed: self.seed,
            first_number: trigger.number,
            count,
            time: trigger.time,
            origin,
            details: Some(&details),
        };
        self.launch_with(extras, self.now, &births);
        if origin.translation.z != own_depth {
            self.deep_until = self.store.last_death();
        }
    }

    pub(super) fn note_births(&mut self, extras: &mut Extras, count: usize, time: Stamp) {
        let stepper = &mut extras.stepper;
        stepper.newborn += count;
        if stepper.wants(ParticleEventKind::Birth, &self.recipe) && !stepper.is_jumping {
            stepper.pending.extend(
                self.store.newest(count).map(|record| Happening::of_birth(record, time, &self.place.frame_at(0.0))),
            );
        }
    }

    fn step(&mut self, extras: &mut Extras, before: Stamp, dt: Time, game: Option<&mut Sweep>) {
        let (stepper, share) = (&mut extras.stepper, (self.clock - Time::TICK * self.last_step).share_of(dt));
        if stepper.wants(ParticleEventKind::Death, &self.recipe) {
            let (moment, to_world) =
                (Moment { now: self.now, centre: stepper.surroundings.centre }, self.place.frame_at(share));
            let pages = self.store.pages().iter().filter(|page| stepper.has_physics || page.first_death() <= self.now);
            pages.for_each(|page| Happening::of_deaths(page, before, moment, &to_world, &mut stepper.happened));
        }
        if stepper.has_physics {
            self.survey(stepper, share);
            self.store.step(&stepper.surroundings, game, &mut stepper.outcomes);
            stepper.note_hits();
        } else {
            self.store.drop_reported(self.now);
        }
    }
}

impl Stepper {
    fn note_hits(&mut self) {
        let hits = self.outcomes.iter_mut().flat_map(|outcome| outcome.hits.drain(..));
        self.pending
            .extend(hits.map(|hit| Happening::of_hit(hit, self.surroundings.end(), &self.surroundings.to_world)));
    }
}
