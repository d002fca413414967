//! Pixels under a `Camera2d`.

use bevy::camera::{
    CompositingSpace,
    visibility::{RenderLayers, VisibilityRange},
};
use emberwake::{BlendMode, DrawList};

use crate::*;

const RIBBON: &str =
    "{type: 'trail', settings: {width: 4, widthCurve: [1, 1], lifetime: 9000, length: 99, color: 'lime'}}";

fn sprite(game: &mut Game, shade: [u8; 3], side: f32, place: Transform) -> Entity {
    game.spawn((Sprite::from_color(color(shade), Vec2::splat(side)), place))
}

#[test]
fn an_effect_follows_its_parents_in_the_same_frame() {
    let (mut game, _) = Game::flat();
    let effect = game.effect(&square("tint: 'red'"));
    let parent = game.spawn((at(0.0, 0.0, 0.0), Visibility::default(), children![(effect, at(30.0, 0.0, 0.0))]));
    let picture = game.frame();
    picture.assert(&[(30, 0, RED), (39, 9, RED), (41, 0, BLACK)]);
    assert_eq!(picture.lit(), 400);

    game.insert(parent, at(-10.0, 0.0, 0.0).with_rotation(Quat::from_rotation_z(std::f32::consts::FRAC_PI_2)));
    game.frame().assert(&[(-10, 30, RED), (30, 0, BLACK)]);
    game.insert(parent, Transform::from_scale(vec3(-1.5, 1.5, 1.0)));
    let picture = game.frame();
    picture.assert(&[(-45, 0, RED)]);
    assert_eq!(picture.lit(), 900);
}

#[test]
fn effects_of_one_batch_sort_among_sprites_by_z() {
    let (mut game, camera) = Game::flat();
    // More than a group's worth of quads, so that the cuts fall inside groups.
    let effect = game.effect(&square("tint: 'red', totalParticles: 1500"));
    for (x, z) in [(40.0, 5.0), (-40.0, 1.0), (0.0, 3.0)] {
        game.spawn((effect.clone(), at(x, 0.0, z)));
    }
    for (shade, y, z) in [(GREEN, 8.0, 2.0), (BLUE, -8.0, 4.0)] {
        game.spawn((Sprite::from_color(color(shade), vec2(128.0, 8.0)), at(0.0, y, z)));
    }
    let picture = game.settled_frame();
    picture.assert(&[(-40, 0, RED), (-40, 8, GREEN), (-40, -8, BLUE)]);
    picture.assert(&[(0, 8, RED), (0, -8, BLUE), (40, 8, RED), (40, -8, RED)]);
    assert_eq!(game.stats(camera).draw_calls, 1);
}

#[test]
fn a_solid_mesh_hides_the_particles_and_trails_behind_it() {
    let (mut game, _) = Game::flat();
    let (mesh, material) = (game.add::<Mesh>(Rectangle::new(128.0, 10.0)), game.add::<ColorMaterial>(color(BLUE)));
    game.spawn((Mesh2d(mesh), MeshMaterial2d(material), at(0.0, 0.0, 2.0)));
    // However deep its particles go, an effect lies at its entity's z.
    let deep = game.effect(&square("tint: 'red', depth: 400, totalParticles: 50"));
    for (x, z) in [(-50.0, 1.0), (-25.0, 2.0), (0.0, 3.0)] {
        game.spawn((deep.clone(), at(x, 0.0, z)));
    }
    let trails = [(25.0, 1.0), (50.0, 3.0)].map(|(x, z)| game.play(RIBBON, at(x, -30.0, z)));
    for _ in 0..7 {
        game.update();
        trails.into_iter().for_each(|trail| game.edit::<Transform>(trail).translation.y += 10.0);
    }
    let picture = game.frame();
    picture.assert(&[(-50, 0, BLUE), (-50, 8, RED), (-25, 0, RED), (0, 0, RED), (25, 0, BLUE)]);
    let greens = [picture.at(25, 20)[1], picture.at(50, 0)[1]];
    assert!(greens.iter().all(|green| *green > 150), "{greens:?}");
}

