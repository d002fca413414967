//! Ordering an emitter's particles far to near. Ties keep the usual order, newest first.

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Item, Placement};
use crate::{
    bunches::in_bunches,
    lanes::{Limits, WIDEST, transform_point},
    particle::{Motion, RecordLanes},
    store::PAGE_BITS,
};

/// Depths become keys of two digits: four million steps across the cloud, in two passes of a radix sort.
const DIGIT_BITS: u32 = 11;
const DIGITS: usize = 1 << DIGIT_BITS;
const LAST_KEY: u64 = (DIGITS * DIGITS - 1) as u64;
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
                *pair = u64::from(*key) << 32 | u64::from(!(index as u32));
            }
            pairs.sort_unstable();
            order.extend(pairs.iter().map(|pair| entries[!*pair as u32 as usize]));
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

    /// Fills `keys` and `entries` oldest first, and returns how many there are.
    #[inline(always)]
    fn find_keys<S: Simd>(&mut self, simd: S, items: &[Item], first_number: usize, placement: &Placement) -> usize {
        let lanes = RecordLanes::<S>::LEN;
        let lane_numbers = S::u32s::from_fn(simd, |lane| lane as u32);
        let (mut nearest, mut farthest) = (S::f32s::splat(simd, f32::MAX), S::f32s::splat(simd, f32::MIN));
        // The root waits for the next loop, which is short enough for the processor to overlap them.
        let (mut count, is_squared) = (0, placement.lens.is_perspective());
        for (number, item) in items.iter().enumerate().rev() {
            let page_entry = ((first_number + number) << PAGE_BITS) as u32;
            for (block, records) in item.page.records.chunks(lanes).enumerate() {
                let motion = Motion::of(&RecordLanes::load(simd, records), &item.page.style, item.moment);
                let [x, y, z] = transform_point::<S>(&placement.to_view, motion.flight.position);
                let depth = if is_squared { x * x + y * y + z * z } else { z };
                let alive = motion.life_left.simd_gt(0.0) & lane_numbers.simd_lt(records.len() as u32);
                nearest = alive.select(nearest.at_most(depth), nearest);
                farthest = alive.select(farthest.at_least(depth), farthest);

                let entries = lane_numbers + (page_entry + (block * lanes) as u32);
                depth.compress(alive).bitcast::<S::u32s>().store_slice(&mut self.keys[count..count + lanes]);
                entries.compress(alive).store_slice(&mut self.entries[count..count + lanes]);
                count += alive.to_bitmask().count_ones() as usize;
            }
        }

        if is_squared {
            (nearest, farthest) = (nearest.sqrt(), farthest.max(0.0).sqrt());
        }
        let (farthest, last_key) = (farthest.reduce_max(), LAST_KEY as f32);
        let scale = last_key / (farthest - nearest.reduce_min()).max(1e-20);
        for keys in self.keys[..count.next_multiple_of(lanes)].chunks_exact_mut(lanes) {
            let depth: S::f32s = S::u32s::from_slice(simd, keys).bitcast();
            let depth = if is_squared { depth.sqrt() } else { depth };
            let key = ((-depth + farthest) * scale).at_most(last_key).to_int::<S::i32s>();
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
    in_bunches(
        keys.len(),
        |index| keys[index] as usize,
        |key| {
            starts[0][key % DIGITS] += 1;
            starts[1][(key >> DIGIT_BITS) % DIGITS] += 1;
        },
        |_, ()| {},
    );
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
    let (last, entries) = (keys.len() - 1, &entries[..keys.len()]);
    in_bunches(
        keys.len(),
        |index| {
            let (key, entry) = (u64::from(keys[last - index]), u64::from(entries[last - index]));
            entry << (2 * DIGIT_BITS) | (key & LAST_KEY)
        },
        |bits| claim(bits, 0),
        |bits, place| halfway[place] = word(bits >> DIGIT_BITS),
    );
    in_bunches(
        halfway.len(),
        |index| halfway[index].into(),
        |bits| claim(bits, 1),
        |bits, place| sorted[place] = (bits >> DIGIT_BITS) as u32,
    );
}
