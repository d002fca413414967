//! What can go wrong on the GPU.

use super::wgpu;

/// Why a frame could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// More is in view than the GPU's textures hold.
    #[error(transparent)]
    OutOfRoom(#[from] emberwake::gpu::OutOfRoom),
    /// A picture is empty, or larger than the device's textures.
    #[error("a picture of {}x{} does not fit this GPU, whose textures are 1 to {limit} px a side", size[0], size[1])]
    PictureSize {
        /// Its width and height.
        size: [u32; 2],
        /// The longest side that the device takes.
        limit: u32,
    },
    /// The driver refused a user's shader, or a target that it cannot draw or blend into.
    #[error("the GPU refused a pipeline: {0}")]
    Pipeline(String),
    /// A game's texture cannot be shown.
    #[error("the texture cannot be imported: {0}")]
    Import(&'static str),
    /// An effect shows a texture that this renderer did not import.
    #[error("an effect shows a texture that another renderer imported; call `reimport` on this one")]
    ForeignTexture,
    /// What was lent as the scene's depth cannot be read as that.
    #[error("the scene's depth must have a depth format, and the usage TEXTURE_BINDING")]
    SceneDepth,
    /// The textures to draw into do not suit the view.
    #[error("the attachments do not suit the view: {0}")]
    Attachments(&'static str),
    /// The system has no driver that wgpu can use.
    #[error("no GPU was found: install a Vulkan, Metal, DirectX 12 or OpenGL driver, or draw in software")]
    NoAdapter(#[from] wgpu::RequestAdapterError),
    /// The driver refused to open a device.
    #[error("the GPU could not be opened")]
    NoDevice(#[from] wgpu::RequestDeviceError),
    /// The device was lost before a picture came back from it.
    #[error("the picture could not be read back from the GPU: {0}")]
    ReadBack(String),
}
