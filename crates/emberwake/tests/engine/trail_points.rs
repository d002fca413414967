//! Where a trail's spine lies.

use emberwake::{Content, Effect, Event, Player, Scene, Time, Trail, TrailSettings, Transform};

use crate::support::*;

fn along_x(speed: f32) -> impl Fn(f32) -> [f32; 3] {
    move |ticks| [speed * ticks, 0.0, 0.0]
}

#[test]
fn a_trail_starts_on_a_far_target_and_its_head_is_never_behind() {
    for fps in RATES {
        let mut trail = trail("");
        trail.follow([9000.0, 50.0, 0.0]).unwrap();
        assert_eq!(ribbons(&trail), []);
        for frame in 1..fps / 3 {
            let place = [9000.0 + 500.0 * frame as f32 / fps as f32, 50.0, 0.0];
            trail.follow(place).unwrap();
            trail.update(1.0 / f64::from(fps));
            let spine = ribbon(&trail).spine;
            assert_eq!(spine[0].position, place);
            assert!(spine.iter().all(|point| point.position[0] >= 9000.0));
        }
        trail.follow([9400.0, 50.0, 0.0]).unwrap();
        assert_eq!(ribbon(&trail).spine[0].position[0], 9400.0, "even before the update");
    }
}

#[test]
fn the_spine_is_the_same_at_any_frame_rate() {
    let cases = [
        ("length: 4.9", 10.0, vec![600.0, 590.0, 580.0, 570.0]),
        ("length: 0", 10.0, vec![600.0, 590.0]),
        ("lifetime: 40", 10.0, vec![600.0, 590.0, 580.0, 576.0]),
        ("lifetime: 100", 1.5, vec![90.0, 85.5, 81.0]),
    ];
    for (keys, speed, expected) in cases {
        for fps in RATES {
            let mut trail = trail(keys);
            follow(&mut trail, fps, 60, along_x(speed));
            assert_eq!(spine_xs(&ribbon(&trail)), expected, "{keys} at {fps}");
        }
    }
}

#[test]
fn between_ticks_the_newest_point_has_a_fractional_index() {
    let mut trail = trail("length: 3, width: 8");
    follow(&mut trail, 60, 10, along_x(20.0));
    trail.follow([205.0, 0.0, 0.0]).unwrap();
    trail.update(TICK / 4.0);
    let ribbon = ribbon(&trail);
    assert_eq!(spine_xs(&ribbon), [205.0, 200.0, 180.0, 165.0]);
    assert_near([0, 1, 2, 3].map(|point| ribbon.spine[point].width), [8.0, 7.0, 3.0, 0.0]);
}

#[test]
fn the_tail_glides() {
    for keys in ["length: 8", "lifetime: 130", "length: 8, smooth: true"] {
        for fps in RATES {
            let mut trail = trail(keys);
            follow(&mut trail, fps, 30, along_x(12.0));
            for frame in 1..2 * fps {
                let (before, step) = (ribbon(&trail).spine.last().unwrap().position[0], 720.0 / fps as f32);
                trail.follow([360.0 + step * frame as f32, 0.0, 0.0]).unwrap();
                trail.update(1.0 / f64::from(fps));
                assert_near([ribbon(&trail).spine.last().unwrap().position[0] - before], [step]);
            }
        }
    }
}

#[test]
fn a_resting_target_fades_and_starts_afresh_from_where_it_rested() {
    for fps in RATES {
        let mut trail = trail("");
        follow(&mut trail, fps, 30, along_x(10.0));
        follow(&mut trail, fps, 20, |_| [300.0, 0.0, 0.0]);
        assert_near(
            [ribbon(&trail).spine[0].color[3], ribbon(&trail).spine.last().unwrap().position[0]],
            [1.0 / 3.0, 200.0],
        );
        follow(&mut trail, fps, 10, |_| [300.0, 0.0, 0.0]);
        assert!(ribbons(&trail).is_empty() && !trail.is_complete());

        trail.update(30.0 * 86_400.0);
        follow(&mut trail, fps, 10, |ticks| [300.0 + 6.0 * ticks, 0.0, 0.0]);
        assert_eq!(spine_xs(&ribbon(&trail)), (0..=10).map(|tick| 360.0 - 6.0 * tick as f32).collect::<Vec<_>>());
    }
}

