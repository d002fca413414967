//! A run's timed bursts, and its loop. Both are worked out from the clock, so any stretch of them can be skipped.

use super::{Emitter, Phase, extras::Extras, flow::Flow};
use crate::{Burst, EmitterSettings, Time, time::Stamp};

#[derive(Clone, Debug, Default)]
pub(super) struct Timeline {
    /// Of the present run.
    start: Time,
    end: Time,
    /// How long each run streams. With none, each is one burst.
    length: Option<Time>,
    /// How many runs came before.
    lap: u64,
    /// The bursts before this have fired.
    fired_until: Time,
    pub flow: Flow,
}

enum Cue {
    Bursts,
    Restart,
}

impl Burst {
    /// Its first firing at or after `from`, both counted from the stream's start.
    fn next(&self, from: Time) -> Option<Time> {
        let (first, interval) = (Time::from_millis(self.time), Time::from_millis(self.interval));
        let passed = (from - first).units().div_ceil(interval.units());
        ((passed as f64) < self.times.floor() && self.count != Some(0)).then(|| first + interval * passed)
    }

    fn last(&self) -> Time {
        Time::from_millis(self.time) + Time::from_millis(self.interval) * (self.times as u64).saturating_sub(1)
    }
}

impl EmitterSettings {
    /// How long a stream that is given `length` runs. With nothing but bursts, it is over after the last.
    pub fn stream_length(&self, length: Time) -> Time {
        let last =
            self.bursts.iter().map(Burst::last).max().filter(|_| self.rate == 0.0 && self.rate_over_distance == 0.0);
        last.map_or(length, |last| length.min(last + Time::UNIT))
    }

    pub(super) fn needs_timeline(&self) -> bool {
        !self.has_batches() || self.loop_period > 0.0
    }
}

impl Timeline {
    pub fn new(start: Time, length: Option<Time>) -> Self {
        let mut timeline = Self { length, ..Default::default() };
        timeline.begin(start);
        timeline
    }

    fn begin(&mut self, start: Time) {
        (self.start, self.end, self.fired_until) = (start, start + self.length.unwrap_or_default(), start);
        self.flow.restart(Stamp::at(start), Stamp::at(self.end));
    }

    /// Has the present run go on for `length` from `now`, and later ones last that long.
    pub fn prolong(&mut self, now: Time, length: Time) {
        (self.end, self.length, self.flow.end) = (now + length, Some(length), Stamp::at(now + length));
    }

    pub fn end_tick(&self) -> u64 {
        self.end.ticks_rounded_up()
    }

    /// The next cue up to `until`. Whatever comes before `forgotten` would be long dead by then, and is skipped.
    fn next_cue(&mut self, settings: &EmitterSettings, forgotten: Time, until: Time) -> Option<(Time, Cue)> {
        let period = Time::TICK * settings.ticks_per_loop();
        if let Some(skipped) = (forgotten - self.start)
            .units()
            .checked_div(period.units())
            .and_then(|laps| laps.checked_sub(1))
            .filter(|laps| *laps > 0)
        {
            (self.start, self.lap) = (self.start + period * skipped, self.lap + skipped);
            (self.end, self.flow.end) = (Time::ZERO, Stamp::default());
        }
        let from = self.fired_until.max(forgotten) - self.start;
        let bursts = settings
            .bursts
            .iter()
            .filter_map(|burst| Some(self.start + burst.next(from)?))
            .filter(|time| *time < self.end);
        let restart =
            (period > Time::ZERO && self.start + period < Time::MAX).then_some((self.start + period, Cue::Restart));
        let cues = restart.into_iter().chain(bursts.map(|time| (time, Cue::Bursts)));
        cues.min_by_key(|(time, _)| *time).filter(|(time, _)| *time <= until)
    }
}

impl Emitter {
    /// Does all that is scheduled up to `until`, in order.
    pub(super) fn run(&mut self, extras: &mut Extras, until: Time, dt: Time) {
        let forgotten = until - Time::TICK * (2 * self.recipe.launcher.longest_life + self.recipe.schedule.step);
        while let Some(timeline) = &mut extras.timeline
            && let Some((time, cue)) = timeline.next_cue(&self.recipe.settings, forgotten, until)
        {
            let (start, lap) = (timeline.start, timeline.lap);
            self.flow_to(extras, time, dt);
            match cue {
                Cue::Bursts => self.fire_bursts(extras, time, time - start, lap, dt),
                Cue::Restart => self.restart_loop(extras, time, dt),
            }
        }
        self.flow_to(extras, until, dt);
        if let Some(timeline) = &mut extras.timeline {
            timeline.fired_until = until + Time::UNIT;
        }
        if !matches!(self.phase, Phase::Streaming { .. }) && self.recipe.settings.loop_period == 0.0 {
            extras.timeline = None;
        }
    }

    fn flow_to(&mut self, extras: &mut Extras, until: Time, dt: Time) {
        self.launch_flow(extras, Stamp::at(until), dt);
        let (last_step, now) = self.steps_up_to(until);
        if last_step > self.last_step {
            self.take_steps(last_step, dt, Some(extras));
        }
        (self.last_step, self.now) = (last_step, self.now.max(now));
    }

    fn fire_bursts(&mut self, extras: &mut Extras, time: Time, into_run: Time, lap: u64, dt: Time) {
        for index in 0..self.recipe.settings.bursts.len() {
            let burst = &self.recipe.settings.bursts[index];
            if burst.next(into_run) == Some(into_run) {
                let number = self.seed.mixed_with(into_run.units() ^ lap << 40 ^ (index as u64) << 58);
                self.fire(extras, burst.count.unwrap_or(self.recipe.schedule.cap), number, time, dt);
            }
        }
        extras.timeline.iter_mut().for_each(|timeline| timeline.fired_until = time + Time::UNIT);
    }

    fn restart_loop(&mut self, extras: &mut Extras, time: Time, dt: Time) {
        let Some(timeline) = &mut extras.timeline else { return };
        timeline.lap += 1;
        timeline.begin(time);
        // Numbering each lap's births afresh lets laps be skipped.
        (self.births, self.timer) = (self.seed.mixed_with(!timeline.lap), 0);
        match timeline.length {
            Some(length) if self.recipe.settings.has_batches() => {
                self.stream_until(self.last_step + length.ticks_rounded_up())
            }
            Some(_) => self.stream_until(timeline.end_tick()),
            None => self.fire(extras, self.recipe.schedule.cap, self.births, time, dt),
        }
    }

    fn fire(&mut self, extras: &mut Extras, count: u32, first_number: u32, time: Time, dt: Time) {
        let (count, share) = (extras.burst_size(count, self.store.settle(self.now)), (self.clock - time).share_of(dt));
        self.launch_group(extras, first_number, count, Stamp::at(time), share);
    }
}
