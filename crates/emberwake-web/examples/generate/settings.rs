//! The types and defaults of the settings, from their one declaration.

use emberwake::{EmitterSettings, Field, Kind, Layer, Setting, TrailSettings, Value};

pub fn module() -> String {
    let (emitter, trail) = (fields(EmitterSettings::ALL), fields(TrailSettings::ALL));
    let mut text = String::from("import type { Axes, Color, Parameter } from \"../types.js\";\n");
    for (name, fields) in [("Emitter", &emitter), ("Trail", &trail), ("Layer", &fields(Layer::ALL))] {
        text += &format!("export interface {name}Settings {}\n", object(fields, "", ""));
    }
    for (name, fields) in [("EMITTER", &emitter), ("TRAIL", &trail)] {
        let entries: String = fields.iter().map(|it| format!("  {}: {},\n", it.key, literal(&it.default))).collect();
        text += &format!("/** @internal */\nexport const {name}_DEFAULTS = {{\n{entries}}};\n");
    }
    text
}

fn fields<S: Default>(all: &[Setting<S>]) -> Vec<Field> {
    all.iter().map(Setting::field).collect()
}

fn object(fields: &[Field], head: &str, mark: &str) -> String {
    let member = |Field { key, unit, help, kind, default, .. }: &Field| {
        let unit = if unit.is_empty() { String::new() } else { format!(" In {unit}.") };
        // melonJS types its blend modes as any string.
        let aliases = if *key == "blendMode" { " | (string & {})" } else { "" };
        format!("/** {help}{unit} @default {} */\n{key}{mark}: {}{aliases};\n", literal(default), type_of(kind))
    };
    format!("{{\n{head}{}}}", fields.iter().map(member).collect::<String>())
}

fn type_of(kind: &Kind) -> String {
    let variant = |Field { key, help, kind, .. }: &Field| match kind {
        Kind::Object(fields) => object(fields, &format!("/** {help} */\ntype: {key:?};\n"), "?"),
        other => type_of(other),
    };
    match kind {
        Kind::Flag => "boolean".into(),
        Kind::Number | Kind::Count => "number".into(),
        Kind::Text => "string".into(),
        Kind::Color => "Color".into(),
        Kind::Choice(choices) => choices.iter().map(|(value, _)| literal(value)).collect::<Vec<_>>().join(" | "),
        Kind::Axes(_) => "Axes".into(),
        Kind::CurveKey => "number | { pos: number; value: number }".into(),
        Kind::Stop => "Color | { pos: number; color: Color }".into(),
        Kind::Parameters => "Record<string, Parameter>".into(),
        Kind::Object(fields) => object(fields, "", "?"),
        Kind::Typed(variants) => variants.iter().map(variant).collect::<Vec<_>>().join(" | "),
        Kind::List(item) => format!("readonly ({})[]", type_of(item)),
        Kind::Optional(inner) => format!("{} | null | undefined", type_of(inner)),
    }
}

fn literal(value: &Value) -> String {
    match value {
        Value::Null => "undefined".into(),
        Value::List(items) => format!("[{}]", items.iter().map(literal).collect::<Vec<_>>().join(", ")),
        other => other.to_string(),
    }
}
