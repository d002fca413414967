//! From a parsed file, in any of its three forms, to an effect.

use super::{Effect, FORMAT, Layer, LayerSettings, MELONJS_FORMAT, VERSION, wiring::Wiring};
use crate::{
    EmitterSettings, Entries, Error, Parameter, Setting, Texture, TrailSettings, Value, Warning, settings::SettingType,
    value::printable,
};

/// A file full of junk should not bury the terminal, or take long to search for near names.
const MOST_WARNINGS: usize = 100;

/// An effect, and what was odd about its file.
#[derive(Clone, Debug, PartialEq)]
pub struct Loaded {
    /// What the file holds.
    pub effect: Effect,
    /// For the caller to show.
    pub warnings: Vec<Warning>,
}

impl Effect {
    /// Reads a file that has been parsed already. Layers get the built-in pictures that they name; for any others,
    /// call [`load_pictures`](Self::load_pictures).
    ///
    /// # Errors
    /// If it is not an effect, is of a newer version, passes a limit, or gives a key a value that it cannot have.
    pub fn from_value(file: Value) -> Result<Loaded, Error> {
        let mut reader = Reader::default();
        let effect = reader.effect(file)?;
        Wiring::of(&effect)?;
        Ok(Loaded { effect, warnings: reader.warnings })
    }
}

#[derive(Default)]
struct Reader {
    warnings: Vec<Warning>,
}

