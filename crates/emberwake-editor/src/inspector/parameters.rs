//! The named values of a shader or of an effect.

use eframe::egui::{Popup, Ui, UiBuilder};
use emberwake::{Entries, Field, Kind, Value, limits};

use super::{Surroundings, control};
use crate::{
    document::numbered,
    widgets::{self, Icon},
};

pub fn control(line: &mut Ui, below: &mut Ui, name: &str, entries: &mut Entries, around: &mut Surroundings) {
    let (mut removed, taken): (_, Vec<_>) = (None, entries.iter().map(|(name, _)| name.clone()).collect());
    let free = |wanted: &str| numbered(wanted, "_", |name| !taken.iter().any(|known| known == name));
    for (index, (key, value)) in entries.iter_mut().enumerate() {
        below.push_id(index, |ui| {
            let (label, mut line, end) = control::split_row(ui);
            let mut label = ui.new_child(UiBuilder::new().max_rect(label.shrink2([6.0, 0.0].into())));
            if let Some(typed) = widgets::text_field(&mut label, &format!("Name of {key}"), key, "", false) {
                *key = free(typed.trim());
            }
            let kind = match value {
                Value::Number(_) => Kind::Number,
                Value::List(axes) => Kind::Axes(axes.len()),
                _ => Kind::Color,
            };
            let range = -limits::MAGNITUDE..=limits::MAGNITUDE;
            let field = Field { key: "parameter", unit: "", range, help: "", kind, default: Value::Null };
            control::control(&mut line, ui, key, &field, &field.kind, value, around);
            if widgets::icon_at(ui, end, ui.scope_id().with("remove"), Icon::X, &format!("Remove {key}"), false)
                .clicked()
            {
                removed = Some(index);
            }
        });
    }
    removed.into_iter().for_each(|index| _ = entries.remove(index));
    Popup::menu(&control::add_button(line, name)).show(|ui| {
        let zeros = |count| Value::List(vec![0.0.into(); count]);
        for (title, wanted, value) in [
            ("A number", "amount", 1.0.into()),
            ("A colour", "tint", "#ffffff".into()),
            ("Two numbers", "pair", zeros(2)),
            ("Three numbers", "triple", zeros(3)),
            ("Four numbers", "quadruple", zeros(4)),
        ] {
            if ui.button(title).clicked() {
                entries.push((free(wanted), value));
            }
        }
    });
}
