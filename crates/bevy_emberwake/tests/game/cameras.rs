//! Several cameras, changing ones, and a render thread.

use bevy::{
    camera::{Hdr, Viewport},
    pbr::PbrPlugin,
    render::gpu_readback::{Readback, ReadbackComplete},
    time::TimeUpdateStrategy,
};

use crate::*;

fn half(index: u32) -> Camera {
    let viewport =
        Viewport { physical_position: uvec2(index * SIDE / 2, 0), physical_size: uvec2(SIDE / 2, SIDE), ..default() };
    Camera { viewport: Some(viewport), order: index as isize, ..default() }
}

#[test]
fn a_2d_and_a_3d_camera_share_one_effect_and_each_faces_it() {
    let (mut game, from_the_side) = Game::deep();
    game.insert(from_the_side, (half(0), at(5.0, 0.0, 0.0).looking_at(Vec3::ZERO, Vec3::Y)));
    let zoomed = Projection::from(OrthographicProjection { scale: 0.005, ..OrthographicProjection::default_2d() });
    let flat = game.camera((Camera2d, half(1), zoomed));
    let layers = [square_layer("tint: 'red'"), square_layer("tint: 'yellow', blendMode: 'difference', textureSize: 6")];
    game.play(&format!("{{layers: [{}]}}", layers.join(",")), ());
    let picture = game.settled_frame();
    picture.assert(&[(-32, 0, GREEN), (-24, 8, RED), (-20, 0, BLACK), (32, 0, GREEN), (50, 18, RED), (54, 0, BLACK)]);
    assert_eq!(picture.lit(), 400 + 1600);

    game.edit::<Camera>(flat).is_active = false;
    game.frame().assert(&[(-32, 0, GREEN)]);
    game.edit::<Camera>(flat).is_active = true;
    game.frame().assert(&[(32, 0, GREEN)]);
}

#[test]
fn hdr_and_msaa_may_change_in_any_frame() {
    let (mut game, camera) = Game::flat();
    game.play(&square("tint: '#f80'"), ());
    for (has_hdr, msaa) in [(false, Msaa::Off), (true, Msaa::Off), (true, Msaa::Sample4), (false, Msaa::Sample4)] {
        let mut entity = game.world_mut().entity_mut(camera);
        if has_hdr { entity.insert(Hdr) } else { entity.remove::<Hdr>() }.insert(msaa);
        game.frame().assert(&[(0, 0, [255, 136, 0]), (12, 0, BLACK)]);
    }
}

#[test]
fn with_a_render_thread_a_flash_outlasts_the_compiling_of_its_pipelines() {
    #[derive(Resource, Default)]
    struct FramesShown(usize);

    let mut game = Game::drawing(Game::plugins().disable::<PbrPlugin>());
    game.insert_resource(TimeUpdateStrategy::Automatic).init_resource::<FramesShown>();
    game.camera(Camera2d);
    let flash = game.play(&square("minLife: 200, maxLife: 200"), ());
    let readback = Readback::texture(game.screen.clone());
    game.world_mut().spawn(readback).observe(|read: On<ReadbackComplete>, mut shown: ResMut<FramesShown>| {
        shown.0 += usize::from(Picture(read.data.as_chunks().0.to_vec()).lit() == 400);
    });
    game.step_until(|game| game.player(flash).is_complete() && game.world().resource::<FramesShown>().0 > 1);
}
