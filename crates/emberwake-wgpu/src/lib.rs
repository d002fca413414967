//! Draws an emberwake [`DrawList`](emberwake::DrawList) with wgpu, on the caller's device and in the caller's pass.
//!
//! Particles are posed in the vertex shader, only new ones are uploaded, and neighbouring emitters, or trails, with one texture
//! and blend mode are one draw call. It needs nothing beyond WebGL 2's limits.
//!
//! ```
//! use emberwake::{DrawList, Emitter};
//! use emberwake_wgpu::{Renderer, wgpu};
//!
//! fn draw(renderer: &mut Renderer, list: &DrawList, mut encoder: wgpu::CommandEncoder, pass: &wgpu::RenderPassDescriptor)
//! -> Result<wgpu::CommandBuffer, emberwake_wgpu::Error> {
//!     renderer.prepare(&mut encoder, list)?;
//!     renderer.draw(&mut encoder.begin_render_pass(pass));
//!     Ok(encoder.finish())
//! }
//! ```
//!
//! The crate's `examples` are whole programs, and [`Offscreen`] draws with no window.

mod data_texture;
mod error;
#[cfg(not(target_family = "wasm"))]
mod offscreen;
mod pictures;
mod pipelines;
mod renderer;
mod target;

pub use error::Error;
#[cfg(not(target_family = "wasm"))]
pub use offscreen::Offscreen;
pub use renderer::{Renderer, Stats};
pub use target::Target;
pub use wgpu;
