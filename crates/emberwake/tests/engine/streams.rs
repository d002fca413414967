use emberwake::{EmitterSettings, Error};

use crate::support::*;

fn completions(emitter: &mut emberwake::Emitter, ticks: u32) -> Vec<u32> {
    (1..=ticks).filter(|_| emitter.update(TICK).completed).collect()
}

#[test]
fn a_duration_of_zero_ends_at_once() {
    let mut emitter = streaming("duration: 0, frequency: 0");
    assert_eq!(completions(&mut emitter, 5), [1]);
    assert!(!emitter.is_streaming());
    assert_eq!(emitter.count(), 0);
}

#[test]
fn a_duration_that_a_frame_uses_up_exactly_ends_on_that_frame() {
    let mut emitter = streaming("duration: 50, frequency: 0, maxParticles: 1");
    assert_eq!(counts(&mut emitter, 3), [1, 2, 2]);
    assert!(!emitter.is_streaming());
}

#[test]
fn each_run_of_a_short_stream_launches_as_many_as_the_first() {
    for keys in ["duration: 390, frequency: 60", "duration: 300", "duration: 500, frequency: 70, framesToSkip: 1"] {
        let mut emitter = emitter(&format!("{keys}, totalParticles: 999"));
        let launched = [0; 3].map(|_| {
            emitter.stream();
            counts(&mut emitter, 101).into_iter().max().unwrap()
        });
        assert!(launched[0] > 0 && launched == [launched[0]; 3], "{keys}: {launched:?}");
    }
}

#[test]
fn stopping_and_restarting_keeps_the_batch_timer() {
    let mut emitter = streaming("");
    emitter.update(4.0 * TICK);
    emitter.stop();
    emitter.update(30.0 * TICK);
    emitter.stream();
    assert_eq!(counts(&mut emitter, 2), [0, 10]);
}

#[test]
fn streaming_again_sets_the_time_left() {
    let mut emitter = streaming("duration: 100");
    emitter.update(5.0 * TICK);
    emitter.stream_for(10.0 * TICK);
    emitter.update(9.0 * TICK);
    assert!(emitter.is_streaming());
    emitter.update(TICK);
    assert!(!emitter.is_streaming());
}

#[test]
fn particles_of_a_stopped_stream_go_on_as_they_would_have() {
    let mut stopped = streaming("totalParticles: 999, frequency: 0, speedVariation: 1, minLife: 500, gravity: 0.1");
    stopped.update(10.0 * TICK);
    let mut running = stopped.clone();
    stopped.stop();
    assert_eq!(stopped.count(), 100);
    for ticks in 1..70 {
        stopped.update(TICK);
        running.update(TICK);
        let elders: Vec<_> =
            running.particles().filter(|particle| particle.age > (ticks as f32 - 0.5) * 1000.0 / 60.0).collect();
        assert_eq!(particles(&stopped), elders);
    }
}

#[test]
fn an_endless_stream_completes_once_after_its_last_death() {
    let mut emitter = streaming("");
    assert!(completions(&mut emitter, 8).is_empty());
    emitter.stop();
    // Born on tick 6, and dead on tick 66.
    assert_eq!(completions(&mut emitter, 200), [58]);
    assert!(emitter.is_complete());

    emitter.burst().unwrap();
    assert!(!emitter.is_complete());
    assert_eq!(completions(&mut emitter, 200), [60]);
}

#[test]
fn a_burst_ignores_the_cap_counts_against_it_and_keeps_the_stream() {
    let mut emitter = streaming("totalParticles: 15, frequency: 0");
    emitter.burst_of(20).unwrap();
    assert!(emitter.is_streaming());
    assert_eq!(counts(&mut emitter, 62)[58..], [20, 10, 15, 15]);
}

#[test]
fn a_burst_past_the_limit_is_refused_and_changes_nothing() {
    let mut emitter = bursting("");
    assert_eq!(emitter.burst_of(9_999_951), Err(Error::TooManyParticles(10_000_001)));
    assert_eq!(emitter.count(), 50);
}

#[test]
fn reset_leaves_live_particles_and_the_stream_alone() {
    let mut emitter = streaming("maxParticles: 1, gravity: 1, tint: 'red'");
    emitter.update(8.0 * TICK);
    let mut untouched = emitter.clone();
    emitter.reset(settings("maxParticles: 2, speed: 5, tint: 'blue'")).unwrap();
    emitter.update(5.0 * TICK);
    untouched.update(5.0 * TICK);

    let [old, new, _] = particles(&emitter)[..] else { panic!("one old particle and two new") };
    assert_eq!(old, first(&untouched));
    assert_near(new.position, [5.0, 0.0, 0.0]);
    assert_eq!(new.tint, [0.0, 0.0, 1.0]);
}

#[test]
fn a_refused_reset_changes_nothing() {
    let mut emitter = emitter("speed: 7");
    let error = emitter.reset(EmitterSettings { max_life: f64::NAN, ..Default::default() }).unwrap_err();
    assert_eq!(error.to_string(), "maxLife is NaN, but must be a number from 0 to 86400000 (ms)");
    assert_eq!(emitter.settings().speed, 7.0);
}

#[test]
fn aiming_turns_later_births_only() {
    let template = emitter("totalParticles: 1");
    let mut gun = template.instance().with_seed(1);
    gun.burst().unwrap();
    gun.aim(90_f64.to_radians(), 0.0).unwrap();
    gun.burst().unwrap();
    gun.update(10.0 * TICK);
    assert_near(particles(&gun)[0].position, [10.0, 0.0, 0.0]);
    assert_near(particles(&gun)[1].position, [0.0, -10.0, 0.0]);
    assert_eq!(template.settings().angle, 0.0);
    assert!(gun.aim(f64::NAN, 0.0).unwrap_err().to_string().starts_with("angle is NaN"));
}

#[test]
fn hidden_particles_keep_their_places_under_the_cap() {
    let mut shown = streaming("totalParticles: 25, minLife: 300, speedVariation: 1");
    shown.update(2.0);
    let mut hidden = shown.clone();
    hidden.hide_live_particles();
    assert_eq!(particles(&hidden), []);
    assert_eq!(counts(&mut hidden, 70), counts(&mut shown, 70));
    assert_eq!(particles(&hidden), particles(&shown));
}
