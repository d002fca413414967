//! How the world lands on a picture.

use glam::{Affine3A, Mat3A, Vec2, Vec3, Vec3A};

use crate::{Bounds, Transform, error::warn_once, limits};

/// A 2D or perspective view of the world, for a picture of a given size in pixels. For a game's own matrices, see
/// [`Axes::camera`](crate::Axes::camera). A change that brings in NaN, a zoom of 0 or a number beyond
/// [`limits::COORDINATE`] is ignored, with a warning in the log.
///
/// ```
/// use emberwake::Camera;
///
/// let side_scroller = Camera::flat([1280, 720]).centred_on([4000.0, 300.0]).zoomed(2.0);
/// let from_above = Camera::perspective([1280, 720], 60_f32.to_radians()).looking_from([0.0, -300.0, -500.0], [0.0; 3]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    /// From the world to the view's own space: x right, y down, z ahead.
    pub(crate) view: Transform,
    pub(crate) lens: Lens,
    pub(crate) size: [u32; 2],
    /// A depth buffer holds the first plus the second divided by z or, in a flat view, times z.
    pub(crate) depth: [f32; 2],
    pub(crate) tests_flat_trails: bool,
}

/// From view space to pixels: `centre + xy * focal`, with xy divided by z in perspective.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Lens {
    pub focal: f32,
    /// The nearest depth that is drawn, or 0 for a flat view, which draws every depth.
    pub near: f32,
    pub centre: Vec2,
}

impl Lens {
    /// Leaves pixels as they are.
    pub const SCREEN: Self = Self { focal: 1.0, near: 0.0, centre: Vec2::ZERO };

    #[inline]
    pub fn is_perspective(&self) -> bool {
        self.near > 0.0
    }

    /// What sizes are divided by at a depth.
    #[inline]
    pub fn divisor(&self, depth: impl FnOnce() -> f32) -> f32 {
        if self.is_perspective() { depth().max(self.near) } else { 1.0 }
    }

    /// A depth, moved back to where things show.
    pub fn nearest(&self, depth: f32) -> f32 {
        if self.is_perspective() { depth.max(self.near) } else { depth }
    }

    /// The least and the greatest pixel at which anything in a box of view space can show.
    pub fn corners(&self, Bounds { min, max }: Bounds) -> [Vec2; 2] {
        let [near, far] = [min.z, max.z].map(|z| self.focal / self.divisor(|| z));
        let (low, high) = (min.truncate(), max.truncate());
        // A ribbon that comes through the near plane can be cut anywhere across it.
        let anywhere = if self.is_perspective() && min.z < self.near { f32::MAX } else { 0.0 };
        [self.centre + (low * near).min(low * far) - anywhere, self.centre + (high * near).max(high * far) + anywhere]
    }
}

impl Camera {
    /// A 2D camera with the world's origin in the middle of the picture, at one pixel to a unit.
    pub fn flat(size: [u32; 2]) -> Self {
        Self::new(Transform::IDENTITY, Lens { centre: middle(size), ..Lens::SCREEN }, size, [0.0; 2])
    }

    /// A perspective camera with a vertical field of view in radians. It is kept within 0.001 to 3.1, and NaN counts as 1.
    ///
    /// It stands on the negative z axis and looks at the origin, from where the plane z = 0 has one pixel to a unit.
    /// It draws nothing nearer than a thousandth of that distance.
    pub fn perspective(size: [u32; 2], field_of_view: f32) -> Self {
        let angle = if field_of_view.is_nan() { 1.0 } else { field_of_view.clamp(0.001, 3.1) };
        let focal = size[1].max(1) as f32 / 2.0 / libm::tanf(angle / 2.0);
        let lens = Lens { focal, near: focal / 1000.0, centre: middle(size) };
        Self::new(Transform::at([0.0, 0.0, focal]), lens, size, [1.0, -lens.near])
    }

    pub(crate) fn new(view: Transform, lens: Lens, size: [u32; 2], depth: [f32; 2]) -> Self {
        Self { view, lens, size, depth, tests_flat_trails: false }
    }

    /// Slides the camera sideways until this point of the plane z = 0 lies straight ahead.
    #[must_use]
    pub fn centred_on(self, point: impl Into<[f32; 2]>) -> Self {
        let seen = self.view.0.transform_point3a(Vec2::from(point.into()).extend(0.0).into());
        self.changed_to(Self { view: self.view.moved_to(self.view.0.translation - seen.with_z(0.0)), ..self })
    }

