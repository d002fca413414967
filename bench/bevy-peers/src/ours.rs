//! The streaming scenes in bevy_emberwake.

use bevy::prelude::*;
use bevy_emberwake::{
    emberwake::{Layer, LayerSettings},
    prelude::*,
};
use scenes::{Kind, Scene};

use crate::{host, stage};

pub fn install(app: &mut App, scene: Scene) {
    assert!(scene.kind != Kind::Churn, "this scene is not written for the plugin");
    app.add_plugins(EmberwakePlugin);
    let layer = Layer { settings: LayerSettings::Emitter(scenes::ours::settings(scene, false)), ..default() };
    let effect = host::add_asset(app, EffectAsset::from_layers([layer]).expect("the scene's settings are valid"));
    let emitter = move |number| (ParticleEffect(effect.clone()), stage::placed(scene, number));
    app.world_mut().spawn_batch((0..scene.emitters).map(emitter));
}

pub fn alive(app: &mut App) -> usize {
    let world = app.world_mut();
    world.query::<&EffectPlayer>().iter(world).map(EffectPlayer::count).sum()
}
