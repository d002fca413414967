//! A parsed JSON5 document.

use std::fmt;

/// An object's keys and values, in the order written.
pub type Entries = Vec<(String, Value)>;

/// A JSON value. Unlike JSON's own, its numbers may be infinite, as JavaScript's are.
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `null`.
    Null,
    /// `true` or `false`.
    Bool(bool),
    /// Any number.
    Number(f64),
    /// A string.
    Text(String),
    /// An array.
    List(Vec<Value>),
    /// An object.
    Object(Entries),
}

impl Value {
    /// The number, if this is one.
    pub fn as_number(&self) -> Option<f64> {
        if let Self::Number(number) = self { Some(*number) } else { None }
    }

    /// The string, if this is one.
    pub fn as_text(&self) -> Option<&str> {
        if let Self::Text(text) = self { Some(text) } else { None }
    }

    /// The keys and values, if this is an object.
    pub fn as_object(&self) -> Option<&Entries> {
        if let Self::Object(entries) = self { Some(entries) } else { None }
    }

    /// The items, if this is a list.
    pub fn as_list(&self) -> Option<&[Value]> {
        if let Self::List(items) = self { Some(items) } else { None }
    }
}

impl From<&str> for Value {
    fn from(text: &str) -> Self {
        Self::Text(text.into())
    }
}

impl From<f64> for Value {
    fn from(number: f64) -> Self {
        Self::Number(number)
    }
}

/// Short enough for a message, with control characters escaped.
impl fmt::Display for Value {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        const ITEMS_SHOWN: usize = 6;
        match self {
            Self::Null => write!(out, "null"),
            Self::Bool(flag) => write!(out, "{flag}"),
            Self::Number(number) if number.is_infinite() => {
                write!(out, "{}Infinity", if *number < 0.0 { "-" } else { "" })
            }
            Self::Number(number) if *number != 0.0 && !(1e-6..1e15).contains(&number.abs()) => {
                write!(out, "{:e}", *number)
            }
            Self::Number(number) => write!(out, "{number}"),
            Self::Text(text) => write!(out, "\"{}\"", printable(text)),
            Self::List(items) => {
                let shown = |item: &Self| if item.as_list().is_some() { "[…]".into() } else { item.to_string() };
                let head: Vec<String> = items.iter().take(ITEMS_SHOWN).map(shown).collect();
                write!(out, "[{}{}]", head.join(", "), if items.len() > ITEMS_SHOWN { ", …" } else { "" })
            }
            Self::Object(entries) => {
                let keys: Vec<String> =
                    entries.iter().take(ITEMS_SHOWN).map(|(key, _)| format!(r#""{}": …"#, printable(key))).collect();
                write!(out, "{{{}}}", keys.join(", "))
            }
        }
    }
}

/// A user's text, made safe and short for a terminal.
pub(crate) fn printable(text: &str) -> String {
    const LONGEST: usize = 80;
    let head: String = text.chars().take(LONGEST).collect();
    // Knowing which letters are printable takes tables that a small build does without.
    let escaped =
        if cfg!(feature = "text") { head.escape_debug().to_string() } else { head.escape_default().to_string() };
    escaped + if head.len() < text.len() { "…" } else { "" }
}

/// UTF-8, or UTF-16 with a byte-order mark.
#[cfg(feature = "text")]
pub(crate) fn decode_text(bytes: &[u8]) -> Result<std::borrow::Cow<'_, str>, String> {
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed || text.contains('\0') { Err("it is not UTF-8 text; save it as UTF-8".into()) } else { Ok(text) }
}