#[test]
fn a_thousand_layered_effects_take_a_draw_call_for_each_layer() {
    let (mut game, camera) = Game::flat();
    let layers = [square_layer("textureSize: 2"), square_layer("textureSize: 1, blendMode: 'additive'")].join(",");
    let effect = game.effect(&format!("{{layers: [{layers}]}}"));
    for index in 0..1000 {
        game.spawn((effect.clone(), at((index % 40 * 3 - 60) as f32, (index / 40 * 3 - 60) as f32, 0.0)));
    }
    assert_eq!((game.frame().lit(), game.stats(camera).draw_calls), (4000, 2));
}

#[test]
fn visibility_layers_and_culling_are_honoured() {
    let (mut game, camera) = Game::flat();
    let effect = game.effect(&square("tint: 'red'"));
    let hidden = game.spawn((at(-40.0, 0.0, 0.0), Visibility::Hidden, children![effect.clone()]));
    game.spawn((effect.clone(), at(40.0, 0.0, 0.0), RenderLayers::layer(1)));
    game.spawn((effect.clone(), at(900.0, 0.0, 0.0)));
    game.spawn((effect.clone(), at(0.0, 40.0, 0.0), VisibilityRange::abrupt(0.0, 30.0)));
    game.spawn((effect, at(0.0, 0.0, 5000.0)));
    assert_eq!((game.settled_frame().lit(), game.stats(camera).uploaded_bytes), (0, 0));

    game.insert(hidden, Visibility::Visible);
    game.frame().assert(&[(-40, 0, RED), (40, 0, BLACK)]);
    game.insert(camera, RenderLayers::layer(1));
    game.frame().assert(&[(-40, 0, BLACK), (40, 0, RED)]);

    // The emitter leaves the picture, with a sprite on the same entity, and its particle stays behind.
    let left = game.play(&square("tint: 'blue', referenceSpace: 'world'"), RenderLayers::layer(1));
    game.insert(left, Sprite::from_color(Color::WHITE, Vec2::ONE));
    game.update();
    game.insert(left, at(9000.0, 0.0, 0.0));
    game.settled_frame().assert(&[(0, 0, BLUE)]);
}

#[test]
fn trails_come_and_go_without_touching_the_others() {
    let (mut game, _) = Game::flat();
    let ribbon = game.effect(&RIBBON.replace("width: 4", "width: 0.5"));
    let row = |index: usize| 2.0 * index as f32 - 60.5;
    let mut trails: Vec<_> = (0..60).map(|index| game.spawn((ribbon.clone(), at(-60.0, row(index), 0.0)))).collect();
    let mut random = 1_u32;
    for step in 1..=24 {
        game.update();
        random = random.wrapping_mul(747_796_405).wrapping_add(2_891_336_453);
        let (index, x) = ((random >> 20) as usize % 10 * 6, 5.0 * step as f32 - 60.0);
        game.world_mut().despawn(trails[index]);
        trails[index] = game.spawn(ribbon.clone());
        trails.iter().enumerate().for_each(|(index, trail)| game.insert(*trail, at(x, row(index), 0.0)));
    }
    let picture = game.frame();
    for (index, x) in (0..60).flat_map(|index| (-50..55).map(move |x| (index, x))) {
        let y = row(index).floor() as i32;
        assert_eq!(picture.at(x, y + 1), BLACK, "between rows, at ({x}, {})", y + 1);
        assert!(index % 6 == 0 || picture.at(x, y) == picture.at(x, row(1).floor() as i32), "row {index}");
    }
    assert_ne!(picture.at(0, row(1).floor() as i32), BLACK);
}

