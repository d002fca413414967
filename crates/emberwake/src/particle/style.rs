//! The settings that act over a particle's life. A particle keeps the style that it was born with.

use glam::{Vec2, Vec3A};

use super::{random::Span, sheet::Sheet};
use crate::{Bounds, Color, EmitterSettings, Error, Texture, id};

const TINT_STEPS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Style {
    /// A style never changes, so a renderer uploads each id once.
    pub id: u64,
    pub texture: Texture,
    /// Half the sprite's width and height at scale 1.
    pub half_size: Vec2,
    /// The part of `half_size` that came from changes of reference space, not from the settings.
    pub resizing: f32,
    /// No sprite reaches farther from its centre.
    pub radius: f32,
    /// In px per tick².
    pub acceleration: Vec2,
    /// Per tick.
    pub drag: f32,
    /// Ticks in a step. melonJS accelerates before it moves, which adds half a step's gain to the speed.
    pub step: f32,
    pub start_scale: Span,
    pub end_scale: Span,
    pub follows_trajectory: bool,
    pub sheet: Sheet,
    pub emission: f32,
    pub softness: f32,
    /// Equal parts of the life: one, or `TINT_STEPS`.
    pub tints: Vec<[f32; 3]>,
}

impl Style {
    pub fn new(settings: &EmitterSettings) -> Result<Self, Error> {
        let sheet = Sheet::new(settings)?;
        let half_size = match settings.image {
            Some(_) => Vec2::from(sheet.cell_size.map(|side| side as f32)) / 2.0,
            None => Vec2::splat(settings.texture_size as f32 / 2.0),
        };
        let start_scale = Span::between(settings.min_start_scale, settings.max_start_scale);
        let end_scale = Span::between(settings.min_end_scale, settings.max_end_scale);
        let scales = start_scale.ends().into_iter().chain(end_scale.ends());
        Ok(Self {
            id: id::unique(),
            texture: settings.image.clone().unwrap_or_else(Texture::white),
            half_size,
            resizing: 1.0,
            radius: half_size.length() * scales.map(f32::abs).fold(0.0, f32::max),
            acceleration: Vec2::new(settings.wind as f32, settings.gravity as f32),
            drag: (settings.drag / 60.0) as f32,
            step: settings.ticks_per_step() as f32,
            start_scale,
            end_scale,
            follows_trajectory: settings.follow_trajectory,
            sheet,
            emission: settings.emission as f32,
            softness: settings.softness as f32,
            tints: match settings.tint_over_life.as_deref() {
                Some(colors) => (0..TINT_STEPS).map(|step| ramp(colors, step)).collect(),
                None => vec![ramp(&[settings.tint], 0)],
            },
        })
    }

    /// The same style with larger or smaller sprites.
    pub fn resized(&self, factor: f32) -> Self {
        let (half_size, resizing, radius) = (self.half_size * factor, self.resizing * factor, self.radius * factor);
        Self { id: id::unique(), half_size, resizing, radius, ..self.clone() }
    }

    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { id: self.id, ..other.clone() }
    }

    /// Holds every step that a particle launched at one of `velocities` takes within `ticks`.
    pub fn reach(&self, velocities: Bounds, ticks: f32) -> Bounds {
        // Without drag the quotients are infinite or NaN, and `min` passes over both.
        let drag = self.drag.abs();
        let coast = ticks.min(1.0 / drag);
        let fall = (ticks * ticks / 2.0).min(ticks / drag) + coast * self.step / 2.0;
        let acceleration = Bounds::at(Vec3A::from(self.acceleration.extend(0.0)));
        // A thousandth covers rounding.
        velocities.times([0.0, coast]).plus(acceleration.times([0.0, fall])).times([0.0, 1.001])
    }
}

fn ramp(colors: &[Color], step: usize) -> [f32; 3] {
    let place = (step * (colors.len() - 1)) as f32 / (TINT_STEPS - 1) as f32;
    let index = (place as usize).min(colors.len() - 1);
    let (from, to) = (colors[index].0, colors[(index + 1).min(colors.len() - 1)].0);
    [0, 1, 2].map(|channel| from[channel] + (to[channel] - from[channel]) * place.fract())
}
