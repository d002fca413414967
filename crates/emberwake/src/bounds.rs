//! Axis-aligned boxes.

use glam::{Affine3A, Vec3A};

/// A box that holds something, with faces along the axes.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Bounds {
    pub(crate) min: Vec3A,
    pub(crate) max: Vec3A,
}

impl Bounds {
    /// Changes nothing in a union.
    pub(crate) const EMPTY: Self = Self { min: Vec3A::INFINITY, max: Vec3A::NEG_INFINITY };

    /// The corner with the least x, y and z.
    pub fn min(&self) -> [f32; 3] {
        self.min.into()
    }

    /// The corner with the greatest x, y and z.
    pub fn max(&self) -> [f32; 3] {
        self.max.into()
    }

    #[inline]
    pub(crate) fn around(centre: Vec3A, half: Vec3A) -> Self {
        Self { min: centre - half, max: centre + half }
    }

    #[inline]
    pub(crate) fn at(point: Vec3A) -> Self {
        Self { min: point, max: point }
    }

    #[inline]
    pub(crate) fn union(self, other: Self) -> Self {
        Self { min: self.min.min(other.min), max: self.max.max(other.max) }
    }

    /// Holds every sum of a point in this box and a point in the other.
    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { min: self.min + other.min, max: self.max + other.max }
    }

    #[inline]
    pub(crate) fn grown(self, margin: f32) -> Self {
        Self { min: self.min - margin, max: self.max + margin }
    }

    /// Speeds and lengths that are each within their limits can overflow together.
    pub(crate) fn or_everywhere(self) -> Self {
        if (self.max - self.min).is_finite() { self } else { Self::around(Vec3A::ZERO, Vec3A::splat(1e30)) }
    }

    /// No point in it is farther from the origin.
    pub(crate) fn farthest(self) -> f32 {
        self.min.abs().max(self.max.abs()).length()
    }

    /// Holds every product of a point in this box and a factor between the two given.
    pub(crate) fn times(self, [low, high]: [f32; 2]) -> Self {
        let corners = [self.min * low, self.min * high, self.max * low, self.max * high];
        corners.map(Self::at).into_iter().fold(Self::EMPTY, Self::union)
    }

    #[inline]
    pub(crate) fn through(self, map: &Affine3A) -> Self {
        let (centre, half) = ((self.min + self.max) * 0.5, (self.max - self.min) * 0.5);
        Self::around(map.transform_point3a(centre), map.matrix3.abs() * half)
    }
}
