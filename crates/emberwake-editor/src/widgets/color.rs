//! A colour: a swatch that opens a picker, and its CSS spelling to type over.

use eframe::egui::{
    Color32, Painter, Popup, PopupCloseBehavior, Rect, StrokeKind, Ui,
    color_picker::{Alpha, color_picker_hsva_2d},
    ecolor::Hsva,
    vec2,
};
use emberwake::Color;

use super::{clickable, text_field};
use crate::theme::{self, ROUNDING, ROW};

fn bytes_of(color: Color) -> [u8; 4] {
    color.0.map(|channel| (channel * 255.0).round() as u8)
}

pub fn to_color32(color: Color) -> Color32 {
    let [red, green, blue, alpha] = bytes_of(color);
    Color32::from_rgba_unmultiplied(red, green, blue, alpha)
}

/// What shows through a clear colour.
pub fn paint_chequer(painter: &Painter, rect: Rect) {
    const SIDE: f32 = 6.0;
    let painter = painter.with_clip_rect(rect);
    painter.rect_filled(rect, 0, theme::WELL);
    for row in 0..(rect.height() / SIDE).ceil() as u32 {
        for column in (row % 2..(rect.width() / SIDE).ceil() as u32).step_by(2) {
            let corner = rect.min + vec2(column as f32, row as f32) * SIDE;
            painter.rect_filled(Rect::from_min_size(corner, vec2(SIDE, SIDE)), 0, theme::FIELD);
        }
    }
}

/// Fills the rest of the row.
///
/// # Errors
/// If what was typed is not a colour.
pub fn color_field(
    ui: &mut Ui,
    name: &str,
    color: &mut Color,
    has_alpha: bool,
    takes_focus: bool,
) -> Result<(), String> {
    let (id, rect) = (ui.scope_id().with((name, "swatch")), ui.allocate_space(vec2(38.0, ROW)).1);
    let swatch = clickable(ui, rect, id, &format!("Pick {name}"));
    Popup::from_toggle_button_response(&swatch)
        .accessible_name("Colour picker")
        .close_behavior(PopupCloseBehavior::CloseOnClickOutside)
        .show(|ui| {
            // Grey has no hue, so the picker's own state is kept for as long as it gives this colour.
            let kept =
                ui.data(|data| data.get_temp::<Hsva>(id)).filter(|it| it.to_srgba_unmultiplied() == bytes_of(*color));
            let [red, green, blue, alpha] = bytes_of(*color);
            let mut picked =
                kept.unwrap_or(Hsva { a: f32::from(alpha) / 255.0, ..Hsva::from_srgb([red, green, blue]) });
            if color_picker_hsva_2d(ui, &mut picked, if has_alpha { Alpha::OnlyBlend } else { Alpha::Opaque }) {
                *color = Color(picked.to_srgba_unmultiplied().map(|byte| f32::from(byte) / 255.0));
            }
            ui.data_mut(|data| data.insert_temp(id, picked));
        });
    if color.0[3] < 1.0 {
        paint_chequer(ui.painter(), rect.shrink(1.0));
    }
    ui.painter().rect(rect, ROUNDING, to_color32(*color), (1.0, theme::HOVER), StrokeKind::Inside);
    if let Some(typed) = text_field(ui, name, &color.to_string(), "", takes_focus) {
        *color = typed
            .parse()
            .or_else(|error| format!("#{}", typed.trim()).parse().map_err(|_| error))
            .map_err(|error: emberwake::Error| error.to_string())?;
    }
    Ok(())
}
