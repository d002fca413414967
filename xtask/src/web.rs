//! The editor as a static page.

use std::{
    env, fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{Outcome, WASM, cargo, root, run, system};

/// Returns the page's folder, which any web server can serve.
pub fn build() -> Result<PathBuf, String> {
    assemble(&mut compile())
}

/// Builds the page, and uses it in Chromium.
pub fn test() -> Outcome {
    // Clippy stands in for the compiler, which lints the browser's code with no second pass over the dependencies.
    let folder = assemble(compile().args(["--", "-D", "warnings"]).env("RUSTC_WORKSPACE_WRAPPER", "clippy-driver"))?;
    run(Command::new("node")
        .args(["--test", "crates/emberwake-editor/tests/page/page.test.js"])
        .env("EDITOR_PAGE", folder)
        .current_dir(root()))
}

fn compile() -> Command {
    let mut command = cargo(
        ".",
        &format!("rustc --locked -p emberwake-editor --lib --crate-type cdylib --profile page --target {WASM}"),
    );
    command.env("RUSTFLAGS", "-C target-feature=+simd128");
    command
}

fn assemble(compile: &mut Command) -> Result<PathBuf, String> {
    system::install_target(WASM)?;
    run(compile)?;
    let this = env::current_exe().map_err(|cause| cause.to_string())?;
    let target = this.parent().and_then(Path::parent).ok_or("xtask is not in a target folder")?;
    let (wasm, folder) = (target.join(WASM).join("page/emberwake_editor.wasm"), target.join("editor-page"));
    run(cargo(".", "run --locked --quiet -p bindgen-for-web --").arg(wasm).arg(&folder))?;
    let page = root().join("crates/emberwake-editor/web/index.html");
    fs::copy(&page, folder.join("index.html")).map_err(|cause| format!("{}: {cause}", page.display()))?;
    Ok(folder)
}
