//! When the live particles will die, which gives their exact count at any moment without a look at the records.

use super::{list::List, wheel::Wheel};
use crate::time::Stamp;

/// Up to this many, a plain list is smaller than a wheel and as quick.
const FEW: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Deaths {
    /// Those before the wheel's first bucket, or all of them if there is no wheel.
    soon: List,
    later: Later,
}

#[derive(Clone, Debug, Default)]
enum Later {
    #[default]
    None,
    Wheel(Box<Wheel>),
    /// On the per-tick path: those after this moment are only counted, and the count is made afresh when it comes.
    Counted(Stamp, u32),
}

impl Deaths {
    #[inline]
    fn wheel(&self) -> Option<&Wheel> {
        if let Later::Wheel(wheel) = &self.later { Some(wheel) } else { None }
    }

    #[inline]
    fn counted(&self) -> usize {
        if let Later::Counted(_, count) = self.later { count as usize } else { 0 }
    }

    pub fn has_horizon(&self) -> bool {
        matches!(self.later, Later::Counted(..))
    }

    /// Starts again with `total` deaths, of which only those up to `horizon` are known.
    pub fn restart(&mut self, horizon: Stamp, total: usize, known: impl Iterator<Item = Stamp>) {
        self.soon.clear(horizon.tick().saturating_sub(1));
        known.for_each(|death| self.soon.push(death));
        self.later = Later::Counted(horizon, (total - self.soon.len()) as u32);
    }

    /// Those up to `end`, in no order. Some may have passed.
    pub fn up_to(&self, end: Stamp) -> impl Iterator<Item = Stamp> {
        let later = self.wheel().into_iter().flat_map(move |wheel| wheel.deaths_from_buckets_before(end));
        self.soon.deaths().chain(later).filter(move |death| *death <= end)
    }

    /// Includes any that have passed since the last [`expire`](Self::expire).
    #[inline]
    pub fn len(&self) -> usize {
        self.soon.len() + self.counted() + self.wheel().map_or(0, |wheel| wheel.len())
    }

    pub fn capacity(&self) -> usize {
        self.soon.capacity().max(self.wheel().map_or(0, |wheel| wheel.capacity()))
    }

    pub fn count_after(&self, now: Stamp) -> usize {
        let soon = self.soon.deaths().filter(|death| *death > now).count();
        soon + self.counted() + self.wheel().map_or(0, |wheel| wheel.count_after(now))
    }

    /// No death comes before this.
    #[inline]
    pub fn earliest(&self) -> Stamp {
        self.soon.earliest().min(match &self.later {
            Later::None => Stamp::NEVER,
            Later::Wheel(wheel) => wheel.start(),
            Later::Counted(horizon, _) => Stamp(horizon.0 + 1),
        })
    }

    /// Forgets the deaths up to and including `now`.
    #[inline]
    pub fn expire(&mut self, now: Stamp) {
        self.soon.expire(now);
        if let Later::Wheel(wheel) = &mut self.later {
            wheel.turn(now, |death| self.soon.push(death));
        }
    }

    #[inline]
    pub fn expect_more(&self) {
        self.soon.expect_more();
    }

    /// Prepares for deaths no later than `latest`, which will bring the total to `population`.
    #[inline]
    pub fn make_room(&mut self, now: Stamp, latest: Stamp, population: usize) {
        match &self.later {
            Later::None if population <= FEW => self.soon.make_room(now, population),
            Later::Counted(..) => self.soon.make_room(now, population.min(FEW) + population / 8),
            Later::Wheel(wheel) if wheel.suits(latest, population) => {}
            _ => self.rebuild(now, latest, population),
        }
    }

    /// Adds those that come after `now`. [`make_room`](Self::make_room) was told of them.
    #[inline(always)]
    pub fn extend(&mut self, now: Stamp, deaths: &[Stamp]) {
        let mut keep = |death| {
            if death > now {
                self.soon.push(death);
            }
        };
        match &mut self.later {
            Later::Wheel(wheel) => wheel.extend(now, deaths, keep),
            Later::None => deaths.iter().copied().for_each(keep),
            Later::Counted(horizon, count) => {
                deaths.iter().for_each(|&death| if death > now.max(*horizon) { *count += 1 } else { keep(death) })
            }
        }
    }

    /// Moves to storage of the right size for `population`.
    #[cold]
    pub fn rebuild(&mut self, now: Stamp, latest: Stamp, population: usize) {
        if self.has_horizon() {
            return self.soon.shrink();
        }
        let old = std::mem::take(self);
        let all: Vec<_> = old.soon.deaths().chain(old.wheel().into_iter().flat_map(|wheel| wheel.deaths())).collect();
        if population > FEW {
            let wheel = Wheel::new(now, all.iter().copied().fold(latest, Stamp::max), population);
            self.soon.make_room(now, wheel.handed_back_at_once(population));
            self.later = Later::Wheel(Box::new(wheel));
        }
        self.extend(now, &all);
    }
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn the_count_is_that_of_a_plain_list(rounds in prop::collection::vec((0..39_u32, prop_oneof![0..9_u64, 0..900_u64], prop_oneof![0..36_u32, 16..20_u32], any::<u64>()), 1..30)) {
            let (mut deaths, mut list, mut now) = (Deaths::default(), Vec::<Stamp>::new(), Stamp(0));
            for (life_bits, births, wait_bits, noise) in rounds {
                deaths.expire(now);
                list.retain(|death| *death > now);
                prop_assert_eq!(deaths.len(), list.len());
                prop_assert!(list.iter().all(|death| *death >= deaths.earliest()));

                let longest = 1 << life_bits;
                let born: Vec<_> = (1..=births).map(|birth| Stamp(now.0 + birth.wrapping_mul(noise) % (longest + 1))).collect();
                deaths.make_room(now, Stamp(now.0 + longest), list.len() + born.len());
                deaths.extend(now, &born);
                list.extend(born.iter().filter(|death| **death > now));
                prop_assert_eq!(deaths.len(), list.len());

                now.0 += noise % (1 << wait_bits);
                if noise % 3 > 0 {
                    now = Stamp::at_tick(now.tick_rounded_up());
                }
                prop_assert_eq!(deaths.count_after(now), list.iter().filter(|death| **death > now).count());
            }
        }
    }
}
