use emberwake::{Effect, Player};

use crate::support::*;

fn effect(text: &str) -> Effect {
    Effect::from_json5(text).unwrap().effect
}

#[test]
fn every_preset_is_free_of_warnings_and_shows_particles() {
    assert!(Effect::presets().count() >= 10);
    for (name, _) in Effect::presets() {
        let text = std::fs::read(format!("{}/presets/{name}.fx.json", env!("CARGO_MANIFEST_DIR"))).unwrap();
        let loaded = Effect::from_json5(text).unwrap();
        assert_eq!((loaded.warnings, loaded.effect.advice()), (vec![], vec![]), "{name}");
        let mut player = Player::new(&Effect::preset(name).unwrap()).unwrap().with_seed(1);
        player.update(0.135);
        assert!(player.emitters().all(|emitter| emitter.count() > 0), "{name}");
    }
}

#[test]
fn a_layer_has_its_own_place_and_delay_and_the_effect_completes_after_the_last() {
    let plain = "width: 0, height: 0, angle: 0, speed: 1, speedVariation: 0, maxLife: 1000, totalParticles: 1";
    let text = format!(
        "{{layers: [{{mode: 'burst', settings: {{{plain}}}}},
                    {{mode: 'burst', delay: 510, offset: [5, 6], rotation: 1.5707963, scale: 2, settings: {{{plain}}}}}]}}"
    );
    let mut player = Player::new(&effect(&text)).unwrap().with_seed(1);
    player.set_position([100.0, 0.0, 0.0]);
    player.update(0.5);
    assert_eq!(player.count(), 1);
    player.update(0.11);
    assert_near(first(player.emitters().nth(1).unwrap()).position, [105.0, 6.0 + 12.0, 0.0]);
    let completions: Vec<_> = (62..200).filter(|_| player.update(0.01).completed).collect();
    assert_eq!(completions, [151]);
}

#[test]
fn a_delayed_burst_comes_from_where_the_effect_was_at_that_moment() {
    let text =
        "{mode: 'burst', delay: 250, settings: {width: 0, speed: 0, speedVariation: 0, referenceSpace: 'world'}}";
    let mut player = Player::new(&effect(text)).unwrap().with_seed(1);
    player.update(0.0);
    player.set_position([100.0, 0.0, 0.0]);
    player.update(1.0);
    assert_near([first(player.emitters().next().unwrap()).position[0]], [25.0]);
}

#[test]
fn stopping_drops_the_layers_that_have_yet_to_start() {
    let mut player = Player::new(&effect("{layers: [{}, {delay: 500}]}")).unwrap().with_seed(1);
    player.update(0.2);
    player.stop();
    player.update(0.7);
    assert_eq!(player.count(), 20);
    assert!(player.update(9.0).completed);
}

#[test]
fn layers_differ_from_each_other_and_repeat_with_their_seed() {
    let twins = Player::new(&effect("{layers: [{mode: 'burst'}, {mode: 'burst'}]}")).unwrap();
    let run = |seed| {
        let mut player = twins.instance().with_seed(seed);
        player.update(0.5);
        player.emitters().map(particles).collect::<Vec<_>>()
    };
    assert!(run(3) == run(3) && run(3)[0] != run(3)[1] && run(3)[1] != run(4)[0]);
}

#[test]
fn advice_names_the_key_that_spoils_an_effect() {
    let cases = [
        ("totalParticles: 0", "totalParticles"),
        ("maxParticles: 0", "maxParticles"),
        ("duration: 100", "duration"),
        ("frequency: Infinity", "frequency"),
        ("maxLife: 0", "maxLife"),
        ("maxLife: 2", "maxLife"),
        ("maxStartScale: 0", "maxStartScale"),
        ("textureSize: 0", "textureSize"),
        ("tint: 'black', textureAdditive: true", "tint"),
        ("angle: 45", "angle"),
        ("maxSpread: 1, angleVariation: 1", "angleVariation"),
        ("randomFrame: true", "randomFrame"),
        ("loop: 2", "loop"),
        ("rate: 5, loop: 150", "loop"),
        ("bursts: [{time: 2000}], loop: 500", "bursts"),
        ("bursts: [{time: 500}], duration: 100", "bursts"),
    ];
    for (keys, key) in cases {
        let keys_named: Vec<_> =
            effect(&format!("{{settings: {{{keys}}}}}")).advice().into_iter().map(|warning| warning.key).collect();
        assert_eq!(keys_named, [format!("settings.{key}")]);
    }
    for key in ["lifetime", "width", "opacity", "duration", "widthStart"] {
        assert_eq!(
            effect(&format!("{{type: 'trail', settings: {{{key}: 0}}}}")).advice()[0].key,
            format!("settings.{key}")
        );
    }
    for (keys, key) in [
        ("color: 'black', blendMode: 'add'", "color"),
        ("gradient: ['transparent']", "gradient"),
        ("blade: [0, 0, 9]", "blade"),
    ] {
        assert_eq!(
            effect(&format!("{{type: 'trail', settings: {{{keys}}}}}")).advice()[0].key,
            format!("settings.{key}")
        );
    }
    assert_eq!(effect("{settings: {duration: 101}}").advice(), []);
}

#[test]
fn a_player_starts_from_where_it_was_last_put() {
    let mut player = Player::new(&effect(
        "{mode: 'burst', settings: {width: 0, speed: 0, speedVariation: 0, referenceSpace: 'world'}}",
    ))
    .unwrap()
    .with_seed(1);
    player.set_position([10.0, 0.0, 0.0]);
    player.set_position([500.0, 0.0, 0.0]);
    player.update(TICK);
    assert_near([first(player.emitters().next().unwrap()).position[0]], [500.0]);
}

#[test]
fn a_burst_from_a_layer_that_never_started_still_ages() {
    let mut player = Player::new(&effect("{delay: 500, settings: {}}")).unwrap().with_seed(1);
    player.stop();
    player.emitters_mut().for_each(|emitter| emitter.burst().unwrap());
    assert!(!player.update(0.5).completed && player.update(9.0).completed && player.count() == 0);
}

#[test]
fn a_trail_layer_follows_its_place_from_its_delay_until_the_player_stops() {
    let mut player =
        Player::new(&effect("{layers: [{type: 'trail', offset: [7, 0], delay: 50, settings: {opacity: 0.5}}]}"))
            .unwrap();
    player.set_opacity(0.5);
    player.update(0.0);
    player.set_position([50.0, 0.0, 0.0]);
    player.update(5.0 * TICK);
    let piece = ribbon(player.trails().next().unwrap());
    assert_eq!((spine_xs(&piece), piece.spine[0].color[3]), (vec![57.0, 47.0, 37.0], 0.25));
    assert!(!player.update(9.0).completed);
    player.stop();
    assert!(player.update(TICK).completed);
}
