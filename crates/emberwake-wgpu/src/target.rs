//! The render pass that a view is made for.

use wgpu::TextureFormat;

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

    pub(crate) fn is_hdr(self) -> bool {
        matches!(self.format, TextureFormat::Rg11b10Ufloat | TextureFormat::Rgba16Float | TextureFormat::Rgba32Float)
    }

    pub(crate) fn holds_linear_light(self) -> bool {
        self.format.is_srgb() || self.is_hdr()
    }

    /// A plate blends as the target does, so that a post effect changes nothing else.
    pub(crate) fn of_plates(self) -> Self {
        match self.holds_linear_light() {
            true if self.is_hdr() => TextureFormat::Rgba16Float.into(),
            true => TextureFormat::Rgba8UnormSrgb.into(),
            false => TextureFormat::Rgba8Unorm.into(),
        }
    }
}

impl From<TextureFormat> for Target {
    fn from(format: TextureFormat) -> Self {
        Self { format, depth: None, samples: 1, is_opaque: format.components() < 4 }
    }
}
