//! The command's cameras.

use emberwake::{Camera, Effect, EmitterSettings, Facing, LayerSettings};

use crate::warn;

/// In degrees: how far `render` looks down on an effect that has something lying on the ground.
const GROUND_TILT: f32 = 20.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    Flat,
    /// Looking down by so many degrees.
    Perspective {
        tilt: f32,
    },
}

impl Viewpoint {
    /// A level camera would see only the edge of what lies on the ground.
    pub fn suiting(effect: &Effect) -> Self {
        let is_on_the_ground = |settings: &EmitterSettings| {
            settings.facing == Facing::Flat || (settings.orbit != 0.0 && settings.orbit_axis[1] != 0.0)
        };
        let needs_tilt = effect.layers.iter().filter_map(|layer| layer.settings.emitter()).any(is_on_the_ground);
        Self::Perspective { tilt: if needs_tilt { GROUND_TILT } else { 0.0 } }
    }

    /// The origin in the middle, at 1 px per unit.
    pub fn centred(self, size: [u32; 2]) -> Camera {
        let Self::Perspective { tilt } = self else { return Camera::flat(size) };
        let (camera, field) = (Camera::perspective(size, 60_f32.to_radians()), 30_f32.to_radians());
        let (distance, (sin, cos)) = (size[1] as f32 / 2.0 / field.tan(), tilt.to_radians().sin_cos());
        if tilt == 0.0 { camera } else { camera.looking_from([0.0, -distance * sin, -distance * cos], [0.0; 3]) }
    }

    /// How far a point is from the origin, towards the camera.
    pub fn nearness(self, [_, y, z]: [f32; 3]) -> f32 {
        let Self::Perspective { tilt } = self else { return 0.0 };
        -y * tilt.to_radians().sin() - z * tilt.to_radians().cos()
    }

    pub fn warn_if_unsuited(self, effect: &Effect) {
        if self == Self::Flat && effect.layers.iter().any(|layer| matches!(layer.settings, LayerSettings::Trail3d(_))) {
            warn("a trail3d layer shows nothing under a 2D camera; use --camera 3d");
        }
    }
}