    /// Moves the camera to `eye` and turns it to `target`, keeping the world's −y up.
    #[must_use]
    pub fn looking_from(self, eye: impl Into<[f32; 3]>, target: impl Into<[f32; 3]>) -> Self {
        let eye = Vec3A::from(eye.into());
        let ahead = (Vec3A::from(target.into()) - eye).normalize_or(Vec3A::Z);
        let right = Vec3A::Y.cross(ahead).normalize_or(Vec3A::X);
        let matrix3 = Mat3A::from_cols(right, ahead.cross(right), ahead).transpose();
        self.changed_to(Self { view: Transform(Affine3A { matrix3, translation: -(matrix3 * eye) }), ..self })
    }

    /// Matches a game's perspective projection, so that its depth buffer can hide effects: the distances at which that
    /// holds 0 and 1. Either may be infinite, and the first is the greater for reversed z. Nothing nearer is drawn.
    ///
    /// It does nothing to a 2D camera, or unless the two are positive and differ.
    #[must_use]
    pub fn with_depth_range(mut self, at_zero: f32, at_one: f32) -> Self {
        let slope = 1.0 / (1.0 / at_one - 1.0 / at_zero);
        if self.is_perspective() && at_zero > 0.0 && at_one > 0.0 && slope.is_normal() {
            (self.depth, self.lens.near) = ([-slope / at_zero, slope], at_zero.min(at_one));
        }
        self
    }

    /// Gives nothing a depth, as a 2D camera does.
    #[must_use]
    pub fn without_depth(self) -> Self {
        Self { depth: [0.0; 2], ..self }
    }

    /// Lets a depth buffer hide flat trails too. Otherwise they are drawn over everything, as in melonJS.
    #[must_use]
    pub fn testing_flat_trails(self) -> Self {
        Self { tests_flat_trails: true, ..self }
    }

    /// Magnifies the picture about the point straight ahead.
    #[must_use]
    pub fn zoomed(self, factor: f32) -> Self {
        self.changed_to(Self { lens: Lens { focal: self.lens.focal * factor.abs(), ..self.lens }, ..self })
    }

    /// Keeps the part of the picture that has this top-left corner and size. It may reach past the edges.
    #[must_use]
    pub fn cropped(self, corner: [f32; 2], size: [u32; 2]) -> Self {
        let lens = Lens { centre: self.lens.centre - Vec2::from(corner), ..self.lens };
        self.changed_to(Self { lens, size, ..self })
    }

    fn changed_to(self, changed: Self) -> Self {
        let Lens { focal, centre, .. } = changed.lens;
        if changed.view.is_sane() && Transform::at(centre.extend(focal.max(1.0 / focal))).is_sane() {
            return changed;
        }
        warn_once!(
            "a camera's change was ignored: it holds NaN, a zoom of 0, or a number beyond {:e}",
            limits::COORDINATE
        );
        self
    }

    /// The picture's width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Whether things shrink with distance.
    pub fn is_perspective(&self) -> bool {
        self.lens.is_perspective()
    }

    #[inline]
    pub(crate) fn extent(&self) -> Vec2 {
        Vec2::new(self.size[0] as f32, self.size[1] as f32)
    }

    /// Whether a depth buffer can hide what it sees.
    #[inline]
    pub(crate) fn has_depth(&self) -> bool {
        self.depth != [0.0; 2]
    }

    pub(crate) fn depth_at(&self, z: f32) -> f32 {
        self.depth[0] + self.depth[1] * if self.is_perspective() { 1.0 / z } else { z }
    }

    /// Where it sees from, in the world. A flat view does so from very far back.
    #[inline]
    pub(crate) fn eye(&self) -> Vec3 {
        let back = if self.is_perspective() { 0.0 } else { -1e8 };
        self.view.0.inverse().transform_point3(Vec3::Z * back)
    }

    pub(crate) fn right(&self) -> Vec3 {
        self.view.0.matrix3.row(0).into()
    }
}

fn middle(size: [u32; 2]) -> Vec2 {
    Vec2::from(size.map(|side| side as f32 / 2.0))
}
