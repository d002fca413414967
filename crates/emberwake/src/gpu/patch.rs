//! The texels that describe one rectangle. `wgsl/patch.wgsl` reads them.

use bytemuck::cast;

use super::{Texel, pages::Slot};
use crate::{
    Color,
    render::{Area, Haze, Kernel, Noise, Plate, Step},
};

#[derive(Clone, Copy, Default)]
pub(super) struct PatchRecord {
    /// Where it is drawn, on a target of `target_size`.
    pub area: Area,
    pub target_size: [u32; 2],
    pub depth: f32,
    /// The corner and size of what it reads.
    pub source: Area,
    /// What they mean is up to the fragment stage.
    pub numbers: [[f32; 4]; 4],
}

pub(super) const PATCH_TEXELS: usize = 7;

impl PatchRecord {
    pub fn texels(&self) -> [Texel; PATCH_TEXELS] {
        let ([left, top, width, height], [across, down]) =
            (floats(self.area), self.target_size.map(|side| 2.0 / side as f32));
        let [a, b, c, d] = self.numbers;
        let clip = [left * across - 1.0, 1.0 - top * down, (left + width) * across - 1.0, 1.0 - (top + height) * down];
        cast([clip, [width, height, self.depth, 0.0], floats(self.source), a, b, c, d])
    }

    /// One direction of a blur: down the columns (axis 1), and then across (axis 0).
    pub fn blur(slot: &Slot, page_size: [u32; 2], kernel: Kernel, axis: usize) -> Self {
        let (mut source, mut area) = (slot.on_page(), slot.on_page());
        (axis..2).for_each(|axis| area.size[axis] = area.size[axis].div_ceil(kernel.stride));
        source.size[1] = if axis == 0 { area.size[1] } else { source.size[1] };
        let numbers = [[kernel.radius, kernel.stride as f32, 0.0, 0.0], [0.0; 4], [0.0; 4], [0.0; 4]];
        Self { area, target_size: page_size, depth: 0.0, source, numbers }
    }

    pub fn step(slot: &Slot, page_size: [u32; 2], step: Step) -> Self {
        let numbers = match step {
            Step::Blur(kernel) => [[0.0, kernel.stride as f32, 0.0, 0.0], [0.0; 4], [0.0; 4], [0.0; 4]],
            Step::Glow { kernel, strength, color } => {
                let head = [1.0, kernel.stride as f32, strength, f32::from(u8::from(color.is_some()))];
                [head, color.unwrap_or(Color::WHITE).0, [0.0; 4], [0.0; 4]]
            }
            Step::Dissolve { noise, cut, feather, rim_width, rim } => {
                [[2.0, cut, feather, rim_width], rim.0, origins(noise, slot.area), grain(noise)]
            }
        };
        Self { area: slot.on_page(), target_size: page_size, depth: 0.0, source: slot.on_page(), numbers }
    }

    /// Serves `Lay`, `Blend` and `Haze` alike.
    pub fn laying(plate: &Plate, slot: &Slot, picture_size: [u32; 2], depth: f32) -> Self {
        let mut backdrop = plate.backdrop(picture_size).unwrap_or_default();
        backdrop.corner = [0, 1].map(|axis| slot.area.corner[axis] - backdrop.corner[axis]);
        let still = Haze { noise: Noise { origins: [[0.0; 2]; 2], rows: [1; 2], cells_per_pixel: 0.0 }, strength: 0.0 };
        let Haze { noise, strength } = plate.haze.unwrap_or(still);
        let head = [plate.opacity, f32::from(plate.blend_mode as u8), strength, 0.0];
        let numbers = [head, floats(backdrop), origins(noise, slot.area), grain(noise)];
        Self { area: slot.area, target_size: picture_size, depth, source: slot.on_page(), numbers }
    }
}

fn floats(Area { corner, size }: Area) -> [f32; 4] {
    [corner[0] as f32, corner[1] as f32, size[0] as f32, size[1] as f32]
}

fn origins(noise: Noise, area: Area) -> [f32; 4] {
    cast(noise.origins_at(area.corner))
}

fn grain(Noise { cells_per_pixel, rows, .. }: Noise) -> [f32; 4] {
    [cells_per_pixel, rows[0] as f32, rows[1] as f32, 0.0]
}
