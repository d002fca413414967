//! The shapes in which particles are born, and the ways that lead out of them and along them.

use fearless_simd::prelude::*;
use glam::{Mat3A, Vec3, Vec3A};

use super::random::{Dice, Draw, Span};
use crate::{
    Bounds, EmitterSettings, Error, SpawnShape, Value,
    lanes::{Limits, Vector, scaled, sin_cos_of_turns, splat3, transform_vector},
};

#[derive(Clone, Debug)]
pub(crate) struct Birthplace {
    kind: Kind,
    /// What a tangent turns about.
    pub pole: Vec3,
    pub bounds: Bounds,
}

#[derive(Clone, Debug)]
enum Kind {
    Box([Span; 3]),
    /// A unit disc or ball under a map. Radii are drawn as their squares or cubes, which fills it evenly.
    Round {
        axes: Mat3A,
        powers: Span,
        is_ball: bool,
    },
    /// Its tip is the origin, and its base the unit disc, or the unit line, at x = 1.
    Cone {
        axes: Mat3A,
        is_flat: bool,
    },
    /// Each with the share of the whole length that lies up to its end.
    Segments {
        segments: Vec<(f32, [Vec3; 2])>,
        outwards: Option<Vec3>,
    },
    Pixels {
        places: Vec<[u16; 2]>,
        corner: Vec3,
        size: Vec3,
    },
}

/// A vector of places.
pub(super) struct Places<S: Simd> {
    pub offset: Vector<S>,
    /// Of any length, as is `along`.
    pub outwards: Vector<S>,
    /// On a shape of lines.
    pub along: Option<Vector<S>>,
}

const ANY_SHARE: Span = Span { start: 0.0, length: 1.0 };

impl Birthplace {
    /// `ahead` is the aim's axis, with two more at right angles to it.
    pub fn new(settings: &EmitterSettings, ahead: Mat3A) -> Result<Self, Error> {
        let sides = [settings.width, settings.height, settings.depth];
        let (half, lies_flat) = (Vec3::from(sides.map(|side| side as f32 / 2.0)), settings.depth > settings.height);
        let mut bounds = Bounds::around(Vec3A::ZERO, half.into());
        // A shape of no size still has a way out.
        let radii = half.max(Vec3::splat(1e-6));
        let kind = match settings.shape {
            SpawnShape::Box => Kind::Box(sides.map(|side| Span::around(0.0, side / 2.0))),
            SpawnShape::Circle | SpawnShape::Ring => {
                let hollow =
                    if settings.shape == SpawnShape::Ring && settings.hollow == 0.0 { 1.0 } else { settings.hollow };
                let second = if lies_flat { Vec3::Z } else { Vec3::Y };
                let axes = Mat3A::from_cols((Vec3::X * radii).into(), (second * radii).into(), Vec3A::ZERO);
                Kind::Round { axes, powers: Span::between(hollow * hollow, 1.0), is_ball: false }
            }
            SpawnShape::Sphere => {
                let radii = if settings.depth == 0.0 { radii.with_z(radii.x) } else { radii };
                bounds = Bounds::around(Vec3A::ZERO, radii.into());
                let powers = Span::between(settings.hollow * settings.hollow * settings.hollow, 1.0);
                Kind::Round { axes: Mat3A::from_diagonal(radii), powers, is_ball: true }
            }
            SpawnShape::Cone => {
                let axes = ahead * Mat3A::from_diagonal(Vec3::new(2.0 * radii.y, radii.x, half.z));
                bounds =
                    Bounds::around(axes.x_axis, axes.y_axis.abs() + axes.z_axis.abs()).union(Bounds::at(Vec3A::ZERO));
                Kind::Cone { axes, is_flat: settings.depth == 0.0 }
            }
            SpawnShape::Line => segments([[-radii * Vec3::X, radii * Vec3::X]].into_iter(), Some(Vec3::NEG_Y)),
            SpawnShape::BoxEdge => segments(edges(half), None),
            SpawnShape::Polyline => {
                let points: Vec<_> =
                    settings.points.iter().flatten().map(|point| Vec3::from(point.map(|at| at as f32))).collect();
                if points.len() < 2 {
                    let given = if points.is_empty() { Value::Null } else { "one point".into() };
                    return Err(Error::invalid("points", &given, "two or more points, for the shape \"polyline\""));
                }
                bounds = points.iter().map(|point| Bounds::at((*point).into())).fold(Bounds::EMPTY, Bounds::union);
                segments(points.array_windows().copied(), None)
            }
            SpawnShape::Picture => {
                let (kind, half) = pixels(settings)?;
                bounds = Bounds::around(Vec3A::ZERO, half.into());
                kind
            }
        };
        let is_on_the_ground = lies_flat && matches!(settings.shape, SpawnShape::Circle | SpawnShape::Ring);
        Ok(Self {
            kind,
            pole: if is_on_the_ground || settings.shape == SpawnShape::Sphere { Vec3::NEG_Y } else { Vec3::Z },
            bounds,
        })
    }

    #[inline]
    pub fn as_box(&self) -> Option<&[Span; 3]> {
        if let Kind::Box(spans) = &self.kind { Some(spans) } else { None }
    }