#[test]
fn every_blend_mode_and_post_effect_matches_the_software_renderer() {
    let (mut game, camera) = Game::flat();
    let backdrop = Color::srgb_u8(90, 140, 200);
    game.insert_resource(ClearColor(backdrop)).world_mut().entity_mut(camera).insert(CompositingSpace::Srgb);
    let modes = BlendMode::ALL.iter().map(|mode| format!("blendMode: '{}'", mode.name()));
    let effects = ["glow", "blur", "dissolve"].map(|effect| format!("postEffects: [{{type: '{effect}'}}]"));
    for keys in modes.filter(|keys| !keys.contains("none")).chain(effects) {
        let text = format!("{{image: 'glow', settings: {{tint: '#f84', width: 60, height: 60, speed: 0.3, {keys}}}}}");
        let effect = game.play(&text, Playback { seed: Some(1), ..default() });
        game.edit::<Playback>(effect).speed = 30.0;
        game.update();
        let picture = game.frame();

        let mut list = DrawList::new(&emberwake::Camera::flat([SIDE; 2]));
        game.player(effect).draw(&mut list);
        let backdrop = emberwake::Color(backdrop.to_srgba().to_f32_array());
        let mut software = emberwake_cpu::Pixmap::new([SIDE; 2], backdrop).unwrap();
        emberwake_cpu::Renderer::new().render(&list, &mut software).unwrap();
        let lit = software.pixels().iter().filter(|pixel| **pixel != backdrop.premultiplied_bytes()).count();
        let differs = |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8);
        let differing = software.pixels().iter().zip(&picture.0).filter(differs).count();
        assert!(lit > 500 && 50 * differing <= lit, "{keys}: {differing} of {lit} lit pixels differ");
        drop(list);
        game.world_mut().despawn(effect);
    }
}

#[test]
fn a_mode_that_reads_the_backdrop_keeps_its_place_among_sprites() {
    let (mut game, _) = Game::flat();
    sprite(&mut game, RED, 100.0, at(0.0, 0.0, 0.0));
    game.play(&square("tint: 'yellow', blendMode: 'difference', textureSize: 40"), at(0.0, 0.0, 1.0));
    sprite(&mut game, BLUE, 10.0, at(-10.0, 0.0, 2.0));
    game.play(&square("tint: 'white', blendMode: 'difference', textureSize: 4"), at(-10.0, 0.0, 3.0));
    game.play(&square("tint: 'cyan', textureSize: 4"), at(10.0, 0.0, 4.0));
    game.steps(3);
    for _ in 0..2 {
        let expected = [(30, 0, RED), (0, 0, GREEN), (-10, 4, BLUE), (-10, 0, [255, 255, 0]), (10, 0, [0, 255, 255])];
        game.frame().assert(&expected);
    }
}

#[test]
fn a_users_shader_colours_the_particles() {
    let (mut game, camera) = Game::flat();
    let layer = square_layer("").replace("mode:", "shader: 'own', shaderParameters: {ink: 'red'}, mode:");
    let text = format!("{{parameters: {{ink: 'lime'}}, layers: [{layer}]}}");
    let mut effect = emberwake::Effect::from_json5(text).unwrap().effect;
    effect.layers[0].load_shader("fn shade(it: Fragment) -> vec4<f32> { return parameters.ink; }").unwrap();
    let effect = ParticleEffect(game.add(EffectAsset::new(effect).unwrap()));
    game.spawn((effect.clone(), at(-30.0, 0.0, 0.0)));
    game.spawn((effect, at(30.0, 0.0, 0.0), EffectParameters::default().with("ink", color(BLUE))));
    game.steps(1);
    assert_eq!((game.stats(camera).draw_calls, game.stats(camera).late_pipelines), (1, 0));
    game.frame().assert(&[(-30, 0, GREEN), (30, 0, BLUE)]);
}

#[test]
fn despawning_frees_the_gpus_memory() {
    let (mut game, camera) = Game::flat();
    let crowd = game.play(&square("totalParticles: 100000, textureSize: 0.01"), ());
    game.steps(3);
    let held = game.stats(camera).held_bytes;
    game.world_mut().despawn(crowd);
    game.steps(20);
    assert!(held > 4_000_000 && game.stats(camera).held_bytes < held / 20, "{held} {:?}", game.stats(camera));
}
