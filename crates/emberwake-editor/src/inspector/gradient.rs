//! The gradient editor: drag a stop, click the bar to add one, right-click to remove one.

use eframe::egui::{CursorIcon, Mesh, Rect, Role, Sense, Stroke, Ui, WidgetInfo, pos2, vec2};
use emberwake::{Color, Field, Kind, Value};

use super::{Surroundings, control, keys::Keys};
use crate::{
    theme::{self, ROW},
    widgets::{self, Icon, to_color32},
};

const BANDS: usize = 64;

pub fn control(
    line: &mut Ui,
    below: &mut Ui,
    name: &str,
    field: &Field,
    kind: &Kind,
    items: &mut Vec<Value>,
    around: &mut Surroundings,
) {
    let id = below.scope_id().with("gradient");
    let before = Keys::read(below, id, items, (*kind == Kind::Stop).then_some("color"));
    let mut keys = before.clone();
    let (flip_id, flip) = line.allocate_space(vec2(26.0, ROW));
    let flip = widgets::icon_at(line, flip, flip_id, Icon::ArrowLeftRight, &format!("Reverse {name}"), false);
    if flip.on_hover_text("Reverse").clicked() {
        keys.list = keys.list.drain(..).rev().map(|(place, color)| (1.0 - place, color)).collect();
    }
    let outer = below.allocate_space(vec2(below.available_width() - 20.0, 34.0)).1;
    bar(below, Rect::from_min_max(outer.min + vec2(16.0, 0.0), outer.max - vec2(6.0, 10.0)), name, &mut keys);
    keys.detail(below, name, around, |ui, value, around| {
        control::color(ui, &format!("{name} colour"), field, value, around)
    });
    keys.write(below, id, &before, items);
}

fn color_of(value: &Value) -> Color {
    value.as_text().and_then(|text| text.parse().ok()).unwrap_or(Color::WHITE)
}

fn mixed(Color(from): Color, Color(to): Color, share: f32) -> Color {
    Color(std::array::from_fn(|channel| {
        ((from[channel] + (to[channel] - from[channel]) * share) * 255.0).round() / 255.0
    }))
}

fn bar(ui: &Ui, rect: Rect, name: &str, keys: &mut Keys) {
    let (id, place_of) = (ui.scope_id().with("bar"), |x: f32| f64::from((x - rect.left()) / rect.width()));
    let x_of = |place: f64| rect.left() + rect.width() * place as f32;
    let response = ui.interact(rect, id, Sense::CLICK).on_hover_cursor(CursorIcon::Crosshair);
    response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    if let Some(place) = response.interact_pointer_pos().filter(|_| response.clicked()).map(|at| place_of(at.x))
        && let Some((from, to, share)) = keys.around(place)
    {
        keys.insert(place, Value::Text(mixed(color_of(from), color_of(to), share as f32).to_string()));
    }
    let mut removed = None;
    for index in 0..keys.list.len() {
        let area = Rect::from_center_size(pos2(x_of(keys.list[index].0), rect.bottom()), vec2(16.0, 18.0));
        let stop = ui.interact(area, id.with(index), Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        stop.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} stop {}", index + 1)));
        keys.selected = if stop.interact_pointer_pos().is_some() { index } else { keys.selected };
        if let Some(pointer) = stop.interact_pointer_pos().filter(|_| stop.dragged()) {
            keys.place(index, place_of(pointer.x));
        }
        removed = removed.or(stop.secondary_clicked().then_some(index));
    }
    removed.into_iter().for_each(|index| keys.remove(index));

    let (painter, mut mesh) = (ui.painter(), Mesh::default());
    let stops: Vec<_> = keys.list.iter().map(|(place, value)| (x_of(*place), color_of(value))).collect();
    let Some((first, last)) = stops.first().zip(stops.last()) else { return };
    let line = [&[(rect.left(), first.1)], &stops[..], &[(rect.right(), last.1)]].concat();
    // A mesh mixes premultiplied colours, and the engine straight ones, so each stretch is cut into bands.
    let bands = BANDS.div_ceil(line.len());
    for [(left, from), (right, to)] in line.array_windows() {
        for share in (0..=bands).map(|band| band as f32 / bands as f32) {
            let (x, color, index) =
                (left + (right - left) * share, to_color32(mixed(*from, *to, share)), mesh.vertices.len() as u32);
            mesh.colored_vertex(pos2(x, rect.top()), color);
            mesh.colored_vertex(pos2(x, rect.bottom()), color);
            if index > 0 {
                mesh.add_triangle(index - 2, index - 1, index);
                mesh.add_triangle(index - 1, index, index + 1);
            }
        }
    }
    widgets::paint_chequer(painter, rect);
    painter.add(mesh);
    for (index, (x, Color([red, green, blue, _]))) in stops.into_iter().enumerate() {
        let ring = if index == keys.selected { Stroke::new(2.0, theme::TEXT) } else { Stroke::new(1.2, theme::SOFT) };
        painter.circle_filled(pos2(x, rect.bottom()), 8.0, theme::PANEL);
        painter.circle(pos2(x, rect.bottom()), 5.0, to_color32(Color([red, green, blue, 1.0])), ring);
    }
}
