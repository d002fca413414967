//! Particle effects and motion trails for games. This crate is the engine: it has no files, no GPU and no clock.
//!
//! Data flows one way: settings → an [`Emitter`] or a [`Trail`] → [`DrawList`] → a renderer (`emberwake-wgpu` or
//! `emberwake-cpu`). An [`Effect`] is several of them as an artist saves them, and a [`Player`] plays one. A [`Scene`]
//! adds parents and ordering for programs that have none.
//!
//! ```
//! use emberwake::{Camera, DrawList, Effect, Player};
//!
//! let mut fire = Player::new(&Effect::preset("campfire").unwrap())?;
//! fire.update(2.0);
//!
//! let mut list = DrawList::new(&Camera::flat([320, 480]));
//! fire.draw(&mut list);
//! assert!(!list.batches().is_empty());
//! # Ok::<(), emberwake::Error>(())
//! ```
//!
//! x points right, y down and z into the screen. Lengths are pixels, angles are radians, and a tick is 1/60 s.
//! Warnings that arise while playing go to the [`log`] crate.
//!
//! # Features
//!
//! - `text` (default): reading and writing effect files, the presets, and the [`Kind`] of each setting.
//! - `shaders`: `Shader::new`, which compiles WGSL with naga. The crates that read files or draw on a GPU turn it on.
//! - `solos` (default): gives a large emitter [a draw of its own](Batch::solo), which a GPU can sort. `emberwake-wgpu` turns
//!   it on.
//! - `threads` (default): shares the forces and collisions of a large emitter out over rayon's thread pool.

mod axes;
mod bounds;
mod bunches;
mod camera;
mod color;
mod draw;
mod effect;
mod emitter;
mod error;
pub mod gpu;
mod id;
mod lanes;
pub mod limits;
mod particle;
mod physics;
mod prefetch;
mod ramp;
pub mod render;
mod ribbon;
mod scene;
mod settings;
mod shader;
mod store;
mod texture;
mod thrift;
mod time;
mod trail;
mod transform;
mod value;

pub use axes::Axes;
pub use bounds::Bounds;
pub use camera::Camera;
pub use color::Color;
pub use draw::{Batch, DrawBuffers, DrawList, Mesh, MeshVertex};
pub use effect::{Controls, Effect, Layer, LayerSettings, Loaded, Player, SubEmitter};
pub use emitter::{Emitter, Multipliers, ParticleEvent, ParticleEventKind, Update};
pub use error::{Error, Warning};
pub use particle::Particle;
pub use physics::Contact;
pub use ribbon::{Ribbon, RibbonVertex, SpinePoint};
pub use scene::{Content, Event, Node, NodeId, Scene};
pub use settings::{
    Attractor, Billboard, BlendFactor, BlendMode, Blending, Blur, Burst, Collider, Cuboid, CurlNoise, CurveKey,
    Direction, Dissolve, Distortion, EmitterSettings, Facing, Filter, Force, Glow, Mode, Parameter, Plane, PostEffect,
    ReferenceSpace, Setting, SpawnShape, Sphere, Stop, TrailSettings, Vortex,
};
#[cfg(feature = "text")]
pub use settings::{Field, Kind};
pub use shader::Shader;
pub use texture::Texture;
pub use time::Time;
pub use trail::Trail;
pub use transform::Transform;
pub use value::{Entries, Value};
