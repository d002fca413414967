//! Seeded trials of any effect and any calls. `TRIALS=100000` tries more of them.

use std::{
    env,
    panic::{self, AssertUnwindSafe},
};

use emberwake::Effect;
use stress::Trial;

/// SplitMix64.
fn noise(mut state: u64) -> Vec<u8> {
    let word = |_| {
        state = state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mixed = (state ^ state >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
        (mixed ^ mixed >> 31).to_le_bytes()
    };
    (0..400).flat_map(word).collect()
}

#[test]
fn no_call_on_any_effect_panics_or_gives_a_number_that_is_not_finite() {
    let fails = |trial: &Trial| panic::catch_unwind(AssertUnwindSafe(|| trial.play())).is_err();
    for seed in 0..env::var("TRIALS").map_or(2000, |count| count.parse().unwrap()) {
        let trial = Trial::of(&noise(seed));
        assert!(!fails(&trial), "seed {seed} fails, at its simplest as {:?}", trial.shrunk(fails));
    }
}

#[test]
fn nor_does_any_call_on_a_preset() {
    for (seed, (name, _)) in (0..).zip(Effect::presets()) {
        stress::play_file(Effect::preset(name).unwrap().to_json().as_bytes(), &noise(seed));
    }
}
