//! The scenes in bevy_enoki. It has only normal blending, and its gravity is a constant drift.

use bevy::prelude::*;
use bevy_enoki::prelude::*;
use scenes::{Kind, Scene};

use crate::{host, stage};

pub fn install(app: &mut App, scene: Scene) {
    app.add_plugins(EnokiPlugin);
    let sprite = host::add_asset(app, host::soft_sprite());
    let material = host::add_asset(app, SpriteParticle2dMaterial::from_texture(sprite));
    let effect = host::add_asset(app, effect(scene));
    let emitter = move |number| {
        let (spawner, effect) = (ParticleSpawner(material.clone()), ParticleEffectHandle(effect.clone()));
        (spawner, effect, NoAutoAabb, stage::placed(scene, number))
    };
    if scene.kind == Kind::Churn {
        app.add_systems(PreUpdate, move |mut commands: Commands| {
            for number in 0..scene.emitters {
                commands.spawn((emitter(number), OneShot::Despawn));
            }
        });
    } else {
        app.world_mut().spawn_batch((0..scene.emitters).map(emitter));
    }
}

pub fn alive(app: &mut App) -> usize {
    let world = app.world_mut();
    world.query::<&ParticleStore>().iter(world).map(ParticleStore::len).sum()
}

/// The birth rate sets the live count, since a spawner at `max_particles` stops moving its particles.
fn effect(scene: Scene) -> Particle2dEffect {
    let (spawn_rate, spawn_amount) = match scene.births_per_step() {
        _ if scene.kind == Kind::Churn => (0.0, scene.each),
        births if births < 1.0 => (scenes::STEP / births, 1),
        births => (0.0, births.ceil() as u32),
    };
    let between = |(low, high): (f32, f32)| Rval(low.midpoint(high), (high - low) / (high + low));
    let colors = stage::colors().fold(MultiCurve::new(), |curve, (age, color)| curve.with_point(color, age, None));
    let attractor = |place: [f32; 2]| Attractor {
        position: place.into(),
        strength: scenes::ATTRACTION,
        min_distance: scenes::NEAREST,
    };
    let forces = scene.kind == Kind::Forces;
    Particle2dEffect {
        spawn_rate,
        spawn_amount,
        lifetime: between(scene.life),
        linear_speed: Some(between(scenes::SPEED)),
        direction: Some(Rval(Vec2::Y, scenes::HALF_ANGLE / std::f32::consts::PI)),
        gravity_direction: Some(Rval(Vec2::NEG_Y, 0.0)),
        gravity_speed: Some(Rval(0.75 * scenes::GRAVITY, 0.0)),
        scale_curve: Some(MultiCurve::new().with_point(scene.width, 0.0, None).with_point(0.0, 1.0, None)),
        color_curve: Some(colors),
        linear_damp: forces.then_some(Rval(scenes::DRAG, 0.0)),
        attractors: forces.then(|| scenes::ATTRACTORS.map(attractor).into()),
        ..default()
    }
}
