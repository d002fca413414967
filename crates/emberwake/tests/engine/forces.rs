//! Each force against fine numerical integration.

use emberwake::{Emitter, EmitterSettings, Transform};
use glam::{DQuat, DVec3, Vec3};

use crate::support::*;

const ONE: &str = "totalParticles: 1, minLife: 5000, maxLife: 5000";

/// After 100 ticks from the origin, with melonJS's half a tick of `pull` at the start.
fn integrated(velocity: DVec3, pull: DVec3, drag: f64, field: impl Fn(DVec3) -> DVec3) -> Vec3 {
    let (mut place, mut velocity, dt) = (DVec3::ZERO, velocity + pull / 2.0, 1e-4);
    for _ in 0..1_000_000 {
        velocity += (pull + field(place) - velocity * drag / 60.0) * dt;
        place += velocity * dt;
    }
    place.as_vec3()
}

#[track_caller]
fn assert_reaches(keys: &str, expected: Vec3, tolerance: f32) {
    for fps in [15, 60, 144] {
        let mut emitter = bursting(&format!("{ONE}, {keys}"));
        play(&mut emitter, fps, 100.0 / 60.0);
        assert!(
            Vec3::from(first(&emitter).position).distance(expected) < tolerance,
            "{:?} is not {expected}",
            first(&emitter).position
        );
    }
}

#[test]
fn acceleration_acts_on_all_three_axes() {
    let expected = integrated(DVec3::X, DVec3::new(0.03, 0.05, -0.02), 0.8, |_| DVec3::ZERO);
    let keys = "wind: 0.02, acceleration: [0.01, 0.05, -0.02], drag: 0.8";
    assert_reaches(keys, expected, 0.005);
    assert_reaches(&format!("{keys}, forces: [{{type: 'attractor', strength: 0}}]"), expected, 0.005);
}

#[test]
fn an_orbit_is_the_flight_in_a_turning_frame() {
    let (axis, launch) = (DVec3::new(0.0, -0.6, 0.8), DVec3::new(2.0, 0.0, 0.0));
    let (mut place, mut velocity, dt) = (DVec3::ZERO, launch, 1e-4);
    for _ in 0..1_000_000 {
        let turn = DQuat::from_axis_angle(axis, 3.0 / 60.0 * dt);
        (place, velocity) = (turn * (place + velocity * dt), turn * velocity * (1.0 - 0.5 / 60.0 * dt));
    }
    let keys = "speed: 2, drag: 0.5, orbit: 3, orbitAxis: [0, -3, 4]";
    assert_reaches(keys, place.as_vec3(), 0.005);
    assert_reaches(&format!("{keys}, referenceSpace: 'world'"), place.as_vec3(), 0.02);
}

#[test]
fn in_world_space_particles_orbit_where_the_emitter_stands() {
    let mut emitter = emitter(&format!(
        "{ONE}, referenceSpace: 'world', orbit: 3.14159265, shape: 'polyline', points: [[50, 0], [50, 0]], speed: 0"
    ));
    emitter.stop();
    emitter.update(0.105);
    emitter.teleport(Transform::at([1000.0, 0.0, 0.0]));
    emitter.burst().unwrap();
    emitter.update(0.5);
    assert!(
        Vec3::from(first(&emitter).position).distance(Vec3::new(1000.0, 50.0, 0.0)) < 0.01,
        "{:?}",
        first(&emitter)
    );
}

#[test]
fn attractors_and_vortices_pull_as_they_say() {
    let towards = |place: DVec3| {
        let way = DVec3::new(60.0, -80.0, 20.0) - place;
        way.normalize() * 0.1 * (1600.0 / way.length_squared()).min(1.0)
    };
    let keys = "speed: 2, gravity: 0.01, drag: 0.5, forces: [{type: 'attractor', position: [60, -80, 20], strength: 0.1, radius: 40}]";
    assert_reaches(keys, integrated(DVec3::X * 2.0, DVec3::Y * 0.01, 0.5, towards), 0.1);
    let round = |place: DVec3| {
        let arm = (place - DVec3::new(0.0, 30.0, 9.0)).with_z(0.0);
        (DVec3::Z.cross(arm) * 0.05 - arm * 0.08).normalize()
            * 0.05_f64.hypot(0.08)
            * (arm.length() / 40.0).min(40.0 / arm.length())
    };
    let keys = "drag: 1, forces: [{type: 'vortex', position: [0, 30, 9], strength: 0.05, pull: 0.08, radius: 40}]";
    assert_reaches(keys, integrated(DVec3::X, DVec3::ZERO, 1.0, round), 0.1);
}

#[test]
fn a_force_goes_with_the_emitter_unless_it_is_the_worlds() {
    for (space, frame) in [("local", "local"), ("local", "world"), ("world", "local"), ("world", "world")] {
        let mut emitter = emitter(&format!(
            "{ONE}, speed: 0, referenceSpace: '{frame}', forces: [{{type: 'attractor', position: [100, 0], space: '{space}'}}]"
        ));
        emitter.set_position([200.0, 0.0, 0.0]);
        emitter.burst().unwrap();
        emitter.update(10.0 * TICK);
        assert_near(first(&emitter).position, [if space == "local" { 210.0 } else { 190.0 }, 0.0, 0.0]);
    }
}

#[test]
fn curl_noise_has_its_strength_and_no_sources_or_sinks() {
    for depth in [0, 1] {
        // A tick's kick, which is half the field, at a point.
        let kick = |place: Vec3| {
            let mut emitter = emitter(&format!(
                "{ONE}, speed: 0, referenceSpace: 'world', elevation: {depth}, forces: [{{type: 'curlNoise', strength: 2}}]"
            ));
            emitter.set_position(place);
            emitter.burst().unwrap();
            emitter.update(0.0);
            Vec3::from(first(&emitter).velocity)
        };
        let places: Vec<_> = (0..200_u8)
            .map(|index| Vec3::new(37.0, 23.0, 11.0) * f32::from(index) % Vec3::new(700.0, 430.0, 290.0))
            .collect();
        let typical = (places.iter().map(|place| kick(*place).length_squared()).sum::<f32>() / 200.0).sqrt();
        assert!(
            (0.8..1.2).contains(&typical) && places.iter().all(|place| (kick(*place).z == 0.0) == (depth == 0)),
            "{typical}"
        );
        let divergence = |place: Vec3| {
            Vec3::AXES
                .iter()
                .map(|axis| (kick(place + *axis / 4.0) - kick(place - *axis / 4.0)).dot(*axis))
                .sum::<f32>()
        };
        assert!(places[..20].iter().all(|place| divergence(*place).abs() < 1e-4));
    }
}

#[test]
fn forces_reach_live_particles_and_can_be_taken_away() {
    let mut emitter: Emitter = bursting(&format!("{ONE}, speed: 0"));
    emitter.update(0.5);
    let plain = emitter.settings().clone();
    emitter
        .reset(EmitterSettings {
            forces: settings("forces: [{type: 'attractor', position: [1e4, 0], radius: 1e5}]").forces,
            ..plain.clone()
        })
        .unwrap();
    emitter.update(10.5 * TICK);
    emitter.reset(plain).unwrap();
    emitter.update(1.0);
    assert_near(first(&emitter).velocity, [2.0, 0.0, 0.0]);
    assert!(emitter.update(4.0).completed);
}
