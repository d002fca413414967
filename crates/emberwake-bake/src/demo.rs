//! The motions that show a trail off when no path is given.

use std::f64::consts::TAU;

use emberwake::{Effect, Time, TrailSettings, Transform};
use glam::{DMat4, DVec3};

/// Each motion repeats after this many ticks.
pub const PERIOD_TICKS: u64 = 120;

/// A motion that repeats every two seconds.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Demo {
    /// A figure of eight, nose first.
    Flight {
        /// At 1 it is 400 px wide.
        scale: f64,
        /// Above 0, it is a wavy orbit that reaches so far along z.
        depth: f64,
    },
    /// Round a circle, without turning.
    Circle,
    /// From side to side, without turning.
    Shuttle,
    /// A blade swung about the origin, there and back.
    Swing,
}

impl Demo {
    /// The motion for an effect, if it has a trail that follows no particles.
    pub fn suiting(effect: &Effect) -> Option<Self> {
        if own_trails(effect).any(|trail| trail.blade != [0.0; 3]) {
            return Some(Self::Swing);
        }
        own_trails(effect).next().map(|_| Self::flight_for(effect))
    }

    /// The figure of eight that suits an effect.
    pub fn flight_for(effect: &Effect) -> Self {
        let depth = if effect.is_3d() { 170.0 } else { 0.0 };
        // A lap of whole repeats lets a tiled texture loop too.
        let steps =
            (0..PERIOD_TICKS).map(|tick| [tick, tick + 1].map(|tick| flight(tick as f64 / PERIOD_TICKS as f64, depth)));
        let lap: f64 = steps.map(|[from, to]| from.distance(to)).sum();
        let tile = own_trails(effect).map(|trail| trail.texture_length).find(|tile| (1.0..lap).contains(tile));
        let scale = tile.map_or(1.0, |tile| (lap / tile).round() * tile / lap);
        Self::Flight { scale, depth }
    }

    pub(crate) fn transform_at(self, time: Time) -> Transform {
        let phase = (time.as_seconds() * 60.0 / PERIOD_TICKS as f64).fract();
        let (sin, cos) = ((TAU * phase) as f32).sin_cos();
        let (scale, depth) = match self {
            Self::Flight { scale, depth } => (scale, depth),
            Self::Circle => return Transform::at([140.0 * cos, 140.0 * sin, 0.0]),
            Self::Shuttle => return Transform::at([200.0 * sin, 0.0, 0.0]),
            Self::Swing => {
                let stroke = |start: f64| {
                    let share = ((phase - start) * 5.5).clamp(0.0, 1.0);
                    share * share * (3.0 - 2.0 * share)
                };
                return Transform::IDENTITY.turned((-2.7 + 3.9 * (stroke(0.0) - stroke(0.5))) as f32);
            }
        };
        let ahead = (flight(phase + 1e-4, depth) - flight(phase - 1e-4, depth)).normalize();
        // In space it banks into the turn, which shows both wings to a camera in the orbit's plane.
        let banked = DVec3::Y + flight(phase, depth).with_y(0.0) / 200.0;
        let down = if depth == 0.0 { DVec3::Z.cross(ahead) } else { banked.reject_from(ahead).normalize() };
        let [x, y, z] = [ahead, down, ahead.cross(down)].map(|axis| axis.extend(0.0));
        Transform::from_columns(
            DMat4::from_cols(x, y, z, (flight(phase, depth) * scale).extend(1.0)).as_mat4().to_cols_array_2d(),
        )
    }
}

fn own_trails(effect: &Effect) -> impl Iterator<Item = &TrailSettings> {
    effect.layers.iter().filter(|layer| layer.follows.is_none()).filter_map(|layer| layer.settings.trail())
}

fn flight(phase: f64, depth: f64) -> DVec3 {
    DVec3::new(200.0 * (TAU * phase).sin(), 80.0 * (2.0 * TAU * phase).sin(), depth * (TAU * phase).cos())
}
