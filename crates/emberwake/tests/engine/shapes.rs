use emberwake::{Emitter, EmitterSettings, Particle, SpawnShape, Texture};
use glam::Vec3;

use crate::support::*;

fn births(keys: &str) -> Vec<(Vec3, Vec3)> {
    of(bursting(&format!("totalParticles: 4000, {keys}")))
}

fn of(emitter: Emitter) -> Vec<(Vec3, Vec3)> {
    let bounds = emitter.bounds().unwrap();
    let inside = |Particle { position, .. }: &Particle| {
        (0..3).all(|axis| (bounds.min()[axis]..=bounds.max()[axis]).contains(&position[axis]))
    };
    assert!(emitter.particles().all(|particle| inside(&particle)));
    emitter.particles().map(|particle| (particle.position.into(), particle.velocity.into())).collect()
}

#[test]
fn each_shape_is_filled_evenly() {
    type Test = fn(Vec3) -> bool;
    // What holds for all, and what holds for a known share.
    let cases: [(&str, Test, Test, f32); 11] = [
        (
            "shape: 'circle', width: 200, height: 100",
            |at| (at.x / 2.0).hypot(at.y) <= 50.001 && at.z == 0.0,
            |at| (at.x / 2.0).hypot(at.y) < 25.0,
            0.25,
        ),
        ("shape: 'ring', width: 100, height: 100", |at| (at.length() - 50.0).abs() < 1e-3, |at| at.x > 25.0, 1.0 / 3.0),
        (
            "shape: 'ring', width: 100, depth: 100, hollow: 0.6",
            |at| at.y == 0.0 && at.length() >= 29.99,
            |at| at.length() < 40.0,
            7.0 / 16.0,
        ),
        ("shape: 'line', width: 100, height: 30", |at| at.x.abs() <= 50.0 && at.y == 0.0, |at| at.x > 25.0, 0.25),
        (
            "shape: 'boxEdge', width: 60, height: 20",
            |at| at.x.abs() == 30.0 || at.y.abs() == 10.0,
            |at| at.x.abs() == 30.0,
            0.25,
        ),
        (
            "shape: 'boxEdge', width: 2, height: 2, depth: 4",
            |at| [at.x, at.y, at.z / 2.0].iter().filter(|part| part.abs() == 1.0).count() >= 2,
            |at| at.z.abs() < 2.0,
            0.5,
        ),
        ("shape: 'sphere', width: 100, height: 100", |at| at.length() <= 50.001, |at| at.length() < 25.0, 0.125),
        (
            "shape: 'sphere', width: 100, height: 100, hollow: 1",
            |at| (at.length() - 50.0).abs() < 1e-2,
            |at| at.z > 25.0,
            0.25,
        ),
        (
            "shape: 'cone', width: 40, height: 100",
            |at| at.y.abs() <= at.x / 4.99 && at.x <= 100.0,
            |at| at.x < 50.0,
            0.25,
        ),
        (
            "shape: 'cone', width: 40, depth: 40, height: 100, angle: 1.5707963",
            |at| at.x.hypot(at.z) <= -at.y / 4.99,
            |at| at.y > -50.0,
            0.125,
        ),
        (
            "shape: 'polyline', points: [[0, 0], [30, 0], [30, 0], [30, 0, 10]]",
            |at| at.y == 0.0 && (at.z == 0.0 || at.x == 30.0),
            |at| at.z > 0.0,
            0.25,
        ),
    ];
    for (keys, always, sometimes, share) in cases {
        let births = births(keys);
        let found = births.iter().filter(|(at, _)| sometimes(*at)).count() as f32 / 4000.0;
        assert!(births.iter().all(|(at, _)| always(*at)) && (found - share).abs() < 0.025, "{keys}: {found}");
    }
}

#[test]
fn a_picture_gives_births_on_its_opaque_pixels() {
    let shape_image =
        Texture::from_rgba([2, 2], [255, 0, 127, 200].into_iter().flat_map(|alpha| [9, 9, 9, alpha]).collect()).ok();
    let mut emitter = Emitter::new(EmitterSettings {
        shape_image,
        shape: SpawnShape::Picture,
        ..settings("width: 20, totalParticles: 999")
    })
    .unwrap()
    .with_seed(1);
    emitter.burst().unwrap();
    let births = of(emitter);
    assert!(
        births.iter().all(|(at, _)| at.x * at.y >= 0.0)
            && births.iter().any(|(at, _)| at.y > 9.0)
            && births.iter().any(|(at, _)| at.x < -9.0)
    );
}

#[test]
fn a_shape_that_lacks_its_data_is_refused() {
    for (keys, start) in
        [("shape: 'picture'", "shapeImage is null"), ("shape: 'polyline', points: [[1, 2]]", "points is")]
    {
        assert!(Emitter::new(settings(keys)).unwrap_err().to_string().starts_with(start));
    }
}

#[test]
fn radial_and_tangential_launches_follow_the_shape() {
    type Heading = fn(Vec3) -> Vec3;
    let cases: [(&str, Heading); 6] = [
        ("shape: 'circle', width: 9, height: 9, direction: 'radial'", Vec3::normalize),
        ("shape: 'sphere', width: 9, height: 9, direction: 'radial'", Vec3::normalize),
        ("shape: 'ring', width: 9, height: 9, direction: 'tangential'", |at| Vec3::new(-at.y, at.x, 0.0).normalize()),
        ("shape: 'ring', width: 9, depth: 9, direction: 'tangential'", |at| Vec3::NEG_Y.cross(at).normalize()),
        ("shape: 'line', width: 9, direction: 'radial'", |_| Vec3::NEG_Y),
        ("shape: 'polyline', points: [[0, 0], [3, 4]], direction: 'tangential'", |_| Vec3::new(0.6, 0.8, 0.0)),
    ];
    for (keys, way) in cases {
        assert!(
            births(&format!("angle: 2, {keys}")).iter().all(|(at, velocity)| velocity.distance(way(*at)) < 1e-3),
            "{keys}"
        );
    }
    let scattered = births("shape: 'ring', width: 9, height: 9, direction: 'radial', angleVariation: 0.5");
    let widest = scattered.iter().map(|(at, velocity)| at.angle_between(*velocity)).fold(0.0, f32::max);
    assert!((0.49..0.501).contains(&widest));
}
