//! Post effects in the pixels of one picture. Both renderers take their numbers from here.

use fearless_simd::Simd;
use glam::Vec2;

use crate::{Color, PostEffect, Time, limits, particle::hash, thrift::wrapped};

/// One thing to do to a [`Plate`](super::Plate). Its colours are premultiplied.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// Replaces it with its blur.
    Blur(Kernel),
    /// Puts a halo behind it: its blur times `strength`, divided by its own alpha where that is above 1.
    Glow {
        /// The blur.
        kernel: Kernel,
        /// The factor on the blur.
        strength: f32,
        /// With one, the halo is this times the blur's alpha.
        color: Option<Color>,
    },
    /// With d the noise less `cut`, it keeps the share d / `feather`, and has a rim for `rim_width` beyond that.
    Dissolve {
        /// The pattern.
        noise: Noise,
        /// Below this, nothing is left.
        cut: f32,
        /// About a pixel, in the noise's own measure.
        feather: f32,
        /// In the same measure.
        rim_width: f32,
        /// The rim's colour, mixed in by its alpha.
        rim: Color,
    },
}

/// A Gaussian blur. It is worked out for every `stride`th pixel, and blended bilinearly between those.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Kernel {
    /// Nothing this far away counts. It is at least 1.
    pub radius: f32,
    /// One more than a third of the standard deviation, rounded down.
    pub stride: u32,
}

impl Kernel {
    fn new(radius: f32) -> Self {
        Self { radius: radius.max(1.0), stride: 1 + (radius / 9.0) as u32 }
    }

    /// The weight of a pixel at a distance, before normalising. `plates.wgsl` has the same function.
    pub fn weight(&self, distance: f32) -> f32 {
        (libm::expf(-4.5 * (distance / self.radius).powi(2)) - libm::expf(-4.5)).max(0.0)
    }
}

/// Value noise in two octaves, which repeats after 256 columns of cells.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Noise {
    /// Where the picture's top-left corner lies, in the cells of each octave.
    pub origins: [[f32; 2]; 2],
    /// After how many rows of cells each octave repeats.
    pub rows: [u32; 2],
    /// In the first octave. The second has twice as many.
    pub cells_per_pixel: f32,
}

impl Noise {
    /// The random bits of a vector of lattice points, each numbered 1 + column + 256 × row. It is for the software renderer.
    #[doc(hidden)]
    #[inline(always)]
    pub fn hash<S: Simd>(points: S::u32s) -> S::u32s {
        hash::<S>(points)
    }

    /// Where the top-left corner of some other pixel lies, in the cells of each octave.
    pub fn origins_at(&self, pixel: [i32; 2]) -> [[f32; 2]; 2] {
        [0, 1].map(|octave| {
            let cells_per_pixel = self.cells_per_pixel * (octave + 1) as f32;
            [0, 1].map(|axis| {
                (self.origins[octave][axis] + pixel[axis] as f32 * cells_per_pixel)
                    .rem_euclid([256, self.rows[octave]][axis] as f32)
            })
        })
    }
}

/// Heat haze: each pixel of the backdrop is taken from up to `strength` times the plate's alpha away.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Haze {
    /// It gives the direction.
    pub noise: Noise,
    /// In pixels.
    pub strength: f32,
}

impl Haze {
    /// How many pixels past a plate it can read.
    pub fn reach(&self) -> u32 {
        (self.strength.ceil() + 1.0) as u32
    }
}

/// How an emitter or a trail appears in the picture.
#[derive(Clone, Copy, Debug)]
pub(super) struct Aspect {
    /// The pixel that noise is pinned to.
    pub anchor: Vec2,
    /// Pixels of the picture to one of the effect's.
    pub zoom: f32,
    pub clock: Time,
    /// After which noise repeats, or zero.
    pub period: Time,
}

impl Aspect {
    fn reach(&self, length: f64) -> f32 {
        (length as f32 * self.zoom).min(limits::POST_EFFECT_REACH as f32)
    }

