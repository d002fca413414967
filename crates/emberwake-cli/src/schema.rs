//! `emberwake schema`: effect files as a JSON Schema, made from the settings' declarations.
//!
//! It is draft 7, which text editors know best. It has each name as it is saved, though the loader takes other spellings.

use emberwake::{Effect, EmitterSettings, Field, Kind, Layer, LayerSettings, Setting, Texture, TrailSettings, limits};
use serde_json::{Map, Value, json};

pub fn of_effect_files() -> Value {
    let own_header = json!(Effect::default().to_value());
    let header = |format: &Value| {
        json!({
            "$schema": {"type": "string"},
            "format": {"const": format},
            "version": {"const": own_header["version"]},
            "parameters": described(parameters(), "What a game may set while the effect plays."),
        })
    };
    let mut layered = closed(header(&own_header["format"]));
    layered["properties"]["layers"] = json!({
        "description": "Later layers are drawn on top.",
        "type": "array",
        "maxItems": limits::LAYERS,
        "items": layer(json!({})),
    });
    json!({
        "$schema": "http://json-schema.org/draft-07/schema#",
        "title": "An emberwake effect",
        "type": "object",
        "anyOf": [{"required": ["layers"]}, {"required": ["settings"]}],
        "if": {"required": ["settings"]},
        "then": layer(header(&json!("melonjs-particle-effect"))),
        "else": layered,
        "definitions": {
            "emitterSettings": closed(properties(&fields(EmitterSettings::ALL))),
            "trailSettings": closed(properties(&fields(TrailSettings::ALL))),
        },
    })
}

/// A layer, with further `keys`.
fn layer(mut keys: Value) -> Value {
    let [emitter, trail, trail3d] = LayerSettings::kinds().map(|kind| kind.type_name());
    for field in fields(Layer::ALL) {
        keys[field.key] = property(&field);
    }
    keys["type"] = json!({"enum": [emitter, trail, trail3d], "default": emitter});
    keys["settings"] = json!({"type": "object"});
    keys["image"]["examples"] = Texture::built_in_names().collect();
    keys["scale"]["type"] = json!(["array", "number"]);
    let settings = |name: &str| json!({"properties": {"settings": {"$ref": format!("#/definitions/{name}")}}});
    let mut layer = closed(keys);
    layer["if"] = json!({"required": ["type"], "properties": {"type": {"enum": [trail, trail3d]}}});
    (layer["then"], layer["else"]) = (settings("trailSettings"), settings("emitterSettings"));
    layer
}

fn fields<S: Default>(all: &[Setting<S>]) -> Vec<Field> {
    all.iter().map(Setting::field).collect()
}

fn properties(fields: &[Field]) -> Value {
    fields.iter().map(|field| (field.key.into(), property(field))).collect::<Map<_, _>>().into()
}

fn property(field: &Field) -> Value {
    let unit = if field.unit.is_empty() { String::new() } else { format!(" Unit: {}.", field.unit) };
    let mut schema = described(shape(&field.kind, field), &format!("{}{unit}", field.help));
    schema["default"] = json!(field.default);
    schema
}

fn shape(kind: &Kind, field: &Field) -> Value {
    let placed = |key: &str, bare: Value| {
        let mut placed = closed(json!({"pos": {"type": "number", "minimum": 0, "maximum": 1}, key: bare}));
        placed["required"] = json!(["pos", key]);
        json!({"anyOf": [bare, placed]})
    };
    match kind {
        Kind::Flag => json!({"type": "boolean"}),
        Kind::Number => number("number", field),
        Kind::Count => number("integer", field),
        Kind::Text => json!({"type": "string"}),
        Kind::Color => json!({"type": "string", "examples": ["#ff8800", "orange"]}),
        Kind::Choice(choices) => {
            choice(choices.iter().map(|(value, help)| described(json!({"const": value}), help)).collect())
        }
        Kind::Axes(count) => {
            json!({"type": "array", "items": number("number", field), "minItems": 2, "maxItems": count})
        }
        Kind::CurveKey => placed("value", shape(&Kind::Number, field)),
        Kind::Stop => placed("color", shape(&Kind::Color, field)),
        Kind::Parameters => parameters(),
        Kind::Object(fields) => closed(properties(fields)),
        Kind::Typed(types) => choice(types.iter().map(typed).collect()),
        Kind::List(item) if matches!(**item, Kind::Object(_) | Kind::Typed(_)) => {
            json!({"type": "array", "items": shape(item, field), "maxItems": *field.range.end() as u64})
        }
        Kind::List(item) => json!({"type": "array", "items": shape(item, field)}),
        Kind::Optional(kind) => {
            let mut schema = shape(kind, field);
            if let Kind::List(_) = **kind {
                schema["minItems"] = 1.into();
            }
            choice(vec![schema, json!({"type": "null"})])
        }
    }
}

fn typed(kind: &Field) -> Value {
    let mut schema = shape(&kind.kind, kind);
    schema["properties"]["type"] = described(json!({"const": kind.key}), kind.help);
    schema["required"] = json!(["type"]);
    schema
}

fn number(name: &str, Field { range, .. }: &Field) -> Value {
    // JSON spells infinity `null`.
    let mut schema = json!({"type": if range.end().is_finite() { json!(name) } else { json!([name, "null"]) }});
    for (key, end) in [("minimum", range.start()), ("maximum", range.end())] {
        if end.is_finite() {
            schema[key] = json!(emberwake::Value::Number(*end));
        }
    }
    schema
}

fn parameters() -> Value {
    let value =
        json!({"type": ["number", "string", "array"], "items": {"type": "number"}, "minItems": 2, "maxItems": 4});
    json!({"type": "object", "maxProperties": limits::PARAMETERS, "additionalProperties": value})
}

fn choice(schemas: Vec<Value>) -> Value {
    json!({"anyOf": schemas})
}

/// An object in which a misspelled key is marked.
fn closed(properties: Value) -> Value {
    json!({"type": "object", "properties": properties, "additionalProperties": false})
}

fn described(mut schema: Value, help: &str) -> Value {
    schema["description"] = help.into();
    schema
}
