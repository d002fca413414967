//! What a GPU renderer needs, with no GPU API: the shaders, and a draw list packed and planned for them.
//!
//! Most programs want `emberwake-wgpu`, which is built on this. The scheme needs no compute, storage buffers or
//! vertex buffers, so it runs on WebGL 2. It uses two array textures of four `u32`s a texel, both [`WIDTH`] wide and
//! at most [`LAYER_ROWS`] high:
//!
//! - The **frame** texture is written once for each list with [`Packed::pieces`]: what to draw, and whatever is new.
//! - The **resident** texture keeps records and styles. [`SCATTER_SHADER`] copies the new ones into it, so that the
//!   births of a thousand emitters still travel in one write. A great many go straight there, as [`Packed::blocks`].
//!
//! Then a renderer carries out the frame's [`Plan`]. One that has compute shaders may first [`Sort`] large emitters.

mod arrivals;
#[cfg(feature = "shaders")]
mod compile;
mod cuts;
mod frame;
mod layout;
mod packer;
mod pages;
mod patch;
mod plan;
mod planner;
mod residence;
mod shaders;
mod shape;
mod sort;

pub use crate::draw::MOST_SOLOS;
pub use cuts::Cuts;
pub use frame::{Block, Frame, Packed};
pub use layout::{LAYER_ROWS, Solo, Texel, WIDTH, quad_indices};
use layout::{LAYER_TEXELS, QUADS_PER_GROUP};
pub use packer::{OutOfRoom, Packer};
pub use plan::{Draw, Host, PATIENCE, Pass, Patch, Plan, Program, Surface, UNWHITEN, WHITEN, roomy_size};
pub use shaders::{
    Geometry, PLATE_SHADER, SCATTER_SHADER, SORT_SHADER, Shortcuts, depth_shader, drawing_shader, shortcut_shader,
};
pub use shape::{Band, Shape};
pub use sort::Sort;
