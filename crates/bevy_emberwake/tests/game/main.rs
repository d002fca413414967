//! Real Bevy apps, which draw off screen.

mod assets;
mod cameras;
mod drawing_2d;
mod drawing_3d;
mod game;
mod playing;

use bevy::prelude::*;
use bevy_emberwake::{emberwake, prelude::*};
use game::*;

const RED: [u8; 3] = [255, 0, 0];
const GREEN: [u8; 3] = [0, 255, 0];
const BLUE: [u8; 3] = [0, 0, 255];
const BLACK: [u8; 3] = [0; 3];

/// A layer of one solid, still, 20 px square that lasts for an hour, unless `keys` say otherwise.
fn square_layer(keys: &str) -> String {
    let still = "totalParticles: 1, speed: 0, speedVariation: 0, width: 0, height: 0, minLife: 3.6e6, maxLife: 3.6e6, \
        textureSize: 20, minEndScale: 1, maxEndScale: 1";
    format!("{{mode: 'burst', settings: {{{still}, {keys}}}}}")
}

fn square(keys: &str) -> String {
    format!("{{layers: [{}]}}", square_layer(keys))
}

fn asset_of(text: &str) -> EffectAsset {
    let loaded = emberwake::Effect::from_json5(text).unwrap();
    assert!(loaded.warnings.iter().all(|warning| !warning.to_string().contains("unknown")), "{:?}", loaded.warnings);
    EffectAsset::new(loaded.effect).unwrap()
}

fn at(x: f32, y: f32, z: f32) -> Transform {
    Transform::from_xyz(x, y, z)
}

fn color([red, green, blue]: [u8; 3]) -> Color {
    Color::srgb_u8(red, green, blue)
}
