//! When the live particles will die, which gives their exact count at any moment without a look at the records.

use super::{list::List, wheel::Wheel};
use crate::time::Stamp;

/// Up to this many, a plain list is smaller than a wheel and as quick.
const FEW: usize = 256;

#[derive(Clone, Debug, Default)]
pub(crate) struct Deaths {
    /// Those before the wheel's first bucket, or all of them if there is no wheel.
    soon: List,
    later: Option<Box<Wheel>>,
}

impl Deaths {
    /// Includes any that have passed since the last [`expire`](Self::expire).
    #[inline]
    pub fn len(&self) -> usize {
        self.soon.len() + self.later.as_ref().map_or(0, |wheel| wheel.len())
    }

    pub fn capacity(&self) -> usize {
        self.soon.capacity().max(self.later.as_ref().map_or(0, |wheel| wheel.capacity()))
    }

    pub fn count_after(&self, now: Stamp) -> usize {
        let soon = self.soon.deaths().filter(|death| *death > now).count();
        soon + self.later.as_ref().map_or(0, |wheel| wheel.count_after(now))
    }

    /// No death comes before this.
    #[inline]
    pub fn earliest(&self) -> Stamp {
        self.soon.earliest().min(self.later.as_ref().map_or(Stamp::NEVER, |wheel| wheel.start()))
    }

    /// Forgets the deaths up to and including `now`.
    #[inline]
    pub fn expire(&mut self, now: Stamp) {
        self.soon.expire(now);
        if let Some(wheel) = &mut self.later {
            wheel.turn(now, |death| self.soon.push(death));
        }
    }

    /// Prepares for deaths no later than `latest`, which will bring the total to `population`.
    #[inline]
    pub fn make_room(&mut self, now: Stamp, latest: Stamp, population: usize) {
        match &self.later {
            None if population <= FEW => self.soon.make_room(now, population),
            Some(wheel) if wheel.suits(latest, population) => {}
            _ => self.rebuild(now, latest, population),
        }
    }

    /// Adds deaths that [`make_room`](Self::make_room) was told of.
    #[inline]
    pub fn extend(&mut self, deaths: impl Iterator<Item = Stamp>) {
        match &mut self.later {
            Some(wheel) => wheel.extend(deaths, |death| self.soon.push(death)),
            None => deaths.for_each(|death| self.soon.push(death)),
        }
    }

    /// Moves to storage of the right size for `population`.
    #[cold]
    pub fn rebuild(&mut self, now: Stamp, latest: Stamp, population: usize) {
        let old = std::mem::take(self);
        let all = || old.soon.deaths().chain(old.later.iter().flat_map(|wheel| wheel.deaths()));
        if population > FEW {
            let wheel = Wheel::new(now, all().fold(latest, Stamp::max), population);
            self.soon.make_room(now, wheel.handed_back_at_once(population));
            self.later = Some(Box::new(wheel));
        }
        self.extend(all().filter(|death| *death > now));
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
                let (mut deaths, mut list, mut now) = (Deaths::default(), Vec::new(), Stamp(0));
                for (life_bits, births, wait_bits, noise) in rounds {
                    deaths.expire(now);
                    list.retain(|death| *death > now);
                    prop_assert_eq!(deaths.len(), list.len());
                    prop_assert!(list.iter().all(|death| *death >= deaths.earliest()));

                    let longest = 1 << life_bits;
                    let born = (1..=births).map(|birth| Stamp(now.0 + 1 + birth.wrapping_mul(noise) % longest));
                    deaths.make_room(now, Stamp(now.0 + longest), list.len() + births as usize);
                    deaths.extend(born.clone());
                    list.extend(born);

                    now.0 += noise % (1 << wait_bits);
                    if noise % 3 > 0 {
     now = Stamp::at_tick(now.tick_rounded_up());
    }
                    prop_assert_eq!(deaths.count_after(now), list.iter().filter(|death| **death > now).count());
                }
            }
        }
}