impl Reader {
    fn effect(&mut self, file: Value) -> Result<Effect, Error> {
        const EXPECTED: &str = r#"an object with "settings" or "layers", such as {"settings": {"speed": 3}}"#;
        let Value::Object(mut entries) = file else { return Err(Error::invalid("the file", &file, EXPECTED)) };
        let format = self.take(&mut entries, "", "format");
        let layered = match format.as_ref().map(|format| format.as_text().ok_or(format)) {
            Some(Ok(FORMAT)) => true,
            Some(Ok(MELONJS_FORMAT)) => false,
            None if has(&entries, "layers") => true,
            None if has(&entries, "settings") => false,
            None => {
                let (key, value) = ("settings".into(), "missing".into());
                return Err(Error::Invalid { key, value, expected: format!("in the file: {EXPECTED}") });
            }
            Some(_) => {
                let expected = format!(r#""{FORMAT}" or "{MELONJS_FORMAT}""#);
                return Err(Error::invalid("format", &format.unwrap_or(Value::Null), expected));
            }
        };
        match self.take(&mut entries, "", "version") {
            None | Some(Value::Number(VERSION)) => {}
            Some(version) if version.as_number().is_some_and(|number| number > VERSION) => {
                return Err(Error::invalid(
                    "version",
                    &version,
                    format!("{VERSION}: the file needs a newer emberwake"),
                ));
            }
            Some(version) => return Err(Error::invalid("version", &version, VERSION.to_string())),
        }
        let parameters = self.take(&mut entries, "", "parameters").unwrap_or(Value::Object(Vec::new()));
        let parameters = SettingType::read(&parameters).ok_or_else(|| parameters_fault(&parameters))?;
        if !layered {
            let mut layer = self.layer(entries, "")?;
            return Ok(Effect { unknown: std::mem::take(&mut layer.unknown), layers: vec![layer], parameters });
        }

        let layers = match self.take(&mut entries, "", "layers").unwrap_or(Value::Null) {
            Value::List(layers) => layers,
            other => return Err(Error::invalid("layers", &other, "a list of layers")),
        };
        Effect::check_layer_count(layers.len())?;
        for (key, _) in &entries {
            self.unknown("", key, ["format", "version", "parameters", "layers"].into_iter());
        }
        let layers = layers.into_iter().enumerate().map(|(index, layer)| match layer {
            Value::Object(entries) => self.layer(entries, &format!("layers[{index}].")),
            other => Err(Error::invalid(format!("layers[{index}]"), &other, "an object")),
        });
        Ok(Effect { layers: layers.collect::<Result<_, _>>()?, parameters, unknown: entries })
    }

    fn layer(&mut self, mut entries: Entries, path: &str) -> Result<Layer, Error> {
        let kind = self.take(&mut entries, path, "type").unwrap_or("emitter".into());
        let is_kind = |known: &LayerSettings| {
            kind.as_text().is_some_and(|kind| kind.trim().eq_ignore_ascii_case(known.type_name()))
        };
        let Some(kind) = LayerSettings::kinds().into_iter().find(is_kind) else {
            return Err(Error::invalid("type", &kind, r#""emitter", "trail" or "trail3d""#).within(path));
        };
        let mut settings = match self.take(&mut entries, path, "settings") {
            None => Entries::new(),
            Some(Value::Object(settings)) => settings,
            Some(other) => return Err(Error::invalid("settings", &other, "an object").within(path)),
        };
        let settings_path = format!("{path}settings.");
        // In JavaScript the picture is one of the settings, and pasted settings keep it there.
        for key in ["image", "texture"] {
            if !has(&entries, "image") && (key == "image" || kind.trail().is_some()) {
                entries.extend(self.take(&mut settings, &settings_path, key).map(|image| ("image".into(), image)));
            }
        }
        for key in ["shader", "shaderParameters", "shapeImage", "subEmitters", "follows", "controls"] {
            if !has(&entries, key) {
                entries.extend(self.take(&mut settings, &settings_path, key).map(|value| (key.into(), value)));
            }
        }
        entries.iter_mut().filter(|(key, _)| key == "scale").for_each(|(_, scale)| complete_scale(scale));

        let mut layer = Layer { settings: kind, ..Default::default() };
        layer.unknown = self.fill(&mut layer, Layer::ALL, entries, path)?;
        layer.unknown_settings = match &mut layer.settings {
            LayerSettings::Emitter(emitter) => self.fill(emitter, EmitterSettings::ALL, settings, &settings_path)?,
            LayerSettings::Trail(trail) | LayerSettings::Trail3d(trail) => {
                self.fill(trail, TrailSettings::ALL, settings, &settings_path)?
            }
        };
        layer.settings.set_picture(layer.image.as_deref().and_then(Texture::built_in));
        if let LayerSettings::Emitter(settings) = &mut layer.settings {
            settings.shape_image = layer.shape_image.as_deref().and_then(Texture::built_in);
        }
        let lowered = layer.settings.emitter().cloned().map(|mut emitter| emitter.lower_minimums());
        self.warnings.extend(lowered.into_iter().flatten().map(|warning| warning.within(&settings_path)));
        Ok(layer)
    }

    /// Sets the known keys, and returns the rest.
    fn fill<S>(
        &mut self,
        target: &mut S,
        known: &[Setting<S>],
        mut entries: Entries,
        path: &str,
    ) -> Result<Entries, Error> {
        let mut kept = Entries::new();
        for setting in known {
            let Some(value) = self.take(&mut entries, path, setting.key) else { continue };
            match setting.set(target, &value) {
                Ok(()) => setting.each_unknown(target, &format!("{path}{}", setting.key), &mut |path, key, known| {
                    self.unknown(path, key, known.iter().copied());
                }),
                // melonJS plays these, so they are no reason to refuse a file.
                Err(_) if setting.key == "blendMode" && value.as_text().is_some() => {
                    let message = format!(r#"{value} is drawn as "normal", since it is not {}"#, setting.expected());
                    self.warn(path, setting.key, || message);
                    kept.push((setting.key.into(), value));
                }
                Err(error) => return Err(error.within(path)),
            }
        }
        for (key, _) in &entries {
            self.unknown(path, key, known.iter().map(|setting| setting.key));
        }
        kept.append(&mut entries);
        Ok(kept)
    }

    /// Removes `key`. If it is there twice the last one counts, as in JavaScript.
    fn take(&mut self, entries: &mut Entries, path: &str, key: &str) -> Option<Value> {
        let mut values: Vec<_> = entries.extract_if(.., |(known, _)| known == key).collect();
        let (_, last) = values.pop()?;
        if !values.is_empty() {
            self.warn(path, key, || format!("given more than once; the last value, {last}, is used"));
        }
        Some(last)
    }

    fn unknown<'k>(&mut self, path: &str, key: &str, known: impl Iterator<Item = &'k str>) {
        // It points a text editor to what `emberwake schema` prints.
        if (path, key) == ("", "$schema") {
            return;
        }
        self.warn(path, key, || {
            if let Some(today) = todays_keys(key).filter(|_| path.ends_with("settings.")) {
                return format!("a key of early melonJS, which is kept but has no effect; use {today}");
            }
            let typed = printable(key).to_ascii_lowercase();
            let likeness = |name: &&str| strsim::jaro_winkler(&typed, &name.to_ascii_lowercase());
            let nearest =
                known.chain(["settings"]).max_by(|a, b| likeness(a).total_cmp(&likeness(b))).unwrap_or_default();
            let of_emitter = EmitterSettings::ALL.iter().any(|setting| setting.key == key);
            let is_setting = of_emitter || TrailSettings::ALL.iter().any(|setting| setting.key == key);
            let is_nested = !(path.is_empty()
                || path.ends_with("settings.")
                || (path.starts_with("layers") && path.matches('.').count() == 1));
            let hint = match key {
                "onComplete" | "target" => "it can only be given in code".into(),
                _ if is_nested => {
                    format!("the nearest known key is `{nearest}`")
                }
                _ if is_setting && path.ends_with("settings.") => {
                    format!("it is a setting of {}", if of_emitter { "emitters" } else { "trails" })
                }
                _ if is_setting => "it belongs inside \"settings\"".into(),
                _ if Layer::ALL.iter().any(|setting| setting.key == key) => {
                    "it belongs once, beside \"settings\"".into()
                }
                _ if likeness(&nearest) > 0.8 => format!("did you mean `{nearest}`?"),
                _ => format!("the nearest known key is `{nearest}`"),
            };
            format!("unknown key, which is kept; {hint}")
        });
    }

    fn warn(&mut self, path: &str, key: &str, message: impl FnOnce() -> String) {
        let message = match self.warnings.len() {
            ..MOST_WARNINGS => message(),
            MOST_WARNINGS => "this key and any others that need a warning are kept, but not listed".into(),
            _ => return,
        };
        self.warnings.push(Warning::new(printable(key), message).within(path));
    }
}

fn todays_keys(old: &str) -> Option<&'static str> {
    match old {
        "minAngle" | "maxAngle" => Some("`angle` for the middle of the range, and `angleVariation` for half its width"),
        "minSpeed" | "maxSpeed" => Some("`speed` for the middle of the range, and `speedVariation` for half its width"),
        "varPos" => Some("`width` for twice its x, and `height` for twice its y"),
        "pos" => Some("`offset`, beside \"settings\""),
        _ => None,
    }
}

fn has(entries: &Entries, key: &str) -> bool {
    entries.iter().any(|(known, _)| known == key)
}

fn parameters_fault(given: &Value) -> Error {
    type Parameters = Vec<(String, Parameter)>;
    Parameters::inner_fault(given)
        .unwrap_or_else(|| Error::invalid("", given, Parameters::describe(&(0.0..=0.0))))
        .within("parameters")
}

/// Writes out the short forms of a scale.
fn complete_scale(scale: &mut Value) {
    match scale {
        Value::Number(_) => *scale = Value::List(vec![scale.clone(); 3]),
        Value::List(axes) if axes.len() == 2 => axes.push(1.0.into()),
        _ => {}
    }
}
