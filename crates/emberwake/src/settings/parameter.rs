//! Named values: those that a shader is given, and those that a game sets on an effect.

use std::ops::RangeInclusive;

use crate::{Color, Error, Value, limits, settings::SettingType, value::printable};

/// The value of a parameter of an [`Effect`](crate::Effect) or a [`Shader`](crate::Shader), with its type in WGSL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Parameter {
    /// An `f32`.
    Number(f64),
    /// A `vec2<f32>`.
    Pair([f64; 2]),
    /// A `vec3<f32>`.
    Triple([f64; 3]),
    /// A `vec4<f32>`.
    Quadruple([f64; 4]),
    /// A `vec4<f32>`: sRGB with straight alpha.
    Color(Color),
}

macro_rules! conversions {
    ($($variant:ident($type:ty)),+) => {$(
        impl From<$type> for Parameter {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        }
    )+};
}
conversions!(Number(f64), Pair([f64; 2]), Triple([f64; 3]), Quadruple([f64; 4]), Color(Color));

impl From<f32> for Parameter {
    fn from(value: f32) -> Self {
        Self::Number(value.into())
    }
}

const EXPECTED: &str = "a number, a list of 2 to 4 numbers or a CSS colour";

impl Parameter {
    /// Its numbers, and how many of them count.
    pub(crate) fn numbers(self) -> ([f32; 4], usize) {
        let (numbers, count) = match self {
            Self::Number(x) => ([x, 0.0, 0.0, 0.0], 1),
            Self::Pair([x, y]) => ([x, y, 0.0, 0.0], 2),
            Self::Triple([x, y, z]) => ([x, y, z, 0.0], 3),
            Self::Quadruple(numbers) => (numbers, 4),
            Self::Color(color) => return (color.0, 4),
        };
        (numbers.map(|number| number as f32), count)
    }

    /// The name goes into WGSL, so it must be a name and nothing more.
    pub(crate) fn check(self, name: &str) -> Result<(), Error> {
        let is_word = name.chars().all(|letter| letter.is_ascii_alphanumeric() || letter == '_');
        if !is_word || !name.starts_with(|letter: char| letter.is_ascii_alphabetic()) {
            let (key, value) = (printable(name), "the name of a parameter".into());
            return Err(Error::Invalid { key, value, expected: "a letter, then letters, digits and _".into() });
        }
        if self.numbers().0.iter().all(|number| number.is_finite()) {
            return Ok(());
        }
        Err(Error::invalid(name, &self.write(), "finite"))
    }

    /// Reads the parameter `name` as a file holds it.
    ///
    /// # Errors
    /// If the name is not a word, or the value is of none of the five types or is not finite.
    pub fn read(name: &str, value: &Value) -> Result<Self, Error> {
        let read = match (value, Vec::<f64>::read(value).as_deref()) {
            (Value::Number(number), _) => Some(Self::Number(*number)),
            (_, Some(&[x, y])) => Some(Self::Pair([x, y])),
            (_, Some(&[x, y, z])) => Some(Self::Triple([x, y, z])),
            (_, Some(&[x, y, z, w])) => Some(Self::Quadruple([x, y, z, w])),
            _ => Color::read(value).map(Self::Color),
        };
        let read = read.ok_or_else(|| Error::invalid(printable(name), value, EXPECTED))?;
        read.check(name).map(|()| read)
    }

    pub(crate) fn write(self) -> Value {
        match self {
            Self::Number(number) => number.into(),
            Self::Pair(numbers) => numbers.to_vec().write(),
            Self::Triple(numbers) => numbers.to_vec().write(),
            Self::Quadruple(numbers) => numbers.to_vec().write(),
            Self::Color(color) => color.write(),
        }
    }
}

impl SettingType for Vec<(String, Parameter)> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Parameters
    }

    fn read(value: &Value) -> Option<Self> {
        let entries = value.as_object().filter(|entries| entries.len() <= limits::PARAMETERS)?;
        entries.iter().map(|(name, value)| Some((name.clone(), Parameter::read(name, value).ok()?))).collect()
    }

    fn write(&self) -> Value {
        Value::Object(self.iter().map(|(name, value)| (name.clone(), value.write())).collect())
    }

    fn describe(_: &RangeInclusive<f64>) -> String {
        format!("an object of up to {} names, each with {EXPECTED}", limits::PARAMETERS)
    }

    fn inner_fault(value: &Value) -> Option<Error> {
        value.as_object()?.iter().find_map(|(name, value)| Some(Parameter::read(name, value).err()?.within(".")))
    }
}
