//! Each declared setting has a control, and using that control changes that setting.

use eframe::egui::Key;
use emberwake::{EmitterSettings, Field, Kind, Layer, Setting, TrailSettings, Value};

use crate::user::User;

const FILE: &str = "{parameters: {power: 1, team: 'red'}, layers: [{name: 'other', settings: {totalParticles: 2}},
    {name: 'ribbon', type: 'trail3d'}, {name: 'spray', image: 'smoke', settings: {totalParticles: 5}}]}";

/// Does something with the control for `field`, and with the control of every setting inside it.
fn work(user: &mut User, field: &Field, kind: &Kind, read: &dyn Fn(&User) -> Value) {
    let (name, before) = (field.key, read(user));
    let number = if field.range.contains(&3.0) { "3" } else { "0.25" };
    match kind {
        Kind::Flag => user.click(name),
        Kind::Number | Kind::Count => user.type_into(name, number),
        Kind::Color => user.type_into(name, "#123456"),
        Kind::Axes(_) => user.type_into(&format!("{name} x"), number),
        Kind::Choice(choices) => {
            user.click(name);
            user.click(
                choices.iter().map(|(choice, _)| choice).find(|choice| **choice != before).unwrap().as_text().unwrap(),
            );
        }
        Kind::Text => choose_name(user, name),
        Kind::Optional(inner) if **inner == Kind::Text => choose_name(user, name),
        Kind::Optional(inner) => {
            user.click(name);
            assert_ne!(read(user), before, "{name} cannot be added");
            return work(user, field, inner, read);
        }
        Kind::Parameters => {
            user.click(name);
            user.click("A number");
        }
        Kind::Object(fields) => {
            fields.iter().for_each(|inner| work(user, inner, &inner.kind, &|user| entry(&read(user), inner)))
        }
        Kind::Typed(_) | Kind::CurveKey | Kind::Stop => panic!("{name} is of a kind that belongs in a list"),
        Kind::List(item) => match &**item {
            Kind::CurveKey | Kind::Number => user.type_into(&format!("{name} value"), "0.25"),
            Kind::Stop | Kind::Color => user.type_into(&format!("{name} colour"), "#123456"),
            Kind::Count => user.type_into(name, "0, 0"),
            Kind::Typed(variants) => {
                for variant in variants {
                    if read(user) != before {
                        user.click(&format!("Reset {name}"));
                    }
                    user.click(name);
                    user.click(variant.key);
                    work(user, variant, &variant.kind, &|user| read(user).as_list().unwrap()[0].clone());
                }
            }
            Kind::Object(_) => {
                user.click(name);
                work(user, field, item, &|user| read(user).as_list().unwrap()[0].clone());
            }
            _ => user.click(name),
        },
    }
    assert_ne!(read(user), before, "the control for {name} does not change it");
}

fn entry(object: &Value, field: &Field) -> Value {
    let found = object.as_object().unwrap().iter().find(|(key, _)| key == field.key);
    found.map_or(field.default.clone(), |(_, value)| value.clone())
}

fn choose_name(user: &mut User, key: &str) {
    user.click(key);
    match key {
        "name" => user.enter("renamed"),
        "image" | "shapeImage" => user.click("star"),
        "layer" | "follows" => user.click("other"),
        "tint" => user.click("team"),
        "shader" => {
            user.click("From a file…");
            user.answer_path(
                &user.write("own.wgsl", "fn shade(fragment: Fragment) -> vec4<f32> { return vec4(1.0); }"),
            );
        }
        _ => user.click("power"),
    }
}

fn work_all<S: Default>(all: &[Setting<S>], layer_of: impl Fn(&str) -> usize, settings: impl Fn(&Layer) -> &S) {
    let mut user = User::editing(FILE);
    let original = user.effect();
    for setting in all {
        let (field, layer) = (setting.field(), layer_of(setting.key));
        user.click(&format!("Layer {}", original.layers[layer].name.as_ref().unwrap()));
        user.search(setting.key);
        work(&mut user, &field, &field.kind, &|user| setting.get(settings(&user.effect().layers[layer])));
        for _ in 0..40 {
            if user.effect() != original {
                user.command(Key::Z);
            }
        }
        assert_eq!(user.effect(), original, "{} cannot be undone", setting.key);
    }
}

#[test]
fn of_an_emitter() {
    work_all(EmitterSettings::ALL, |_| 2, |layer| layer.settings.emitter().unwrap());
}

#[test]
fn of_a_trail() {
    work_all(TrailSettings::ALL, |_| 1, |layer| layer.settings.trail().unwrap());
}

#[test]
fn of_a_layer() {
    work_all(Layer::ALL, |key| if key == "follows" { 1 } else { 2 }, |layer| layer);
}
