//! The renderer. It is compiled once for each version of wgpu, which the module above supplies.

mod call;
mod data;
mod data_texture;
mod error;
mod layouts;
mod patience;
pub(crate) mod pictures;
mod pipelines;
mod prepasses;
mod recorder;
mod renderer;
mod scratch;
mod solos;
mod sorter;
mod target;
pub(crate) mod textures;
mod upload;
mod view;

pub use error::Error;
pub use renderer::{Alpha, Renderer};
pub use target::Target;
pub use view::{Attachments, Stats, View};

use super::{belt, wgpu};
