//! The render pass that a renderer is made for.

/// What a render pass draws into: one colour target with one sample, and perhaps a depth buffer.
///
/// A format such as `Bgra8Unorm` blends sRGB values, as a browser's canvas does and as effects are tuned. An `Srgb` or
/// float format blends linear light.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Target {
    pub(crate) format: wgpu::TextureFormat,
    pub(crate) depth: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
}

impl Target {
    /// With a depth buffer, which is tested and never written. `visible` is `LessEqual` for the usual kind and
    /// `GreaterEqual` for reversed z. Give the camera the same [depth range](emberwake::Camera::with_depth_range).
    #[must_use]
    pub fn with_depth(self, format: wgpu::TextureFormat, visible: wgpu::CompareFunction) -> Self {
        Self { depth: Some((format, visible)), ..self }
    }
}

impl From<wgpu::TextureFormat> for Target {
    fn from(format: wgpu::TextureFormat) -> Self {
        Self { format, depth: None }
    }
}
