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
    /// Multiplies its light. See [`gain`](crate::gain).
    pub emission: f32,
    /// How far ahead of the camera it is.
    pub depth: f32,
}

impl DrawList<'_> {
    /// Poses the particles of one of this list's batches, and calls `each` with them in drawing order.
    /// Every number in them is finite. A batch of ribbons has none.
    pub fn for_each_sprite(&self, batch: &Batch, mut each: impl FnMut(Sprite)) {
        dispatch!(Level::new(), simd => self.sprites_with(simd, batch, &mut each));
    }

    #[inline(always)]
    fn sprites_with<S: Simd>(&self, simd: S, batch: &Batch, each: &mut impl FnMut(Sprite)) {
        let lanes = RecordLanes::<S>::LEN;
        let (items, order) = match &batch.contents {
            Contents::Sorted { items, order } => (&self.parts.items[items.clone()], order.clone()),
            Contents::Ribbons(_) => return,
            Contents::InTurn(items) => {
                for item in &self.parts.items[items.clone()] {
                    for records in item.page.records.rchunks(lanes) {
                        project(simd, records, item, &self.parts.placements[item.placement as usize], each);
                    }
                }
                return;
            }
        };
        let item_of = |entry: u32| &items[(entry >> PAGE_BITS) as usize];
        let mut gathered = [Record::default(); WIDEST];
        for run in self.parts.order[order].chunk_by(|a, b| item_of(*a).poses_like(item_of(*b))) {
            for entries in run.chunks(lanes) {
                for (record, entry) in gathered.iter_mut().zip(entries.iter().rev()) {
                    *record = item_of(*entry).page.records[*entry as usize % (1 << PAGE_BITS)];
                }
                let item = item_of(entries[0]);
                project(simd, &gathered[..entries.len()], item, &self.parts.placements[item.placement as usize], each);
            }
        }
    }
}

impl Item<'_> {
    #[inline]
    fn poses_like(&self, other: &Self) -> bool {
        let traits = |item: &Self| (item.page.style.id, item.now, item.opacity, item.placement);
        traits(self) == traits(other)
    }
}

/// Hands over the live sprites among `records`, last first.
#[inline(always)]
fn project<S: Simd>(simd: S, records: &[Record], item: &Item, placement: &Placement, each: &mut impl FnMut(Sprite)) {
    let (style, lens, lanes) = (&*item.page.style, placement.lens, RecordLanes::load(simd, records));
    let motion = Motion::of(&lanes, style, item.now);
    let look = Look::of(&lanes, &motion, style);
    let [x, y, z] = transform_point::<S>(&placement.to_view, motion.position);

    let (mut shown, mut zoom) = (motion.life_left.simd_gt(0.0), S::f32s::splat(simd, lens.focal));
    if lens.is_perspective() {
        shown &= z.simd_ge(lens.near);
        zoom /= z;
    }
    let (mut sin, mut cos) = sin_cos_of_turns::<S>(lanes.rotation * (1.0 / TAU));
    if style.follows_trajectory {
        let [along_x, along_y, _] = transform_vector::<S>(&placement.heading_map(), motion.heading(&lanes));
        let squared = along_x * along_x + along_y * along_y;
        let (moving, length) = (squared.simd_gt(AT_REST), squared.sqrt());
        (sin, cos) = (moving.select(along_y / length, sin), moving.select(along_x / length, cos));
    }

    let [a, b, c, d] = placement.sprite_axes.to_cols_array();
    let (across, tall) = (look.scale * zoom * style.half_size.x, look.scale * zoom * style.half_size.y);
    let centre = [x * zoom + lens.centre.x, y * zoom + lens.centre.y];
    let right = [(cos * a + sin * c) * across, (cos * b + sin * d) * across];
    let down = [(cos * c - sin * a) * tall, (cos * d - sin * b) * tall];
    shown &= (centre[0] + centre[1] + right[0] + right[1] + down[0] + down[1]).is_finite();

    let (alpha, mut waiting) = (look.fade * item.opacity, shown.to_bitmask() & ((1 << records.len()) - 1));
    while waiting != 0 {
        let lane = waiting.ilog2() as usize;
        waiting ^= 1 << lane;
        let ([red, green, blue], alpha) = (look.tint(lane, style), alpha[lane]);
        each(Sprite {
            centre: [centre[0][lane], centre[1][lane]],
            right: [right[0][lane], right[1][lane]],
            down: [down[0][lane], down[1][lane]],
            color: [red * alpha, green * alpha, blue * alpha, alpha],
            cell: style.sheet.rectangle(style.sheet.cell_of(look.sheet_entry[lane])),
            emission: style.emission,
            depth: z[lane],
        });
    }
}
