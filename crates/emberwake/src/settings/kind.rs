//! The shape of a setting's value, from which a tool can build its control.

use std::ops::RangeInclusive;

use super::Setting;
use crate::Value;

/// What a [`Setting`] holds, as a file would.
///
/// ```
/// use emberwake::{EmitterSettings, Kind};
///
/// let tints = EmitterSettings::ALL.iter().find(|setting| setting.key == "tintOverLife").unwrap();
/// assert_eq!(tints.field().kind, Kind::Optional(Box::new(Kind::List(Box::new(Kind::Color)))));
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    /// `true` or `false`.
    Flag,
    /// A number within the setting's range.
    Number,
    /// The same, but whole.
    Count,
    /// A name.
    Text,
    /// A CSS colour.
    Color,
    /// One of these values, each with what it means.
    Choice(Vec<(Value, &'static str)>),
    /// A number for each of so many axes.
    Axes(usize),
    /// A [`CurveKey`](crate::CurveKey): a number, or `{"pos", "value"}`.
    CurveKey,
    /// A [`Stop`](crate::Stop): a colour, or `{"pos", "color"}`.
    Stop,
    /// An object of names, each with a [`Parameter`](crate::Parameter).
    Parameters,
    /// An object with settings of its own.
    Object(Vec<Field>),
    /// An object whose `type` is one of these keys. Each has the kind [`Object`](Self::Object).
    Typed(Vec<Field>),
    /// A list.
    List(Box<Kind>),
    /// That, or `null`.
    Optional(Box<Kind>),
}

/// A [`Setting`] apart from the struct that holds it.
#[derive(Clone, Debug, PartialEq)]
pub struct Field {
    /// Its name in effect files.
    pub key: &'static str,
    /// The unit of its numbers, or nothing.
    pub unit: &'static str,
    /// The range of its numbers or, for a list of objects, of its length.
    pub range: RangeInclusive<f64>,
    /// What it does.
    pub help: &'static str,
    /// What it holds.
    pub kind: Kind,
    /// Its value when a file leaves it out.
    pub default: Value,
}

impl<S: Default> Setting<S> {
    /// All that its declaration says.
    pub fn field(&self) -> Field {
        let Self { key, unit, help, .. } = *self;
        Field {
            key,
            unit,
            help,
            range: self.range.clone(),
            kind: (self.rules.kind)(),
            default: self.get(&S::default()),
        }
    }
}

impl Field {
    /// One of the choices of [`Kind::Typed`].
    pub(crate) fn of_type(key: &'static str, help: &'static str, kind: Kind) -> Self {
        let default = Value::Object(vec![("type".into(), key.into())]);
        Self { key, unit: "", range: 0.0..=0.0, help: help.trim_ascii(), kind, default }
    }
}

impl Kind {
    pub(crate) fn list(self) -> Self {
        Self::List(Box::new(self))
    }

    pub(crate) fn optional(self) -> Self {
        Self::Optional(Box::new(self))
    }
}
