//! From a draw list to the texels of one frame.

use std::ops::Range;

use super::{
    LAYER_ROWS, LAYER_TEXELS, QUADS_PER_GROUP, Texel, WIDTH,
    layout::{HEADER_TEXELS, SLOT_TEXELS, placement_texels, push_style, push_words, style_slots},
    residence::Residence,
};
use crate::{
    Batch, DrawList,
    draw::{Contents, Item},
    particle::Style,
};

/// The array layers that WebGL 2 and WebGPU both promise.
const MOST_LAYERS: u32 = 256;
const MOST_TEXELS: usize = (MOST_LAYERS * LAYER_TEXELS) as usize;

/// One renderer's memory of what it has uploaded. Replace it with a new one whenever the resident texture is lost.
#[derive(Debug, Default)]
pub struct Packer {
    residence: Residence,
    frame: Frame,
    /// Tables that follow the arrivals in the frame's texels.
    runs: Vec<Texel>,
    items: Vec<Texel>,
    groups: Vec<Texel>,
    /// Items with records to upload: the item, the first of those records, and its address.
    behind: Vec<[u32; 3]>,
}

/// What to upload and draw for one list.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// The frame texture's contents from its start, in whole rows.
    pub texels: Vec<Texel>,
    /// How many rows the resident texture must have, counted through its layers. It keeps its contents when it grows.
    pub resident_rows: u32,
    /// How many runs of new texels there are to scatter.
    pub runs: u32,
    /// The layers of the resident texture that they go to.
    pub scattered_layers: Vec<u32>,
    /// One for each batch of the list, in order.
    pub draws: Vec<Draw>,
}

impl Frame {
    /// How many rows the frame texture needs, counted through its layers.
    pub fn rows(&self) -> u32 {
        rows_for(self.texels.len() as u32)
    }
}

/// An indexed, instanced draw with [`quad_indices`](super::quad_indices).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// The indices to draw.
    pub indices: Range<u32>,
    /// The instances to draw.
    pub instances: Range<u32>,
}

/// A frame held more particles than the textures can.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("too many particles are in view: the GPU holds {} records, living and lately dead", MOST_TEXELS / SLOT_TEXELS)]
pub struct OutOfRoom;

impl Packer {
    /// Packs `list`. The packer takes it that the result is uploaded and scattered before the next call.
    ///
    /// # Errors
    /// If the list does not fit. The packer is then as new.
    pub fn pack(&mut self, list: &DrawList) -> Result<&Frame, OutOfRoom> {
        self.residence.begin_frame();
        // What no longer fits among the gaps may fit in an empty texture.
        for _attempt in 0..2 {
            if self.try_pack(list).is_ok() {
                return Ok(&self.frame);
            }
            *self = Self::default();
        }
        Err(OutOfRoom)
    }

    fn try_pack(&mut self, list: &DrawList) -> Result<(), OutOfRoom> {
        self.clear();
        self.add_items(&list.parts.items)?;
        for batch in list.batches() {
            self.add_batch(batch);
        }

        let texels = &mut self.frame.texels;
        let [runs, items, groups] = [&self.runs, &self.items, &self.groups].map(|table| {
            texels.extend_from_slice(table);
            (texels.len() - table.len()) as u32
        });
        let placements = texels.len() as u32;
        texels.extend(list.parts.placements.iter().flat_map(placement_texels));
        let order = texels.len() as u32;
        push_words(&list.parts.order, texels);
        let joints = texels.len() as u32;
        texels.extend_from_slice(bytemuck::cast_slice(list.parts.joints.as_slice()));
        texels.resize(texels.len().next_multiple_of(WIDTH as usize), [0; 4]);

        let [width, height] = list.camera().size().map(|side| (side as f32).to_bits());
        self.frame.resident_rows = rows_for(self.residence.end() * SLOT_TEXELS as u32);
        texels[0] = [items, groups, placements, order];
        texels[1] = [width, height, runs, self.frame.resident_rows.min(LAYER_ROWS)];
        let [offset, slope] = list.camera().depth.map(f32::to_bits);
        texels[2] = [offset, slope, joints, 0];
        self.frame.runs = self.runs.len() as u32;
        if texels.len() > MOST_TEXELS { Err(OutOfRoom) } else { Ok(()) }
    }

    fn clear(&mut self) {
        // The first frame of a great burst should not hold its memory for ever.
        let texels = &mut self.frame.texels;
        if texels.capacity() > (8 * texels.len()).max(LAYER_TEXELS as usize) {
            *texels = Vec::new();
        }
        for table in [texels, &mut self.runs, &mut self.items, &mut self.groups] {
            table.clear();
            // Small tables waver the most in proportion.
            table.reserve(WIDTH as usize);
        }
        self.frame.texels.extend([[0; 4]; HEADER_TEXELS]);
        self.frame.scattered_layers.clear();
        self.frame.draws.clear();
    }

