//! Lines and grips in some space of the world, drawn over the view.

use std::f32::consts::TAU;

use eframe::egui::{Color32, CursorIcon, Rect, Role, Sense, Stroke, Ui, WidgetInfo, vec2};
use emberwake::Transform;
use glam::{Mat4, Vec3};

use super::camera::Eye;
use crate::theme;

#[derive(Clone, Copy)]
pub struct Pen<'a> {
    pub ui: &'a Ui,
    pub eye: &'a Eye,
    pub to_world: Mat4,
    pub color: Color32,
}

pub fn matrix_of(transform: Transform) -> Mat4 {
    Mat4::from_cols_array_2d(&transform.to_columns())
}

pub fn point_of(axes: [f64; 3]) -> Vec3 {
    axes.map(|number| number as f32).into()
}

/// To whole pixels.
pub fn axes_of(point: Vec3) -> [f64; 3] {
    point.to_array().map(|number| f64::from(number.round().clamp(-1e6, 1e6)) + 0.0)
}

impl Pen<'_> {
    /// The units of its space that take so many points of the screen, at a place.
    pub fn units(&self, points: f32, at: Vec3) -> f32 {
        let stretch = self.to_world.x_axis.length().max(self.to_world.y_axis.length()).max(1e-6);
        points / self.eye.scale_at(self.to_world.transform_point3(at)).unwrap_or(self.eye.zoom) / stretch
    }

    pub fn faint(self) -> Self {
        Self { color: self.color.gamma_multiply(0.4), ..self }
    }

    pub fn line(&self, points: impl IntoIterator<Item = Vec3>) {
        let seen: Vec<_> =
            points.into_iter().map(|point| self.eye.project(self.to_world.transform_point3(point))).collect();
        for run in seen.split(Option::is_none).filter(|run| run.len() > 1) {
            let run: Vec<_> = run.iter().flatten().copied().collect();
            // A dark rim keeps a line readable over a bright effect.
            if self.color.is_opaque() {
                self.ui.painter().line(run.clone(), (3.0, Color32::from_black_alpha(70)));
            }
            self.ui.painter().line(run, (1.0, self.color));
        }
    }

    pub fn ellipse(&self, centre: Vec3, first: Vec3, second: Vec3) {
        let turns = (0..=48).map(|step| (step as f32 / 48.0 * TAU).sin_cos());
        self.line(turns.map(|(sin, cos)| centre + first * cos + second * sin));
    }

    pub fn ball(&self, centre: Vec3, radii: Vec3) {
        let [x, y, z] = Vec3::AXES.map(|axis| axis * radii);
        let rings = [[x, y], [x, z], [y, z]].into_iter().take(if self.eye.is_3d { 3 } else { 1 });
        rings.for_each(|[first, second]| self.ellipse(centre, first, second));
    }

    pub fn cuboid(&self, half: Vec3) {
        let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
        let face = |z: f32| corners.map(|[x, y]| half * Vec3::new(x, y, z));
        self.line(face(-1.0));
        if half.z != 0.0 && self.eye.is_3d {
            self.line(face(1.0));
            face(-1.0).into_iter().zip(face(1.0)).take(4).for_each(|(near, far)| self.line([near, far]));
        }
    }

    /// A dot to drag. Returns where it is being dragged to, at the same distance from the eye.
    pub fn grip(&self, name: &str, at: Vec3) -> Option<Vec3> {
        let (world, ui) = (self.to_world.transform_point3(at), self.ui);
        let (id, centre) = (ui.scope_id().with(name), self.eye.project(world)?);
        // One that is dragged out of the view is still held.
        let area = Rect::from_center_size(self.eye.rect.expand(20.0).clamp(centre), vec2(15.0, 15.0));
        let response = ui.interact(area, id, Sense::DRAG).on_hover_cursor(CursorIcon::Grab).on_hover_text(name);
        response.widget_info(|| WidgetInfo::labeled(Role::Button, true, format!("{name} handle")));
        let is_lit = response.hovered() || response.dragged();
        let fill = if is_lit { Color32::WHITE } else { self.color };
        ui.painter().circle(centre, if is_lit { 5.5 } else { 4.0 }, fill, Stroke::new(1.5, theme::WELL));

        let pointer = response.interact_pointer_pos().filter(|_| response.dragged())?;
        if response.drag_started() {
            let pressed = ui.input(|input| input.pointer.press_origin()).unwrap_or(pointer);
            ui.data_mut(|data| data.insert_temp(id, centre - pressed));
        }
        let offset = ui.data(|data| data.get_temp(id)).unwrap_or_default();
        let local = self.to_world.inverse().transform_point3(self.eye.unproject(pointer + offset, world));
        (response.drag_delta() != vec2(0.0, 0.0) && local.is_finite()).then_some(local)
    }

    pub fn movable(&self, name: &str, place: &mut [f64; 3]) {
        *place = self.grip(name, point_of(*place)).map_or(*place, axes_of);
    }

    /// A grip on a circle round `centre`.
    pub fn radius(&self, name: &str, centre: Vec3, radius: &mut f64) {
        let right = self.to_world.inverse().transform_vector3(self.eye.axes()[0]).normalize_or(Vec3::X);
        if let Some(to) = self.grip(name, centre + right * *radius as f32) {
            *radius = f64::from(to.distance(centre).round().clamp(1.0, 1e6));
        }
    }
}
