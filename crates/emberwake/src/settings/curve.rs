//! The keys of a curve.

use std::ops::RangeInclusive;

use super::{SettingType, types::Item};
use crate::Value;

/// One value of a curve, which runs in straight lines from key to key and holds its ends.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct CurveKey {
    /// Where it lies, from 0 to 1. Without one, it lies where it would if all keys were evenly spaced.
    pub position: Option<f64>,
    /// The value there.
    pub value: f64,
}

impl From<f64> for CurveKey {
    fn from(value: f64) -> Self {
        Self { position: None, value }
    }
}

impl SettingType for CurveKey {
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::CurveKey
    }

    fn read(value: &Value) -> Option<Self> {
        let (position, value) = read_placed(value, "value")?;
        Some(Self { position, value: value.as_number()? })
    }

    fn write(&self) -> Value {
        write_placed(self.position, "value", self.value.into())
    }

    fn describe(range: &RangeInclusive<f64>) -> String {
        Self::plural(range)
    }

    fn accepts(value: &Value, range: &RangeInclusive<f64>) -> bool {
        Self::read(value).is_some_and(|key| range.contains(&key.value))
    }
}

impl Item for CurveKey {
    fn plural(range: &RangeInclusive<f64>) -> String {
        format!(r#"numbers from {} to {}, or of {{"pos": 0 to 1, "value": such a number}}"#, range.start(), range.end())
    }
}

/// A bare value, or an object of `pos` and `key`.
pub(super) fn read_placed<'v>(value: &'v Value, key: &str) -> Option<(Option<f64>, &'v Value)> {
    let Value::Object(entries) = value else { return Some((None, value)) };
    let field = |name: &str| entries.iter().find(|(key, _)| key == name).map(|(_, value)| value);
    let position = field("pos")?.as_number().filter(|position| (0.0..=1.0).contains(position) && entries.len() == 2)?;
    Some((Some(position), field(key)?))
}

pub(super) fn write_placed(position: Option<f64>, key: &str, value: Value) -> Value {
    match position {
        Some(position) => Value::Object(vec![("pos".into(), position.into()), (key.into(), value)]),
        None => value,
    }
}
