//! From a draw list to the texels of one frame.

use std::ops::Range;

use super::{
    Host, LAYER_ROWS, LAYER_TEXELS, Plan, QUADS_PER_GROUP, Solo, Sort, Texel, WIDTH,
    layout::{
        HEADER_TEXELS, ITEM_TEXELS, PLAIN_DRESS, SLOT_TEXELS, clock_texel, dress_texel, placement_texels, push_style,
        push_words, strip_texels, style_head, style_slots,
    },
    pages::MOST_PIXELS,
    planner::{Planner, Quads},
    residence::Residence,
    sort::ROW_ENTRIES,
};
use crate::{
    Batch, DrawList, Shader,
    bunches::keep_unpredictably,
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

/// What to upload and draw for one list.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Frame {
    /// How many texels its [`pieces`](Packed::pieces) hold.
    pub texels: usize,
    /// The header, new styles, dresses and shaders' parameters.
    head: Vec<Texel>,
    /// Items with records to upload: the item, the first of those records, and its address.
    arrivals: Vec<[u32; 3]>,
    /// The tables that follow the arrivals.
    scatters: Vec<Texel>,
    items: Vec<Texel>,
    groups: Vec<Texel>,
    small_tables: Vec<Texel>,
    /// How many rows the resident texture must have, counted through its layers. It keeps its contents when it grows.
    pub resident_rows: u32,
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

impl Frame {
    /// How many rows the frame texture needs, counted through its layers.
    pub fn rows(&self) -> u32 {
        rows_for(self.end() as u32, 1)
    }

    /// Gives each sort its rows, after all that is uploaded. `order` is the texel that places count from.
    fn place_sorts(&mut self, order: u32) -> Result<(), OutOfRoom> {
        let mut row = self.texels.div_ceil(WIDTH as usize) as u32;
        for sort in &mut self.sorts {
            sort.rows = row..row + sort.rows.end;
            if sort.rows.end > MOST_LAYERS * LAYER_ROWS {
                return Err(OutOfRoom::Records);
            }
            self.groups[sort.groups.clone()].iter_mut().for_each(|group| group[2] += row * ROW_ENTRIES - 4 * order);
            row = sort.rows.end;
        }
        Ok(())
    }

    fn end(&self) -> usize {
        self.sorts.last().map_or(self.texels, |last| last.rows.end as usize * WIDTH as usize)
    }
}

/// A frame, with the list that it was packed from.
#[derive(Clone, Copy, Debug)]
pub struct Packed<'p> {
    /// What to upload and draw.
    pub frame: &'p Frame,
    list: &'p DrawList<'p>,
    /// Two texels for each.
    batches: &'p [Texel],
}

