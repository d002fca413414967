//! Draws an emberwake [`DrawList`](emberwake::DrawList) with wgpu, on the game's device and in the game's pass.
//!
//! Particles are posed in the vertex shader, only new ones are uploaded, and neighbouring emitters, or trails, with one
//! picture and blend mode are one draw call. It needs nothing beyond WebGL 2's limits.
//!
//! ```
//! use emberwake::{Camera, DrawList, Effect, Player};
//! use emberwake_wgpu::{Renderer, View, wgpu};
//! # let gpu = emberwake_wgpu::Offscreen::new()?;
//! # let (device, queue) = (gpu.device(), gpu.queue());
//! # let screen = device.create_texture(&wgpu::TextureDescriptor {
//! #     label: None, size: wgpu::Extent3d { width: 640, height: 360, depth_or_array_layers: 1 }, mip_level_count: 1,
//! #     sample_count: 1, dimension: wgpu::TextureDimension::D2, format: wgpu::TextureFormat::Bgra8Unorm,
//! #     usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC, view_formats: &[],
//! # }).create_view(&Default::default());
//!
//! let mut renderer = Renderer::new(device, queue);
//! let mut view = View::new(wgpu::TextureFormat::Bgra8Unorm);
//! let mut fire = Player::new(&Effect::preset("campfire").unwrap())?;
//!
//! // In each frame:
//! fire.update(1.0 / 60.0);
//! let mut list = DrawList::new(&Camera::flat([640, 360]));
//! fire.draw(&mut list);
//! let mut encoder = device.create_command_encoder(&Default::default());
//! renderer.prepare(&mut view, &mut encoder, &list)?;
//! view.render(&mut encoder, &screen)?; // or, in a pass of your own, `view.draw(&mut pass)`
//! queue.submit([encoder.finish()]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The crate's `examples` are whole programs, and [`Offscreen`] draws with no window.
//!
//! # Features
//!
//! - `wgpu-30` (default): all of the above, with wgpu's own default features.
//! - `wgpu-29`: the same renderer in the module `v29`, with whichever backends the game turns on.

#[cfg(all(feature = "wgpu-30", not(target_family = "wasm")))]
mod offscreen;
#[cfg(feature = "wgpu-29")]
pub mod v29;
#[cfg(feature = "wgpu-30")]
mod v30;

#[cfg(all(feature = "wgpu-30", not(target_family = "wasm")))]
pub use offscreen::Offscreen;
#[cfg(feature = "wgpu-30")]
pub use {
    v30::shared::{Alpha, Attachments, Error, Renderer, Stats, Target, View},
    wgpu,
};
