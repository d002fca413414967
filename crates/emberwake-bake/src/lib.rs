//! Bakes an effect into a picture, a looping animation or a sprite sheet: it chooses what to show, frames it, draws it and
//! encodes it. The command and the editor both export through it.
//!
//! ```
//! use emberwake::Effect;
//! use emberwake_bake::{Format, Job, Options, Route, Silent};
//!
//! let options = Options { fps: 10.0, size: Some([64, 64]), ..Default::default() };
//! let job = Job::new(Effect::preset("explosion").unwrap(), Route::default(), options, &Silent);
//! let mut gif = Vec::new();
//! job.write(Format::Gif, &mut gif)?;
//! assert!(gif.starts_with(b"GIF89a"));
//! # Ok::<(), emberwake_bake::Error>(())
//! ```
//!
//! Messages call an option by the command's flag, such as `--size`. To tell a cancelled job from a failed one, downcast its
//! [`Error`] to [`Cancelled`].

mod canvas;
mod demo;
mod framing;
mod gif;
mod job;
mod observer;
mod playback;
mod png;
mod route;
mod sheet;
mod shot;
mod timeline;
mod viewpoint;

pub use anyhow::Error;
pub use job::{BACKGROUND, Format, Job, Options, Renderer};
pub use observer::{Cancelled, Observer, Silent};
pub use png::write_texture;
pub use route::Route;
pub use sheet::Sheet;
pub use viewpoint::Viewpoint;
// These serve the command and the editor, and are no promise to anyone else.
#[doc(hidden)]
pub use {
    demo::Demo,
    job::time_of_frame,
    playback::Playback,
    sheet::is_atlas,
    timeline::{Span, Timeline},
};
