//! The sizes beyond which input is refused.

/// Particles in one emitter, or in all the layers of one effect together; and points in the ribbons behind them.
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
/// The same for particles that are visited on every tick, and the ribbons behind them: 10 minutes.
pub const STEPPED_LIFE_MS: f64 = 600_000.0;
/// Forces, colliders, bursts or sub-emitters in one layer.
pub const LIST_ITEMS: usize = 64;
/// Generations of sub-emitters below a layer.
pub const SUB_EMITTER_DEPTH: usize = 8;
/// Ribbons behind the particles of one effect, with those that are fading.
pub const RIBBONS: u32 = 65_536;
/// The ticks of an effect's prewarm, times the particles that are visited on each of them.
pub const PREWARM_VISITS: u32 = 1_000_000_000;
/// The greatest factor that a game can put on how many particles are born.
pub const AMOUNT: f32 = 16.0;
/// Post effects on one emitter or trail.
pub const POST_EFFECTS: usize = 8;
/// How far a post effect reaches, in its settings and on the picture, in pixels.
pub const POST_EFFECT_REACH: u32 = 256;
/// Bytes in a shader.
pub const SHADER_BYTES: usize = 64 << 10;
/// Parameters of a shader, or of an effect.
pub const PARAMETERS: usize = 16;
/// Pixels along a picture's side.
pub const PICTURE_SIDE: u32 = 16_384;
/// The size of any length, speed, angle or scale among the settings. It keeps every pose finite.
pub const MAGNITUDE: f64 = 1e6;
/// The size of any number in a transform.
pub const COORDINATE: f32 = 1e12;

/// Whether so many bytes can be had now. Ask before a step that would abort the program if they cannot.
#[doc(hidden)]
pub fn fits_in_memory(bytes: u64) -> bool {
    let mut trial = Vec::<u8>::new();
    // The optimiser would take an allocation that is never used to succeed.
    bytes.try_into().is_ok_and(|bytes| std::hint::black_box(&mut trial).try_reserve_exact(bytes).is_ok())
}
