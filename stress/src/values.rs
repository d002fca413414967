//! Numbers, places and cameras, about a third of them absurd.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};
use emberwake::{Axes, Camera, Color, Transform};

const EDGES: &[f64] =
    &[0.0, 1e-44, 1e-30, 1e-19, 1e-6, 1.0, 1e3, 1e6, 8.64e7, 1e12, 1e19, 3e38, 1e300, f64::INFINITY, f64::NAN];

#[derive(Clone, Copy)]
pub struct Number(pub f64);

impl fmt::Debug for Number {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(out)
    }
}

impl Arbitrary<'_> for Number {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        Ok(Self(match bytes.arbitrary::<u8>()? {
            0..110 => f64::from(bytes.arbitrary::<u8>()?) / 128.0,
            110..140 => f64::from(bytes.arbitrary::<i8>()?) / 16.0,
            140..190 => f64::from(bytes.arbitrary::<i8>()?),
            190..240 => *bytes.choose(EDGES)?,
            240.. => -*bytes.choose(EDGES)?,
        }))
    }
}

impl Number {
    pub fn float(self) -> f32 {
        self.0 as f32
    }
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub struct Floats<const N: usize>([Number; N]);

impl<const N: usize> Floats<N> {
    pub fn get(self) -> [f32; N] {
        self.0.map(Number::float)
    }
}

impl Floats<4> {
    pub fn color(self) -> Color {
        Color(self.get())
    }
}

#[derive(Clone, Copy, Debug, Arbitrary)]
pub enum Place {
    Moved(i8, i8),
    At(Floats<3>),
    Posed { at: Floats<3>, turn: Number, scale: Floats<3> },
    Scaled(Number),
    Sheared([Floats<3>; 3]),
}

impl Place {
    pub fn get(self) -> Transform {
        match self {
            Self::Moved(x, y) => Transform::at([x.into(), y.into(), 0.0]),
            Self::At(position) => Transform::at(position.get()),
            Self::Posed { at, turn, scale } => Transform::at(at.get()).turned(turn.float()).scaled(scale.get()),
            Self::Scaled(factor) => Transform::IDENTITY.scaled([factor.float(); 3]),
            Self::Sheared(axes) => {
                let [x, y, z] = axes.map(Floats::get).map(|[x, y, z]| [x, y, z, 0.0]);
                Transform::from_columns([x, y, z, [0.0, 0.0, 0.0, 1.0]])
            }
        }
    }
}

/// Something done to the camera.
#[derive(Clone, Copy, Debug, Arbitrary)]
pub enum Shot {
    Flat,
    Perspective(Number),
    CentredOn(Floats<2>),
    LookingFrom(Floats<3>, Floats<3>),
    DepthRange(Number, Number),
    Zoomed(Number),
    Cropped(Floats<2>, [Number; 2]),
    OfMatrices { view: Place, scale: Floats<2>, depth: Floats<2>, unit: Number, is_flat: bool },
}

pub const PICTURE: [u32; 2] = [48, 40];

impl Shot {
    pub fn applied_to(self, camera: Camera) -> Camera {
        match self {
            Self::Flat => Camera::flat(PICTURE),
            Self::Perspective(angle) => Camera::perspective(PICTURE, angle.float()),
            Self::CentredOn(point) => camera.centred_on(point.get()),
            Self::LookingFrom(eye, target) => camera.looking_from(eye.get(), target.get()),
            Self::DepthRange(at_zero, at_one) => camera.with_depth_range(at_zero.float(), at_one.float()),
            Self::Zoomed(factor) => camera.zoomed(factor.float()),
            Self::Cropped(corner, size) => camera.cropped(corner.get(), size.map(|side| side.0 as u32)),
            Self::OfMatrices { view, scale, depth, unit, is_flat } => {
                let ([x, y], [slope, offset], w) = (scale.get(), depth.get(), f32::from(u8::from(is_flat)));
                let projection =
                    [[x, 0.0, 0.0, 0.0], [0.0, y, 0.0, 0.0], [0.0, 0.0, slope, w - 1.0], [0.0, 0.0, offset, w]];
                let axes = Axes::Y_UP.with_pixels_per_unit(unit.float());
                axes.camera(view.get().to_columns(), projection, PICTURE).unwrap_or(camera)
            }
        }
    }
}
