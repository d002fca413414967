//! An emitter's particles. Keeping them costs births plus deaths: nothing here visits the living in every frame.
//!
//! A dead record stays in its page, unseen, until the whole page has died or is compacted. A small population has one
//! page, compacted when it fills. A large one has many, and a sweep compacts a few in each update once a third of all
//! records are dead.

mod deaths;
mod list;
mod page;
mod stepping;
mod wheel;

use std::sync::Arc;

use deaths::Deaths;
pub(crate) use page::{PAGE_BITS, Page, size_class};
use smallvec::SmallVec;
use wheel::BUNCH;

use crate::{
    Transform,
    lanes::WIDEST,
    particle::{Births, Launcher, Moment, Record, Style},
    prefetch,
    time::Stamp,
};

const LARGEST_PAGE: usize = 1 << PAGE_BITS;
/// Up to this population, one page is enough.
const ONE_PAGE: usize = 512;
/// Memory that has lain idle for this many ticks is returned.
const TRIM_PERIOD: u64 = 300;

#[derive(Debug, Default)]
pub(crate) struct Store {
    /// Oldest first. Most emitters have one, which inline saves a cache miss in every update and draw.
    pages: SmallVec<[Page; 1]>,
    deaths: Deaths,
    /// The records in all pages, dead or alive.
    slots: usize,
    last_death: Stamp,
    /// There is no page to drop and no memory to return before this.
    next_chore: Stamp,
    next_trim: Stamp,
    /// The highest population since the last trim.
    peak: usize,
    /// The next page of a sweep that is under way.
    sweep: Option<usize>,
    /// The dead stay until a step has reported them, and only a step keeps house.
    pub is_stepped: bool,
    /// The memory of dropped pages.
    spares: SmallVec<[Vec<Record>; 1]>,
}

impl Store {
    #[inline]
    pub fn pages(&self) -> &[Page] {
        &self.pages
    }

    /// Nothing is alive from this moment on.
    #[inline]
    pub fn last_death(&self) -> Stamp {
        self.last_death
    }

    pub fn count(&self, now: Stamp) -> usize {
        self.deaths.count_after(now)
    }

    /// As [`count`](Self::count), but quicker, for a caller that will never ask about an earlier moment.
    #[inline]
    pub fn settle(&mut self, now: Stamp) -> usize {
        self.deaths.expire(now);
        self.deaths.len()
    }

    /// No death comes before this.
    pub fn earliest_death(&self) -> Stamp {
        self.deaths.earliest()
    }

    /// Starts to fetch the memory that a launch would write.
    #[inline]
    pub fn expect_births(&self) {
        self.pages.last().into_iter().for_each(|page| prefetch::end_of(&page.records));
        self.deaths.expect_more();
    }

    /// Adds `births`, straight after [`settle`](Self::settle) for `now`, which is near their time. A stream gives the population that it
    /// will reach as `expected`, so that memory is sized once.
    pub fn launch(&mut self, now: Stamp, launcher: &Launcher, style: &Arc<Style>, births: &Births, expected: usize) {
        // A page that died long ago must go before it is added to, since its wrapping ticks could come round again.
        if now >= self.next_chore && !self.is_stepped {
            self.drop_dead_pages(now);
        }
        let population = expected.max(self.deaths.len() + births.count as usize);
        self.peak = self.peak.max(population);
        self.deaths.make_room(now, Stamp(now.max(births.time).0 + Stamp::at_tick(launcher.longest_life).0), population);
        let (origins, reach) = launcher.bounds(births, style);
        let first_death = Stamp(now.min(births.time).0 + launcher.shortest_life.0);

        let mut born = 0;
        while born < births.count {
            let wanted = (births.count - born) as usize;
            if !self.pages.last().is_some_and(|page| page.room() > 0 && Arc::ptr_eq(&page.style, style)) {
                self.make_room(now, style, wanted, expected, population);
            }
            let Some(page) = self.pages.last_mut() else { return };
            let (start, count, mut last_death) = (page.records.len(), wanted.min(page.room()), now);
            // One pass over many new records is the quickest, but for a few it would wait for the page's cold memory.
            let few = count < WIDEST;
            launcher.launch(
                births,
                born..born + count as u32,
                #[inline(always)]
                |records| {
                    if few {
                        last_death = last_death.max(note_deaths::<1>(&mut self.deaths, records, now));
                    }
                    page.records.extend_from_slice(records);
                },
            );
            if !few {
                last_death = note_deaths::<BUNCH>(&mut self.deaths, &page.records[start..], now);
            }
            page.cover(origins, reach, [first_death, last_death]);
            self.next_chore = self.next_chore.min(page.last_death);
            self.last_death = self.last_death.max(last_death);
            self.slots += count;
            born += count as u32;
        }
    }

