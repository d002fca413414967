//! A layer's picture, with the grid of its cells. A click puts a cell among the frames, or takes it out.

use eframe::egui::{Align2, Rect, Role, Sense, StrokeKind, Ui, Vec2, WidgetInfo, vec2};
use emberwake::{Layer, LayerSettings};

use super::Surroundings;
use crate::{
    theme::{self, ROUNDING},
    widgets,
};

pub fn show(ui: &mut Ui, layer: &mut Layer, around: &mut Surroundings) {
    let Some(picture) = layer.image.as_deref().and_then(|name| around.document.assets.picture(name)) else { return };
    let [width, height] = picture.size();
    let cell = layer.settings.emitter().map_or([width, height], |it| {
        [it.frame_width.unwrap_or(width).min(width), it.frame_height.unwrap_or(height).min(height)]
    });
    let [columns, rows] = [width / cell[0], height / cell[1]];
    let room = ui.available_width() - 30.0;
    let tall = if columns * rows > 1 { (room * height as f32 / width as f32).min(220.0) + 16.0 } else { 72.0 };
    let outer = ui.allocate_space(vec2(room + 10.0, tall.max(48.0))).1;
    let well = outer.with_min_x(outer.left() + 10.0);
    ui.painter().rect_filled(well, ROUNDING, theme::WELL);
    let rect = around.pictures.paint(ui, well.shrink(8.0), &picture);
    let summary = if columns * rows > 1 { format!(", {columns} × {rows} cells") } else { String::new() };
    let summary = format!("{width} × {height} px{summary}");
    let caption = ui.allocate_space(vec2(room, 12.0)).1.translate(vec2(10.0, 0.0));
    widgets::paint_line(ui.painter(), caption, &summary, theme::small(), theme::FAINT);
    let response = ui.interact(rect, ui.scope_id().with("sheet"), Sense::CLICK);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, &summary));

    let side = rect.size() * Vec2::from(cell.map(|side| side as f32)) / vec2(width as f32, height as f32);
    let LayerSettings::Emitter(settings) = &mut layer.settings else { return };
    if columns * rows < 2 || side.min_elem() < 3.0 {
        return;
    }
    for number in 0..columns * rows {
        let area =
            Rect::from_min_size(rect.min + side * vec2((number % columns) as f32, (number / columns) as f32), side);
        let is_played = settings.frames.as_ref().is_none_or(|frames| frames.contains(&number));
        if !is_played {
            ui.painter().rect_filled(area, 0, theme::WELL.gamma_multiply(0.75));
        }
        ui.painter().rect_stroke(area, 0, (1.0, theme::SKY.gamma_multiply(0.55)), StrokeKind::Middle);
        if side.min_elem() > 18.0 {
            let color = if is_played { theme::SKY } else { theme::FAINT };
            ui.painter().text(area.min + vec2(3.0, 1.0), Align2::LEFT_TOP, number, theme::small(), color);
        }
        if response.clicked() && response.interact_pointer_pos().is_some_and(|at| area.contains(at)) {
            let mut frames = settings.frames.take().unwrap_or_default();
            if frames.contains(&number) {
                frames.retain(|frame| *frame != number)
            } else {
                frames.push(number)
            }
            settings.frames = Some(frames).filter(|frames| !frames.is_empty());
        }
    }
}
