//! What the tessellator needs of a camera, worked out once for all its ribbons.

use glam::{Mat3A, Vec2, Vec3};

use super::shape::{Face, Shape};
use crate::Camera;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Sight {
    pub camera: Camera,
    pub(super) eye: Vec3,
    /// The size of a pixel in view space, at a depth of 1.
    pub(super) pixel: f32,
    /// The picture's least and greatest corner, in the same unit.
    pub(super) corners: [Vec2; 2],
    /// It is a 2D view that is not turned, as most are.
    pub(super) only_slides: bool,
}

impl Sight {
    pub fn of(camera: &Camera) -> Self {
        let (centre, pixel) = (camera.lens.centre, 1.0 / camera.lens.focal);
        Self {
            camera: *camera,
            eye: camera.eye(),
            pixel,
            corners: [-centre * pixel, (camera.extent() - centre) * pixel],
            only_slides: !camera.is_perspective() && camera.view.0.matrix3 == Mat3A::IDENTITY,
        }
    }

    /// How far past its edges a ribbon is drawn to anti-alias them, at a depth of 1. It is a pixel, or more for a ribbon
    /// that may be seen at a slant. Too much costs only some clear pixels.
    #[inline]
    pub(super) fn margin(&self, shape: &Shape, is_blade: bool) -> f32 {
        let is_flat = !self.camera.is_perspective() && !self.camera.has_depth();
        let faces_eye = is_flat || (shape.facing == Face::Camera { y: 1.0 } && !is_blade);
        self.pixel * if faces_eye { 1.0 } else { 6.0 }
    }

    /// What sizes are divided by at a point of the world.
    #[inline]
    pub(super) fn divisor_at(&self, point: Vec3) -> f32 {
        self.camera.lens.divisor(|| self.camera.view.0.transform_point3(point).z)
    }
}
