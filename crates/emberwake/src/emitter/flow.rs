//! Births at exact rates, in time and along a path. Each has a moment of its own, which no frame rate moves.

use super::{Emitter, extras::Extras, stream::ticks_replayed};
use crate::{
    Time,
    particle::{Birth, Births, Details},
    time::Stamp,
};

const STAMPS_PER_SECOND: f64 = 60.0 * Stamp::PER_TICK as f64;

#[derive(Clone, Debug, Default)]
pub(super) struct Flow {
    /// Nothing is born after this.
    pub end: Stamp,
    by_time: Source,
    /// Through the present update.
    by_distance: Source,
}

/// Births 1, 2, 3… at even intervals, `count` of them to each `span` of stamps.
#[derive(Clone, Debug, Default)]
struct Source {
    origin: Stamp,
    /// The part of a birth that had built up by then.
    carried: f64,
    span: f64,
    count: f64,
    /// The last that there will be, and when it is due at the latest.
    last: (u64, Stamp),
    /// How many have been launched or dropped.
    done: u64,
}

impl Source {
    #[inline]
    fn time_of(&self, birth: u64) -> Stamp {
        if birth > self.last.0 {
            return Stamp::NEVER;
        }
        let wait = (birth as f64 - self.carried) * self.span / self.count;
        Stamp(self.origin.0.saturating_add(wait as u64)).min(self.last.1)
    }

    /// Counts one more as done, and returns when the next is due.
    #[inline]
    fn advance(&mut self) -> Stamp {
        self.done += 1;
        self.time_of(self.done + 1)
    }

    fn due_by(&self, time: Stamp) -> u64 {
        if time >= self.last.1 {
            return self.last.0;
        }
        let guess = ((time.since(self.origin).0 as f64 + 1.0) * self.count / self.span + self.carried) as u64;
        // Rounding may leave the guess one out or, after some 10¹⁶ births, many.
        let (mut due, mut later, mut leap) = (guess.min(self.last.0), guess.min(self.last.0) + 1, 1_u64);
        while due > 0 && self.time_of(due) > time {
            (due, later, leap) = (due.saturating_sub(leap), due, leap.saturating_mul(2));
        }
        while self.time_of(later) <= time {
            (due, later, leap) = (later, later.saturating_add(leap), leap.saturating_mul(2));
        }
        while later - due > 1 {
            let middle = due.midpoint(later);
            *if self.time_of(middle) <= time { &mut due } else { &mut later } = middle;
        }
        due.max(self.done)
    }
}

impl Flow {
    /// Counts afresh from `start`.
    pub fn restart(&mut self, start: Stamp, end: Stamp) {
        (self.by_time.origin, self.by_time.carried, self.by_time.done) = (start, 0.0, 0);
        (self.by_distance.done, self.end) = (self.by_distance.due_by(start), end);
    }

    /// Takes the rates for an update between two moments, in which travel earns `gain` births. Fractions carry over.
    pub fn tune(&mut self, rate: f64, gain: f64, [from, to]: [Stamp; 2]) {
        let old = &self.by_time;
        if rate != old.count {
            let built_up =
                from.since(old.origin).0 as f64 * old.count / STAMPS_PER_SECOND + old.carried - old.done as f64;
            let last = (if rate > 0.0 { u64::MAX - 1 } else { 0 }, Stamp::NEVER);
            self.by_time = Source {
                origin: from.max(old.origin),
                carried: built_up.clamp(0.0, 1.0),
                span: STAMPS_PER_SECOND,
                count: rate,
                last,
                done: 0,
            };
        }
        // The allowance lets a journey of a whole number of spacings end with a birth, however its length was rounded.
        let carried = self.by_distance.carried + self.by_distance.count - self.by_distance.last.0 as f64;
        let last = (((carried + gain + 1e-4) as u64).min(u64::MAX - 1), to);
        self.by_distance = Source {
            origin: from,
            carried: carried.min(1.0),
            span: to.since(from).0 as f64,
            count: gain,
            last,
            done: 0,
        };
    }

    #[inline]
    fn next_times(&self) -> [Stamp; 2] {
        [&self.by_time, &self.by_distance].map(|source| source.time_of(source.done + 1))
    }

    fn due_by(&self, time: Stamp) -> u64 {
        [&self.by_time, &self.by_distance]
            .iter()
            .fold(0, |sum, source| (source.due_by(time) - source.done).saturating_add(sum))
    }

    /// Drops the births that are due by `time`, and returns how many they were.
    fn drop_until(&mut self, time: Stamp) -> u32 {
        let dropped = self.due_by(time);
        (self.by_time.done, self.by_distance.done) = (self.by_time.due_by(time), self.by_distance.due_by(time));
        dropped as u32
    }
}

