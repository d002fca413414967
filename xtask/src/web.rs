//! The editor as a static page.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{Outcome, WASM, cargo, root, run, system, target_folder};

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
    let target = target_folder()?;
    let (wasm, folder) = (target.join(WASM).join("page/emberwake_editor.wasm"), target.join("editor-page"));
    make_page(&wasm, "editor", &root().join("crates/emberwake-editor/web/index.html"), &folder)?;
    Ok(folder)
}

/// Fills `folder` with `page`, and with the program as the module of this `name`.
pub fn make_page(wasm: &Path, name: &str, page: &Path, folder: &Path) -> Outcome {
    run(cargo(".", "run --locked --quiet -p bindgen-for-web --").args([wasm, folder]).arg(name))?;
    fs::copy(page, folder.join("index.html")).map(drop).map_err(|cause| format!("{}: {cause}", page.display()))
}
