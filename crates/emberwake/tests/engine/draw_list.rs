use emberwake::{BlendMode, Camera, DrawList, Emitter, EmitterSettings, Texture, Transform, gpu::Packer};

use crate::support::*;

const SIZE: [u32; 2] = [200, 200];

fn perspective() -> Camera {
    Camera::perspective(SIZE, 90_f32.to_radians())
}

fn list_of<'a>(emitters: &'a [Emitter], camera: &Camera) -> DrawList<'a> {
    let mut list = DrawList::new(camera);
    emitters.iter().for_each(|emitter| emitter.draw(&mut list));
    list
}

#[test]
fn the_newest_is_drawn_first() {
    let mut emitter = streaming("frequency: 0, maxParticles: 1");
    emitter.update(40.0 * TICK);
    let places: Vec<_> = sprites(&emitter, &Camera::flat(SIZE)).iter().map(|sprite| sprite.centre[0]).collect();
    assert_eq!(places, (100..140).map(|x| x as f32).collect::<Vec<_>>());
}

#[test]
fn a_3d_cloud_is_drawn_far_to_near_unless_its_blend_ignores_order() {
    for count in [20, 5000] {
        let mut emitter = bursting(&format!("width: 90, depth: 90, totalParticles: {count}, minLife: 100"));
        emitter.update(0.3);
        let drawn = |emitter: &Emitter, camera| {
            sprites(emitter, &camera).iter().map(|sprite| sprite.color[3]).collect::<Vec<_>>()
        };
        // Each particle has an alpha of its own, which names it. Depths closer than the sort's steps may swap.
        let is_far_to_near = |alphas: Vec<f32>, depth: &dyn Fn([f32; 3]) -> f32| {
            let all = particles(&emitter);
            let named = |alpha: &f32| all.iter().filter(|particle| particle.alpha == *alpha).collect::<Vec<_>>();
            let depths =
                alphas.iter().map(named).filter(|found| found.len() == 1).map(|found| depth(found[0].position));
            alphas.len() == all.len() && depths.is_sorted_by(|a, b| a + 1e-4 >= *b)
        };
        assert!(is_far_to_near(drawn(&emitter, Camera::flat(SIZE)), &|[_, _, z]| z));
        let from_the_side = perspective().looking_from([300.0, 0.0, 0.0], [0.0; 3]);
        assert!(is_far_to_near(drawn(&emitter, from_the_side), &|[x, _, z]| (x - 300.0).hypot(z)));

        let mut additive = emitter.clone();
        additive.set_blend_mode(BlendMode::Additive);
        assert!(
            drawn(&additive, from_the_side).into_iter().rev().eq(emitter.particles().map(|particle| particle.alpha))
        );
    }
}

#[test]
fn a_cloud_is_sorted_alike_however_many_come_before_it_in_its_batch() {
    let mut cloud = bursting("width: 90, depth: 90, totalParticles: 400");
    cloud.update(0.1);
    let mut emitters = vec![bursting("depth: 90, totalParticles: 1"); 600];
    emitters.push(cloud);
    let list = list_of(&emitters, &perspective());
    assert_eq!(list.batches().len(), 1);
    assert_eq!(sprites_of(&list)[600..], sprites(&emitters[600], &perspective()));
}

#[test]
fn particles_at_one_depth_keep_the_usual_order() {
    for batch in [1, 40] {
        let keys = format!("frequency: 0, totalParticles: 9999, maxParticles: {batch}, width: 9");
        let [mut flat, mut sorted] = [streaming(&keys), streaming(&format!("{keys}, depth: 1e-60"))];
        flat.update(0.9);
        sorted.update(0.9);
        assert_eq!(sprites(&sorted, &Camera::flat(SIZE)), sprites(&flat, &Camera::flat(SIZE)));
    }
}

#[test]
fn in_perspective_a_sprite_faces_the_camera_and_shrinks_with_distance() {
    let mut emitter = bursting("totalParticles: 1");
    emitter.set_position([40.0, 20.0, 100.0]);
    let sprite = sprites(&emitter, &perspective())[0];
    assert_near(
        [sprite.centre, sprite.right, sprite.down].concat().try_into().unwrap(),
        [120.0, 110.0, 2.0, 0.0, 0.0, 2.0],
    );

    let sprite = sprites(&emitter, &perspective().looking_from([140.0, 20.0, 100.0], [40.0, 20.0, 100.0]))[0];
    assert_near(
        [sprite.centre, sprite.right, sprite.down].concat().try_into().unwrap(),
        [100.0, 100.0, 4.0, 0.0, 0.0, 4.0],
    );

    emitter.set_position([0.0, 0.0, -101.0]);
    assert_eq!(sprites(&emitter, &perspective()), []);
}

#[test]
fn a_2d_camera_pans_and_zooms_but_a_floating_emitter_ignores_it() {
    let camera = Camera::flat(SIZE).centred_on([30.0, 0.0]).zoomed(2.0);
    let [world, floating] = ["", "floating: true"].map(|keys| {
        let mut emitter = bursting(keys);
        emitter.set_position([20.0, 10.0, 500.0]);
        sprites(&emitter, &camera)[0]
    });
    assert_eq!((world.centre, world.right), ([80.0, 120.0], [8.0, 0.0]));
    assert_eq!((floating.centre, floating.right), ([20.0, 10.0], [4.0, 0.0]));
}

