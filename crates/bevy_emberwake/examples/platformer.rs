//! A hero who kicks up dust, dashes and slashes, by the light of a campfire.
//!
//! The arrows run, X dashes, C slashes and the space bar jumps. Until a key is pressed, the hero shows off alone.
//! Edit `assets/dust.fx.json` while it runs, and the dust changes.

mod support;

use bevy::prelude::*;
use bevy_emberwake::prelude::*;

const GROUND: f32 = -170.0;
const HERO_SIZE: Vec2 = vec2(40.0, 64.0);
const DASH_SECONDS: f32 = 0.3;
const SLASH_SECONDS: f32 = 0.22;

#[derive(Component, Default)]
struct Hero {
    velocity: Vec2,
    dash_left: f32,
    slash_left: f32,
}

/// What each of the hero's effects shows.
#[derive(Component)]
enum Sign {
    Running,
    Dashing,
    Slashing,
}

#[derive(Resource, Default)]
struct Wish {
    run: f32,
    jump: bool,
    dash: bool,
    slash: bool,
}

fn main() {
    App::new()
        .add_plugins((support::plugins, EmberwakePlugin))
        .insert_resource(ClearColor(Color::srgb_u8(17, 18, 38)))
        .init_resource::<Wish>()
        .add_systems(Startup, (build_scenery, spawn_hero))
        .add_systems(Update, (read_keys, move_hero, drive_effects).chain())
        .run();
}

fn preset(effects: &mut Assets<EffectAsset>, name: &str) -> ParticleEffect {
    ParticleEffect(effects.add(EffectAsset::preset(name).expect("it is a preset's name")))
}

fn build_scenery(
    mut commands: Commands,
    mut effects: ResMut<Assets<EffectAsset>>,
    (mut meshes, mut materials): (ResMut<Assets<Mesh>>, ResMut<Assets<ColorMaterial>>),
) {
    commands.spawn((Camera2d, support::COMPOSITING));
    let mut shape = |mesh: Mesh, [red, green, blue]: [u8; 3], place: Vec3| {
        let material = materials.add(Color::srgb_u8(red, green, blue));
        (Mesh2d(meshes.add(mesh)), MeshMaterial2d(material), Transform::from_translation(place))
    };
    commands.spawn(shape(Circle::new(46.0).mesh().resolution(64).into(), [226, 222, 240], vec3(-420.0, 230.0, -9.0)));
    for (index, height) in [330.0, 240.0, 400.0, 280.0, 360.0, 220.0, 310.0].into_iter().enumerate() {
        let peak = Triangle2d::new(vec2(0.0, height), vec2(-height, 0.0), vec2(height, 0.0));
        let (color, z) = if index % 2 == 0 { ([26, 28, 56], -8.0) } else { ([34, 35, 68], -7.0) };
        commands.spawn(shape(peak.into(), color, vec3(260.0 * index as f32 - 760.0, GROUND, z)));
    }
    commands.spawn(shape(Rectangle::new(4000.0, 8.0).into(), [84, 76, 112], vec3(0.0, GROUND - 4.0, 5.0)));
    commands.spawn(shape(Rectangle::new(4000.0, 900.0).into(), [24, 21, 38], vec3(0.0, GROUND - 458.0, 5.0)));
    commands.spawn((preset(&mut effects, "campfire"), Transform::from_xyz(430.0, GROUND + 14.0, -1.0)));
}

fn spawn_hero(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>, assets: Res<AssetServer>) {
    let waiting = Playback { emitting: false, ..default() };
    let dust = (ParticleEffect(assets.load("dust.fx.json")), Transform::from_xyz(0.0, -HERO_SIZE.y / 2.0, 1.0));
    let blade = (Sprite::from_color(Color::WHITE, vec2(120.0, 4.0)), Transform::from_xyz(86.0, 0.0, 0.1));
    commands.spawn((
        Hero::default(),
        Sprite::from_color(Color::srgb_u8(255, 122, 89), HERO_SIZE),
        Transform::from_xyz(-520.0, GROUND + HERO_SIZE.y / 2.0, 0.0),
        children![
            (Sprite::from_color(Color::srgb_u8(30, 24, 44), vec2(24.0, 9.0)), Transform::from_xyz(8.0, 16.0, 0.1)),
            (Sign::Running, dust),
            (Sign::Dashing, preset(&mut effects, "dash"), waiting.clone(), Transform::from_xyz(0.0, 0.0, -0.5)),
            (
                Sign::Slashing,
                preset(&mut effects, "slash"),
                waiting,
                Transform::from_xyz(0.0, 0.0, 2.0),
                children![blade]
            ),
        ],
    ));
}

fn read_keys(keys: Res<ButtonInput<KeyCode>>, time: Res<Time>, mut wish: ResMut<Wish>, mut is_played: Local<bool>) {
    *is_played |= keys.get_pressed().len() > 0;
    *wish = if *is_played {
        let [right, left] = [KeyCode::ArrowRight, KeyCode::ArrowLeft].map(|key| f32::from(keys.pressed(key)));
        let [jump, dash, slash] = [KeyCode::Space, KeyCode::KeyX, KeyCode::KeyC].map(|key| keys.just_pressed(key));
        Wish { run: right - left, jump, dash, slash }
    } else {
        let (seconds, turn) = (time.elapsed_secs(), 2.2);
        let at = |moment: f32| (0.0..time.delta_secs()).contains(&(seconds % turn - moment));
        let run = if seconds % (2.0 * turn) < turn { 1.0 } else { -1.0 };
        Wish { run, jump: at(1.6), dash: at(0.9), slash: at(1.05) }
    };
}

fn move_hero(hero: Single<(&mut Hero, &mut Transform)>, wish: Res<Wish>, time: Res<Time>) {
    let ((mut hero, mut place), dt, floor) = (hero.into_inner(), time.delta_secs(), GROUND + HERO_SIZE.y / 2.0);
    hero.dash_left = if wish.dash { DASH_SECONDS } else { hero.dash_left - dt };
    hero.slash_left = if wish.slash { SLASH_SECONDS } else { hero.slash_left - dt };
    if wish.run != 0.0 {
        // This flips the effects too.
        place.scale.x = wish.run;
    }
    hero.velocity.x = if hero.dash_left > 0.0 { 1200.0 * place.scale.x } else { 300.0 * wish.run };
    hero.velocity.y = match place.translation.y > floor {
        true => hero.velocity.y - 2600.0 * dt,
        false => 760.0 * f32::from(wish.jump),
    };
    let moved = place.translation.xy() + hero.velocity * dt;
    place.translation = moved.clamp(vec2(-600.0, floor), vec2(600.0, 400.0)).extend(0.0);
}

fn drive_effects(hero: Single<&Hero>, mut signs: Query<(&Sign, &mut Playback, &mut Transform)>) {
    for (sign, mut playback, mut place) in &mut signs {
        playback.emitting = match sign {
            Sign::Running => hero.velocity.y == 0.0,
            Sign::Dashing => hero.dash_left > 0.0,
            Sign::Slashing => {
                let swung = 1.0 - hero.slash_left / SLASH_SECONDS;
                place.rotation = Quat::from_rotation_z(if swung < 1.0 { 2.3 - 2.5 * swung } else { 2.3 });
                swung < 1.0
            }
        };
    }
}
