//! What the packer hands to a renderer.

use std::ops::Range;

use super::{
    Plan, Shape, Solo, Sort, Texel,
    arrivals::{Arrival, Arrivals},
    layout::{ITEM_TEXELS, ROW_SLOTS, dress_texel, placement_texels, style_head},
};
use crate::{DrawList, draw::Contents, store::size_class};

/// What to upload and draw for one list.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// How many texels its [`pieces`](Packed::pieces) hold.
    pub texels: usize,
    /// How many its [`blocks`](Packed::blocks) hold.
    pub block_texels: usize,
    /// The least that the frame texture can be.
    pub shape: Shape,
    /// The header, new styles, dresses and shaders' parameters.
    pub(super) head: Vec<Texel>,
    pub(super) arrivals: Arrivals,
    /// The tables that follow the arrivals.
    pub(super) scatters: Vec<Texel>,
    pub(super) items: Vec<Texel>,
    pub(super) groups: Vec<Texel>,
    pub(super) small_tables: Vec<Texel>,
    /// What the resident texture must be. When that changes, it [keeps its contents](Shape::moves_to).
    pub resident: Shape,
    /// When this changes, the resident texture starts afresh. Lists packed before that still need the old one.
    pub resident_id: u64,
    /// How many runs of new texels there are to scatter.
    pub runs: u32,
    /// The layers of the resident texture that they go to.
    pub scattered_layers: Vec<u32>,
    /// What to sort once they are there.
    pub sorts: Vec<Sort>,
    /// What to draw after that.
    pub plan: Plan,
}

/// Records for some rows of the resident texture.
#[derive(Clone, Debug)]
pub struct Block<'p> {
    /// Counted through the layers.
    pub rows: Range<u32>,
    /// They start the first row. After them, the rows may be given anything.
    pub texels: &'p [Texel],
}

/// A frame, with the list that it was packed from.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'p> {
    /// What to upload and draw.
    pub frame: &'p Frame,
    pub(super) list: &'p DrawList<'p>,
    /// Two texels for each.
    pub(super) batches: &'p [Texel],
}

impl<'p> Packed<'p> {
    /// The frame texture's contents from its start. Nothing large is copied.
    pub fn pieces(self) -> impl Iterator<Item = &'p [Texel]> {
        let Self { frame, list, .. } = self;
        let joints = bytemuck::cast_slice(list.parts.joints.as_slice());
        let order = list.parts.order.as_chunks().0;
        let tables = [&frame.scatters, &frame.items, &frame.groups, order, &frame.small_tables, joints];
        [&frame.head[..]]
            .into_iter()
            .chain(frame.arrivals.scattered.iter().map(|arrival| arrival.texels(&list.parts.items)))
            .chain(tables)
    }

    /// What to write straight into the resident texture.
    pub fn blocks(self) -> impl ExactSizeIterator<Item = Block<'p>> {
        (0..self.frame.arrivals.blocks.len()).map(move |number| self.block(number))
    }

    /// One of the [`blocks`](Self::blocks).
    ///
    /// # Panics
    /// If there are not so many.
    pub fn block(self, number: usize) -> Block<'p> {
        let arrival @ Arrival { item, first, address } = self.frame.arrivals.blocks[number];
        let slots = size_class(self.list.parts.items[item as usize].page.records.capacity()) as u32 - first;
        Block {
            rows: address / ROW_SLOTS..(address + slots) / ROW_SLOTS,
            texels: arrival.texels(&self.list.parts.items),
        }
    }

    /// The uniform of each [solo](crate::Batch::solo), in order.
    pub fn solos(self) -> impl Iterator<Item = Solo> {
        let Self { frame, list: DrawList { parts, .. }, batches } = self;
        let solos = parts.batches.iter().enumerate().filter_map(|(number, batch)| match &batch.contents {
            Contents::InTurn(items) | Contents::Unsorted(items) => batch.solo().map(|solo| (solo, number, items.start)),
            _ => None,
        });
        solos.map(move |(solo_number, batch, first_item)| {
            let (item, mut solo) = (&parts.items[first_item], Solo::default());
            solo[..2].copy_from_slice(&frame.head[..2]);
            solo[2..4].copy_from_slice(&[frame.items[ITEM_TEXELS * first_item + 1], dress_texel(item)]);
            solo[4..9].copy_from_slice(&style_head(&item.page.style));
            solo[9..14].copy_from_slice(&placement_texels(&parts.placements[item.placement as usize]));
            solo[14..].copy_from_slice(&batches[2 * batch..][..2]);
            if let Some(sort) = frame.sorts.iter().find(|sort| sort.solo == solo_number) {
                sort.amend_header(&mut solo);
            }
            solo
        })
    }
}
