//! The whole way from the frame that particles live in to the picture. Culling, sorting and both renderers share it.

use glam::{Affine3A, Mat2, Mat3A, Vec2};

use crate::{Bounds, Camera, Transform, camera::Lens};

#[derive(Clone, Copy, Debug)]
pub(crate) struct Placement {
    pub to_view: Affine3A,
    /// Turns, scales and flips a sprite in the plane of the view.
    pub sprite_axes: Mat2,
    pub lens: Lens,
    stretch: f32,
}

impl Placement {
    #[inline]
    pub fn new(view: &Transform, lens: Lens, frame: &Transform) -> Self {
        let to_view = *view * *frame;
        // In perspective a sprite faces the camera, wherever that stands.
        let sprite_axes = if lens.is_perspective() { frame } else { &to_view }.sprite_axes();
        Self { to_view: to_view.0, sprite_axes, lens, stretch: stretch(sprite_axes) }
    }

    /// With larger sprites.
    #[inline]
    pub fn magnified(self, factor: f32) -> Self {
        Self { sprite_axes: self.sprite_axes * factor, stretch: self.stretch * factor, ..self }
    }

    /// From a velocity to the direction that `sprite_axes` turn into its direction in the view.
    #[inline]
    pub fn heading_map(&self) -> Mat3A {
        Mat3A::from_mat2(self.sprite_axes.inverse()) * self.to_view.matrix3
    }

    /// The least and the greatest pixel that a sprite of `radius`, centred anywhere in `bounds`, may touch.
    pub fn corners(&self, bounds: Bounds, radius: f32) -> [Vec2; 2] {
        let margin = Vec2::splat(radius * self.stretch).extend(0.0).into();
        self.lens.corners(bounds.through(&self.to_view).plus(Bounds::around(Default::default(), margin)))
    }

    /// How many pixels a sprite's unit covers, in the middle of `bounds`.
    pub fn zoom_in(&self, bounds: Bounds) -> f32 {
        let Bounds { min, max } = bounds.through(&self.to_view);
        let depth = if self.lens.is_perspective() { min.z.midpoint(max.z).max(self.lens.near) } else { 1.0 };
        self.stretch * self.lens.focal.abs() / depth
    }

    /// Whether a sprite of `radius`, centred anywhere in `bounds`, may come within `spread` pixels of a picture of `size`.
    #[inline]
    pub fn may_show(&self, bounds: Bounds, radius: f32, size: Vec2, spread: f32) -> bool {
        let Bounds { min, max } = bounds.through(&self.to_view);
        let (lens, margin) = (self.lens, radius * self.stretch);
        let (low, high) = ((min.truncate() - margin) * lens.focal, (max.truncate() + margin) * lens.focal);
        let (mut left, mut right) = (-lens.centre - spread, size - lens.centre + spread);
        if lens.is_perspective() {
            if max.z < lens.near {
                return false;
            }
            let (near, far) = (min.z.max(lens.near), max.z);
            (left, right) = ((left * near).min(left * far), (right * near).max(right * far));
        }
        (high.cmpge(left) & low.cmple(right)).all()
    }
}

impl Camera {
    /// Whether anything in a box of the world may be in its picture.
    pub fn may_see(&self, bounds: Bounds) -> bool {
        self.sees()(bounds)
    }

    /// The same, for many boxes.
    pub(crate) fn sees(&self) -> impl Fn(Bounds) -> bool + use<> {
        let (placement, extent) = (Placement::new(&self.view, self.lens, &Transform::IDENTITY), self.extent());
        move |bounds| placement.may_show(bounds, 0.0, extent, 0.0)
    }
}

/// No vector grows by more than this when `axes` act on it.
#[inline]
pub(crate) fn stretch(axes: Mat2) -> f32 {
    let (x, y) = (axes.x_axis, axes.y_axis);
    (x.length_squared().max(y.length_squared()) + x.dot(y).abs()).sqrt()
}