    #[inline(always)]
    pub(super) fn places<S: Simd>(&self, simd: S, dice: &Dice<S>) -> Places<S> {
        let [first, second, third] = in_box(dice, self.as_box().unwrap_or(&[ANY_SHARE; 3]));
        let (mut offset, mut along) = ([first, second, third], None);
        match &self.kind {
            Kind::Box(_) => {}
            Kind::Round { axes, powers, is_ball } => {
                let ((sin, cos), power) = (sin_cos_of_turns::<S>(first), second * powers.length + powers.start);
                let height = if *is_ball { third * 2.0 - 1.0 } else { third * 0.0 };
                let (girth, radius) =
                    ((-height * height + 1.0).sqrt(), if *is_ball { cube_root::<S>(power) } else { power.sqrt() });
                offset = transform_vector::<S>(axes, scaled::<S>([cos * girth, sin * girth, height], radius));
            }
            Kind::Cone { axes, is_flat: true } => {
                offset = transform_vector::<S>(
                    axes,
                    scaled::<S>([third * 0.0 + 1.0, first * 2.0 - 1.0, third * 0.0], second.sqrt()),
                );
            }
            Kind::Cone { axes, .. } => {
                let ((sin, cos), radius) = (sin_cos_of_turns::<S>(first), third.sqrt());
                offset = transform_vector::<S>(
                    axes,
                    scaled::<S>([third * 0.0 + 1.0, cos * radius, sin * radius], cube_root::<S>(second)),
                );
            }
            Kind::Segments { segments, .. } => {
                let along = along.insert(offset);
                for lane in 0..S::f32s::LEN {
                    let [from, to] =
                        segments[segments.partition_point(|(end, _)| *end <= first[lane]).min(segments.len() - 1)].1;
                    for axis in 0..3 {
                        along[axis][lane] = to[axis] - from[axis];
                        offset[axis][lane] = from[axis] + along[axis][lane] * second[lane];
                    }
                }
            }
            Kind::Pixels { places, corner, size } => {
                let picks = dice.bits(Draw::Pixel);
                for lane in 0..S::f32s::LEN {
                    let [x, y] = places[((u64::from(picks[lane]) * places.len() as u64) >> 32) as usize];
                    (offset[0][lane], offset[1][lane]) = (first[lane] + f32::from(x), second[lane] + f32::from(y));
                }
                offset = [offset[0] * size.x + corner.x, offset[1] * size.y + corner.y, third * size.z + corner.z];
            }
        }
        let outwards =
            if let Kind::Segments { outwards: Some(way), .. } = self.kind { splat3(simd, way) } else { offset };
        Places { offset, outwards, along }
    }
}

#[inline(always)]
pub(super) fn in_box<S: Simd>(dice: &Dice<S>, [across, down, deep]: &[Span; 3]) -> Vector<S> {
    [dice.within(Draw::X, *across), dice.within(Draw::Y, *down), dice.within(Draw::Z, *deep)]
}

/// Of a number from 0 to 1, by Newton's method, which gives the same bits everywhere.
#[inline(always)]
fn cube_root<S: Simd>(number: S::f32s) -> S::f32s {
    let number = number.at_least(1e-9);
    let fourth = number.sqrt().sqrt();
    let mut root = fourth * fourth.sqrt().sqrt();
    for _ in 0..3 {
        root = (root * 2.0 + number / (root * root)) * (1.0 / 3.0);
    }
    root.at_most(1.0)
}

fn segments(ends: impl Iterator<Item = [Vec3; 2]>, outwards: Option<Vec3>) -> Kind {
    let mut total = 0.0;
    let measured = ends.map(|ends| {
        total += f64::from(ends[0].distance(ends[1]));
        (total, ends)
    });
    let measured: Vec<_> = measured.collect();
    Kind::Segments {
        segments: measured.into_iter().map(|(end, ends)| ((end / total) as f32, ends)).collect(),
        outwards,
    }
}

/// Clockwise round the front and the back, and then from one to the other.
fn edges(half: Vec3) -> impl Iterator<Item = [Vec3; 2]> {
    let corner = move |index: usize, z: f32| {
        Vec3::new([-1.0, 1.0, 1.0, -1.0][index % 4], [-1.0, -1.0, 1.0, 1.0][index % 4], z) * half
    };
    let faces =
        [-1.0, 1.0].into_iter().flat_map(move |z| (0..4).map(move |index| [corner(index, z), corner(index + 1, z)]));
    faces.chain((0..4).map(move |index| [corner(index, -1.0), corner(index, 1.0)]))
}

/// With half its size.
fn pixels(settings: &EmitterSettings) -> Result<(Kind, Vec3), Error> {
    let refusal =
        |given| Error::invalid("shapeImage", &given, "a picture with some opaque pixels, for the shape \"picture\"");
    let picture = settings.shape_image.as_ref().ok_or_else(|| refusal(Value::Null))?;
    let ([left, top, width, height], pitch) = (picture.region(), picture.whole_size()[0] as usize);
    let is_opaque = |[x, y]: &[u16; 2]| {
        picture.pixels().get(usize::from(top + y) * pitch + usize::from(left + x)).is_some_and(|pixel| pixel[3] >= 128)
    };
    let places: Vec<_> = (0..height).flat_map(|y| (0..width).map(move |x| [x, y])).filter(is_opaque).collect();
    if places.is_empty() {
        return Err(refusal("a picture that is all clear".into()));
    }
    // A side that is left at its default follows the other, or else the picture.
    let [across, down] = [(settings.width, width), (settings.height, height)]
        .map(|(side, pixels)| (side > 1.0).then(|| side as f32 / f32::from(pixels)));
    let size = Vec3::new(across.or(down).unwrap_or(1.0), down.or(across).unwrap_or(1.0), settings.depth as f32);
    let half = size * Vec3::new(width.into(), height.into(), 1.0) / 2.0;
    Ok((Kind::Pixels { places, corner: -half, size }, half))
}
