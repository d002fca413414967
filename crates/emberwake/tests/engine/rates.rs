//! Rates, timed bursts, loops and prewarming.

use emberwake::{EmitterSettings, Multipliers, Transform};

use crate::support::*;

const LASTING: &str = "minLife: 1e6, maxLife: 1e6, totalParticles: 99999";

#[test]
fn a_rate_carries_fractions_and_spaces_births_evenly_at_any_frame_rate() {
    for fps in FAR_APART_RATES {
        let mut emitter = streaming(&format!("{LASTING}, rate: 7.5"));
        play(&mut emitter, fps, 1.0);
        assert_eq!(xs(&emitter), [52.0, 44.0, 36.0, 28.0, 20.0, 12.0, 4.0]);
        play(&mut emitter, fps, 1.0);
        assert_eq!(emitter.count(), 15, "the birth that falls on the frame belongs to it");
    }
}

#[test]
fn births_come_between_ticks_and_none_after_the_streams_end() {
    let mut emitter = streaming(&format!("{LASTING}, rate: 1000, duration: 105"));
    emitter.update(0.0025);
    assert_eq!(emitter.count(), 2);
    emitter.update(1.0);
    assert_eq!((emitter.count(), emitter.is_streaming()), (105, false));
}

#[test]
fn a_fast_emitter_leaves_even_spacing_by_time_and_by_distance_and_the_two_add_up() {
    for (fps, keys, expected) in FAR_APART_RATES.into_iter().flat_map(|fps| {
        [(fps, "rate: 240", 240), (fps, "rateOverDistance: 0.1", 240), (fps, "rate: 240, rateOverDistance: 0.1", 480)]
    }) {
        let mut emitter = streaming(&format!("{LASTING}, speed: 0, referenceSpace: 'world', {keys}"));
        emitter.update(0.0);
        for frame in 1..=fps {
            emitter.set_position([2400.0 * frame as f32 / fps as f32, 0.0, 0.0]);
            emitter.update(1.0 / f64::from(fps));
        }
        let places = xs(&emitter);
        assert_eq!(places.len(), expected, "{keys} at {fps}");
        assert!(
            (0..expected).all(|index| (places[index] - 10.0 * (index * 240 / expected + 1) as f32).abs() < 0.03),
            "{keys} at {fps}: {places:?}"
        );
    }
}

#[test]
fn ground_covered_while_stopped_or_by_a_teleport_yields_no_particles() {
    let mut emitter = streaming(&format!("{LASTING}, speed: 0, referenceSpace: 'world', rateOverDistance: 0.1"));
    let go = |emitter: &mut emberwake::Emitter, x| (emitter.set_position([x, 0.0, 0.0]), emitter.update(TICK));
    go(&mut emitter, 0.0);
    go(&mut emitter, 25.0);
    emitter.stop();
    go(&mut emitter, 500.0);
    emitter.set_position([1000.0, 0.0, 0.0]);
    emitter.stream();
    go(&mut emitter, 1015.0);
    emitter.teleport(Transform::at([5000.0, 0.0, 0.0]));
    go(&mut emitter, 5005.0);
    assert_eq!(xs(&emitter), [10.0, 20.0, 1010.0, 5005.0]);
}

#[test]
fn a_birth_that_finds_the_cap_full_is_dropped_and_not_owed() {
    for fps in FAR_APART_RATES {
        let mut emitter = streaming("rate: 10, totalParticles: 3, minLife: 950, maxLife: 950");
        play(&mut emitter, fps, 4.0 / 3.0);
        // Born at 1.1, 1.2 and 1.3 s, into the places that deaths freed at 1.05, 1.15 and 1.25 s.
        assert_eq!(xs(&emitter), [14.0, 8.0, 2.0]);
    }
}

#[test]
fn changing_the_rate_keeps_the_fraction_that_had_built_up() {
    let mut emitter = streaming(&format!("{LASTING}, rate: 1"));
    emitter.update(0.75);
    emitter.set_multipliers(Multipliers { amount: 2.0, ..Default::default() });
    emitter.update(0.125);
    assert_eq!(xs(&emitter), [0.0]);
    emitter.reset(EmitterSettings { rate: 4.0, ..emitter.settings().clone() }).unwrap();
    emitter.update(0.25);
    assert_eq!(xs(&emitter), [15.0, 7.5, 0.0]);
}

