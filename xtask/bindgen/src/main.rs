//! `bindgen-for-web WASM FOLDER NAME` writes an ES module and its WebAssembly. It is apart from `xtask`, which stays quick
//! to build.

use anyhow::{Result, bail};

fn main() -> Result<()> {
    let [_, wasm, folder, name] = &std::env::args_os().collect::<Vec<_>>()[..] else {
        bail!("usage: bindgen-for-web WASM FOLDER NAME")
    };
    let mut generator = wasm_bindgen_cli_support::Bindgen::new();
    generator
        .input_path(wasm)
        .out_name(&name.to_string_lossy())
        .remove_name_section(true)
        .web(true)?
        .omit_default_module_path(false)
        .generate(folder)
}
