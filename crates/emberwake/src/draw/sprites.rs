//! A batch as quads on the picture, for renderers that do not pose particles themselves.

use std::f32::consts::TAU;

use fearless_simd::{Level, dispatch, prelude::*};

use super::{Batch, Contents, DrawList, Item, Placement};
use crate::{
    lanes::{WIDEST, sin_cos_of_turns, transform_point, transform_vector},
    particle::{AT_REST, Look, Motion, Record, RecordLanes},
    store::PAGE_BITS,
};

/// A particle on the picture: the parallelogram `centre ± right ± down`, in pixels from the top-left corner.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Sprite {
    /// Its middle.
    pub centre: [f32; 2],
    /// From the middle to the middle of the cell's right side.
    pub right: [f32; 2],
    /// From the middle to the middle of the cell's bottom side.
    pub down: [f32; 2],
    /// What multiplies the texture: premultiplied sRGB, from 0 to 1.
    pub color: [f32; 4],
    /// The part of the whole picture that it shows: left, top, width and height in pixels.
    pub cell: [u16; 4],
    /// Multiplies its light. See [`gain`](crate::render::gain).
    pub emission: f32,
    /// How far ahead of the camera it is.
    pub depth: f32,
}

impl DrawList<'_> {
    /// Poses the particles of one of this list's batches, and calls `each` with them in drawing order.
    /// Every number in them is finite. A batch of [triangles](Batch::is_triangles) has none, and nor has another list's.
    pub fn for_each_sprite(&self, batch: &Batch, mut each: impl FnMut(Sprite)) {
        if !batch.is_cards {
            dispatch!(Level::new(), simd => self.for_each_block(simd, batch, #[inline(always)] |records, item, placement| {
                project(simd, records, item, placement, batch.most_emission(), &mut each);
            }));
        }
    }

    /// Calls `each` with up to a vector of records that are posed alike. Within a block, the last is drawn first.
    #[inline(always)]
    pub(super) fn for_each_block<S: Simd>(
        &self,
        _: S,
        batch: &Batch,
        mut each: impl FnMut(&[Record], &Item, &Placement),
    ) {
        let lanes = RecordLanes::<S>::LEN;
        let items = match &batch.contents {
            _ if !self.owns(batch) => return,
            Contents::Sorted { items, .. } | Contents::Unsorted(items) => &self.parts.items[items.clone()],
            Contents::Ribbons(_) => return,
            Contents::InTurn(items) => {
                for item in &self.parts.items[items.clone()] {
                    for records in item.page.records.rchunks(lanes) {
                        each(records, item, &self.parts.placements[item.placement as usize]);
                    }
                }
                return;
            }
        };
        let item_of = |entry: u32| &items[(entry >> PAGE_BITS) as usize];
        let mut gathered = [Record::default(); WIDEST];
        for run in self.parts.order_of(batch).chunk_by(|a, b| item_of(*a).poses_like(item_of(*b))) {
            for entries in run.chunks(lanes) {
                for (record, entry) in gathered.iter_mut().zip(entries.iter().rev()) {
                    *record = item_of(*entry).page.records[*entry as usize % (1 << PAGE_BITS)];
                }
                let item = item_of(entries[0]);
                each(&gathered[..entries.len()], item, &self.parts.placements[item.placement as usize]);
            }
        }
    }
}

impl Item<'_> {
    #[inline]
    fn poses_like(&self, other: &Self) -> bool {
        let traits = |item: &Self| (item.page.style.id, item.moment, item.opacity, item.tint, item.placement);
        traits(self) == traits(other)
    }
}

/// Hands over the live sprites among `records`, last first.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn project<S: Simd>(
    simd: S,
    records: &[Record],
    item: &Item,
    placement: &Placement,
    most_emission: f32,
    each: &mut impl FnMut(Sprite),
) {
    let (style, lens, lanes) = (&*item.page.style, placement.lens, RecordLanes::load(simd, records));
    let motion = Motion::of(&lanes, style, item.moment);
    let look = Look::of(&lanes, &motion, style);
    let [x, y, z] = transform_point::<S>(&placement.to_view, motion.flight.position);

    let (mut shown, mut zoom) = (motion.life_left.simd_gt(0.0), S::f32s::splat(simd, lens.focal));
    if lens.is_perspective() {
        shown &= z.simd_ge(lens.near);
        zoom /= z;
    }
    let (mut sin, mut cos) = sin_cos_of_turns::<S>(look.rotation * (1.0 / TAU));
    if style.follows_trajectory {
        let [along_x, along_y, _] = transform_vector::<S>(&placement.heading_map(), motion.heading(&lanes));
        let squared = along_x * along_x + along_y * along_y;
        let (moving, length) = (squared.simd_gt(AT_REST), squared.sqrt());
        (sin, cos) = (moving.select(along_y / length, sin), moving.select(along_x / length, cos));
    }

    let [a, b, c, d] = placement.sprite_axes.to_cols_array();
    let (mut across, tall) = (look.scale[0] * zoom * style.half_size.x, look.scale[1] * zoom * style.half_size.y);
    if let Some(trimmings) = style.trimmings.as_ref().filter(|it| it.stretch > 0.0) {
        let [x, y, _] = transform_vector::<S>(&placement.heading_map(), motion.velocity());
        across += (x * x + y * y).sqrt() * zoom * (trimmings.stretch / 2.0);
    }
    let mut centre = [x * zoom + lens.centre.x, y * zoom + lens.centre.y];
    let right = [(cos * a + sin * c) * across, (cos * b + sin * d) * across];
    let down = [(cos * c - sin * a) * tall, (cos * d - sin * b) * tall];
    if let Some(trimmings) = &style.trimmings {
        for axis in 0..2 {
            centre[axis] += right[axis] * trimmings.middle.x + down[axis] * trimmings.middle.y;
        }
    }
    shown &= (centre[0] + centre[1] + right[0] + right[1] + down[0] + down[1]).is_finite();

    let (alpha, mut waiting) = (look.alpha * item.opacity, shown.to_bitmask() & ((1 << records.len()) - 1));
    while waiting != 0 {
        let lane = waiting.ilog2() as usize;
        waiting ^= 1 << lane;
        let ([red, green, blue], alpha) = (item.tinted(look.tint(lane, style)), alpha[lane]);
        each(Sprite {
            centre: [centre[0][lane], centre[1][lane]],
            right: [right[0][lane], right[1][lane]],
            down: [down[0][lane], down[1][lane]],
            color: [red * alpha, green * alpha, blue * alpha, alpha],
            cell: style.sheet.rectangle(style.sheet.cell_of(look.sheet_entry[lane])),
            emission: style.emission.min(most_emission),
            depth: z[lane],
        });
    }
}
