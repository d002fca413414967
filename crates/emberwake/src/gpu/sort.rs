//! Finding which of a solo's particles show, and their order, on the GPU, as `wgsl/sort.wgsl` does it.

use std::ops::Range;

use super::{Host, QUADS_PER_GROUP, Solo, Texel, WIDTH};
use crate::{
    DrawList,
    draw::{Item, Placement},
    store::PAGE_BITS,
};

/// The entries that one workgroup counts and moves.
const TILE: u32 = 2048;
/// The values of a digit.
const DIGITS: u32 = 256;
/// One for each digit of a key. The last is enough to put what does not show after all that does.
const ROUNDS: u32 = 4;
/// Workgroups that share the records of one item.
const SLICES: u32 = 8;
pub(super) const ROW_ENTRIES: u32 = WIDTH * (size_of::<Texel>() / size_of::<u32>()) as u32;

/// With fewer records, sifting saves less than its dispatches cost.
const WORTH_SIFTING: u32 = 1 << 16;
/// In pixels: twice the farthest that a rasteriser with the usual 8 bits below the pixel moves a corner.
const SNAPPING: f32 = 1.0 / 256.0;

/// A [solo](crate::Batch::solo) whose order the renderer must find, once the frame is scattered. What is dead, out of
/// view or between the pixels' centres goes last. The rest go far to near or, if the solo is only being *sifted*, stay
/// in turn.
///
/// The renderer makes the [`dispatches`](Self::dispatches) of [`SORT_SHADER`](super::SORT_SHADER). Then it copies its
/// storage buffer from [`FIRST_BYTE`](Self::FIRST_BYTE) on into some whole [`rows`](Self::rows) of the frame texture,
/// and keeps the [`DRAW_BYTES`](Self::DRAW_BYTES).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sort {
    /// Its number among the list's solos.
    pub solo: usize,
    pub(super) first_row: u32,
    pub(super) records: u32,
    items: Range<u32>,
    /// Those that draw it.
    pub(super) groups: Range<usize>,
    first_round: u32,
    /// How far from a pixel's centre a sprite can be, and still show in it.
    slack: f32,
}

impl Sort {
    /// The compute stages of the shader.
    pub const STAGES: [&str; 4] = ["find_keys", "tally", "sum_tallies", "deal"];
    /// Where the storage buffer holds the arguments of an indexed, indirect draw that leaves out what went last.
    pub const DRAW_BYTES: Range<u64> = 0..20;
    /// Where the order starts in the storage buffer.
    pub const FIRST_BYTE: u64 = 2048;

    /// `None` if the host cannot do it, or if a solo that needs no sorting would gain nothing.
    pub(super) fn new(
        solo: usize,
        list: &DrawList,
        items: Range<usize>,
        by_depth: bool,
        first_group: usize,
        host: Host,
    ) -> Option<Self> {
        let pages = &list.parts.items[items.clone()];
        let records = pages.iter().map(|item| item.page.records.len() as u32).sum::<u32>();
        let sort = Self {
            solo,
            first_row: 0,
            records,
            items: items.start as u32..items.end as u32,
            groups: first_group..first_group + records.div_ceil(QUADS_PER_GROUP) as usize,
            first_round: if by_depth { 0 } else { ROUNDS - 1 },
            slack: if host.is_multisampled { 0.5 + SNAPPING } else { SNAPPING },
        };
        // Sifting poses each particle once, and saves four vertices for each that it drops.
        let pays = || {
            let typical = &pages[pages.len() / 2];
            host.sifts
                && records >= WORTH_SIFTING
                && !host.is_multisampled
                && share_on_pixels(typical, &list.parts.placements[typical.placement as usize]) < 0.75
        };
        (sort.words() <= host.sorting_room.into() && (by_depth || pays())).then_some(sort)
    }

    /// Counted through the layers.
    pub fn rows(&self) -> Range<u32> {
        self.first_row..self.first_row + self.records.div_ceil(ROW_ENTRIES)
    }

    /// How many `u32`s the storage buffer must hold.
    pub fn words(&self) -> u64 {
        let tallies = u64::from(self.records.div_ceil(TILE) * DIGITS);
        Self::FIRST_BYTE / 4 + 2 * u64::from(self.records) + tallies + ((self.items.len() as u64) << PAGE_BITS)
    }

    /// In order: the number of a stage, and its workgroups in x and y.
    pub fn dispatches(&self) -> impl Iterator<Item = (usize, [u32; 2])> {
        let tiles = [self.records.div_ceil(TILE), 1];
        let rounds = (self.first_round..ROUNDS).flat_map(move |_| [(1, tiles), (2, [DIGITS, 1]), (3, tiles)]);
        [(0, [self.items.len() as u32, SLICES])].into_iter().chain(rounds)
    }

    /// Its groups count from 0, as not every device can start an indirect draw elsewhere. The shader's `Job` takes the
    /// place of the tables that particles do not read.
    pub(super) fn amend_header(&self, solo: &mut Solo) {
        solo[0][1] += self.groups.start as u32;
        solo[1][1..].copy_from_slice(&[self.items.start, self.first_round, self.slack.to_bits()]);
    }
}

/// Roughly what share of the living particles like this item's cover the centre of any pixel.
fn share_on_pixels(Item { page, .. }: &Item, placement: &Placement) -> f32 {
    const AGES: [f32; 4] = [0.125, 0.375, 0.625, 0.875];
    let zoom = placement.zoom_in(page.bounds());
    let share_at = |spent| (page.style.usual_size(spent) * zoom).min(glam::Vec2::ONE).element_product();
    AGES.into_iter().map(share_at).sum::<f32>() / AGES.len() as f32
}
