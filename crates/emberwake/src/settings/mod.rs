//! Settings are plain data. They are checked where an emitter takes them.

mod choices;
mod declare;
mod emitter;
mod types;

pub use choices::{BlendMode, Mode, ReferenceSpace};
pub use declare::Setting;
pub(crate) use declare::{SettingType, declare_choice, declare_settings};
pub use emitter::EmitterSettings;
pub(crate) use emitter::SIGNED;
