//! Plays an effect that uses everything that reaches a particle's record, and fails unless its fingerprint is the pinned
//! one. `cargo xtask test` runs it natively and as WebAssembly, with and without SIMD.

use std::process::ExitCode;

use emberwake::{Effect, Player, Transform};

/// A commit that changes it says why: games that were recorded or are networked across versions would part ways.
const PINNED: u64 = 16_814_358_227_855_356_440;

fn fingerprint() -> u64 {
    let effect = Effect::from_json5(include_str!("everything.fx.json")).expect("the effect is valid").effect;
    let mut player = Player::new(&effect).expect("the effect plays").with_seed(7);
    (0..240_u8).fold(0, |sum: u64, tick| {
        let time = f32::from(tick);
        player.set_transform(
            Transform::at([3.0 * time, time % 17.0, 0.5 * time]).turned(0.013 * time).scaled([1.0 + time / 400.0; 3]),
        );
        player.update(1.0 / 60.0);
        sum.rotate_left(1) ^ player.fingerprint()
    })
}

fn main() -> ExitCode {
    if fingerprint() == PINNED { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}

#[test]
fn the_fingerprint_is_the_pinned_one() {
    assert_eq!(fingerprint(), PINNED);
}
