//! Effect files as text: JSON5 in, since people paste settings out of JavaScript, and plain JSON out.

use std::fmt;

use serde::{
    Deserialize, Deserializer, Serialize, Serializer,
    de::{self, DeserializeSeed, MapAccess, SeqAccess, Visitor},
};

use super::{Effect, Loaded};
use crate::{
    Error, Value, limits,
    value::{decode_text, printable},
};

impl Effect {
    /// Reads a file's contents. See [`Value::from_json5`] and [`Effect::from_value`].
    ///
    /// # Errors
    /// Theirs.
    pub fn from_json5(contents: impl AsRef<[u8]>) -> Result<Loaded, Error> {
        Self::from_value(Value::from_json5(contents)?)
    }

    /// The contents of its `.fx.json` file. See [`Effect::to_value`].
    pub fn to_json(&self) -> String {
        // Only a key that is not a string, or a failing writer, makes this fail.
        serde_json::to_string_pretty(&self.to_value()).unwrap_or_default() + "\n"
    }
}

impl Value {
    /// Parses JSON5, which includes JSON. The bytes are UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If they are none of these, or pass [`limits::FILE_BYTES`] or [`limits::NESTING`].
    pub fn from_json5(contents: impl AsRef<[u8]>) -> Result<Self, Error> {
        if contents.as_ref().len() > limits::FILE_BYTES {
            return Err(Error::FileTooLarge);
        }
        let text = decode_text(contents.as_ref()).map_err(Error::Syntax)?;
        json5::from_str(&text).map_err(|error| Error::Syntax(explained(&error, &text)))
    }
}

/// The parser's message, with what stands at the place that it names.
fn explained(error: &json5::Error, text: &str) -> String {
    if text.trim().is_empty() {
        return "it is empty".into();
    }
    let rest_of_line =
        |at: json5::Position| Some(text.lines().nth(at.line)?.chars().skip(at.column).take(24).collect());
    match error.position().and_then(rest_of_line).filter(|rest: &String| !rest.trim().is_empty()) {
        Some(rest) if rest.starts_with("Math.") || rest.starts_with(['*', '/']) => {
            format!("{error}, at `{}`; write out the number, such as 1.5708 for Math.PI / 2", printable(&rest))
        }
        Some(rest) => format!("{error}, at `{}`", printable(&rest)),
        None => error.to_string(),
    }
}

impl<'de> Deserialize<'de> for Value {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Nested(0).deserialize(deserializer)
    }
}

/// Reads a value that lies inside this many lists and objects.
#[derive(Clone, Copy)]
struct Nested(usize);

impl Nested {
    fn deeper<E: de::Error>(self) -> Result<Self, E> {
        if self.0 < limits::NESTING {
            Ok(Self(self.0 + 1))
        } else {
            Err(E::custom(format_args!("nesting is deeper than the limit of {} levels", limits::NESTING)))
        }
    }
}

impl<'de> DeserializeSeed<'de> for Nested {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        deserializer.deserialize_any(self)
    }
}

macro_rules! visit_numbers {
    ($($method:ident($number:ty)),+) => {$(
        fn $method<E>(self, number: $number) -> Result<Value, E> {
            Ok(Value::Number(number as f64))
        }
    )+};
}

impl<'de> Visitor<'de> for Nested {
    type Value = Value;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "a JSON value")
    }

    visit_numbers!(visit_i64(i64), visit_u64(u64), visit_i128(i128), visit_u128(u128), visit_f64(f64));

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_bool<E>(self, flag: bool) -> Result<Value, E> {
        Ok(Value::Bool(flag))
    }

    fn visit_str<E>(self, text: &str) -> Result<Value, E> {
        Ok(text.into())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Value, A::Error> {
        let inner = self.deeper()?;
        std::iter::from_fn(|| list.next_element_seed(inner).transpose()).collect::<Result<_, _>>().map(Value::List)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Value, A::Error> {
        let (key, inner) = (std::marker::PhantomData::<String>, self.deeper()?);
        std::iter::from_fn(|| object.next_entry_seed(key, inner).transpose())
            .collect::<Result<_, _>>()
            .map(Value::Object)
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Null => serializer.serialize_unit(),
            Self::Bool(flag) => serializer.serialize_bool(*flag),
            Self::Number(whole) if whole.fract() == 0.0 && whole.abs() < 1e18 => {
                serializer.serialize_i64(*whole as i64)
            }
            // JSON has no −Infinity, and `null` would read back as +Infinity.
            Self::Number(number) => {
                serializer.serialize_f64(if *number == f64::NEG_INFINITY { f64::MIN } else { *number })
            }
            Self::Text(text) => serializer.serialize_str(text),
            Self::List(items) => serializer.collect_seq(items),
            Self::Object(entries) => serializer.collect_map(entries.iter().map(|(key, value)| (key, value))),
        }
    }
}
