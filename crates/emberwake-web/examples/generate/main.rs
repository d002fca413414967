//! Writes the parts of the npm package that follow from the engine: `generate FOLDER`. `cargo xtask pack` runs it.

mod glsl;
mod settings;

use std::{error::Error, fmt::Write, fs, path::PathBuf};

use emberwake::{Effect, gpu, limits};

fn main() -> Result<(), Box<dyn Error>> {
    let folder = PathBuf::from(std::env::args_os().nth(1).ok_or("usage: generate FOLDER")?);
    if !include_str!("../../../../npm/package.json").contains(concat!(
        r#""version": ""#,
        env!("CARGO_PKG_VERSION"),
        '"'
    )) {
        return Err("npm/package.json and Cargo.toml give different versions".into());
    }
    let constants = [
        ("WIDTH", gpu::WIDTH as usize),
        ("LAYER_ROWS", gpu::LAYER_ROWS as usize),
        ("NESTING", limits::NESTING),
        ("FILE_BYTES", limits::FILE_BYTES),
        ("PICTURE_SIDE", limits::PICTURE_SIDE as usize),
    ];
    let constants = constants.map(|(name, value)| format!("export const {name} = {value};\n")).concat();
    fs::create_dir_all(&folder)?;
    for (name, text) in [
        ("constants.ts", constants),
        ("glsl.json", glsl::programs()?),
        ("settings.ts", settings::module()),
        ("presets.ts", presets()?),
    ] {
        fs::write(folder.join(name), text)?;
    }
    Ok(())
}

/// An export for each, so that a bundler keeps only those that a game uses.
fn presets() -> Result<String, Box<dyn Error>> {
    let mut text = String::from("import type { EffectFile } from \"../types.js\";\n");
    for (name, summary) in Effect::presets() {
        let json = Effect::preset(name).ok_or("a preset does not load")?.to_json();
        let name: String = name.split('-').enumerate().map(|(index, word)| capitalised(word, index > 0)).collect();
        writeln!(text, "/** {}. */\nexport const {name}: EffectFile = {};", capitalised(summary, true), json.trim())?;
    }
    Ok(text)
}

fn capitalised(text: &str, is_wanted: bool) -> String {
    if is_wanted { text[..1].to_uppercase() + &text[1..] } else { text.into() }
}
