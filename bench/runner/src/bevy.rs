//! The rows with a side in Bevy, which has a process of its own, with its own wgpu.

use std::{
    io::{BufRead, BufReader, Write},
    process::{Child, ChildStdout, Command, Stdio},
};

use crate::{
    Comparison, ROUNDS, Run, ours,
    timing::{Sample, median},
};

pub fn native_against_enoki(run: &Run) -> Vec<Comparison> {
    let ours = || ours::time(run.scene(), false, run.picture("emberwake"));
    vec![Comparison::of("bevy_enoki", ours, || net_frames(run, "cpu", &["enoki"], [1, 7])[0])]
}

pub fn cpu_time(run: &Run) -> Vec<Comparison> {
    // These figures are small differences between larger ones.
    plugin_against(run, "cpu", &["hanabi", "enoki"], 15)
}

pub fn whole_frame(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "wall", &["hanabi", "enoki"], 7)
}

pub fn gpu_time(run: &Run) -> Vec<Comparison> {
    plugin_against(run, "gpu", &["hanabi"], 3)
}

fn plugin_against(run: &Run, clock: &str, peers: &[&str], turns: usize) -> Vec<Comparison> {
    let frames = net_frames(run, clock, &[&["emberwake"], peers].concat(), [ROUNDS, turns]);
    let compare = |(peer, theirs): (_, &Sample)| Comparison {
        peer: format!("bevy_{peer}"),
        ours_ms: frames[0].millis,
        peer_ms: theirs.millis,
        alive: frames[0].alive,
    };
    peers.iter().zip(&frames[1..]).map(compare).collect()
}

/// What each side adds to an empty app's frame. Turns are short, so that a drift in the machine's speed cancels, and the
/// apps are started afresh, since one process can be a third slower than the next for as long as it runs.
fn net_frames(run: &Run, clock: &str, sides: &[&str], [starts, turns]: [usize; 2]) -> Vec<Sample> {
    let mut rounds: Vec<Vec<Sample>> = Vec::new();
    for _ in 0..starts {
        let mut apps = App::start(run, clock, sides);
        rounds.extend((0..turns).map(|_| apps.iter_mut().map(App::take_turn).collect()));
    }
    let added = |side: usize| median(rounds.iter().map(|round| round[side].millis - round[0].millis).collect());
    (1..=sides.len()).map(|side| Sample { millis: added(side), ..rounds[0][side] }).collect()
}

struct App {
    process: Child,
    answers: BufReader<ChildStdout>,
}

impl App {
    /// An empty one, and then one for each side, all warmed up.
    fn start(run: &Run, clock: &str, sides: &[&str]) -> Vec<Self> {
        let program = std::env::current_exe().expect("the runner has a path").with_file_name("bevy-peers");
        let start = |side: &&str| {
            let picture = run.picture(&format!("bevy_{side}")).filter(|_| *side != "empty");
            let mut command = Command::new(&program);
            // While hanabi warms up unseen, it logs an error for each effect in each frame.
            command.args([clock, side, run.scene]).args(picture).env("RUST_LOG", "off");
            command.stdin(Stdio::piped()).stdout(Stdio::piped());
            let mut process = command.spawn().unwrap_or_else(|cause| panic!("{command:?} did not start: {cause}"));
            Self { answers: BufReader::new(process.stdout.take().expect("its output is piped")), process }
        };
        let mut apps: Vec<_> = ["empty"].iter().chain(sides).map(start).collect();
        apps.iter_mut().for_each(|app| _ = app.take_turn());
        apps
    }

    fn take_turn(&mut self) -> Sample {
        let (input, mut text) = (self.process.stdin.as_mut().expect("its input is piped"), String::new());
        let length = writeln!(input).and_then(|()| self.answers.read_line(&mut text));
        assert!(length.is_ok_and(|length| length > 0), "a Bevy app failed");
        Sample::parse(&text)
    }
}

impl Drop for App {
    fn drop(&mut self) {
        // This closes its input, at which it saves its picture and ends.
        _ = self.process.wait();
    }
}
