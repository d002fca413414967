//! The directions in which particles leave.
//!
//! A fan, a band of elevations, a cone, a ring and a sphere are all one shape: a height along a pole, and an azimuth
//! around it. A uniform height covers a sphere evenly.

use std::f64::consts::{PI, TAU};

use fearless_simd::prelude::*;
use glam::{Mat3A, Vec3A};

use super::random::{Dice, Draw, Span};
use crate::{
    Bounds, Direction, EmitterSettings,
    lanes::{Limits, negate_if_odd, sin_cos_of_turns, transform_vector},
    thrift::wrapped,
};

#[derive(Clone, Debug)]
pub(crate) struct Aim {
    /// Azimuth 0, azimuth π/2, and the pole.
    axes: Mat3A,
    /// In turns.
    azimuth: Span,
    height: Height,
}

#[derive(Clone, Copy, Debug)]
enum Height {
    Fixed {
        sin: f32,
        cos: f32,
    },
    /// Past ±1 it goes over the pole and down the far side.
    Within(Span),
}

impl Aim {
    pub fn new(settings: &EmitterSettings) -> Self {
        // Where the shape gives the way, this is the scatter about the x axis.
        let (angle, elevation) =
            if settings.direction == Direction::Aimed { (settings.angle, settings.elevation) } else { (0.0, 0.0) };
        let ((ahead, left), [rise, run]) = (ahead_and_left(angle), sin_cos(elevation));
        if settings.max_spread > 0.0 {
            let [least, most] = [settings.min_spread, settings.max_spread].map(|spread| spread.clamp(0.0, PI));
            let [off_axis, along_axis] = sin_cos(most);
            let height = if least == most {
                Height::Fixed { sin: along_axis, cos: off_axis }
            } else {
                Height::Within(Span::between(libm::cos(most), libm::cos(least)))
            };
            let Mat3A { x_axis: pole, y_axis, z_axis } = axes_at(angle, elevation);
            let axes = Mat3A::from_cols(y_axis, z_axis, pole);
            return Self { axes, azimuth: Span::around(0.0, 0.5), height };
        }
        let (middle, variation) =
            (wrapped(elevation.abs(), TAU).copysign(elevation), settings.elevation_variation.abs());
        let height = if variation == 0.0 {
            Height::Fixed { sin: rise, cos: run }
        } else {
            Height::Within(Span::between(unfolded_height(middle - variation), unfolded_height(middle + variation)))
        };
        let azimuth = Span::around(0.0, settings.angle_variation / TAU);
        Self { axes: Mat3A::from_cols(ahead, left, Vec3A::Z), azimuth, height }
    }

    /// A unit vector for each birth.
    #[inline(always)]
    pub fn directions<S: Simd>(&self, simd: S, dice: &Dice<S>) -> [S::f32s; 3] {
        let (height, radius) = match self.height {
            Height::Fixed { sin, cos } => (S::f32s::splat(simd, sin), S::f32s::splat(simd, cos)),
            Height::Within(span) => {
                let unfolded = dice.within(Draw::Height, span);
                let folds = (unfolded * 0.5).round_ties_even();
                let height = unfolded - folds * 2.0;
                let radius = ((-height + 1.0) * (height + 1.0)).at_least(0.0).sqrt();
                (negate_if_odd::<S>(height, folds), negate_if_odd::<S>(radius, folds))
            }
        };
        let (sin, cos) = sin_cos_of_turns::<S>(dice.within(Draw::Azimuth, self.azimuth));
        transform_vector::<S>(&self.axes, [radius * cos, radius * sin, height])
    }

    /// Holds every direction.
    pub fn bounds(&self) -> Bounds {
        let (heights, radii) = match self.height {
            Height::Fixed { sin, cos } => ([sin; 2], [cos; 2]),
            Height::Within(span) => match span.ends() {
                [low, high] if low < -1.0 || high > 1.0 => ([-1.0, 1.0], [-1.0, 1.0]),
                [low, high] => ([low, high], [0.0, (1.0 - 0_f32.max(low).min(high).powi(2)).sqrt()]),
            },
        };
        let half_fan = (f64::from(self.azimuth.length) * PI).min(PI);
        let ([_, back], [side, _]) = (sin_cos(half_fan), sin_cos(half_fan.min(PI / 2.0)));
        let fan = Bounds { min: Vec3A::new(back, -side, 0.0), max: Vec3A::new(1.0, side, 0.0) };
        let about_pole = fan.times(radii).plus(Bounds::at(Vec3A::Z).times(heights));
        about_pole.through(&glam::Affine3A { matrix3: self.axes, translation: Vec3A::ZERO })
    }
}

/// Along the aim, to its left, and the third way.
pub(super) fn axes_of_aim(settings: &EmitterSettings) -> Mat3A {
    axes_at(settings.angle, settings.elevation)
}

fn axes_at(angle: f64, elevation: f64) -> Mat3A {
    let ((ahead, left), [rise, run]) = (ahead_and_left(angle), sin_cos(elevation));
    Mat3A::from_cols(ahead * run + Vec3A::Z * rise, left, Vec3A::Z * run - ahead * rise)
}

fn ahead_and_left(angle: f64) -> (Vec3A, Vec3A) {
    let [sin, cos] = sin_cos(angle);
    (Vec3A::new(cos, -sin, 0.0), Vec3A::new(-sin, -cos, 0.0))
}

fn sin_cos(angle: f64) -> [f32; 2] {
    <[f64; 2]>::from(libm::sincos(angle)).map(|part| part as f32)
}

/// The integral of |cos| from 0 to `elevation`.
fn unfolded_height(elevation: f64) -> f64 {
    let half_turns = (elevation / PI).round();
    2.0 * half_turns + libm::sin(elevation - half_turns * PI)
}
