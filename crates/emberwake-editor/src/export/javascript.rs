//! A module for a melonJS game that has the npm package `emberwake`, with the effect's text inside it.

use super::{Code, literal, own_files};
use crate::document::Document;

pub fn code(document: &Document) -> Code {
    let own: Vec<_> = own_files(document).iter().map(|name| literal::string(name)).collect();
    let preload = if own.is_empty() {
        String::new()
    } else {
        format!("// Preload these with melonJS's loader: {}.\n", own.join(", "))
    };
    let text = format!(
        "import {{ Effect }} from \"emberwake/melonjs\";

{preload}export function add{}Effect(parent, x, y, z = 0, options = {{}}) {{
  const effect = new Effect(x, y, FILE, options);
  parent.addChild(effect, z);
  return effect;
}}

const FILE = {};
",
        literal::pascal_case(&document.title()),
        literal::script(document.work().effect.to_json().trim_end()),
    );
    Code { text, notes: Vec::new() }
}
