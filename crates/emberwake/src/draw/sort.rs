//! Ordering an emitter's particles far to near. Ties keep the usual order, newest first.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Item, Placement};
use crate::{
    lanes::{WIDEST, transform_point},
    particle::{Motion, RecordLanes},
    store::PAGE_BITS,
};

/// Depths become keys of two digits: four million steps across the cloud, in two passes of a radix sort.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
/// Below this many particles, comparing them beats clearing the radix sort's tables.
const FEW: usize = 300;

#[derive(Debug, Default)]
pub(super) struct Sorter {
    /// Of the live particles: first the bits of their depths, then their keys.
    keys: Vec<u32>,
    entries: Vec<u32>,
    /// Room to sort in.
    pairs: Vec<u64>,
}

impl Sorter {
    /// Appends an entry for each live particle to `order`. Items are numbered from `first_number`.
    pub fn far_to_near(&mut self, items: &[Item], first_number: usize, placement: &Placement, order: &mut Vec<u32>) {
        // Sized by capacity, which holds still while the count wavers.
        let room = items.iter().map(|item| item.page.records.capacity()).sum::<usize>();
        if self.pairs.len() < room {
            self.keys.resize(room + WIDEST, 0);
            self.entries.resize(room + WIDEST, 0);
            self.pairs.resize(room, 0);
        }
        let count = dispatch!(Level::new(), simd => self.find_keys(simd, items, first_number, placement));
        let (keys, entries, pairs) = (&self.keys[..count], &self.entries[..count], &mut self.pairs[..count]);
        order.reserve(room);

        if count < FEW {
            for (index, (pair, key)) in pairs.iter_mut().zip(keys).enumerate() {
                *pair = u64::from(*key) << 32 | index as u64;
            }
            pairs.sort_unstable();
            order.extend(pairs.iter().map(|pair| entries[*pair as u32 as usize]));
        } else {
            let start = order.len();
            order.resize(start + count, 0);
            let sorted = &mut order[start..];
            // Half the memory stays in the cache that much better.
            if first_number + items.len() <= 1 << (u32::BITS - DIGIT_BITS - PAGE_BITS) {
                radix_sort(keys, entries, &mut bytemuck::cast_slice_mut(pairs)[..count], sorted, |word| word as u32);
            } else {
                radix_sort(keys, entries, pairs, sorted, |word| word);
            }
        }
    }

    /// Fills `keys` and `entries` newest first, and returns how many there are.
    #[inline(always)]
    fn find_keys<S: Simd>(&mut self, simd: S, items: &[Item], first_number: usize, placement: &Placement) -> usize {
        let lanes = RecordLanes::<S>::LEN;
        let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
        let (mut nearest, mut farthest) = (S::f32s::splat(simd, f32::MAX), S::f32s::splat(simd, f32::MIN));
        let mut count = 0;
        for (number, item) in items.iter().enumerate() {
            let page_entry = ((first_number + number) << PAGE_BITS) as u32;
            for (block, records) in item.page.records.chunks(lanes).enumerate().rev() {
                let motion = Motion::of(&RecordLanes::load(simd, records), &item.page.style, item.moment);
                let [x, y, z] = transform_point::<S>(&placement.to_view, motion.flight.position);
                let depth = if placement.lens.is_perspective() { (x * x + y * y + z * z).sqrt() } else { z };
                let alive = motion.life_left.simd_gt(0.0) & lane_numbers.simd_lt(records.len() as u32);
                nearest = alive.select(nearest.min(depth), nearest);
                farthest = alive.select(farthest.max(depth), farthest);

                let (alive, entries) =
                    (alive.reverse(), (lane_numbers + (page_entry + (block * lanes) as u32)).reverse());
                depth.reverse().compress(alive).bitcast::<S::u32s>().store_slice(&mut self.keys[count..count + lanes]);
                entries.compress(alive).store_slice(&mut self.entries[count..count + lanes]);
                count += alive.to_bitmask().count_ones() as usize;
            }
        }

        let (farthest, last_key) = (farthest.reduce_max(), (DIGITS * DIGITS - 1) as f32);
        let scale = last_key / (farthest - nearest.reduce_min()).max(1e-20);
        for keys in self.keys[..count.next_multiple_of(lanes)].chunks_exact_mut(lanes) {
            let depth: S::f32s = S::u32s::from_slice(simd, keys).bitcast();
            let key = ((-depth + farthest) * scale).min(last_key).to_int::<S::i32s>();
            key.bitcast::<S::u32s>().store_slice(keys);
        }
        count
    }
}

/// A `Word` holds an entry above its key's high digit.
fn radix_sort<Word: Copy + Into<u64>>(
    keys: &[u32],
    entries: &[u32],
    halfway: &mut [Word],
    sorted: &mut [u32],
    word: impl Fn(u64) -> Word,
) {
    let mut starts = [[0_u32; DIGITS]; 2];
    for &key in keys {
        starts[0][key as usize % DIGITS] += 1;
        starts[1][(key >> DIGIT_BITS) as usize % DIGITS] += 1;
    }
    for counts in &mut starts {
        let mut total = 0;
        for count in counts {
            total += std::mem::replace(count, total);
        }
    }
    let mut claim = |digit: u64, place: usize| {
        let start = &mut starts[place][digit as usize % DIGITS];
        *start += 1;
        *start as usize - 1
    };
    for (&key, &entry) in keys.iter().zip(entries) {
        let high_digit = (key >> DIGIT_BITS) % DIGITS as u32;
        halfway[claim(key.into(), 0)] = word(u64::from(entry) << DIGIT_BITS | u64::from(high_digit));
    }
    for &word in &*halfway {
        sorted[claim(word.into(), 1)] = (word.into() >> DIGIT_BITS) as u32;
    }
}
