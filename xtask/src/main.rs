//! The project's chores, so that a local check is the same as CI's.

mod bevy;
mod pack;
mod system;
mod web;

use std::{
    env,
    path::{Path, PathBuf},
    process::{Command, ExitCode},
};

const USAGE: &str = "usage:
  cargo xtask test                                         format, lint, docs and every test
  cargo xtask web                                          build the editor as a static page, and print where it is
  cargo xtask pack                                         build the npm package, and print where it is
  cargo xtask bevy-web EXAMPLE [webgpu]                    screenshot a Bevy example in Chromium, on WebGL 2 or WebGPU
  cargo xtask bench [--json] [--pictures FOLDER] [ROW…]    emberwake beside its peers
  cargo xtask bench modes [--pictures FOLDER]              the cost of each blend mode and post effect";

const WASM: &str = "wasm32-unknown-unknown";

type Outcome = Result<(), String>;

fn main() -> ExitCode {
    let args: Vec<String> = env::args().skip(1).collect();
    let outcome = match args.split_first().map(|(task, rest)| (task.as_str(), rest)) {
        Some(("test", [])) => test(),
        Some(("web", [])) => web::build(compiling).map(|folder| println!("{}", folder.display())),
        Some(("pack", [])) => install_npm_packages()
            .and_then(|()| pack::build(compiling))
            .map(|tarball| println!("{}", tarball.display())),
        Some(("bevy-web", [example])) => bevy::screenshot(example, "webgl2"),
        Some(("bevy-web", [example, api])) if api == "webgpu" => bevy::screenshot(example, api),
        Some(("bench", rest)) => bench(rest),
        _ => {
            eprintln!("{USAGE}");
            return ExitCode::from(2);
        }
    };
    outcome.inspect_err(|cause| eprintln!("error: {cause}")).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS)
}

fn test() -> Outcome {
    system::install_cargo_tools()?;
    system::install_packages(&[system::GPU_DRIVERS, system::VIRTUAL_DISPLAY].concat())?;
    for folder in [".", "bench", "fuzz"] {
        run(&mut cargo(folder, "fmt --all --check"))?;
    }
    run(&mut cargo(".", "clippy --locked -p emberwake -p emberwake-cpu --no-default-features -- -D warnings"))?;
    run(&mut linting("test --locked --workspace"))?;
    if cfg!(target_os = "linux") {
        // OpenGL is what WebGL 2 is made of, and differs from Vulkan in ways that validation does not see.
        // One at a time: Mesa's software OpenGL reads the scenes of other threads' contexts while those free them.
        run(linting("test --locked --workspace --test same_picture -- --test-threads 1").env("WGPU_BACKEND", "gl"))?;
        play_in_a_window()?;
    }
    install_web_packages()?;
    check_webassembly()?;
    run(&mut npm("run check"))?;
    pack::test()?;
    web::test()?;
    for folder in ["fuzz", "bench"] {
        run(&mut cargo(folder, "clippy --locked --workspace --all-targets -- -D warnings"))?;
    }
    // The benchmarks use every crate that a game does, so their dependencies have just been checked.
    let crates = "bevy-peers runner bevy_emberwake emberwake emberwake-cpu emberwake-files emberwake-wgpu";
    let mut document = cargo("bench", "doc --locked --no-deps");
    run(document.args(crates.split(' ').flat_map(|name| ["-p", name])).env("RUSTDOCFLAGS", "-D warnings"))
}

/// The program needs nothing from its host, and its `main` returns its exit code.
fn check_webassembly() -> Outcome {
    const RUN: &str = "WebAssembly.instantiate(fs.readFileSync(process.argv[1])).then(({instance}) => process.exit(instance.exports.main(0, 0)))";
    system::install_target(WASM)?;
    let program =
        env::current_exe().map_err(|cause| cause.to_string())?.with_file_name(format!("../{WASM}/debug/portable.wasm"));
    ["-simd128", "+simd128"].into_iter().try_for_each(|feature| {
        run(cargo(".", &format!("build --locked -p portable --target {WASM}"))
            .env("RUSTFLAGS", format!("-C target-feature={feature}")))?;
        run(Command::new("node").args(["--eval", RUN]).arg(&program))
    })
}

fn play_in_a_window() -> Outcome {
    // The whole workspace's features, so that nothing is compiled again.
    run(&mut linting("build --locked --workspace --examples"))?;
    let examples = env::current_exe().map_err(|cause| cause.to_string())?.with_file_name("examples");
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

fn bench(args: &[String]) -> Outcome {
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
        install_web_packages()?;
    }
    if has_web_rows {
        pack::build(compiling)?;
    }
    let here = env::current_dir().map_err(|cause| cause.to_string())?;
    let mut runner = cargo("bench", "run --locked --release -p runner --manifest-path");
    run(runner.arg(root().join("bench/Cargo.toml")).arg("--").args(args).current_dir(here))
}

/// The repository's root is its one npm project.
fn install_web_packages() -> Outcome {
    system::install_program("chromium", &["chromium"])?;
    install_npm_packages()
}

fn install_npm_packages() -> Outcome {
    system::install_program("npm", &["nodejs", "npm"])?;
    run(&mut npm("ci --no-audit --no-fund"))
}

fn npm(args: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(args.split(' ')).current_dir(root()).stdout(std::io::stderr());
    command
}

fn root() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/.."))
}

fn target_folder() -> Result<PathBuf, String> {
    let this = env::current_exe().map_err(|cause| cause.to_string())?;
    Ok(this.parent().and_then(Path::parent).ok_or("xtask is not in a target folder")?.into())
}

fn cargo(folder: &str, args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split(' ')).current_dir(root().join(folder));
    command
}

/// Clippy stands in for the compiler, which saves a second pass over Bevy and every other dependency.
fn linting(args: &str) -> Command {
    let mut command = cargo(".", args);
    command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    command
}

/// For the root's workspace, with no lints.
fn compiling(args: &str) -> Command {
    cargo(".", args)
}

fn run(command: &mut Command) -> Outcome {
    // Without this, Mesa complains on standard error whenever a device is opened.
    if cfg!(target_os = "linux") && env::var_os("XDG_RUNTIME_DIR").is_none() {
        command.env("XDG_RUNTIME_DIR", env::temp_dir());
    }
    let words: Vec<_> =
        [command.get_program()].into_iter().chain(command.get_args()).map(|word| word.to_string_lossy()).collect();
    let shown = words.join(" ");
    eprintln!("$ {shown}");
    match command.status() {
        Ok(status) if status.success() => Ok(()),
        Ok(status) => Err(format!("`{shown}` failed ({status})")),
        Err(cause) => Err(format!("`{shown}` could not be started: {cause}")),
    }
}
