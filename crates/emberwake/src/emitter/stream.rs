//! When a stream launches its batches. All times here are whole ticks on the emitter's clock.

use crate::{EmitterSettings, Time};

/// A stream that its cap may hold back is played in full through any advance up to this long: a minute.
const PLAYED_IN_FULL: u64 = 3600;
/// After a longer one, this many lives are played, which brings it back to a steady state.
const LIVES_REPLAYED: u64 = 4;

/// How much of the end of a long advance must be played.
pub(super) fn ticks_replayed(longest_life: u64, is_never_held: bool) -> u64 {
    if is_never_held { longest_life } else { PLAYED_IN_FULL.max(LIVES_REPLAYED * longest_life) }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Schedule {
    pub step: u64,
    /// Between batches: a whole number of steps.
    pub period: u64,
    pub batch: u32,
    pub cap: u32,
    longest_life: u64,
    /// About how many are alive in a steady state.
    steady_population: u32,
    /// Births by `rate`.
    per_tick: f32,
}

impl Schedule {
    pub fn new(settings: &EmitterSettings, longest_life: u64) -> Self {
        let (step, period) = (settings.ticks_per_step(), settings.ticks_per_batch());
        let cap = settings.total_particles;
        let batch = if settings.has_batches() { settings.max_particles.min(cap) } else { 0 };
        let mean_life = Time::from_millis(settings.min_life.midpoint(settings.max_life)).ticks_rounded_up();
        let steady_population = (u64::from(batch) * mean_life.div_ceil(period)
            + (settings.rate * mean_life as f64 / 60.0).ceil() as u64)
            .min(u64::from(cap)) as u32;
        Self { step, period, batch, cap, longest_life, steady_population, per_tick: settings.rate as f32 / 60.0 }
    }

    #[inline]
    pub fn is_continuous(&self) -> bool {
        self.step == 1
    }

    /// The whole steps that fit in `ticks`, in ticks.
    #[inline]
    pub fn round_down(&self, ticks: u64) -> u64 {
        if self.is_continuous() { ticks } else { ticks - ticks % self.step }
    }

    /// The fewest whole steps, at least one, that cover `ticks`, in ticks.
    #[inline]
    fn round_up(&self, ticks: u64) -> u64 {
        self.round_down(ticks.max(1) + self.step - 1)
    }

    /// The population that a stream of so many ticks will reach.
    pub fn population_within(&self, ticks: u64) -> u32 {
        u64::from(self.batch)
            .saturating_mul(ticks / self.period)
            .max((self.per_tick * ticks as f32) as u64)
            .min(u64::from(self.steady_population)) as u32
    }
}

/// A walk over the steps of one advance, from one batch to the next.
pub(super) struct Walk<'a> {
    schedule: &'a Schedule,
    /// The step that the walk has reached.
    step: u64,
    /// The last step on which the stream may launch.
    limit: u64,
    /// Ticks of streaming since the last batch.
    timer: u64,
    /// The cap is full until this tick, at the least.
    held_until: u64,
}

impl<'a> Walk<'a> {
    /// Covers the steps after `from`, up to `to`, of a stream that launches nothing from tick `end` on.
    #[inline]
    pub fn new(schedule: &'a Schedule, from: u64, to: u64, end: u64, timer: u64) -> Self {
        let limit = from + schedule.round_down(to.min(end.saturating_sub(1)).saturating_sub(from));
        Self { schedule, step: from, limit, timer, held_until: if schedule.batch == 0 { limit + 1 } else { 0 } }
    }

    #[inline]
    fn wait(&self) -> u64 {
        let (for_timer, for_room) =
            (self.schedule.period.saturating_sub(self.timer), self.held_until.saturating_sub(self.step));
        self.schedule.round_up(for_timer.max(for_room))
    }

    /// Passes over the batches that would be dead by tick `to`, and returns how many particles they held.
    #[inline]
    pub fn skip_the_dead(&mut self, to: u64, alive: impl FnOnce() -> usize) -> u64 {
        let Schedule { period, batch, cap, longest_life, .. } = *self.schedule;
        let span = to - self.step;
        if span <= longest_life + 1 {
            return 0;
        }
        let never_held = alive() as u64 + u64::from(batch) * longest_life.div_ceil(period) <= u64::from(cap);
        let played = ticks_replayed(longest_life, never_held);
        let first = self.step + self.wait();
        let Some(skippable) = to.saturating_sub(played).min(self.limit).checked_sub(first) else { return 0 };
        let later_batches = skippable / period;
        (self.step, self.timer) = (first + later_batches * period, 0);
        (later_batches + 1).wrapping_mul(u64::from(batch))
    }

    /// Goes to the next step on which a batch is due, or to the end of the walk if there is none.
    #[inline]
    pub fn next_due(&mut self) -> Option<u64> {
        let due = self.step + self.wait();
        let reached = due.min(self.limit);
        self.timer += reached - self.step;
        self.step = reached;
        (due == reached).then_some(due)
    }

    #[inline]
    pub fn launched(&mut self) {
        self.timer = 0;
    }

    /// The cap was full. The timer keeps running, so the batch comes as soon as there is room.
    #[inline]
    pub fn held_until(&mut self, tick: u64) {
        self.held_until = tick;
    }

    #[inline]
    pub fn timer(&self) -> u64 {
        self.timer
    }
}
