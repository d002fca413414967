//! Settings are plain data. They are checked where an emitter or a trail takes them.

mod blend;
mod choices;
mod declare;
mod emitter;
mod gradient;
pub(crate) mod nested;
mod post;
mod trail;
mod types;

use std::ops::RangeInclusive;

pub use blend::{BlendFactor, BlendMode, Blending};
pub use choices::{Billboard, Filter, Mode, ReferenceSpace};
pub use declare::Setting;
pub(crate) use declare::{SettingType, declare_choice, declare_settings};
pub use emitter::EmitterSettings;
pub use gradient::Stop;
pub use post::{Blur, Dissolve, Distortion, Glow, PostEffect};
pub use trail::TrailSettings;

use crate::limits;

pub(crate) const SIGNED: RangeInclusive<f64> = -limits::MAGNITUDE..=limits::MAGNITUDE;
const POSITIVE: RangeInclusive<f64> = 0.0..=limits::MAGNITUDE;
const EMISSION: RangeInclusive<f64> = 0.0..=256.0;
const LIFE: RangeInclusive<f64> = 0.0..=limits::LIFE_MS;
const ANY: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;
