//! The curve editor: drag a key, click to add one, right-click to remove one.

use eframe::egui::{
    Align2, CursorIcon, Mesh, Pos2, Rect, Role, Sense, Ui, WidgetInfo, emath::RectTransform, pos2, vec2,
};
use emberwake::{Field, Kind, Value};

use super::{Surroundings, keys::Keys, scale::scale_of};
use crate::{
    document::tidy,
    theme::{self, ROUNDING, ROW},
    widgets,
};

const SHAPES: [(&str, &[f64]); 5] = [
    ("flat", &[1.0, 1.0]),
    ("rising", &[0.0, 0.6, 0.88, 1.0]),
    ("falling", &[1.0, 0.88, 0.6, 0.0]),
    ("swelling", &[0.0, 0.75, 1.0, 0.75, 0.0]),
    ("flashing", &[0.0, 1.0, 0.55, 0.28, 0.1, 0.0]),
];

pub fn control(
    line: &mut Ui,
    below: &mut Ui,
    name: &str,
    field: &Field,
    kind: &Kind,
    items: &mut Vec<Value>,
    around: &mut Surroundings,
) {
    shapes(line, name, items);
    let (id, outer) =
        (below.scope_id().with("curve"), below.allocate_space(vec2(below.available_width() - 20.0, 92.0)).1);
    let (rect, before) = (
        outer.with_min_x(outer.left() + 10.0),
        Keys::read(below, id, items, (*kind == Kind::CurveKey).then_some("value")),
    );
    let mut keys = before.clone();
    graph(below, rect, name, field, &mut keys);
    keys.detail(below, name, around, |ui, value, around| {
        if let Value::Number(number) = value {
            let (scale, width) = (scale_of(field, false), ui.available_width());
            let outcome = widgets::slider(ui, &format!("{name} value"), number, &scale, width, around.take_focus());
            around.note(outcome);
        }
    });
    keys.write(below, id, &before, items);
}

/// Buttons that each show a common curve.
fn shapes(ui: &mut Ui, name: &str, items: &mut Vec<Value>) {
    let width = (ui.available_width() + 3.0) / SHAPES.len() as f32 - 3.0;
    for (shape, values) in SHAPES {
        let (id, rect) = ui.allocate_space(vec2(width, ROW));
        let response =
            widgets::clickable(ui, rect, id, &format!("{name} {shape}")).on_hover_text(format!("Make it {shape}"));
        ui.painter().rect_filled(rect, ROUNDING, if response.hovered() { theme::HOVER } else { theme::RAISED });
        let inner = rect.shrink2(vec2(7.0, 6.0));
        let point = |(index, value): (usize, &f64)| {
            inner.lerp_inside([index as f32 / (values.len() - 1) as f32, 1.0 - *value as f32])
        };
        ui.painter().line(values.iter().enumerate().map(point).collect(), (1.2, theme::SOFT));
        if response.clicked() {
            *items = values.iter().copied().map(Value::Number).collect();
        }
    }
}

fn graph(ui: &Ui, rect: Rect, name: &str, field: &Field, keys: &mut Keys) {
    let (id, number) = (ui.scope_id().with("graph"), |value: &Value| value.as_number().unwrap_or(0.0) as f32);
    let fitting =
        keys.list.iter().fold([0.0_f32, 1.0], |[low, high], (_, it)| [low.min(number(it)), high.max(number(it))]);
    // The axis holds still during a drag, or the key would run away from the pointer.
    let held = ui.data(|data| data.get_temp(id)).filter(|_| ui.input(|input| input.pointer.any_down()));
    let [low, high] = held.unwrap_or(fitting);
    ui.data_mut(|data| data.insert_temp(id, [low, high]));
    let to_screen = RectTransform::from_to(Rect::from_min_max(pos2(0.0, high), pos2(1.0, low)), rect.shrink(9.0));
    let key_at = |pointer: Pos2| {
        let Pos2 { x, y } = to_screen.inverse() * pointer;
        (f64::from(x), tidy((f64::from(y) * 100.0).round() / 100.0).clamp(*field.range.start(), *field.range.end()))
    };

    let background = ui.interact(rect, id, Sense::CLICK).on_hover_cursor(CursorIcon::Crosshair);
    background.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, name));
    if let Some((place, value)) = background.interact_pointer_pos().filter(|_| background.clicked()).map(key_at) {
        keys.insert(place, value.into());
    }
    let point = |(place, value): &(f64, Value)| to_screen * pos2(*place as f32, number(value));
    let (mut removed, mut lit) = (None, None);
    for index in 0..keys.list.len() {
        let area = Rect::from_center_size(point(&keys.list[index]), vec2(14.0, 14.0));
        let response = ui.interact(area, id.with(index), Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} key {}", index + 1)));
        keys.selected = if response.interact_pointer_pos().is_some() { index } else { keys.selected };
        if let Some((place, value)) = response.interact_pointer_pos().filter(|_| response.dragged()).map(key_at) {
            keys.list[index].1 = value.into();
            keys.place(index, place);
        }
        (removed, lit) =
            (removed.or(response.secondary_clicked().then_some(index)), lit.or(response.hovered().then_some(index)));
    }
    removed.into_iter().for_each(|index| keys.remove(index));

    let (painter, inner) = (ui.painter_at(rect), *to_screen.to());
    painter.rect_filled(rect, ROUNDING, theme::WELL);
    for step in 0..=4 {
        let at = inner.lerp_inside([step as f32 / 4.0; 2]);
        painter.vline(at.x, inner.y_range(), (1.0, theme::RAISED));
        painter.hline(inner.x_range(), at.y, (1.0, theme::RAISED));
    }
    let points: Vec<_> = keys.list.iter().map(point).collect();
    let Some((first, last)) = points.first().zip(points.last()) else { return };
    let line = [&[pos2(inner.left(), first.y)], &points[..], &[pos2(inner.right(), last.y)]].concat();
    painter.add(area_under(&line, (to_screen * Pos2::ZERO).y, theme::EMBER.gamma_multiply(0.14)));
    painter.line(line, (1.6, theme::EMBER));
    painter.text(inner.left_top() + vec2(8.0, 1.0), Align2::LEFT_TOP, high, theme::small(), theme::FAINT);
    for (index, point) in points.into_iter().enumerate() {
        let fill = if index == keys.selected { theme::TEXT } else { theme::WELL };
        painter.circle(point, if lit == Some(index) { 5.0 } else { 3.8 }, fill, (1.5, theme::EMBER));
    }
}

/// Fills from a line that runs left to right down to `floor`.
pub fn area_under(line: &[Pos2], floor: f32, color: eframe::egui::Color32) -> Mesh {
    let mut mesh = Mesh::default();
    for (point, index) in line.iter().zip((0..).step_by(2)) {
        mesh.colored_vertex(*point, color);
        mesh.colored_vertex(pos2(point.x, floor), color);
        if index > 0 {
            mesh.add_triangle(index - 2, index - 1, index);
            mesh.add_triangle(index - 1, index, index + 1);
        }
    }
    mesh
}
