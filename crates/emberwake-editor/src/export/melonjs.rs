//! Code and JSON for melonJS as it comes, with no emberwake in the game.

use std::fmt::Write;

use emberwake::{Effect, Entries, Layer, LayerSettings, Mode, Value};

use super::{Code, literal};
use crate::document::{Work, numbered, pretty};

/// What melonJS 20.7 knows.
const EMITTER_KEYS: &str = "width height textureSize tint totalParticles angle angleVariation minLife maxLife speed \
    speedVariation minRotation maxRotation minStartScale maxStartScale minEndScale maxEndScale gravity wind followTrajectory \
    textureAdditive blendMode onlyInViewport floating referenceSpace maxParticles frequency duration framesToSkip \
    accurateBounds autoDestroyOnComplete";
const TRAIL_KEYS: &str = "length lifetime minDistance width widthCurve color gradient opacity blendMode";
/// What its guide describes for later versions. 20.7 ignores these, so they are written.
const LATER_KEYS: &str = "elevation elevationVariation minSpread maxSpread depth drag tintOverLife framewidth frameheight \
    frames randomFrame";

fn is_among(keys: &str, key: &str) -> bool {
    keys.split(' ').any(|known| known == key)
}

/// The settings of a layer that melonJS takes. The rest are named in `notes`.
fn settings_of(layer: &Layer, title: &str, applied: &str, notes: &mut Vec<String>) -> Entries {
    let alone = Effect { layers: vec![layer.clone()], ..Default::default() }.to_value();
    let entries =
        alone.as_object().and_then(|file| file.last()?.1.as_list()?.first()?.as_object()).cloned().unwrap_or_default();
    let (own, settings): (Entries, Entries) = entries.into_iter().partition(|(key, _)| key != "settings");
    let settings = settings.into_iter().flat_map(|(_, settings)| settings.as_object().cloned().unwrap_or_default());
    let is_emitter = layer.settings.emitter().is_some();
    let is_later = |key: &str| is_emitter && is_among(LATER_KEYS, key);
    let is_idle = |key: &str| {
        (is_emitter && layer.mode == Mode::Burst && is_among("maxParticles frequency duration", key))
            || (key == "textureSize" && layer.image.is_some())
    };
    let (kept, lost): (Entries, Entries) = settings
        .filter(|(key, _)| {
            !is_idle(key) && layer.unknown_settings.iter().all(|(unknown, _)| unknown != key || key == "blendMode")
        })
        .partition(|(key, _)| is_among(if is_emitter { EMITTER_KEYS } else { TRAIL_KEYS }, key) || is_later(key));

    let is_declared = |key: &&str| Layer::ALL.iter().any(|setting| setting.key == *key);
    let own = own.iter().map(|(key, _)| key.as_str()).filter(is_declared).filter(|key| !is_among(applied, key));
    let lost: Vec<_> = own.chain(lost.iter().map(|(key, _)| key.as_str())).collect();
    let later: Vec<_> = kept.iter().map(|(key, _)| key.as_str()).filter(|key| is_later(key)).collect();
    for (keys, verdict) in [(lost, "melonJS cannot play"), (later, "only a melonJS later than 20.7 plays")] {
        notes.extend((!keys.is_empty()).then(|| format!("{}: {verdict} {}.", literal::string(title), keys.join(", "))));
    }
    kept
}

/// One emitter, in the form that melonJS's Particle Editor writes.
pub fn json(work: &Work, selected: Option<usize>) -> Code {
    let is_emitter = |index: &usize| work.effect.layers[*index].settings.emitter().is_some();
    let Some(index) = selected.into_iter().chain(0..work.ids.len()).find(is_emitter) else {
        return Code {
            text: String::new(),
            notes: vec!["This form holds one emitter, and the effect has none.".into()],
        };
    };
    let (layer, title, mut notes) = (&work.effect.layers[index], work.title_of(index), Vec::new());
    if work.ids.len() > 1 {
        notes.push(format!("This form holds one emitter, so it has only {}.", literal::string(&title)));
    }
    let mut file: Entries = vec![("format".into(), "melonjs-particle-effect".into()), ("version".into(), 1.0.into())];
    file.extend(layer.image.as_deref().map(|name| ("image".into(), name.into())));
    file.push(("mode".into(), layer.mode.name().into()));
    file.push(("settings".into(), Value::Object(settings_of(layer, &title, "name image mode", &mut notes))));
    Code { text: pretty(&Value::Object(file)), notes }
}

