//! Loading and reloading.

use std::fs;

use bevy::asset::AssetLoadFailedEvent;
use tempfile::TempDir;

use crate::*;

#[derive(Resource, Default)]
struct Failures(Vec<String>);

fn game_with(files: &[(&str, &str)]) -> (Game, TempDir) {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("fx")).unwrap();
    files.iter().for_each(|(name, text)| fs::write(folder.path().join(name), text).unwrap());
    let mut game = Game::server(Some(folder.path()));
    let note = |mut events: MessageReader<AssetLoadFailedEvent<EffectAsset>>, mut failures: ResMut<Failures>| {
        failures.0.extend(events.read().map(|event| event.error.to_string()));
    };
    game.init_resource::<Failures>().add_systems(Update, note);
    (game, folder)
}

fn load(game: &Game, path: &str) -> ParticleEffect {
    ParticleEffect(game.world().resource::<AssetServer>().load(path.to_owned()))
}

fn started(game: &mut Game, path: &str) -> Entity {
    let effect = load(game, path);
    let entity = game.spawn(effect);
    game.step_until(|game| game.world().get::<EffectPlayer>(entity).unwrap().get().is_some());
    entity
}

fn next_failure(game: &mut Game) -> String {
    game.step_until(|game| !game.world().resource::<Failures>().0.is_empty());
    game.world_mut().resource_mut::<Failures>().0.remove(0)
}

fn settings(game: &Game, entity: Entity) -> &emberwake::EmitterSettings {
    game.player(entity).emitters().next().unwrap().settings()
}

fn save_picture(folder: &TempDir, name: &str, side: u32) {
    let draft = folder.path().join("draft.png");
    image::RgbaImage::new(side, side).save(&draft).unwrap();
    fs::rename(draft, folder.path().join(name)).unwrap();
}

