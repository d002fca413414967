//! Asking for memory ahead of its use.
//!
//! Among a thousand emitters, each is cold when its turn comes, and its branches keep the processor from running ahead
//! to the next miss. A hint reads nothing, so it may name any address. These take a third off such an update.

use bytemuck::Pod;
use prefetch_index::prefetch_index;

const LINE: usize = 64;

/// The numbers at some `indices`. WebAssembly has no hints, so there it reads them, and the waits at least overlap.
#[inline(always)]
pub(crate) fn numbers_at(numbers: &[f32], indices: impl Iterator<Item = usize>) {
    if cfg!(target_arch = "wasm32") {
        std::hint::black_box(indices.fold(0, |bits, index| bits ^ numbers.get(index).map_or(0, |it| it.to_bits())));
    } else {
        indices.for_each(|index| prefetch_index(numbers, index));
    }
}

/// So many items from `first` on.
#[inline(always)]
pub(crate) fn run_of<T: Pod>(items: &[T], first: usize, count: usize) {
    lines(bytemuck::cast_slice(items), first * size_of::<T>(), count * size_of::<T>());
}

/// Where the next `push` will write.
#[inline(always)]
pub(crate) fn end_of<T>(items: &[T]) {
    prefetch_index(items, items.len());
    if size_of::<T>() > size_of::<u64>() {
        prefetch_index(items, items.len() + 1);
    }
}

/// For one of many runs that are being filled, which are too many for the processor to follow.
#[inline(always)]
pub(crate) fn line_after<T>(items: &[T], index: usize) {
    prefetch_index(items, index + LINE / size_of::<T>());
}

/// The `T` that lies so many `places` after this one, as it does when a game keeps its emitters in one array.
#[inline(always)]
pub(crate) fn ahead_of<T>(item: &T, places: usize) {
    let start: &[u8] = &[];
    let offset = std::ptr::from_ref(item).addr().wrapping_sub(start.as_ptr().addr()) + places * size_of::<T>();
    lines(start, offset, size_of::<T>());
}

/// As much again as `items`, a little farther on. The processor's own guess stops at the end of each page of memory.
#[inline(always)]
pub(crate) fn beyond<T: Pod>(items: &[T]) {
    const LEAD: usize = 2048;
    lines(bytemuck::cast_slice(items), LEAD, size_of_val(items));
}

#[inline(always)]
fn lines(bytes: &[u8], offset: usize, length: usize) {
    for line in (0..length).step_by(LINE) {
        prefetch_index(bytes, offset + line);
    }
}
