//! From a draw list to the texels of one frame.

use std::ops::Range;

use super::{
    Frame, Host, LAYER_ROWS, LAYER_TEXELS, Packed, QUADS_PER_GROUP, Shape, Sort, Texel, WIDTH,
    layout::{
        HEADER_TEXELS, ITEM_TEXELS, PLAIN_DRESS, SLOT_TEXELS, clock_texel, dress_texel, placement_texels, push_style,
        push_words, strip_texels, style_slots,
    },
    pages::MOST_PIXELS,
    planner::{Planner, Quads},
    residence::Residence,
    sort::ROW_ENTRIES,
};
use crate::{
    Batch, DrawList, Shader,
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
    /// One for each batch.
    quads: Vec<Quads>,
    has_softness: bool,
    planner: Planner,
}

/// A list does not fit the GPU.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum OutOfRoom {
    /// It holds more particles than the textures can.
    #[error("too many particles are in view: the GPU holds {} records, living and lately dead", MOST_TEXELS / SLOT_TEXELS)]
    Records,
    /// Its plates cover too much.
    #[error(
        "too much in view has post effects or a blend mode that reads the backdrop: together they may cover {} million \
         pixels; `DrawList::sharing_plates` lets like effects share theirs",
        MOST_PIXELS / 1_000_000
    )]
    Plates,
}

impl Packer {
    /// Says that the lists packed so far have been drawn, so that the room of what they alone held can be used again.
    /// Call it once in each frame, before the first camera's list.
    pub fn begin_frame(&mut self) {
        self.residence.begin_frame();
    }

    /// Packs `list`. The packer takes it that the result is uploaded and scattered before the next one is.
    ///
    /// # Errors
    /// If the list does not fit. The packer is then as new.
    pub fn pack<'p>(&'p mut self, list: &'p DrawList, host: Host) -> Result<Packed<'p>, OutOfRoom> {
        let mut outcome = self.try_pack(list, host);
        // What no longer fits among the gaps may fit in an empty texture.
        if outcome == Err(OutOfRoom::Records) {
            *self = Self::default();
            outcome = self.try_pack(list, host);
        }
        outcome.inspect_err(|_| *self = Self::default()).map(|()| Packed {
            frame: &self.frame,
            list,
            batches: &self.planner.batches,
        })
    }

    fn try_pack(&mut self, list: &DrawList, host: Host) -> Result<(), OutOfRoom> {
        self.clear();
        self.add_items(&list.parts.items)?;
        let first_strip = list.parts.items.len();
        self.frame.items.resize(ITEM_TEXELS * (first_strip + list.parts.strips.len()), [0; 4]);
        let (whole_order, last_of_order) = list.parts.order.as_chunks::<4>();
        push_words(last_of_order, &mut self.frame.small_tables);
        for (number, batch) in (0..).zip(list.batches()) {
            self.add_batch(list, number, batch, host);
        }
        self.planner.plan(list, &self.quads, host, self.has_softness, &mut self.frame.plan)?;
        self.place_cuts(list);

        let mut end = self.frame.head.len();
        for index in 0..self.frame.arrivals.scattered.len() {
            let arrival = self.frame.arrivals.scattered[index];
            let length = arrival.texels(&list.parts.items).len();
            self.scatter(end..end + length, arrival.address)?;
            end += length;
        }
        self.fit_resident(host)?;

        let (frame, planner, parts) = (&mut self.frame, &self.planner, &list.parts);
        let lengths = [frame.scatters.len(), frame.items.len(), frame.groups.len(), whole_order.len()];
        let [runs, items, groups, order] = lengths.map(|length| {
            end += length;
            (end - length) as u32
        });
        let (head, tables) = (&mut frame.head, &mut frame.small_tables);
        let words = [&planner.batches, &planner.patches].map(|table| table.as_flattened());
        let [batches, patches, ages] = [words[0], words[1], bytemuck::cast_slice(&parts.joints.ages)].map(|words| {
            let start = (end + tables.len()) as u32;
            push_words(words, tables);
            start
        });
        let placements = (end + tables.len()) as u32;
        tables.extend(parts.placements.iter().flat_map(placement_texels));
        let joints = end + tables.len();
        head[0] = [items, groups, placements, batches];
        head[1] = [order, joints as u32, ages, patches];
        head[2] = [runs, frame.resident.height, 0, 0];

        frame.texels = joints + size_of_val(parts.joints.as_slice()) / size_of::<Texel>();
        self.fit_frame(order)
    }

    fn fit_resident(&mut self, host: Host) -> Result<(), OutOfRoom> {
        self.check_residence()?;
        let frame = &mut self.frame;
        frame.resident = Shape::of_resident(self.residence.end() * SLOT_TEXELS as u32, host.fewest_layers);
        (frame.resident_id, frame.runs) = (self.residence.id, frame.scatters.len() as u32);
        for [target, ..] in &frame.scatters {
            let layer = target / (WIDTH * frame.resident.height);
            if !frame.scattered_layers.contains(&layer) {
                frame.scattered_layers.push(layer);
            }
        }
        Ok(())
    }

