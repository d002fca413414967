//! The scenes as emberwake's settings.

use emberwake::{Attractor, BlendMode, Color, EmitterSettings, ReferenceSpace, Texture};

use crate::{Kind, Scene};

pub fn soft_sprite() -> Texture {
    Texture::from_rgba([crate::SPRITE_SIDE; 2], crate::soft_sprite()).expect("the sprite is whole")
}

/// With `sorted`, the cone is 3D and the blend is normal.
pub fn settings(scene: Scene, sorted: bool) -> EmitterSettings {
    let (step, (slowest, fastest)) = (f64::from(crate::STEP), crate::SPEED);
    let scale = f64::from(scene.width) / f64::from(crate::SPRITE_SIDE);
    let (radius, has_forces) = (f64::from(crate::NEAREST), scene.kind == Kind::Forces);
    let strength = f64::from(crate::ATTRACTION) / (radius * radius) * step * step;
    let attractor = |[x, y]: [f32; 2]| {
        Attractor { position: [x.into(), (-y).into(), 0.0], strength, radius, ..Default::default() }.into()
    };
    EmitterSettings {
        drag: if has_forces { crate::DRAG.into() } else { 0.0 },
        forces: if has_forces { crate::ATTRACTORS.map(attractor).into() } else { Vec::new() },
        image: Some(soft_sprite()),
        total_particles: scene.each,
        max_particles: scene.births_per_step().ceil() as u32,
        frequency: 0.0,
        width: 0.0,
        height: 0.0,
        angle_variation: crate::HALF_ANGLE.into(),
        max_spread: if sorted { crate::HALF_ANGLE.into() } else { 0.0 },
        speed: f64::from(slowest.midpoint(fastest)) * step,
        speed_variation: f64::from(fastest - slowest) / 2.0 * step,
        gravity: f64::from(crate::GRAVITY) * step * step,
        min_life: f64::from(scene.life.0) * 1e3,
        max_life: f64::from(scene.life.1) * 1e3,
        min_start_scale: scale,
        max_start_scale: scale,
        tint_over_life: Some(crate::COLORS.map(Color::hex).into()),
        blend_mode: if sorted { BlendMode::Normal } else { BlendMode::Additive },
        reference_space: ReferenceSpace::World,
        ..Default::default()
    }
}
