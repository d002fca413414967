//! A ship that trails two exhaust ribbons between rocks at night, while explosions light the ground.

mod support;

use std::f32::consts::FRAC_PI_2;

use bevy::{post_process::bloom::Bloom, prelude::*};
use bevy_emberwake::{
    emberwake::{Effect, LayerSettings},
    prelude::*,
};

const NIGHT: Color = Color::srgb_u8(9, 11, 24);

#[derive(Component)]
struct Ship;

#[derive(Resource)]
struct Explosion(Handle<EffectAsset>);

type Scenery<'w> = (ResMut<'w, Assets<Mesh>>, ResMut<'w, Assets<StandardMaterial>>);

fn main() {
    App::new()
        .add_plugins((support::plugins, EmberwakePlugin))
        // The world is in metres.
        .insert_resource(PixelsPerUnit(100.0))
        .insert_resource(ClearColor(NIGHT))
        .add_systems(Startup, (build_valley, spawn_ship, prepare_explosion))
        .add_systems(Update, (fly, explode, dim_flashes))
        .run();
}

/// A preset that is bright enough to bloom, and that fades where it meets the ground.
fn tuned(name: &str, emission: f64) -> Result<EffectAsset> {
    let mut effect = Effect::preset(name).ok_or("no such preset")?;
    for layer in &mut effect.layers {
        match (&mut layer.settings, layer.name.as_deref()) {
            (LayerSettings::Emitter(it), Some("smoke" | "stem" | "dust ring" | "flash")) => it.softness = 25.0,
            (LayerSettings::Emitter(it), _) => it.emission *= emission,
            (LayerSettings::Trail(it) | LayerSettings::Trail3d(it), _) => it.emission *= emission,
        }
    }
    Ok(EffectAsset::new(effect)?)
}

fn build_valley(mut commands: Commands, (mut meshes, mut materials): Scenery) {
    let eye = Transform::from_xyz(0.0, 3.0, 8.0).looking_at(vec3(0.0, 1.1, 0.0), Vec3::Y);
    let fog = DistanceFog { color: NIGHT, falloff: FogFalloff::Linear { start: 8.0, end: 26.0 }, ..default() };
    commands.spawn((Camera3d::default(), Bloom::NATURAL, fog, eye));
    let moon = DirectionalLight { illuminance: 900.0, color: Color::srgb(0.6, 0.7, 1.0), ..default() };
    commands.spawn((moon, Transform::from_xyz(-4.0, 3.0, 3.0).looking_at(Vec3::ZERO, Vec3::Y)));

    let stone = StandardMaterial { perceptual_roughness: 1.0, ..Color::srgb(0.36, 0.34, 0.4).into() };
    let stone = MeshMaterial3d(materials.add(stone));
    commands.spawn((Mesh3d(meshes.add(Plane3d::new(Vec3::Y, Vec2::splat(60.0)))), stone.clone()));
    let rock = Cone::new(0.4, 2.0).mesh().resolution(5).build().with_duplicated_vertices().with_computed_flat_normals();
    let rock = Mesh3d(meshes.add(rock));
    for number in 0..26_u8 {
        let (number, turn) = (f32::from(number), Quat::from_rotation_y(2.4 * f32::from(number)));
        let place = turn * vec3(2.0 + 0.55 * number, 0.0, 0.0) - vec3(0.0, 0.0, 5.0);
        if place.z < 0.0 {
            let size = Vec3::splat(1.6 + (7.0 * number).sin() * 0.7);
            commands.spawn((
                rock.clone(),
                stone.clone(),
                Transform { translation: place, rotation: turn, scale: size },
            ));
        }
    }
}

fn spawn_ship(
    mut commands: Commands,
    mut effects: ResMut<Assets<EffectAsset>>,
    (mut meshes, mut materials): Scenery,
) -> Result {
    let paint = StandardMaterial { emissive: LinearRgba::rgb(0.1, 0.11, 0.14), ..Color::WHITE.into() };
    let paint = MeshMaterial3d(materials.add(paint));
    // The nose points along x, as the exhaust expects.
    let mut part = |radius, length, scale: Vec3, place: Vec3| {
        let turned = Transform::from_rotation(Quat::from_rotation_z(-FRAC_PI_2));
        (Mesh3d(meshes.add(Cone::new(radius, length))), paint.clone(), turned.with_scale(scale).with_translation(place))
    };
    commands.spawn((
        Ship,
        ParticleEffect(effects.add(tuned("exhaust-3d", 3.0)?)),
        children![
            part(0.13, 1.0, Vec3::ONE, vec3(0.5, 0.0, 0.0)),
            part(0.48, 0.6, vec3(0.08, 1.0, 1.0), vec3(0.32, 0.0, 0.0)),
            part(0.07, 0.45, Vec3::ONE, vec3(0.25, 0.0, 0.24)),
            part(0.07, 0.45, Vec3::ONE, vec3(0.25, 0.0, -0.24)),
        ],
    ));
    Ok(())
}

fn fly(mut ship: Single<&mut Transform, With<Ship>>, time: Res<Time>) {
    let course = |angle: f32| vec3(3.6 * angle.sin(), 1.5 + 0.5 * (2.0 * angle).sin(), 3.0 * angle.cos());
    let angle = 2.1 * time.elapsed_secs() - 1.2;
    let (place, ahead) = (course(angle), course(angle + 0.01) - course(angle));
    let banked = Vec3::Y - 0.15 * place.with_y(0.0);
    **ship = Transform::from_translation(place).aligned_by(Vec3::X, ahead, Vec3::Y, banked);
}

fn prepare_explosion(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>) -> Result {
    commands.insert_resource(Explosion(effects.add(tuned("explosion-3d", 2.0)?)));
    Ok(())
}

fn explode(mut commands: Commands, explosion: Res<Explosion>, time: Res<Time>, mut count: Local<u16>) {
    if time.elapsed_secs() > 0.6 * f32::from(*count) {
        *count = count.wrapping_add(1);
        let (sin, cos) = (2.9 * f32::from(*count)).sin_cos();
        let place = Transform::from_xyz(2.8 * cos, 0.02, sin - 0.5).with_scale(Vec3::splat(1.2));
        let light = PointLight { color: Color::srgb(1.0, 0.5, 0.2), intensity: 1.2e6, ..default() };
        let flash = (light, Transform::from_xyz(0.0, 0.8, 0.0));
        commands.spawn((ParticleEffect(explosion.0.clone()), place, DespawnWhenComplete, children![flash]));
    }
}

fn dim_flashes(mut flashes: Query<&mut PointLight>, time: Res<Time>) {
    flashes.iter_mut().for_each(|mut flash| flash.intensity *= (-4.0 * time.delta_secs()).exp());
}
