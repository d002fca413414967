//! Rectangles of a picture.

use glam::Vec2;

/// Whole pixels, counted from the picture's top-left corner. It may reach past the edges.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    /// Its left and top.
    pub corner: [i32; 2],
    /// Its width and height.
    pub size: [u32; 2],
}

/// Far beyond any picture, and still exact in an `f32`.
const FAR: f32 = (1 << 23) as f32;

impl Area {
    /// The whole of a picture of `size`.
    pub fn of(size: [u32; 2]) -> Self {
        Self { corner: [0; 2], size: size.map(|side| side.min(FAR as u32)) }
    }

    /// Holds every pixel that touches the rectangle between two corners.
    pub(super) fn covering([low, high]: [Vec2; 2]) -> Self {
        let [low, high] =
            [low.floor(), high.ceil()].map(|corner| corner.to_array().map(|at| at.clamp(-FAR, FAR) as i32));
        Self::between(low, high)
    }

    fn between(corner: [i32; 2], end: [i32; 2]) -> Self {
        Self { corner, size: [0, 1].map(|axis| end[axis].saturating_sub(corner[axis]).max(0) as u32) }
    }

    fn end(self, axis: usize) -> i32 {
        self.corner[axis].saturating_add_unsigned(self.size[axis])
    }

    /// How many pixels it holds.
    pub fn pixels(self) -> u64 {
        u64::from(self.size[0]) * u64::from(self.size[1])
    }

    /// With `margin` more on every side.
    #[must_use]
    pub fn grown(self, margin: u32) -> Self {
        let corner = self.corner.map(|at| at.saturating_sub_unsigned(margin));
        Self { corner, size: self.size.map(|side| side.saturating_add(margin.saturating_mul(2))) }
    }

    /// What it shares with `other`.
    #[must_use]
    pub fn within(self, other: Self) -> Self {
        let corner = [0, 1].map(|axis| self.corner[axis].max(other.corner[axis]));
        Self::between(corner, [0, 1].map(|axis| self.end(axis).min(other.end(axis))))
    }

    pub(super) fn union(self, other: Self) -> Self {
        let corner = [0, 1].map(|axis| self.corner[axis].min(other.corner[axis]));
        Self::between(corner, [0, 1].map(|axis| self.end(axis).max(other.end(axis))))
    }
}
