//! How each type of setting is read, written and described.

use std::ops::RangeInclusive;

use super::{
    SettingType,
    nested::{Nested, OnUnknown},
};
use crate::{Color, Error, Value};

type Range = RangeInclusive<f64>;

fn span(range: &Range) -> String {
    if range.start().is_finite() { format!(" from {} to {}", range.start(), range.end()) } else { String::new() }
}

impl SettingType for f64 {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Number
    }

    /// `null` is what `JSON.stringify` makes of `Infinity`. The range says whether that is welcome.
    fn read(value: &Value) -> Option<Self> {
        if *value == Value::Null { Some(Self::INFINITY) } else { value.as_number() }
    }

    fn write(&self) -> Value {
        Value::Number(*self)
    }

    fn describe(range: &Range) -> String {
        format!("a number{}", span(range))
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        Self::read(value).is_some_and(|number| range.contains(&number))
    }
}

/// A count, which rounds up.
impl SettingType for u32 {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Count
    }

    fn read(value: &Value) -> Option<Self> {
        Some(value.as_number()?.ceil() as Self)
    }

    fn write(&self) -> Value {
        Value::Number(f64::from(*self))
    }

    fn describe(range: &Range) -> String {
        f64::describe(range)
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        f64::accepts(value, range)
    }
}

/// A whole number that may be left out.
impl SettingType for Option<u32> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Count.optional()
    }

    fn read(value: &Value) -> Option<Self> {
        Some(u32::read(value))
    }

    fn write(&self) -> Value {
        self.map_or(Value::Null, |number| number.write())
    }

    fn describe(range: &Range) -> String {
        format!("a whole number{}", span(range))
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        *value == Value::Null || is_whole_within(value, range)
    }
}

fn is_whole_within(value: &Value, range: &Range) -> bool {
    value.as_number().is_some_and(|number| number.fract() == 0.0 && range.contains(&number))
}

impl SettingType for bool {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Flag
    }

    fn read(value: &Value) -> Option<Self> {
        if let Value::Bool(flag) = value { Some(*flag) } else { None }
    }

    fn write(&self) -> Value {
        Value::Bool(*self)
    }

    fn describe(_: &Range) -> String {
        "true or false".into()
    }
}

/// What may be left out, as `null` says in a file.
trait Optional: SettingType {}

impl Optional for f64 {}
impl Optional for Color {}
impl Optional for String {}
impl<T: Nested> Optional for Box<T> {}

impl<T: Optional> SettingType for Option<T> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        T::kind().optional()
    }

    fn read(value: &Value) -> Option<Self> {
        if *value == Value::Null { Some(None) } else { T::read(value).map(Some) }
    }

    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, T::write)
    }

    fn describe(range: &Range) -> String {
        T::describe(range)
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        *value == Value::Null || T::accepts(value, range)
    }

    fn inner_fault(value: &Value) -> Option<Error> {
        T::inner_fault(value)
    }

    fn each_unknown(&self, path: &str, each: &mut OnUnknown) {
        self.iter().for_each(|item| item.each_unknown(path, each));
    }
}

/// A curve.
impl SettingType for Vec<f64> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Number.list()
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_list()?.iter().map(Value::as_number).collect()
    }

    fn write(&self) -> Value {
        Value::List(self.iter().map(f64::write).collect())
    }

    fn describe(range: &Range) -> String {
        format!("a list of numbers{}", span(range))
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        Self::read(value).is_some_and(|numbers| numbers.iter().all(|number| range.contains(number)))
    }
}

impl SettingType for String {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Text
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_text().map(Self::from)
    }

    fn write(&self) -> Value {
        self.as_str().into()
    }

    fn describe(_: &Range) -> String {
        "a name in quotes".into()
    }
}

impl SettingType for Color {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Color
    }

    fn read(value: &Value) -> Option<Self> {
        value.as_text()?.parse().ok()
    }

    fn write(&self) -> Value {
        Value::Text(self.to_string())
    }

    fn describe(_: &Range) -> String {
        Self::EXPECTED.into()
    }
}

/// What a list can hold.
pub(super) trait Item: SettingType {
    fn plural(range: &Range) -> String;

    fn accepts_item(value: &Value, range: &Range) -> bool {
        Self::accepts(value, range)
    }
}

impl Item for Color {
    fn plural(_: &Range) -> String {
        "CSS colours".into()
    }
}

impl Item for [f64; 3] {
    fn plural(range: &Range) -> String {
        format!("points [x, y] or [x, y, z]{}", span(range))
    }
}

impl Item for u32 {
    fn plural(_: &Range) -> String {
        "whole numbers from 0 up".into()
    }

    fn accepts_item(value: &Value, range: &Range) -> bool {
        is_whole_within(value, range)
    }
}

/// A list that may be left out, but not left empty.
impl<T: Item> SettingType for Option<Vec<T>> {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        T::kind().list().optional()
    }

    fn read(value: &Value) -> Option<Self> {
        match value {
            Value::Null => Some(None),
            _ => value.as_list()?.iter().map(T::read).collect::<Option<_>>().map(Some),
        }
    }

    fn write(&self) -> Value {
        self.as_ref().map_or(Value::Null, |items| Value::List(items.iter().map(T::write).collect()))
    }

    fn describe(range: &Range) -> String {
        format!("a non-empty list of {}", T::plural(range))
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        let full = |items: &[Value]| !items.is_empty() && items.iter().all(|item| T::accepts_item(item, range));
        *value == Value::Null || value.as_list().is_some_and(full)
    }
}

/// One number for each axis. z may be left out.
impl<const N: usize> SettingType for [f64; N] {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Axes(N)
    }

    fn read(value: &Value) -> Option<Self> {
        let numbers = Vec::<f64>::read(value).filter(|numbers| (2..=N).contains(&numbers.len()))?;
        Some(std::array::from_fn(|axis| numbers.get(axis).copied().unwrap_or(0.0)))
    }

    fn write(&self) -> Value {
        Value::List(self.map(Value::Number).into())
    }

    fn describe(range: &Range) -> String {
        format!("a list [x, y{}] of numbers{}", if N > 2 { ", z" } else { "" }, span(range))
    }

    fn accepts(value: &Value, range: &Range) -> bool {
        Self::read(value).is_some_and(|axes| axes.iter().all(|number| range.contains(number)))
    }
}
