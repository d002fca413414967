//! The editor as a static page.

use std::{
    fs,
    path::{Path, PathBuf},
    process::Command,
};

use crate::{
    Outcome,
    commands::{WASM, cargo, linting, root, run, target_folder},
    system,
};

/// Returns the page's folder, which any web server can serve.
pub fn build(workspace: fn(&str) -> Command) -> Result<PathBuf, String> {
    system::install_target(WASM)?;
    let compile =
        format!("rustc --locked -p emberwake-editor --lib --crate-type cdylib --profile page --target {WASM}");
    run(workspace(&compile).env("RUSTFLAGS", "-C target-feature=+simd128"))?;
    let target = target_folder()?;
    let (wasm, folder) = (target.join(WASM).join("page/emberwake_editor.wasm"), target.join("editor-page"));
    make_page(&wasm, "editor", &root().join("crates/emberwake-editor/web/index.html"), &folder)?;
    Ok(folder)
}

/// Builds the page, and uses it in Chromium.
pub fn test() -> Outcome {
    run(Command::new("node")
        .args(["--test", "crates/emberwake-editor/tests/page/page.test.js"])
        .env("EDITOR_PAGE", build(linting)?)
        .current_dir(root()))
}

/// Fills `folder` with `page`, and with the program as the module of this `name`.
pub fn make_page(wasm: &Path, name: &str, page: &Path, folder: &Path) -> Outcome {
    run(cargo(".", "run --locked --quiet -p bindgen-for-web --").args([wasm, folder]).arg(name))?;
    fs::copy(page, folder.join("index.html")).map(drop).map_err(|cause| format!("{}: {cause}", page.display()))
}
