//! A Rust function that plays the effect, with the effect's text inside it.

use super::{Code, literal, own_files};
use crate::document::Document;

pub fn code(document: &Document) -> Code {
    let effect = &document.work().effect;
    let has_files = !own_files(document).is_empty();
    let name = literal::function_name("play", &document.title());
    let json = literal::rust_json(effect);
    let (signature, body) = match has_files {
        false => ("() -> Result<emberwake::Player, emberwake::Error>", "emberwake::Player::new(&emberwake::Effect::from_json5(EFFECT)?.effect)"),
        true => (
            "(folder: &std::path::Path) -> Result<emberwake::Player, Box<dyn std::error::Error>>",
            "let (mut effect, place) = (emberwake::Effect::from_json5(EFFECT)?.effect, folder.join(\"effect.fx.json\"));
    emberwake_files::load_pictures(&mut effect, &place)?;
    emberwake_files::load_shaders(&mut effect, &place)?;
    Ok(emberwake::Player::new(&effect)?)",
        ),
    };
    let text = format!(
        "/// In each frame, call the player's `update` and `draw`. For more of the same, call its `instance`.
pub fn {name}{signature} {{
    const EFFECT: &str = {json};
    {body}
}}
"
    );
    let note = "It needs the crate emberwake-files, and finds your pictures and shaders in the folder that you pass.";
    Code { text, notes: has_files.then(|| note.into()).into_iter().collect() }
}
