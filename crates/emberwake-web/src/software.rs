//! Drawing on a 2D canvas with the software renderer. Only `draw_in_software` reaches this code, so the package's build
//! can cut it out into a download of its own.
//!
//! Each batch or plate is drawn on a clear layer, which the canvas then blends. That equals blending each particle, since
//! the modes of batches are associative. Reading the canvas back is slow, and is kept for what cannot do without.

use emberwake::{
    BlendMode, DrawList,
    render::{Area, Stage},
};
use emberwake_cpu::{Pixmap, Renderer};

use crate::{camera, canvas};

#[link(wasm_import_module = "canvas")]
unsafe extern "C" {
    safe fn readBackdrop(x: i32, y: i32, width: u32, height: u32, pixels: *mut [u8; 4]) -> bool;
    safe fn layer(x: i32, y: i32, width: u32, height: u32, pixels: *const [u8; 4], replaces: bool);
}

#[derive(Default)]
pub struct Software {
    renderer: Renderer,
    /// Clear between uses.
    picture: Pixmap,
    /// An area of it, with straight alpha.
    straight: Vec<[u8; 4]>,
}

impl Software {
    fn draw(&mut self, list: &DrawList, painter: &mut canvas::Painter) {
        let whole = Area::of(self.picture.size());
        for stage in list.stages() {
            match stage {
                Stage::Plate(plate) => {
                    let area = list.covered_by(plate.batches.clone()).grown(plate.spread).within(plate.area);
                    match plate.haze {
                        Some(haze) => self.draw_over_backdrop(list, stage, area.grown(haze.reach()).within(whole)),
                        None => self.draw_layer(list, stage, area.within(whole), plate.blend_mode),
                    }
                }
                Stage::Direct(numbers) => {
                    for (number, batch) in numbers.clone().zip(&list.batches()[numbers]) {
                        let (stage, mode) = (Stage::Direct(number..number + 1), batch.blend_mode);
                        let area = list.covered_by(number..number + 1).grown(1).within(whole);
                        if painter.is_better_for(list, batch, area.pixels()) {
                            canvas::paint(list, batch, mode);
                        } else if mode == BlendMode::None {
                            self.draw_over_backdrop(list, stage, area);
                        } else {
                            self.draw_layer(list, stage, area, mode);
                        }
                    }
                }
            }
        }
    }

    fn draw_layer(&mut self, list: &DrawList, stage: Stage, area: Area, mode: BlendMode) {
        if area.pixels() == 0 {
            return;
        }
        self.renderer.render_stage(list, stage, &mut self.picture);
        // A canvas holds no colour above its alpha. These modes ignore alpha, and in the others the excess is added after.
        let ignores_alpha = matches!(mode, BlendMode::Additive | BlendMode::Screen | BlendMode::Exclusion);
        canvas::use_blend_mode(mode);
        if self.lay(area, ignores_alpha, false) {
            canvas::use_blend_mode(BlendMode::Additive);
            self.lay(area, true, false);
        }
    }

    fn draw_over_backdrop(&mut self, list: &DrawList, stage: Stage, area @ Area { corner, size }: Area) {
        self.straight.resize(area.pixels() as usize, [0; 4]);
        if area.pixels() == 0 || !readBackdrop(corner[0], corner[1], size[0], size[1], self.straight.as_mut_ptr()) {
            return;
        }
        for (row, read) in rows(&mut self.picture, area).zip(self.straight.chunks(size[0] as usize)) {
            for (pixel, &[red, green, blue, alpha]) in row.iter_mut().zip(read) {
                let times = |channel: u8| ((u32::from(channel) * u32::from(alpha) + 127) / 255) as u8;
                *pixel = [times(red), times(green), times(blue), alpha];
            }
        }
        self.renderer.render_stage(list, stage, &mut self.picture);
        canvas::use_blend_mode(BlendMode::Normal);
        self.lay(area, true, true);
    }

    /// Moves an area of the picture to the canvas. Colour above alpha stays behind, and then this returns true.
    fn lay(&mut self, area @ Area { corner, size }: Area, raises_alpha: bool, replaces: bool) -> bool {
        const RECIPROCALS: [u32; 256] = {
            let (mut table, mut alpha) = ([0; 256], 1);
            while alpha < 256 {
                table[alpha] = (255 << 16) / alpha as u32;
                alpha += 1;
            }
            table
        };
        let mut has_excess = false;
        self.straight.clear();
        self.straight.resize(area.pixels() as usize, [0; 4]);
        for (row, written) in rows(&mut self.picture, area).zip(self.straight.chunks_mut(size[0] as usize)) {
            for (pixel, straight) in row.iter_mut().zip(written).filter(|(pixel, _)| u32::from_ne_bytes(**pixel) != 0) {
                let [red, green, blue, alpha] = std::mem::take(pixel);
                let brightest = red.max(green).max(blue);
                let alpha = if raises_alpha { alpha.max(brightest) } else { alpha };
                if brightest > alpha {
                    has_excess = true;
                    *pixel = [red.saturating_sub(alpha), green.saturating_sub(alpha), blue.saturating_sub(alpha), 0];
                }
                let divided = |channel: u8| {
                    ((u32::from(channel.min(alpha)) * RECIPROCALS[usize::from(alpha)] + 0x8000) >> 16) as u8
                };
                *straight = [divided(red), divided(green), divided(blue), alpha];
            }
        }
        layer(corner[0], corner[1], size[0], size[1], self.straight.as_ptr(), replaces);
        has_excess
    }
}

fn rows(picture: &mut Pixmap, Area { corner, size }: Area) -> impl Iterator<Item = &mut [[u8; 4]]> {
    let ([left, top], width) = (corner.map(|at| at as usize), picture.size()[0] as usize);
    let rows = picture.pixels_mut().chunks_mut(width).skip(top).take(size[1] as usize);
    rows.map(move |row| &mut row[left..][..size[0] as usize])
}

exports! {
    /// As `draw_on_canvas`, but with nothing left out, and each batch drawn in whichever way is faster.
    fn draw_in_software(engine, camera: u32, width: u32, height: u32) {
        let Some(camera) = camera::described(camera, &engine.numbers, [width, height]) else { return };
        let list = engine.nodes.list(&engine.bytes, &camera, &mut engine.buffers);
        let software = engine.software.get_or_insert_default();
        if software.picture.size() != camera.size() {
            match Pixmap::new(camera.size(), emberwake::Color::TRANSPARENT) {
                Ok(picture) => software.picture = picture,
                Err(error) => return log::warn!("{error}"),
            }
        }
        canvas::warn_of_shaders(&list);
        software.draw(&list, &mut engine.painter);
    }
}
