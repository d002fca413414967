//! The settings that are one of a few names.

use super::{SettingType, declare_choice};
use crate::Value;

declare_choice! {
    /// How a picture is read between its pixels.
    pub enum Filter {
        /// Smoothly.
        #[default]
        Linear = "linear",
        /// In hard squares, for pixel art.
        Nearest = "nearest",
        /// Smoothly, and from a smaller copy when it is drawn at half its size or less, so that it does not sparkle.
        Mipmap = "mipmap",
    }
}

declare_choice! {
    /// The frame that particles live in. For any other, see [`Emitter::attach_frame`](crate::Emitter::attach_frame).
    pub enum ReferenceSpace {
        /// The emitter's: moving, turning or scaling it carries the whole cloud, as with a torch's flame.
        #[default]
        Local = "local",
        /// The world's: particles stay behind when the emitter moves, as exhaust does.
        World = "world",
    }
}

declare_choice! {
    /// How a layer of an effect starts.
    pub enum Mode {
        /// In batches, until its `duration` is over or it is stopped.
        #[default]
        Stream = "stream",
        /// All at once.
        Burst = "burst",
    }
}

/// Which way the ribbon of a 3D trail faces.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Billboard {
    /// At the camera.
    #[default]
    Spherical,
    /// At the camera, but upright. In files it is also `true`.
    Cylindrical,
    /// Along its `ribbon_normal`. In files it is `false`.
    Fixed,
}

impl SettingType for Billboard {
    fn read(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(faces_camera) => Some(if *faces_camera { Self::Cylindrical } else { Self::Fixed }),
            _ => [Self::Spherical, Self::Cylindrical].into_iter().find(|known| {
                known.write().as_text().zip(value.as_text()).is_some_and(|(a, b)| a.eq_ignore_ascii_case(b.trim()))
            }),
        }
    }

    fn write(&self) -> Value {
        match self {
            Self::Spherical => "spherical".into(),
            Self::Cylindrical => "cylindrical".into(),
            Self::Fixed => Value::Bool(false),
        }
    }

    fn describe(_: &std::ops::RangeInclusive<f64>) -> String {
        r#""spherical", "cylindrical", true or false"#.into()
    }
}
