//! The store's part in the per-tick path.

use super::{BUNCH, Page, Store, note_deaths};
use crate::{
    particle::Record,
    physics::{Outcome, Surroundings, Sweep},
    time::Stamp,
};

/// Below this many records, waking threads costs more than it saves.
#[cfg(feature = "threads")]
const WORTH_THREADS: usize = 1 << 17;

impl Store {
    /// The `count` newest records, oldest first.
    pub fn newest(&self, count: usize) -> impl Iterator<Item = &Record> {
        let (page, first) = self.start_of_newest(count);
        self.pages[page..].iter().flat_map(|page| &page.records).skip(first)
    }

    fn start_of_newest(&self, mut count: usize) -> (usize, usize) {
        for (index, page) in self.pages.iter().enumerate().rev() {
            match page.records.len().checked_sub(count) {
                Some(first) => return (index, first),
                None => count -= page.records.len(),
            }
        }
        (0, 0)
    }

    /// Takes every particle through a step, and drops the dead. `outcomes` gets one for each page.
    pub fn step(&mut self, surroundings: &Surroundings, mut game: Option<&mut Sweep>, outcomes: &mut Vec<Outcome>) {
        if outcomes.len() < self.pages.len() {
            outcomes.resize_with(2 * self.pages.len(), Outcome::default);
        }
        match &mut game {
            #[cfg(feature = "threads")]
            None if self.slots > WORTH_THREADS => {
                use rayon::prelude::*;
                self.pages
                    .par_iter_mut()
                    .zip(&mut outcomes[..])
                    .for_each(|(page, outcome)| page.step(surroundings, None, None, outcome));
            }
            _ => self
                .pages
                .iter_mut()
                .zip(&mut outcomes[..])
                .for_each(|(page, outcome)| page.step(surroundings, None, game.as_deref_mut(), outcome)),
        }
        self.slots = self.pages.iter().map(|page| page.records.len()).sum();
        // Any particle may die early, so only the deaths of this step are known.
        self.deaths.restart(
            surroundings.end(),
            self.slots,
            outcomes.iter_mut().flat_map(|outcome| outcome.deaths.drain(..)),
        );
        if self.slots == 0 {
            self.last_death = self.last_death.min(surroundings.start);
        }
        for index in 1..self.pages.len() {
            if let [earlier, page] = &mut self.pages[index - 1..=index]
                && (1..=earlier.room()).contains(&page.records.len())
                && !earlier.records.is_empty()
            {
                page.pour_into(earlier);
            }
        }
        self.drop_dead_pages(surroundings.start);
        self.trim_if_due(surroundings.start);
    }

    /// Takes the `count` newest through what is left of a step.
    pub fn step_newborn(
        &mut self,
        count: usize,
        surroundings: &Surroundings,
        mut game: Option<&mut Sweep>,
        outcomes: &mut Vec<Outcome>,
    ) {
        let (page, mut first) = self.start_of_newest(count);
        if outcomes.is_empty() {
            outcomes.push(Outcome::default());
        }
        for page in &mut self.pages[page..] {
            self.slots -= page.records.len();
            page.step(surroundings, Some(std::mem::take(&mut first)), game.as_deref_mut(), &mut outcomes[0]);
            self.slots += page.records.len();
        }
        outcomes[0].deaths.clear();
    }

    /// Does the housekeeping for an emitter that is stepped only for its events, once the dead have been reported.
    pub fn drop_reported(&mut self, now: Stamp) {
        let alive = self.settle(now);
        if let [page] = &mut self.pages[..]
            && page.room() <= page.records.capacity() / 4
            && 4 * alive < 3 * self.slots
        {
            self.slots -= page.compact(now);
        }
        self.do_chores(now, alive / 8);
    }

    /// Goes back to knowing every death, and to keeping house as it goes.
    pub fn stop_stepping(&mut self, now: Stamp) {
        if std::mem::take(&mut self.is_stepped) && self.deaths.has_horizon() {
            self.deaths = Default::default();
            self.deaths.make_room(now, self.last_death.max(now), self.slots);
            for page in &mut self.pages {
                note_deaths::<BUNCH>(&mut self.deaths, &page.records, now);
                page.foresee(now);
            }
        }
    }

    /// Appends the deaths after `start`, which it has been settled at, up to and including `end`.
    pub fn deaths_between(&self, start: Stamp, end: Stamp, found: &mut Vec<Stamp>) {
        found.extend(self.deaths.up_to(end).filter(|death| *death > start));
    }
}

impl Page {
    /// With `newborn`, only the records from that one on.
    fn step(
        &mut self,
        surroundings: &Surroundings,
        newborn: Option<usize>,
        game: Option<&mut Sweep>,
        outcome: &mut Outcome,
    ) {
        surroundings.step(&mut self.records, newborn.unwrap_or(0), newborn.is_some(), &self.style, game, outcome);
        self.stepped(outcome.bounds.take(), newborn.is_some_and(|first| first > 0));
    }
}
