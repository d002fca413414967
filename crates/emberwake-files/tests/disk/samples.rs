//! A sample of each version of each format. Keys are added to a sample, and none is ever changed or taken out: what it
//! holds, users' files hold.

use std::{fs, path::PathBuf};

use emberwake::{Effect, EmitterSettings, Field, Kind, Layer, Player, Setting, TrailSettings};
use serde_json::{Value, json};

fn path_of(name: &str) -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/samples", name].iter().collect()
}

fn sample(name: &str) -> Value {
    serde_json::from_slice(&fs::read(path_of(name)).unwrap()).unwrap()
}

/// What it saves as, once it has loaded with no warning and has played.
fn opened(name: &str) -> Value {
    let loaded = emberwake_files::load(path_of(name)).unwrap();
    assert_eq!(loaded.warnings, []);
    let mut player = Player::new(&loaded.effect).unwrap().with_seed(1);
    player.update(0.1);
    assert!(player.count() > 0);
    json!(loaded.effect.to_value())
}

#[test]
fn version_1_of_our_format_opens_whole() {
    assert_eq!(opened("emberwake-effect-1.fx.json"), sample("emberwake-effect-1.fx.json"));
}

#[test]
fn version_1_of_melonjs_format_opens_whole_and_so_does_its_bare_form() {
    let (name, mut bare) = ("melonjs-particle-effect-1.json", sample("melonjs-particle-effect-1.json"));
    bare.as_object_mut().unwrap().retain(|key, _| key != "format" && key != "version");
    assert_eq!(json!(Effect::from_json5(bare.to_string()).unwrap().effect.to_value()), opened(name));
    bare["type"] = "emitter".into();
    assert_eq!(opened(name)["layers"], json!([bare]));
}

fn fields<S: Default>(all: &[Setting<S>]) -> Vec<Field> {
    all.iter().map(Setting::field).collect()
}

/// The keys, at any depth, that none of `objects` has.
fn missing(fields: &[Field], objects: &[&Value]) -> Vec<String> {
    let of_field = |field: &Field| {
        let values: Vec<_> = objects.iter().filter_map(|object| object.get(field.key)).collect();
        let inner = missing_inside(&field.kind, &values).into_iter().map(|key| format!("{}.{key}", field.key));
        values.is_empty().then(|| field.key.into()).into_iter().chain(inner).collect::<Vec<_>>()
    };
    fields.iter().flat_map(of_field).collect()
}

fn missing_inside(kind: &Kind, values: &[&Value]) -> Vec<String> {
    match kind {
        Kind::Optional(kind) => missing_inside(kind, values),
        Kind::List(kind) => {
            missing_inside(kind, &values.iter().filter_map(|it| it.as_array()).flatten().collect::<Vec<_>>())
        }
        Kind::Object(fields) => missing(fields, values),
        Kind::Typed(types) => {
            let of_type = |name: &str| values.iter().copied().filter(|it| it["type"] == name).collect::<Vec<_>>();
            types.iter().flat_map(|it| missing_inside(&it.kind, &of_type(it.key))).collect()
        }
        _ => Vec::new(),
    }
}

#[test]
fn the_sample_of_the_present_version_uses_every_key() {
    let file = sample(&format!("emberwake-effect-{}.fx.json", json!(Effect::default().to_value())["version"]));
    let layers: Vec<_> = file["layers"].as_array().unwrap().iter().collect();
    let settings_of =
        |name: &str| layers.iter().filter(|it| it["type"] == name).map(|it| &it["settings"]).collect::<Vec<_>>();
    let missing_keys = [
        missing(&fields(Layer::ALL), &layers),
        missing(&fields(EmitterSettings::ALL), &settings_of("emitter")),
        missing(&fields(TrailSettings::ALL), &settings_of("trail3d")),
    ];
    assert_eq!(missing_keys.concat(), [""; 0]);
}
