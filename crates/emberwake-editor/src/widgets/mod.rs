//! The editor's own small controls. Each has a name, by which screen readers and tests find it.

mod color;
mod pictures;
mod slider;
mod typing;

pub use color::{color_field, paint_chequer, to_color32};
use eframe::egui::{
    Align2, Button, Color32, ComboBox, FontId, Id, Painter, Rect, Response, RichText, Role, Sense, StrokeKind, Ui,
    WidgetInfo, pos2,
    text::{LayoutJob, TextWrapping},
    vec2,
};
use emberwake::{Layer, LayerSettings};
pub use lucide_icons::Icon;
pub use pictures::Pictures;
pub use slider::{Scale, slider};
pub use typing::{begin_typing, text_field, typing};

use crate::theme::{self, ROUNDING, ROW};

pub fn glyph(icon: Icon) -> RichText {
    RichText::new(char::from(icon)).font(theme::icons(14.0))
}

pub fn paint_icon(painter: &Painter, rect: Rect, icon: Icon, color: Color32) {
    painter.text(rect.center(), Align2::CENTER_CENTER, char::from(icon), theme::icons(14.0), color);
}

/// One line from the left of `rect`, cut short if it is too long. Returns where it ends.
pub fn paint_line(painter: &Painter, rect: Rect, text: &str, font: FontId, color: Color32) -> f32 {
    let mut job = LayoutJob::simple_singleline(text.chars().take(200).collect(), font, color);
    job.wrap = TextWrapping::truncate_at_width(rect.width());
    let galley = painter.layout_job(job);
    let size = galley.size();
    painter.galley(pos2(rect.left(), rect.center().y - size.y / 2.0), galley, color);
    rect.left() + size.x
}

/// Something to click, which the caller paints.
pub fn clickable(ui: &Ui, rect: Rect, id: Id, name: &str) -> Response {
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo::labeled(Role::Button, ui.is_enabled(), name));
    if response.has_focus() {
        ui.painter().rect_stroke(rect, ROUNDING, (1.0, theme::EMBER), StrokeKind::Outside);
    }
    response
}

/// A button that shows only an icon, lit if it `is_on`.
pub fn icon_at(ui: &Ui, rect: Rect, id: Id, icon: Icon, name: &str, is_on: bool) -> Response {
    let response = clickable(ui, rect, id, name);
    let (fill, color) = match (is_on, response.hovered()) {
        (true, _) => (theme::EMBER_DIM, theme::EMBER),
        (_, true) => (theme::HOVER, theme::TEXT),
        _ => (Color32::TRANSPARENT, theme::SOFT),
    };
    ui.painter().rect_filled(rect, ROUNDING, fill);
    paint_icon(ui.painter(), rect, icon, color);
    response
}

pub fn icon_toggle(ui: &mut Ui, icon: Icon, name: &str, is_on: bool) -> Response {
    let (id, rect) = ui.allocate_space(vec2(26.0, ROW + 2.0));
    icon_at(ui, rect, id, icon, name, is_on).on_hover_text(name)
}

pub fn icon_button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    icon_toggle(ui, icon, name, false)
}

/// A button with an icon before its name.
pub fn button(ui: &mut Ui, icon: Icon, name: &str) -> Response {
    ui.add(Button::new((glyph(icon), name))).accessible_name(name)
}

/// The button that is most likely wanted.
pub fn primary(ui: &mut Ui, name: &str) -> Response {
    ui.add(Button::new(RichText::new(name).font(theme::bold(12.5)).color(theme::WELL)).fill(theme::EMBER))
}

pub fn combo<'a>(salt: &str) -> ComboBox<'a> {
    ComboBox::from_id_salt(salt).icon(|ui, rect, _, _| paint_icon(ui.painter(), rect, Icon::ChevronDown, theme::SOFT))
}

/// Choices side by side, each with its name and its help.
pub fn segmented<T: Copy + PartialEq>(ui: &mut Ui, value: &mut T, choices: &[(T, &str, &str)]) {
    let width_of = |name: &str| ui.painter().layout_no_wrap(name.into(), theme::body(), theme::TEXT).size().x + 18.0;
    let widths: Vec<f32> = choices.iter().map(|(_, name, _)| width_of(name)).collect();
    let (id, whole) = ui.allocate_space(vec2(widths.iter().sum::<f32>() + 4.0, ROW + 2.0));
    ui.painter().rect_filled(whole, ROUNDING + 1, theme::WELL);
    let mut rest = whole.shrink(2.0);
    for (&(choice, name, help), width) in choices.iter().zip(widths) {
        let rect;
        (rect, rest) = rest.split_left_right_at_x(rest.left() + width);
        let response = clickable(ui, rect, id.with(name), name).on_hover_text(help);
        *value = if response.clicked() { choice } else { *value };
        if *value == choice {
            ui.painter().rect_filled(rect, ROUNDING, theme::HOVER);
        }
        let color = if *value == choice || response.hovered() { theme::TEXT } else { theme::FAINT };
        ui.painter().text(rect.center(), Align2::CENTER_CENTER, name, theme::body(), color);
    }
}

pub fn switch(ui: &mut Ui, name: &str, is_on: &mut bool) {
    let (rect, response) = ui.allocate_exact_size(vec2(30.0, ROW), Sense::click());
    *is_on ^= response.clicked();
    response.widget_info(|| WidgetInfo::selected(Role::CheckBox, ui.is_enabled(), *is_on, name));
    let track = rect.shrink2(vec2(0.0, 3.0));
    let is_lit = response.hovered() || response.has_focus();
    let (fill, knob, x) = match *is_on {
        true => (theme::EMBER, Color32::WHITE, track.right() - 8.0),
        false => (if is_lit { theme::HOVER } else { theme::FIELD }, theme::SOFT, track.left() + 8.0),
    };
    ui.painter().rect_filled(track, 8, fill);
    ui.painter().circle_filled(pos2(x, track.center().y), 5.5, knob);
}

pub fn heading(ui: &mut Ui, text: &str) {
    ui.heading(RichText::new(text).color(theme::TEXT));
}

/// The small capitals over a part of a panel.
pub fn caption(ui: &mut Ui, text: &str) {
    ui.label(RichText::new(text.to_uppercase()).font(theme::bold(10.5)).color(theme::FAINT).extra_letter_spacing(0.8));
}

/// The icon and the colour by which a kind of layer is known.
pub fn badge_of(layer: &Layer) -> (Icon, Color32) {
    match layer.settings {
        LayerSettings::Emitter(_) => (Icon::Sparkles, theme::EMBER),
        LayerSettings::Trail(_) => (Icon::Spline, theme::SKY),
        LayerSettings::Trail3d(_) => (Icon::Orbit, theme::VIOLET),
    }
}

/// With commas between thousands.
pub fn thousands(number: usize) -> String {
    let digits = number.to_string();
    let groups: Vec<_> = digits.as_bytes().rchunks(3).rev().map(String::from_utf8_lossy).collect();
    groups.join(",")
}
