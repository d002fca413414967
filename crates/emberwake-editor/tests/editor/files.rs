//! Opening, saving, closing, crashing, and files that change on disk.

use std::{fs, path::Path};

use eframe::egui::{Event, Key, ViewportCommand, ViewportEvent, ViewportId};
use emberwake::Effect;

use crate::user::{SQUARE, User};

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];

/// The first pixel of each layer's picture, as a game that loads the file would get it.
fn colors_in(path: &Path) -> Vec<[u8; 4]> {
    let effect = emberwake_files::load(path).unwrap().effect;
    effect.layers.iter().map(|layer| layer.settings.picture().unwrap().pixels()[0]).collect()
}

fn close_window(user: &mut User) {
    user.harness.input_mut().viewports.entry(ViewportId::ROOT).or_default().events.push(ViewportEvent::Close);
    user.frames(4);
}

#[test]
fn a_layer_pasted_into_another_folder_brings_its_picture() {
    let mut user = User::new();
    user.paint("one/art/puff.png", [4, 4], RED);
    user.paint("two/puff.png", [4, 4], BLUE);
    user.open(&user.write("one/a.fx.json", "{layers: [{name: 'cloud', image: 'art/puff.png'}]}"));
    user.event(Event::Copy);

    let (mut other, path) =
        (User::at(user.home.clone()), user.write("two/b.fx.json", "{layers: [{name: 'cloud', image: 'puff'}]}"));
    other.open(&path);
    other.event(Event::Paste(user.clipboard.clone()));
    other.command(Key::S);
    assert_eq!((colors_in(&path), other.names()), (vec![BLUE, RED], vec!["cloud".into(), "cloud 2".into()]));
}

#[test]
fn an_effect_saved_in_another_folder_brings_its_files_and_replaces_none() {
    let mut user = User::new();
    user.paint("one/puff.png", [4, 4], RED);
    user.write("one/own.wgsl", "fn shade(fragment: Fragment) -> vec4<f32> { return vec4(1.0); }");
    let stranger = fs::read(user.paint("two/puff.png", [4, 4], BLUE)).unwrap();
    user.open(&user.write("one/a.fx.json", "{layers: [{image: 'puff', shader: 'own'}]}"));
    let path = user.save_as("two/a.fx.json");
    assert_eq!((colors_in(&path), fs::read(user.path("two/puff.png")).unwrap()), (vec![RED], stranger));
    assert!(emberwake_files::load(&path).unwrap().effect.layers[0].settings.shader().is_some());
}

#[test]
fn a_pasted_name_cannot_lead_a_picture_out_of_the_folder() {
    let mut user = User::new();
    user.paint("one/puff.png", [4, 4], RED);
    user.open(&user.write("one/a.fx.json", "{layers: [{image: 'puff'}]}"));
    user.event(Event::Copy);
    user.command(Key::N);
    user.event(Event::Paste(user.clipboard.replace("puff", "../puff")));
    assert_eq!(colors_in(&user.save_as("two/b.fx.json")), [RED]);
    assert!(!user.path("puff.png").exists());
}

#[test]
fn a_repainted_picture_shows_with_no_edit_lost() {
    let mut user = User::new();
    user.paint("art/puff.png", [100, 100], RED);
    user.open(&user.write("a.fx.json", format!("{{mode: 'burst', image: 'art/puff', settings: {{{SQUARE}}}}}")));
    user.set("Drag", "3");
    user.scrub_to(0.1);
    let moment = user.seconds();
    assert_eq!(user.pixel([-25.0, 25.0]), RED[..3]);
    user.paint("art/puff.png", [100, 100], BLUE);
    user.wait_until(|user| user.pixel([-25.0, 25.0]) == BLUE[..3]);
    assert_eq!((user.emitter(0).drag, user.seconds()), (3.0, moment));
}