    /// Leaves a page of `style` with room in it at the end.
    fn make_room(&mut self, now: Stamp, style: &Arc<Style>, wanted: usize, expected: usize, population: usize) {
        let roomy = size_class(population + population / 2);
        match self.pages.last_mut() {
            Some(last) if !Arc::ptr_eq(&last.style, style) => last.set_capacity(size_class(last.records.len())),
            Some(last) if population <= ONE_PAGE => {
                if !self.is_stepped {
                    self.slots -= last.compact(now);
                }
                // Without slack it would soon be compacted again, and uploaded again.
                if last.room() < wanted + last.records.capacity() / 6 {
                    last.set_capacity(roomy.max(last.records.len()));
                }
                if last.room() > 0 {
                    return;
                }
            }
            _ => {}
        }
        let capacity = match population {
            ..=ONE_PAGE if expected > 0 => roomy,
            ..=ONE_PAGE => size_class(wanted),
            _ => (population / 16).next_power_of_two().clamp(128, LARGEST_PAGE),
        };
        if self.spares.last().is_none_or(|spare| spare.capacity() != capacity) {
            self.spares.clear();
            // A stream's number of pages wavers, and an extra one now saves an allocation in some steady frame.
            if expected > ONE_PAGE {
                self.spares.push(Vec::with_capacity(capacity));
            }
            self.pages.push(Page::new(Vec::with_capacity(capacity), style));
        } else {
            self.pages.extend(self.spares.pop().map(|spare| Page::new(spare, style)));
        }
    }

    /// Does an update's share of the housekeeping, after that update's `births`.
    #[inline]
    pub fn tidy(&mut self, now: Stamp, births: usize) {
        if !self.is_stepped {
            self.do_chores(now, births);
        }
    }

    #[inline]
    fn trim_if_due(&mut self, now: Stamp) {
        if now >= self.next_trim {
            self.trim(now);
        }
    }

    #[inline]
    fn do_chores(&mut self, now: Stamp, births: usize) {
        if now >= self.next_chore {
            self.drop_dead_pages(now);
            self.trim_if_due(now);
        }
        if self.slots > 2 * ONE_PAGE {
            self.sweep(now, 4 * births + LARGEST_PAGE);
        }
    }

    fn drop_dead_pages(&mut self, now: Stamp) {
        self.next_chore = self.next_trim;
        let (mut index, sweep) = (0, self.sweep);
        self.pages.retain_mut(|page| {
            index += 1;
            let alive = page.last_death > now && !page.records.is_empty();
            if alive {
                self.next_chore = self.next_chore.min(page.last_death);
            } else {
                self.slots -= page.records.len();
                page.records.clear();
                self.spares.push(std::mem::take(&mut page.records));
                self.sweep = self.sweep.map(|next| next - usize::from(sweep >= Some(index)));
            }
            alive
        });
    }

    /// Goes on with compacting pages and closing the gaps, for up to `budget` records.
    fn sweep(&mut self, now: Stamp, budget: usize) {
        let alive = self.settle(Stamp::at_tick(now.tick()));
        let Some(mut next) = self.sweep.or((2 * self.slots > 3 * alive).then_some(0)) else { return };
        let mut visited = 0;
        while visited < budget {
            let Some((earlier, [page, ..])) = self.pages.split_at_mut_checked(next) else { break };
            visited += page.records.len();
            self.slots -= page.compact(now);
            if let Some(earlier) = earlier.last_mut() {
                page.pour_into(earlier);
            }
            if page.records.is_empty() {
                self.spares.push(self.pages.remove(next).records);
            } else {
                next += 1;
            }
        }
        self.sweep = (next < self.pages.len()).then_some(next);
    }

    /// Returns memory that far exceeds what was lately needed.
    #[cold]
    fn trim(&mut self, now: Stamp) {
        let alive = self.settle(Stamp::at_tick(now.tick()));
        let needed = std::mem::replace(&mut self.peak, alive);
        let held: usize = self.pages.iter().map(|page| &page.records).chain(&self.spares).map(Vec::capacity).sum();
        if needed == 0 || held.max(self.deaths.capacity()) > 4 * needed.max(16) {
            self.spares = SmallVec::new();
            for page in self.pages.iter_mut().filter(|page| page.records.capacity() > 4 * needed) {
                self.slots -= page.compact(now);
                page.set_capacity(size_class(page.records.len()));
            }
            self.pages.shrink_to_fit();
            self.deaths.rebuild(now, now, alive);
        }
        self.next_trim = Stamp::at_tick(now.tick() + TRIM_PERIOD);
        self.drop_dead_pages(now);
    }

    /// Expresses every particle in another frame, leaving it as it looks now.
    pub fn rebase(&mut self, moment: Moment, change: &Transform) {
        if !self.is_stepped {
            self.pages.iter_mut().for_each(|page| self.slots -= page.compact(moment.now));
            self.drop_dead_pages(moment.now);
        }
        self.pages.iter_mut().for_each(|page| page.rebase(moment, change));
    }

    pub fn shift(&mut self, offset: [f32; 3]) {
        self.pages.iter_mut().for_each(|page| page.shift(offset));
    }

    /// Drops every record. The particles still count until they die, if it is known when that is.
    pub fn drop_records(&mut self) {
        if self.deaths.has_horizon() {
            self.deaths = Deaths::default();
        }
        self.drop_dead_pages(Stamp::NEVER);
    }
}

/// Takes `N` at a time, and returns the last of them.
#[inline]
fn note_deaths<const N: usize>(deaths: &mut Deaths, newborn: &[Record], now: Stamp) -> Stamp {
    let (mut last, mut room) = (now, [now; N]);
    for records in newborn.chunks(N) {
        for (death, record) in room.iter_mut().zip(records) {
            *death = Stamp(now.0 + record.life_left(now).max(0) as u64);
            last = last.max(*death);
        }
        deaths.extend(now, &room[..records.len()]);
    }
    last
}

impl Clone for Store {
    fn clone(&self) -> Self {
        Self { pages: self.pages.clone(), deaths: self.deaths.clone(), spares: SmallVec::new(), ..*self }
    }
}
