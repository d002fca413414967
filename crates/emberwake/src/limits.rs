//! The sizes beyond which input is refused.

/// Particles in one emitter, or in all the layers of one effect together.
pub const PARTICLES: u32 = 10_000_000;
/// Bytes in an effect file.
pub const FILE_BYTES: usize = 4 << 20;
/// Levels of nested lists and objects in an effect file.
pub const NESTING: usize = 64;
/// Layers in an effect.
pub const LAYERS: usize = 256;
/// Points in a trail.
pub const TRAIL_LENGTH: usize = 65_536;
/// A particle's or a trail point's life, and a layer's delay, in milliseconds: 24 hours.
pub const LIFE_MS: f64 = 86_400_000.0;
/// Post effects on one emitter or trail.
pub const POST_EFFECTS: usize = 8;
/// How far a post effect reaches, in its settings and on the picture, in pixels.
pub const POST_EFFECT_REACH: u32 = 256;
/// Bytes in a shader.
pub const SHADER_BYTES: usize = 64 << 10;
/// Parameters of a shader.
pub const SHADER_PARAMETERS: usize = 16;
/// Pixels along a picture's side.
pub const PICTURE_SIDE: u32 = 16_384;
/// The size of any length, speed, angle or scale among the settings. It keeps every pose finite.
pub const MAGNITUDE: f64 = 1e6;
/// The size of any number in a transform.
pub const COORDINATE: f32 = 1e12;
