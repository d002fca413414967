//! From an effect to the contents of its file.

use super::{Effect, FORMAT, Layer, LayerSettings, VERSION};
use crate::{
    EmitterSettings, Entries, TrailSettings, Value,
    settings::{SettingType, nested::changed},
};

impl Effect {
    /// The effect in the layered form, with only what differs from the defaults, and with its unknown keys.
    pub fn to_value(&self) -> Value {
        let layers = Value::List(self.layers.iter().map(Layer::to_value).collect());
        let mut known = vec![("format".into(), FORMAT.into()), ("version".into(), VERSION.into())];
        known.extend((!self.parameters.is_empty()).then(|| ("parameters".into(), self.parameters.write())));
        known.push(("layers".into(), layers));
        object(known, &self.unknown)
    }
}

impl Layer {
    fn to_value(&self) -> Value {
        let differences = match &self.settings {
            LayerSettings::Emitter(settings) => changed(settings, EmitterSettings::ALL).collect(),
            LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => {
                changed(settings, TrailSettings::ALL).collect()
            }
        };
        let settings = object(differences, &self.unknown_settings);
        let mut known = vec![("type".into(), self.settings.type_name().into())];
        known.extend(changed(self, Self::ALL));
        known.push(("settings".into(), settings));
        object(known, &self.unknown)
    }
}

fn object(known: Entries, unknown: &Entries) -> Value {
    let kept: Entries =
        unknown.iter().filter(|(key, _)| known.iter().all(|(taken, _)| taken != key)).cloned().collect();
    Value::Object([known, kept].concat())
}
