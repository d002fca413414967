//! Installing and using the last commit as a new user would. It compiles everything afresh, which CI has no time for.

use std::{env, fs, path::Path, process::Command};

use crate::{
    Outcome,
    commands::{cargo, root, run, target_folder},
    system,
};

/// What the command is made of, itself last.
const CRATES: [&str; 7] = [
    "emberwake",
    "emberwake-cpu",
    "emberwake-wgpu",
    "emberwake-files",
    "emberwake-bake",
    "emberwake-editor",
    "emberwake-cli",
];
const OTHER_SYSTEMS: [&str; 2] = ["x86_64-pc-windows-gnu", "aarch64-apple-darwin"];

pub fn try_each_way() -> Outcome {
    let desk = env::temp_dir().join(format!("emberwake-new-user-{}", std::process::id()));
    let url = format!("file://{}", root().canonicalize().map_err(described)?.display());
    fs::create_dir(&desk).map_err(described)?;
    let outcome = use_the_library(&desk, &url)
        .and_then(|()| install_and_render(&desk, &["--git", &url, "emberwake-cli"]))
        .and_then(|()| install_packaged(&desk))
        .and_then(|()| OTHER_SYSTEMS.into_iter().try_for_each(check_for));
    outcome.and(fs::remove_dir_all(&desk).map_err(described))
}

/// Runs the README's first program in a new project.
fn use_the_library(desk: &Path, url: &str) -> Outcome {
    run(&mut quick(desk, "new --vcs none game")?)?;
    let (game, readme) = (desk.join("game"), fs::read_to_string(root().join("README.md")).map_err(described)?);
    let program = readme.split("```rust").nth(1).and_then(|rest| rest.split("```").next());
    fs::write(game.join("src/main.rs"), program.ok_or("the README has no program")?).map_err(described)?;
    run(quick(&game, "add emberwake --git")?.arg(url))?;
    run(&mut quick(&game, "run")?)
}

fn install_packaged(desk: &Path) -> Outcome {
    run(cargo(".", "package --locked --no-verify --allow-dirty").args(CRATES.iter().flat_map(|name| ["-p", name])))?;
    let (folder_of, mut patches) = (|name| format!("{name}-{}", env!("CARGO_PKG_VERSION")), String::new());
    for name in CRATES {
        let archive = target_folder()?.join("package").join(folder_of(name) + ".crate");
        run(Command::new("tar").arg("-xzf").arg(archive).current_dir(desk))?;
        patches += &format!("patch.crates-io.{name}.path = '{}'\n", folder_of(name));
    }
    // The packages name one another by version, as they would in a registry.
    fs::create_dir(desk.join(".cargo"))
        .and_then(|()| fs::write(desk.join(".cargo/config.toml"), patches))
        .map_err(described)?;
    let command = folder_of("emberwake-cli");
    run(&mut quick(&desk.join(&command), "fetch")?)?;
    install_and_render(desk, &["--path", &command])
}

fn install_and_render(desk: &Path, source: &[&str]) -> Outcome {
    run(quick(desk, "install --locked --debug --force --root .")?.args(source))?;
    let mut render = Command::new(desk.join("bin/emberwake"));
    run(render.args(["render", "campfire", "-o", "campfire.gif"]).current_dir(desk))?;
    fs::remove_file(desk.join("campfire.gif")).map_err(described)
}

fn check_for(target: &str) -> Outcome {
    system::install_target(target)?;
    run(&mut quick(root(), &format!("check --locked -p emberwake-cli --target {target}"))?)
}

/// Cargo with no optimisation, and with one cache for all these trials.
fn quick(folder: &Path, args: &str) -> Result<Command, String> {
    let mut command = cargo(".", args);
    command.current_dir(folder).env("CARGO_TARGET_DIR", target_folder()?.join("new-user"));
    command.env("CARGO_PROFILE_DEV_OPT_LEVEL", "0").env("CARGO_PROFILE_DEV_DEBUG", "false");
    Ok(command)
}

fn described(cause: std::io::Error) -> String {
    cause.to_string()
}
