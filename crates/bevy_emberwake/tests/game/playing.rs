//! Time, controls, events and lifetimes, with no renderer.

use std::sync::{Arc, Mutex};

use bevy_emberwake::{WorldCollider, WorldContact};

use crate::*;

const STREAM: &str = "{settings: {rate: 60, totalParticles: 500, minLife: 500, maxLife: 500}}";
const FLASH: &str = "{mode: 'burst', settings: {totalParticles: 7, minLife: 100, maxLife: 100, width: 0, height: 0}}";

fn heard<E: Event + Clone>(game: &mut Game) -> impl Fn() -> Vec<E> + use<E> {
    let events = Arc::new(Mutex::new(Vec::new()));
    let shared = events.clone();
    game.add_observer(move |event: On<E>| shared.lock().unwrap().push(event.event().clone()));
    move || events.lock().unwrap().clone()
}

fn players(game: &mut Game) -> Vec<usize> {
    game.world_mut().query::<&EffectPlayer>().iter(game.world()).map(EffectPlayer::count).collect()
}

#[test]
fn a_one_shot_spawned_in_update_starts_where_it_stands() {
    let mut game = Game::server(None);
    let flash = game.effect(&FLASH.replace("width: 0", "referenceSpace: 'world', width: 0"));
    let spawn = move |mut commands: Commands| {
        commands.spawn((flash.clone(), at(5000.0, 300.0, 0.0)));
        commands.spawn((at(5000.0, 0.0, 0.0), children![(flash.clone(), at(0.0, 300.0, 0.0))]));
    };
    game.add_systems(Update, spawn.run_if(run_once)).update();

    let effects: Vec<_> =
        game.world_mut().query_filtered::<Entity, With<ParticleEffect>>().iter(game.world()).collect();
    assert_eq!(effects.len(), 2);
    for effect in effects {
        assert_eq!(game.positions(effect), [vec3(5000.0, 300.0, 0.0); 7]);
    }
}

#[test]
fn up_in_the_editor_is_up_in_the_game_at_the_stated_scale() {
    let mut game = Game::server(None);
    game.insert_resource(PixelsPerUnit(100.0));
    let rocket = game.play(&square("speed: 10, angle: 1.5707963, angleVariation: 0"), at(1.0, 2.0, 3.0));
    game.steps(11);
    assert!(game.positions(rocket)[0].distance(vec3(1.0, 3.0, 3.0)) < 1e-3);
}

#[test]
fn virtual_time_pauses_and_slows_all_but_those_on_real_time() {
    let mut game = Game::server(None);
    let playbacks = [
        Playback::default(),
        Playback { speed: 0.5, ..default() },
        Playback { paused: true, ..default() },
        Playback { clock: EffectClock::Real, ..default() },
    ];
    let effects = playbacks.map(|playback| game.play(STREAM, playback));
    let ticks = |game: &Game| effects.map(|effect| (game.player(effect).time().as_seconds() * 60.0).round());
    game.steps(21);
    assert_eq!(ticks(&game), [20.0, 10.0, 0.0, 20.0]);

    game.world_mut().resource_mut::<Time<Virtual>>().set_relative_speed(0.2);
    game.steps(10);
    game.world_mut().resource_mut::<Time<Virtual>>().pause();
    game.steps(10);
    assert_eq!(ticks(&game), [22.0, 11.0, 0.0, 40.0]);
}

#[test]
fn emitting_waits_stops_and_resumes() {
    let mut game = Game::server(None);
    let completions = heard::<EffectCompleted>(&mut game);
    let stream = game.play(STREAM, Playback { emitting: false, ..default() });
    let mut counts = Vec::new();
    for (emitting, frames) in [(false, 10), (true, 21), (false, 5), (true, 4), (false, 40)] {
        game.edit::<Playback>(stream).emitting = emitting;
        game.steps(frames);
        counts.push((game.count(stream), completions().len()));
    }
    assert_eq!(counts, [(0, 0), (20, 0), (20, 0), (24, 0), (0, 1)]);
}

#[test]
fn a_one_shot_replays_over_what_is_left_of_it() {
    let mut game = Game::server(None);
    let flash = game.play(FLASH, ());
    game.steps(2);
    game.edit::<EffectPlayer>(flash).replay();
    game.update();
    assert_eq!(game.count(flash), 14);
}

#[test]
fn a_one_shot_tells_its_observer_once_and_then_despawns() {
    let mut game = Game::server(None);
    let (flash, seen) = (game.play(FLASH, DespawnWhenComplete), Arc::new(Mutex::new(Vec::new())));
    let shared = seen.clone();
    game.world_mut().entity_mut(flash).observe(move |done: On<EffectCompleted>, players: Query<&EffectPlayer>| {
        shared.lock().unwrap().push(players.get(done.entity).unwrap().is_complete());
    });
    game.steps(5);
    assert_eq!(players(&mut game), [7]);
    game.steps(5);
    assert_eq!((players(&mut game), seen.lock().unwrap().clone()), (Vec::<usize>::new(), vec![true]));
}

#[test]
fn an_observer_may_despawn_its_own_effect() {
    let mut game = Game::server(None);
    game.play(FLASH, (DespawnWhenComplete, Linger));
    game.add_observer(|done: On<EffectCompleted>, mut commands: Commands| commands.entity(done.entity).despawn());
    game.steps(10);
    assert!(players(&mut game).is_empty());
}

