//! Settings that name something: a picture, a shader, a layer or a parameter.

use eframe::egui::{Popup, Rect, Ui, vec2};
use emberwake::{Field, Parameter, Texture, Value};

use super::Surroundings;
use crate::{
    action::{Action, Purpose},
    document::Sort,
    theme::{self, ROUNDING, ROW},
    widgets::{self, Icon},
};

pub fn control(
    ui: &mut Ui,
    name: &str,
    field: &Field,
    is_optional: bool,
    value: &mut Value,
    around: &mut Surroundings,
) {
    let effect = &around.document.work().effect;
    let names: Vec<&str> = match field.key {
        "name" => {
            let takes_focus = around.take_focus();
            if let Some(typed) = widgets::text_field(ui, name, value.as_text().unwrap_or_default(), "none", takes_focus)
            {
                *value = if typed.trim().is_empty() { Value::Null } else { typed.trim().into() };
            }
            return;
        }
        "image" | "shapeImage" => return picture(ui, name, field.key, value, around),
        "shader" => around.document.assets.names(Sort::Shader).collect(),
        "layer" | "follows" => {
            let others = around.document.work().layers().filter(|(id, _)| Some(*id) != around.layer);
            others.filter(|(_, it)| it.settings.emitter().is_some()).filter_map(|(_, it)| it.name.as_deref()).collect()
        }
        key => {
            let suits = |value: &Parameter| {
                matches!((key, value), ("tint", Parameter::Color(_)) | (_, Parameter::Number(_)))
                    && !matches!((key, value), ("tint", Parameter::Number(_)))
            };
            effect.parameters.iter().filter(|(_, value)| suits(value)).map(|(name, _)| name.as_str()).collect()
        }
    };
    let menu = widgets::combo(name).width(ui.available_width()).truncate();
    let shown = menu.selected_text(value.as_text().unwrap_or("None").to_owned()).show_ui(ui, |ui| {
        if is_optional {
            ui.selectable_value(value, Value::Null, "None");
        }
        names.iter().for_each(|name| _ = ui.selectable_value(value, (*name).into(), *name));
        match field.key {
            "shader" if ui.button("From a file…").clicked() => {
                around.actions.push(Action::Pick(Purpose::Use("shader")))
            }
            "shader" => {}
            "layer" | "follows" if names.is_empty() => _ = ui.weak("No other emitter has a name."),
            _ if names.is_empty() => _ = ui.weak("First add one under Effect parameters."),
            _ => {}
        }
    });
    shown.response.accessible_name(name);
}

fn picture(ui: &mut Ui, name: &str, key: &'static str, value: &mut Value, around: &mut Surroundings) {
    let (assets, rect) = (&around.document.assets, ui.allocate_space(vec2(ui.available_width(), ROW)).1);
    let button = widgets::clickable(ui, rect, ui.scope_id().with(name), name);
    ui.painter().rect_filled(rect, ROUNDING, if button.hovered() { theme::HOVER } else { theme::FIELD });
    let (thumbnail, rest) = rect.split_left_right_at_x(rect.left() + ROW + 4.0);
    if let Some(picture) = value.as_text().and_then(|name| assets.picture(name)) {
        around.pictures.paint(ui, thumbnail.shrink(3.0), &picture);
    }
    let (label, arrow) = rest.split_left_right_at_x(rest.right() - ROW);
    widgets::paint_line(ui.painter(), label, value.as_text().unwrap_or("None"), theme::body(), theme::TEXT);
    widgets::paint_icon(ui.painter(), arrow, Icon::ChevronDown, theme::SOFT);

    Popup::menu(&button).show(|ui| {
        let built_in = Texture::built_in_names().filter(|name| assets.get(Sort::Picture, name).is_none());
        let names: Vec<_> = built_in.map(|name| name as &str).chain(assets.names(Sort::Picture)).map(Some).collect();
        for names in [&[None], &names[..]].concat().chunks(5) {
            ui.horizontal(|ui| {
                for name in names {
                    if tile(ui, *name, value.as_text() == *name, around) {
                        *value = name.map_or(Value::Null, Value::from);
                    }
                }
            });
        }
        if widgets::button(ui, Icon::FolderOpen, "Your own picture or sheet…").clicked() {
            around.actions.push(Action::Pick(Purpose::Use(key)));
        }
    });
}

fn tile(ui: &mut Ui, name: Option<&str>, is_chosen: bool, around: &mut Surroundings) -> bool {
    let ((id, rect), title) = (ui.allocate_space(vec2(54.0, 68.0)), name.unwrap_or("None"));
    let response = widgets::clickable(ui, rect, id, title).on_hover_text(title);
    let fill = if is_chosen {
        theme::EMBER_DIM
    } else if response.hovered() {
        theme::HOVER
    } else {
        theme::WELL
    };
    ui.painter().rect_filled(rect, ROUNDING, fill);
    let (top, bottom) = rect.split_top_bottom_at_y(rect.bottom() - 18.0);
    match name.and_then(|name| around.document.assets.picture(name)) {
        Some(picture) => _ = around.pictures.paint(ui, top.shrink(8.0), &picture),
        None => _ = ui.painter().rect_filled(Rect::from_center_size(top.center(), vec2(14.0, 14.0)), 0, theme::TEXT),
    }
    widgets::paint_line(ui.painter(), bottom.shrink2(vec2(6.0, 0.0)), title, theme::small(), theme::SOFT);
    response.clicked()
}
