//! Frames with an alpha that suits laying them over a game.
//!
//! Drawn on a clear canvas, additive light gains the alpha of its sprites, so a dim glow would darken whatever it is
//! laid over. Here a frame is drawn over black and over white instead. The first is its premultiplied colour, and the
//! difference between them is how much of a backdrop shows through. That holds for any blend mode and renderer. Light
//! gets the least alpha that can carry it, and smoke keeps its own.

use std::hash::{DefaultHasher, Hash, Hasher};

use anyhow::Result;
use emberwake::{Camera, Color};

use super::rect::Rect;
use crate::{Renderer, canvas::Canvas, framing, shot::Shot};

/// A shrunk frame is drawn larger and averaged down, or thin sparks would flicker between its pixels. These bound the
/// factor, and the side of the larger picture.
const MOST_OVERSAMPLED: u32 = 8;
const OVERSAMPLED_SIDE: u32 = 4096;

pub struct Matte {
    canvas: Canvas,
    /// Has the origin in its middle. Rectangles are parts of its picture, which may be far too large to draw whole.
    view: Camera,
    oversampling: u32,
}

/// A part of a frame, premultiplied.
pub struct Cutout {
    pub rect: Rect,
    pub pixels: Vec<[u8; 4]>,
}

impl Matte {
    pub fn new(renderer: Renderer, camera: Camera, scale: f32) -> Result<Self> {
        let canvas = Canvas::new(renderer, camera.cropped([0.0; 2], [1; 2]), Color::BLACK)?;
        Ok(Self {
            canvas,
            view: camera.zoomed(scale),
            oversampling: (scale.recip().ceil() as u32).min(MOST_OVERSAMPLED),
        })
    }

    pub fn origin(&self) -> [f32; 2] {
        self.view.size().map(|side| side as f32 / 2.0)
    }

    /// Holds every sprite and ribbon of the frame that is in view, with their clear parts.
    pub fn bounds(&self, frame: &Shot) -> Option<Rect> {
        let [low, high] = framing::corners(frame, &self.view)?;
        // A pixel to spare, since so large a picture rounds its coordinates.
        let high = [0, 1].map(|axis| ((high[axis].ceil() + 1.0) as u32).min(self.view.size()[axis]));
        Rect::between(low.map(|place| (place - 1.0) as u32), high)
    }

    pub fn draw(&mut self, frame: &Shot, rect: Rect, background: Color) -> Result<Cutout> {
        let factor = self.oversampling.min(OVERSAMPLED_SIDE / rect.longer_side()).max(1);
        let camera = self.camera_on(rect, factor as f32, rect.size.map(|side| side * factor));
        let pixels = self.draw_through(camera, frame, background)?;
        Ok(Cutout { rect, pixels: averaged(pixels, rect.size[0] as usize, factor as usize) })
    }

    /// A quick look at `rect`, with one pixel for `shrink` each way.
    pub fn glance(&mut self, frame: &Shot, rect: Rect, shrink: u32) -> Result<Cutout> {
        let size = rect.size.map(|side| side.div_ceil(shrink));
        let pixels = self.draw_through(self.camera_on(rect, 1.0 / shrink as f32, size), frame, Color::TRANSPARENT)?;
        Ok(Cutout { rect: Rect { corner: rect.corner.map(|place| place / shrink), size }, pixels })
    }

    fn camera_on(&self, rect: Rect, zoom: f32, size: [u32; 2]) -> Camera {
        let origin = self.origin();
        let corner = [0, 1].map(|axis| origin[axis] + (rect.corner[axis] as f32 - origin[axis]) * zoom);
        self.view.zoomed(zoom).cropped(corner, size)
    }

    fn draw_through(&mut self, camera: Camera, frame: &Shot, Color(background): Color) -> Result<Vec<[u8; 4]>> {
        let [red, green, blue, alpha] = background;
        let laid_over = |grey: f32| {
            let [red, green, blue] = [red, green, blue].map(|channel| channel * alpha + grey * (1.0 - alpha));
            Color([red, green, blue, 1.0])
        };
        self.canvas.set_camera(camera)?;
        self.canvas.background = laid_over(0.0);
        let mut pixels = self.canvas.draw(frame)?.pixels().to_vec();
        if alpha < 1.0 {
            self.canvas.background = laid_over(1.0);
            for (dark, light) in pixels.iter_mut().zip(self.canvas.draw(frame)?.pixels()) {
                let covered = |channel: usize| dark[channel].saturating_add(255 - light[channel]);
                dark[3] = covered(0).max(covered(1)).max(covered(2));
            }
        }
        Ok(pixels)
    }
}

/// One pixel for each square of `factor` each way, in rows that are then `width` long.
fn averaged(pixels: Vec<[u8; 4]>, width: usize, factor: usize) -> Vec<[u8; 4]> {
    if factor == 1 {
        return pixels;
    }
    let count = factor * factor;
    let mean = |rows: &[[u8; 4]], x: usize| {
        let mut sums = [count / 2; 4];
        for pixel in rows.chunks(width * factor).flat_map(|row| &row[x * factor..][..factor]) {
            sums.iter_mut().zip(pixel).for_each(|(sum, channel)| *sum += usize::from(*channel));
        }
        sums.map(|sum| (sum / count) as u8)
    };
    pixels.chunks(width * count).flat_map(|rows| (0..width).map(move |x| mean(rows, x))).collect()
}

impl Cutout {
    /// The same for the same picture, wherever it lies.
    pub fn fingerprint(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.rect.size, self.pixels.as_flattened()).hash(&mut hasher);
        hasher.finish()
    }

    /// Without its clear rows and columns, unless that leaves nothing.
    pub fn trimmed(self) -> Option<Self> {
        let rows = || self.pixels.chunks(self.rect.size[0] as usize);
        let shows = |pixel: &[u8; 4]| pixel[3] > 0;
        let runs = rows().zip(0..).filter_map(|(row, y)| {
            Rect::between([row.iter().position(shows)? as u32, y], [row.iter().rposition(shows)? as u32 + 1, y + 1])
        });
        let Rect { corner, size } = runs.reduce(Rect::union)?;
        let ([left, top], [width, height]) = (corner.map(|place| place as usize), size.map(|side| side as usize));
        let kept: Vec<_> = rows().skip(top).take(height).map(|row| &row[left..left + width]).collect();
        let corner = [0, 1].map(|axis| self.rect.corner[axis] + corner[axis]);
        Some(Self { rect: Rect { corner, size }, pixels: kept.concat() })
    }
}
