//! An emitter's passage through time.

use super::{Emitter, Phase, extras::Extras, stream::Walk};
use crate::{Contact, Time, error::warn_once, limits, particle::Births, physics::Sweep, prefetch, time::Stamp};

/// Ticks after which an emitter that was never started has probably been forgotten.
const PATIENCE: u64 = 60;

/// What happened during an update.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Update {
    /// It became complete. This is true once for each run.
    pub completed: bool,
}

impl Emitter {
    /// Advances by `dt`: seconds as a float, a `Duration` or a [`Time`].
    ///
    /// The cost is that of the births and deaths, not of the live particles. An advance of days is quick, so warming
    /// an effect up is one call.
    ///
    /// An emitter with forces, colliders or events visits its particles on every tick, but of a long advance it plays
    /// only the last two lives.
    pub fn update(&mut self, dt: impl Into<Time>) -> Update {
        self.advance(dt.into(), None)
    }

    /// As [`update`](Self::update), with particles that also collide with the game's own world.
    ///
    /// `sweep` is asked, for each particle on each tick, what the straight path between two points first meets.
    ///
    /// ```
    /// use emberwake::{Contact, Emitter, EmitterSettings};
    ///
    /// let mut hail = Emitter::new(EmitterSettings { gravity: 0.5, bounce: 0.3, ..Default::default() })?;
    /// hail.burst()?;
    /// hail.update_colliding(0.9, |from, to| {
    ///     let share = (100.0 - from[1]) / (to[1] - from[1]);
    ///     let position = [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share);
    ///     (to[1] > 100.0).then_some(Contact { position, normal: [0.0, -1.0, 0.0] })
    /// });
    /// assert!(hail.particles().all(|particle| particle.position[1] <= 100.0));
    /// # Ok::<(), emberwake::Error>(())
    /// ```
    pub fn update_colliding(
        &mut self,
        dt: impl Into<Time>,
        mut sweep: impl FnMut([f32; 3], [f32; 3]) -> Option<Contact>,
    ) -> Update {
        self.advance(dt.into(), Some(&mut sweep))
    }

    #[inline]
    pub(crate) fn advance(&mut self, dt: Time, game: Option<&mut Sweep>) -> Update {
        prefetch::ahead_of(self, 2);
        self.extras.iter().for_each(|extras| prefetch::ahead_of::<Extras>(extras, 0));
        self.clock = self.clock + dt;
        let births_before = self.births;
        let completed = if self.extras.is_some() || game.is_some() {
            self.with_extras(|emitter, extras| emitter.catch_up(extras, dt, game))
        } else {
            let (last_step, now) = self.steps_up_to(self.clock);
            let has_stepped = last_step > self.last_step;
            if has_stepped {
                self.take_steps(last_step, dt, None);
            }
            (self.last_step, self.now) = (last_step, self.now.max(now));
            has_stepped && self.completes()
        };
        self.place.arrive();
        self.store.tidy(self.now, self.births.wrapping_sub(births_before).min(limits::PARTICLES) as usize);
        Update { completed }
    }

    /// The tick of the last step up to `time`, and that time as particles see it.
    #[inline]
    pub(super) fn steps_up_to(&self, time: Time) -> (u64, Stamp) {
        let schedule = &self.recipe.schedule;
        let last_step = self.last_step + schedule.round_down(time.whole_ticks().saturating_sub(self.last_step));
        (last_step, if schedule.is_continuous() { Stamp::at(time) } else { Stamp::at_tick(last_step) })
    }

    /// Takes the steps up to tick `to`.
    #[inline]
    pub(super) fn take_steps(&mut self, to: u64, dt: Time, extras: Option<&mut Extras>) {
        if let Phase::Streaming { end, .. } = self.phase {
            self.launch_batches(to, end, dt, extras);
            if to >= end {
                // With the timer cleared, each run of a timed stream launches as many as the first.
                (self.phase, self.timer) = (Phase::Finishing, 0);
            }
        }
        if self.phase == Phase::NeverStarted && to >= PATIENCE {
            warn_once!(
                "an emitter was updated for a second but never started, so it shows nothing: \
                 call `stream` or `burst`, or `stop` if it is meant to wait"
            );
        }
    }

    /// Whether the last step has left it complete, when it was not before.
    #[inline]
    pub(super) fn completes(&mut self) -> bool {
        let completes = self.phase == Phase::Finishing && self.store.last_death() <= Stamp::at_tick(self.last_step);
        if completes {
            self.phase = Phase::Complete;
        }
        completes
    }

    #[inline]
    fn launch_batches(&mut self, to: u64, end: u64, dt: Time, mut extras: Option<&mut Extras>) {
        self.store.expect_births();
        let mut schedule = self.recipe.schedule;
        let thinned = extras
            .as_deref()
            .map(|extras| f64::from(schedule.batch) * extras.amount())
            .filter(|size| *size != f64::from(schedule.batch));
        if let Some(extras) = &extras {
            (schedule.batch, schedule.cap) = (extras.scaled(schedule.batch), extras.cap(schedule.cap));
            schedule.batch = schedule.batch.min(schedule.cap);
        }
        let mut walk = Walk::new(&schedule, self.last_step, to, end, self.timer);
        let skipped = walk.skip_the_dead(to, || self.store.count(self.now));
        self.births = self.births.wrapping_add(skipped as u32);

        while let Some(step) = walk.next_due() {
            let time = Stamp::at_tick(step).max(self.now);
            let room = schedule.cap.saturating_sub(self.store.settle(time) as u32);
            if room == 0 {
                walk.held_until(self.store.earliest_death().tick_rounded_up());
                continue;
            }
            let (count, share) = (room.min(schedule.batch), (self.clock - Time::TICK * step).share_of(dt));
            match &mut extras {
                Some(extras) => {
                    let wanted = thinned.map_or(count, |size| self.thinned_batch(size, step / schedule.period));
                    self.launch_group(extras, self.births, wanted.min(count), time, share);
                }
                None => self.launch_plainly(count, time, share),
            }
            self.births = self.births.wrapping_add(count);
            walk.launched();
        }
        self.timer = walk.timer();
    }

    /// Batches of a `size` that is not whole take turns at rounding up, and no two emitters take the same turns.
    fn thinned_batch(&self, size: f64, number: u64) -> u32 {
        let before = (number as f64 * size + f64::from(self.seed.mixed_with(0)) / 4_294_967_296.0).fract();
        (before + size) as u32
    }

    /// Launches `count` particles from where the emitter was, a `share` of the way back through the present update.
    #[inline]
    pub(super) fn launch_plainly(&mut self, count: u32, time: Stamp, share: f32) {
        let births = Births {
            seed: self.seed,
            first_number: self.births,
            count,
            time,
            origin: self.place.origin(share),
            details: None,
        };
        self.store_births(time, &births, self.expected_population());
    }

    #[inline]
    pub(super) fn store_births(&mut self, now: Stamp, births: &Births, expected: u32) {
        self.store.launch(now, &self.recipe.launcher, &self.recipe.style, births, expected as usize);
        if self.recipe.launcher.is_3d {
            self.deep_until = self.store.last_death();
        }
    }
}
