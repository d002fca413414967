//! Pausing, scaling, seeking and snapshots.

use emberwake::{Effect, Player};

use crate::support::*;

fn presets() -> impl Iterator<Item = (&'static str, Player)> {
    Effect::presets().map(|(name, _)| (name, Player::new(&Effect::preset(name).unwrap()).unwrap().with_seed(5)))
}

fn played(mut player: Player, fps: u32, seconds: f64) -> Player {
    (0..(seconds * f64::from(fps)).round() as u32).for_each(|_| _ = player.update(1.0 / f64::from(fps)));
    player
}

#[test]
fn every_preset_has_the_same_bits_at_any_frame_rate_and_after_any_seeking() {
    for ((name, player), seconds) in presets().flat_map(|preset| [(preset.clone(), 2.0 / 3.0), (preset, 14.0)]) {
        let expected = played(player.clone(), 60, seconds);
        let [mut ahead, mut back] = [player.clone(), played(player.clone(), 60, seconds + 1.0)];
        ahead.seek(seconds);
        back.seek(seconds);
        for (way, other) in
            [played(player.clone(), 15, seconds), played(player, 144, seconds), ahead, back].iter().enumerate()
        {
            assert_eq!(
                (other.count(), other.fingerprint()),
                (expected.count(), expected.fingerprint()),
                "{name} at {seconds}, way {way}"
            );
        }
    }
}

#[test]
fn a_snapshot_rolls_back_moves_and_all() {
    for (name, mut player) in presets() {
        let fly = |player: &mut Player, frames: std::ops::Range<u8>| {
            frames.for_each(|frame| {
                _ = (player.set_position([7.0 * f32::from(frame), f32::from(frame % 9), 0.0]), player.update(TICK))
            });
            (player.fingerprint(), player.trails().map(|trail| trail.bounds()).collect::<Vec<_>>())
        };
        fly(&mut player, 0..40);
        let snapshot = player.clone();
        let expected = fly(&mut player, 40..120);
        player.clone_from(&snapshot);
        assert_eq!(fly(&mut player, 40..120), expected, "{name}");
    }
}

#[test]
fn a_time_scale_is_exact_and_a_pause_holds_everything() {
    let text = "{layers: [{settings: {rate: 90, rateOverDistance: 1, referenceSpace: 'world', totalParticles: 999}}]}";
    let mut slow = player(text);
    slow.set_time_scale(0.37);
    slow = played(slow, 144, 2.0);
    assert_eq!(slow.fingerprint(), played(player(text), 100, 0.74).fingerprint());

    let before = (slow.fingerprint(), slow.time());
    slow.set_paused(true);
    slow.set_position([500.0, 0.0, 0.0]);
    slow = played(slow, 60, 1.0);
    assert_eq!((slow.fingerprint(), slow.time()), before);
    slow.set_paused(false);
    assert!((69..=70).contains(&played(slow, 60, 0.1).count()));
}

#[test]
fn threads_change_no_bit() {
    let run = |threads| {
        let mut emitter = bursting(
            "totalParticles: 140000, angleVariation: 3, minLife: 0, maxLife: 3000, reportEvents: true, \
                                    forces: [{type: 'curlNoise'}], colliders: [{type: 'plane', position: [0, 3]}]",
        );
        rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(|| emitter.update(0.1));
        (emitter.fingerprint(), emitter.events().collect::<Vec<_>>())
    };
    assert!(run(1) == run(5));
}
