//! What a GPU renderer needs, with no GPU API: the shaders, and a draw list packed for them.
//!
//! Most programs want `emberwake-wgpu`, which is built on this. The scheme needs no compute, storage buffers, uniforms
//! or vertex buffers, so it runs on WebGL 2. It uses two array textures of four `u32`s a texel, both [`WIDTH`] wide and
//! at most [`LAYER_ROWS`] high:
//!
//! - The **frame** texture is written once in each frame with [`Frame::texels`]: what to draw, and whatever is new.
//! - The **resident** texture keeps records and styles. [`SCATTER_SHADER`] copies the new ones into it, so that the
//!   births of a thousand emitters still travel in one write.
//!
//! Then [`PARTICLE_SHADER`] or [`RIBBON_SHADER`] draws each of [`Frame::draws`].

mod layout;
mod packer;
mod residence;

pub use layout::{LAYER_ROWS, LAYER_TEXELS, QUADS_PER_GROUP, Texel, WIDTH, quad_indices};
pub use packer::{Draw, Frame, OutOfRoom, Packer};

/// WGSL that draws particles. Group 0 binds the frame and resident textures, and group 1 a picture and its sampler.
/// The entry points are `vertex`, and `fragment` or, for a target that holds linear light, `fragment_linear`.
pub const PARTICLE_SHADER: &str =
    concat!(include_str!("layout.wgsl"), include_str!("picture.wgsl"), include_str!("particles.wgsl"));

/// WGSL that draws ribbons, with the bindings and entry points of [`PARTICLE_SHADER`]. The sampler must repeat in u.
pub const RIBBON_SHADER: &str =
    concat!(include_str!("layout.wgsl"), include_str!("picture.wgsl"), include_str!("ribbons.wgsl"));

/// WGSL that copies a frame's arrivals into one layer of the resident texture. Group 0 binds the frame texture. Draw
/// vertices `4 * layer..4 * layer + 4` as a strip, with [`Frame::runs`] instances. The entry points are `vertex` and
/// `fragment`.
pub const SCATTER_SHADER: &str = concat!(include_str!("layout.wgsl"), include_str!("scatter.wgsl"));
