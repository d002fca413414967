//! Runs emberwake and its peers in turn, and prints the medians. `cargo xtask bench` builds and starts it.

mod bevy;
mod chart;
mod gpu;
mod modes;
mod ours;
mod sorted_baseline;
mod sprites;
mod timing;
mod trails;
mod web;

use std::{
    path::{Path, PathBuf},
    process::ExitCode,
};

use scenes::Scene;
use timing::{Sample, median};

const USAGE: &str = "usage: cargo xtask bench [--json] [--pictures FOLDER] [--chart FILE.svg] [ROW…]
       cargo xtask bench modes [--pictures FOLDER]";
const ROUNDS: usize = 3;

/// Name, goal and method.
type Row = (&'static str, f64, fn(&Run) -> Vec<Comparison>);

const ROWS: &[Row] = &[
    ("native/fountain-1m", 100.0, bevy::native_against_enoki),
    ("native/swarm", 20.0, bevy::native_against_enoki),
    ("native/churn", 15.0, bevy::native_against_enoki),
    ("native/forces-100k", 5.0, bevy::native_against_enoki),
    ("native/sorted-100k", 4.0, against_sorted_baseline),
    ("native/trails", 50.0, trails::compare),
    ("cpu/sprites-10k", 8.0, sprites::compare),
    ("bevy/fountain-1m", 2.0, bevy::cpu_time),
    ("bevy/swarm", 4.0, bevy::cpu_time),
    ("bevy/whole-frame-100k", 2.0, bevy::whole_frame),
    ("gpu/fountain-4m", 2.0, bevy::gpu_time),
    ("web/fountain-1m", 3.0, web::against_phaser),
    ("web/swarm", 4.0, web::against_phaser),
    ("web/trails", 10.0, web::against_quarks),
    ("web/melonjs-fountain-100k", 1000.0, web::against_melonjs),
    ("web/melonjs-swarm", 100.0, web::against_melonjs),
    ("web/melonjs-trails", 20.0, web::against_melonjs),
    ("web/melonjs-canvas-10k", 5.0, web::against_melonjs),
];

struct Run<'a> {
    /// The row's name, less its group.
    scene: &'a str,
    pictures: Option<&'a Path>,
}

impl Run<'_> {
    fn picture(&self, side: &str) -> Option<PathBuf> {
        self.pictures.map(|folder| folder.join(format!("{}-{side}.png", self.scene)))
    }

    fn scene(&self) -> Scene {
        Scene::named(self.scene).expect("every row has a scene")
    }
}

struct Comparison {
    peer: String,
    ours_ms: f64,
    peer_ms: f64,
    alive: usize,
}

impl Comparison {
    /// Runs the two sides turn and turn about.
    fn of(peer: impl Into<String>, mut ours: impl FnMut() -> Sample, mut theirs: impl FnMut() -> Sample) -> Self {
        let rounds: Vec<_> = (0..ROUNDS).map(|_| (ours(), theirs())).collect();
        Self {
            peer: peer.into(),
            ours_ms: median(rounds.iter().map(|(ours, _)| ours.millis).collect()),
            peer_ms: median(rounds.iter().map(|(_, theirs)| theirs.millis).collect()),
            alive: rounds[0].0.alive,
        }
    }

    fn ratio(&self) -> f64 {
        self.peer_ms / self.ours_ms
    }
}

fn main() -> ExitCode {
    let (mut json, mut pictures, mut rows) = (false, None, Vec::<&Row>::new());
    let (mut chart, mut bars) = (None, Vec::new());
    let mut args = std::env::args().skip(1).peekable();
    let modes = args.next_if_eq("modes").is_some();
    while let Some(arg) = args.next() {
        match (arg.as_str(), ROWS.iter().find(|row| row.0 == arg)) {
            ("--json", _) if !modes => json = true,
            ("--chart", _) if !modes => chart = args.next(),
            ("--pictures", _) => pictures = args.next().map(PathBuf::from),
            (_, Some(row)) if !modes => rows.push(row),
            _ => {
                eprintln!("{USAGE}\nrows: {}", ROWS.iter().map(|row| row.0).collect::<Vec<_>>().join(", "));
                return ExitCode::from(2);
            }
        }
    }
    if rows.is_empty() {
        // A software GPU would take many minutes over these, and say nothing of a real one.
        rows.extend(ROWS.iter().filter(|row| !row.0.starts_with("gpu/")));
    }
    if let Some(folder) = &pictures {
        std::fs::create_dir_all(folder).expect("the folder for pictures can be made");
    }
    if modes {
        modes::print_table(pictures.as_deref());
        return ExitCode::SUCCESS;
    }

    if !json {
        println!(
            "{:<27}{:<22}{:>9}{:>10}{:>10}{:>10}{:>7}",
            "row", "peer", "alive", "ours ms", "peer ms", "ratio", "goal"
        );
    }
    for (row, goal, compare) in rows {
        let run = Run { scene: row.rsplit('/').next().unwrap_or(row), pictures: pictures.as_deref() };
        let comparisons = compare(&run);
        let ratio = comparisons.iter().map(Comparison::ratio).fold(f64::INFINITY, f64::min);
        bars.push(chart::Bar { row, ratio, goal: *goal });
        for comparison in comparisons {
            let (ratio, Comparison { peer, ours_ms, peer_ms, alive }) = (comparison.ratio(), comparison);
            if json {
                println!(
                    r#"{{"row":"{row}","peer":"{peer}","ours_ms":{ours_ms:.4},"peer_ms":{peer_ms:.4},"alive":{alive}}}"#
                );
            } else {
                println!("{row:<27}{peer:<22}{alive:>9}{ours_ms:>10.3}{peer_ms:>10.2}{ratio:>9.2}×{goal:>6}×");
            }
        }
    }
    if let Some(path) = chart {
        std::fs::write(path, chart::svg(&bars).expect("text can be written")).expect("the chart can be written");
    }
    ExitCode::SUCCESS
}

fn against_sorted_baseline(run: &Run) -> Vec<Comparison> {
    let baseline = || sorted_baseline::time(run.scene(), run.picture("baseline"));
    vec![Comparison::of("baseline", || ours::time(run.scene(), true, run.picture("emberwake")), baseline)]
}
