//! The rows that run in a browser. `bench/web` has both sides of each.

use std::process::Command;

use crate::{
    Comparison, Run,
    timing::{Sample, sample_from},
};

/// The run fails unless the side has the scene's live count.
pub fn time(side: &str, run: &Run) -> Sample {
    let (script, scene) =
        (concat!(env!("CARGO_MANIFEST_DIR"), "/../web/run.js"), run.scene.trim_start_matches("melonjs-"));
    sample_from(Command::new("node").args([script, side, scene]).args(run.picture(side)))
}

pub fn against_phaser(run: &Run) -> Vec<Comparison> {
    vec![Comparison::of("Phaser", || time("plain", run), || time("phaser", run))]
}

pub fn against_quarks(run: &Run) -> Vec<Comparison> {
    vec![Comparison::of("three.quarks", || time("plain", run), || time("quarks", run))]
}

/// Stock melonJS takes up to a minute to reach its steady state, so it runs once.
pub fn against_melonjs(run: &Run) -> Vec<Comparison> {
    let mut stock = None;
    vec![Comparison::of("melonJS", || time("drop-in", run), || *stock.get_or_insert_with(|| time("melonjs", run)))]
}
