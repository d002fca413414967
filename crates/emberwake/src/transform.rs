//! Where things stand. x points right, y down and z into the screen.

use std::ops::Mul;

use glam::{Affine3A, Mat2, Mat3A, Mat4, Vec2, Vec3, Vec3A};

use crate::{error::warn_once, limits};

/// A position, rotation and scale: an affine map from a thing's own coordinates to its parent's.
///
/// ```
/// use emberwake::Transform;
///
/// let ship = Transform::at([100.0, 0.0, 0.0]).scaled([2.0; 3]);
/// let nozzle = Transform::at([-10.0, 0.0, 0.0]);
/// assert_eq!((ship * nozzle).position(), [80.0, 0.0, 0.0]);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Transform(pub(crate) Affine3A);

impl Transform {
    /// Leaves everything where it is.
    pub const IDENTITY: Self = Self(Affine3A::IDENTITY);

    /// At `position`, neither turned nor scaled.
    #[inline]
    pub fn at(position: impl Into<[f32; 3]>) -> Self {
        Self::IDENTITY.moved_to(position)
    }

    /// From the four columns of an affine matrix, as glam's `Mat4::to_cols_array_2d` gives them.
    #[inline]
    pub fn from_columns(columns: [[f32; 4]; 4]) -> Self {
        Self(Affine3A::from_mat4(Mat4::from_cols_array_2d(&columns)))
    }

    /// The inverse of [`from_columns`](Self::from_columns).
    pub fn to_columns(&self) -> [[f32; 4]; 4] {
        Mat4::from(self.0).to_cols_array_2d()
    }

    /// The same rotation and scale, somewhere else.
    #[inline]
    #[must_use]
    pub fn moved_to(self, position: impl Into<[f32; 3]>) -> Self {
        Self(Affine3A { translation: position.into().into(), ..self.0 })
    }

    /// Turned about its own z axis: clockwise on screen, in radians.
    #[must_use]
    pub fn turned(self, angle: f32) -> Self {
        let (sin, cos) = libm::sincosf(angle);
        self.then_within(Mat3A::from_cols(Vec3A::new(cos, sin, 0.0), Vec3A::new(-sin, cos, 0.0), Vec3A::Z))
    }

    /// Scaled along its own axes. A negative factor flips.
    #[must_use]
    pub fn scaled(self, factors: impl Into<[f32; 3]>) -> Self {
        self.then_within(Mat3A::from_diagonal(factors.into().into()))
    }

    /// Where its origin lies.
    #[inline]
    pub fn position(&self) -> [f32; 3] {
        self.0.translation.into()
    }

    fn then_within(self, inner: Mat3A) -> Self {
        Self(Affine3A { matrix3: self.0.matrix3 * inner, ..self.0 })
    }

    /// False if it holds NaN, an infinity or a number past the limit.
    #[inline]
    pub(crate) fn is_sane(&self) -> bool {
        let within = |column: Vec3A| column.abs().cmple(Vec3A::splat(limits::COORDINATE));
        let Affine3A { matrix3, translation } = self.0;
        (within(matrix3.x_axis) & within(matrix3.y_axis) & within(matrix3.z_axis) & within(translation)).all()
    }

    /// About how much larger it makes things. glam's unaligned vector gives the same bits on every processor.
    pub(crate) fn enlargement(&self) -> f32 {
        (Vec3::from(self.0.matrix3.x_axis).length() * Vec3::from(self.0.matrix3.y_axis).length()).sqrt()
    }

    /// Where this was, a `share` of the way back to `earlier`.
    #[inline]
    pub(crate) fn back_towards(&self, earlier: &Self, share: f32) -> Self {
        let (now, then) = (self.0, earlier.0);
        Self(Affine3A {
            matrix3: now.matrix3 + (then.matrix3 - now.matrix3) * share,
            translation: now.translation + (then.translation - now.translation) * share,
        })
    }

    /// A frame that is scaled to nothing has no inverse, so only its position is undone.
    pub(crate) fn inverse(&self) -> Self {
        let inverse = Self(self.0.inverse());
        if inverse.is_sane() { inverse } else { Self::at(-self.0.translation) }
    }

    /// How this turns, scales and flips a sprite. Sprites face the camera, so a tilt out of the xy plane is left out.
    #[inline]
    pub(crate) fn sprite_axes(&self) -> Mat2 {
        let (x, y) = (self.0.matrix3.x_axis, self.0.matrix3.y_axis);
        if x.z == 0.0 && y.z == 0.0 {
            return Mat2::from_cols(x.truncate(), y.truncate());
        }
        // The turn, or turn and flip, that is nearest to the shadow of the axes on the plane.
        let flip = if x.x * y.y < x.y * y.x { -1.0 } else { 1.0 };
        let along = Vec2::new(x.x + flip * y.y, x.y - flip * y.x).normalize_or(Vec2::X);
        Mat2::from_cols(along * x.length(), along.perp() * flip * y.length())
    }
}

impl Mul for Transform {
    type Output = Self;

    /// `parent * child` places the child in the parent's parent.
    #[inline]
    fn mul(self, child: Self) -> Self {
        Self(self.0 * child.0)
    }
}

/// The rotation, within ±π, of a sprite that pointed along `heading` before `axes` acted on it.
pub(crate) fn rotation_through(axes: Mat2, heading: Vec2) -> f32 {
    let turned = if axes == Mat2::IDENTITY { heading } else { axes * heading };
    libm::atan2f(turned.y, turned.x)
}

/// The factor by which `axes` change a sprite's side.
pub(crate) fn scale_through(axes: Mat2) -> f32 {
    axes.determinant().abs().sqrt()
}

/// One bad frame of a game's physics should not cost it an effect, so a bad transform is passed over.
#[inline]
pub(crate) fn accepts(transform: &Transform) -> bool {
    let sane = transform.is_sane();
    if !sane {
        warn_once!("a transform was ignored: it holds NaN, or a number beyond {:e}", limits::COORDINATE);
    }
    sane
}