    /// The octaves rise at different speeds, so that the pattern changes as it goes.
    fn noise(&self, size: f64, speed: f64) -> Noise {
        let cells_per_pixel = (1.0 / (size as f32 * self.zoom)).min(1.0);
        let start = -self.anchor.as_dvec2() * f64::from(cells_per_pixel);
        let octaves = [(1.0, 1.0), (2.0, 3.0)].map(|(fineness, pace)| {
            let (mut per_second, mut rows) = (60.0 * speed / size * pace, 256.0);
            if self.period > Time::ZERO && speed != 0.0 {
                // In a loop it rises by whole repeats, which are not so short that the pattern would be stripes.
                rows = (per_second.abs() * self.period.as_seconds()).round().clamp(3.0, 256.0);
                per_second = rows.copysign(speed) / self.period.as_seconds();
            }
            let (x, y) = (start.x * fineness, start.y * fineness + self.clock.as_seconds() * per_second);
            ([wrapped(x, 256.0) as f32, wrapped(y, rows) as f32], rows as u32)
        });
        Noise { origins: octaves.map(|octave| octave.0), rows: octaves.map(|octave| octave.1), cells_per_pixel }
    }

    /// `None` for what changes nothing, and for distortion.
    pub fn step(&self, effect: &PostEffect) -> Option<Step> {
        match effect {
            PostEffect::Blur(blur) => {
                Some(self.reach(blur.radius)).filter(|radius| *radius > 1.0).map(Kernel::new).map(Step::Blur)
            }
            PostEffect::Glow(glow) => (glow.strength > 0.0).then(|| Step::Glow {
                kernel: Kernel::new(self.reach(glow.radius)),
                strength: glow.strength as f32,
                color: glow.color,
            }),
            PostEffect::Dissolve(dissolve) => {
                let (delay, duration) = (Time::from_millis(dissolve.delay), Time::from_millis(dissolve.duration));
                let opened = if self.clock >= delay + duration { 1.0 } else { (self.clock - delay).share_of(duration) };
                let (amount, noise) = (dissolve.amount as f32 * opened, self.noise(dissolve.size, 0.0));
                let (feather, rim_width) = (noise.cells_per_pixel.max(1e-3), (dissolve.edge_width as f32).max(1e-6));
                // It starts far enough below the noise for no rim to show.
                let lead = feather + if dissolve.edge_color.is_some() { rim_width } else { 0.0 };
                let rim = dissolve.edge_color.unwrap_or(Color::TRANSPARENT);
                (amount > 0.0).then_some(Step::Dissolve {
                    noise,
                    cut: amount * (1.0 + lead) - lead,
                    feather,
                    rim_width,
                    rim,
                })
            }
            PostEffect::Distortion(_) => None,
        }
    }

    /// The haze, and how much of the plate itself shows.
    pub fn haze(&self, effects: &[PostEffect]) -> (Option<Haze>, f32) {
        let found = effects
            .iter()
            .rev()
            .find_map(|effect| if let PostEffect::Distortion(found) = effect { Some(found) } else { None });
        found.map_or((None, 1.0), |distortion| {
            let haze = Haze {
                noise: self.noise(distortion.size, distortion.speed),
                strength: self.reach(distortion.strength),
            };
            (Some(haze).filter(|haze| haze.strength > 0.0), distortion.opacity as f32)
        })
    }

    /// How many pixels the effects spread what was drawn.
    pub fn spread(&self, effects: &[PostEffect]) -> u32 {
        let kernels = effects.iter().filter_map(|effect| self.step(effect)?.kernel());
        let reaches = kernels.map(|kernel| kernel.radius.ceil() as u32 + kernel.stride);
        let (sum, squares) = reaches.fold((0, 0), |(sum, squares), reach| (sum + reach, squares + reach * reach));
        // Blurs add up as their squares do, and beyond that is only what a strong glow could bring out.
        sum.min(squares.isqrt().max(2 * limits::POST_EFFECT_REACH))
    }
}

impl Step {
    /// The blur that it needs, if any.
    pub fn kernel(&self) -> Option<Kernel> {
        match *self {
            Self::Blur(kernel) | Self::Glow { kernel, .. } => Some(kernel),
            Self::Dissolve { .. } => None,
        }
    }
}