#[test]
fn a_target_that_waited_before_its_first_move_leaves_a_fresh_point() {
    let mut trail = trail("colorStart: 'white', colorEnd: 'black'");
    follow(&mut trail, 60, 20, along_x(0.0));
    follow(&mut trail, 60, 3, along_x(10.0));
    assert_near([ribbon(&trail).spine[3].color[0]], [0.9]);
}

#[test]
fn points_fed_by_hand_keep_their_distance_and_number() {
    let points = [0.0, 3.0, 4.0, 4.0, 9.0, 20.0, 23.9].map(|x| [x, 0.0, 0.0]);
    assert_eq!(spine_xs(&ribbon(&fed(trail(""), &points))), [20.0, 9.0, 4.0, 0.0]);
    assert_eq!(spine_xs(&ribbon(&fed(trail("minDistance: 0, length: 5"), &points))), [23.9, 20.0, 9.0, 4.0, 3.0]);
}

#[test]
fn a_teleport_or_a_break_leaves_no_streak_and_the_old_piece_keeps_its_shape() {
    for fps in RATES {
        let mut trail = trail("");
        follow(&mut trail, fps, 31, along_x(7.0));
        let before = ribbon(&trail);
        trail.teleport(Transform::at([5000.0, 0.0, 0.0])).unwrap();
        assert_eq!(ribbon(&trail), before);
        follow(&mut trail, fps, 5, |ticks| [5000.0 + 9.0 * ticks, 0.0, 0.0]);
        trail.release();
        follow(&mut trail, fps, 5, |ticks| [-900.0 - 9.0 * ticks, 0.0, 0.0]);
        let pieces: Vec<_> = ribbons(&trail).iter().map(spine_xs).collect();
        assert_eq!(pieces.len(), 3);
        for (piece, range) in pieces.iter().zip([-945.0..=-900.0, 5000.0..=5045.0, 0.0..=217.0]) {
            assert!(piece.iter().all(|x| range.contains(x)), "{piece:?}");
        }
    }
}

#[test]
fn shifting_the_origin_moves_everything_and_draws_no_streak() {
    let text = "{layers: [{type: 'trail'}, {settings: {referenceSpace: 'world'}}, {}]}";
    let mut plain = Scene::default();
    let id = plain.add(Player::new(&Effect::from_json5(text).unwrap().effect).unwrap().with_seed(1));
    let mut shifted = plain.clone();
    for frame in 0..40_u8 {
        if frame == 25 {
            shifted.shift_origin([-1000.0, 0.0, 0.0]);
        }
        let [a, b] =
            [(&mut plain, 0.0), (&mut shifted, if frame < 25 { 0.0 } else { 1000.0 })].map(|(scene, shift)| {
                scene.node_mut(id).unwrap().set_position([8.0 * f32::from(frame) - shift, 0.0, 0.0]);
                scene.update(TICK * 1.5);
                let player = scene.player_mut(id).unwrap();
                let spine =
                    player.trails().flat_map(ribbons).flat_map(|ribbon| ribbon.spine).map(|point| point.position[0]);
                spine
                    .chain(player.emitters().flat_map(particles).map(|particle| particle.position[0]))
                    .map(|x| x + shift)
                    .collect::<Vec<_>>()
            });
        assert_eq!(a.len(), b.len());
        a.into_iter().zip(b).for_each(|(a, b)| assert_near([a], [b]));
    }
}

#[test]
fn a_trail_whose_target_is_gone_fades_and_then_completes_once() {
    let mut scene = Scene::default();
    let (id, target) = (scene.add(trail("autoDestroyOnComplete: true")), scene.add(Content::Group));
    scene.follow(id, Some(target)).unwrap();
    for x in [700.0, 710.0, 720.0] {
        scene.node_mut(target).unwrap().set_position([x, 0.0, 0.0]);
        assert_eq!(scene.update(TICK), []);
    }
    scene.remove(target);
    assert_eq!(scene.update(29.0 * TICK), []);
    assert_eq!(spine_xs(&ribbon(scene.trail_mut(id).unwrap())), [720.0, 710.0]);
    assert_eq!(scene.update(TICK), [Event::Completed(id)]);
    assert!(scene.node(id).is_none());
}