    /// Two texels for each item. The first word counts the records of all items up to and including it.
    fn add_items(&mut self, items: &[Item]) -> Result<(), OutOfRoom> {
        let (mut total, mut style_id, mut style_address) = (0_u32, 0, 0);
        let mut behind = 0;
        self.behind.resize(items.len() + 1, [0; 3]);
        for (index, &Item { page, now, opacity, placement }) in items.iter().enumerate() {
            if page.style.id != style_id {
                (style_id, style_address) = (page.style.id, self.house_style(&page.style)?);
            }
            let place = self.residence.place_of(page.id, page.records.capacity(), &page.hint);
            let count = page.records.len() as u32;
            let (address, uploaded) = (place.address, std::mem::replace(&mut place.uploaded, count));
            // Which pages have news is random. With no branch on it, the cache misses of many lookups overlap.
            self.behind[behind] = [index as u32, uploaded, address.saturating_add(uploaded)];
            behind += usize::from(uploaded < count);
            total = total.checked_add(count).ok_or(OutOfRoom)?;
            let clock = [now.wrapping_tick(), now.fraction(), opacity.to_bits(), 0];
            self.items.extend([[total, address, style_address, placement], clock]);
        }
        for index in 0..behind {
            let ([item, uploaded, address], start) = (self.behind[index], self.frame.texels.len());
            let arrivals = &items[item as usize].page.records[uploaded as usize..];
            self.frame.texels.extend_from_slice(bytemuck::cast_slice(arrivals));
            self.scatter(start, address)?;
        }
        Ok(())
    }

    fn house_style(&mut self, style: &Style) -> Result<u32, OutOfRoom> {
        let place = self.residence.place_of(style.id, style_slots(style), &Default::default());
        let address = place.address;
        if std::mem::replace(&mut place.uploaded, 1) == 0 {
            let start = self.frame.texels.len();
            push_style(style, &mut self.frame.texels);
            self.scatter(start, address)?;
        }
        Ok(address)
    }

    /// Has the frame's texels from `source` on copied to the slot at `address`, in runs that each keep to a row.
    #[inline]
    fn scatter(&mut self, source: usize, address: u32) -> Result<(), OutOfRoom> {
        if self.residence.end() as usize > MOST_TEXELS / SLOT_TEXELS {
            return Err(OutOfRoom);
        }
        let (mut source, end) = (source as u32, self.frame.texels.len() as u32);
        let mut target = address * SLOT_TEXELS as u32;
        while source < end {
            let (length, layer) = ((end - source).min(WIDTH - target % WIDTH), target / LAYER_TEXELS);
            self.runs.push([target, length, source, 0]);
            if !self.frame.scattered_layers.contains(&layer) {
                self.frame.scattered_layers.push(layer);
            }
            (source, target) = (source + length, target + length);
        }
        Ok(())
    }

    /// A texel for each group of quads: its first item, its last item, its first place, and how many quads it has.
    ///
    /// A place counts through the records of all items or, if the last item is `SORTED`, through the order or the joints.
    fn add_batch(&mut self, batch: &Batch) {
        const SORTED: u32 = u32::MAX;
        let records_before = |item: usize| item.checked_sub(1).map_or(0, |before| self.items[2 * before][0]);
        let (places, mut item) = match &batch.contents {
            Contents::InTurn(items) => (records_before(items.start)..records_before(items.end), items.start),
            Contents::Sorted { first_item, order } => (order.start as u32..order.end as u32, *first_item),
            Contents::Ribbons(joints) => (joints.start as u32..joints.end as u32 - 1, 0),
        };
        let (first_group, first_item) = (self.groups.len() as u32, item as u32);
        let mut item_holding = |place: u32| {
            while records_before(item + 1) <= place {
                item += 1;
            }
            item as u32
        };
        for place in places.clone().step_by(QUADS_PER_GROUP as usize) {
            let quads = (places.end - place).min(QUADS_PER_GROUP);
            self.groups.push(match batch.contents {
                Contents::InTurn(_) => [item_holding(place), item_holding(place + quads - 1), place, quads],
                Contents::Sorted { .. } | Contents::Ribbons(_) => [first_item, SORTED, place, quads],
            });
        }
        let indices = 0..6 * (places.len() as u32).min(QUADS_PER_GROUP);
        self.frame.draws.push(Draw { indices, instances: first_group..self.groups.len() as u32 });
    }
}

/// A power of two within one layer, and whole layers beyond, so that the texture seldom grows.
fn rows_for(texels: u32) -> u32 {
    match texels.div_ceil(WIDTH) {
        rows @ ..=LAYER_ROWS => rows.next_power_of_two(),
        rows => rows.next_multiple_of(LAYER_ROWS),
    }
}
