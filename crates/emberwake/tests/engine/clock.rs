use emberwake::{Emitter, Time};

use crate::support::*;

const RANDOM: &str = "width: 30, height: 9, depth: 5, maxSpread: 2, speedVariation: 3, minLife: 200, maxLife: 1700, \
    maxStartScale: 2, maxEndScale: 3, maxRotation: 6, gravity: 0.1, drag: 0.7";
const DAY: f64 = 86_400.0;

fn played(mut emitter: Emitter, fps: u32, seconds: u32) -> Emitter {
    emitter.set_position([0.0; 3]);
    for frame in 1..=fps * seconds {
        emitter.set_position([300.0 * frame as f32 / fps as f32, 0.0, 0.0]);
        emitter.update(1.0 / f64::from(fps));
    }
    emitter
}

#[test]
fn the_same_seed_gives_the_same_particles_at_24_60_and_144_fps() {
    for keys in
        ["frequency: 0, totalParticles: 9999", "totalParticles: 35", "frequency: 40, framesToSkip: 2", "duration: 2100"]
    {
        let local = [24, 60, 144].map(|fps| particles(&played(streaming(&format!("{RANDOM}, {keys}")), fps, 3)));
        assert!(!local[0].is_empty() && local[0] == local[1] && local[1] == local[2], "{keys}");

        let world = format!("{RANDOM}, {keys}, referenceSpace: 'world'");
        let [slow, usual, fast] = [24, 60, 144].map(|fps| particles(&played(streaming(&world), fps, 3)));
        assert_eq!([slow.len(), fast.len()], [usual.len(); 2]);
        for (index, particle) in usual.iter().enumerate() {
            assert_near(slow[index].position, particle.position);
            assert_near(fast[index].position, particle.position);
        }
    }
}

#[test]
fn a_run_is_pinned_to_the_bit() {
    let emitter = played(streaming(&format!("{RANDOM}, frequency: 0, totalParticles: 400")), 60, 3);
    let numbers = emitter.particles().flat_map(|p| p.position.into_iter().chain([p.scale, p.alpha, p.rotation]));
    let hash = numbers.fold(0_u64, |hash, number| (hash ^ u64::from(number.to_bits())).wrapping_mul(0x100_0000_01b3));
    assert_eq!(hash, 9_909_676_793_452_424_401, "saved effects would look different");
}

#[test]
fn emitters_with_no_seed_differ() {
    let template = emitter(RANDOM);
    let [a, b] = [0; 2].map(|_| {
        let mut emitter = template.instance();
        emitter.burst().unwrap();
        particles(&emitter)
    });
    assert_ne!(a, b);
}

#[test]
fn a_life_ends_exactly_on_its_frame_whenever_it_began() {
    for (fps, start) in [(60, 0), (144, 7), (24, 1), (50, 3)] {
        let mut emitter = emitter("");
        emitter.stop();
        emitter.update(Time::from(1.0 / f64::from(fps)) * start);
        emitter.burst().unwrap();
        let frames = (1..).find(|_| (emitter.update(1.0 / f64::from(fps)), emitter.count()).1 == 0);
        assert_eq!(frames, Some(fps));
    }
}

#[test]
fn the_count_is_exact_between_ticks_at_any_size() {
    for keys in
        ["maxParticles: 2", "maxParticles: 300", "maxParticles: 90, maxLife: 20000", "maxParticles: 500, minLife: 0"]
    {
        let mut emitter = streaming(&format!("minLife: 300, frequency: 0, totalParticles: 30000, {keys}"));
        for frame in 0..300 {
            emitter.update(0.0071);
            if frame % 7 == 0 {
                assert_eq!(emitter.count(), emitter.particles().count(), "{keys}");
            }
        }
    }
}

#[test]
fn compaction_loses_and_reorders_nothing() {
    let keys = "minLife: 20, maxLife: 4000, frequency: 0, maxParticles: 150, totalParticles: 1e6, speedVariation: 1";
    let (mut stepped, mut jumped) = (streaming(keys), streaming(keys));
    counts(&mut stepped, 700);
    jumped.update(700.0 * TICK);
    assert_eq!(particles(&stepped), particles(&jumped));
    assert!(stepped.particles().map(|particle| -particle.age).is_sorted());
}