impl<'p> Packed<'p> {
    /// The frame texture's contents from its start. Nothing large is copied.
    pub fn pieces(self) -> impl Iterator<Item = &'p [Texel]> {
        let Self { frame, list, .. } = self;
        let records = |&[item, first, _]: &[u32; 3]| {
            bytemuck::cast_slice(&list.parts.items[item as usize].page.records[first as usize..])
        };
        let joints = bytemuck::cast_slice(list.parts.joints.as_slice());
        let order = list.parts.order.as_chunks().0;
        let tables = [&frame.scatters, &frame.items, &frame.groups, order, &frame.small_tables, joints];
        [&frame.head[..]].into_iter().chain(frame.arrivals.iter().map(records)).chain(tables)
    }

    /// The uniform of each [solo](Batch::solo), in order.
    pub fn solos(self) -> impl Iterator<Item = Solo> {
        let Self { frame, list: DrawList { parts, .. }, batches } = self;
        let solos = parts.batches.iter().enumerate().filter_map(|(number, batch)| match &batch.contents {
            Contents::InTurn(items) | Contents::Unsorted(items) => batch.solo().map(|_| (number, items.start)),
            _ => None,
        });
        solos.map(move |(batch, number)| {
            let (item, mut solo) = (&parts.items[number], Solo::default());
            // It has no joints, so its first item's number takes their place in the header.
            solo[..2].copy_from_slice(&[frame.head[0], [frame.head[1][0], number as u32, 0, 0]]);
            solo[2..4].copy_from_slice(&[frame.items[ITEM_TEXELS * number + 1], dress_texel(item)]);
            solo[4..9].copy_from_slice(&style_head(&item.page.style));
            solo[9..14].copy_from_slice(&placement_texels(&parts.placements[item.placement as usize]));
            solo[14..].copy_from_slice(&batches[2 * batch..][..2]);
            solo
        })
    }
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
        for index in 0..self.frame.arrivals.len() {
            let [item, first, address] = self.frame.arrivals[index];
            let length = (list.parts.items[item as usize].page.records.len() - first as usize) * SLOT_TEXELS;
            self.scatter(end..end + length, address)?;
            end += length;
        }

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
        let (joints, resident_rows) = (end + tables.len(), rows_for(self.residence.end() * SLOT_TEXELS as u32, 8));
        head[0] = [items, groups, placements, batches];
        head[1] = [order, joints as u32, ages, patches];
        head[2] = [runs, resident_rows.min(LAYER_ROWS), 0, 0];

        (frame.resident_rows, frame.resident_id, frame.runs) =
            (resident_rows, self.residence.id, frame.scatters.len() as u32);
        frame.texels = joints + size_of_val(parts.joints.as_slice()) / size_of::<Texel>();
        if cfg!(feature = "solos") {
            frame.place_sorts(order)?;
        }
        if frame.texels > MOST_TEXELS { Err(OutOfRoom::Records) } else { Ok(()) }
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
        const NO_NEWS: u32 = u32::MAX;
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
            // Which pages have news is random. With no branch on it, the cache misses of many lookups overlap.
            let item_with_news = if uploaded < count { index as u32 } else { NO_NEWS };
            self.frame.arrivals.push([item_with_news, uploaded, address.saturating_add(uploaded)]);
            total = total.checked_add(count).ok_or(OutOfRoom::Records)?;
            let (dress, mut parameters) = (dress_texel(item), HEADER_TEXELS as u32 + 1);
            if dress != PLAIN_DRESS || shader.is_some() {
                self.frame.head.push(dress);
                parameters = self.frame.head.len() as u32;
                self.add_parameters(shader);
            }
            self.frame.items.extend([[total, address, style_address, placement], clock_texel(item, parameters)]);
        }
        keep_unpredictably(&mut self.frame.arrivals, |[item, ..]| *item != NO_NEWS);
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
        if self.residence.end() as usize > MOST_TEXELS / SLOT_TEXELS {
            return Err(OutOfRoom::Records);
        }
        let (mut source, end) = (source.start as u32, source.end as u32);
        let mut target = address * SLOT_TEXELS as u32;
        while source < end {
            let (length, layer) = ((end - source).min(WIDTH - target % WIDTH), target / LAYER_TEXELS);
            self.frame.scatters.push([target, length, source, 0]);
            if !self.frame.scattered_layers.contains(&layer) {
                self.frame.scattered_layers.push(layer);
            }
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
        let records_before = |item| self.records_before(item);
        let (places, mut item) = match &batch.contents {
            Contents::InTurn(items) => (records_before(items.start)..records_before(items.end), items.start),
            Contents::Sorted { items, order } => (order.start as u32..order.end as u32, items.start),
            Contents::Unsorted(_) if !cfg!(feature = "solos") => return,
            Contents::Unsorted(items) => (self.add_late_order(list, batch, items.clone(), host), items.start),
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
            let [first, last] = match batch.contents {
                Contents::Sorted { .. } | Contents::Unsorted(_) => [first_item, SORTED],
                _ => [item_holding(place), item_holding(place + quads - 1)],
            };
            self.frame.groups.push([first, last, place, number << 11 | quads]);
        }
        let indices = 0..6 * (places.len() as u32).min(QUADS_PER_GROUP);
        self.quads.push(Quads { indices, instances: first_group..self.frame.groups.len() as u32 });
    }

    /// Leaves a solo to the renderer if that can sort it, and otherwise puts its order after the list's. Returns its places.
    fn add_late_order(&mut self, list: &DrawList, batch: &Batch, items: Range<usize>, host: Host) -> Range<u32> {
        let Frame { sorts, groups, small_tables, .. } = &mut self.frame;
        let sort = Sort::new(batch.solo().unwrap_or(0), &list.parts.items[items], groups.len());
        if sort.words() <= host.sorting_room.into() {
            let places = 0..sort.records;
            sorts.push(sort);
            return places;
        }
        let (start, order) = (4 * (list.parts.order.len() / 4 + small_tables.len()), list.parts.order_of(batch));
        push_words(order, small_tables);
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

/// So many sizes to an octave within one layer, and whole layers beyond, so that a texture seldom grows.
fn rows_for(texels: u32, sizes: u32) -> u32 {
    match texels.div_ceil(WIDTH).max(1) {
        rows @ ..=LAYER_ROWS => rows.next_multiple_of(((1 << rows.ilog2()) / sizes).max(1)),
        rows => rows.next_multiple_of(LAYER_ROWS),
    }
}
