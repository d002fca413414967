use bevy::prelude::*;
use bevy_emberwake::prelude::*;

/// Add `EmberwakePlugin` to the app, and this as a system. For more of the same, keep the handle.
pub fn spawn_effect(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    let effect = assets.load("effect.fx.json");
    commands.spawn((ParticleEffect(effect), Transform::from_xyz(0.0, 0.0, 0.0)));
    Ok(())
}
