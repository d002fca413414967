use emberwake::{Contact, ParticleEvent, ParticleEventKind, Transform};
use glam::Vec3;

use crate::support::*;

const ONE: &str = "totalParticles: 1, reportEvents: true";

#[test]
fn a_bounce_keeps_its_share_of_each_part_of_the_velocity_on_every_kind_of_collider() {
    for collider in [
        "type: 'plane', position: [0, 42]",
        "type: 'box', position: [31.5, 52], size: [9, 20]",
        "type: 'box', position: [31.5, 52], size: [20, 9], rotation: 1.5707963",
        "type: 'sphere', position: [31.5, 62], radius: 20",
    ] {
        for fps in FAR_APART_RATES {
            let mut emitter = bursting(&format!(
                "{ONE}, speed: 5, angle: -0.9272952, bounce: 0.5, friction: 0.25, colliders: [{{{collider}}}]"
            ));
            let mut events = Vec::new();
            for _ in 0..fps / 3 {
                emitter.update(1.0 / f64::from(fps));
                events.extend(emitter.events());
            }
            // It hits after 10.5 ticks, and flies for 9.5 more.
            assert!(
                Vec3::from(first(&emitter).position).distance(Vec3::new(31.5 + 2.25 * 9.5, 42.0 - 2.0 * 9.5, 0.0))
                    < 0.02,
                "{collider}"
            );
            let [ParticleEvent { kind: ParticleEventKind::Hit, position, normal, velocity, .. }] = events[..] else {
                panic!("{events:?}")
            };
            assert!(Vec3::from(position).distance(Vec3::new(31.5, 42.0, 0.0)) < 0.01);
            assert_near([normal[0], normal[1], velocity[0], velocity[1]], [0.0, -1.0, 3.0, 4.0]);
        }
    }
}

#[test]
fn nothing_tunnels_or_shows_inside_at_any_speed_or_moment() {
    type IsOutside = fn(Vec3) -> bool;
    let cases: [(&str, IsOutside); 4] = [
        ("{type: 'box', position: [100, 0], size: [0.01, 1e6]}", |at| at.x < 100.0),
        ("{type: 'sphere', position: [5e4, 0], radius: 49900}", |at| at.distance(Vec3::X * 5e4) > 49_899.9),
        (
            "{type: 'plane', position: [0, 60], normal: [1, -0.2]}, {type: 'plane', position: [0, 60], normal: [-1, -0.2]}",
            |at| at.x.abs() <= (60.0 - at.y) * 0.2 + 0.02,
        ),
        ("{type: 'plane', position: [0, 9]}, {type: 'plane', position: [0, -9], normal: [0, 1]}", |at| {
            at.y.abs() <= 9.0
        }),
    ];
    for ((colliders, is_outside), speed) in
        cases.into_iter().flat_map(|case| [3, 300, 20_000].map(|speed| (case, speed)))
    {
        let mut emitter = bursting(&format!(
            "totalParticles: 99, speed: {speed}, angleVariation: 3, gravity: 0.5, bounce: 0.9, friction: 0, colliders: [{colliders}]"
        ));
        for _ in 0..130 {
            emitter.update(1.0 / 144.0);
            let (bounds, strays) = (emitter.bounds().unwrap(), |at: Vec3| !is_outside(at) && at.y.abs() < 5e5);
            assert_eq!(
                emitter.particles().map(|particle| particle.position).find(|at| strays((*at).into())),
                None,
                "{colliders} at {speed}"
            );
            assert!(emitter.particles().all(|particle| {
                (0..3).all(|axis| (bounds.min()[axis]..=bounds.max()[axis]).contains(&particle.position[axis]))
            }));
        }
    }
}

#[test]
fn a_ball_comes_to_rest_on_its_radius_and_then_reports_nothing() {
    let mut ball = bursting(&format!(
        "{ONE}, minLife: 9000, maxLife: 9000, gravity: 0.5, collisionRadius: 4, colliders: [{{type: 'plane', position: [0, 104]}}]"
    ));
    let hits: Vec<_> = (0..240).map(|_| (ball.update(TICK), ball.events().count()).1).collect();
    assert!((3..7).contains(&hits.iter().sum::<usize>()) && hits[120..].iter().all(|hits| *hits == 0), "{hits:?}");
    let before = first(&ball).position;
    ball.update(1.0);
    assert!(
        (before[1] - 100.0).abs() < 0.01 && Vec3::from(before).distance(first(&ball).position.into()) < 0.01,
        "{before:?}"
    );
}

