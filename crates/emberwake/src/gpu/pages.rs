//! Where each plate lies off screen. Plates share pages, so that a step of a hundred plates is still one draw.

use super::OutOfRoom;
use crate::{DrawList, render::Area};

/// Pages grow to this side before there is a second.
const USUAL_SIDE: u32 = 2048;
/// In all pages together.
pub(super) const MOST_PIXELS: u64 = 1 << 26;

#[derive(Clone, Copy, Debug)]
pub(super) struct Slot {
    pub page: u32,
    /// On the page.
    pub corner: [u32; 2],
    /// On the picture.
    pub area: Area,
}

impl Slot {
    pub fn on_page(&self) -> Area {
        Area { corner: self.corner.map(u32::cast_signed), size: self.area.size }
    }
}

#[derive(Debug, Default)]
pub(super) struct Pages {
    /// One for each plate.
    pub slots: Vec<Slot>,
    /// The plates' numbers, page by page.
    pub order: Vec<usize>,
    /// The same under their heights. Each type that is sorted brings code of its own, and others sort this one.
    ranks: Vec<u64>,
    pub size: [u32; 2],
    pub count: u32,
}

impl Pages {
    /// Lays the plates on shelves, the tallest first.
    pub fn arrange(&mut self, list: &DrawList, largest_side: u32) -> Result<(), OutOfRoom> {
        // A picture nearly as large as a texture can be has less room for what lies past its edges.
        let [width, height] = list.camera().size().map(|side| side.min(largest_side));
        let room = Area::of([width, height]).grown((largest_side - width.max(height)) / 2);
        self.slots.clear();
        self.slots.extend(list.plates().iter().map(|plate| Slot {
            page: 0,
            corner: [0; 2],
            area: plate.area.within(room),
        }));
        self.ranks.clear();
        self.ranks.extend(self.slots.iter().zip(0..).map(|(slot, plate)| u64::from(!slot.area.size[1]) << 32 | plate));
        self.ranks.sort_unstable();
        self.order.clear();
        self.order.extend(self.ranks.iter().map(|rank| *rank as u32 as usize));

        let pixels: u64 = self.slots.iter().map(|slot| slot.area.pixels()).sum();
        let square = ((pixels + pixels / 2).isqrt().min(USUAL_SIDE.into()) as u32).min(largest_side);
        let longest = |axis: usize| self.slots.iter().map(|slot| slot.area.size[axis]).max().unwrap_or(0);
        let width = if self.slots.len() > 1 { longest(0).max(square) } else { longest(0) };
        let most_height = longest(1).max(USUAL_SIDE.min(largest_side));
        let (mut page, mut x, mut y, mut shelf_end) = (0, 0, 0, 0);
        self.size = [0; 2];
        for &plate in &self.order {
            let slot = &mut self.slots[plate];
            if x + slot.area.size[0] > width {
                (x, y) = (0, shelf_end);
            }
            if y + slot.area.size[1] > most_height {
                (page, x, y, shelf_end) = (page + 1, 0, 0, 0);
            }
            (slot.page, slot.corner) = (page, [x, y]);
            (x, shelf_end) = (x + slot.area.size[0], shelf_end.max(y + slot.area.size[1]));
            self.size = [self.size[0].max(x).max(1), self.size[1].max(shelf_end).max(1)];
        }
        self.count = if self.slots.is_empty() { 0 } else { page + 1 };
        if u64::from(self.count) * Area::of(self.size).pixels() > MOST_PIXELS { Err(OutOfRoom::Plates) } else { Ok(()) }
    }
}
