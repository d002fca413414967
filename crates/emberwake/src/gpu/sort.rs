//! Sorting a solo's particles far to near on the GPU, as `wgsl/sort.wgsl` does it.

use std::ops::Range;

use super::{Texel, WIDTH};
use crate::{draw::Item, store::PAGE_BITS};

/// The entries that one workgroup counts and moves.
const TILE: u32 = 2048;
/// The values of a digit, of which a key has four.
const DIGITS: u32 = 256;
/// Workgroups that share the records of one item.
const SLICES: u32 = 8;
pub(super) const ROW_ENTRIES: u32 = WIDTH * (size_of::<Texel>() / size_of::<u32>()) as u32;

/// A [solo](crate::Batch::solo) whose order the renderer must find, once the frame is scattered.
///
/// It makes the [`dispatches`](Self::dispatches) of [`SORT_SHADER`](super::SORT_SHADER), and then copies its storage
/// buffer from [`FIRST_BYTE`](Self::FIRST_BYTE) on into some whole [`rows`](Self::rows) of the frame texture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sort {
    /// Its number among the list's solos.
    pub solo: usize,
    /// Counted through the layers.
    pub rows: Range<u32>,
    pub(super) items: u32,
    pub(super) records: u32,
    /// Those that draw it.
    pub(super) groups: Range<usize>,
}

impl Sort {
    /// The compute stages of the shader.
    pub const STAGES: [&str; 4] = ["find_keys", "tally", "sum_tallies", "deal"];
    /// Where the result starts in the storage buffer.
    pub const FIRST_BYTE: u64 = 2048;

    pub(super) fn new(solo: usize, items: &[Item], first_group: usize) -> Self {
        let records = items.iter().map(|item| item.page.records.len() as u32).sum::<u32>();
        let groups = first_group..first_group + records.div_ceil(super::QUADS_PER_GROUP) as usize;
        Self { solo, rows: 0..records.div_ceil(ROW_ENTRIES), items: items.len() as u32, records, groups }
    }

    /// How many `u32`s the storage buffer must hold.
    pub fn words(&self) -> u64 {
        let tallies = u64::from(self.records.div_ceil(TILE) * DIGITS);
        Self::FIRST_BYTE / 4 + 2 * u64::from(self.records) + tallies + (u64::from(self.items) << PAGE_BITS)
    }

    /// In order: the number of a stage, and its workgroups in x and y.
    pub fn dispatches(&self) -> impl Iterator<Item = (usize, [u32; 2])> {
        let tiles = [self.records.div_ceil(TILE), 1];
        let round = [(1, tiles), (2, [DIGITS, 1]), (3, tiles)];
        [(0, [self.items, SLICES])].into_iter().chain([round; 4].into_iter().flatten())
    }
}
