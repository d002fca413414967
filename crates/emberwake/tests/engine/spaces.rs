use std::f32::consts::FRAC_PI_2;

use emberwake::{Emitter, EmitterSettings, ReferenceSpace, Transform};

use crate::support::*;

fn turned_and_doubled() -> Transform {
    Transform::at([100.0, 0.0, 7.0]).turned(FRAC_PI_2).scaled([2.0; 3])
}

fn places(emitter: &Emitter) -> Vec<f32> {
    emitter.particles().map(|particle| particle.position[0].round()).collect()
}

#[test]
fn a_local_cloud_is_carried_turned_and_scaled() {
    let mut emitter = bursting("minEndScale: 1, maxEndScale: 1");
    emitter.update(10.0 * TICK);
    emitter.set_transform(turned_and_doubled());
    assert_near(first(&emitter).position, [100.0, 20.0, 7.0]);
    assert_near([first(&emitter).rotation, first(&emitter).scale], [FRAC_PI_2, 2.0]);
}

#[test]
fn in_the_world_only_the_place_of_birth_passes_through_the_transform() {
    let mut emitter = emitter("referenceSpace: 'world', width: 10, minEndScale: 1, maxEndScale: 1");
    emitter.set_transform(turned_and_doubled());
    emitter.burst().unwrap();
    emitter.set_position([0.0, 0.0, 900.0]);
    emitter.update(10.0 * TICK);
    for particle in emitter.particles() {
        assert_near(
            [particle.position[0], particle.position[2], particle.rotation, particle.scale],
            [110.0, 7.0, 0.0, 1.0],
        );
    }
    assert!((8.0..=10.0).contains(&emitter.particles().map(|particle| particle.position[1].abs()).fold(0.0, f32::max)));
}

#[test]
fn two_bursts_far_apart_leave_nothing_between() {
    let mut emitter = bursting("referenceSpace: 'world', speed: 0, totalParticles: 2");
    emitter.update(TICK);
    emitter.set_position([800.0, 0.0, 0.0]);
    emitter.burst().unwrap();
    emitter.update(TICK);
    assert_eq!(places(&emitter), [0.0, 0.0, 800.0, 800.0]);
}

#[test]
fn a_stream_leaves_its_batches_along_a_journey_but_not_along_a_teleport() {
    let mut emitter = streaming("referenceSpace: 'world', speed: 0, frequency: 0, maxParticles: 1");
    emitter.set_position([100.0, 0.0, 0.0]);
    emitter.update(2.0 * TICK);
    emitter.set_position([130.0, 0.0, 0.0]);
    emitter.update(3.0 * TICK);
    emitter.teleport(Transform::at([900.0, 0.0, 0.0]));
    emitter.update(2.0 * TICK);
    emitter.stop();
    emitter.set_position([-50.0, 0.0, 0.0]);
    emitter.stream();
    emitter.update(2.0 * TICK);
    assert_eq!(places(&emitter), [100.0, 100.0, 110.0, 120.0, 130.0, 900.0, 900.0, -50.0, -50.0]);
}

#[test]
fn changing_the_space_makes_nothing_jump() {
    let random = "width: 40, maxSpread: 2, speedVariation: 2, minLife: 400, maxRotation: 3, gravity: 0.2, drag: 0.5";
    let changes: [fn(&mut Emitter); 4] = [
        |emitter| emitter.set_reference_space(ReferenceSpace::World),
        |emitter| emitter.attach_frame(Transform::at([-30.0, 9.0, 2.0]).turned(-2.0).scaled([0.5; 3])),
        |emitter| emitter.set_reference_space(ReferenceSpace::Local),
        |emitter| {
            emitter
                .reset(EmitterSettings { reference_space: ReferenceSpace::World, ..emitter.settings().clone() })
                .unwrap()
        },
    ];
    for keys in ["", "followTrajectory: true"] {
        let mut emitter = streaming(&format!("{random}, {keys}"));
        emitter.set_transform(turned_and_doubled());
        for change in changes {
            emitter.update(0.31);
            let before = particles(&emitter);
            change(&mut emitter);
            assert_eq!(emitter.count(), before.len());
            for (after, before) in emitter.particles().zip(before) {
                assert_near(after.position, before.position);
                let look = |p: emberwake::Particle| [p.age, p.alpha, p.scale, p.rotation.sin(), p.rotation.cos()];
                assert_near(look(after), look(before));
            }
        }
    }
}

#[test]
fn after_a_change_of_space_particles_keep_their_speed_and_fall_along_the_new_axes() {
    let mut emitter = bursting("gravity: 1");
    emitter.set_transform(Transform::IDENTITY.turned(FRAC_PI_2));
    emitter.update(4.0 * TICK);
    assert_near(first(&emitter).position, [-10.0, 4.0, 0.0]);
    emitter.set_reference_space(ReferenceSpace::World);
    emitter.set_position([500.0; 3]);
    emitter.update(2.0 * TICK);
    assert_near(first(&emitter).position, [-10.0 - 8.0, 4.0 + 2.0 + 3.0, 0.0]);
}

#[test]
fn particles_ride_with_an_attached_frame_and_not_with_the_emitter() {
    let mut emitter = emitter("speed: 0, totalParticles: 1");
    emitter.attach_frame(Transform::at([10.0, 0.0, 0.0]));
    emitter.set_position([30.0, 0.0, 0.0]);
    emitter.burst().unwrap();
    emitter.set_position([999.0; 3]);
    emitter.move_frame(Transform::at([15.0, 0.0, 0.0]).turned(FRAC_PI_2));
    assert_near(first(&emitter).position, [15.0, 20.0, 0.0]);
}

#[test]
fn a_transform_that_is_not_finite_is_ignored() {
    let mut emitter = bursting("");
    emitter.set_position([5.0, 0.0, 0.0]);
    emitter.set_position([f32::NAN, 0.0, 0.0]);
    emitter.teleport(Transform::IDENTITY.scaled([f32::INFINITY; 3]));
    assert_eq!(first(&emitter).position, [5.0, 0.0, 0.0]);
}
