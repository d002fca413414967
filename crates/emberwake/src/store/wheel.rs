//! A timing wheel: deaths sorted into buckets of time, so that a whole bucket is forgotten in one step.
//!
//! Bucket number `n` holds the stamps above `n << shift`, up to and including `(n + 1) << shift`. Buckets are a tick
//! wide where the population is worth it, so a count on a tick never looks inside one.

use crate::{prefetch, time::Stamp};

/// Deaths that make a bucket worth having.
const PER_BUCKET: usize = 16;
const MOST_BUCKETS: usize = 4096;
/// Deaths that are filed together.
pub(super) const BUNCH: usize = 32;
const NONE: u32 = u32::MAX;

#[derive(Clone, Debug)]
pub(super) struct Wheel {
    shift: u32,
    /// The number of the earliest bucket.
    first: u64,
    buckets: Vec<Bucket>,
    /// Each death, as its distance from its bucket's start, in chunks.
    offsets: Vec<u32>,
    /// A power of two. Starting a chunk is a cache miss, so large populations have long ones.
    chunk_len: usize,
    /// The chunk after each, in its bucket or among the free.
    links: Vec<u32>,
    free: u32,
    len: usize,
}

/// A list of chunks, of which only the newest may be partly filled.
#[derive(Clone, Copy, Debug, Default)]
struct Bucket {
    newest: u32,
    oldest: u32,
    len: u32,
}

