use emberwake::{Camera, DrawList, Ribbon, Scene, Trail};

use crate::support::*;

fn trail_3d(keys: &str, points: &[[f32; 3]]) -> Trail {
    fed(Trail::new_3d(trail_settings(&format!("width: 2, widthCurve: [1], {keys}"))).unwrap(), points)
}

fn from(eye: [f32; 3]) -> Camera {
    Camera::perspective([640, 480], 1.0).looking_from(eye, [0.0; 3])
}

/// From the spine to the first vertex of each pair.
fn sides(ribbon: &Ribbon) -> Vec<[f32; 3]> {
    ribbon
        .vertices
        .chunks(2)
        .map(|pair| [0, 1, 2].map(|axis| (pair[0].position[axis] - pair[1].position[axis]) / 2.0))
        .collect()
}

#[test]
fn each_billboard_faces_as_it_should_for_each_camera() {
    let cases = [
        ("", [0.0, 0.0, -500.0], [0.0, 1.0, 0.0]),
        ("", [0.0, -300.0, -400.0], [0.0, 0.8, -0.6]),
        ("billboard: true", [0.0, -300.0, -400.0], [0.0, 1.0, 0.0]),
        ("billboard: 'Cylindrical'", [0.0, -300.0, 400.0], [0.0, -1.0, 0.0]),
        ("billboard: false", [0.0, 0.0, -500.0], [0.0, 0.0, -1.0]),
        ("billboard: false, ribbonNormal: [0, 0, 0]", [9.0; 3], [0.0, 0.0, -1.0]),
        ("billboard: false, ribbonNormal: [0, 30, 40]", [9.0; 3], [0.0, -0.8, 0.6]),
    ];
    for (keys, eye, side) in cases {
        let trail = trail_3d(keys, &[[-50.0, 0.0, 0.0], [50.0, 0.0, 0.0]]);
        sides(&trail.ribbons(&from(eye))[0]).into_iter().for_each(|found| assert_near(found, side));
    }
}

#[test]
fn flying_at_the_eye_makes_no_flip_or_spike() {
    let straight: Vec<_> = (0..9_u8).map(|step| [0.0, 0.0, 300.0 - 80.0 * f32::from(step)]).collect();
    let weaving: Vec<_> =
        (0..20_u8).map(|step| [30.0 * (f32::from(step) * 0.5).sin(), 0.0, 500.0 - 40.0 * f32::from(step)]).collect();
    let camera = from([0.0, 0.0, -500.0]);
    sides(&trail_3d("", &straight).ribbons(&camera)[0]).into_iter().for_each(|side| assert_near(side, [1.0, 0.0, 0.0]));
    let sides = sides(&trail_3d("", &weaving).ribbons(&camera)[0]);
    assert_eq!(sides.len(), 20);
    sides.iter().for_each(|side| assert_near(*side, sides[0]));
}

#[test]
fn it_measures_in_3d_while_a_flat_trail_does_not_and_a_2d_camera_shows_nothing_of_it() {
    let points = [[0.0; 3], [1.0, 0.0, 50.0], [9.0, 0.0, 70.0]];
    let deep = trail_3d("", &points);
    assert_eq!(deep.ribbons(&from([300.0, 0.0, 0.0]))[0].spine.len(), 3);
    let flat: Vec<_> = ribbon(&fed(trail(""), &points)).spine.iter().map(|point| point.position).collect();
    assert_eq!(flat, [[9.0, 0.0, 70.0], [0.0, 0.0, 70.0]]);

    let mut list = DrawList::new(&Camera::flat([640, 480]));
    deep.draw(&mut list);
    assert!(list.batches().is_empty() && ribbons(&deep).is_empty());
}

#[test]
fn a_scene_sorts_it_by_its_points() {
    let mut scene = Scene::default();
    for (keys, z) in [("blendMode: 'add'", -90.0), ("blendMode: 'screen'", 90.0), ("", 0.0)] {
        scene.add(trail_3d(keys, &[[-9.0, 0.0, z], [9.0, 0.0, z]]));
    }
    for (eye, expected) in [(-500.0, ["screen", "normal", "additive"]), (500.0, ["additive", "normal", "screen"])] {
        let mut list = DrawList::new(&from([0.0, 0.0, eye]));
        scene.draw(&mut list);
        assert_eq!(list.batches().iter().map(|batch| batch.blend_mode.name()).collect::<Vec<_>>(), expected);
    }
}