#[test]
fn a_particle_that_dies_on_a_hit_frees_its_place_and_completes_the_emitter_early() {
    let wall = "minLife: 60000, maxLife: 60000, dieOnHit: true, colliders: [{type: 'plane', position: [10.5, 0], normal: [-1, 0]}]";
    let mut one = bursting(&format!("{ONE}, {wall}"));
    assert_eq!(counts(&mut one, 11)[8..], [1, 1, 0]);
    let events: Vec<_> = one.events().map(|event| (event.kind, event.position[0].round())).collect();
    assert!(
        events == [(ParticleEventKind::Hit, 10.0), (ParticleEventKind::Death, 10.0)] && one.is_complete(),
        "{events:?}"
    );
    for cap in [5, 5000] {
        let mut many = streaming(&format!("{wall}, totalParticles: {cap}, maxParticles: {cap}, frequency: 0"));
        assert!(counts(&mut many, 200)[100..].contains(&cap) && many.count() == many.particles().count());
    }
}

#[test]
fn a_particle_born_inside_a_collider_is_put_on_its_surface() {
    for collider in [
        "type: 'plane', position: [0, -5]",
        "type: 'box', position: [0, 5], size: [99, 20]",
        "type: 'sphere', position: [0, 5], radius: 10",
    ] {
        let mut emitter = bursting(&format!("{ONE}, speed: 0, colliders: [{{{collider}}}]"));
        emitter.update(0.1);
        assert!(Vec3::from(first(&emitter).position).distance(Vec3::Y * -5.0) < 0.01, "{collider}");
    }
}

#[test]
fn colliders_go_with_a_teleported_emitter_at_once() {
    let mut emitter =
        streaming("rate: 600, referenceSpace: 'world', maxLife: 100, colliders: [{type: 'plane', position: [0, 5]}]");
    emitter.update(0.105);
    emitter.teleport(Transform::at([0.0, 900.0, 0.0]));
    emitter.update(0.05);
    assert!(emitter.particles().filter(|particle| particle.age < 49.0).all(|particle| particle.position[1] == 900.0));
}

#[test]
fn a_games_own_physics_acts_as_a_collider_does_in_any_frame() {
    let keys = "totalParticles: 20, speed: 3, angleVariation: 3, gravity: 0.3";
    let [mut own, mut asked] =
        [", colliders: [{type: 'plane', position: [0, 100], space: 'world'}]", ""].map(|colliders| {
            let mut emitter = emitter(&format!("{keys}{colliders}"));
            emitter.set_transform(Transform::at([30.0, 20.0, 0.0]).turned(0.3).scaled([2.0; 3]));
            emitter.burst().unwrap();
            emitter
        });
    own.update(0.7);
    asked.update_colliding(0.7, |from, to| {
        let position = Vec3::from(from).lerp(to.into(), (100.0 - from[1]) / (to[1] - from[1])).into();
        (to[1] > 100.0).then_some(Contact { position, normal: [0.0, -7.0, 0.0] })
    });
    assert!(own.particles().zip(asked.particles()).all(|(a, b)| distance(a.position, b.position) < 0.05));
    asked.update_colliding(0.1, |_, _| Some(Contact { position: [f32::NAN; 3], normal: [0.0; 3] }));
    assert!(asked.particles().all(|particle| Vec3::from(particle.position).is_finite()));
}

#[test]
fn each_death_is_reported_once_at_its_exact_place() {
    for fps in FAR_APART_RATES {
        let mut emitter =
            streaming("reportEvents: true, rate: 700, duration: 1000, totalParticles: 999, minLife: 105, maxLife: 105");
        emitter.set_position([0.0, 7.0, 0.0]);
        let events: Vec<_> = (0..2 * fps)
            .flat_map(|_| (emitter.update(1.0 / f64::from(fps)), emitter.events().collect::<Vec<_>>()).1)
            .collect();
        assert_eq!(events.len(), 700);
        events.iter().for_each(|event| assert_near(event.position, [6.3, 7.0, 0.0]));
    }
}

#[test]
fn every_death_of_a_large_emitter_is_reported_on_its_tick_whatever_its_lives() {
    for flow in ["rate: 3000", "maxParticles: 50, frequency: 0", "rate: 3000, framesToSkip: 2"] {
        let keys = |lives: &str| format!("{flow}, totalParticles: 9000, reportEvents: true, {lives}");
        let (mut emitter, mut deaths) = (streaming(&keys("minLife: 500, maxLife: 2500")), 0);
        let ids = |emitter: &emberwake::Emitter| {
            emitter.particles().map(|it| it.id).collect::<std::collections::BTreeSet<_>>()
        };
        for tick in 0..260 {
            if tick == 170 {
                emitter.reset(settings(&keys("minLife: 100, maxLife: 300"))).unwrap();
            }
            let before = ids(&emitter);
            emitter.update(emberwake::Time::TICK);
            let mut reported: Vec<_> = emitter.events().map(|event| event.id).collect();
            reported.sort_unstable();
            assert!(before.difference(&ids(&emitter)).eq(&reported), "{flow}, tick {tick}");
            deaths += reported.len();
        }
        assert!(deaths > 5000, "{flow}: {deaths}");
    }
}
