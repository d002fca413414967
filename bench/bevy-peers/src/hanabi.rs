//! The streaming scenes in bevy_hanabi. Its particles live on the GPU, so they are not counted: view the picture.

use bevy::prelude::*;
use bevy_hanabi::{AlphaMode, Gradient, prelude::*};
use scenes::{Kind, Scene};

use crate::{host, stage};

pub fn install(app: &mut App, scene: Scene) {
    assert!(matches!(scene.kind, Kind::Fountain | Kind::Swarm), "this scene is not written for hanabi");
    app.add_plugins(HanabiPlugin);
    let sprite = host::add_asset(app, host::soft_sprite());
    let effect = host::add_asset(app, effect(scene));
    app.world_mut().spawn_batch((0..scene.emitters).map(move |number| {
        let material = EffectMaterial { images: vec![sprite.clone()] };
        (ParticleEffect::new(effect.clone()), material, stage::placed(scene, number))
    }));
}

fn effect(scene: Scene) -> EffectAsset {
    let writer = ExprWriter::new();
    let between = |(low, high): (f32, f32)| writer.lit(low).uniform(writer.lit(high));
    let set = |attribute, value: WriterExpr| SetAttributeModifier::new(attribute, value.expr());
    let angle = between((-scenes::HALF_ANGLE, scenes::HALF_ANGLE));
    let direction = angle.clone().sin().vec3(angle.cos(), writer.lit(0.0));
    let launch = [
        set(Attribute::POSITION, writer.lit(Vec3::ZERO)),
        set(Attribute::VELOCITY, direction * between(scenes::SPEED)),
        set(Attribute::AGE, writer.lit(0.0)),
        set(Attribute::LIFETIME, between(scene.life)),
    ];
    let gravity = AccelModifier::new(writer.lit(Vec3::NEG_Y * scenes::GRAVITY).expr());
    let texture = ParticleTextureModifier::new(writer.lit(0u32).expr());
    let mut module = writer.finish();
    module.add_texture_slot("sprite");

    let colors = Gradient::from_keys(stage::colors().map(|(age, color)| (age, color.to_vec4())));
    let sizes = Gradient::linear(Vec3::splat(scene.width), Vec3::ZERO);
    let capacity = scene.each + scene.each / 10;
    let effect =
        EffectAsset::new(capacity, SpawnerSettings::rate((scene.each as f32 / scene.mean_life()).into()), module);
    launch
        .into_iter()
        .fold(effect, EffectAsset::init)
        .with_simulation_condition(SimulationCondition::Always)
        .with_alpha_mode(AlphaMode::Add)
        .update(gravity)
        .render(SizeOverLifetimeModifier { gradient: sizes, screen_space_size: false })
        .render(ColorOverLifetimeModifier::new(colors))
        .render(texture)
}