#[test]
fn a_missing_picture_is_named_and_can_be_dropped_in() {
    let mut user = User::editing("{image: 'puff', settings: {framewidth: 64, frames: [1]}}");
    assert!(user.reads(r#"The picture "puff" was not found"#));
    user.drop_file(&user.paint("elsewhere/puff.png", [128, 64], RED));
    assert!(!user.reads("was not found"));
    user.command(Key::S);
    assert_eq!((colors_in(&user.path("effect.fx.json")), user.emitter(0).frames), (vec![RED], Some(vec![1])));
}

#[test]
fn pictures_that_are_dropped_with_an_effect_go_where_it_names_them() {
    let mut user = User::editing("{settings: {}}");
    user.set("Speed", "9");
    user.pick_up(&user.paint("art/smoke.png", [4, 4], RED));
    user.pick_up(&user.paint("game/puff.png", [4, 4], BLUE));
    user.drop_file(&user.write("game/a.fx.json", "{layers: [{image: 'puff'}, {image: 'smoke'}]}"));
    user.click("Discard");
    user.command(Key::S);
    assert_eq!(colors_in(&user.path("game/a.fx.json")), [BLUE, RED]);
}

#[test]
fn saving_keeps_unknown_keys_and_the_files_form() {
    let mut user = User::editing(
        "{format: 'melonjs-particle-effect', version: 1, author: 'me', odd: NaN,
          settings: {mood: [1, 2], forces: [{type: 'vortex', note: 'x'}]}}",
    );
    assert!(user.reads("settings.mood: unknown key"));
    user.search("forces");
    user.type_into("Pull", "0.5");
    user.command(Key::S);
    let saved: serde_json::Value = serde_json::from_slice(&fs::read(user.path("effect.fx.json")).unwrap()).unwrap();
    let expected = serde_json::json!({"format": "melonjs-particle-effect", "version": 1, "author": "me", "odd": null,
        "settings": {"mood": [1, 2], "forces": [{"type": "vortex", "pull": 0.5, "note": "x"}]}});
    assert_eq!(saved, expected);
}

#[test]
fn a_save_takes_what_is_half_typed() {
    let mut user = User::editing("{settings: {}}");
    user.click("Total particles");
    user.event(Event::Text("77".into()));
    user.command(Key::S);
    assert!(fs::read_to_string(user.path("effect.fx.json")).unwrap().contains("77"));
}

#[test]
fn a_save_that_fails_says_why_and_loses_nothing() {
    let mut user = User::editing("{settings: {}}");
    user.set("Speed", "9");
    user.command(Key::N);
    fs::remove_file(user.path("effect.fx.json")).unwrap();
    fs::create_dir(user.path("effect.fx.json")).unwrap();
    user.click("Save");
    assert!(user.reads("effect.fx.json: it is a folder"));
    assert_eq!(user.emitter(0).speed, 9.0);
}

#[test]
fn a_bad_file_shows_its_error_and_leaves_the_effect_alone() {
    let mut user = User::editing("{settings: {}}");
    user.set("Speed", "9");
    let before = user.effect();
    for (name, contents, error) in [
        ("cut.json", "{settings: {", "cut.json: cannot be read as JSON"),
        ("life.json", "{settings: {maxLife: -5}}", "life.json: settings.maxLife is -5"),
        ("line.json", "{settings: {shape: 'polyline'}}", "line.json: settings.points is null"),
        ("fake.png", "not a picture", "fake.png: cannot be read as a PNG"),
    ] {
        user.drop_file(&user.write(name, contents));
        assert!(user.reads(error), "{error}");
        user.click("OK");
        assert_eq!(user.effect(), before);
    }
}

#[test]
fn closing_asks_only_if_there_is_unsaved_work() {
    let mut user = User::editing("{settings: {}}");
    close_window(&mut user);
    assert!(!user.commands.contains(&ViewportCommand::CancelClose));
    user.set("Speed", "9");
    close_window(&mut user);
    user.click("Cancel");
    assert!(user.commands.contains(&ViewportCommand::CancelClose) && !user.commands.contains(&ViewportCommand::Close));
    close_window(&mut user);
    user.click("Save");
    assert!(user.commands.contains(&ViewportCommand::Close));
    assert!(fs::read_to_string(user.path("effect.fx.json")).unwrap().contains(r#""speed": 9"#));
    assert!(!User::at(user.home.clone()).sees("Restore"));
}

#[test]
fn unsaved_work_survives_a_crash_with_its_pictures() {
    let mut user = User::new();
    user.open(&user.write("game/effect.fx.json", "{settings: {}}"));
    user.drop_file(&user.paint("art/puff.png", [4, 4], RED));
    fs::remove_file(user.path("art/puff.png")).unwrap();
    user.set("Speed", "9");
    let (home, work) = (user.home.clone(), user.effect());
    assert!(!User::at(home.clone()).sees("Restore"), "a running editor's work is its own");
    drop(user);

    let mut next = User::at(home.clone());
    next.click("Restore");
    assert_eq!(next.effect(), work);
    next.command(Key::S);
    assert_eq!(colors_in(&next.path("game/effect.fx.json")), [RED]);
    drop(next);
    assert!(!User::at(home).sees("Restore"));
}

#[test]
fn a_file_changed_on_disk_reloads_or_asks() {
    let mut user = User::editing("{settings: {speed: 1}}");
    user.write("effect.fx.json", "{settings: {speed: 3}}");
    user.wait_until(|user| user.emitter(0).speed == 3.0);
    user.write("effect.fx.json", "{settings: {speed: ");
    user.wait_until(|user| user.reads("The file has changed on disk, and is not loaded"));

    user.set("Speed", "4");
    user.command(Key::S);
    assert_eq!(fs::read_to_string(user.path("effect.fx.json")).unwrap(), "{settings: {speed: ");
    user.click("Keep mine");
    assert!(fs::read_to_string(user.path("effect.fx.json")).unwrap().contains(r#""speed": 4"#));
    user.set("Drag", "1");
    user.write("effect.fx.json", "{settings: {speed: 5}}");
    user.wait_until(|user| user.sees("Keep mine"));
    user.click("Load the file's");
    assert_eq!(user.emitter(0).speed, 5.0);
    user.command(Key::Z);
    user.write("effect.fx.json", "{settings: {speed: 6}}");
    user.wait_until(|user| user.sees("Keep mine"));
    user.click("Keep mine");
    user.command(Key::S);
    let saved = Effect::from_json5(fs::read(user.path("effect.fx.json")).unwrap()).unwrap().effect;
    assert_eq!(saved.layers[0].settings.emitter().unwrap().speed, 4.0);
}
