use std::f32::consts::{FRAC_PI_2, PI};

use crate::support::*;

/// Where 40,000 particles are after one tick at a speed of 1.
fn directions(keys: &str) -> Vec<[f32; 3]> {
    let mut emitter = bursting(&format!("totalParticles: 40000, {keys}"));
    emitter.update(TICK);
    emitter.particles().map(|particle| particle.position).collect()
}

#[track_caller]
fn assert_uniform(values: impl Iterator<Item = f32>, low: f32, high: f32) {
    let mut values: Vec<f32> = values.collect();
    values.sort_by(f32::total_cmp);
    for (rank, value) in values.iter().enumerate() {
        let expected = low + (high - low) * rank as f32 / values.len() as f32;
        assert!((value - expected).abs() <= 0.012 * (high - low) + 1e-5, "{value} at rank {rank} should be {expected}");
    }
}

#[test]
fn births_fill_a_box_centred_on_the_emitter() {
    let places = directions("speed: 0, width: 100, height: 20, depth: 400");
    for (axis, half) in [50.0, 10.0, 200.0].into_iter().enumerate() {
        assert_uniform(places.iter().map(|place| place[axis]), -half, half);
    }
    let octant = places.iter().filter(|place| place.iter().all(|offset| *offset > 0.0)).count();
    assert!(octant.abs_diff(5000) < 250, "the axes are drawn independently");
}

#[test]
fn elevation_lifts_the_launch_towards_z() {
    let (sin, cos) = 0.5_f32.sin_cos();
    assert_near(directions("angle: 1.5707963, elevation: 0.5")[0], [0.0, -cos, sin]);
    assert!(directions("angleVariation: 3").iter().all(|direction| direction[2] == 0.0));
}

#[test]
fn elevations_are_even_by_solid_angle() {
    let band = directions("elevation: 0.3, elevationVariation: 0.9");
    assert_uniform(band.iter().map(|direction| direction[2]), (-0.6_f32).sin(), 1.2_f32.sin());

    // From the horizon, over the pole, to the other horizon.
    let arch = directions("elevation: 1.5707963, elevationVariation: 1.5707963");
    assert_uniform(arch.iter().map(|[x, _, z]| if *x > 0.0 { *z } else { 2.0 - z }), 0.0, 2.0);
}

#[test]
fn a_full_spread_is_an_even_sphere() {
    for keys in [
        "maxSpread: 3.1415927",
        "maxSpread: 9, angle: 1, elevation: 2",
        "angleVariation: 3.1415927, elevationVariation: 1.5707963",
    ] {
        let sphere = directions(keys);
        (0..3).for_each(|axis| assert_uniform(sphere.iter().map(|direction| direction[axis]), -1.0, 1.0));
        assert_uniform(sphere.iter().map(|[x, y, z]| x * x + y * y + z * z), 1.0, 1.0);
    }
}

#[test]
fn spreads_make_cones_bands_and_rings_about_the_axis() {
    let axis = [0.4_f32.cos() * 2_f32.cos(), -(0.4_f32.cos()) * 2_f32.sin(), 0.4_f32.sin()];
    for (least, most) in [(0.0, 0.5), (1.0, 2.0), (FRAC_PI_2, FRAC_PI_2)] {
        let found =
            directions(&format!("angle: 2, elevation: 0.4, angleVariation: 1, minSpread: {least}, maxSpread: {most}"));
        let along = found.iter().map(|direction| (0..3).map(|index| direction[index] * axis[index]).sum());
        assert_uniform(along, most.cos(), f32::cos(least));
    }
    let ring = directions("minSpread: 1.5707963, maxSpread: 1.5707963");
    assert_uniform(ring.iter().map(|[_, y, z]| z.atan2(*y)), -PI, PI);
}