impl Wheel {
    pub fn new(now: Stamp, latest: Stamp, population: usize) -> Self {
        let span = latest.0.saturating_sub(now.0);
        let buckets_at = |shift: u32| ((span >> shift) as usize + 3).next_power_of_two();
        let affordable = (population / PER_BUCKET).next_power_of_two().min(MOST_BUCKETS);
        let shift =
            (Stamp::FRACTION_BITS..u32::BITS).find(|shift| buckets_at(*shift) <= affordable).unwrap_or(u32::BITS);
        let chunk_len = (population / buckets_at(shift) / 16).next_power_of_two().clamp(8, 512);
        let chunks = (population + population / 8) / chunk_len + buckets_at(shift);
        Self {
            shift,
            first: now.0 >> shift,
            buckets: vec![Bucket::default(); buckets_at(shift)],
            offsets: Vec::with_capacity(chunks * chunk_len),
            chunk_len,
            links: Vec::with_capacity(chunks),
            free: NONE,
            len: 0,
        }
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    pub fn capacity(&self) -> usize {
        self.offsets.capacity()
    }

    /// A generous guess at how many deaths a turn on a tick hands back, for a steady `population`.
    pub fn handed_back_at_once(&self, population: usize) -> usize {
        if self.shift == Stamp::FRACTION_BITS { 0 } else { 8 * population / self.buckets.len() }
    }

    /// The earliest death that it could hold.
    pub fn start(&self) -> Stamp {
        Stamp((self.first << self.shift) + 1)
    }

    /// Whether it reaches as far as `latest`, in buckets fine enough for `population`.
    #[inline]
    pub fn suits(&self, latest: Stamp, population: usize) -> bool {
        let count = self.buckets.len();
        let finest = self.shift == Stamp::FRACTION_BITS || count == MOST_BUCKETS;
        latest.0 <= (self.first + count as u64) << self.shift && (finest || population <= 4 * PER_BUCKET * count)
    }

    /// Adds deaths, and hands back those that have come by `now` or come before its first bucket.
    #[inline]
    pub fn extend(&mut self, now: Stamp, deaths: &[Stamp], mut too_soon: impl FnMut(Stamp)) {
        let (shift, mask, chunk_len) = (self.shift, self.buckets.len() - 1, self.chunk_len as u32);
        let (threshold, mut room) = (now.0.max(self.first << shift), [[0; 2]; BUNCH]);
        // In stages, for the reason that `bunches` gives.
        for deaths in deaths.chunks(BUNCH) {
            let mut count = 0;
            for &death in deaths {
                if death.0 <= threshold {
                    too_soon(death);
                    continue;
                }
                let (number, offset) = ((death.0 - 1) >> shift, (death.0 - 1) & ((1 << shift) - 1));
                room[count % BUNCH] = [(number as usize & mask) as u32, offset as u32];
                count += 1;
            }
            let mut buckets = &mut self.buckets[..];
            for [place, _] in &mut room[..count] {
                let index = *place as usize;
                let filled = buckets[index].len & (chunk_len - 1);
                if filled == 0 {
                    self.add_chunk(index);
                    buckets = &mut self.buckets[..];
                }
                let bucket = &mut buckets[index];
                (*place, bucket.len) = (bucket.newest * chunk_len + filled, bucket.len + 1);
            }
            let offsets = &mut self.offsets[..];
            for &[place, offset] in &room[..count] {
                offsets[place as usize] = offset;
                prefetch::line_after(offsets, place as usize);
            }
            self.len += count;
        }
    }

    #[cold]
    fn add_chunk(&mut self, bucket: usize) {
        if self.free == NONE {
            self.free = self.links.len() as u32;
            self.offsets.resize(self.offsets.len() + self.chunk_len, 0);
            self.links.push(NONE);
        }
        let (chunk, bucket) = (self.free, &mut self.buckets[bucket]);
        self.free = std::mem::replace(&mut self.links[chunk as usize], bucket.newest);
        bucket.newest = chunk;
        if bucket.len == 0 {
            bucket.oldest = chunk;
        }
    }

    /// Drops every bucket that began before `now`, and hands back those of its deaths that are still to come.
    pub fn turn(&mut self, now: Stamp, mut still_to_come: impl FnMut(Stamp)) {
        while self.len > 0 && self.first << self.shift < now.0 {
            if (self.first + 1) << self.shift > now.0 {
                self.deaths_in(self.first).filter(|death| *death > now).for_each(&mut still_to_come);
            }
            let index = self.index(self.first);
            let bucket = std::mem::take(&mut self.buckets[index]);
            if bucket.len > 0 {
                self.links[bucket.oldest as usize] = std::mem::replace(&mut self.free, bucket.newest);
                self.len -= bucket.len as usize;
            }
            self.first += 1;
        }
        self.first = self.first.max(now.0 >> self.shift);
    }

    pub fn count_after(&self, now: Stamp) -> usize {
        let begun = self.numbers().take_while(|number| number << self.shift < now.0);
        let passed = begun.map(|number| match (number + 1) << self.shift {
            end if end <= now.0 => self.buckets[self.index(number)].len as usize,
            _ => self.deaths_in(number).filter(|death| *death <= now).count(),
        });
        self.len - passed.sum::<usize>()
    }

    pub fn deaths(&self) -> impl Iterator<Item = Stamp> {
        self.numbers().flat_map(|number| self.deaths_in(number))
    }

    pub fn deaths_from_buckets_before(&self, end: Stamp) -> impl Iterator<Item = Stamp> {
        self.numbers().take_while(move |number| number << self.shift < end.0).flat_map(|number| self.deaths_in(number))
    }

    fn numbers(&self) -> std::ops::Range<u64> {
        self.first..self.first + self.buckets.len() as u64
    }

    fn index(&self, number: u64) -> usize {
        number as usize & (self.buckets.len() - 1)
    }

    fn deaths_in(&self, number: u64) -> impl Iterator<Item = Stamp> {
        let Bucket { newest: mut chunk, len, .. } = self.buckets[self.index(number)];
        let mut left = len as usize;
        let filled_parts = std::iter::from_fn(move || {
            let filled = left.checked_sub(1)? % self.chunk_len + 1;
            let part = &self.offsets[chunk as usize * self.chunk_len..][..filled];
            (chunk, left) = (self.links[chunk as usize], left - filled);
            Some(part)
        });
        filled_parts.flatten().map(move |offset| Stamp((number << self.shift) + 1 + u64::from(*offset)))
    }
}
