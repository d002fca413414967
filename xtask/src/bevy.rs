//! One of the Bevy plugin's examples in a browser. It compiles Bevy once more, which CI has no time for.

use std::process::Command;

use crate::{
    Outcome,
    commands::{WASM, cargo, root, run, target_folder},
    system, web,
};

/// Builds it for `api`, which is one of Bevy's features, plays it in Chromium, and prints where the screenshot is.
pub fn screenshot(example: &str, api: &str) -> Outcome {
    system::install_target(WASM)?;
    system::install_web_packages()?;
    let mut build = cargo(".", &format!("build --locked -p bevy_emberwake --target {WASM} --features bevy/{api}"));
    run(build.args(["--example", example]))?;

    let (target, sources) = (target_folder()?, root().join("crates/bevy_emberwake/tests/page"));
    let (wasm, folder) = (target.join(format!("{WASM}/debug/examples/{example}.wasm")), target.join("bevy-page"));
    web::make_page(&wasm, "game", &sources.join("index.html"), &folder)?;
    let picture = target.join(format!("{example}-{api}.png"));
    run(Command::new("node").args([&sources.join("screenshot.js"), &folder, &picture]))?;
    println!("{}", picture.display());
    Ok(())
}
