//! Sub-emitters, ribbons behind particles, parameters, and an effect as one thing.

use emberwake::{Camera, Color, Effect, Emitter, Player, Transform};

use crate::support::*;

fn layer(player: &Player, index: usize) -> &Emitter {
    player.emitters().nth(index).unwrap()
}

/// A parent that flies right, and a child that flies down.
fn family(parent: &str, link: &str, child: &str) -> Player {
    let (parent, child) = (
        plain(&format!("totalParticles: 1, {parent}")),
        plain(&format!("totalParticles: 2, angle: -1.5707963, {child}")),
    );
    player(&format!(
        "{{layers: [{{name: 'child', {child}}}, {{mode: 'burst', delay: 10, subEmitters: [{{layer: 'child', {link}}}], {parent}}}]}}"
    ))
}

#[test]
fn a_sub_emitter_bursts_when_and_where_its_parent_is_born_dies_or_hits() {
    let wall = "colliders: [{type: 'plane', position: [12.5, 0], normal: [-1, 0]}]";
    for (parent, on, [x, y]) in
        [("", "birth", [0.0, 39.4]), ("maxLife: 505", "death", [30.3, 9.1]), (wall, "hit", [12.5, 26.9])]
    {
        for fps in FAR_APART_RATES {
            let mut player = family(parent, &format!("on: '{on}'"), "");
            player.set_position([0.0, 100.0, 0.0]);
            (0..2 * fps / 3).for_each(|_| _ = player.update(1.0 / f64::from(fps)));
            assert_eq!(layer(&player, 0).count(), 2, "{on} at {fps}");
            assert!(
                distance(first(layer(&player, 0)).position, [x, 100.0 + y, 0.0]) < 0.01,
                "{on}: {:?}",
                first(layer(&player, 0))
            );
        }
    }
}

#[test]
fn an_effect_completes_once_when_its_last_descendant_has_died() {
    let mut player = family("maxLife: 490", "", "");
    let frames: Vec<_> = (1..200).filter(|_| player.update(TICK).completed).collect();
    assert_eq!(frames, [90]);
}

#[test]
fn children_inherit_velocity_and_colour_and_come_by_chance() {
    let mut player = family(
        "totalParticles: 400, maxLife: 90, speed: 4, colors: ['red', 'blue']",
        "chance: 0.25, inheritColor: true",
        "inheritVelocity: 0.5",
    );
    player.update(0.05);
    let reds = layer(&player, 1).particles().filter(|particle| particle.tint[0] == 1.0).count();
    player.update(0.1);
    let children = particles(layer(&player, 0));
    assert!((150..250).contains(&children.len()) && (150..250).contains(&reds));
    assert!(
        children.chunks(2).all(|pair| pair[0].tint == pair[1].tint && pair[0].tint[1] == 0.0)
            && children.iter().any(|child| child.tint != children[0].tint)
    );
    assert_near(children[0].velocity, [2.0, 1.0, 0.0]);
}

#[test]
fn a_prewarmed_parent_has_prewarmed_children() {
    let text = |prewarm| {
        format!(
            "{{layers: [{{subEmitters: [{{layer: 'b'}}], {}}}, {{name: 'b', {}}}]}}",
            plain(&format!("rate: 9, prewarm: {prewarm}")),
            plain("totalParticles: 3, angleVariation: 3")
        )
    };
    let [mut warm, mut cold] = [3000, 0].map(|prewarm| player(&text(prewarm)));
    warm.update(0.0);
    cold.update(3.0);
    assert!(layer(&warm, 1).count() == 27 && particles(layer(&warm, 1)) == particles(layer(&cold, 1)));
}

#[test]
fn a_prewarmed_parent_has_prewarmed_ribbons() {
    let text = |prewarm| {
        let parent = plain(&format!("rate: 9, speed: 9, gravity: 0.1, angleVariation: 3, prewarm: {prewarm}"));
        format!("{{layers: [{{type: 'trail', follows: 'a'}}, {{name: 'a', {parent}}}]}}")
    };
    let spines = |player: &Player| -> Vec<Vec<_>> {
        let ribbons = player.trails().flat_map(|trail| trail.ribbons(&Camera::flat([4096; 2])));
        ribbons.map(|ribbon| ribbon.spine).collect()
    };
    for prewarm in [500, 9000] {
        let [mut warm, mut cold] = [prewarm, 0].map(|prewarm| player(&text(prewarm)));
        warm.update(0.0);
        cold.update(f64::from(prewarm) / 1000.0);
        assert!(spines(&warm).len() >= 4);
        assert_eq!(spines(&warm), spines(&cold));
    }
}

