//! What the scenes are in Bevy's terms, for every side alike.

use bevy::prelude::*;
use scenes::{Kind, Scene};

/// An emitter's number in its scene.
#[derive(Component)]
pub struct Number(u32);

pub fn placed(scene: Scene, number: u32) -> (Number, Transform, GlobalTransform) {
    (Number(number), place(scene, number, 0.0), GlobalTransform::from(place(scene, number, 0.0)))
}

pub fn keep_moving(app: &mut App, scene: Scene) {
    if scene.kind == Kind::Swarm {
        app.add_systems(PreUpdate, move |time: Res<Time>, mut emitters: Query<(&Number, &mut Transform)>| {
            for (number, mut transform) in &mut emitters {
                *transform = place(scene, number.0, time.elapsed_secs());
            }
        });
    }
}

fn place(scene: Scene, number: u32, time: f32) -> Transform {
    Transform::from_translation(Vec2::from(scene.place(number, time)).extend(0.0))
}

/// Five colours over life, fading out, each with its age.
pub fn colors() -> impl Iterator<Item = (f32, LinearRgba)> {
    scenes::COLORS.into_iter().enumerate().map(|(index, rgb)| {
        let (age, [_, red, green, blue]) = (index as f32 / 4.0, rgb.to_be_bytes());
        (age, Srgba::rgb_u8(red, green, blue).with_alpha(1.0 - age).into())
    })
}
