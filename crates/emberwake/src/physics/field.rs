//! Forces, as the acceleration at a vector of places.

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{Spaces, vector};
use crate::{
    EmitterSettings, Force, Transform,
    lanes::{Limits, Vector, cross, dot, minus, plus, scaled, sin_cos_of_turns, splat3},
    time::Stamp,
};

#[derive(Clone, Debug)]
pub(super) enum Field {
    Attractor {
        position: Vec3,
        strength: f32,
        /// One over the square of its radius.
        tightness: f32,
    },
    Vortex {
        position: Vec3,
        axis: Vec3,
        strength: f32,
        pull: f32,
        radius: f32,
    },
    /// Each pushes at right angles to the way that it travels, so their sum is a curl, with no sources or sinks.
    Waves([Wave; WAVES.len()]),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Wave {
    /// In turns a pixel, as `phase` is in turns.
    number: Vec3,
    phase: f32,
    push: Vec3,
}

/// The direction, frequency and pace of each wave. No two are in a simple ratio, so no repeat shows.
const WAVES: [([f32; 3], f32, f64); 8] = [
    ([0.95, 0.31, 0.42], 0.43, 0.61),
    ([-0.48, 0.88, -0.67], 0.53, -0.79),
    ([0.26, 0.97, 0.93], 0.61, 0.97),
    ([-0.98, 0.21, 0.28], 0.71, -0.53),
    ([0.69, 0.72, -0.85], 0.83, 1.13),
    ([-0.15, 0.99, 0.19], 0.97, -1.31),
    ([-0.77, 0.64, 1.37], 1.19, 1.47),
    ([1.0, 0.05, -1.11], 1.41, -1.73),
];

/// The push of a wave of this frequency. Together they have a root mean square of about 1.
fn weight(frequency: f32) -> f32 {
    0.345 / frequency
}

pub(super) fn strongest(force: &Force) -> f32 {
    match force {
        Force::Attractor(it) => it.strength.abs() as f32,
        Force::Vortex(it) => (it.strength.abs() + it.pull.abs()) as f32,
        Force::CurlNoise(it) => it.strength.abs() as f32 * WAVES.iter().map(|wave| weight(wave.1)).sum::<f32>(),
    }
}

impl Field {
    pub fn new(force: &Force, spaces: &Spaces, now: Stamp, settings: &EmitterSettings) -> Self {
        match force {
            Force::Attractor(it) => {
                let map = spaces.map(it.space);
                let position = map.transform_point3(vector(it.position));
                let radius = (it.radius as f32 * Transform(*map).enlargement()).max(1e-6);
                Self::Attractor { position, strength: it.strength as f32, tightness: 1.0 / (radius * radius) }
            }
            Force::Vortex(it) => {
                let map = spaces.map(it.space);
                Self::Vortex {
                    position: map.transform_point3(vector(it.position)),
                    axis: map.transform_vector3(vector(it.axis)).normalize_or(Vec3::Z),
                    strength: it.strength as f32,
                    pull: it.pull as f32,
                    radius: (it.radius as f32 * Transform(*map).enlargement()).max(1e-6),
                }
            }
            Force::CurlNoise(it) => {
                let (is_3d, turns) = (settings.is_3d(), now.tick() as f64 / 60.0 * it.pace);
                Self::Waves(WAVES.map(|(way, frequency, pace)| {
                    let (way, pole) = if is_3d {
                        (Vec3::from(way), Vec3::new(way[2], -way[0], way[1] - 0.4))
                    } else {
                        (Vec3::from(way).with_z(0.0), Vec3::Z)
                    };
                    Wave {
                        number: way.normalize() * (frequency / it.size as f32),
                        phase: ((turns + 7.3) * pace).fract() as f32,
                        push: pole.cross(way).normalize() * (weight(frequency) * it.strength as f32),
                    }
                }))
            }
        }
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, simd: S, place: Vector<S>) -> Vector<S> {
        match *self {
            Self::Attractor { position, strength, tightness } => {
                let way = minus::<S>(splat3(simd, position), place);
                let squared = dot::<S>(way, way).at_least(1e-12);
                let divisor = squared.sqrt() * (squared * tightness).at_least(1.0);
                scaled::<S>(way, S::f32s::splat(simd, strength) / divisor)
            }
            Self::Vortex { position, axis, strength, pull, radius } => {
                let (axis, from_point) = (splat3(simd, axis), minus::<S>(place, splat3(simd, position)));
                let arm = minus::<S>(from_point, scaled::<S>(axis, dot::<S>(axis, from_point)));
                let falloff = S::f32s::splat(simd, radius) / dot::<S>(arm, arm).at_least(radius * radius);
                minus::<S>(scaled::<S>(cross::<S>(axis, arm), falloff * strength), scaled::<S>(arm, falloff * pull))
            }
            Self::Waves(ref waves) => {
                let mut sum = splat3(simd, Vec3::ZERO);
                for wave in waves {
                    // Beyond this an f32 has no fraction, and platforms round the whole turns differently.
                    let turns = (dot::<S>(place, splat3(simd, wave.number)) + wave.phase).at_least(-4e6).at_most(4e6);
                    sum = plus::<S>(sum, scaled::<S>(splat3(simd, wave.push), sin_cos_of_turns::<S>(turns).0));
                }
                sum
            }
        }
    }
}