#[test]
fn sub_emitters_that_loop_or_could_pass_the_limit_are_refused_when_loaded() {
    let link = |from: usize, to: usize, keys: &str| {
        format!("{{name: 'n{from}', mode: 'burst', subEmitters: [{{layer: 'n{to}'}}], settings: {{{keys}}}}}")
    };
    let chain = |length: usize, size| {
        (0..length).map(|from| link(from, from + 1, &format!("totalParticles: {size}")) + ",").collect::<String>()
            + &format!("{{name: 'n{length}'}}")
    };
    for (layers, cause) in [
        (
            [link(0, 1, ""), link(1, 2, ""), link(2, 1, "")].join(","),
            "subEmitters form a cycle, which would never end: n1 → n2 → n1",
        ),
        (link(0, 0, ""), "subEmitters form a cycle, which would never end: n0 → n0"),
        (chain(3, 100), "subEmitters: each burst is its layer's totalParticles, so 51010100 particles could be alive"),
        (chain(9, 1), "layers[0].subEmitters is 9 generations deep, but must be at most 8"),
        (link(0, 7, ""), r#"subEmitters[0].layer is "n7", but must be the name of an emitter layer: [n0]"#),
        (
            link(0, 1, "") + ", {name: 'n1'}, {name: 'n1'}",
            r#"layers[0].subEmitters[0].layer is "n1", but must be a name that only one"#,
        ),
        (
            "{name: 'a', mode: 'burst', settings: {totalParticles: 70000}}, {type: 'trail', follows: 'a'}".into(),
            "the number of ribbons that could follow particles or be fading is 70000",
        ),
        (
            "{name: 'a', settings: {rate: 600, totalParticles: 999}}, {type: 'trail', follows: 'a', settings: {lifetime: 5e5}}".into(),
            "the number of ribbons that could follow particles or be fading is",
        ),
        (
            "{name: 'a', mode: 'burst'}, {type: 'trail', follows: 'a', settings: {lifetime: 8e7}}".into(),
            "layers[1].settings.lifetime is 80000000, but must be at most 600000 (ms) in a trail that follows",
        ),
        ("{controls: {tint: 'heat'}}".into(), r#"controls.tint is "heat", but must be the name of a colour"#),
    ] {
        let refusal =
            Effect::from_json5(format!("{{parameters: {{heat: 1}}, layers: [{layers}]}}")).unwrap_err().to_string();
        assert!(refusal.starts_with(cause), "{refusal}");
    }
    Player::new(&effect(&format!("{{layers: [{}]}}", chain(8, 1)))).unwrap();
}

#[test]
fn each_particle_has_a_ribbon_in_its_own_colour_that_outlives_it_at_any_frame_rate() {
    let sparks = plain(
        "totalParticles: 3, angleVariation: 3, speed: 5, gravity: 0.2, maxLife: 700, tint: 'red', opacityCurve: [1]",
    );
    let text = format!(
        "{{layers: [{{type: 'trail', follows: 'a', settings: {{lifetime: 200, minDistance: 0}}}}, {{name: 'a', mode: 'burst', {sparks}}}]}}"
    );
    let spines = FAR_APART_RATES.map(|fps| {
        let mut player = player(&text);
        (0..fps / 3).for_each(|_| _ = player.update(1.0 / f64::from(fps)));
        let ribbons: Vec<_> = player.trails().map(ribbon).collect();
        for (ribbon, particle) in ribbons.iter().zip(layer(&player, 0).particles()) {
            assert_eq!(
                (ribbon.spine[0].position, ribbon.spine[0].color, ribbon.spine.len()),
                (particle.position, [1.0, 0.0, 0.0, 1.0], 13)
            );
        }
        assert!(!player.update(0.45).completed && player.count() == 0 && player.trails().count() == 3);
        assert!(player.update(0.2).completed);
        ribbons.into_iter().flat_map(|ribbon| ribbon.spine).collect::<Vec<_>>()
    });
    assert!(
        spines.iter().all(|spine| spine.len() == 39
            && spine.iter().zip(&spines[0]).all(|(a, b)| distance(a.position, b.position) < 1e-3))
    );
}

const SHIP: &str = "{parameters: {power: 1, hue: 'white'}, layers: [\
    {controls: {amount: 'power', speed: 'power', size: 'power', tint: 'hue'}, settings: {rate: 60, totalParticles: 99, referenceSpace: 'world', gravity: 0.1}},\
    {type: 'trail', controls: {size: 'power', opacity: 'power', tint: 'hue'}, settings: {}}]}";

#[test]
fn parameters_multiply_what_they_control_and_survive_saving() {
    let [mut full, mut half] = [0; 2].map(|_| player(SHIP));
    half.set_parameter("power", 0.5).unwrap();
    half.set_parameter("hue", Color::hex(0xff8000)).unwrap();
    half.set_tint(Color::hex(0x00ffff));
    for player in [&mut full, &mut half] {
        player.update(0.0);
        player.set_position([100.0, 0.0, 0.0]);
        player.update(0.2);
    }
    assert_eq!((full.count(), half.count()), (12, 6));
    let (head, particle) =
        (ribbon(half.trails().next().unwrap()).spine[0], layer(&half, 0).particles().last().unwrap());
    assert_near(
        [head.width, head.color[0], head.color[1], head.color[3], particle.scale, particle.tint[1]],
        [5.0, 0.0, 0.502, 0.5, 0.5, 0.502],
    );
    assert!((-1.5..=-0.5).contains(&particle.velocity[1]));
    assert!(
        half.set_parameter("speed", 1.0).unwrap_err().to_string().contains("[power, hue]")
            && half.set_parameter("hue", 1.0).is_err()
    );
    assert_eq!(effect(&effect(SHIP).to_json()), effect(SHIP));
}

#[test]
fn an_effects_scale_enlarges_its_world_space_layers_and_its_trails_too() {
    let [small, large] = [1.0, 3.0].map(|scale| {
        let mut player = player(SHIP);
        for x in [500.0, 500.0 + 100.0 * scale] {
            player.set_transform(Transform::at([x, 0.0, 0.0]).scaled([scale; 3]));
            player.update(0.2);
        }
        let (particle, width) = (
            first(layer(&player, 0)),
            player.trails().next().unwrap().ribbons(&Camera::flat([9, 9]))[0].spine[0].width,
        );
        [particle.position[0] - 500.0, particle.position[1], particle.scale, width].map(|length| length / scale)
    });
    assert_near(large, small);
}

/// The x of each point of the ribbon behind one particle that flies right.
fn ribbon_after(seconds: f64, fps: f64, keys: &str, scale: f32) -> Vec<f32> {
    let parent = plain(&format!("totalParticles: 1, {keys}"));
    let mut effect =
        player(&format!("{{layers: [{{type: 'trail', follows: 'a'}}, {{name: 'a', mode: 'burst', {parent}}}]}}"));
    effect.set_transform(Transform::IDENTITY.scaled([scale; 3]));
    (0..(seconds * fps).round() as u32).for_each(|_| _ = effect.update(1.0 / fps));
    let ribbons = effect.trails().flat_map(|trail| trail.ribbons(&Camera::flat([4096; 2])));
    ribbons.flat_map(|ribbon| ribbon.spine).map(|point| point.position[0] / scale).collect()
}

#[test]
fn the_ribbon_of_a_dead_particle_fades_alike_at_any_frame_rate() {
    for (seconds, life) in [(0.6, 510), (0.8, 510), (0.6, 500), (0.8, 523)] {
        let keys = format!("speed: 5, minLife: {life}, maxLife: {life}");
        let expected = ribbon_after(seconds, 60.0, &keys, 1.0);
        assert!(expected.len() > 3);
        for fps in [15.0, 90.0, 120.0, 145.0, 240.0] {
            let ribbon = ribbon_after(seconds, fps, &keys, 1.0);
            let near =
                |end: fn(&[f32]) -> Option<&f32>| (end(&ribbon).unwrap_or(&0.0) - end(&expected).unwrap()).abs() < 5.0;
            assert!(
                near(<[f32]>::first) && near(<[f32]>::last),
                "{life} ms at {fps} fps: {ribbon:?}, not {expected:?}"
            );
        }
    }
}

#[test]
fn the_ribbon_of_a_dead_particle_is_as_bright_at_any_frame_rate() {
    let parent = plain("totalParticles: 1, speed: 5, minLife: 510, maxLife: 510");
    let [slow, usual, fast] = [15, 60, 240].map(|fps| {
        let mut effect =
            player(&format!("{{layers: [{{type: 'trail', follows: 'a'}}, {{name: 'a', mode: 'burst', {parent}}}]}}"));
        (0..fps * 3 / 5).for_each(|_| _ = effect.update(1.0 / f64::from(fps)));
        effect.trails().next().unwrap().ribbons(&Camera::flat([4096; 2]))[0].spine[0].color[3]
    });
    assert!(usual > 0.0 && slow == usual && (fast / usual - 1.0).abs() < 0.03, "{slow}, {usual}, {fast}");
}

#[test]
fn an_enlarged_effect_has_the_same_ribbons_enlarged() {
    let [small, plain, large] =
        [0.25, 1.0, 4.0].map(|scale| ribbon_after(1.0, 60.0, "speed: 2, minLife: 3000, maxLife: 3000", scale));
    assert!(plain.len() > 10);
    assert_eq!([&small, &large], [&plain; 2]);
}

#[test]
fn a_replay_starts_each_layer_after_its_delay_while_the_old_particles_live_on() {
    let mut shot = player(
        "{layers: [{mode: 'burst', settings: {totalParticles: 1, minLife: 500, maxLife: 500}},
            {mode: 'burst', delay: 100, settings: {totalParticles: 10, minLife: 500, maxLife: 500}}]}",
    );
    let mut count_after = |ticks: u32, replays: bool| {
        if replays {
            shot.replay();
        }
        let completions = (0..ticks).filter(|_| shot.update(1.0 / 60.0).completed).count();
        (shot.count(), completions)
    };
    let counts = [(12, false), (6, true), (1, false), (18, false), (20, false), (1, true), (40, false)];
    let expected = [(11, 0), (12, 0), (22, 0), (11, 0), (0, 1), (1, 0), (0, 1)];
    assert_eq!(counts.map(|(ticks, replays)| count_after(ticks, replays)), expected);
}
