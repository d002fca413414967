//! A scene's quality, its cap, and what sleeps out of sight.

use emberwake::{Camera, Content, DrawList, Effect, Event, NodeId, Player, Scene};

use crate::support::*;

fn count(scene: &Scene, id: NodeId) -> usize {
    match &scene.node(id).unwrap().content {
        Content::Emitter(emitter) => emitter.count(),
        Content::Effect(player) => player.count(),
        _ => 0,
    }
}

/// Each would keep 600 alive.
fn crowd(scene: &mut Scene) -> [NodeId; 4] {
    let family = format!(
        "{{layers: [{{subEmitters: [{{layer: 'b'}}], {}}}, {{name: 'b', {}}}]}}",
        plain("rate: 100, totalParticles: 999"),
        plain("totalParticles: 5")
    );
    let [a, b, c] = ["frequency: 0", "rate: 600", "bursts: [{count: 60, times: Infinity}]"]
        .map(|keys| scene.add(streaming(&format!("totalParticles: 999, {keys}"))));
    [a, b, c, scene.add(player(&family))]
}

#[test]
fn quality_thins_every_kind_of_emission_alike() {
    let mut scene = Scene::default();
    let ids = crowd(&mut scene);
    scene.set_quality(0.25);
    (0..180).for_each(|_| _ = scene.update(TICK));
    assert_eq!(ids.map(|id| count(&scene, id)), [150; 4]);
}

#[test]
fn a_cap_is_never_passed_and_is_shared_out_evenly() {
    let mut scene = Scene::default();
    let ids = crowd(&mut scene);
    scene.set_particle_cap(Some(800));
    for _ in 0..600 {
        scene.update(TICK);
        assert!(scene.count() <= 800);
    }
    assert!(ids.iter().all(|id| (170..230).contains(&count(&scene, *id))), "{:?}", ids.map(|id| count(&scene, id)));
    for id in &ids[..3] {
        scene.emitter_mut(*id).unwrap().burst_of(5000).unwrap();
    }
    assert_eq!(scene.count(), 800);
    scene.set_particle_cap(None);
    (0..180).for_each(|_| _ = scene.update(TICK));
    assert_eq!(scene.count(), 2400);
}

#[test]
fn what_is_out_of_sight_sleeps_and_is_right_whenever_any_of_it_could_be_seen() {
    for name in Effect::presets().map(|(name, _)| name) {
        let (effect, mut scenes) = (Effect::preset(name).unwrap(), [Scene::default(), Scene::default()]);
        let ids = scenes.each_mut().map(|scene| scene.add(Player::new(&effect).unwrap().with_seed(1)));
        let mut has_slept = false;
        for frame in 0..300_u16 {
            let camera =
                Camera::perspective([640, 480], 0.2).centred_on([40_000.0 * 0.975_f32.powi(frame.into()), 0.0]);
            scenes[1].set_cameras(&[camera]);
            let shown = scenes.each_mut().map(|scene| {
                scene.update(0.05);
                let mut list = DrawList::new(&camera);
                scene.draw(&mut list);
                let is_in_view = |sprite: &emberwake::render::Sprite| (0.0..640.0).contains(&sprite.centre[0]);
                sprites_of(&list).into_iter().filter(is_in_view).collect::<Vec<_>>()
            });
            assert!(shown[0] == shown[1], "{name}, frame {frame}");
            has_slept |= scenes[1].is_asleep(ids[1]);
        }
        let has_own_trail =
            effect.layers.iter().any(|layer| layer.settings.trail().is_some() && layer.follows.is_none());
        let Content::Effect(player) = &scenes[0].node(ids[0]).unwrap().content else { unreachable!() };
        assert_eq!(has_slept, !player.is_complete() && !has_own_trail, "{name}");
    }
}

#[test]
fn a_sleeper_catches_up_where_it_was_before_it_is_moved_or_changed() {
    let mut scenes = [Scene::default(), Scene::default()];
    scenes[1].set_cameras(&[Camera::flat([9, 9]).centred_on([9e3, 0.0])]);
    let prints = scenes.each_mut().map(|scene| {
        let (parent, id) =
            (scene.add(Content::Group), scene.add(streaming("referenceSpace: 'world', angleVariation: 1")));
        scene.set_parent(id, Some(parent)).unwrap();
        (0..30).for_each(|_| _ = scene.update(TICK));
        scene.node_mut(parent).unwrap().set_position([50.0, 0.0, 0.0]);
        (0..20).for_each(|_| _ = scene.update(TICK));
        (scene.is_asleep(id), scene.emitter_mut(id).unwrap().fingerprint())
    });
    assert_eq!(prints, [(false, prints[0].1), (true, prints[0].1)]);
}

#[test]
fn a_scene_passes_on_deaths_and_the_games_physics() {
    let mut scene = Scene::default();
    let layers = ["", "collideWithWorld: true, dieOnHit: true"]
        .map(|keys| format!("{{mode: 'burst', {}}}", plain(&format!("totalParticles: 1, reportEvents: true, {keys}"))));
    let id = scene.add(player(&format!("{{layers: [{}]}}", layers.join(","))));
    let wall = |_, to: [f32; 3]| {
        (to[0] > 5.5).then_some(emberwake::Contact { position: [5.5, 0.0, 0.0], normal: [-1.0, 0.0, 0.0] })
    };
    let events = scene.update_colliding(2.0, wall).iter().map(|event| match *event {
        Event::Particle { node, layer, event } if node == id => {
            format!("{layer} {} {:.1}", event.kind.name(), event.position[0])
        }
        other => format!("{}", other == Event::Completed(id)),
    });
    assert_eq!(events.collect::<Vec<_>>(), ["0 death 60.0", "1 hit 5.5", "1 death 5.5", "true"]);
}

#[test]
fn a_sleeper_wakes_into_the_room_of_one_that_falls_asleep() {
    let mut scene = Scene::default();
    scene.set_particle_cap(Some(100));
    let ids = [0.0, 5e4].map(|x| {
        let id = scene.add(streaming("rate: 100, totalParticles: 500"));
        scene.node_mut(id).unwrap().set_position([x, 0.0, 0.0]);
        id
    });
    for (x, frames) in [(0.0, 600), (5e4, 1)] {
        scene.set_cameras(&[Camera::flat([800, 600]).centred_on([x, 0.0])]);
        (0..frames).for_each(|_| _ = scene.update(TICK));
    }
    assert_eq!(ids.map(|id| scene.is_asleep(id)), [true, false]);
    assert!((90..=100).contains(&scene.count()), "{}", scene.count());
}

#[test]
fn a_change_of_quality_reaches_a_sleeper_when_it_is_made() {
    let [awake, asleep] = [0.0, 5e4].map(|x| {
        let mut scene = Scene::default();
        let id = scene.add(streaming("rate: 100, totalParticles: 500"));
        scene.set_cameras(&[Camera::flat([800, 600]).centred_on([x, 0.0])]);
        (0..600).for_each(|_| _ = scene.update(TICK));
        scene.set_quality(0.2);
        (0..30).for_each(|_| _ = scene.update(TICK));
        (scene.is_asleep(id), scene.emitter_mut(id).unwrap().fingerprint())
    });
    assert_eq!([awake, asleep], [(false, awake.1), (true, awake.1)]);
}
