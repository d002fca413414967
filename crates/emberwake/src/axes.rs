//! From a game's axes, units and camera to ours.

use glam::{Affine3A, Mat3A, Mat4, Vec2, Vec3A};

use crate::{Camera, Error, Transform, Value, camera::Lens};

/// Which way a game's axes point, and how long its unit is.
///
/// Effects are tuned in pixels, with y down and z into the screen. Pass every position, transform and camera through
/// the game's `Axes`, and what rises in the editor rises in the game.
///
/// ```
/// use emberwake::Axes;
///
/// let axes = Axes::Y_UP.with_pixels_per_unit(100.0);
/// assert_eq!(axes.point([1.0, 2.0, 3.0]), [100.0, -200.0, -300.0]);
/// assert_eq!(axes.game_point([100.0, -200.0, -300.0]), [1.0, 2.0, 3.0]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Axes {
    /// From the game's directions to ours.
    turn: Mat3A,
    pixels_per_unit: f32,
}

impl Axes {
    /// Our own, as on a canvas: x right, y down and z into the screen.
    pub const Y_DOWN: Self = Self::of(Vec3A::Y, Vec3A::Z);
    /// x right, y up and z towards the viewer, as in glTF, Bevy and OpenGL.
    pub const Y_UP: Self = Self::of(Vec3A::NEG_Y, Vec3A::NEG_Z);
    /// x right, y up and z into the screen, as in Direct3D.
    pub const Y_UP_LEFT_HANDED: Self = Self::of(Vec3A::NEG_Y, Vec3A::Z);
    /// x right, y into the screen and z up, as in Blender.
    pub const Z_UP: Self = Self::of(Vec3A::Z, Vec3A::NEG_Y);

    const fn of(y: Vec3A, z: Vec3A) -> Self {
        Self { turn: Mat3A::from_cols(Vec3A::X, y, z), pixels_per_unit: 1.0 }
    }

    /// Makes one of the game's units this many of an effect's pixels. Anything but a positive number changes nothing.
    #[must_use]
    pub const fn with_pixels_per_unit(self, pixels_per_unit: f32) -> Self {
        if pixels_per_unit.is_normal() && pixels_per_unit > 0.0 { Self { pixels_per_unit, ..self } } else { self }
    }

    /// A point of the game's, as emitters and trails take it.
    #[inline]
    pub fn point(&self, point: impl Into<[f32; 3]>) -> [f32; 3] {
        (self.turn * Vec3A::from(point.into()) * self.pixels_per_unit).into()
    }

    /// A point of ours, such as a particle's, in the game.
    #[inline]
    pub fn game_point(&self, point: impl Into<[f32; 3]>) -> [f32; 3] {
        (self.turn.transpose() * Vec3A::from(point.into()) / self.pixels_per_unit).into()
    }

    /// A thing's transform in the game, as the four columns of a matrix.
    #[inline]
    pub fn transform(&self, columns: [[f32; 4]; 4]) -> Transform {
        let Affine3A { matrix3, translation } = Transform::from_columns(columns).0;
        let matrix3 = self.turn * matrix3 * self.turn.transpose();
        Transform(Affine3A { matrix3, translation: self.point(translation).into() })
    }

    /// The game's camera, for a viewport of `size` pixels. Each matrix is four columns.
    ///
    /// The projection is perspective or orthographic, for wgpu's clip space, where depth runs from 0 to 1 or from 1 to 0.
    /// It may be off centre, and its far plane infinite. Effects then have the depth that the game's own things have.
    ///
    /// # Errors
    /// If either matrix is not of its kind.
    pub fn camera(&self, view: [[f32; 4]; 4], projection: [[f32; 4]; 4], size: [u32; 2]) -> Result<Camera, Error> {
        let Mat4 { x_axis: x, y_axis: y, z_axis: z, w_axis: w } = Mat4::from_cols_array_2d(&projection);
        let (half, scale) = (Vec2::from(size.map(|side| side.max(1) as f32 / 2.0)), self.pixels_per_unit);
        let Affine3A { matrix3, translation } = Transform::from_columns(view).0;
        let seen = Affine3A { matrix3: matrix3 * self.turn.transpose(), translation: translation * scale };
        let focal = half.y * y.y.abs();
        let (across, down) = (half.x * x.x / focal, -y.y.signum());

        let (ahead, lens, depth) = if z.w == 0.0 {
            // Only the handedness says which way an orthographic camera looks.
            let ahead = (across * down * seen.matrix3.determinant()).signum();
            let centre = half * Vec2::new(1.0 + w.x, 1.0 - w.y);
            (ahead, Lens { focal: focal / scale, near: 0.0, centre }, [w.z, z.z * ahead / scale])
        } else {
            let (offset, slope) = (z.z / z.w, w.z * scale);
            let planes = [-slope / offset, slope / (1.0 - offset)].into_iter().filter(|plane| *plane > 0.0);
            let centre = half * Vec2::new(1.0 + z.x / z.w, 1.0 - z.y / z.w);
            (z.w, Lens { focal, near: planes.fold(f32::NAN, f32::min), centre }, [offset, slope])
        };
        let to_view = Transform::IDENTITY.scaled([across, down, ahead]) * Transform(seen);
        let numbers = [lens.focal, lens.near, lens.centre.x, lens.centre.y, depth[0], depth[1]];
        let is_upright = [x.y, x.z, x.w, y.x, y.z, y.w] == [0.0; 6] && w.w == f32::from(u8::from(z.w == 0.0));
        let refusal = |key, matrix: [[f32; 4]; 4], expected| {
            let numbers = matrix.as_flattened().iter().map(|number| f64::from(*number).into());
            Err(Error::invalid(key, &Value::List(numbers.collect()), expected))
        };
        if !is_upright || !numbers.iter().all(|number| number.is_finite()) || !across.is_normal() {
            return refusal("the projection", projection, "a perspective or orthographic one, without the view");
        }
        if !to_view.is_sane() || !to_view.0.matrix3.determinant().is_normal() {
            return refusal("the view", view, "an invertible map from the world to the camera");
        }
        Ok(Camera::new(to_view, lens, size, depth))
    }
}
