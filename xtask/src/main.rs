//! The project's chores, so that a local check is the same as CI's.

mod bench;
mod bevy;
mod commands;
mod install;
mod pack;
mod system;
mod test;
mod web;

use std::{env, process::ExitCode};

use commands::compiling;

const USAGE: &str = "usage:
  cargo xtask test                                         format, lint, docs and every test
  cargo xtask try-installing                               install and use the last commit as a new user would
  cargo xtask web                                          build the editor as a static page, and print where it is
  cargo xtask pack                                         build the npm package, and print where it is
  cargo xtask bevy-web EXAMPLE [webgpu]                    screenshot a Bevy example in Chromium, on WebGL 2 or WebGPU
  cargo xtask bench [--json] [--pictures FOLDER] [--chart FILE.svg] [ROW…]
                                                           emberwake beside its peers
  cargo xtask bench modes [--pictures FOLDER]              the cost of each blend mode and post effect
  cargo xtask bench features [NAME…]                       the cost of each feature of the engine, at several sizes";

type Outcome = Result<(), String>;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let outcome = match args.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("test", [])) => test::all(),
        Some(("try-installing", [])) => install::try_each_way(),
        Some(("web", [])) => web::build(compiling).map(|folder| println!("{}", folder.display())),
        Some(("pack", [])) => system::install_npm_packages()
            .and_then(|()| pack::build(compiling))
            .map(|tarball| println!("{}", tarball.display())),
        Some(("bevy-web", [example])) => bevy::screenshot(example, "webgl2"),
        Some(("bevy-web", [example, api])) if api == "webgpu" => bevy::screenshot(example, api),
        Some(("bench", [first, names @ ..])) if first == "features" => bench::features(names),
        Some(("bench", rest)) => bench::rows(rest),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}
