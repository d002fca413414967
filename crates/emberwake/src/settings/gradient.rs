//! The stops of a gradient.

use std::ops::RangeInclusive;

use super::{
    SettingType,
    curve::{read_placed, write_placed},
    types::Item,
};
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
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Stop
    }

    fn read(value: &Value) -> Option<Self> {
        let (position, color) = read_placed(value, "color")?;
        Some(Self { position, color: Color::read(color)? })
    }

    fn write(&self) -> Value {
        write_placed(self.position, "color", self.color.write())
    }

    fn describe(range: &RangeInclusive<f64>) -> String {
        Self::plural(range)
    }
}

impl Item for Stop {
    fn plural(_: &RangeInclusive<f64>) -> String {
        r#"CSS colours, or of {"pos": 0 to 1, "color": a CSS colour}"#.into()
    }
}
