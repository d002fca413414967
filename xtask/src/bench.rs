//! Building and starting the benchmarks.

use std::env;

use crate::{
    Outcome,
    commands::{cargo, compiling, root, run},
    pack, system,
};

pub fn features(names: &[String]) -> Outcome {
    run(cargo("bench", "run --locked --release -p features --").args(names))
}

pub fn rows(args: &[String]) -> Outcome {
    system::install_packages(system::GPU_DRIVERS)?;
    let is_row = |arg: &&String| {
        ["native/", "cpu/", "bevy/", "gpu/", "web/"].iter().any(|group| arg.starts_with(group)) || *arg == "modes"
    };
    let rows: Vec<_> = args.iter().filter(is_row).collect();
    let wanted =
        |names: &[&str]| rows.is_empty() || rows.iter().any(|row| names.iter().any(|name| row.starts_with(name)));
    // Bevy takes many minutes to build, so a peer is prepared only for the rows that need it.
    if wanted(&["native/fountain-1m", "native/swarm", "native/churn", "native/forces-100k", "bevy/", "gpu/"]) {
        run(&mut cargo("bench", "build --locked --release -p bevy-peers"))?;
    }
    let has_web_rows = wanted(&["web/"]);
    if has_web_rows || wanted(&["native/trails"]) {
        system::install_web_packages()?;
    }
    if has_web_rows {
        pack::build(compiling)?;
    }
    let here = env::current_dir().map_err(|cause| cause.to_string())?;
    let mut runner = cargo("bench", "run --locked --release -p runner --manifest-path");
    run(runner.arg(root().join("bench/Cargo.toml")).arg("--").args(args).current_dir(here))
}
