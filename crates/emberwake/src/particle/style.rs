//! The settings that act over a particle's life. A particle keeps the style that it was born with.

use glam::{Vec2, Vec3, Vec3A};

use super::{
    random::Span,
    sheet::Sheet,
    trimmings::{SIZE, SPEED, STRETCHES, Trimmings},
};
use crate::{Bounds, Color, EmitterSettings, Error, Facing, Texture, color::mixed, id};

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
    pub acceleration: Vec3,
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
    pub trimmings: Option<Box<Trimmings>>,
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
        let (trimmings, largest) =
            (Trimmings::of(settings), |span: Span| span.ends().map(f32::abs).into_iter().fold(0.0, f32::max));
        let scale = match &trimmings {
            Some(it) if it.has_size_curve => {
                largest(start_scale)
                    * it.curves
                        .iter()
                        .flat_map(|sample| &sample[SIZE..SIZE + 2])
                        .fold(0.0, |most, factor| factor.abs().max(most))
            }
            _ => largest(start_scale).max(largest(end_scale)),
        };
        let off_centre = trimmings.as_ref().map_or(Vec2::ZERO, |it| it.middle.abs());
        let [x, y, z] = settings.acceleration;
        Ok(Self {
            id: id::unique(),
            texture: settings.image.clone().unwrap_or_else(Texture::white),
            half_size,
            resizing: 1.0,
            radius: (half_size * (off_centre + 1.0)).length() * scale,
            acceleration: Vec3::new((settings.wind + x) as f32, (settings.gravity + y) as f32, z as f32),
            drag: (settings.drag / 60.0) as f32,
            step: settings.ticks_per_step() as f32,
            start_scale,
            end_scale,
            follows_trajectory: settings.follow_trajectory
                || settings.stretch > 0.0
                || settings.facing == Facing::Velocity,
            trimmings,
            sheet,
            emission: settings.emission as f32,
            softness: settings.softness as f32,
            tints: match settings.tint_over_life.as_deref() {
                Some(colors) => (0..TINT_STEPS).map(|step| tint_at(colors, step)).collect(),
                None => vec![tint_at(&[settings.tint], 0)],
            },
        })
    }

    /// The same style with larger or smaller sprites.
    pub fn resized(&self, factor: f32) -> Self {
        let (half_size, resizing, radius) = (self.half_size * factor, self.resizing * factor, self.radius * factor);
        Self { id: id::unique(), half_size, resizing, radius, ..self.clone() }
    }

    /// Roughly how wide and high a sprite is when it has `spent` a share of its life.
    pub fn usual_size(&self, spent: f32) -> Vec2 {
        let [start, end] = [self.start_scale, self.end_scale].map(|span| span.start + span.length / 2.0);
        let scale = match self.trimmings.as_ref().filter(|it| it.has_size_curve) {
            Some(it) => Vec2::from_slice(&it.curves[(spent * STRETCHES as f32) as usize][SIZE..]) * start,
            None => Vec2::splat(start + (end - start) * spent),
        };
        (2.0 * self.half_size * scale).abs()
    }

    pub fn is_like(&self, other: &Self) -> bool {
        *self == Self { id: self.id, ..other.clone() }
    }

    /// In radians a tick, with the axis.
    #[inline]
    pub fn orbit(&self) -> Option<(f32, Vec3)> {
        self.trimmings.as_ref().filter(|it| it.orbit != 0.0).map(|it| (it.orbit, it.orbit_axis))
    }

    /// Whether its sprites are more than a parallelogram of one cell, under a camera that has depth or not.
    #[inline]
    pub fn needs_triangles(&self, has_depth: bool) -> bool {
        self.trimmings.as_ref().is_some_and(|it| it.cross_fades || (has_depth && it.facing != Facing::Camera))
    }

    #[inline]
    pub fn is_plain(&self) -> bool {
        let has_one_cell = self.sheet.length == 1 && self.sheet.frames.is_empty();
        self.trimmings.is_none() && !self.follows_trajectory && has_one_cell && self.softness == 0.0
    }

    /// Within `ticks`: the greatest factors on the launch velocity, and on the acceleration.
    pub fn flight_within(&self, ticks: f32) -> (f32, f32) {
        let ticks = self.trimmings.as_ref().map_or(ticks, |it| ticks * it.highest(SPEED));
        // Without drag the quotients are infinite or NaN, and `min` passes over both.
        let drag = self.drag.abs();
        let coast = ticks.min(1.0 / drag);
        (coast, (ticks * ticks / 2.0).min(ticks / drag) + coast * self.step / 2.0)
    }

    /// Holds every step that a particle launched at one of `velocities` takes within `ticks`, orbiting aside.
    pub fn reach(&self, velocities: Bounds, ticks: f32) -> Bounds {
        let ((coast, fall), acceleration) = (self.flight_within(ticks), Bounds::at(self.acceleration.into()));
        // A thousandth covers rounding.
        let steps = velocities.times([0.0, coast]).plus(acceleration.times([0.0, fall])).times([0.0, 1.001]);
        if self.trimmings.is_none() {
            steps
        } else {
            steps.grown(self.overhang(velocities.farthest() + self.acceleration.length() * coast))
        }
    }

    /// How far a sprite at this speed may reach past what `radius` allows for.
    pub fn overhang(&self, speed: f32) -> f32 {
        self.trimmings.as_ref().map_or(0.0, |it| {
            let stretch = if it.stretch > 0.0 {
                speed * it.fastest_pace() * it.stretch * (1.0 + it.middle.x.abs()) / 2.0
            } else {
                0.0
            };
            stretch + if it.facing == Facing::Camera { 0.0 } else { self.radius }
        })
    }

    /// Widens `places`, which holds a flight with no orbit and has `reach` in it, to hold the flight with one.
    pub fn orbited(&self, places: Bounds, reach: Bounds) -> Bounds {
        let Some((rate, axis)) = self.orbit() else { return places };
        let (axis, farthest) = (Vec3A::from(axis), places.farthest());
        let along = axis * axis.dot(places.min.midpoint(places.max));
        let girth = (places.min.abs().max(places.max.abs())
            * Vec3A::select(axis.abs().cmpeq(Vec3A::ONE), Vec3A::ZERO, Vec3A::ONE))
        .length();
        let half = axis.abs() * axis.abs().dot(places.max - places.min) / 2.0
            + (1.0 - axis * axis).max(Vec3A::ZERO).map(f32::sqrt) * girth;
        let circled = Bounds::around(along, half).grown(self.overhang(farthest * rate.abs()));
        // What acceleration adds does not turn.
        if Vec3A::from(self.acceleration).cross(axis) == Vec3A::ZERO { circled } else { circled.plus(reach) }
    }

    /// Widens a box of the ends of one step's flights, to hold their arcs and their sprites' overhang.
    pub fn around_steps(&self, ends: Bounds, fastest: f32, centre: Vec3) -> Bounds {
        let time =
            self.step * self.trimmings.as_ref().filter(|it| it.has_speed_curve).map_or(1.0, |it| it.fastest_pace());
        let arm = ends.plus(Bounds::at((-centre).into())).farthest();
        let (swirl, sag) = self
            .orbit()
            .map_or((0.0, 0.0), |(rate, _)| (rate.abs() * arm, ((rate * time).powi(2) / 8.0).min(2.0) * arm));
        let fall = self.acceleration.length() * time;
        ends.grown(sag + fall * time.max(self.step) + self.overhang(fastest + fall + swirl))
    }
}

fn tint_at(colors: &[Color], step: usize) -> [f32; 3] {
    let place = (step * (colors.len() - 1)) as f32 / (TINT_STEPS - 1) as f32;
    let [red, green, blue, _] = mixed(|index| colors[index].0, colors.len(), place);
    [red, green, blue]
}