#[test]
fn one_long_advance_gives_what_small_ones_give() {
    let kinds = [
        "totalParticles: 999",
        "frequency: 230, framesToSkip: 3, totalParticles: 999",
        "duration: 99000, totalParticles: 999",
    ];
    let capped = [("totalParticles: 30", 50), ("totalParticles: 160", 100)];
    for (keys, seconds) in kinds.map(|keys| (keys, 100)).into_iter().chain(capped) {
        let [mut stepped, mut jumped] = [0; 2].map(|_| streaming(&format!("{RANDOM}, {keys}")));
        counts(&mut stepped, 60 * seconds);
        jumped.update(seconds as f64);
        assert_eq!(particles(&stepped), particles(&jumped), "{keys}");
        assert_eq!(counts(&mut stepped, 30), counts(&mut jumped, 30), "{keys}");
    }
}

#[test]
fn motion_is_still_smooth_after_30_days_and_after_the_tick_wraps() {
    for wait in [Time::from(30.0 * DAY), Time::TICK * ((1 << 32) - 10), Time::from(9000.0 * DAY)] {
        let mut emitter = streaming("maxParticles: 1, frequency: 500, speed: 6");
        emitter.update(wait);
        let newest = |emitter: &Emitter| emitter.particles().last().unwrap().position[0];
        let mut steps = Vec::new();
        for _ in 0..144 {
            let before = newest(&emitter);
            emitter.update(1.0 / 144.0);
            steps.extend(Some(newest(&emitter) - before).filter(|step| *step >= 0.0));
        }
        assert_eq!(steps.len(), 142);
        steps.into_iter().for_each(|step| assert_near([step], [2.5]));
    }
}

#[test]
fn a_stream_at_its_cap_is_full_after_a_month() {
    let mut emitter = streaming("totalParticles: 500, frequency: 0, maxParticles: 99, minLife: 500");
    emitter.update(30.0 * DAY);
    assert_eq!(emitter.count(), 500);
}

#[test]
fn skipped_ticks_hold_poses_and_count_a_burst_from_the_last_step() {
    let mut emitter = emitter("framesToSkip: 2");
    emitter.update(5.0 * TICK);
    emitter.burst().unwrap();
    let places = [0; 5].map(|_| (emitter.update(TICK), first(&emitter).position[0]).1);
    assert_near(places, [3.0, 3.0, 3.0, 6.0, 6.0]);
}

#[test]
fn drag_agrees_with_fine_integration() {
    for drag in [0.0001, 0.3, 2.0, 40.0] {
        let mut emitter = bursting(&format!("speed: 8, gravity: 0.2, minLife: 3000, maxLife: 3000, drag: {drag}"));
        let (mut position, mut velocity, dt) = ([0.0_f64; 2], [8.0, 0.1], 1e-5);
        for _ in 0..12 {
            for _ in 0..1_000_000 {
                position = [0, 1].map(|axis| position[axis] + velocity[axis] * dt);
                velocity = [0, 1].map(|axis| velocity[axis] + ([0.0, 0.2][axis] - drag / 60.0 * velocity[axis]) * dt);
            }
            emitter.update(10.0 * TICK);
            assert_near(first(&emitter).position, [position[0] as f32, position[1] as f32, 0.0]);
        }
    }
}

#[test]
fn the_long_dead_stay_dead_when_the_tick_wraps() {
    for ticks in [1 << 31, 3 << 30, 1 << 32] {
        let mut emitter = streaming("maxParticles: 1");
        emitter.update(0.2);
        emitter.update(Time::TICK * ticks);
        assert_eq!((emitter.count(), emitter.particles().count()), (10, 10));
    }
}

#[test]
fn an_end_that_a_prewarm_or_a_seek_has_passed_is_reported_once_by_a_later_update() {
    let mut emitter = streaming("duration: 500, prewarm: 5000");
    assert_eq!([0; 3].map(|_| emitter.update(TICK).completed), [true, false, false]);

    let mut blast = player("{mode: 'burst', settings: {maxLife: 1000}}");
    for _ in 0..2 {
        blast.seek(0.5);
        blast.seek(10.0);
        assert!(blast.is_complete());
        assert_eq!([0; 3].map(|_| blast.update(TICK).completed), [true, false, false]);
    }
}

#[test]
fn hidden_particles_that_feel_forces_stop_counting() {
    let mut emitter = bursting("forces: [{type: 'curlNoise'}]");
    emitter.update(0.1);
    emitter.hide_live_particles();
    assert_eq!(counts(&mut emitter, 70)[69], 0);
    assert!(emitter.is_complete());
}
