//! The white pictures that every effect can name. Each is an opacity as a function of place.

use std::sync::{LazyLock, OnceLock};

use glam::Vec2;

use super::Texture;

/// Opacity at a point, with the picture spanning −1 to 1 on both axes.
type Shape = fn(Vec2) -> f32;

const SHAPES: [(&str, [u32; 2], Shape); 9] = [
    ("dot", [16, 16], |at| inside(at, 7.0 / 8.0)),
    ("glow", [32, 32], |at| 1.0 - at.length()),
    ("smoke", [64, 64], smoke),
    ("spark", [32, 8], |at| inside(at, 1.0) * (at.x + 1.0) / 2.0),
    ("drop", [6, 24], |at| inside(at, 1.0) * 0.9 * (at.y + 1.0) / 2.0),
    ("star", [32, 32], star),
    ("ring", [64, 64], |at| bump(Vec2::X * (at.length() - 0.84), if at.length() < 0.84 { 0.3 } else { 0.13 })),
    ("beam", [32, 32], |at| bump(at.with_x(0.0), 1.0)),
    ("edge", [32, 64], |at| ((1.0 - at.y) / 2.0) * ((1.0 - at.y) / 2.0)),
];

impl Texture {
    /// The names of the built-in pictures: `dot`, `glow`, `smoke`, `spark`, `drop`, `star`, `ring`, and for ribbons `beam` and `edge`.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        SHAPES.iter().map(|(name, ..)| *name)
    }

    /// The built-in picture of this name. All are white, so that a tint colours them.
    pub fn built_in(name: &str) -> Option<Self> {
        static DRAWN: [OnceLock<Texture>; SHAPES.len()] = [const { OnceLock::new() }; SHAPES.len()];
        let index = Self::built_in_names().position(|known| known.eq_ignore_ascii_case(name))?;
        let (_, size, shape) = SHAPES[index];
        Some(DRAWN[index].get_or_init(|| draw(size, shape)).clone())
    }

    /// The one pixel that every emitter without a picture stretches into its square.
    pub(crate) fn white() -> Self {
        static WHITE: LazyLock<Texture> = LazyLock::new(|| Texture::premultiplying([1, 1], vec![255; 4]));
        WHITE.clone()
    }
}

fn draw([width, height]: [u32; 2], shape: Shape) -> Texture {
    const SAMPLES: u32 = 4;
    let span = Vec2::new(width as f32, height as f32) * SAMPLES as f32;
    let pixels = (0..width * height).flat_map(|pixel| {
        let samples = (0..SAMPLES * SAMPLES).map(|sample| {
            let place = [pixel % width * SAMPLES + sample % SAMPLES, pixel / width * SAMPLES + sample / SAMPLES];
            shape((Vec2::from(place.map(|index| index as f32)) + 0.5) / span * 2.0 - 1.0).clamp(0.0, 1.0)
        });
        [255, 255, 255, (255.0 * samples.sum::<f32>() / (SAMPLES * SAMPLES) as f32 + 0.5) as u8]
    });
    Texture::premultiplying([width, height], pixels.collect())
}

fn inside(at: Vec2, radius: f32) -> f32 {
    f32::from(u8::from(at.length() <= radius))
}

/// 1 at the origin, falling smoothly to 0 at `radius`.
fn bump(at: Vec2, radius: f32) -> f32 {
    let rest = (1.0 - at.length_squared() / (radius * radius)).max(0.0);
    rest * rest
}

fn smoke(at: Vec2) -> f32 {
    /// Centre, radius and density of each billow.
    const BILLOWS: [([f32; 2], f32, f32); 9] = [
        ([0.0, 0.0], 0.98, 0.34),
        ([-0.32, -0.26], 0.52, 0.30),
        ([0.28, -0.36], 0.44, 0.26),
        ([0.42, 0.14], 0.50, 0.30),
        ([-0.06, 0.44], 0.46, 0.24),
        ([-0.50, 0.22], 0.38, 0.22),
        ([-0.04, -0.60], 0.30, 0.14),
        ([0.40, 0.52], 0.28, 0.12),
        ([0.06, -0.02], 0.34, 0.16),
    ];
    // Swirling the billows and mottling them gives the wisps that keep overlapping puffs from looking like balls.
    let swirl = Vec2::new(noise(at * 2.6 + 11.0), noise(at * 2.6 + 23.0)) - 0.5;
    let (rim, at) = ((4.0 * (1.0 - at.length())).clamp(0.0, 1.0), at + swirl * 0.3);
    let mottle = 0.25 + 0.95 * noise(at * 3.4 + 37.0) + 0.5 * noise(at * 7.5 + 53.0);
    let clear = BILLOWS.map(|(centre, radius, density)| 1.0 - density * bump(at - Vec2::from(centre), radius));
    (1.0 - clear.iter().product::<f32>()) * mottle * rim
}

/// Smooth value noise from 0 to 1, with features a unit apart. `at` is positive.
fn noise(at: Vec2) -> f32 {
    let corner = |x: u32, y: u32| {
        let bits = (at.x as u32 + x).wrapping_mul(0x9e37_79b9) ^ (at.y as u32 + y).wrapping_mul(0x85eb_ca6b);
        ((bits ^ (bits >> 15)).wrapping_mul(0x2c1b_3c6d) >> 24) as f32 / 255.0
    };
    let within = at.fract();
    let ease = within * within * (3.0 - 2.0 * within);
    let [top, bottom] = [0, 1].map(|y| corner(0, y) + (corner(1, y) - corner(0, y)) * ease.x);
    top + (bottom - top) * ease.y
}

fn star(at: Vec2) -> f32 {
    let (along, across) = (at.abs().max_element(), at.abs().min_element());
    let half_width = 0.02 + 0.2 * (1.0 - along) * (1.0 - along);
    let point = (1.6 * (1.0 - across / half_width)).clamp(0.0, 1.0) * (1.0 - along * along);
    1.0 - (1.0 - point) * (1.0 - 0.8 * bump(at, 0.5))
}
