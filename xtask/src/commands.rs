//! Making and running commands.

use std::{
    env,
    path::{Path, PathBuf},
    process::Command,
    sync::LazyLock,
};

use crate::Outcome;

pub const WASM: &str = "wasm32-unknown-unknown";

pub fn npm(args: &str) -> Command {
    let mut command = Command::new(if cfg!(windows) { "npm.cmd" } else { "npm" });
    command.args(args.split(' ')).current_dir(root()).stdout(std::io::stderr());
    command
}

/// Asked of cargo on each run, since checkouts that share a build cache also share this program.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        Path::new(&env::var_os("CARGO_MANIFEST_DIR").expect("this is run as `cargo xtask`")).join("..")
    });
    &ROOT
}

pub fn target_folder() -> Result<PathBuf, String> {
    let this = env::current_exe().map_err(|cause| cause.to_string())?;
    Ok(this.parent().and_then(Path::parent).ok_or("xtask is not in a target folder")?.into())
}

pub fn cargo(folder: &str, args: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args(args.split(' ')).current_dir(root().join(folder));
    command
}

/// Cargo on whatever processors other commands leave idle. With a build folder of its own, it waits for none of them.
pub fn in_spare_time(folder: &str, args: &str) -> Result<Command, String> {
    let mut command = cargo(folder, args);
    if cfg!(unix) {
        let cargo = std::mem::replace(&mut command, Command::new("nice"));
        command.args(["-n", "19"]).arg(cargo.get_program()).args(cargo.get_args()).current_dir(root().join(folder));
    }
    command.env("CARGO_TARGET_DIR", target_folder()?.join("spare-time")).env("CARGO_TERM_QUIET", "true");
    Ok(command)
}

/// Clippy stands in for the compiler, which saves a second pass over Bevy and every other dependency.
pub fn linting(args: &str) -> Command {
    let mut command = cargo(".", args);
    command.env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver").env("CLIPPY_ARGS", "-Dwarnings");
    command
}

/// For the root's workspace, with no lints.
pub fn compiling(args: &str) -> Command {
    cargo(".", args)
}

pub fn run(command: &mut Command) -> Outcome {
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
