//! Loops whose writes go to places that depend on what they read.
//!
//! A processor that is hardened against speculative store bypass, as those of most cloud machines are, lets no load pass
//! a store whose address is still unknown. Taking a few things through each stage before the next halves the time of a
//! radix sort there.

const BUNCH: usize = 6;

/// Reads things 0 to `count`, finds a place for each, and writes it there, with each stage in order.
#[inline(always)]
pub(crate) fn in_bunches<T: Copy, Place>(
    count: usize,
    read: impl Fn(usize) -> T,
    mut place: impl FnMut(T) -> Place,
    mut write: impl FnMut(T, Place),
) {
    // WebAssembly is downloaded, and one loop is smaller.
    let bunched = if cfg!(target_arch = "wasm32") { 0 } else { count - count % BUNCH };
    for first in (0..bunched / BUNCH).map(|bunch| bunch * BUNCH) {
        let things: [T; BUNCH] = std::array::from_fn(|index| read(first + index));
        things.into_iter().zip(things.map(&mut place)).for_each(|(thing, place)| write(thing, place));
    }
    (bunched..count).map(read).for_each(|thing| write(thing, place(thing)));
}

/// As `retain`, with no branch: deaths are random, so one would often be mispredicted. Returns how many went.
#[inline]
pub(crate) fn keep_unpredictably<T: Copy>(items: &mut Vec<T>, keep: impl Fn(&T) -> bool) -> usize {
    let (all, mut kept) = (&mut items[..], 0);
    for first in (0..all.len()).step_by(u64::BITS as usize) {
        let bunch = first..all.len().min(first + u64::BITS as usize);
        let mut verdicts = all[bunch.clone()].iter().rfold(0, |bits, item| bits << 1 | u64::from(keep(item)));
        for index in bunch {
            all[kept] = all[index];
            (kept, verdicts) = (kept + (verdicts & 1) as usize, verdicts >> 1);
        }
    }
    let before = items.len();
    items.truncate(kept);
    before - kept
}
