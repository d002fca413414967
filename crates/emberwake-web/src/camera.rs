//! The camera that JavaScript has described in `numbers`.

use emberwake::{Axes, Camera};
use glam::{Mat4, Vec3, Vec4};

/// What the numbers are.
const SIMPLE: u32 = 0;
const MATRICES_WITH_DEPTH: u32 = 2;

/// A view that is scaled to nothing, or a picture with no size, has none.
pub fn described(kind: u32, numbers: &[f32; 32], size: [u32; 2]) -> Option<Camera> {
    if size.contains(&0) {
        None
    } else if kind == SIMPLE {
        simple(numbers, size)
    } else {
        from_matrices(numbers, size, kind == MATRICES_WITH_DEPTH)
    }
}

fn simple(numbers: &[f32; 32], size: [u32; 2]) -> Option<Camera> {
    let [x, y, zoom, field_of_view, eye_x, eye_y, eye_z, ..] = *numbers;
    let camera = if field_of_view > 0.0 { Camera::perspective(size, field_of_view) } else { Camera::flat(size) };
    let camera = match eye_x.is_nan() {
        true => camera.centred_on([x, y]),
        false => camera.looking_from([eye_x, eye_y, eye_z], [x, y, 0.0]),
    };
    (x + y + zoom).is_finite().then(|| camera.zoomed(zoom))
}

/// A view, and a projection for WebGL's clip space.
fn from_matrices(numbers: &[f32; 32], size: [u32; 2], tests_flat_depth: bool) -> Option<Camera> {
    let [mut view, mut projection] = [0, 16].map(|start| Mat4::from_cols_slice(&numbers[start..]));
    let is_perspective = projection.z_axis.w != 0.0;
    if is_perspective {
        // Sprites take their size from a view with no scale. Scaling about the eye moves nothing on the picture.
        let scale = (view.x_axis.length() * view.y_axis.length()).sqrt();
        view = Mat4::from_scale(Vec3::splat(1.0 / scale)) * view;
        projection.w_axis /= scale;
    }
    let depth = if is_perspective || tests_flat_depth { 0.5 } else { 0.0 };
    let to_wgpu = Mat4::from_cols(Vec4::X, Vec4::Y, Vec4::Z * depth, Vec4::W + Vec4::Z * depth);
    Axes::Y_DOWN.camera(view.to_cols_array_2d(), (to_wgpu * projection).to_cols_array_2d(), size).ok()
}