    /// Gives each sort its rows, after all that is uploaded. `order` is the texel that places count from.
    fn fit_frame(&mut self, order: u32) -> Result<(), OutOfRoom> {
        let Frame { texels, shape, sorts, groups, .. } = &mut self.frame;
        let within = |rows: usize| u32::try_from(rows).ok().filter(|rows| *rows <= MOST_LAYERS * LAYER_ROWS);
        let mut rows = within(texels.div_ceil(WIDTH as usize)).ok_or(OutOfRoom::Records)?;
        for sort in sorts {
            sort.first_row = rows;
            groups[sort.groups.clone()].iter_mut().for_each(|group| group[2] += rows * ROW_ENTRIES - 4 * order);
            rows = within(sort.rows().end as usize).ok_or(OutOfRoom::Records)?;
        }
        *shape = Shape::of_frame(rows * WIDTH);
        Ok(())
    }

    #[inline]
    fn check_residence(&self) -> Result<(), OutOfRoom> {
        if self.residence.end() as usize > MOST_TEXELS / SLOT_TEXELS { Err(OutOfRoom::Records) } else { Ok(()) }
    }

    fn clear(&mut self) {
        let Frame { head, scatters, items, groups, small_tables, .. } = &mut self.frame;
        for table in [head, scatters, items, groups, small_tables] {
            // One great burst should not hold its memory for ever.
            if table.capacity() > (8 * table.len()).max(LAYER_TEXELS as usize) {
                *table = Vec::new();
            }
            table.clear();
            // Small tables waver the most in proportion.
            table.reserve(WIDTH as usize);
        }
        self.frame.head.extend([[0; 4]; HEADER_TEXELS]);
        self.frame.head.push(PLAIN_DRESS);
        self.frame.scattered_layers.clear();
        self.frame.sorts.clear();
        self.quads.clear();
        self.has_softness = false;
    }

    /// Two texels for each item. The first word counts the records of all items up to and including it.
    fn add_items(&mut self, items: &[Item]) -> Result<(), OutOfRoom> {
        let (mut total, mut style_id, mut style_address) = (0_u32, 0, 0);
        self.frame.arrivals.clear();
        for (index, item @ &Item { page, placement, shader, .. }) in items.iter().enumerate() {
            if page.style.id != style_id {
                (style_id, style_address) = (page.style.id, self.house_style(&page.style)?);
                self.has_softness |= page.style.softness > 0.0;
            }
            let place = self.residence.place_of(page.id, page.records.capacity(), &page.hint);
            let count = page.records.len() as u32;
            if std::mem::replace(&mut place.revision, page.revision) != page.revision {
                place.uploaded = 0;
            }
            let (address, uploaded) = (place.address, std::mem::replace(&mut place.uploaded, count));
            total = total.checked_add(count).ok_or(OutOfRoom::Records)?;
            self.frame.arrivals.add(index as u32, page, address, uploaded);
            let (dress, mut parameters) = (dress_texel(item), HEADER_TEXELS as u32 + 1);
            if dress != PLAIN_DRESS || shader.is_some() {
                self.frame.head.push(dress);
                parameters = self.frame.head.len() as u32;
                self.add_parameters(shader);
            }
            self.frame.items.extend([[total, address, style_address, placement], clock_texel(item, parameters)]);
        }
        self.frame.block_texels = self.frame.arrivals.finish(items);
        Ok(())
    }

    fn house_style(&mut self, style: &Style) -> Result<u32, OutOfRoom> {
        let place = self.residence.place_of(style.id, style_slots(style), &Default::default());
        let address = place.address;
        if std::mem::replace(&mut place.uploaded, 1) == 0 {
            let start = self.frame.head.len();
            push_style(style, &mut self.frame.head);
            self.scatter(start..self.frame.head.len(), address)?;
        }
        Ok(address)
    }

    /// Has the frame's texels at `source` copied to the slot at `address`, in runs that each keep to a row.
    #[inline]
    fn scatter(&mut self, source: Range<usize>, address: u32) -> Result<(), OutOfRoom> {
        self.check_residence()?;
        let (mut source, end) = (source.start as u32, source.end as u32);
        let mut target = address * SLOT_TEXELS as u32;
        while source < end {
            let length = (end - source).min(WIDTH - target % WIDTH);
            self.frame.scatters.push([target, length, source, 0]);
            (source, target) = (source + length, target + length);
        }
        Ok(())
    }

    /// Where a shader's parameters start among the frame's texels. It is 0 only with no shader.
    #[inline]
    fn add_parameters(&mut self, shader: Option<&Shader>) -> u32 {
        let Some(Shader { values, .. }) = shader else { return 0 };
        self.frame.head.extend_from_slice(bytemuck::cast_slice(values));
        (self.frame.head.len() - values.len()) as u32
    }

