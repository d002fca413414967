//! The rows with a side in Bevy, which has a process of its own, with its own wgpu.

use std::process::Command;

use crate::{
    Comparison, ROUNDS, Run, ours,
    timing::{Sample, median, sample_from},
};

pub fn native_against_enoki(run: &Run) -> Vec<Comparison> {
    let ours = || ours::time(run.scene(), false, run.picture("emberwake"));
    vec![Comparison::of("bevy_enoki", ours, || net(run, "cpu", "enoki"))]
}

pub fn cpu_time(run: &Run) -> Vec<Comparison> {
    // These figures are small differences between larger ones.
    plugin_against(run, "cpu", &["hanabi", "enoki"], 2 * ROUNDS - 1)
}

pub fn whole_frame(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "wall", &["hanabi", "enoki"], ROUNDS)
}

pub fn gpu_time(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "gpu", &["hanabi"], ROUNDS)
}

/// Every app takes its turn in each round.
fn plugin_against(run: &Run, clock: &str, peers: &[&str], rounds: usize) -> Vec<Comparison> {
    let round = |_| ["empty", "emberwake"].iter().chain(peers).map(|side| frame_of(run, clock, side)).collect();
    let rounds: Vec<Vec<Sample>> = (0..rounds).map(round).collect();
    let millis = |side: usize| median(rounds.iter().map(|round| round[side].millis).collect());
    let compare = |(peer, side)| Comparison {
        peer: format!("bevy_{peer}"),
        ours_ms: millis(1) - millis(0),
        peer_ms: millis(side) - millis(0),
        alive: rounds[0][1].alive,
    };
    peers.iter().zip(2..).map(compare).collect()
}

/// Less an empty app's frame.
fn net(run: &Run, clock: &str, side: &str) -> Sample {
    let busy = frame_of(run, clock, side);
    Sample { millis: busy.millis - frame_of(run, clock, "empty").millis, ..busy }
}

fn frame_of(run: &Run, clock: &str, side: &str) -> Sample {
    let program = std::env::current_exe().expect("the runner has a path").with_file_name("bevy-peers");
    let picture = run.picture(&format!("bevy_{side}")).filter(|_| side != "empty");
    sample_from(Command::new(program).args([clock, side, run.scene]).args(picture))
}
