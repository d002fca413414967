//! Making an effect of several layers.

use eframe::egui::{Key, Modifiers};
use emberwake::{BlendMode, Color, Effect};

use crate::user::{SQUARE, User};

#[test]
fn a_campfire_is_made_from_nothing_undone_redone_saved_and_reopened() {
    let mut user = User::new();
    user.click("Start from nothing");
    let layers = [
        ("smoke", "smoke", "Normal", [("Speed", "0.9"), ("Max end scale", "2"), ("Tint", "#444450")]),
        ("flames", "glow", "Additive", [("Gravity", "-0.05"), ("Width", "60"), ("Max life", "900")]),
        ("sparks", "spark", "Additive", [("Angle variation", "30"), ("Drag", "0.6"), ("Tint", "gold")]),
    ];
    for (name, picture, blending, settings) in layers {
        user.click("Add a layer");
        user.click("Emitter");
        if user.sees("Pause") {
            user.click("Pause");
        }
        user.press(Key::F2);
        user.enter(name);
        user.choose("Image", picture);
        user.choose("Blend mode", blending);
        settings.into_iter().for_each(|(setting, value)| user.set(setting, value));
    }
    user.click("Layer flames");
    user.search("Gradient");
    user.click("Gradient");
    let made = user.effect();
    assert_eq!(user.names(), ["smoke", "flames", "sparks"]);
    let [smoke, flames, sparks] = [0, 1, 2].map(|layer| user.emitter(layer));
    assert_eq!((smoke.speed, smoke.max_end_scale, smoke.tint), (0.9, 2.0, Color::hex(0x444450)));
    assert_eq!((flames.gravity, flames.min_life, flames.blend_mode), (-0.05, 900.0, BlendMode::Additive));
    assert_eq!(((sparks.angle_variation * 1e6).round(), flames.gradient.unwrap().len()), (523_599.0, 3));

    // Five steps a layer, one more for each picture or blend mode that is not a new layer's own, and the gradient.
    let steps = 3 * 5 + 4 + 1;
    (1..steps).for_each(|_| user.command(Key::Z));
    assert_eq!(user.names(), ["emitter"]);
    user.command(Key::Z);
    assert_eq!(user.effect(), Effect::default());
    (0..steps).for_each(|_| user.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::Z));
    assert_eq!(user.effect(), made);

    user.command(Key::S);
    user.answer_path(&user.path("campfire.fx.json"));
    user.scrub_to(0.5);
    let mut next = User::at(user.home.clone());
    next.click("Close");
    next.click("File");
    next.click("Open recent");
    next.click("campfire.fx.json");
    next.scrub_to(0.5);
    assert_eq!(next.effect(), made);
    assert!(next.editor().player().count() > 100);
    assert_eq!(next.editor().player().fingerprint(), user.editor().player().fingerprint());
    assert_eq!(emberwake_files::load(user.path("campfire.fx.json")).unwrap().effect.to_json(), made.to_json());
}

#[test]
fn the_gallery_opens_every_preset_as_it_is() {
    let mut user = User::new();
    for (name, _) in Effect::presets() {
        user.click(name);
        assert_eq!(user.effect().to_json(), Effect::preset(name).unwrap().to_json(), "{name}");
        user.click("Presets");
    }
}

#[test]
fn layers_are_duplicated_reordered_and_deleted() {
    let mut user = User::editing("{layers: [{name: 'a', settings: {speed: 7}}, {name: 'b'}, {name: 'c'}]}");
    user.click("Layer a");
    user.click("Duplicate the layer");
    assert_eq!((user.names(), user.emitter(1).speed), (["a", "a 2", "b", "c"].map(String::from).into(), 7.0));
    let to_the_top = user.rect("Layer c").center() - user.rect("Layer a").center();
    user.drag("Layer a", to_the_top);
    assert_eq!(user.names(), ["a 2", "b", "c", "a"]);
    user.press(Key::PageDown);
    user.press(Key::Delete);
    assert_eq!(user.names(), ["a 2", "b", "c"]);
    (0..3).for_each(|_| user.command(Key::Z));
    assert_eq!(user.names(), ["a", "a 2", "b", "c"]);
}

#[test]
fn links_follow_a_renamed_layer_and_let_go_of_a_deleted_one() {
    let mut user = User::editing(
        "{layers: [{type: 'trail', follows: 'stars'}, {name: 'rockets', subEmitters: [{layer: 'stars'}], settings: {totalParticles: 5}},
                   {name: 'stars'}]}",
    );
    user.press(Key::F2);
    user.enter("rockets");
    let layers = user.effect().layers;
    assert_eq!([layers[0].follows.as_deref().unwrap(), &layers[1].sub_emitters[0].layer], ["rockets 2"; 2]);
    user.press(Key::Delete);
    let layers = user.effect().layers;
    assert_eq!((layers.len(), &layers[0].follows, layers[1].sub_emitters.len()), (2, &None, 0));
}

#[test]
fn solo_and_mute_change_the_view_and_not_the_effect() {
    let layer = |name| {
        format!("{{name: '{name}', mode: 'burst', settings: {{{SQUARE}, tint: '{name}', blendMode: 'additive'}}}}")
    };
    let mut user = User::editing(&format!("{{layers: [{}, {}, {}]}}", layer("red"), layer("lime"), layer("blue")));
    let (before, lit) = (user.effect(), |user: &mut User| user.pixel([-25.0, 25.0]).map(|channel| channel > 200));
    assert_eq!(lit(&mut user), [true; 3]);
    user.click("Mute lime");
    assert_eq!(lit(&mut user), [true, false, true]);
    user.click("Solo blue");
    assert_eq!(lit(&mut user), [false, false, true]);
    assert_eq!(user.effect(), before);
}
