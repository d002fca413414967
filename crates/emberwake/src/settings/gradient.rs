//! The stops of a gradient.

use std::ops::RangeInclusive;

use super::{SettingType, types::Item};
use crate::{Color, Value};

/// One colour of a gradient.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stop {
    /// Where it lies, from 0 to 1. Without one, it lies where it would if all stops were evenly spaced.
    pub position: Option<f64>,
    /// The colour there.
    pub color: Color,
}

impl From<Color> for Stop {
    fn from(color: Color) -> Self {
        Self { position: None, color }
    }
}

impl SettingType for Stop {
    fn read(value: &Value) -> Option<Self> {
        let Value::Object(entries) = value else { return Color::read(value).map(Self::from) };
        let field = |name: &str| entries.iter().find(|(key, _)| key == name).map(|(_, value)| value);
        let position =
            field("pos")?.as_number().filter(|position| (0.0..=1.0).contains(position) && entries.len() == 2)?;
        Some(Self { position: Some(position), color: Color::read(field("color")?)? })
    }

    fn write(&self) -> Value {
        let placed =
            |position: f64| Value::Object(vec![("pos".into(), position.into()), ("color".into(), self.color.write())]);
        self.position.map_or_else(|| self.color.write(), placed)
    }

    fn describe(_: &RangeInclusive<f64>) -> String {
        Self::PLURAL.into()
    }
}

impl Item for Stop {
    const PLURAL: &str = r#"CSS colours, or of {"pos": 0 to 1, "color": a CSS colour}"#;
}
