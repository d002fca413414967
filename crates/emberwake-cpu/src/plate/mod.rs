//! Post effects, and laying plates on the picture. `plates.wgsl` in the core is the twin of this folder.

mod blur;
mod lay;
mod noise;
mod pixels;

use blur::Blurrer;
use emberwake::{
    Color,
    render::{Area, Step},
};
use fearless_simd::{dispatch, prelude::*};
use glam::Vec4;
use noise::Pattern;
use pixels::{each_vector, pack, unit, unpack};

use crate::{Pixmap, workers::Workers};

/// The plate being worked on, and working memory that is kept for the next.
#[derive(Debug, Default)]
pub(crate) struct Bench {
    pub picture: Pixmap,
    /// Where that lies in the whole picture.
    pub area: Area,
    blurrer: Blurrer,
    /// A copy of the backdrop, for haze to read while the picture changes.
    backdrop: Vec<u32>,
}

impl Bench {
    pub fn start(&mut self, area: Area) {
        self.area = area;
        self.picture.restart(area.size);
    }

    pub fn apply(&mut self, step: Step, workers: Workers) {
        match step {
            Step::Blur(kernel) => self.blurrer.blur_then(&mut self.picture, kernel, workers, |_, spread| spread),
            Step::Glow { kernel, strength, color } => {
                let color = color.map(|Color([red, green, blue, alpha])| Vec4::new(red, green, blue, 1.0) * alpha);
                self.blurrer.blur_then(&mut self.picture, kernel, workers, |own, spread| {
                    let halo = color.map_or(spread, |color| color * spread.w) * strength;
                    own + halo * ((255.0 - own.w) / halo.w.max(255.0))
                });
            }
            Step::Dissolve { noise, cut, feather, rim_width, rim } => {
                let (pattern, width) = (Pattern::new(noise, self.area.corner), self.area.size[0] as usize);
                workers.each_row(&mut self.picture.words, width, |y, row| {
                    dispatch!(workers.level, simd => dissolve(simd, row, y, &pattern, [cut, feather, rim_width], rim));
                });
            }
        }
    }
}

#[inline(always)]
fn dissolve<S: Simd>(
    simd: S,
    row: &mut [u32],
    y: usize,
    pattern: &Pattern,
    [cut, feather, rim_width]: [f32; 3],
    Color(rim): Color,
) {
    each_vector(
        simd,
        row,
        #[inline(always)]
        |x, pixels| {
            if pixels.simd_eq(0).all_true() {
                return pixels;
            }
            let (height, [red, green, blue, alpha]) = (pattern.at(simd, x, y)[0] - cut, unpack::<S>(pixels));
            let (kept, burnt) =
                (unit::<S>(height / feather), unit::<S>((-height + feather) / rim_width + 1.0) * rim[3]);
            let (own, glowing) = (kept - kept * burnt, kept * burnt * alpha);
            pack::<S>([
                red * own + glowing * rim[0],
                green * own + glowing * rim[1],
                blue * own + glowing * rim[2],
                alpha * kept,
            ])
        },
    );
}
