//! Every check that CI makes.

use std::{process::Command, thread};

use crate::{
    Outcome,
    commands::{WASM, cargo, in_spare_time, linting, npm, root, run, target_folder},
    pack, system, web,
};

pub fn all() -> Outcome {
    system::install_cargo_tools()?;
    system::install_packages(&[system::GPU_DRIVERS, system::VIRTUAL_DISPLAY].concat())?;
    for folder in [".", "bench", "fuzz"] {
        run(&mut cargo(folder, "fmt --all --check"))?;
    }
    thread::scope(|scope| {
        let others = scope.spawn(lint_other_workspaces);
        test_this_workspace().and(others.join().unwrap_or(Err("linting panicked".into())))
    })
}

fn test_this_workspace() -> Outcome {
    run(&mut cargo(".", "clippy --locked -p emberwake -p emberwake-cpu --no-default-features -- -D warnings"))?;
    run(&mut linting("test --locked --workspace"))?;
    if cfg!(target_os = "linux") {
        // OpenGL is what WebGL 2 is made of, and differs from Vulkan in ways that validation does not see.
        // One at a time: Mesa's software OpenGL reads the scenes of other threads' contexts while those free them.
        run(linting("test --locked --workspace --test same_picture -- --test-threads 1").env("WGPU_BACKEND", "gl"))?;
        play_in_a_window()?;
    }
    system::install_web_packages()?;
    check_webassembly()?;
    run(&mut npm("run check"))?;
    pack::test()?;
    web::test()
}

fn lint_other_workspaces() -> Outcome {
    for folder in ["fuzz", "bench"] {
        run(&mut in_spare_time(folder, "clippy --locked --workspace --all-targets -- -D warnings")?)?;
    }
    // The benchmarks use every crate that a game does, so their dependencies have just been checked.
    let crates = "bevy-peers runner bevy_emberwake emberwake emberwake-cpu emberwake-files emberwake-wgpu";
    let mut document = in_spare_time("bench", "doc --locked --no-deps")?;
    run(document.args(crates.split(' ').flat_map(|name| ["-p", name])).env("RUSTDOCFLAGS", "-D warnings"))
}

/// The program needs nothing from its host, and its `main` returns its exit code.
fn check_webassembly() -> Outcome {
    const RUN: &str = "WebAssembly.instantiate(fs.readFileSync(process.argv[1])).then(({instance}) => process.exit(instance.exports.main(0, 0)))";
    system::install_target(WASM)?;
    let program = target_folder()?.join(WASM).join("debug/portable.wasm");
    ["-simd128", "+simd128"].into_iter().try_for_each(|feature| {
        run(cargo(".", &format!("build --locked -p portable --target {WASM}"))
            .env("RUSTFLAGS", format!("-C target-feature={feature}")))?;
        run(Command::new("node").args(["--eval", RUN]).arg(&program))
    })
}

fn play_in_a_window() -> Outcome {
    // The whole workspace's features, so that nothing is compiled again.
    run(&mut linting("build --locked --workspace --examples"))?;
    let examples = target_folder()?.join("debug/examples");
    let shows = [
        ("window", &["campfire", "30"][..]),
        ("cursor_trail", &["30"]),
        ("lit_scene", &["10"]),
        ("macroquad", &["30"]),
        ("platformer", &["platformer.png", "20"]),
        ("ship", &["ship.png", "10"]),
        ("stress", &["stress.png", "5"]),
    ];
    shows.into_iter().try_for_each(|(name, args)| {
        run(Command::new("xvfb-run")
            .arg("--auto-servernum")
            .arg(examples.join(name))
            .args(args)
            .current_dir(&examples)
            .env("BEVY_ASSET_ROOT", root().join("crates/bevy_emberwake"))
            .env_remove("WAYLAND_DISPLAY"))
    })
}
