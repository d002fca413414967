//! The render pass that a view is made for.

use wgpu::TextureFormat;

use super::wgpu;

/// What a render pass draws into: one colour target, and perhaps a depth buffer.
///
/// A format such as `Bgra8Unorm` blends sRGB values, as a browser's canvas does and as effects are tuned. An `Srgb` or
/// float format blends linear light, and a float one keeps light above 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Target {
    pub(crate) format: TextureFormat,
    pub(crate) depth: Option<(TextureFormat, wgpu::CompareFunction)>,
    pub(crate) samples: u32,
    pub(crate) is_opaque: bool,
    pub(crate) holds_linear_light: bool,
    pub(crate) tests_everything: bool,
}

impl Target {
    /// With a depth buffer, which is tested and never written. `visible` is `LessEqual` for the usual kind and
    /// `GreaterEqual` for reversed z. Make the camera with [`Axes::camera`](emberwake::Axes::camera), so that effects
    /// have the same depths as the game.
    #[must_use]
    pub fn with_depth(self, format: TextureFormat, visible: wgpu::CompareFunction) -> Self {
        Self { depth: Some((format, visible)), ..self }
    }

    /// With MSAA.
    #[must_use]
    pub fn with_samples(self, samples: u32) -> Self {
        Self { samples, ..self }
    }

    /// Says that its alpha is 1 all over, or means nothing. Otherwise it is taken to hold premultiplied colour that may be
    /// transparent, on which `multiply` takes three draw calls.
    #[must_use]
    pub fn opaque(self) -> Self {
        Self { is_opaque: true, ..self }
    }

    /// Says whether it holds linear light or sRGB values, where its format would suggest the other.
    #[must_use]
    pub fn with_linear_light(self, holds_linear_light: bool) -> Self {
        Self { holds_linear_light: holds_linear_light || self.format.is_srgb(), ..self }
    }

    /// Tests even what has no depth of its own. That lies at the least depth of the viewport, so a 2D game can put each
    /// effect at the depth of its layer.
    #[must_use]
    pub fn testing_everything(self) -> Self {
        Self { tests_everything: true, ..self }
    }

    pub(crate) fn is_hdr(self) -> bool {
        matches!(self.format, TextureFormat::Rg11b10Ufloat | TextureFormat::Rgba16Float | TextureFormat::Rgba32Float)
    }

    /// A plate blends as the target does, so that a post effect changes nothing else.
    pub(crate) fn of_plates(self) -> Self {
        let format = match self.holds_linear_light {
            _ if self.is_hdr() => TextureFormat::Rgba16Float,
            true => TextureFormat::Rgba8UnormSrgb,
            false => TextureFormat::Rgba8Unorm,
        };
        Self::from(format).with_linear_light(self.holds_linear_light)
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        let is_opaque = format.components() < 4;
        let target =
            Self { format, depth: None, samples: 1, is_opaque, holds_linear_light: false, tests_everything: false };
        target.with_linear_light(target.is_hdr())
    }
}
