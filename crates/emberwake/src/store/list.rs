//! A few deaths, in no order.
//!
//! Among a thousand emitters, a look at the list is a cache miss. So a scan also counts the deaths of the next few
//! ticks, and until those run out a step needs only the counts.

use crate::{bunches::keep_unpredictably, prefetch, time::Stamp};

const TICKS_COUNTED: usize = 32;

#[derive(Clone, Debug)]
pub(super) struct List {
    deaths: Vec<Stamp>,
    /// How many of them have been expired, but not yet removed.
    passed: u32,
    /// How many of the counts that includes.
    ticks_passed: u8,
    /// None is earlier.
    earliest: Stamp,
    /// How many come after the tick before, up to and including each tick from `first_counted` on. A count that reaches
    /// the most that it holds says only that there are many.
    by_tick: [u8; TICKS_COUNTED],
    first_counted: u64,
}

impl Default for List {
    fn default() -> Self {
        Self {
            deaths: Vec::new(),
            passed: 0,
            ticks_passed: 0,
            earliest: Stamp::NEVER,
            by_tick: [0; _],
            first_counted: 0,
        }
    }
}

impl List {
    #[inline]
    pub fn len(&self) -> usize {
        self.deaths.len() - self.passed as usize
    }

    pub fn capacity(&self) -> usize {
        self.deaths.capacity()
    }

    /// Some may have passed.
    pub fn deaths(&self) -> impl Iterator<Item = Stamp> {
        self.deaths.iter().copied()
    }

    #[inline]
    pub fn earliest(&self) -> Stamp {
        self.earliest
    }

    /// Keeps the memory. Counting by ticks starts at `tick`.
    pub fn clear(&mut self, tick: u64) {
        self.deaths.clear();
        *self = Self { deaths: std::mem::take(&mut self.deaths), first_counted: tick, ..Default::default() };
    }

    pub fn shrink(&mut self) {
        self.deaths.shrink_to_fit();
    }

    /// Prepares for deaths that will bring the total to `population`.
    #[inline]
    pub fn make_room(&mut self, now: Stamp, population: usize) {
        if self.deaths.capacity() < population {
            self.deaths.reserve_exact((population + population / 3).saturating_sub(self.deaths.len()));
        }
        if self.deaths.capacity() < population + self.passed as usize {
            self.scan(now);
        }
    }

    #[inline]
    pub fn expect_more(&self) {
        prefetch::end_of(&self.deaths);
    }

    #[inline]
    pub fn push(&mut self, death: Stamp) {
        self.deaths.push(death);
        self.count(death);
    }

    #[inline]
    pub fn expire(&mut self, now: Stamp) {
        if now < self.earliest {
            return;
        }
        let ticks = now.tick().wrapping_sub(self.first_counted);
        if ticks >= TICKS_COUNTED as u64 || now.fraction() != 0 {
            return self.scan(now);
        }
        for tick in usize::from(self.ticks_passed)..=ticks as usize {
            if self.by_tick[tick] == u8::MAX {
                return self.scan(now);
            }
            self.passed += u32::from(self.by_tick[tick]);
        }
        self.ticks_passed = self.ticks_passed.max(ticks as u8 + 1);
    }

    fn scan(&mut self, now: Stamp) {
        let mut deaths = std::mem::take(self).deaths;
        keep_unpredictably(&mut deaths, |death| *death > now);
        self.first_counted = now.tick();
        deaths.iter().for_each(|death| self.count(*death));
        self.deaths = deaths;
    }

    #[inline]
    fn count(&mut self, death: Stamp) {
        self.earliest = self.earliest.min(death);
        let tick = death.tick_rounded_up().saturating_sub(self.first_counted);
        self.passed += u32::from(tick < u64::from(self.ticks_passed));
        let count = &mut self.by_tick[tick as usize % TICKS_COUNTED];
        *count = count.saturating_add(u8::from(tick < TICKS_COUNTED as u64));
    }
}
