//! An emitter's passage through time.

use super::{Emitter, Phase, stream::Walk};
use crate::{Time, error::warn_once, particle::Births, time::Stamp};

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
    pub fn update(&mut self, dt: impl Into<Time>) -> Update {
        self.advance(dt.into())
    }

    fn advance(&mut self, dt: Time) -> Update {
        self.clock = self.clock + dt;
        let schedule = &self.recipe.schedule;
        let last_step = self.last_step + schedule.round_down(self.clock.whole_ticks() - self.last_step);
        let now = if schedule.is_continuous() { Stamp::at(self.clock) } else { Stamp::at_tick(last_step) };
        let births_before = self.births;

        let completed = last_step > self.last_step && self.take_steps(last_step, dt);
        (self.last_step, self.now) = (last_step, self.now.max(now));
        self.place.arrive();
        self.store.tidy(self.now, self.births.wrapping_sub(births_before) as usize);
        Update { completed }
    }

    /// Takes the steps up to tick `to`, and returns whether one of them completed the emitter.
    #[inline]
    fn take_steps(&mut self, to: u64, dt: Time) -> bool {
        if let Phase::Streaming { end, .. } = self.phase {
            self.launch_batches(to, end, dt);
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
        let completed = self.phase == Phase::Finishing && self.store.last_death() <= Stamp::at_tick(to);
        if completed {
            self.phase = Phase::Complete;
        }
        completed
    }

    #[inline]
    fn launch_batches(&mut self, to: u64, end: u64, dt: Time) {
        let schedule = self.recipe.schedule;
        let mut walk = Walk::new(&schedule, self.last_step, to, end, self.timer);
        let skipped = walk.skip_the_dead(to, || self.store.count(self.now));
        self.births = self.births.wrapping_add(skipped as u32);

        while let Some(step) = walk.next_due() {
            let time = Stamp::at_tick(step).max(self.now);
            match schedule.cap.saturating_sub(self.store.settle(time) as u32) {
                0 => walk.held_until(self.store.earliest_death().tick_rounded_up()),
                room => {
                    self.launch(room.min(schedule.batch), time, (self.clock - Time::TICK * step).share_of(dt));
                    walk.launched();
                }
            }
        }
        self.timer = walk.timer();
    }

    /// Launches `count` particles from where the emitter was, a `share` of the way back through the present update.
    pub(super) fn launch(&mut self, count: u32, time: Stamp, share: f32) {
        let expected = match self.phase {
            Phase::Streaming { expected_population, .. } => expected_population as usize,
            _ => 0,
        };
        let births =
            Births { seed: self.seed, first_number: self.births, count, time, origin: self.place.origin(share) };
        self.store.launch(&self.recipe.launcher, &self.recipe.style, &births, expected);
        self.births = self.births.wrapping_add(count);
        if self.recipe.launcher.is_3d {
            self.deep_until = self.store.last_death();
        }
    }
}