impl Emitter {
    /// Launches what the rates have due up to `until`, a tick at a time.
    pub(super) fn launch_flow(&mut self, extras: &mut Extras, until: Stamp, dt: Time) {
        let Some(mut flow) = extras.timeline.as_mut().map(|timeline| std::mem::take(&mut timeline.flow)) else {
            return;
        };
        let (cap, longest, last) =
            (extras.cap(self.recipe.schedule.cap), self.recipe.launcher.longest_life, until.min(flow.end));
        if until.since(self.now).tick() > longest + 1 {
            let most =
                self.store.count(self.now) as f64 + flow.by_time.count * longest as f64 / 60.0 + flow.by_distance.count;
            let played = Stamp::at_tick(ticks_replayed(longest, most + 2.0 <= f64::from(cap)));
            self.births = self.births.wrapping_add(flow.drop_until(until.since(played).min(last)));
        }
        while let Some(next) = flow.next_times().into_iter().min().filter(|next| *next <= last) {
            let (tick_start, tick_end) =
                (Stamp::at_tick(next.tick_rounded_up().saturating_sub(1)), Stamp::at_tick(next.tick_rounded_up()));
            let alive = self.store.settle(tick_start);
            if alive >= cap as usize && (cap == 0 || self.store.earliest_death() > tick_end) {
                let full_until = if cap == 0 { last } else { Stamp(self.store.earliest_death().0 - 1).min(last) };
                self.births = self.births.wrapping_add(flow.drop_until(full_until));
                continue;
            }
            self.choose_births(&mut flow, extras, [tick_start, tick_end.min(last)], i64::from(cap) - alive as i64, dt);
            self.launch_chosen(extras, tick_start);
        }
        extras.timeline.iter_mut().for_each(|timeline| timeline.flow = std::mem::take(&mut flow));
    }

    /// Lists the births up to `end` that find room. `room` is what there was at `start`, and each death makes more.
    fn choose_births(
        &mut self,
        flow: &mut Flow,
        extras: &mut Extras,
        [start, end]: [Stamp; 2],
        mut room: i64,
        dt: Time,
    ) {
        extras.chosen.clear();
        extras.deaths.clear();
        if flow.due_by(end) > room.max(0) as u64 {
            self.store.deaths_between(start, end, &mut extras.deaths);
            // Each type that is sorted brings code of its own.
            bytemuck::cast_slice_mut::<_, u64>(&mut extras.deaths).sort_unstable();
        }
        let (mut deaths, clock) = (extras.deaths.iter().peekable(), Stamp::at(self.clock));
        let per_stamp = 1.0 / Stamp::at(dt).0.max(1) as f32;
        let [mut by_time, mut by_distance] = flow.next_times();
        loop {
            let time = by_time.min(by_distance);
            if time > end {
                return;
            }
            while deaths.next_if(|death| **death <= time).is_some() {
                room += 1;
            }
            if room <= 0 {
                let full_until = deaths.peek().map_or(end, |death| Stamp(death.0 - 1));
                self.births = self.births.wrapping_add(flow.drop_until(full_until));
                [by_time, by_distance] = flow.next_times();
                continue;
            }
            let share = if by_time <= by_distance {
                by_time = flow.by_time.advance();
                clock.since(time).0 as f32 * per_stamp
            } else {
                by_distance = flow.by_distance.advance();
                (1.0 - (flow.by_distance.done as f64 - flow.by_distance.carried) / flow.by_distance.count) as f32
            };
            extras.chosen.push(Birth { time, number: self.births, share: share.clamp(0.0, 1.0) });
            (self.births, room) = (self.births.wrapping_add(1), room - 1);
        }
    }

    fn launch_chosen(&mut self, extras: &mut Extras, now: Stamp) {
        let mut each = std::mem::take(&mut extras.chosen);
        if let Some(&Birth { time, .. }) = each.last() {
            // Between the ends of this stretch of the journey, and not of the whole, which keeps the bounds tight.
            let (least, most) = each
                .iter()
                .fold((1.0_f32, 0.0_f32), |(least, most), birth| (least.min(birth.share), most.max(birth.share)));
            each.iter_mut()
                .for_each(|birth| birth.share = (birth.share - least) / (most - least).max(f32::MIN_POSITIVE));
            let details = Details { each: &each, earlier_origin: self.place.origin(most), ..self.details(extras) };
            let (count, origin) = (each.len() as u32, self.place.origin(least));
            self.launch_with(
                extras,
                now,
                &Births { seed: self.seed, first_number: 0, count, time, origin, details: Some(&details) },
            );
        }
        extras.chosen = each;
    }
}