    /// A texel for each group of quads, as `picture.wgsl` describes it. Strips follow the items, in the same table.
    ///
    /// A place counts through the records of all items, through the joints or, if the last item is `SORTED`, through
    /// the order.
    fn add_batch(&mut self, list: &DrawList, number: u32, batch: &Batch, host: Host) {
        const SORTED: u32 = u32::MAX;
        let sorted_there = if cfg!(feature = "solos") { self.add_sort(list, batch, host) } else { None };
        let is_sorted =
            sorted_there.is_some() || matches!(batch.contents, Contents::Sorted { .. } | Contents::Unsorted(_));
        let records_before = |item| self.records_before(item);
        let (places, mut item) = match &batch.contents {
            Contents::InTurn(items) | Contents::Unsorted(items) if let Some(records) = sorted_there => {
                (0..records, items.start)
            }
            Contents::InTurn(items) => (records_before(items.start)..records_before(items.end), items.start),
            Contents::Sorted { items, order } => (order.start as u32..order.end as u32, items.start),
            Contents::Unsorted(_) if !cfg!(feature = "solos") => return,
            Contents::Unsorted(items) => (self.add_late_order(list, batch), items.start),
            Contents::Ribbons(strips) => {
                let (first, joints) = (list.parts.items.len() + strips.start, list.parts.joints_of(strips));
                for (item, strip) in (first..).zip(&list.parts.strips[strips.clone()]) {
                    let parameters = self.add_parameters(strip.paint.shader.map(|(shader, _)| shader));
                    let texels = strip_texels(strip, batch.texture.whole_size()[0], parameters);
                    self.frame.items[ITEM_TEXELS * item..][..2].copy_from_slice(&texels);
                    self.has_softness |= strip.paint.softness > 0.0;
                }
                (joints.start as u32..joints.end as u32 - 1, first)
            }
        };
        let (first_group, first_item) = (self.frame.groups.len() as u32, item as u32);
        let mut item_holding = |place: u32| {
            while self.frame.items[ITEM_TEXELS * item][0] <= place {
                item += 1;
            }
            item as u32
        };
        for place in places.clone().step_by(QUADS_PER_GROUP as usize) {
            let quads = (places.end - place).min(QUADS_PER_GROUP);
            let [first, last] =
                if is_sorted { [first_item, SORTED] } else { [item_holding(place), item_holding(place + quads - 1)] };
            self.frame.groups.push([first, last, place, number << 11 | quads]);
        }
        let indices = 0..6 * (places.len() as u32).min(QUADS_PER_GROUP);
        let (is_counted, end) = (sorted_there.is_some(), self.frame.groups.len() as u32);
        let instances = if is_counted { 0..end - first_group } else { first_group..end };
        self.quads.push(Quads { indices, instances, is_counted });
    }

    /// Leaves a solo's order to the renderer, if that can find it and there is reason to. Returns how many records it has.
    fn add_sort(&mut self, list: &DrawList, batch: &Batch, host: Host) -> Option<u32> {
        let (Contents::InTurn(items) | Contents::Unsorted(items)) = &batch.contents else { return None };
        let by_depth = matches!(batch.contents, Contents::Unsorted(_));
        let sort = Sort::new(batch.solo()?, list, items.clone(), by_depth, self.frame.groups.len(), host)?;
        Some(self.frame.sorts.push_mut(sort).records)
    }

    /// Has the CPU sort a solo, and puts its order after the list's. Returns its places.
    fn add_late_order(&mut self, list: &DrawList, batch: &Batch) -> Range<u32> {
        let tables = &mut self.frame.small_tables;
        let (start, order) = (4 * (list.parts.order.len() / 4 + tables.len()), list.parts.order_of(batch));
        push_words(order, tables);
        start as u32..(start + order.len()) as u32
    }

    fn records_before(&self, item: usize) -> u32 {
        item.checked_sub(1).map_or(0, |before| self.frame.items[ITEM_TEXELS * before][0])
    }

    fn place_cuts(&mut self, list: &DrawList) {
        self.frame.plan.cuts.0.clear();
        for &(batches, end) in &list.parts.cuts {
            let quads = list.batches()[..batches].last().and_then(|batch| match &batch.contents {
                Contents::InTurn(items) => {
                    (end < items.end).then(|| self.records_before(end) - self.records_before(items.start))
                }
                Contents::Sorted { order, .. } => (end < order.end).then(|| (end - order.start) as u32),
                Contents::Unsorted(_) => None,
                Contents::Ribbons(strips) => {
                    let joints = list.parts.joints_of(strips);
                    (end < joints.end).then(|| (end - joints.start) as u32)
                }
            });
            self.frame.plan.cuts.0.push(self.planner.cut(batches, quads));
        }
    }
}
