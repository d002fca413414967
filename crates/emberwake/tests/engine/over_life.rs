//! Curves, colours, stretching, pivots, sheets and facings.

use emberwake::{Camera, DrawList, Emitter, Particle};
use glam::Vec2;

use crate::support::*;

fn at(seconds: f64, keys: &str) -> Emitter {
    let mut emitter = bursting(&format!("totalParticles: 1, {keys}"));
    emitter.update(seconds);
    emitter
}

#[test]
fn curves_give_opacity_and_each_side_and_a_gradient_colour_and_alpha() {
    let keys = "minStartScale: 2, maxStartScale: 2, opacityCurve: [0, {pos: 0.1, value: 1}, 0.1], sizeCurve: [1, 3], sizeYCurve: [1, 1, 0], \
                tint: '#ff80ff', gradient: ['red', {pos: 0.5, color: '#00ff0080'}]";
    for (seconds, alpha, sides, tint) in
        [(0.05, 0.475, [2.2, 2.2], [0.9, 0.05, 0.0]), (0.7, 0.201, [4.8, 2.88], [0.0, 0.502, 0.0])]
    {
        let particle = first(&at(seconds, keys));
        assert_near([particle.alpha, particle.scale, particle.scale_y], [alpha, sides[0], sides[1]]);
        assert_near(particle.tint, tint);
    }
    assert_near([first(&at(0.25, "gradient: ['#ffffff80']")).alpha], [0.75 * 0.502]);
}

#[test]
fn spin_and_speed_curves_match_fine_integration() {
    let emitter = at(
        0.8,
        "minSpin: 2, maxSpin: 2, spinCurve: [3, -1, 1], speed: 3, gravity: 0.1, drag: 1, speedCurve: [2, 0, 1.5]",
    );
    let curve = |keys: [f64; 3], share: f64| {
        if share < 0.5 {
            keys[0] + (keys[1] - keys[0]) * 2.0 * share
        } else {
            keys[1] + (keys[2] - keys[1]) * (2.0 * share - 1.0)
        }
    };
    let (mut rotation, mut place, mut velocity, dt) = (0.0, [0.0; 2], [3.0, 0.05], 48.0 / 1e5);
    for step in 0..100_000 {
        let share = (f64::from(step) + 0.5) * dt / 60.0;
        let own_dt = curve([2.0, 0.0, 1.5], share) * dt;
        rotation += 2.0 / 60.0 * curve([3.0, -1.0, 1.0], share) * dt;
        for axis in 0..2 {
            velocity[axis] += ([0.0, 0.1][axis] - velocity[axis] / 60.0) * own_dt;
            place[axis] += velocity[axis] * own_dt;
        }
    }
    let Particle { position: [x, y, _], rotation: found, .. } = first(&emitter);
    assert_near([x, y, found], [place[0] as f32, place[1] as f32, rotation as f32]);
}

#[test]
fn each_particle_keeps_a_colour_from_a_palette_or_a_range() {
    let mut palette = bursting("totalParticles: 3000, colors: ['red', 'lime', '#0000ff80']");
    let before = particles(&palette);
    palette.update(0.5);
    assert!(before.iter().zip(palette.particles()).all(|(before, after)| before.tint == after.tint));
    for (tint, alpha) in [([1.0, 0.0, 0.0], 1.0), ([0.0, 1.0, 0.0], 1.0), ([0.0, 0.0, 1.0], 128.0 / 255.0)] {
        assert!(
            (900..1100)
                .contains(&before.iter().filter(|particle| (particle.tint, particle.alpha) == (tint, alpha)).count())
        );
    }
    let range = particles(&bursting("totalParticles: 3000, colors: ['red', 'blue'], mixColors: true"));
    assert!(range.iter().all(|particle| (particle.tint[0] + particle.tint[2] - 1.0).abs() < 1e-5));
    assert!((650..850).contains(&range.iter().filter(|particle| particle.tint[0] < 0.25).count()));
}

#[test]
fn a_sprite_stretches_along_its_velocity_and_hangs_from_its_pivot() {
    let sprite = sprites(
        &at(0.0, "textureSize: 4, angle: -1.5707963, speed: 5, stretch: 100, pivot: [1, 0.25]"),
        &Camera::flat([0, 0]).cropped([-50.0; 2], [100; 2]),
    )[0];
    // 4 px and six ticks of travel, behind the particle.
    assert_near(sprite.right, [0.0, 17.0]);
    assert_near(sprite.centre, [49.0, 33.0]);
}

#[test]
fn a_sheet_plays_at_a_rate_and_loops_or_holds_or_starts_anywhere() {
    let cells = |keys: &str| {
        [0.0, 0.15, 0.35, 0.45, 0.95]
            .map(|seconds| first(&at(seconds, &format!("image: 'glow', framewidth: 8, {keys}"))).cell)
    };
    assert_eq!([cells("frameRate: 10"), cells("frameRate: 10, loopFrames: false")], [[0, 1, 3, 0, 1], [0, 1, 3, 3, 3]]);
    let mut crowd = bursting("totalParticles: 400, image: 'glow', framewidth: 8, randomStart: true");
    let before = particles(&crowd);
    crowd.update(0.6);
    assert!(before.iter().zip(crowd.particles()).all(|(before, after)| after.cell == (before.cell + 2) % 4));
    assert!((0..4).all(|cell| before.iter().filter(|particle| particle.cell == cell).count() > 70));
}

fn triangles(emitter: &Emitter, camera: &Camera) -> Vec<emberwake::render::Triangle> {
    let (mut list, mut all) = (DrawList::new(camera), Vec::new());
    emitter.draw(&mut list);
    list.for_each_triangle(&list.batches()[0], |triangle| all.push(triangle));
    all
}

#[test]
fn a_cell_fades_into_the_next_and_the_last_into_the_first_only_in_a_loop() {
    for (seconds, keys, lefts, share) in
        [(0.3125, "", [8, 16], 0.25), (0.875, "", [24, 24], 0.5), (0.35, "frameRate: 10", [24, 0], 0.5)]
    {
        let triangle = triangles(
            &at(seconds, &format!("image: 'glow', framewidth: 8, blendFrames: true, {keys}")),
            &Camera::flat([999, 999]),
        )[0];
        let (next, found) = triangle.next_cell.unwrap();
        assert!([triangle.cell[0], next[0]] == lefts && (found - share).abs() < 1e-3, "{triangle:?}");
    }
}

#[test]
fn sprites_stand_upright_lie_flat_or_lie_along_their_velocity() {
    // From far off, at 1 px a unit, and looking 30° down.
    let camera = Camera::perspective([100, 100], 0.001).looking_from([0.0, -5e4, -86_602.5], [0.0; 3]);
    for (keys, size) in [
        ("facing: 'upright'", [20.0, 17.32]),
        ("facing: 'flat'", [20.0, 10.0]),
        ("facing: 'velocity', elevation: 1.5707963", [20.0, 10.0]),
    ] {
        let corners = triangles(&at(0.0, &format!("textureSize: 20, {keys}")), &camera)
            .into_iter()
            .flat_map(|triangle| triangle.corners);
        let places: Vec<_> = corners.map(|corner| Vec2::from(corner.position)).collect();
        let spread =
            places.iter().copied().fold(Vec2::MIN, Vec2::max) - places.iter().copied().fold(Vec2::MAX, Vec2::min);
        assert!(spread.distance(size.into()) < 0.1, "{keys}: {spread}");
    }
    assert_eq!(sprites(&at(0.0, "facing: 'flat'"), &Camera::flat([99, 99])).len(), 1);
}
