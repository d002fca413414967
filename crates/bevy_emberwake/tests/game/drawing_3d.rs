//! Pixels under a `Camera3d`.

use bevy::{camera::Hdr, post_process::bloom::Bloom};

use crate::*;

fn wall(game: &mut Game, shade: Color, size: Vec2, place: Transform) -> Entity {
    let alpha_mode = if shade.is_fully_opaque() { AlphaMode::Opaque } else { AlphaMode::Blend };
    let material = game.add(StandardMaterial { base_color: shade, unlit: true, alpha_mode, ..default() });
    let mesh = game.add::<Mesh>(Rectangle::from_size(size));
    game.spawn((Mesh3d(mesh), MeshMaterial3d::<StandardMaterial>(material), place))
}

fn sweep(game: &mut Game, kind: &str, from: Vec3) -> Entity {
    let settings = "width: 10, widthCurve: [1, 1], lifetime: 60000, length: 99, color: 'lime'";
    game.play(&format!("{{type: '{kind}', settings: {{{settings}}}}}"), Transform::from_translation(from))
}

#[test]
fn effects_are_depth_tested_and_sorted_among_transparent_meshes() {
    let (mut game, _) = Game::deep();
    wall(&mut game, color(BLUE), vec2(2.0, 0.06), at(0.0, 0.06, 0.0));
    // An effect may share its entity with a mesh.
    let glass = wall(&mut game, color(GREEN).with_alpha(0.999), vec2(2.0, 0.06), at(0.0, -0.06, 0.0));
    let far_off = game.effect(&square("tint: 'white', textureSize: 2"));
    game.insert(glass, far_off);
    let effect = game.effect(&square("tint: 'red'"));
    for (x, z) in [(-0.3, -0.1), (0.3, 0.1)] {
        game.spawn((effect.clone(), at(x, 0.0, z)));
    }
    let picture = game.settled_frame();
    picture.assert(&[(-30, 0, RED), (-30, 6, BLUE), (30, 6, RED), (30, -6, RED), (0, -6, [255; 3])]);
    assert!(picture.at(-30, -6)[1] > 250 && picture.at(-30, -6)[0] < 20);
}

#[test]
fn a_large_emitter_is_sorted_for_the_side_that_it_is_seen_from() {
    let (mut game, camera) = Game::deep();
    let look = "textureSize: 3, minEndScale: 1, maxEndScale: 1, opacityCurve: [1], tintOverLife: ['red', 'lime']";
    let line =
        "speed: 0, speedVariation: 0, width: 0, height: 0, acceleration: [0, 0, 0.5], minLife: 200, maxLife: 200";
    game.play(&format!("{{settings: {{rate: 1e5, totalParticles: 1e5, {look}, {line}}}}}"), at(0.0, 0.0, 0.0));
    game.steps(15);
    game.settled_frame().assert(&[(0, 0, RED)]);
    game.insert(camera, at(0.0, 0.0, -5.0).looking_at(Vec3::ZERO, Vec3::Y));
    game.settled_frame().assert(&[(0, 0, GREEN)]);
    assert!(game.stats(camera).uploaded_bytes < 1700 * 48 + 20_000, "no order is uploaded");
}

#[test]
fn trails_of_both_kinds_are_hidden_under_both_projections() {
    let (mut game, camera) = Game::deep();
    wall(&mut game, color(BLUE), vec2(2.0, 0.2), at(0.0, 0.0, 0.0));
    let starts = [("trail", -0.45, -0.1), ("trail", -0.15, 0.1), ("trail3d", 0.15, -0.1), ("trail3d", 0.45, 0.1)];
    let trails = starts.map(|(kind, x, z)| sweep(&mut game, kind, vec3(x, -0.5, z)));
    for _ in 0..10 {
        game.update();
        trails.into_iter().for_each(|trail| game.edit::<Transform>(trail).translation.y += 0.1);
    }
    let flat = OrthographicProjection { scale: 0.01, ..OrthographicProjection::default_3d() };
    for _ in 0..2 {
        let picture = game.settled_frame();
        let greens = |y| [-45, -15, 15, 45].map(|x| picture.at(x, y)[1] > 150);
        assert_eq!([greens(0), greens(30)], [[false, true, false, true], [true; 4]]);
        game.insert(camera, Projection::from(flat.clone()));
    }
}

#[test]
fn soft_particles_fade_and_plates_are_hidden_pixel_by_pixel() {
    let (mut game, camera) = Game::deep();
    wall(&mut game, Color::BLACK, vec2(2.0, 0.4), at(0.0, 0.2, 0.0));
    game.play(&square("tint: 'red', softness: 20"), at(-0.3, 0.0, 0.1));
    game.play(&square("tint: 'lime', blendMode: 'lighten'"), at(0.3, 0.0, -0.1));
    for msaa in [Msaa::Sample4, Msaa::Off] {
        game.insert(camera, msaa);
        // Half way through its softness it has half its light.
        game.settled_frame().assert(&[(-30, -5, RED), (-30, 5, [188, 0, 0]), (30, -5, GREEN), (30, 5, BLACK)]);
    }
}

#[test]
fn light_above_1_blooms() {
    let (mut game, camera) = Game::deep();
    game.insert(camera, (Hdr, Bloom::OLD_SCHOOL));
    let [plain, bright] = ["emission: 0.3", "emission: 30"].map(|keys| {
        let effect = game.play(&square(keys), ());
        let halo = game.settled_frame().at(20, 0)[0];
        game.world_mut().despawn(effect);
        halo
    });
    assert!(plain < 5 && bright > 30, "{plain} {bright}");
}
