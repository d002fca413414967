//! The fire, the air round it and the wisp. Their settings are in pixels, and `axes` takes them into the game.

use std::{f64::consts::PI, time::Duration};

use emberwake::{
    Axes, BlendMode, Color, Distortion, DrawList, Effect, Emitter, EmitterSettings, LayerSettings, Player, Texture,
};
use glam::Vec3;

use crate::window::Outcome;

pub fn axes() -> Axes {
    Axes::Y_UP.with_pixels_per_unit(90.0)
}

pub struct Effects {
    mist: Emitter,
    haze: Emitter,
    fire: Player,
    wisp: Player,
}

impl Effects {
    pub fn new() -> Outcome<Self> {
        let (mut mist, mut haze) = (stream(mist(), Vec3::ZERO)?, stream(haze(), 1.4 * Vec3::Y)?);
        let mut fire = Player::new(&campfire()?)?;
        fire.set_position(axes().point(0.2 * Vec3::Y));
        // The fire has been burning for a while.
        mist.update(20.0);
        haze.update(20.0);
        fire.update(20.0);
        Ok(Self { mist, haze, fire, wisp: Player::new(&wisp()?)? })
    }

    pub fn update(&mut self, dt: Duration, wisp: Vec3) {
        self.wisp.set_position(axes().point(wisp));
        self.mist.update(dt);
        self.haze.update(dt);
        self.fire.update(dt);
        self.wisp.update(dt);
    }

    /// The depth buffer hides effects behind the game's things, but among themselves they are drawn in this order.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>, eye: Vec3) {
        let is_wisp_behind = Vec3::from(axes().game_point(self.wisp.transform().position())).with_y(0.0).dot(eye) < 0.0;
        self.mist.draw(list);
        if is_wisp_behind {
            self.wisp.draw(list);
        }
        self.fire.draw(list);
        self.haze.draw(list);
        if !is_wisp_behind {
            self.wisp.draw(list);
        }
    }
}

fn stream(settings: EmitterSettings, place: Vec3) -> Outcome<Emitter> {
    let mut emitter = Emitter::new(settings)?;
    emitter.set_position(axes().point(place));
    emitter.stream();
    Ok(emitter)
}

/// The preset is flat, and paints its own logs and ground. This one is round, and has the game's.
fn campfire() -> Outcome<Effect> {
    let mut effect = Effect::preset("campfire").ok_or("there is no campfire")?;
    let is_scenery = |name: &str| name.ends_with("log") || name == "lit ground";
    effect.layers.retain(|layer| !layer.name.as_deref().is_some_and(is_scenery));
    for layer in &mut effect.layers {
        let LayerSettings::Emitter(settings) = &mut layer.settings else { continue };
        layer.scale[2] = layer.scale[0];
        (settings.depth, settings.max_spread) = (settings.width, settings.angle_variation);
        // Only large sprites show a line where they cut a stone. The flames stay hard, and the logs before them crisp.
        if matches!(layer.name.as_deref(), Some("smoke" | "firelight")) {
            settings.softness = 80.0;
        }
    }
    Ok(effect)
}

/// The comet, with its trails in 3D.
fn wisp() -> Outcome<Effect> {
    let mut effect = Effect::preset("comet").ok_or("there is no comet")?;
    for layer in &mut effect.layers {
        if let LayerSettings::Trail(flat) = &layer.settings {
            let mut settings = flat.clone();
            (settings.length, settings.lifetime) = (2.5 * flat.length, 2.0 * flat.lifetime);
            (settings.width, settings.softness) = (0.6 * flat.width, 15.0);
            layer.settings = LayerSettings::Trail3d(settings);
        }
    }
    Ok(effect)
}

/// Sprites that are wider than a pillar and half sunk in the ground. Set `softness` to 0 to see what it hides.
fn mist() -> EmitterSettings {
    EmitterSettings {
        image: Texture::built_in("smoke"),
        total_particles: 70,
        max_particles: 1,
        frequency: 130.0,
        width: 900.0,
        depth: 900.0,
        angle: 0.0,
        speed: 0.2,
        speed_variation: 0.1,
        min_life: 7000.0,
        max_life: 10_000.0,
        min_start_scale: 2.5,
        max_start_scale: 3.5,
        min_end_scale: 4.0,
        max_end_scale: 5.0,
        min_rotation: -PI,
        max_rotation: PI,
        // Black adds no light, so each puff fades in.
        tint_over_life: Some([0x000000, 0x1c2434, 0x2c3850, 0x2c3850].map(Color::hex).into()),
        blend_mode: BlendMode::Screen,
        softness: 70.0,
        ..Default::default()
    }
}

/// Puffs of hot air, which are never seen themselves.
fn haze() -> EmitterSettings {
    EmitterSettings {
        image: Texture::built_in("glow"),
        total_particles: 24,
        max_particles: 1,
        frequency: 60.0,
        speed: 2.2,
        speed_variation: 0.4,
        min_life: 1100.0,
        max_life: 1500.0,
        min_start_scale: 2.5,
        max_start_scale: 3.0,
        min_end_scale: 4.0,
        max_end_scale: 5.0,
        post_effects: vec![
            Distortion { strength: 3.0, size: 13.0, speed: 2.0, opacity: 0.0, ..Default::default() }.into(),
        ],
        ..Default::default()
    }
}
