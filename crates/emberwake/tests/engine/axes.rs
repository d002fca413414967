use emberwake::{Axes, Camera, Transform};
use glam::{
    Mat4, Quat, Vec3,
    camera::{lh, rh},
};

use crate::support::*;

const SIZE: [u32; 2] = [640, 400];

/// Where the game itself would draw a point.
fn pixel_of(point: Vec3, clip_from_world: Mat4) -> [f32; 2] {
    let clip = clip_from_world.project_point3(point);
    [(1.0 + clip.x) * 320.0, (1.0 - clip.y) * 200.0]
}

#[test]
fn a_particle_shows_where_the_game_would_draw_it_and_gravity_pulls_down() {
    let (eye, place) = (Vec3::new(1.0, 2.0, 5.0), Vec3::new(0.5, 0.3, -0.2));
    let (right_handed, left_handed) =
        (rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Y), lh::view::look_at_mat4(-eye, Vec3::ZERO, Vec3::Y));
    for (axes, up, view, projection) in [
        (Axes::Y_UP, Vec3::Y, right_handed, rh::proj::directx::perspective(1.0, 1.6, 0.1, 50.0)),
        (Axes::Y_UP, Vec3::Y, right_handed, rh::proj::directx::perspective_infinite_reverse(0.7, 1.0, 0.1)),
        (Axes::Y_UP, Vec3::Y, right_handed, rh::proj::directx::frustum(-0.05, 0.11, -0.02, 0.08, 0.1, 50.0)),
        (Axes::Y_UP, Vec3::Y, Mat4::IDENTITY, rh::proj::directx::orthographic(-2.0, 6.0, -1.0, 4.0, -9.0, 9.0)),
        (Axes::Y_DOWN, Vec3::NEG_Y, Mat4::IDENTITY, rh::proj::directx::orthographic(0.0, 8.0, 5.0, 0.0, -1.0, 1.0)),
        (Axes::Y_UP_LEFT_HANDED, Vec3::Y, left_handed, lh::proj::directx::perspective(1.0, 1.6, 0.1, 50.0)),
        (
            Axes::Z_UP,
            Vec3::Z,
            rh::view::look_at_mat4(eye, Vec3::ZERO, Vec3::Z),
            rh::proj::directx::perspective(1.0, 1.6, 0.1, 50.0),
        ),
    ] {
        let axes = axes.with_pixels_per_unit(100.0);
        let camera = axes.camera(view.to_cols_array_2d(), projection.to_cols_array_2d(), SIZE).unwrap();
        let mut falling = emitter("speed: 0, gravity: 1, totalParticles: 1, referenceSpace: 'world'");
        falling.set_transform(axes.transform(Mat4::from_translation(place).to_cols_array_2d()));
        falling.burst().unwrap();
        falling.update(4.0 * TICK);
        let sprite = sprites(&falling, &camera)[0];
        assert_near(sprite.centre, pixel_of(place - up * 0.1, projection * view));
        assert!(sprite.right[0] > 0.0 && sprite.down[1] > 0.0, "it is upright");
    }
}

#[test]
fn a_turn_in_the_game_is_the_same_turn_on_screen() {
    let anticlockwise = Mat4::from_rotation_translation(Quat::from_rotation_z(0.5), Vec3::new(1.0, 2.0, 0.0));
    let mut emitter = bursting("totalParticles: 1");
    emitter.set_transform(Axes::Y_UP.transform(anticlockwise.to_cols_array_2d()));
    let mut expected = emitter.clone();
    expected.set_transform(Transform::at([1.0, -2.0, 0.0]).turned(-0.5));
    let [found, expected] = [emitter, expected].map(|emitter| sprites(&emitter, &Camera::flat(SIZE))[0]);
    assert_near(found.centre, expected.centre);
    assert_near(found.right, expected.right);
}

#[test]
fn a_matrix_of_the_wrong_kind_is_named() {
    let view = rh::view::look_at_mat4(Vec3::ONE, Vec3::ZERO, Vec3::Y);
    let projection = rh::proj::directx::perspective(1.0, 1.6, 0.1, 50.0);
    for (view, projection, cause) in [
        (Mat4::IDENTITY, projection * view, "the projection"),
        (view, Mat4::NAN, "the projection"),
        (Mat4::ZERO, projection, "the view"),
    ] {
        let refusal = Axes::Y_UP.camera(view.to_cols_array_2d(), projection.to_cols_array_2d(), SIZE).unwrap_err();
        assert!(refusal.to_string().starts_with(cause), "{refusal}");
    }
}
