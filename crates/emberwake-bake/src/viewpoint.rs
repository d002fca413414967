//! The cameras of a bake.

use emberwake::{Camera, Effect, EmitterSettings, Facing, LayerSettings};

use crate::Route;

/// In degrees: how far a bake looks down on an effect that has something lying on the ground.
const GROUND_TILT: f32 = 20.0;

/// From where an effect is seen.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Viewpoint {
    /// Through a 2D camera.
    Flat,
    /// Through a 60° lens.
    Perspective {
        /// How far it looks down, in degrees.
        tilt: f32,
    },
}

impl Viewpoint {
    /// Flat unless something leaves the plane. A level camera would see only the edge of what lies on the ground.
    pub fn suiting(effect: &Effect, route: &Route) -> Self {
        if !effect.is_3d() && !route.has_depth() {
            return Self::Flat;
        }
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
    pub(crate) fn nearness(self, [_, y, z]: [f32; 3]) -> f32 {
        let Self::Perspective { tilt } = self else { return 0.0 };
        -y * tilt.to_radians().sin() - z * tilt.to_radians().cos()
    }

    /// Why it cannot show all of the effect, if so.
    pub fn objection_to(self, effect: &Effect) -> Option<&'static str> {
        let needs_depth = effect.layers.iter().any(|layer| matches!(layer.settings, LayerSettings::Trail3d(_)));
        (self == Self::Flat && needs_depth)
            .then_some("a trail3d layer shows nothing under a 2D camera; use --camera 3d")
    }
}
