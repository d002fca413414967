//! The engine's pictures, as the interface shows them.

use std::collections::HashMap;

use eframe::egui::{Color32, ColorImage, Rect, TextureHandle, TextureOptions, Ui, Vec2, pos2};
use emberwake::{Texture, render::Watch};

/// A larger picture is shown by a smaller copy.
const LONGEST_SIDE: u32 = 1024;

#[derive(Default)]
pub struct Pictures(HashMap<u64, (Watch, TextureHandle)>);

impl Pictures {
    /// Paints a picture as large as fits in `room`, and returns where that is.
    pub fn paint(&mut self, ui: &Ui, room: Rect, picture: &Texture) -> Rect {
        let size = Vec2::from(picture.size().map(|side| side as f32));
        let rect = Rect::from_center_size(room.center(), size * (room.size() / size).min_elem());
        self.0.retain(|_, (watch, _)| !watch.is_gone());
        let (_, handle) = self.0.entry(picture.id()).or_insert_with(|| {
            let [width, height] = picture.size();
            let stride = width.max(height).div_ceil(LONGEST_SIDE) as usize;
            let rows = picture.pixels().chunks(width as usize).step_by(stride);
            let pixels: Vec<[u8; 4]> = rows.flat_map(|row| row.iter().step_by(stride).copied()).collect();
            let size = [width, height].map(|side| (side as usize).div_ceil(stride));
            let image = ColorImage::from_rgba_premultiplied(size, pixels.as_flattened());
            (picture.watch(), ui.ctx().load_texture("picture", image, TextureOptions::LINEAR))
        });
        ui.painter().image(handle.id(), rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        rect
    }
}
