//! Settings are plain data. They are checked where an emitter or a trail takes them.

mod choices;
mod declare;
mod emitter;
mod gradient;
mod trail;
mod types;

use std::ops::RangeInclusive;

pub use choices::{Billboard, BlendMode, Mode, ReferenceSpace};
pub use declare::Setting;
pub(crate) use declare::{SettingType, declare_choice, declare_settings};
pub use emitter::EmitterSettings;
pub use gradient::Stop;
pub use trail::TrailSettings;

use crate::limits;

pub(crate) const SIGNED: RangeInclusive<f64> = -limits::MAGNITUDE..=limits::MAGNITUDE;
const POSITIVE: RangeInclusive<f64> = 0.0..=limits::MAGNITUDE;
const LIFE: RangeInclusive<f64> = 0.0..=limits::LIFE_MS;
const ANY: RangeInclusive<f64> = f64::NEG_INFINITY..=f64::INFINITY;