#[test]
fn all_three_forms_load_and_a_one_shot_waits_to_play_whole() {
    let settings = r#""mode": "burst", "image": "glow", "settings": {"totalParticles": 9, "minLife": 1, "maxLife": 1}"#;
    let melonjs = format!(r#"{{"format": "melonjs-particle-effect", "version": 1, {settings}}}"#);
    let ours = format!(r#"{{"format": "emberwake-effect", "version": 1, "layers": [{{{settings}}}]}}"#);
    let bare = format!("\u{feff}// Typed by hand.\r\n{{{settings},}}");
    let files = [("melon.json", &*melonjs), ("fx/été #1.fx.json", &ours), ("bare.json", &bare)];
    let (mut game, _folder) = game_with(&files);
    for (name, _) in files {
        let path = bevy::asset::AssetPath::from_path_buf(name.into());
        let effect = ParticleEffect(game.world().resource::<AssetServer>().load(path));
        let entity = game.spawn(effect);
        game.step_until(|game| game.world().get::<EffectPlayer>(entity).unwrap().get().is_some());
        assert_eq!(game.count(entity), 9, "{name}");
    }
}

#[test]
fn an_edit_reaches_what_is_playing_and_a_broken_one_changes_nothing() {
    let stream = |rate| format!("{{settings: {{rate: {rate}, totalParticles: 999, minLife: 500, maxLife: 500}}}}");
    let (mut game, folder) = game_with(&[("a.fx.json", &stream(60))]);
    let effect = started(&mut game, "a.fx.json");
    game.steps(40);

    fs::write(folder.path().join("a.fx.json"), stream(120)).unwrap();
    game.step_until(|game| settings(game, effect).rate == 120.0);
    assert!(game.count(effect).abs_diff(60) <= 1, "it goes on warm");

    fs::write(folder.path().join("a.fx.json"), stream(-1)).unwrap();
    let failure = next_failure(&mut game);
    assert!(failure.contains("a.fx.json") && failure.contains("settings.rate"), "{failure}");
    game.steps(5);
    assert!(settings(&game, effect).rate == 120.0 && game.count(effect) > 50);
}

#[test]
fn pictures_and_shaders_load_from_beside_the_file_and_reload() {
    let shader = |red: f32| format!("fn shade(it: Fragment) -> vec4<f32> {{ return vec4({red:?}, 0.0, 0.0, 1.0); }}");
    let (mut game, folder) =
        game_with(&[("fx/a.fx.json", "{layers: [{image: 'glow', shader: 'red'}]}"), ("fx/red.wgsl", &shader(1.0))]);
    save_picture(&folder, "fx/glow.png", 5);
    let effect = started(&mut game, "fx/a.fx.json");
    let side = |game: &Game| settings(game, effect).image.as_ref().unwrap().size()[0];
    assert_eq!(side(&game), 5);

    save_picture(&folder, "fx/glow.png", 6);
    game.step_until(|game| side(game) == 6);

    fs::write(folder.path().join("fx/red.wgsl"), shader(0.5).replace("vec4(", "vec5(")).unwrap();
    let failure = next_failure(&mut game);
    assert!(failure.contains("shader \"red\"") && failure.contains("vec5"), "{failure}");
}

#[test]
fn a_bad_picture_is_refused_with_its_cause() {
    let cases = [("../secret", "own folder"), ("nowhere", "a picture beside"), ("text", "cannot be read as a PNG")];
    let (mut game, folder) = game_with(&[("fx/text.png", "words")]);
    save_picture(&folder, "secret.png", 4);
    for (index, (name, cause)) in cases.into_iter().enumerate() {
        let path = format!("fx/{index}.fx.json");
        fs::write(folder.path().join(&path), format!("{{image: '{name}', settings: {{}}}}")).unwrap();
        let _held = load(&game, &path);
        let failure =
            std::iter::repeat_with(|| next_failure(&mut game)).find(|failure| failure.contains(&path)).unwrap();
        assert!(failure.contains(name) && failure.contains(cause), "{failure}");
    }
}

#[test]
fn another_handle_plays_from_its_start_once_it_has_loaded() {
    let (mut game, _folder) = game_with(&[("b.fx.json", "{mode: 'burst', settings: {totalParticles: 3}}")]);
    let effect = game.play(&square(""), ());
    game.steps(500);
    let (missing, other) = (load(&game, "missing.fx.json"), load(&game, "b.fx.json"));
    game.insert(effect, missing);
    next_failure(&mut game);
    assert_eq!(game.count(effect), 1);
    game.insert(effect, other);
    game.step_until(|game| game.count(effect) == 3);
}

#[test]
fn replacing_an_asset_in_code_changes_what_plays_it() {
    let mut game = Game::server(None);
    let effect = game.effect(&square(""));
    let entity = game.spawn(effect.clone());
    game.steps(3);
    game.world_mut()
        .resource_mut::<Assets<EffectAsset>>()
        .insert(&effect.0, asset_of(&square("totalParticles: 4")))
        .unwrap();
    game.update();
    assert_eq!(game.count(entity), 4);
}

#[test]
fn a_games_image_becomes_a_texture() {
    use bevy::render::render_resource::{Extent3d, TextureDimension::D2, TextureFormat::Bgra8UnormSrgb};

    let size = Extent3d { width: 2, height: 1, depth_or_array_layers: 1 };
    let image = Image::new(size, D2, vec![10, 20, 30, 255, 255, 255, 255, 0], Bgra8UnormSrgb, default());
    assert_eq!(bevy_emberwake::texture_from_image(&image).unwrap().pixels(), [[30, 20, 10, 255], [0; 4]]);
}

#[test]
fn what_the_editor_exports_compiles_and_plays() {
    mod awkward {
        include!("../../../emberwake-editor/tests/editor/exported/awkward_in_bevy.rs");
    }
    mod own_picture {
        include!("../../../emberwake-editor/tests/editor/exported/own_picture_in_bevy.rs");
    }

    let (mut game, folder) = game_with(&[("effect.fx.json", "{image: 'puff', settings: {}}")]);
    save_picture(&folder, "puff.png", 6);
    game.add_systems(Update, (awkward::spawn_effect, own_picture::spawn_effect).run_if(run_once)).update();
    let effects: Vec<_> =
        game.world_mut().query_filtered::<Entity, With<ParticleEffect>>().iter(game.world()).collect();
    game.step_until(|game| effects.len() == 2 && effects.iter().all(|effect| game.count(*effect) > 0));
}
