//! Two thousand moving emitters, with 200,000 particles between them, in one draw call. The title gives the figures.

mod support;

use bevy::prelude::*;
use bevy_emberwake::{EffectStats, emberwake::Effect, prelude::*};

const EMITTERS: u16 = 2000;
const EMBERS: &str = "{image: 'glow', settings: {
    referenceSpace: 'world', blendMode: 'additive', rate: 100, totalParticles: 110, minLife: 800, maxLife: 1200,
    width: 0, height: 0, speed: 0.15, speedVariation: 0.15, angleVariation: 3.14, minStartScale: 0.08, maxStartScale: 0.16,
}}";

/// How far out it circles, from 0 to 1.
#[derive(Component)]
struct Orbit(f32);

fn main() {
    App::new()
        .add_plugins((support::plugins, EmberwakePlugin))
        .insert_resource(ClearColor(Color::srgb_u8(4, 4, 10)))
        .add_systems(Startup, spawn)
        .add_systems(Update, (circle, show_figures))
        .run();
}

fn spawn(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>) -> Result {
    commands.spawn((Camera2d, support::COMPOSITING, Msaa::Off));
    let embers = ParticleEffect(effects.add(EffectAsset::new(Effect::from_json5(EMBERS)?.effect)?));
    commands.spawn_batch((0..EMITTERS).map(move |number| {
        let out = f32::from(number) / f32::from(EMITTERS);
        let color = Color::hsla((400.0 - 200.0 * out) % 360.0, 0.9, 0.62, 0.55);
        (embers.clone(), Playback { color, ..default() }, Orbit(out))
    }));
    Ok(())
}

fn circle(mut emitters: Query<(&Orbit, &mut Transform)>, time: Res<Time>) {
    for (Orbit(out), mut place) in &mut emitters {
        let number = out * f32::from(EMITTERS);
        let arm = (number % 3.0).round() * std::f32::consts::TAU / 3.0 + 0.45 * (number * 12.99).sin().powi(3);
        let angle = arm - 5.0 * out + 0.3 * time.elapsed_secs();
        place.translation = (Vec2::from_angle(angle) * vec2(600.0, 330.0) * (0.02 + out)).extend(0.0);
    }
}

fn show_figures(
    (mut window, camera): (Single<&mut Window>, Single<Entity, With<Camera>>),
    (players, stats, time): (Query<&EffectPlayer>, Res<EffectStats>, Res<Time<Real>>),
) {
    if time.elapsed_secs().fract() < time.delta_secs() {
        let particles: usize = players.iter().map(EffectPlayer::count).sum();
        let draw_calls = stats.of(*camera).map_or(0, |stats| stats.draw_calls);
        window.title = format!("{particles} particles, {draw_calls} draw calls, {:.1} ms", time.delta_secs() * 1e3);
    }
}
