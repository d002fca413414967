//! The settings that are one of a few names.

use super::{SettingType, declare::position_among, declare_choice};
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

declare_choice! {
    /// Where particles are born. `width`, `height` and `depth` give its size.
    pub enum SpawnShape {
        /// Anywhere in a rectangle or a box.
        #[default]
        Box = "box",
        /// Anywhere in an ellipse. It lies on the ground if its depth exceeds its height.
        Circle = "circle",
        /// On that ellipse's outline.
        Ring = "ring",
        /// On a line along x.
        Line = "line",
        /// On a rectangle's outline, or a box's twelve edges.
        BoxEdge = "boxEdge",
        /// Anywhere in an ellipsoid. A depth of 0 counts as the width.
        Sphere = "sphere",
        /// Anywhere in a cone that opens from the emitter along its aim, as long as `height` and as wide as `width`. With
        /// no depth it is a triangle.
        Cone = "cone",
        /// On the lines through `points`.
        Polyline = "polyline",
        /// On the pixels of `shape_image` that are at least half opaque.
        Picture = "picture",
    }
}

declare_choice! {
    /// What gives a particle its direction at launch.
    pub enum Direction {
        /// `angle` and `elevation`.
        #[default]
        Aimed = "aimed",
        /// The way from the emitter to its place of birth. From a line, it is up.
        Radial = "radial",
        /// Clockwise round the emitter, or along a shape of lines.
        Tangential = "tangential",
    }
}

declare_choice! {
    /// How a sprite stands in 3D. Under a [flat camera](crate::Camera::flat), all face it.
    pub enum Facing {
        /// Square to the camera.
        #[default]
        Camera = "camera",
        /// Turned to the camera, but standing on the y axis, as a flame does.
        Upright = "upright",
        /// Lying on the ground, as a ripple does.
        Flat = "flat",
        /// Turned to the camera, but with its right side along its velocity, as a tracer is.
        Velocity = "velocity",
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
    #[cfg(feature = "text")]
    fn kind() -> crate::Kind {
        crate::Kind::Choice(vec![
            (Self::Spherical.write(), "At the camera."),
            (Self::Cylindrical.write(), "At the camera, but upright."),
            (Self::Fixed.write(), "Along its `ribbonNormal`."),
        ])
    }

    fn read(value: &Value) -> Option<Self> {
        match value {
            Value::Bool(faces_camera) => Some(if *faces_camera { Self::Cylindrical } else { Self::Fixed }),
            _ => position_among(&["spherical", "cylindrical"], value.as_text()?)
                .map(|at| [Self::Spherical, Self::Cylindrical][at]),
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
