use emberwake::{Camera, Content, DrawList, Error, Event, NodeId, Scene, Transform};

use crate::support::*;

fn places(scene: &mut Scene, id: NodeId) -> Vec<f32> {
    scene.emitter_mut(id).unwrap().particles().map(|particle| particle.position[0].round()).collect()
}

fn move_to(scene: &mut Scene, id: NodeId, x: f32) {
    scene.node_mut(id).unwrap().set_position([x, 0.0, 0.0]);
}

#[test]
fn exhaust_on_a_nested_child_stays_in_the_world() {
    let mut scene = Scene::default();
    let exhaust = scene.add(streaming("referenceSpace: 'world', speed: 0, frequency: 0, maxParticles: 1"));
    let [wing, ship] = [0; 2].map(|_| scene.add(Content::Group));
    scene.set_parent(exhaust, Some(wing)).unwrap();
    scene.set_parent(wing, Some(ship)).unwrap();
    move_to(&mut scene, wing, 5.0);
    move_to(&mut scene, ship, 100.0);
    scene.update(2.0 * TICK);
    move_to(&mut scene, ship, 120.0);
    scene.update(2.0 * TICK);
    scene.node_mut(ship).unwrap().teleport(Transform::at([900.0, 0.0, 0.0]));
    scene.update(2.0 * TICK);
    assert_eq!(places(&mut scene, exhaust), [105.0, 105.0, 115.0, 125.0, 905.0, 905.0]);
}

#[test]
fn a_burst_comes_from_where_the_node_stands_now_with_its_parents_opacity() {
    let mut scene = Scene::default();
    let (flash, gun) = (scene.add(emitter("referenceSpace: 'world', totalParticles: 1")), scene.add(Content::Group));
    scene.set_parent(flash, Some(gun)).unwrap();
    move_to(&mut scene, gun, 70.0);
    scene.node_mut(gun).unwrap().opacity = 0.5;
    scene.emitter_mut(flash).unwrap().burst().unwrap();
    let particle = first(scene.emitter_mut(flash).unwrap());
    assert_eq!((particle.position[0], particle.alpha), (70.0, 0.5));
}

#[test]
fn completion_is_reported_once_and_removes_only_those_that_ask() {
    let mut scene = Scene::default();
    let (stays, goes) = (scene.add(bursting("")), scene.add(bursting("autoDestroyOnComplete: true")));
    assert_eq!(scene.update(0.5), []);
    assert_eq!(scene.update(0.5), [Event::Completed(stays), Event::Completed(goes)]);
    assert_eq!(scene.update(0.5), []);
    assert!(scene.node(stays).is_some() && scene.node(goes).is_none() && scene.emitter_mut(goes).is_none());
}

#[test]
fn when_a_frame_is_removed_the_space_becomes_local_with_no_jump() {
    let mut scene = Scene::default();
    let (smoke, deck) = (scene.add(bursting("speed: 0, totalParticles: 1")), scene.add(Content::Group));
    scene.attach_frame(smoke, deck).unwrap();
    move_to(&mut scene, deck, 40.0);
    move_to(&mut scene, smoke, 500.0);
    scene.update(TICK);
    assert_eq!(places(&mut scene, smoke), [40.0]);
    scene.remove(deck);
    scene.update(TICK);
    assert_eq!(places(&mut scene, smoke), [40.0]);
    move_to(&mut scene, smoke, 510.0);
    assert_eq!(places(&mut scene, smoke), [50.0]);
}

#[test]
fn nodes_are_drawn_by_z_order_then_by_distance_or_age() {
    let mut scene = Scene::default();
    let ids = ["red", "lime", "blue"].map(|tint| scene.add(bursting(&format!("totalParticles: 1, tint: '{tint}'"))));
    scene.node_mut(ids[0]).unwrap().z_order = 1;
    scene.node_mut(ids[2]).unwrap().set_position([0.0, 0.0, 50.0]);
    scene.update(0.0);
    let order = |camera: Camera| {
        let mut list = DrawList::new(&camera);
        scene.draw(&mut list);
        sprites_of(&list)
            .iter()
            .map(|sprite| sprite.color.iter().position(|channel| *channel > 0.0).unwrap())
            .collect::<Vec<_>>()
    };
    assert_eq!(order(Camera::flat([99, 99])), [1, 2, 0]);
    assert_eq!(order(Camera::perspective([99, 99], 1.0)), [2, 1, 0]);
}

