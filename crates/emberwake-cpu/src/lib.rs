//! Draws an emberwake [`DrawList`](emberwake::DrawList) in software, with no driver and no window.
//!
//! ```
//! use emberwake::{Camera, Color, DrawList, Emitter};
//! use emberwake_cpu::{Pixmap, Renderer};
//!
//! let mut emitter = Emitter::new(Default::default())?;
//! emitter.burst()?;
//! let mut list = DrawList::new(&Camera::flat([64, 64]));
//! emitter.draw(&mut list);
//!
//! let mut picture = Pixmap::new([64, 64], Color::BLACK)?;
//! Renderer::new().render(&list, &mut picture)?;
//! assert_eq!(picture.pixels()[32 * 64 + 32], [255; 4]);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A sprite covers the pixels whose centres it holds, and a ribbon's edges are anti-aliased. Blending is on premultiplied
//! sRGB bytes, as on a browser's canvas. The picture is the same on any number of threads. It draws every blend mode and
//! post effect, but has no depth buffer and cannot run a user's WGSL.
//!
//! # Features
//!
//! - `threads` (default): shares large frames out over rayon's thread pool.

mod band;
mod bins;
mod pictures;
mod pixmap;
mod plate;
mod quad;
mod rasteriser;
mod renderer;
mod shade;
mod strokes;
mod texels;
mod triangle;
mod workers;

pub use pixmap::Pixmap;
pub use renderer::{NeedsGpu, Renderer};
