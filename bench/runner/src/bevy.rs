//! The rows with a side in Bevy, which has a process of its own, with its own wgpu.

use std::process::Command;

use crate::{
    Comparison, Run, ours,
    timing::{Sample, sample_from},
};

pub fn native_against_enoki(run: &Run) -> Vec<Comparison> {
    let ours = || ours::time(run.scene(), false, run.picture("emberwake"));
    vec![Comparison::of("bevy_enoki", ours, || net(run, "cpu", "enoki"))]
}

pub fn cpu_time(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "cpu", &["hanabi", "enoki"])
}

pub fn whole_frame(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "wall", &["hanabi", "enoki"])
}

pub fn gpu_time(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "gpu", &["hanabi"])
}

fn plugin_against(run: &Run, clock: &str, peers: &[&str]) -> Vec<Comparison> {
    let compare =
        |peer: &&str| Comparison::of(format!("bevy_{peer}"), || net(run, clock, "emberwake"), || net(run, clock, peer));
    peers.iter().map(compare).collect()
}

/// Less an empty app's frame.
fn net(run: &Run, clock: &str, side: &str) -> Sample {
    let program = std::env::current_exe().expect("the runner has a path").with_file_name("bevy-peers");
    let picture = run.picture(&format!("bevy_{side}"));
    let busy = sample_from(Command::new(&program).args([clock, side, run.scene]).args(picture));
    let empty = sample_from(Command::new(&program).args([clock, "empty", run.scene]));
    Sample { millis: busy.millis - empty.millis, ..busy }
}
