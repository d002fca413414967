//! The view, its cameras and its handles.

use eframe::egui::{Event, vec2};
use emberwake::Collider;

use crate::user::{SQUARE, User};

/// Clear of the grid, the handles and the square's edges.
const INSIDE: [f32; 2] = [-25.0, 25.0];

fn square(more: &str) -> User {
    let mut user = User::editing(&format!("{{mode: 'burst', settings: {{{SQUARE}, {more}}}}}"));
    ["Actual size", "Grid"].into_iter().for_each(|name| user.click(name));
    user
}

#[test]
fn a_flat_view_pans_and_zooms() {
    let mut user = square("tint: '#c86432'");
    let far = [-80.0, 80.0];
    assert_eq!((user.pixel(INSIDE), user.pixel(far)), ([200, 100, 50], [12, 14, 22]));
    let corner = user.rect("View").min + vec2(200.0, 50.0);
    user.hold(corner, corner + vec2(-60.0, 60.0));
    user.let_go(corner + vec2(-60.0, 60.0));
    assert_eq!((user.pixel(far), user.pixel([25.0, -25.0])), ([200, 100, 50], [12, 14, 22]));

    user.event(Event::PointerMoved(user.rect("Offset handle").center()));
    user.event(Event::Zoom(2.0));
    assert_eq!(user.pixel([25.0, -25.0]), [200, 100, 50]);
}

#[test]
fn handles_and_particles_agree_under_an_orbiting_camera() {
    let mut user = User::editing(&format!(
        "{{mode: 'burst', offset: [90, -40, 70], settings: {{{SQUARE}, textureSize: 30, tint: 'red', depth: 1}}}}"
    ));
    let (corner, before) = (user.rect("View").min + vec2(30.0, 30.0), user.rect("Offset handle").center());
    user.hold(corner, corner + vec2(120.0, 40.0));
    user.let_go(corner);
    let handle = user.rect("Offset handle").center();
    assert!(handle.distance(before) > 20.0);
    user.click("Handles");
    user.click("Grid");
    assert_eq!(user.pixel((handle - user.rect("View").center()).into()), [255, 0, 0]);
}

#[test]
fn handles_set_the_shape_the_aim_the_spread_and_colliders() {
    let mut user = User::editing(
        "{settings: {width: 100, height: 40, colliders: [{type: 'sphere', position: [-120, -60], radius: 30}, {type: 'plane', position: [90, 50]}]}}",
    );
    user.click("Actual size");
    user.drag("Width handle", [25.0, 0.0]);
    user.drag("Height handle", [0.0, 10.0]);
    user.drag("Collider 1 radius handle", [12.0, 0.0]);
    user.drag("Collider 1 handle", [-10.0, -20.0]);
    user.drag("Collider 2 normal handle", [-36.0, 36.0]);
    let origin = user.rect("Offset handle").center();
    for (handle, to) in [("Direction and speed handle", vec2(-104.0, 0.0)), ("Spread handle", vec2(-60.0, 60.0))] {
        user.drag(handle, origin + to - user.rect(handle).center());
    }
    user.drag("Offset handle", [15.0, -5.0]);

    let settings = user.emitter(0);
    let degrees = [settings.angle.abs(), settings.angle_variation].map(|angle| angle.to_degrees().round());
    assert_eq!(([settings.width, settings.height, settings.speed], degrees), ([150.0, 60.0, 4.0], [180.0, 45.0]));
    let [Collider::Sphere(ball), Collider::Plane(wall)] = &settings.colliders[..] else { panic!("{settings:?}") };
    assert_eq!((ball.position, ball.radius, wall.normal), ([-130.0, -80.0, 0.0], 42.0, [-1.0, 0.0, 0.0]));
    assert_eq!(user.effect().layers[0].offset, [15.0, -5.0, 0.0]);
}

#[test]
fn strong_light_blooms_only_in_hdr() {
    let mut user = square("tint: 'red', emission: 20");
    let beside = [-70.0, 25.0];
    assert_eq!(user.pixel(beside), [12, 14, 22]);
    user.click("HDR");
    let [near, far] = [beside, [-250.0, 25.0]].map(|at| user.pixel(at)[0]);
    assert!(near > 100 && far < near / 2, "{near} {far}");
}

#[test]
fn a_backdrop_lies_behind_the_effect_and_is_blended_with() {
    let mut user = square("tint: '#808080', blendMode: 'multiply'");
    user.click("Backdrop");
    user.click("White");
    assert_eq!(user.pixel(INSIDE), [128; 3]);
    user.click("A picture…");
    user.answer_path(&user.paint("level.png", [300, 200], [0, 200, 0, 255]));
    assert_eq!([INSIDE, [-100.0, 25.0], [-200.0, 25.0]].map(|at| user.pixel(at)), [[0, 100, 0], [0, 200, 0], [255; 3]]);
}