#[test]
fn timed_bursts_fire_on_time_and_the_stream_ends_after_the_last() {
    for fps in FAR_APART_RATES {
        let mut emitter = streaming("totalParticles: 1, bursts: [{}, {time: 250, count: 2, times: 3, interval: 125}]");
        assert_eq!(emitter.count(), 1);
        play(&mut emitter, fps, 2.0 / 3.0);
        assert_eq!((xs(&emitter), emitter.is_streaming()), (vec![40.0, 25.0, 25.0, 17.5, 17.5, 10.0, 10.0], false));
        assert!(emitter.update(1.0).completed);
    }
}

#[test]
fn a_loop_repeats_a_burst_or_a_timed_stream_until_it_is_stopped() {
    let mut burst = bursting("totalParticles: 2, loop: 500, maxLife: 100");
    let mut stream = streaming("rate: 60, duration: 100, loop: 500, maxLife: 100");
    let (of_burst, of_stream) = (counts(&mut burst, 90), counts(&mut stream, 90));
    assert_eq!(
        (&of_burst[28..37], &of_stream[29..42]),
        (&[0, 2, 2, 2, 2, 2, 2, 0, 0][..], &[0, 1, 2, 3, 4, 5, 6, 5, 4, 3, 2, 1, 0][..])
    );
    assert!(
        of_burst[..60] == of_burst[30..]
            && of_stream[..60] == of_stream[30..]
            && burst.is_streaming()
            && !stream.is_complete()
    );
    for mut emitter in [burst, stream] {
        emitter.stop();
        assert!(emitter.update(1.0).completed);
    }
}

#[test]
fn a_prewarmed_stream_starts_as_if_it_had_been_running() {
    for keys in ["", "rate: 33", "forces: [{type: 'curlNoise'}]"] {
        let (warm, mut cold) = (
            streaming(&format!("prewarm: 1500, angleVariation: 1, {keys}")),
            streaming(&format!("angleVariation: 1, {keys}")),
        );
        play(&mut cold, 60, 1.5);
        assert!(warm.count() > 20 && particles(&warm) == particles(&cold), "{keys}");
    }
}

#[test]
fn one_advance_of_minutes_gives_what_small_ones_give_and_one_of_years_is_quick() {
    for keys in [
        "rate: 41.7",
        "bursts: [{time: 30, times: Infinity, interval: 333, count: 4}]",
        "loop: 700, duration: 300, rate: 50",
        "loop: 700, duration: 300, maxParticles: 3",
        "rate: 20, gravity: 0.2, colliders: [{type: 'plane', position: [0, 50]}], forces: [{type: 'curlNoise'}]",
    ] {
        let [mut whole, mut parts] =
            [0; 2].map(|_| streaming(&format!("angleVariation: 3, minLife: 500, totalParticles: 999, {keys}")));
        whole.update(200.0);
        play(&mut parts, 15, 200.0);
        assert!(whole.count() > 0 && particles(&whole) == particles(&parts), "{keys}");
        whole.update(1e9);
        assert!((1..999).contains(&whole.count()), "{keys}");
    }
}

#[test]
fn a_huge_jump_by_distance_fills_the_cap_and_no_more() {
    let mut emitter = streaming("rateOverDistance: 1e6, referenceSpace: 'world'");
    emitter.update(0.0);
    emitter.set_position([1e12, 0.0, 0.0]);
    emitter.update(TICK);
    assert_eq!(emitter.count(), 50);
}

#[test]
fn particles_inherit_the_emitters_velocity_and_rotation() {
    let mut emitter =
        emitter("totalParticles: 1, referenceSpace: 'world', inheritVelocity: 0.5, inheritRotation: true");
    emitter.stop();
    emitter.update(0.0);
    emitter.set_transform(Transform::at([40.0, 0.0, 0.0]).turned(std::f32::consts::FRAC_PI_2).scaled([3.0; 3]));
    emitter.update(10.0 * TICK);
    emitter.burst().unwrap();
    emitter.update(10.0 * TICK);
    assert_near(first(&emitter).position, [60.0, 10.0, 0.0]);
    assert_near([first(&emitter).rotation], [std::f32::consts::FRAC_PI_2]);
}
