//! The selected layer's place, shape, aim, forces and colliders, each with grips to drag.

use std::f32::consts::PI;

use emberwake::{Collider, Direction, EmitterSettings, Force, Layer, LayerSettings, ReferenceSpace, SpawnShape};
use glam::{Mat4, Vec3};

use super::pen::{Pen, axes_of, matrix_of, point_of};
use crate::{document::tidy, theme};

/// In points of the screen: the aim's length at no speed, and how it grows with the root of the speed.
const AIM: [f32; 2] = [36.0, 34.0];

/// `pen` draws in the effect's space.
pub fn show(pen: Pen, layer: &mut Layer) {
    let own = Pen { to_world: pen.to_world * matrix_of(layer.transform()), ..pen };
    match &mut layer.settings {
        LayerSettings::Emitter(settings) => {
            // In world space the emitter's turn and scale do not reach the launch.
            let is_carried = settings.reference_space == ReferenceSpace::Local || settings.inherit_rotation;
            let upright = Mat4::from_translation(own.to_world.w_axis.truncate());
            shape(Pen { color: theme::SKY, ..own }, settings);
            aim(
                Pen { color: theme::EMBER, to_world: if is_carried { own.to_world } else { upright }, ..own },
                settings,
            );
            obstacles(own, settings);
        }
        LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) if settings.blade != [0.0; 3] => {
            let pen = Pen { color: theme::SKY, ..own };
            pen.line([Vec3::ZERO, point_of(settings.blade)]);
            pen.movable("Blade", &mut settings.blade);
        }
        _ => {}
    }
    pen.movable("Offset", &mut layer.offset);
}

fn shape(pen: Pen, settings: &mut EmitterSettings) {
    let half = point_of([settings.width, settings.height, settings.depth]) / 2.0;
    let (lies_flat, hollow) = (half.z > half.y, settings.hollow as f32);
    let mut axes = vec![Vec3::X, Vec3::Y, Vec3::Z];
    match settings.shape {
        SpawnShape::Box | SpawnShape::BoxEdge | SpawnShape::Picture => pen.cuboid(half),
        SpawnShape::Line => {
            pen.line([-half * Vec3::X, half * Vec3::X]);
            axes.truncate(1);
        }
        SpawnShape::Circle | SpawnShape::Ring => {
            let second = if lies_flat { Vec3::Z } else { Vec3::Y };
            [1.0, hollow]
                .into_iter()
                .for_each(|share| pen.ellipse(Vec3::ZERO, half * Vec3::X * share, half * second * share));
            axes = vec![Vec3::X, second];
        }
        SpawnShape::Sphere => pen.ball(Vec3::ZERO, if half.z == 0.0 { half.with_z(half.x) } else { half }),
        SpawnShape::Cone => {
            let [ahead, left, up] = aim_axes(settings);
            let (base, side) = (ahead * half.y * 2.0, left * half.x);
            pen.line([base + side, Vec3::ZERO, base - side]);
            pen.ellipse(base, side, up * half.z);
            if let Some(to) = pen.grip("Cone", base + side) {
                [settings.width, settings.height, _] = axes_of(Vec3::new(to.dot(left) * 2.0, to.dot(ahead), 0.0).abs());
            }
            return;
        }
        SpawnShape::Polyline => {
            pen.line(settings.points.iter().flatten().copied().map(point_of));
            let points = settings.points.iter_mut().flatten().take(64).enumerate();
            return points.for_each(|(index, point)| pen.movable(&format!("Point {}", index + 1), point));
        }
    }
    // A grip stands a little outside, so that a shape of no size can still be pulled open.
    let gap = pen.units(14.0, Vec3::ZERO);
    let sides = [("Width", &mut settings.width), ("Height", &mut settings.height), ("Depth", &mut settings.depth)];
    for ((name, side), axis) in sides.into_iter().zip(Vec3::AXES) {
        let is_shown = axes.contains(&axis) && (axis != Vec3::Z || pen.eye.is_3d);
        if let Some(to) = is_shown.then(|| pen.grip(name, axis * (half + gap))).flatten() {
            *side = f64::from(((to.dot(axis) - gap) * 2.0).round().clamp(0.0, 1e6));
        }
    }
}

/// Ahead, anticlockwise of that, and towards greater elevation.
fn aim_axes(settings: &EmitterSettings) -> [Vec3; 3] {
    let ((sin, cos), (rise, run)) = ((settings.angle as f32).sin_cos(), (settings.elevation as f32).sin_cos());
    let level = Vec3::new(cos, -sin, 0.0);
    [level * run + Vec3::Z * rise, Vec3::new(-sin, -cos, 0.0), Vec3::Z * run - level * rise]
}

fn whole_degrees(radians: f32) -> f64 {
    tidy(f64::from(radians.to_degrees().round()).to_radians())
}