#[test]
fn a_duration_lets_go_of_the_target_on_time() {
    for fps in RATES {
        let mut trail = trail("duration: 260, length: 99");
        follow(&mut trail, fps, 30, along_x(10.0));
        assert_eq!(spine_xs(&ribbon(&trail))[0], 156.0);
        let completions =
            (0..2 * fps).filter(|_| (trail.follow([900.0; 3]), trail.update(1.0 / f64::from(fps))).1.completed);
        assert_eq!(completions.count(), 1);
    }
}

#[test]
fn clearing_drops_all_at_once() {
    let mut trail = trail("");
    follow(&mut trail, 60, 9, along_x(10.0));
    trail.clear();
    assert_eq!(ribbons(&trail), []);
    follow(&mut trail, 60, 1, |ticks| [500.0 + 10.0 * ticks, 0.0, 0.0]);
    assert_eq!(spine_xs(&ribbon(&trail)), [510.0, 500.0]);
}

#[test]
fn a_month_on_the_move_is_quick_and_loses_no_precision() {
    let mut trail = trail("length: 3");
    trail.follow([0.0; 3]).unwrap();
    trail.follow([1.0, 0.0, 0.0]).unwrap();
    trail.update(Time::TICK * 155_520_000);
    follow(&mut trail, 144, 10, |ticks| [1.0 + 10.0 * ticks, 0.0, 0.0]);
    assert_eq!(spine_xs(&ribbon(&trail)), [101.0, 91.0, 81.0]);
    assert_near([ribbon(&trail).spine[1].color[3]], [0.5 * 29.0 / 30.0]);
}

#[test]
fn bad_input_is_a_clear_error_and_changes_nothing() {
    for length in [f64::NAN, f64::INFINITY, 65_537.0] {
        let refusal = Trail::new_3d(TrailSettings { length, ..Default::default() }).unwrap_err().to_string();
        assert!(refusal.starts_with("length is") && refusal.contains("65536"), "{refusal}");
    }
    let mut trail = fed(trail("length: 65536"), &[[0.0; 3], [9.0; 3]]);
    let before = ribbon(&trail);
    let refusals = [
        (trail.add_point([f32::NAN, 0.0, 0.0]), "the point is [NaN, 0, 0]"),
        (trail.follow([0.0, f32::INFINITY, 0.0]), "the point is [0, Infinity, 0]"),
        (trail.add_blade([0.0; 3], [1e30; 3]), "the point is"),
        (trail.set_gradient([emberwake::Color::WHITE; 0]), "gradient is [], but must be a non-empty list"),
        (trail.set_width(-1.0), "width is -1"),
        (trail.reset(TrailSettings { lifetime: -1.0, ..Default::default() }), "lifetime is -1"),
    ];
    for (outcome, start) in refusals {
        assert!(outcome.clone().unwrap_err().to_string().starts_with(start), "{outcome:?}");
    }
    assert_eq!(ribbon(&trail), before);
}

#[test]
fn a_target_that_is_gone_before_it_was_seen_still_completes_its_trail() {
    let mut scene = Scene::default();
    let (id, target) = (scene.add(trail("")), scene.add(Content::Group));
    scene.follow(id, Some(target)).unwrap();
    assert_eq!(scene.follow(target, Some(id)), Err(emberwake::Error::NotATrail));
    scene.remove(target);
    assert_eq!(scene.update(TICK), [Event::Completed(id)]);
}

#[test]
fn clearing_neither_lets_the_target_go_nor_restarts_the_duration_and_a_reset_changes_it() {
    let mut trail = trail("");
    trail.follow([0.0; 3]).unwrap();
    trail.clear();
    assert!(!trail.update(TICK).completed);
    trail.reset(trail_settings("duration: 200")).unwrap();
    let completions = (2..200_u8).filter(|frame| {
        if frame % 100 == 5 {
            trail.clear();
        }
        trail.follow([9.0 * f32::from(*frame), 0.0, 0.0]).unwrap();
        trail.update(TICK).completed
    });
    assert_eq!(completions.collect::<Vec<_>>(), [42]);
}

#[test]
fn the_count_is_of_living_points_up_to_the_length() {
    let mut trail = Trail::new(TrailSettings { length: 3.0, lifetime: 100.0, ..Default::default() }).unwrap();
    let counts = [0.0, 10.0, 20.0, 30.0].map(|x| {
        trail.add_point([x, 0.0, 0.0]).unwrap();
        trail.count()
    });
    trail.update(0.1);
    assert_eq!((counts, trail.count()), ([1, 2, 3, 3], 0));
}
