//! A Bevy system that spawns the effect.

use super::{Code, literal, own_files};
use crate::document::{Document, plain_stem};

pub fn code(document: &Document) -> Code {
    let name = literal::function_name("spawn", &document.title());
    // In an asset's path, `#` starts a label.
    let (mut notes, file) = (Vec::new(), plain_stem(&document.title()).replace('#', "") + ".fx.json");
    let (parameter, effect) = if own_files(document).is_empty() {
        let json = literal::rust_json(&document.work().effect);
        let effect = format!(
            "const EFFECT: &str = {json};
    let effect = effects.add(EffectAsset::new(bevy_emberwake::emberwake::Effect::from_json5(EFFECT)?.effect)?);"
        );
        ("mut effects: ResMut<Assets<EffectAsset>>", effect)
    } else {
        notes.push(format!("Save the effect as {file} in the game's assets, with its pictures and shaders beside it."));
        ("assets: Res<AssetServer>", format!("let effect = assets.load({file:?});"))
    };
    if document.work().effect.is_3d() {
        notes.push("For a world in metres, insert the resource PixelsPerUnit(100.0).".into());
    }
    let text = format!(
        "use bevy::prelude::*;
use bevy_emberwake::prelude::*;

/// Add `EmberwakePlugin` to the app, and this as a system. For more of the same, keep the handle.
pub fn {name}(mut commands: Commands, {parameter}) -> Result {{
    {effect}
    commands.spawn((ParticleEffect(effect), Transform::from_xyz(0.0, 0.0, 0.0)));
    Ok(())
}}
"
    );
    Code { text, notes }
}
