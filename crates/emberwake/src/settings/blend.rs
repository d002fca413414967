//! Blend modes, and the fixed-function blending that draws them.

use super::declare_choice;

declare_choice! {
    /// How a particle's or a ribbon's colour meets what is already drawn. The formulas are those of a browser's canvas.
    pub enum BlendMode {
        /// Covers it.
        #[default]
        Normal = "normal",
        /// Adds light to it.
        Additive = "additive" | "add" | "lighter",
        /// Darkens it, as coloured glass does.
        Multiply = "multiply",
        /// Lightens it, nearing white more gently than additive does.
        Screen = "screen",
        /// Inverts it where the colour is light, with less contrast than `Difference`.
        Exclusion = "exclusion",
        /// Overwrites it, alpha too, over a sprite's whole rectangle.
        None = "none",
        /// Keeps the darker of the two, in each channel.
        Darken = "darken",
        /// Keeps the lighter of the two, in each channel.
        Lighten = "lighten",
        /// Takes the darker of the two from the lighter.
        Difference = "difference",
        /// Multiplies where the colour is dark, and screens where it is light.
        HardLight = "hard-light",
        /// Multiplies where the backdrop is dark, and screens where it is light.
        Overlay = "overlay",
        /// Brightens it, and leaves black alone.
        ColorDodge = "color-dodge",
        /// Darkens it, and leaves white alone.
        ColorBurn = "color-burn",
        /// A gentler `HardLight`.
        SoftLight = "soft-light",
    }
}

impl BlendMode {
    /// Whether two particles give another picture when they swap places. Only then is sorting worth its cost.
    #[inline]
    pub(crate) fn depends_on_order(self) -> bool {
        !matches!(self, Self::Additive | Self::Multiply | Self::Screen | Self::Exclusion)
    }

    /// Whether no fixed-function blend can express it. The emitter or trail is then drawn normally on a
    /// [`Plate`](crate::render::Plate), which is blended once.
    #[inline]
    pub fn reads_backdrop(self) -> bool {
        self as u8 >= Self::Darken as u8
    }

    /// Whether black changes nothing.
    pub(crate) fn ignores_black(self) -> bool {
        use BlendMode::{Additive, ColorDodge, Difference, Exclusion, Lighten, Screen};
        matches!(self, Additive | Screen | Exclusion | Lighten | Difference | ColorDodge)
    }

    /// The fixed-function blend for premultiplied colour. A mode that [reads the backdrop](Self::reads_backdrop) gives
    /// that of `Normal`, and that of `Multiply` is exact only on an opaque backdrop.
    pub fn blending(self) -> Blending {
        use BlendFactor::{Backdrop, One, OneMinusBackdrop, OneMinusSource, OneMinusSourceAlpha, Zero};
        let over = [One, OneMinusSourceAlpha];
        let (color, alpha) = match self {
            Self::Additive => ([One, One], [One, One]),
            Self::Multiply => ([Backdrop, OneMinusSourceAlpha], over),
            Self::Screen => ([One, OneMinusSource], over),
            Self::Exclusion => ([OneMinusBackdrop, OneMinusSource], over),
            Self::None => ([One, Zero], [One, Zero]),
            _ => (over, over),
        };
        Blending { color, alpha, subtracts: false }
    }
}

/// A GPU's blend state: the source times one factor, plus the backdrop times another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blending {
    /// The factors on the source's and on the backdrop's colour.
    pub color: [BlendFactor; 2],
    /// The same for alpha.
    pub alpha: [BlendFactor; 2],
    /// The source's colour is taken from the backdrop's instead. No blend mode does this.
    pub subtracts: bool,
}

/// A factor of a [`Blending`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum BlendFactor {
    /// 0.
    Zero,
    /// 1.
    One,
    /// 1 less the source's own channel.
    OneMinusSource,
    /// 1 less the source's alpha.
    OneMinusSourceAlpha,
    /// The backdrop's own channel.
    Backdrop,
    /// 1 less the backdrop's own channel.
    OneMinusBackdrop,
    /// 1 less the backdrop's alpha.
    OneMinusBackdropAlpha,
}
