//! One setting's row: its name, its help, and the control that its kind calls for.

use eframe::egui::{Align, Button, Layout, Rect, RichText, Sense, Ui, UiBuilder, pos2, vec2};
use emberwake::{Color, Field, Kind, Value};

use super::{Surroundings, curve, gradient, groups::title_of, lists, names, parameters, scale::scale_of};
use crate::{
    theme::{self, ROW},
    widgets::{self, Icon},
};

const RESET_WIDTH: f32 = 20.0;

/// Where a row's name goes, and a `Ui` for its control.
pub fn split_row(ui: &mut Ui) -> (Rect, Ui, Rect) {
    let rect = ui.allocate_space(vec2(ui.available_width(), ROW)).1;
    // Measured from the right, so that nested rows keep the column of controls.
    let (label, rest) = rect.split_left_right_at_x(rect.right() - (rect.width() * 0.58).max(150.0));
    let (control, end) = rest.split_left_right_at_x(rest.right() - RESET_WIDTH);
    let mut child = ui.new_child(UiBuilder::new().max_rect(control).layout(Layout::left_to_right(Align::Center)));
    child.spacing_mut().item_spacing.x = 3.0;
    (label, child, end.with_min_x(end.left() + 2.0))
}

pub fn row(ui: &mut Ui, field: &Field, value: &mut Value, around: &mut Surroundings) {
    ui.push_id(field.key, |ui| {
        let (name, differs) = (title_of(field.key), *value != field.default);
        let (label, mut line, end) = split_row(ui);
        let color = if differs { theme::TEXT } else { theme::SOFT };
        widgets::paint_line(ui.painter(), label.with_min_x(label.left() + 10.0), &name, theme::body(), color);
        ui.interact(label, ui.scope_id().with("help"), Sense::hover()).on_hover_ui(|ui| help(ui, field));
        control(&mut line, ui, &name, field, &field.kind, value, around);
        if differs {
            ui.painter().circle_filled(pos2(label.left() + 2.5, label.center().y), 2.0, theme::EMBER);
            let reset =
                widgets::icon_at(ui, end, ui.scope_id().with("reset"), Icon::Undo2, &format!("Reset {name}"), false);
            if reset.on_hover_text("Back to the default").clicked() {
                *value = field.default.clone();
            }
        }
    });
}

fn help(ui: &mut Ui, field: &Field) {
    ui.label(RichText::new(field.help.replace('`', "")).color(theme::TEXT));
    let default = match &field.default {
        Value::Null => "none".into(),
        Value::Number(number) => format!("{} {}", crate::document::tidy(*number), field.unit),
        other => other.to_string(),
    };
    ui.label(RichText::new(format!("In files: {}. Default: {}", field.key, default.trim())).small().weak());
    if matches!(field.kind, Kind::Number | Kind::Count) && field.range.start().is_finite() {
        ui.label(RichText::new(format!("From {} to {}", field.range.start(), field.range.end())).small().weak());
    }
}

/// `line` is beside the name, and `below` has room for more.
pub fn control(
    line: &mut Ui,
    below: &mut Ui,
    name: &str,
    field: &Field,
    kind: &Kind,
    value: &mut Value,
    around: &mut Surroundings,
) {
    match (kind, &mut *value) {
        (Kind::Flag, Value::Bool(is_on)) => widgets::switch(line, name, is_on),
        (Kind::Number | Kind::Count, Value::Number(number)) => self::number(line, name, field, kind, number, around),
        (Kind::Color, _) => color(line, name, field, value, around),
        (Kind::Choice(choices), _) => choice(line, name, choices, value),
        (Kind::Axes(_), Value::List(axes)) => self::axes(line, name, field, axes, around),
        (Kind::Text, _) => names::control(line, name, field, false, value, around),
        (Kind::Optional(inner), _) if **inner == Kind::Text => names::control(line, name, field, true, value, around),
        (Kind::Optional(inner), Value::Null) => {
            if add_button(line, name).clicked() {
                *value = first_value(field, inner, around);
            }
        }
        (Kind::Optional(inner), _) => {
            control(line, below, name, field, inner, value, around);
            if value.as_list().is_some_and(<[Value]>::is_empty) {
                *value = Value::Null;
            }
        }
        (Kind::List(item), Value::List(items)) => match **item {
            Kind::CurveKey | Kind::Number => curve::control(line, below, name, field, item, items, around),
            Kind::Stop | Kind::Color => gradient::control(line, below, name, field, item, items, around),
            Kind::Count => lists::numbers(line, name, items, around),
            _ => lists::items(line, below, name, field, item, items, around),
        },
        (Kind::Object(_) | Kind::Typed(_), Value::Object(entries)) => lists::object(below, kind, entries, around),
        (Kind::Parameters, Value::Object(entries)) => parameters::control(line, below, name, entries, around),
        _ => unreachable!("{} does not hold the kind that it declares", field.key),
    }
}