#[test]
fn cycles_and_stale_handles_are_refused_and_a_long_chain_is_removed_whole() {
    let mut scene = Scene::default();
    let chain: Vec<_> = (0..100_000).map(|_| scene.add(Content::Group)).collect();
    chain.windows(2).for_each(|pair| scene.set_parent(pair[1], Some(pair[0])).unwrap());
    assert_eq!(scene.set_parent(chain[0], Some(chain[99_999])), Err(Error::NodeInsideItself));
    assert_eq!(scene.set_parent(chain[99_999], Some(chain[99_999])), Err(Error::NodeInsideItself));
    move_to(&mut scene, chain[0], 3.0);
    scene.update(TICK);
    assert_eq!(scene.world_transform(chain[99_999]).unwrap().position(), [3.0, 0.0, 0.0]);
    scene.remove(chain[1]);
    assert_eq!(scene.len(), 1);
    assert_eq!(scene.set_parent(chain[0], Some(chain[5])), Err(Error::NoSuchNode));
}

#[test]
fn a_frame_that_teleports_smears_no_births() {
    let mut scene = Scene::default();
    let (smoke, deck) = (scene.add(streaming("speed: 0, frequency: 0, maxParticles: 1")), scene.add(Content::Group));
    scene.attach_frame(smoke, deck).unwrap();
    scene.update(0.0);
    scene.node_mut(deck).unwrap().teleport(Transform::at([5000.0, 0.0, 0.0]));
    scene.update(3.0 * TICK);
    assert_eq!(places(&mut scene, smoke), [0.0; 3]);
}

#[test]
fn a_player_keeps_its_opacity_in_a_scene() {
    let mut player = emberwake::Player::new(&emberwake::Effect::preset("fire").unwrap()).unwrap().with_seed(1);
    player.set_opacity(0.25);
    let mut scene = Scene::default();
    let id = scene.add(player);
    scene.update(TICK);
    assert!(scene.player_mut(id).unwrap().emitters().all(|emitter| emitter.opacity() == 0.25));
}

#[test]
fn a_node_that_has_rested_plays_as_if_it_had_not() {
    let mut scene = Scene::default();
    let [ship, turret] = [0; 2].map(|_| scene.add(Content::Group));
    let mut alone = emitter("totalParticles: 9, maxLife: 100, minLife: 100, referenceSpace: 'world'").with_seed(4);
    let [flash, newer] = [alone.clone(), streaming("textureSize: 30")].map(|emitter| scene.add(emitter));
    scene.set_parent(turret, Some(ship)).unwrap();
    scene.set_parent(flash, Some(turret)).unwrap();
    for (rest, x) in [(0, 0.0), (70, 50.0), (1000, 50.0), (3, -20.0)] {
        scene.node_mut(ship).unwrap().set_position([x, 0.0, 0.0]);
        alone.set_position([x, 0.0, 0.0]);
        (0..rest).for_each(|_| _ = (scene.update(0.013), alone.update(0.013)));
        scene.emitter_mut(flash).unwrap().burst().unwrap();
        alone.burst().unwrap();
        scene.update(0.05);
        alone.update(0.05);
        assert_eq!(particles(scene.emitter_mut(flash).unwrap()), particles(&alone));
        assert_eq!(scene.count(), 9 + scene.emitter_mut(newer).unwrap().count());

        let mut list = DrawList::new(&Camera::flat([999, 999]));
        scene.draw(&mut list);
        assert_eq!(sprites_of(&list)[..9], sprites(&alone, list.camera()), "the older node is drawn first");
        drop(list);
        alone.update(0.1);
        assert_eq!(scene.update(0.1), [Event::Completed(flash)]);
    }
}

#[test]
fn replacing_a_node_leaves_its_links_alone() {
    let mut scene = Scene::default();
    let (ship, engine) = (scene.add(Content::Group), scene.add(bursting("totalParticles: 1")));
    scene.set_parent(engine, Some(ship)).unwrap();
    *scene.node_mut(ship).unwrap() = scene.node(engine).unwrap().clone();
    scene.update(TICK);
    assert_eq!([ship, engine].map(|id| scene.parent(id)), [None, Some(ship)]);
    assert_eq!(places(&mut scene, ship), [1.0]);
}

#[test]
fn an_emitter_that_leaves_a_scene_leaves_its_budget_behind() {
    let mut scene = Scene::default();
    let id = scene.add(emitter("totalParticles: 50"));
    scene.set_quality(0.1);
    scene.update(TICK);
    let Content::Emitter(mut emitter) = scene.remove(id).unwrap().content else { panic!("it was an emitter") };
    emitter.burst().unwrap();
    assert_eq!(emitter.count(), 50);
}

#[test]
fn a_trail_takes_no_frame() {
    let mut scene = Scene::default();
    let (streak, deck) = (scene.add(trail("")), scene.add(Content::Group));
    assert!(matches!(scene.attach_frame(streak, deck), Err(Error::TrailWithFrame)));
}
