//! Lists of objects, of points and of numbers.

use eframe::egui::{Frame, Margin, Popup, Sense, Ui, vec2};
use emberwake::{Entries, Field, Kind, Value};

use super::{Surroundings, control, groups::title_of};
use crate::{
    theme::{self, ROUNDING, ROW},
    widgets::{self, Icon},
};

/// Whole numbers, typed with commas or spaces between them.
pub fn numbers(ui: &mut Ui, name: &str, items: &mut Vec<Value>, around: &mut Surroundings) {
    let text = items.iter().map(Value::to_string).collect::<Vec<_>>().join(", ");
    let Some(typed) = widgets::text_field(ui, name, &text, "", around.take_focus()) else { return };
    let words = typed.split([',', ' ']).filter(|word| !word.is_empty());
    let read: Result<_, _> = words.map(|word| word.parse::<u32>().map(|it| Value::Number(it.into()))).collect();
    around.note(read.map(|read| *items = read).map_err(|_| format!("{name} must be whole numbers, such as 0, 1, 2")));
}

pub fn items(
    line: &mut Ui,
    below: &mut Ui,
    name: &str,
    field: &Field,
    kind: &Kind,
    items: &mut Vec<Value>,
    around: &mut Surroundings,
) {
    let (mut removed, mut raised) = (None, None);
    for (index, item) in items.iter_mut().enumerate() {
        below.push_id(index, |ui| {
            let kind_name = item.as_object().and_then(|entries| type_of(entries)).map(title_of);
            let title = kind_name.unwrap_or_else(|| format!("{} {}", name.trim_end_matches('s'), index + 1));
            let remove_name = format!("Remove {title}");
            let Value::Object(entries) = item else {
                let (label, mut line, end) = control::split_row(ui);
                widgets::paint_line(ui.painter(), label.shrink2(vec2(20.0, 0.0)), &title, theme::body(), theme::SOFT);
                control::control(&mut line, ui, &title, field, kind, item, around);
                let remove = widgets::icon_at(ui, end, ui.scope_id().with("remove"), Icon::X, &remove_name, false);
                return removed = removed.or(remove.clicked().then_some(index));
            };
            let card = Frame::new().fill(theme::RAISED).corner_radius(ROUNDING + 2);
            card.inner_margin(Margin { left: 6, right: 2, top: 3, bottom: 6 }).show(ui, |ui| {
                let (id, header) = ui.allocate_space(vec2(ui.available_width(), ROW));
                let (rest, remove) = header.split_left_right_at_x(header.right() - 20.0);
                let (label, raise) = rest.split_left_right_at_x(rest.right() - 20.0);
                widgets::paint_line(
                    ui.painter(),
                    label.shrink2(vec2(10.0, 0.0)),
                    &title,
                    theme::bold(12.0),
                    theme::TEXT,
                );
                if let Some(variant) = variant_of(kind, entries) {
                    ui.interact(label, id, Sense::hover()).on_hover_text(variant.help);
                }
                let press = |rect, icon, name: &str| {
                    widgets::icon_at(ui, rect, id.with(name), icon, name, false).on_hover_text(name).clicked()
                };
                if index > 0 && press(raise, Icon::ArrowUp, &format!("Move {title} up")) {
                    raised = Some(index);
                }
                removed = removed.or(press(remove, Icon::X, &remove_name).then_some(index));
                object(ui, kind, entries, around);
            });
        });
    }
    raised.into_iter().for_each(|index| items.swap(index - 1, index));
    removed.into_iter().for_each(|index| _ = items.remove(index));

    let add = control::add_button(line, name);
    match kind {
        Kind::Typed(variants) => {
            _ = Popup::menu(&add).show(|ui| {
                for variant in variants {
                    if ui.button(title_of(variant.key)).on_hover_text(variant.help).clicked() {
                        items.push(first_of_type(variant));
                    }
                }
            })
        }
        _ if add.clicked() => items.push(control::first_value(field, kind, around)),
        _ => {}
    }
}

/// A collider at the origin would swallow the emitter, so a new one lies apart from it.
fn first_of_type(variant: &Field) -> Value {
    let mut entries = variant.default.as_object().cloned().unwrap_or_default();
    if let Some(y) = match variant.key {
        "plane" => Some(120.0),
        "box" | "sphere" | "attractor" => Some(-160.0),
        _ => None,
    } {
        entries.push(("position".into(), Value::List([0.0, y, 0.0].map(Value::Number).into())));
    }
    Value::Object(entries)
}

fn type_of(entries: &Entries) -> Option<&str> {
    entries.iter().find(|(key, _)| key == "type").and_then(|(_, name)| name.as_text())
}

fn variant_of<'k>(kind: &'k Kind, entries: &Entries) -> Option<&'k Field> {
    let Kind::Typed(variants) = kind else { return None };
    variants.iter().find(|variant| Some(variant.key) == type_of(entries))
}

/// A row for each of an object's settings. Its entries hold only what differs from the defaults, and its unknown keys.
pub fn object(ui: &mut Ui, kind: &Kind, entries: &mut Entries, around: &mut Surroundings) {
    let Kind::Object(fields) = variant_of(kind, entries).map_or(kind, |variant| &variant.kind) else { return };
    for field in fields {
        let before =
            entries.iter().find(|(key, _)| key == field.key).map_or(&field.default, |(_, value)| value).clone();
        let mut value = before.clone();
        control::row(ui, field, &mut value, around);
        if value != before {
            entries.retain(|(key, _)| key != field.key);
            entries.push((field.key.into(), value));
        }
    }
}
