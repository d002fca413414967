//! From batches to quads and triangles, and from those to bands.

use std::ops::Range;

use emberwake::{DrawList, render::gain};
use fearless_simd::dispatch;

use crate::{
    Pixmap,
    band::Band,
    bins::{BAND_ROWS, Bins},
    pictures::Pictures,
    quad::Quad,
    triangle::Triangle,
    workers::Workers,
};

/// Shapes are drawn this many at a time, so that memory does not grow with the list.
const SHAPES_AT_ONCE: usize = 1 << 13;

#[derive(Debug)]
pub(crate) struct Rasteriser {
    pub workers: Workers,
    pub pictures: Pictures,
    quads: Vec<Quad>,
    triangles: Vec<Triangle>,
    bins: Bins,
}

impl Rasteriser {
    pub fn new(workers: Workers) -> Self {
        let (quads, triangles) = (Vec::with_capacity(SHAPES_AT_ONCE), Vec::with_capacity(SHAPES_AT_ONCE));
        Self { workers, pictures: Pictures::default(), quads, triangles, bins: Bins::default() }
    }

    /// `corner` is the camera's pixel at the target's top-left.
    pub fn draw(&mut self, list: &DrawList, batches: Range<usize>, corner: [i32; 2], target: &mut Pixmap) {
        let on_target = |[x, y]: [f32; 2]| [x - corner[0] as f32, y - corner[1] as f32];
        // A power is slow, and neighbours nearly always have the same emission.
        let mut known = (1.0, 1.0);
        let mut gain_of = |emission: f32| {
            if emission != known.0 {
                known = (emission, gain(emission));
            }
            known.1
        };
        let batches = list.batches().get(batches).unwrap_or_default();
        for batch in batches.iter().filter(|batch| batch.texture.external().is_none()) {
            let source = self.pictures.prepare(batch);
            // Quads and triangles wait in separate lists, so one kind is drawn before the other starts.
            let others_waiting = if batch.is_triangles() { self.quads.len() } else { self.triangles.len() };
            if others_waiting > 0 {
                self.flush(target);
            }
            list.for_each_sprite(
                batch,
                #[inline(always)]
                |mut sprite| {
                    sprite.centre = on_target(sprite.centre);
                    let gain = gain_of(sprite.emission);
                    self.quads.extend(Quad::new(
                        &sprite,
                        target.size(),
                        source,
                        &self.pictures,
                        gain,
                        batch.blend_mode,
                    ));
                    if self.quads.len() == SHAPES_AT_ONCE {
                        self.flush(target);
                    }
                },
            );
            list.for_each_triangle(batch, |mut triangle| {
                triangle.corners.iter_mut().for_each(|corner| corner.position = on_target(corner.position));
                let gain = gain_of(triangle.emission);
                self.triangles.extend(Triangle::new(&triangle, target.size(), source, gain, batch.blend_mode));
                if self.triangles.len() == SHAPES_AT_ONCE {
                    self.flush(target);
                }
            });
        }
        self.flush(target);
    }

    #[inline(never)]
    fn flush(&mut self, target: &mut Pixmap) {
        let [width, height] = target.size().map(|side| side as usize);
        let (quads, triangles, pictures, level) = (&self.quads, &self.triangles, &self.pictures, self.workers.level);
        self.bins
            .fill(quads.iter().map(|quad| &quad.rows).chain(triangles.iter().map(|triangle| &triangle.rows)), height);
        let areas = quads.iter().map(Quad::area).chain(triangles.iter().map(|triangle| 64 * triangle.rows.len()));
        self.workers.each_chunk(
            &mut target.words,
            BAND_ROWS * width,
            areas.map(|area| area + 64).sum(),
            |number, pixels| {
                let (chosen, first_row) = (self.bins.of_band(number), number * BAND_ROWS);
                let mut band = Band { pixels, width, first_row, end_row: height.min(first_row + BAND_ROWS) };
                match chosen {
                    [] => {}
                    _ if quads.is_empty() => {
                        dispatch!(level, simd => band.draw_triangles(simd, chosen, triangles, pictures))
                    }
                    _ => dispatch!(level, simd => band.draw_quads(simd, chosen, quads, pictures)),
                }
            },
        );
        self.quads.clear();
        self.triangles.clear();
    }
}
