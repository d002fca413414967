//! What can go wrong on the GPU.

/// Why a frame could not be drawn.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// More particles are in view than the GPU's textures hold.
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
