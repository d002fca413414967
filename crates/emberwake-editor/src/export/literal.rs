//! Values and names as source code. A user's text goes in only through these, so it stays text.

use emberwake::Value;

/// A string in JSON and JavaScript.
pub fn string(text: &str) -> String {
    script(&serde_json::to_string(text).unwrap_or_default())
}

/// JSON as plain ASCII that cannot close a script element.
pub fn script(json: &str) -> String {
    ascii(json).replace('<', "\\u003c")
}

/// JSON with all else escaped, so that no compiler objects to a character that turns the text's direction.
pub fn ascii(json: &str) -> String {
    let escape = |unit: u16| if unit < 127 { char::from(unit as u8).to_string() } else { format!("\\u{unit:04x}") };
    json.encode_utf16().map(escape).collect()
}

/// One line of JavaScript.
pub fn javascript(value: &Value) -> String {
    match value {
        Value::Text(text) => string(text),
        Value::List(items) => format!("[{}]", items.iter().map(javascript).collect::<Vec<_>>().join(", ")),
        Value::Object(entries) => {
            let entries: Vec<_> =
                entries.iter().map(|(key, value)| format!("{}: {}", key_of(key), javascript(value))).collect();
            format!("{{ {} }}", entries.join(", "))
        }
        Value::Null | Value::Bool(_) | Value::Number(_) => value.to_string(),
    }
}

fn key_of(key: &str) -> String {
    match key.starts_with(|letter: char| letter.is_ascii_alphabetic())
        && key.chars().all(|it| it.is_ascii_alphanumeric())
    {
        true => key.into(),
        // In brackets, even `__proto__` is an ordinary key.
        false => format!("[{}]", string(key)),
    }
}

/// The ASCII words of a name, in lower case.
pub fn words(name: &str) -> Vec<String> {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric()).filter(|word| !word.is_empty());
    words.take(6).map(str::to_ascii_lowercase).collect()
}

/// `left log` as `LeftLog`.
pub fn pascal_case(name: &str) -> String {
    words(name).iter().map(|word| word[..1].to_ascii_uppercase() + &word[1..]).collect()
}

/// A Rust string that holds `text` as it is.
pub fn raw_string(text: &str) -> String {
    let fence =
        (1..).map(|count| "#".repeat(count)).find(|fence| !text.contains(&format!("\"{fence}"))).unwrap_or_default();
    // Rust allows no longer fence.
    if fence.len() > 255 { format!("{text:?}") } else { format!("r{fence}\"{text}\"{fence}") }
}

/// A verb and the words of a title, in snake case.
pub fn function_name(verb: &str, title: &str) -> String {
    words(title).into_iter().fold(verb.into(), |name, word| name + "_" + &word)
}

/// An effect's file, as a string of Rust.
pub fn rust_json(effect: &emberwake::Effect) -> String {
    raw_string(ascii(&effect.to_json()).trim_end())
}
