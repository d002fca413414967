//! The command's cameras.

use emberwake::{Camera, Effect, LayerSettings};

use crate::warn;

/// The origin in the middle, at 1 px per unit.
pub fn centred(size: [u32; 2], perspective: bool) -> Camera {
    if perspective { Camera::perspective(size, 60_f32.to_radians()) } else { Camera::flat(size) }
}

pub fn warn_if_unsuited(effect: &Effect, perspective: bool) {
    if !perspective && effect.layers.iter().any(|layer| matches!(layer.settings, LayerSettings::Trail3d(_))) {
        warn("a trail3d layer shows nothing under a 2D camera; use --camera 3d");
    }
}
