//! A ship that trails two exhaust ribbons around a planet, among explosions that bloom.

mod support;

use bevy::{post_process::bloom::Bloom, prelude::*};
use bevy_emberwake::{
    emberwake::{BlendMode, EmitterSettings, Layer, LayerSettings, Mode, SpawnShape, Texture},
    prelude::*,
};

#[derive(Component)]
struct Ship;

#[derive(Resource)]
struct Explosion(Handle<EffectAsset>);

fn main() {
    App::new()
        .add_plugins((support::plugins, EmberwakePlugin))
        // The world is in metres.
        .insert_resource(PixelsPerUnit(100.0))
        .insert_resource(ClearColor(Color::srgb_u8(4, 5, 12)))
        .add_systems(Startup, (build_space, spawn_ship))
        .add_systems(Update, (fly, explode))
        .run();
}

fn build_space(
    mut commands: Commands,
    mut effects: ResMut<Assets<EffectAsset>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
) -> Result {
    let eye = Transform::from_xyz(0.0, 3.0, 8.5).looking_at(vec3(0.0, -0.2, 0.0), Vec3::Y);
    commands.spawn((Camera3d::default(), Bloom::NATURAL, eye));
    let sun = Transform::from_xyz(-4.0, 3.0, 2.0).looking_at(Vec3::ZERO, Vec3::Y);
    commands.spawn((DirectionalLight { illuminance: 5000.0, ..default() }, sun));
    let ground = StandardMaterial { perceptual_roughness: 0.9, ..Color::srgb(0.2, 0.36, 0.55).into() };
    commands.spawn((Mesh3d(meshes.add(Sphere::new(1.4).mesh().uv(64, 32))), MeshMaterial3d(materials.add(ground))));

    // An effect can be built in code, too.
    let stars = EmitterSettings {
        image: Texture::built_in("glow"),
        shape: SpawnShape::Box,
        width: 7000.0,
        height: 4000.0,
        total_particles: 700,
        speed: 0.0,
        speed_variation: 0.0,
        min_life: 8e7,
        max_life: 8e7,
        min_start_scale: 0.1,
        max_start_scale: 0.4,
        blend_mode: BlendMode::Additive,
        ..default()
    };
    let stars = Layer { settings: LayerSettings::Emitter(stars), mode: Mode::Burst, ..default() };
    let stars = effects.add(EffectAsset::from_layers([stars])?);
    commands.spawn((ParticleEffect(stars), Transform::from_xyz(0.0, -12.0, -22.0)));
    commands.insert_resource(Explosion(effects.add(EffectAsset::preset("explosion-3d").ok_or("no such preset")?)));
    Ok(())
}

fn spawn_ship(
    mut commands: Commands,
    mut effects: ResMut<Assets<EffectAsset>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<StandardMaterial>>),
) -> Result {
    let paint = MeshMaterial3d(materials.add(Color::srgb(0.85, 0.86, 0.9)));
    // The nose points along x, as the exhaust expects.
    let mut part = |radius, length, scale: Vec3, place: Vec3| {
        let turned = Transform::from_rotation(Quat::from_rotation_z(-std::f32::consts::FRAC_PI_2));
        (Mesh3d(meshes.add(Cone::new(radius, length))), paint.clone(), turned.with_scale(scale).with_translation(place))
    };
    let exhaust = ParticleEffect(effects.add(EffectAsset::preset("exhaust-3d").ok_or("no such preset")?));
    commands.spawn((
        Ship,
        exhaust,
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
    let orbit = |angle: f32| vec3(3.3 * angle.sin(), 0.5 * (2.0 * angle).sin(), 3.3 * angle.cos());
    let angle = 2.1 * time.elapsed_secs();
    let (place, ahead) = (orbit(angle), orbit(angle + 0.01) - orbit(angle));
    let banked = Vec3::Y - 0.15 * place;
    **ship = Transform::from_translation(place).aligned_by(Vec3::X, ahead, Vec3::Y, banked);
}

fn explode(mut commands: Commands, explosion: Res<Explosion>, time: Res<Time>, mut count: Local<u16>) {
    if time.elapsed_secs() > 0.9 * f32::from(*count) {
        *count = count.wrapping_add(1);
        let (sin, cos) = (2.4 * f32::from(*count)).sin_cos();
        let place = Transform::from_xyz(4.4 * cos, 0.6 + sin, -2.5);
        commands.spawn((ParticleEffect(explosion.0.clone()), place, DespawnWhenComplete));
    }
}
