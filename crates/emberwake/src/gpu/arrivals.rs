//! The records that a frame uploads, and which of the two ways each takes.

use super::{Texel, layout::ROW_SLOTS, residence::OWN_ROWS_FROM};
use crate::{bunches::keep_unpredictably, draw::Item, store::Page};

/// With fewer new records than this, one write and a pass cost less than a write for each page.
const WORTH_BLOCKS: u32 = 1 << 13;
const NO_NEWS: u32 = u32::MAX;

#[derive(Clone, Copy, Debug)]
pub(super) struct Arrival {
    pub item: u32,
    /// It is the records from this one to the end of the item's page.
    pub first: u32,
    /// The slot that the first goes to.
    pub address: u32,
}

#[derive(Debug, Default)]
pub(super) struct Arrivals {
    /// Those that travel in the frame texture.
    pub scattered: Vec<Arrival>,
    /// Those that go straight to the resident texture. Each starts a row.
    pub blocks: Vec<Arrival>,
    records_in_blocks: u32,
}

impl Arrival {
    #[inline]
    pub fn texels<'a>(self, items: &[Item<'a>]) -> &'a [Texel] {
        bytemuck::cast_slice(&items[self.item as usize].page.records[self.first as usize..])
    }
}

impl Arrivals {
    pub fn clear(&mut self) {
        self.scattered.clear();
        self.blocks.clear();
        self.records_in_blocks = 0;
    }

    /// For an item whose page lies at `address`, where so many of its records are `uploaded` already.
    #[inline]
    pub fn add(&mut self, item: u32, page: &Page, address: u32, uploaded: u32) {
        let news = (page.records.len() as u32).saturating_sub(uploaded);
        let arrival = Arrival { item, first: uploaded, address: address.saturating_add(uploaded) };
        // A block sends the start of its first row again, so it suits a page that is all new or has much news.
        if page.records.capacity() >= OWN_ROWS_FROM && news >= if uploaded == 0 { 1 } else { ROW_SLOTS } {
            self.blocks.push(arrival);
            self.records_in_blocks += news;
        } else {
            // Which pages have news is random. With no branch on it, the cache misses of many lookups overlap.
            self.scattered.push(Arrival { item: if news > 0 { item } else { NO_NEWS }, ..arrival });
        }
    }

    /// After the last item. Returns how many texels the blocks hold.
    pub fn finish(&mut self, items: &[Item]) -> usize {
        keep_unpredictably(&mut self.scattered, |arrival| arrival.item != NO_NEWS);
        if self.records_in_blocks < WORTH_BLOCKS {
            self.scattered.append(&mut self.blocks);
        }
        let to_row_start = |block: &mut Arrival| {
            let spare = block.first % ROW_SLOTS;
            (block.first, block.address) = (block.first - spare, block.address - spare);
            block.texels(items).len()
        };
        self.blocks.iter_mut().map(to_row_start).sum()
    }
}
