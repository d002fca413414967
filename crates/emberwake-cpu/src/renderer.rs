//! From a draw list to quads and triangles, and from those to bands.

use emberwake::{DrawList, Texture};
use fearless_simd::{Level, dispatch};
use rustc_hash::FxHashMap;

use crate::{
    Pixmap,
    band::Band,
    bins::{BAND_ROWS, Bins},
    quad::Quad,
    texels::Texels,
    triangle::Triangle,
};

/// Shapes are drawn this many at a time, so that memory does not grow with the list.
const SHAPES_AT_ONCE: usize = 1 << 13;
/// A texture that was not drawn in this many frames is forgotten.
const TEXTURE_PATIENCE: u64 = 600;

/// The software renderer. Keep it from frame to frame: it holds prepared textures and its working memory.
#[derive(Debug)]
pub struct Renderer {
    level: Level,
    threaded: bool,
    frame: u64,
    texels: Vec<Texels>,
    /// By texture id: its place in `texels`, and when it was last drawn.
    textures: FxHashMap<u64, (u32, u64)>,
    quads: Vec<Quad>,
    triangles: Vec<Triangle>,
    bins: Bins,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer {
    /// A renderer that uses threads when a frame is large enough to gain by them.
    pub fn new() -> Self {
        Self { threaded: true, ..Self::single_threaded() }
    }

    /// A renderer that stays on the calling thread.
    pub fn single_threaded() -> Self {
        Self {
            level: Level::new(),
            threaded: false,
            frame: 0,
            texels: Vec::new(),
            textures: FxHashMap::default(),
            quads: Vec::with_capacity(SHAPES_AT_ONCE),
            triangles: Vec::with_capacity(SHAPES_AT_ONCE),
            bins: Bins::default(),
        }
    }

    /// Draws `list` over what `target` holds. The camera's top-left pixel is the target's.
    pub fn render(&mut self, list: &DrawList, target: &mut Pixmap) {
        self.frame += 1;
        if self.textures.values().any(|(_, last_drawn)| self.frame - last_drawn > TEXTURE_PATIENCE) {
            self.textures.clear();
            self.texels.clear();
        }
        for batch in list.batches() {
            let texels = self.prepare(batch.texture);
            // Quads and triangles wait in separate lists, so one kind is drawn before the other starts.
            let others_waiting = if batch.is_ribbons() { self.quads.len() } else { self.triangles.len() };
            if others_waiting > 0 {
                self.flush(target);
            }
            list.for_each_sprite(
                batch,
                #[inline(always)]
                |sprite| {
                    let paint = (texels, &self.texels[texels as usize]);
                    self.quads.extend(Quad::new(&sprite, target.size(), paint, batch.blend_mode));
                    if self.quads.len() == SHAPES_AT_ONCE {
                        self.flush(target);
                    }
                },
            );
            list.for_each_triangle(batch, |corners| {
                self.triangles.extend(Triangle::new(corners, target.size(), texels, batch.blend_mode));
                if self.triangles.len() == SHAPES_AT_ONCE {
                    self.flush(target);
                }
            });
        }
        self.flush(target);
    }

    fn prepare(&mut self, texture: &Texture) -> u32 {
        let (index, last_drawn) = self.textures.entry(texture.id()).or_insert_with(|| {
            self.texels.push(Texels::new(texture));
            (self.texels.len() as u32 - 1, 0)
        });
        *last_drawn = self.frame;
        *index
    }

    #[inline(never)]
    fn flush(&mut self, target: &mut Pixmap) {
        let [width, height] = target.size().map(|side| side as usize);
        let (quads, triangles) = (&self.quads, &self.triangles);
        self.bins
            .fill(quads.iter().map(|quad| &quad.rows).chain(triangles.iter().map(|triangle| &triangle.rows)), height);
        let draw_band = |(number, pixels): (usize, &mut [u32])| {
            let (chosen, first_row) = (self.bins.of_band(number), number * BAND_ROWS);
            let mut band = Band { pixels, width, first_row, end_row: height.min(first_row + BAND_ROWS) };
            match chosen {
                [] => {}
                _ if quads.is_empty() => {
                    dispatch!(self.level, simd => band.draw_triangles(simd, chosen, triangles, &self.texels))
                }
                _ => dispatch!(self.level, simd => band.draw_quads(simd, chosen, quads, &self.texels)),
            }
        };
        // Waking threads costs as much as shading some tens of thousands of pixels.
        let areas = quads.iter().map(Quad::area).chain(triangles.iter().map(|triangle| 64 * triangle.rows.len()));
        let worth_threads = self.threaded && areas.map(|area| area + 64).sum::<usize>() > 1 << 18;
        match worth_threads {
            #[cfg(feature = "threads")]
            true => {
                use rayon::prelude::*;
                target.words.par_chunks_mut(BAND_ROWS * width).with_max_len(1).enumerate().for_each(draw_band);
            }
            _ => target.words.chunks_mut(BAND_ROWS * width).enumerate().for_each(draw_band),
        }
        self.quads.clear();
        self.triangles.clear();
    }
}