#[test]
fn a_cloud_is_culled_by_its_own_bounds_and_not_by_its_emitters_place() {
    let [towards, away] = ["speed: 10", "speed: -10"].map(|keys| {
        let mut emitter = bursting(keys);
        emitter.set_transform(Transform::at([-300.0, 0.0, 0.0]));
        emitter.update(0.5);
        [emitter]
    });
    for camera in [Camera::flat(SIZE), perspective()] {
        assert_near(sprites(&towards[0], &camera)[0].centre, [100.0, 100.0]);
        assert!(list_of(&away, &camera).batches().is_empty());
    }
}

#[test]
fn neighbours_with_one_texture_and_mode_share_a_batch() {
    let made = |image, keys: &str| {
        let mut emitter =
            Emitter::new(EmitterSettings { image: Texture::built_in(image), ..settings(keys) }).unwrap().with_seed(1);
        emitter.burst().unwrap();
        emitter
    };
    for keys in ["", "depth: 9", "blendMode: 'add'"] {
        let emitters: Vec<_> = (0..1000).map(|_| made("glow", keys)).collect();
        let list = list_of(&emitters, &Camera::flat(SIZE));
        assert_eq!((list.batches().len(), sprites_of(&list).len()), (1, 50_000));
    }
    let mixed = [made("glow", ""), made("glow", "depth: 9"), made("dot", "depth: 9"), made("dot", "blendMode: 'add'")];
    let list = list_of(&mixed, &Camera::flat(SIZE));
    assert_eq!((list.batches().len(), sprites_of(&list).len()), (4, 200));
}

#[test]
fn a_blend_mode_reaches_live_particles() {
    let mut emitters = [bursting("")];
    emitters[0].set_blend_mode(BlendMode::Screen);
    assert_eq!(list_of(&emitters, &Camera::flat(SIZE)).batches()[0].blend_mode, BlendMode::Screen);
}

#[test]
fn a_steady_frame_uploads_its_births_and_little_else() {
    let mut emitters = [streaming("frequency: 0, maxParticles: 2000, totalParticles: 1e6, minLife: 600")];
    emitters[0].update(2.0);
    let mut packer = Packer::default();
    let bytes = [0; 20].map(|_| {
        emitters[0].update(TICK);
        let list = list_of(&emitters, &Camera::flat(SIZE));
        let frame = pack(&mut packer, &list);
        16 * (frame.texels + frame.block_texels)
    });
    assert!(bytes[0] > 48 * emitters[0].count());
    assert!(bytes[1..].iter().all(|bytes| *bytes < 48 * 2000 + 30_000), "{bytes:?}");
}

#[test]
fn another_lists_batch_and_a_range_past_the_end_hold_nothing() {
    let (emitters, streak) = ([bursting("")], fed(trail(""), &[[0.0; 3], [50.0, 0.0, 0.0]]));
    let (mut full, empty) = (list_of(&emitters, &Camera::flat(SIZE)), DrawList::new(&Camera::flat(SIZE)));
    streak.draw(&mut full);
    let shapes_in = |list: &DrawList| {
        let mut count = 0;
        list.for_each_sprite(&full.batches()[0], |_| count += 1);
        list.for_each_triangle(&full.batches()[1], |_| count += 1000);
        count
    };
    assert!(shapes_in(&full) > 2000 && shapes_in(&full) % 1000 == 50);
    assert_eq!((shapes_in(&empty), full.covered_by(0..99).pixels()), (0, 0));
}

#[test]
fn a_camera_with_no_depth_tests_no_ribbon() {
    let streak = fed(emberwake::Trail::new_3d(Default::default()).unwrap(), &[[0.0; 3], [50.0, 0.0, 0.0]]);
    let is_tested = |camera| {
        let mut list = DrawList::new(&camera);
        streak.draw(&mut list);
        list.batches()[0].depth_tested
    };
    assert_eq!([perspective(), perspective().without_depth()].map(is_tested), [true, false]);
}

#[test]
fn an_emitter_whose_particles_died_at_birth_has_no_bounds() {
    let mut emitter = bursting("minLife: 0, maxLife: 0, colliders: [{type: 'plane'}]");
    emitter.update(0.0);
    assert_eq!(emitter.bounds(), None);
}

#[test]
fn a_ribbon_is_culled_just_past_each_edge() {
    let flat = Camera::flat([200, 100]);
    let deep = Camera::perspective([200, 100], 1.0);
    for (camera, [across, down]) in
        [flat, deep].into_iter().flat_map(|it| [[1.0, 0.0], [0.0, 1.0]].map(|way| (it, way)))
    {
        for (beyond, shows) in [(3.0, true), (25.0, false)] {
            for side in [-1.0, 1.0] {
                let settings = emberwake::TrailSettings { width: 10.0, width_curve: vec![1.0], ..Default::default() };
                let mut trail = emberwake::Trail::new(settings).unwrap();
                let [x, y] = [side * across * (100.0 + beyond), side * down * (50.0 + beyond)];
                for along in [-20.0, 0.0, 20.0] {
                    trail.add_point([x + along * down, y + along * across, 0.0]).unwrap();
                }
                let mut list = DrawList::new(&camera);
                trail.draw(&mut list);
                assert_eq!(list.batches().len(), usize::from(shows), "{x}, {y}");
            }
        }
    }
}