/// A module with a function that adds every layer to a container.
pub fn code(work: &Work, title: &str) -> Code {
    let (mut notes, mut body, mut variables) = (Vec::new(), String::new(), Vec::new());
    let (mut imports, mut pictures) = (Vec::new(), Vec::new());
    let lifespans = work.effect.lifespans().unwrap_or_default();
    for (index, layer) in work.effect.layers.iter().enumerate() {
        let (title, earlier_notes) = (work.title_of(index), notes.len());
        let left_out = match layer.settings {
            _ if lifespans.get(index) == Some(&None) => Some("a layer that another's particles set off"),
            LayerSettings::Trail3d(_) => Some("a 3D trail in version 20.7"),
            _ => None,
        };
        if let Some(what) = left_out {
            notes.push(format!("{} is left out: melonJS cannot play {what}.", literal::string(&title)));
            _ = writeln!(body, "  // {}\n", notes[earlier_notes]);
            continue;
        }
        let is_emitter = layer.settings.emitter().is_some();
        let class = if is_emitter { "ParticleEmitter" } else { "Trail" };
        // With its ending, no name can be a keyword or hide an import.
        let stem =
            Some(literal::pascal_case(&title)).filter(|name| name.starts_with(|it: char| it.is_ascii_alphabetic()));
        let stem = stem.map_or("unnamed".into(), |name| name[..1].to_ascii_lowercase() + &name[1..]);
        let variable = numbered(&(stem + "Layer"), "_", |name| !variables.iter().any(|taken| taken == name));
        let applied = if is_emitter { "name image mode delay offset" } else { "name mode" };
        let mut lines: Vec<_> = (!is_emitter).then(|| "target".into()).into_iter().collect();
        if let Some(name) = layer.image.as_deref().filter(|_| is_emitter) {
            lines.push(format!("image: loader.getImage({})", literal::string(name)));
            pictures.push(literal::string(name));
            imports.push("loader");
        }
        let settings = settings_of(layer, &title, applied, &mut notes);
        lines.extend(settings.iter().map(|(key, value)| format!("{key}: {}", literal::javascript(value))));
        notes[earlier_notes..].iter().for_each(|note| _ = writeln!(body, "  // {note}"));
        let object: String = lines.iter().map(|line| format!("    {line},\n")).collect();
        let moved = |axis: &str, by: f64| {
            if by == 0.0 { axis.into() } else { format!("{axis} {} {}", if by < 0.0 { '-' } else { '+' }, by.abs()) }
        };
        let place = if is_emitter {
            format!("{}, {}, ", moved("x", layer.offset[0]), moved("y", layer.offset[1]))
        } else {
            String::new()
        };
        _ = writeln!(
            body,
            "  const {variable} = new {class}({place}{{\n{object}  }});\n  parent.addChild({variable}, z + {});",
            variables.len()
        );
        if is_emitter {
            let start = format!("{variable}.{}Particles()", layer.mode.name());
            imports.extend((layer.delay > 0.0).then_some("timer"));
            let start =
                if layer.delay > 0.0 { format!("timer.setTimeout(() => {start}, {})", layer.delay) } else { start };
            _ = writeln!(body, "  {start};");
            notes.extend(
                (layer.offset[2] != 0.0)
                    .then(|| format!("{}: the z of its offset is left out.", literal::string(&title))),
            );
        }
        body.push('\n');
        imports.push(class);
        variables.push(variable);
    }
    pictures.sort();
    pictures.dedup();
    imports.sort_by_key(|name| name.to_ascii_lowercase());
    imports.dedup();
    let mut text = format!("import {{ {} }} from \"melonjs\";\n\n", imports.join(", "));
    if !pictures.is_empty() {
        _ = writeln!(text, "// Preload these images: {}.", pictures.join(", "));
    }
    let target = if imports.contains(&"Trail") { ", target = { x, y }" } else { "" };
    let name = literal::pascal_case(title);
    _ = writeln!(
        text,
        "export function add{name}Effect(parent, x, y, z = 0{target}) {{\n{body}  return [{}];\n}}",
        variables.join(", ")
    );
    Code { text, notes }
}
