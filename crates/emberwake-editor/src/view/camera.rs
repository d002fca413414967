//! The view's two cameras: a flat one that pans and zooms, and one that orbits.

use eframe::egui::{Pos2, Rect, Vec2, vec2};
use emberwake::Camera;
use glam::Vec3;

const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_3;
const ZOOMS: [f32; 2] = [0.01, 64.0];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Eye {
    pub is_3d: bool,
    /// What is in the middle of the view.
    pub target: Vec3,
    /// Points of the screen to a unit, at the target.
    pub zoom: f32,
    pub yaw: f32,
    /// Above 0 it looks down.
    pub pitch: f32,
    pub rect: Rect,
}

impl Default for Eye {
    fn default() -> Self {
        Self { is_3d: false, target: Vec3::ZERO, zoom: 1.0, yaw: 0.0, pitch: 0.35, rect: Rect::ZERO }
    }
}

impl Eye {
    /// Right, down and ahead.
    pub fn axes(&self) -> [Vec3; 3] {
        let (yaw, pitch) = if self.is_3d { (self.yaw, self.pitch) } else { (0.0, 0.0) };
        let ahead = Vec3::new(yaw.sin() * pitch.cos(), pitch.sin(), yaw.cos() * pitch.cos());
        let right = Vec3::Y.cross(ahead).normalize();
        [right, ahead.cross(right), ahead]
    }

    /// From the eye to the target.
    fn distance(&self) -> f32 {
        self.rect.height() / 2.0 / (FIELD_OF_VIEW / 2.0).tan() / self.zoom
    }

    /// The engine's camera, for a picture of the view that has this size in pixels.
    pub fn camera(&self, size: [u32; 2]) -> Camera {
        if self.is_3d {
            Camera::perspective(size, FIELD_OF_VIEW)
                .looking_from(self.target - self.axes()[2] * self.distance(), self.target)
        } else {
            Camera::flat(size)
                .centred_on(self.target.truncate())
                .zoomed(self.zoom * size[1] as f32 / self.rect.height())
        }
    }

    /// Points of the screen to a unit at a place, unless that is behind the eye.
    pub fn scale_at(&self, place: Vec3) -> Option<f32> {
        let depth = if self.is_3d { 1.0 + (place - self.target).dot(self.axes()[2]) / self.distance() } else { 1.0 };
        (depth > 0.02).then(|| self.zoom / depth)
    }

    pub fn project(&self, place: Vec3) -> Option<Pos2> {
        let ([right, down, _], offset) = (self.axes(), place - self.target);
        Some(self.rect.center() + vec2(offset.dot(right), offset.dot(down)) * self.scale_at(place)?)
            .filter(|at| at.is_finite())
    }

    /// The place under a point of the screen that is as far away as `beside`.
    pub fn unproject(&self, point: Pos2, beside: Vec3) -> Vec3 {
        let ([right, down, ahead], scale) = (self.axes(), self.scale_at(beside).unwrap_or(self.zoom));
        let Vec2 { x, y } = (point - self.rect.center()) / scale;
        self.target + right * x + down * y + ahead * (beside - self.target).dot(ahead)
    }

    pub fn pan(&mut self, by: Vec2) {
        self.target = self.unproject(self.rect.center() - by, self.target);
    }

    pub fn orbit(&mut self, by: Vec2) {
        (self.yaw, self.pitch) = (self.yaw + by.x * 0.008, (self.pitch + by.y * 0.008).clamp(-1.55, 1.55));
    }

    /// What is under `pointer` stays there.
    pub fn zoom_by(&mut self, factor: f32, pointer: Pos2) {
        let before = self.unproject(pointer, self.target);
        self.zoom = (self.zoom * factor).clamp(ZOOMS[0], ZOOMS[1]);
        self.target += before - self.unproject(pointer, self.target);
    }

    /// Frames a box of the world. A small effect is not blown up far beyond its own pixels.
    pub fn fit(&mut self, [low, high]: [Vec3; 2]) {
        let (half, room) = ((high - low) / 2.0, (self.rect.size() - vec2(40.0, 70.0)).max(vec2(40.0, 40.0)) / 2.0);
        let [wide, tall, deep] = self.axes().map(|axis| half.dot(axis.abs()).max(1.0));
        self.target = (low + half) * Vec3::new(1.0, 1.0, if self.is_3d { 1.0 } else { 0.0 });
        let nearer = if self.is_3d { 0.3 * deep } else { 0.0 };
        self.zoom = (room.x / (wide + nearer)).min(room.y / (tall + nearer)).clamp(ZOOMS[0], 2.0);
    }
}
