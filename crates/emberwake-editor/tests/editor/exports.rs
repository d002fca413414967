//! Exported code and pictures. The JavaScript is run by the page's test, on the real melonJS.

use std::{env, fs, io::BufReader, path::Path};

use emberwake::Effect;
use image::AnimationDecoder;

use crate::user::User;

const AWKWARD: &str = include_str!("exported/awkward.fx.json");

/// What the editor exports is compiled here, and held to be the same by `assert_exports`.
mod awkward {
    include!("exported/awkward.rs");
}
mod own_picture {
    include!("exported/own_picture.rs");
}

fn copy(user: &mut User, form: &str) -> String {
    ["Export", form, "Copy", "Close"].into_iter().for_each(|name| user.click(name));
    user.clipboard.clone()
}

/// The Bevy plugin's tests compile and run the second.
#[track_caller]
fn assert_exports(user: &mut User, name: &str) {
    for (form, golden) in [("Rust", format!("{name}.rs")), ("Bevy", format!("{name}_in_bevy.rs"))] {
        let (code, path) =
            (copy(user, form), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/editor/exported").join(golden));
        if env::var_os("UPDATE_GOLDENS").is_some() {
            fs::write(&path, &code).unwrap();
        }
        assert_eq!(code, fs::read_to_string(path).unwrap());
    }
}

#[test]
fn exported_rust_compiles_and_plays_the_same_whatever_the_names() {
    let mut user = User::editing(AWKWARD);
    assert_exports(&mut user, "awkward");
    ["Motion", "Still"].into_iter().for_each(|name| user.click(name));
    user.scrub_to(0.25);
    let mut player = awkward::play_effect().unwrap().with_seed(0);
    player.update(user.editor().player().time());
    assert_eq!((player.count() > 20, player.fingerprint()), (true, user.editor().player().fingerprint()));
    assert_eq!(copy(&mut user, "Effect file"), Effect::from_json5(AWKWARD).unwrap().effect.to_json());
}

#[test]
fn exported_rust_loads_the_users_pictures() {
    let mut user = User::editing("{settings: {}}");
    user.drop_file(&user.paint("puff.png", [6, 4], [255; 4]));
    assert_exports(&mut user, "own_picture");
    let player = own_picture::play_effect(user.home.path()).unwrap();
    assert_eq!(player.emitters().next().unwrap().settings().image.as_ref().unwrap().size(), [6, 4]);
}

#[test]
fn an_export_for_melonjs_lists_what_differs_and_names_what_it_cannot_play() {
    let mut user = User::editing(AWKWARD);
    let code = copy(&mut user, "melonJS code");
    for part in [
        "new ParticleEmitter(x + 10, y - 20, {\n    image: loader.getImage(\"glow\"),\n    speed: 3,\n    drag: 1,\n  });",
        r##"// "say \"hi\"#": melonJS cannot play rate."##,
        "only a melonJS later than 20.7 plays drag.",
        r#"// "class": melonJS cannot play smooth."#,
        r#"// "class" is left out: melonJS cannot play a 3D trail"#,
    ] {
        assert!(code.contains(part), "{part}\n{code}");
    }
    assert!(code.is_ascii() && !code.contains("</script"));

    let json: serde_json::Value = serde_json::from_str(&copy(&mut user, "melonJS JSON")).unwrap();
    let settings = serde_json::json!({"speed": 3, "drag": 1});
    assert_eq!(
        json,
        serde_json::json!({"format": "melonjs-particle-effect", "version": 1, "image": "glow", "mode": "stream", "settings": settings})
    );
    user.click("Export");
    assert!(user.reads("melonJS cannot play offset, rate."));
    user.click("Save a picture that it needs");
    user.click("glow.png");
    user.answer_path(&user.path("game/glow.png"));
    assert_eq!(image::image_dimensions(user.path("game/glow.png")).unwrap(), (32, 32));
}

#[test]
fn animations_and_sheets_are_baked() {
    let mut user = User::editing("{mode: 'burst', image: 'dot', settings: {minLife: 500, maxLife: 500}}");
    user.click("Export");
    for (form, name) in [("GIF", "a.gif"), ("APNG", "a.apng"), ("Sprite sheet", "a.png")] {
        user.click(form);
        user.type_into("Frame rate", "10");
        user.click("Bake and save…");
        user.answer_path(&user.path(name));
        user.wait_until(|user| user.path(name).exists());
    }
    let read = |name| BufReader::new(fs::File::open(user.path(name)).unwrap());
    assert_eq!(image::codecs::gif::GifDecoder::new(read("a.gif")).unwrap().into_frames().count(), 6);
    assert_eq!(image::codecs::png::PngDecoder::new(read("a.apng")).unwrap().apng().unwrap().into_frames().count(), 6);
    let atlas: serde_json::Value = serde_json::from_reader(read("a.json")).unwrap();
    assert_eq!((atlas["meta"]["image"].as_str(), atlas["frames"].as_array().unwrap().len()), (Some("a.png"), 5));

    user.click("Bake and save…");
    user.answer_path(&user.path("effect.fx.png"));
    assert!(user.reads("The sheet's atlas would replace") && !user.path("effect.fx.png").exists());
}
