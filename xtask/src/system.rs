//! Installing what the machine lacks.

use std::{path::Path, process::Command};

use crate::{
    Outcome,
    commands::{cargo, npm, run},
};

/// Mesa's software Vulkan and OpenGL, as Debian and Ubuntu name them.
pub const GPU_DRIVERS: &[&str] = &["mesa-vulkan-drivers", "libvulkan1", "libegl1", "libegl-mesa0", "libgl1-mesa-dri"];
/// An X server with no screen, and the libraries that winit and macroquad load to open a window on it.
pub const VIRTUAL_DISPLAY: &[&str] =
    &["xvfb", "xauth", "libxkbcommon-x11-0", "libxcursor1", "libxi6", "libx11-xcb1", "libgl1", "libglx-mesa0"];

pub fn install_cargo_tools() -> Outcome {
    let lacks = |tool: &str| output_of(&mut cargo(".", &format!("{tool} --version"))).is_none();
    if lacks("fmt") || lacks("clippy") {
        run(Command::new("rustup").args(["component", "add", "rustfmt", "clippy"]))?;
    }
    Ok(())
}

pub fn install_target(target: &str) -> Outcome {
    let folder = output_of(Command::new("rustc").args(["--print", "target-libdir", "--target", target]));
    if folder.is_some_and(|folder| Path::new(folder.trim()).is_dir()) {
        Ok(())
    } else {
        run(Command::new("rustup").args(["target", "add", target]))
    }
}

/// Installs `packages` unless `program` is there already, from whatever source.
pub fn install_program(program: &str, packages: &[&str]) -> Outcome {
    if output_of(Command::new(program).arg("--version")).is_some() { Ok(()) } else { install_packages(packages) }
}

/// Elsewhere than on Debian and its kin it installs nothing, and a test that lacks a driver fails and says so.
pub fn install_packages(packages: &[&str]) -> Outcome {
    if output_of(Command::new("apt-get").arg("--version")).is_none() {
        return Ok(());
    }
    let status =
        |package: &str| output_of(Command::new("dpkg-query").args(["--show", "--showformat=${Status}", package]));
    let missing: Vec<_> = packages
        .iter()
        .filter(|package| !status(package).is_some_and(|status| status.contains("ok installed")))
        .collect();
    if missing.is_empty() {
        return Ok(());
    }
    let is_root = output_of(Command::new("id").arg("-u")).is_some_and(|user| user.trim() == "0");
    let apt = || {
        let mut command = Command::new(if is_root { "env" } else { "sudo" });
        // Standard output is for results alone.
        command.args(["DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]).stdout(std::io::stderr());
        command
    };
    run(apt().arg("update"))?;
    run(apt().args(["install", "--yes", "--no-install-recommends"]).args(missing))
}

/// The repository's root is its one npm project.
pub fn install_web_packages() -> Outcome {
    install_program("chromium", &["chromium"])?;
    install_npm_packages()
}

pub fn install_npm_packages() -> Outcome {
    install_program("npm", &["nodejs", "npm"])?;
    run(&mut npm("ci --no-audit --no-fund"))
}

fn output_of(command: &mut Command) -> Option<String> {
    let output = command.output().ok().filter(|output| output.status.success())?;
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}
