use emberwake::Axes;
use emberwake_wgpu::{View, wgpu::CompareFunction};
use glam::{Mat4, Vec3, camera::rh};

use crate::{host::*, *};

/// Hosts whose depth buffers hold a wall through the origin, each with a camera 2 m (200 px) from it, and y up.
fn walls(samples: u32) -> impl Iterator<Item = (Host, Camera)> {
    let (aspect, view) = (SIZE[0] as f32 / SIZE[1] as f32, rh::view::look_at_mat4(Vec3::Z * 2.0, Vec3::ZERO, Vec3::Y));
    let projections: [(Mat4, _); 3] = [
        (rh::proj::directx::perspective(1.0, aspect, 0.1, 10.0), CompareFunction::LessEqual),
        (rh::proj::directx::perspective_infinite_reverse(1.0, aspect, 0.1), CompareFunction::GreaterEqual),
        (rh::proj::directx::orthographic(-1.5, 1.5, -1.3, 1.3, 0.0, 10.0), CompareFunction::LessEqual),
    ];
    projections.into_iter().map(move |(projection, visible)| {
        let mut host = Host::new(PLAIN, samples, Some((DEPTH, visible)));
        (host.wall, host.background) = ((projection * view).project_point3(Vec3::ZERO).z, Color::BLACK);
        let axes = Axes::Y_UP.with_pixels_per_unit(100.0);
        (host, axes.camera(view.to_cols_array_2d(), projection.to_cols_array_2d(), SIZE).unwrap())
    })
}

fn reds(host: &Host, columns: [usize; 4]) -> [u8; 4] {
    let pixels = host.pixels();
    columns.map(|x| pixels[130 * 300 + x][0])
}

fn square_at(z: f32, keys: &str) -> Emitter {
    let mut square = burst_of(settings(&format!("totalParticles: 1, width: 0, height: 0, textureSize: 30, {keys}")));
    square.set_position([0.0, 0.0, z]);
    square
}

/// From 50 px in front of the wall, at the left, to as far behind it.
fn through_the_wall(keys: &str) -> Trail {
    let mut through = trail(&format!("gradient: ['red'], widthCurve: [1], {keys}"), true);
    [-50.0, 50.0].into_iter().for_each(|at| through.add_point([at, 0.0, at]).unwrap());
    through
}

#[test]
fn a_wall_hides_what_is_behind_it_with_usual_reversed_and_orthographic_depth() {
    for (mut host, camera) in walls(4) {
        let mut view = View::new(host.target);
        for (z, keys, red) in [
            (-1.0, "", 255),
            (1.0, "", 0),
            (-1.0, "postEffects: [{type: 'glow'}]", 255),
            (1.0, "postEffects: [{type: 'glow'}]", 0),
        ] {
            host.draw(&mut view, &list_of([&square_at(z, keys)], camera));
            assert_eq!(reds(&host, [150; 4])[0], red, "{z} {keys}");
        }
        // Nothing writes depth, so what is drawn later shows on top of what is nearer.
        host.draw(&mut view, &list_of([&square_at(-50.0, ""), &square_at(-1.0, "tint: 'blue'")], camera));
        assert_eq!(reds(&host, [150; 4])[0], 0);
        for tested in [true, false].into_iter().filter(|_| camera.is_perspective()) {
            let (through, mut list) = (through_the_wall(&format!("depthTest: {tested}")), DrawList::new(&camera));
            through.draw(&mut list);
            host.draw(&mut view, &list);
            assert_eq!(reds(&host, [100, 148, 151, 190]).map(|red| red == 255), [true, true, !tested, !tested]);
        }
    }
}

#[test]
fn given_the_scenes_depth_soft_things_fade_into_the_wall_and_plates_are_cut_by_it() {
    for (mut host, camera) in walls(1).chain(walls(4).take(1)) {
        let (mut view, buffer) = (View::new(host.target), host.depth.clone().unwrap().texture().clone());
        view.set_scene_depth(Some(&buffer));
        if !buffer.usage().contains(emberwake_wgpu::wgpu::TextureUsages::TEXTURE_BINDING) {
            let soft = square_at(0.0, "softness: 40");
            host.frame(|host, encoder| {
                assert!(host.renderer.prepare(&mut view, encoder, &list_of([&soft], camera)).is_err())
            });
            continue;
        }
        for (z, red) in [(-50.0, 255), (-20.0, 128), (-10.0, 40), (5.0, 0)] {
            host.render(&mut view, &list_of([&square_at(z, "softness: 40")], camera));
            assert!(reds(&host, [150; 4])[0].abs_diff(red) <= 2, "{z}: {:?}", reds(&host, [150; 4]));
        }
        for (keys, expected) in [("softness: 30", [255, 0, 0, 0]), ("blendMode: 'lighten'", [255, 255, 0, 0])]
            .into_iter()
            .filter(|_| camera.is_perspective())
        {
            let (through, mut list) = (through_the_wall(keys), DrawList::new(&camera));
            through.draw(&mut list);
            host.render(&mut view, &list);
            assert_near(reds(&host, [100, 148, 151, 190]), expected, 3, keys);
        }
        host.render(&mut view, &list_of([&square_at(-9.0, "")], camera));
        assert_eq!(view.stats().extra_passes, 0, "depth is copied only for what needs it");
    }
}
