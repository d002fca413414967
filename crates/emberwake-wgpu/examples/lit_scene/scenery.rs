//! The ruin, as flat-shaded triangles in metres. Everything in it is turned on a lathe.

use std::f32::consts::TAU;

use glam::{Affine3A, Quat, Vec3};

pub const PILLARS: usize = 8;
pub const PILLAR_RADIUS: f32 = 0.24;
/// The radius of the circle that the pillars stand on.
pub const RING: f32 = 3.3;
/// Lower pillars are broken off.
const FULL_HEIGHT: f32 = 3.0;

/// Position, normal and linear colour.
pub type Vertex = [[f32; 3]; 3];

const MARBLE: Vec3 = Vec3::new(0.46, 0.43, 0.38);
const ROCK: Vec3 = Vec3::new(0.24, 0.23, 0.22);
const WOOD: Vec3 = Vec3::new(0.035, 0.018, 0.01);
const NEEDLES: Vec3 = Vec3::new(0.03, 0.07, 0.05);
const EARTH: Vec3 = Vec3::new(0.17, 0.16, 0.11);

/// On the ground, round the fire.
pub fn on_circle(radius: f32, bearing: f32) -> Vec3 {
    radius * Vec3::new(bearing.sin(), 0.0, bearing.cos())
}

pub fn pillar_tops() -> [Vec3; PILLARS] {
    let heights = [1.9, 0.6, 1.0, FULL_HEIGHT, FULL_HEIGHT, FULL_HEIGHT, FULL_HEIGHT, FULL_HEIGHT];
    std::array::from_fn(|index| on_circle(RING, TAU * index as f32 / PILLARS as f32).with_y(heights[index]))
}

/// Roughly from near to far, so that little is shaded twice.
pub fn mesh() -> Vec<Vertex> {
    let mut lathe = Lathe::default();
    pillar_tops().into_iter().for_each(|top| lathe.pillar(top));
    for index in 0..13 {
        let size = lathe.between(0.15, 0.21);
        lathe.rock(on_circle(0.74, TAU * index as f32 / 13.0), size);
    }
    (0..6).for_each(|index| lathe.log(TAU * index as f32 / 6.0));
    for _ in 0..70 {
        let (distance, size) = (lathe.between(2.0, 13.0), lathe.between(0.2, 1.0).powi(3));
        let place = on_circle(distance, lathe.between(0.0, TAU));
        lathe.rock(place, 0.05 + 0.035 * distance * size);
    }
    for _ in 0..220 {
        let place = on_circle(lathe.between(24.0, 50.0), lathe.between(0.0, TAU));
        lathe.pine(place);
    }
    lathe.turn(&[[400.0, 0.0], [20.0, 0.0], [0.0, 0.0]], 8, 0.0, Affine3A::IDENTITY, EARTH);
    // The sky is a tent, which is far enough away to be all fog.
    lathe.turn(&[[0.0, 400.0], [400.0, 0.0]], 8, 0.0, Affine3A::IDENTITY, Vec3::ZERO);
    lathe.vertices
}

#[derive(Default)]
struct Lathe {
    vertices: Vec<Vertex>,
    seed: u32,
}

impl Lathe {
    fn between(&mut self, low: f32, high: f32) -> f32 {
        self.seed = self.seed.wrapping_mul(1_664_525).wrapping_add(1_013_904_223);
        low + (high - low) * (self.seed as f32 / u32::MAX as f32)
    }

    fn pillar(&mut self, top: Vec3) {
        let (radius, height) = (PILLAR_RADIUS, top.y);
        let place = Affine3A::from_rotation_translation(Quat::from_rotation_y(top.x.atan2(top.z)), top.with_y(0.0));
        let square = place * Affine3A::from_rotation_y(TAU / 8.0);
        let slab = |low, high| [[0.0, low], [2.1 * radius, low], [2.1 * radius, high], [0.0, high]];
        self.turn(&slab(0.0, 0.16), 4, 0.01, square, MARBLE);
        self.turn(&[[1.35 * radius, 0.16], [1.35 * radius, 0.24], [0.9 * radius, 0.34]], 14, 0.003, place, MARBLE);
        if height < FULL_HEIGHT {
            self.turn(&[[radius, 0.2], [radius, height], [0.0, height]], 14, 0.03, place, MARBLE);
            return;
        }
        let shaft =
            [[radius, 0.2], [0.97 * radius, 1.3], [0.85 * radius, height - 0.3], [1.35 * radius, height - 0.14]];
        self.turn(&shaft, 14, 0.004, place, MARBLE);
        self.turn(&slab(height - 0.14, height), 4, 0.01, square, MARBLE);
    }

    fn rock(&mut self, place: Vec3, size: f32) {
        let (scale, turn) = (size * Vec3::new(1.15, 1.0, 0.9), Quat::from_rotation_y(self.between(0.0, TAU)));
        let profile = [[0.75, -0.2], [1.0, 0.35], [0.68, 0.85], [0.0, 1.05]];
        self.turn(&profile, 7, 0.13, Affine3A::from_scale_rotation_translation(scale, turn, place), ROCK);
    }

    /// It leans in towards the others.
    fn log(&mut self, bearing: f32) {
        let lean = Quat::from_rotation_y(bearing) * Quat::from_rotation_x(-self.between(0.85, 1.05));
        let place = Affine3A::from_rotation_translation(lean, on_circle(0.48, bearing).with_y(0.03));
        self.turn(&[[0.0, 0.0], [0.06, 0.0], [0.05, 0.6], [0.0, 0.62]], 6, 0.008, place, WOOD);
    }

    fn pine(&mut self, place: Vec3) {
        let size = Vec3::splat(self.between(2.6, 5.2));
        let profile = [[0.3, 0.0], [0.13, 0.36], [0.22, 0.33], [0.07, 0.66], [0.14, 0.63], [0.0, 1.0]];
        self.turn(&profile, 7, 0.012, Affine3A::from_scale_rotation_translation(size, Quat::IDENTITY, place), NEEDLES);
    }

    /// Sweeps pairs of radius and height round the y axis, and moves each corner off it by up to `roughness`. A profile
    /// that rises faces outwards.
    fn turn(&mut self, profile: &[[f32; 2]], sides: usize, roughness: f32, place: Affine3A, color: Vec3) {
        let mut corner = |[radius, height]: [f32; 2], side: usize| {
            // The corners on the axis are one point, and would part.
            let reach = if radius > 0.0 { roughness } else { 0.0 };
            let nudge = Vec3::from([(); 3].map(|()| self.between(-reach, reach)));
            place.transform_point3(on_circle(radius, TAU * side as f32 / sides as f32).with_y(height) + nudge)
        };
        let rings: Vec<Vec<_>> = profile.iter().map(|at| (0..sides).map(|side| corner(*at, side)).collect()).collect();
        for [low, high] in rings.array_windows() {
            for (side, next) in (0..sides).zip((1..sides).chain([0])) {
                for [a, b, c] in [[low[side], low[next], high[next]], [low[side], high[next], high[side]]] {
                    let Some(normal) = (b - a).cross(c - a).try_normalize() else { continue };
                    self.vertices.extend([a, b, c].map(|position| [position, normal, color].map(Vec3::into)));
                }
            }
        }
    }
}
