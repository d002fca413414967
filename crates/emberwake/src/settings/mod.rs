//! Settings are plain data. They are checked where an emitter or a trail takes them.

mod blend;
mod burst;
mod choices;
mod curve;
pub(crate) mod declare;
mod emitter;
mod gradient;
#[cfg(feature = "text")]
mod kind;
pub(crate) mod nested;
mod parameter;
mod physics;
mod population;
mod post;
mod trail;
mod types;

use std::ops::RangeInclusive;

pub use blend::{BlendFactor, BlendMode, Blending};
pub use burst::Burst;
pub use choices::{Billboard, Direction, Facing, Filter, Mode, ReferenceSpace, SpawnShape};
pub use curve::CurveKey;
pub use declare::Setting;
pub(crate) use declare::{SettingType, declare_choice, declare_settings};
pub use emitter::EmitterSettings;
pub use gradient::Stop;
#[cfg(feature = "text")]
pub use kind::{Field, Kind};
pub use parameter::Parameter;
pub use physics::{Attractor, Collider, Cuboid, CurlNoise, Force, Plane, Sphere, Vortex};
pub use post::{Blur, Dissolve, Distortion, Glow, PostEffect};
pub use trail::TrailSettings;

use crate::limits;

pub(crate) const SIGNED: RangeInclusive<f64> = -limits::MAGNITUDE..=limits::MAGNITUDE;
const POSITIVE: RangeInclusive<f64> = 0.0..=limits::MAGNITUDE;
const EMISSION: RangeInclusive<f64> = 0.0..=256.0;
const COUNT: RangeInclusive<f64> = 0.0..=limits::PARTICLES as f64;
pub(crate) const ITEMS: RangeInclusive<f64> = 0.0..=limits::LIST_ITEMS as f64;
pub(crate) const SHARE: RangeInclusive<f64> = 0.0..=1.0;
const LIFE: RangeInclusive<f64> = 0.0..=limits::LIFE_MS;
const ANY: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;