fn aim(pen: Pen, settings: &mut EmitterSettings) {
    if settings.direction != Direction::Aimed {
        return;
    }
    let ([ahead, left, up], unit) = (aim_axes(settings), pen.units(1.0, Vec3::ZERO));
    let length = unit * (AIM[0] + AIM[1] * (settings.speed.abs().min(40.0) as f32).sqrt());
    let (is_cone, radius) = (settings.max_spread > 0.0, length * 0.72);
    let spread = (if is_cone { settings.max_spread } else { settings.angle_variation.abs() } as f32).min(PI);
    let off_axis = |angle: f32| (ahead * angle.cos() + left * angle.sin()) * radius;
    pen.line([Vec3::ZERO, ahead * length]);
    pen.line((-24..=24).map(|step| off_axis(spread * step as f32 / 24.0)));
    pen.faint().line([off_axis(-spread), Vec3::ZERO, off_axis(spread)]);
    if is_cone {
        pen.ellipse(ahead * radius * spread.cos(), left * radius * spread.sin(), up * radius * spread.sin());
    }

    if let Some(to) = pen.grip("Spread", off_axis(spread)).filter(|to| *to != Vec3::ZERO) {
        let angle = whole_degrees(to.angle_between(ahead));
        if is_cone { settings.max_spread = angle.max(0.01) } else { settings.angle_variation = angle }
    }
    if let Some(to) = pen.grip("Direction and speed", ahead * length).filter(|to| *to != Vec3::ZERO) {
        settings.angle = whole_degrees((-to.y).atan2(to.x));
        if pen.eye.is_3d {
            settings.elevation = whole_degrees(to.z.atan2(to.truncate().length()));
        }
        let speed = ((to.length() / unit - AIM[0]).max(0.0) / AIM[1]).powi(2).min(40.0);
        if settings.speed.abs() <= 40.0 {
            settings.speed = (f64::from((speed * 10.0).round()) / 10.0).copysign(settings.speed);
        }
    }
}

fn obstacles(own: Pen, settings: &mut EmitterSettings) {
    let pen_in = |space, color| Pen {
        to_world: if space == ReferenceSpace::Local { own.to_world } else { Mat4::IDENTITY },
        color,
        ..own
    };
    for (index, force) in settings.forces.iter_mut().enumerate() {
        let (space, position, radius) = match force {
            Force::Attractor(it) => (it.space, &mut it.position, &mut it.radius),
            Force::Vortex(it) => (it.space, &mut it.position, &mut it.radius),
            Force::CurlNoise(_) => continue,
        };
        round_thing(pen_in(space, theme::VIOLET), &format!("Force {}", index + 1), position, radius);
    }
    for (index, collider) in settings.colliders.iter_mut().enumerate() {
        let name = format!("Collider {}", index + 1);
        match collider {
            Collider::Sphere(it) => round_thing(pen_in(it.space, theme::MINT), &name, &mut it.position, &mut it.radius),
            Collider::Cuboid(it) => {
                let (pen, half) = (pen_in(it.space, theme::MINT), point_of(it.size) / 2.0);
                let within = Mat4::from_translation(point_of(it.position)) * Mat4::from_rotation_z(it.rotation as f32);
                let turned = Pen { to_world: pen.to_world * within, ..pen };
                turned.cuboid(half);
                if let Some(to) = turned.grip(&format!("{name} size"), half.with_z(0.0)) {
                    [it.size[0], it.size[1], _] = axes_of(to.abs() * 2.0);
                }
                pen.movable(&name, &mut it.position);
            }
            Collider::Plane(it) => {
                let (pen, centre) = (pen_in(it.space, theme::MINT), point_of(it.position));
                let normal = point_of(it.normal).normalize_or(Vec3::NEG_Y);
                let (along, reach) = (normal.cross(Vec3::Z).normalize_or(Vec3::X), pen.units(220.0, centre));
                let across = normal.cross(along) * if pen.eye.is_3d { reach * 0.6 } else { 0.0 };
                let corners = [[-1.0, -1.0], [1.0, -1.0], [1.0, 1.0], [-1.0, 1.0], [-1.0, -1.0]];
                pen.line(corners.map(|[x, z]| centre + along * reach * x + across * z));
                let tip = centre + normal * pen.units(36.0, centre);
                pen.line([centre, tip]);
                if let Some(to) = pen.grip(&format!("{name} normal"), tip) {
                    it.normal = axes_of((to - centre).normalize_or(normal) * 100.0).map(|number| number / 100.0);
                }
                pen.movable(&name, &mut it.position);
            }
        }
    }
}

fn round_thing(pen: Pen, name: &str, position: &mut [f64; 3], radius: &mut f64) {
    pen.ball(point_of(*position), Vec3::splat(*radius as f32));
    pen.radius(&format!("{name} radius"), point_of(*position), radius);
    pen.movable(name, position);
}