pub fn add_button(ui: &mut Ui, name: &str) -> eframe::egui::Response {
    let button = Button::new((widgets::glyph(Icon::Plus).color(theme::SOFT), RichText::new("Add").color(theme::SOFT)));
    ui.add(button.fill(theme::RAISED).min_size(vec2(ui.available_width(), ROW))).accessible_name(name)
}

/// What a setting that was left out starts as.
pub fn first_value(field: &Field, kind: &Kind, around: &Surroundings) -> Value {
    let colors = || Value::List(["#fff3c4", "#ff9a2e", "#d8300c"].map(Value::from).into());
    match kind {
        Kind::Count => Value::Number(match (field.key, around.picture_size) {
            ("framewidth", Some([width, height])) => width.min(height).into(),
            ("frameheight", Some([_, height])) => height.into(),
            _ => 10.0,
        }),
        Kind::Number => Value::Number(10.0),
        Kind::Color => "#ffffff".into(),
        Kind::Axes(count) => Value::List(vec![0.0.into(); *count]),
        Kind::List(item) => match **item {
            Kind::Stop | Kind::Color => colors(),
            Kind::CurveKey => Value::List([0.0, 1.0, 0.0].map(Value::Number).into()),
            Kind::Count => Value::List(vec![0.0.into()]),
            _ => Value::List([-50.0, 50.0].map(|x| Value::List([x, 0.0, 0.0].map(Value::Number).into())).into()),
        },
        _ => Value::Object(Vec::new()),
    }
}

fn number(ui: &mut Ui, name: &str, field: &Field, kind: &Kind, number: &mut f64, around: &mut Surroundings) {
    let can_be_endless = field.range.end().is_infinite();
    let (scale, width) =
        (scale_of(field, *kind == Kind::Count), ui.available_width() - if can_be_endless { 25.0 } else { 0.0 });
    let outcome = widgets::slider(ui, name, number, &scale, width, around.take_focus());
    around.note(outcome);
    if can_be_endless {
        let ((id, rect), is_endless) = (ui.allocate_space(vec2(ROW, ROW)), *number == f64::INFINITY);
        let toggle = widgets::icon_at(ui, rect, id, Icon::Infinity, &format!("{name} for ever"), is_endless);
        if toggle.on_hover_text("For ever").clicked() {
            let finite = if field.unit == "ms" { 1000.0 } else { 1.0 };
            *number = if is_endless { finite } else { f64::INFINITY };
        }
    }
}

pub fn axes(ui: &mut Ui, name: &str, field: &Field, axes: &mut [Value], around: &mut Surroundings) {
    let scale = widgets::Scale { unit: "", ..scale_of(field, false) };
    let width = (ui.available_width() + 3.0) / axes.len() as f32 - 3.0;
    for (axis, letter) in axes.iter_mut().zip(["x", "y", "z", "w"]) {
        let Value::Number(number) = axis else { continue };
        let outcome = widgets::slider(ui, &format!("{name} {letter}"), number, &scale, width, around.take_focus());
        around.note(outcome);
    }
}

pub fn color(ui: &mut Ui, name: &str, field: &Field, value: &mut Value, around: &mut Surroundings) {
    let before = value.as_text().and_then(|text| text.parse().ok()).unwrap_or(Color::WHITE);
    let (mut color, has_alpha) = (before, !field.help.contains("alpha is ignored") && field.key != "tintOverLife");
    let outcome = widgets::color_field(ui, name, &mut color, has_alpha, around.take_focus());
    around.note(outcome);
    if color != before {
        *value = Value::Text(color.to_string());
    }
}

fn choice(ui: &mut Ui, name: &str, choices: &[(Value, &str)], value: &mut Value) {
    let title = |value: &Value| value.as_text().map_or("Off".into(), title_of);
    let menu = widgets::combo(name).width(ui.available_width()).truncate().selected_text(title(value));
    let shown = menu.show_ui(ui, |ui| {
        for (choice, help) in choices {
            ui.selectable_value(value, choice.clone(), title(choice)).on_hover_text(help.replace('`', ""));
        }
    });
    shown.response.accessible_name(name);
}