#[test]
fn hits_and_deaths_arrive_in_the_games_units() {
    let mut game = Game::server(None);
    let floor = WorldCollider::new(|from, to| {
        let position = from.lerp(to, from.y / (from.y - to.y));
        (from.y >= 0.0 && to.y < 0.0).then_some(WorldContact { position, normal: Vec3::Y })
    });
    game.insert_resource(PixelsPerUnit(100.0)).insert_resource(floor);
    let (hits, deaths) = (heard::<ParticleHit>(&mut game), heard::<ParticleDied>(&mut game));
    let keys = "speed: 10, angle: -1.5707963, angleVariation: 0, minLife: 500, maxLife: 500, bounce: 1, \
        collideWithWorld: true, reportEvents: true";
    let ball = game.play(&square(keys), at(4.0, 1.05, 0.0));
    game.steps(40);

    let ([hit], [death]) = (&hits()[..], &deaths()[..]) else { panic!("{:?} {:?}", hits(), deaths()) };
    assert_eq!((hit.entity, hit.layer, hit.normal, death.entity), (ball, 0, Vec3::Y, ball));
    assert!(hit.position.distance(vec3(4.0, 0.0, 0.0)) < 0.01 && hit.velocity.distance(vec3(0.0, -6.0, 0.0)) < 0.01);
    assert!(death.position.distance(vec3(4.0, 1.95, 0.0)) < 0.02, "{death:?}");
}

#[test]
fn only_an_effect_that_lingers_outlives_its_owner() {
    let mut game = Game::server(None);
    let stream = game.effect(STREAM);
    let owner = game.spawn((at(9.0, 0.0, 0.0), children![stream.clone(), (stream, Linger)]));
    game.steps(21);
    game.world_mut().despawn(owner);
    game.steps(5);
    assert_eq!(players(&mut game), [20]);
    game.steps(30);
    assert!(players(&mut game).is_empty());
}

#[test]
fn removing_the_component_ends_the_effect() {
    let mut game = Game::server(None);
    let stream = game.play(STREAM, ());
    game.steps(5);
    game.world_mut().entity_mut(stream).remove::<ParticleEffect>();
    game.steps(5);
    assert_eq!(game.count(stream), 0);
}

#[test]
fn parameters_belong_to_one_entity() {
    let mut game = Game::server(None);
    let blast = game.effect("{parameters: {power: 1}, layers: [{mode: 'burst', controls: {amount: 'power'}}]}");
    let wrong = EffectParameters::default().with("powr", 2.0).with("power", Color::WHITE);
    let parameters = [EffectParameters::default().with("power", 3.0), default(), wrong];
    let blasts = parameters.map(|parameters| game.spawn((blast.clone(), parameters)));
    game.update();
    assert_eq!(blasts.map(|blast| game.count(blast)), [150, 50, 50]);

    game.edit::<EffectParameters>(blasts[0]).clear();
    game.edit::<EffectPlayer>(blasts[0]).replay();
    game.update();
    assert_eq!(game.count(blasts[0]), 200);
}

#[test]
fn a_seed_fixes_the_particles_and_none_varies_them() {
    let mut game = Game::server(None);
    let stream = game.effect(STREAM);
    let effects =
        [Some(7), Some(7), None, None].map(|seed| game.spawn((stream.clone(), Playback { seed, ..default() })));
    game.steps(10);
    let [a, b, c, d] = effects.map(|effect| game.player(effect).fingerprint());
    assert!(a == b && c != d);
}

#[test]
fn a_teleport_leaves_nothing_on_the_way() {
    let mut game = Game::server(None);
    let wake = game.play("{settings: {rateOverDistance: 0.1, totalParticles: 900, referenceSpace: 'world'}}", ());
    game.update();
    game.insert(wake, at(1000.0, 0.0, 0.0));
    game.edit::<EffectPlayer>(wake).teleport();
    game.update();
    assert_eq!(game.count(wake), 0);
    game.insert(wake, at(1105.0, 0.0, 0.0));
    game.update();
    assert_eq!(game.count(wake), 10);
}

#[test]
fn components_can_be_set_through_reflection() {
    use bevy::reflect::GetPath;

    let mut game = Game::server(None);
    let stream = game.play(STREAM, ());
    let registry = game.world().resource::<AppTypeRegistry>().read().get_with_short_type_path("Playback").cloned();
    let component = registry.unwrap().data::<ReflectComponent>().unwrap().clone();
    *component.reflect_mut(game.world_mut().entity_mut(stream)).unwrap().path_mut::<bool>("paused").unwrap() = true;
    game.steps(3);
    assert!(game.player(stream).is_paused());
}

#[test]
fn the_sets_can_be_gated() {
    let mut game = Game::server(None);
    game.configure_sets(PostUpdate, EmberwakeSystems::Play.run_if(|| false));
    let flash = game.play(FLASH, ());
    game.steps(3);
    assert_eq!(game.player(flash).time(), emberwake::Time::ZERO);
}

#[test]
fn the_default_colour_is_no_tint_at_all() {
    let mut game = Game::server(None);
    let stream = game.play(STREAM, ());
    game.steps(2);
    let player = game.player(stream);
    assert_eq!((player.opacity(), player.emitters().next().unwrap().multipliers()), (1.0, default()));
}
