//! The scenes that both sides play, in pixels and seconds, with y up and the origin in the middle of the screen.

pub mod ours;

pub const SCREEN: [u32; 2] = [1280, 720];
pub const STEP: f32 = 1.0 / 60.0;
pub const SPEED: (f32, f32) = (350.0, 500.0);
pub const HALF_ANGLE: f32 = std::f32::consts::PI / 9.0;
pub const GRAVITY: f32 = 360.0;
/// Per second.
pub const DRAG: f32 = 0.5;
pub const ATTRACTORS: [[f32; 2]; 2] = [[-150.0, 300.0], [150.0, 300.0]];
/// An attractor's acceleration is this over the square of the distance, which counts as at least `NEAREST`.
pub const ATTRACTION: f32 = 4e6;
pub const NEAREST: f32 = 40.0;
/// Over life, evenly spaced.
pub const COLORS: [u32; 5] = [0xffffff, 0xffe060, 0xff8020, 0xc02010, 0x402060];
pub const SPRITE_SIDE: u32 = 32;
/// Frames played before any is timed: longer than the longest life.
pub const WARM_UP_FRAMES: u32 = 140;

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Fountain,
    /// A fountain with drag and two attractors.
    Forces,
    /// Streams that move.
    Swarm,
    /// `emitters` new one-shots in each frame.
    Churn,
    /// `emitters` trails of `each` points, behind targets that move as a swarm does.
    Trails,
}

#[derive(Clone, Copy)]
pub struct Scene {
    pub kind: Kind,
    pub emitters: u32,
    pub each: u32,
    pub life: (f32, f32),
    /// Of a newborn sprite.
    pub width: f32,
}

impl Scene {
    pub fn named(name: &str) -> Option<Self> {
        let (kind, emitters, each, life, width) = match name {
            "fountain-1m" => (Kind::Fountain, 1, 1_000_000, (1.0, 2.0), 2.0),
            "fountain-4m" => (Kind::Fountain, 1, 4_000_000, (1.0, 2.0), 1.0),
            "whole-frame-100k" => (Kind::Fountain, 1, 100_000, (1.0, 2.0), 2.0),
            "sorted-100k" => (Kind::Fountain, 1, 100_000, (1.0, 2.0), 4.0),
            "forces-100k" => (Kind::Forces, 1, 100_000, (1.0, 2.0), 32.0),
            "swarm" => (Kind::Swarm, 1000, 50, (1.0, 2.0), 32.0),
            "churn" => (Kind::Churn, 50, 40, (0.3, 0.7), 32.0),
            "trails" => (Kind::Trails, 1000, 32, (1.0, 1.0), 10.0),
            _ => return None,
        };
        Some(Self { kind, emitters, each, life, width })
    }

    pub fn mean_life(&self) -> f32 {
        self.life.0.midpoint(self.life.1)
    }

    /// Births in each step that keep a stream at `each` live particles.
    pub fn births_per_step(&self) -> f32 {
        self.each as f32 / self.mean_life() * STEP
    }

    /// Panics unless `alive` is within 3% of what the scene asks for.
    pub fn checked(&self, alive: usize) -> usize {
        let frames = if self.kind == Kind::Churn { self.mean_life() / STEP } else { 1.0 };
        let wanted = (self.emitters * self.each) as f32 * frames;
        assert!((alive as f32 / wanted - 1.0).abs() <= 0.03, "{alive} alive, wanted {wanted}");
        alive
    }

    /// Where emitter `index` is: it circles its own cell of a 40 × 25 grid.
    pub fn place(&self, index: u32, time: f32) -> [f32; 2] {
        // One-shots are spread over the whole grid.
        let index = if self.kind == Kind::Churn { 19 * index } else { index };
        let (sin, cos) = (5.0 * time + index as f32).sin_cos();
        [-220.0 + 11.0 * (index % 40) as f32 + 60.0 * cos, -80.0 - 6.0 * (index / 40) as f32 + 60.0 * sin]
    }
}

/// White with straight alpha, which falls linearly from the centre.
pub fn soft_sprite() -> Vec<u8> {
    let texels = (0..SPRITE_SIDE * SPRITE_SIDE).flat_map(|index| {
        let distance = ((index % SPRITE_SIDE) as f32 - 15.5).hypot((index / SPRITE_SIDE) as f32 - 15.5);
        [255, 255, 255, (255.0 * (1.0 - distance / 16.0)) as u8]
    });
    texels.collect()
}
