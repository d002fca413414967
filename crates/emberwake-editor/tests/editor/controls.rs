//! Sliders, curves, gradients, groups and the search.

use eframe::egui::{Event, Key, PointerButton, Role, vec2};
use egui_kittest::kittest::Queryable;
use emberwake::{Color, CurveKey, EmitterSettings};

use crate::user::User;

#[test]
fn a_drag_that_strays_over_its_neighbour_changes_one_value_in_one_step() {
    let mut user = User::editing("{settings: {}}");
    user.search("speed");
    let (from, neighbour) = (user.rect("Speed").center(), user.rect("Speed variation").center() + vec2(40.0, 0.0));
    user.hold(from, neighbour);
    user.let_go(neighbour);
    let dragged = user.emitter(0);
    assert!(dragged.speed > 4.0, "{}", dragged.speed);
    assert_eq!(dragged, EmitterSettings { speed: dragged.speed, ..Default::default() });
    user.command(Key::Z);
    assert_eq!(user.emitter(0), EmitterSettings::default());
}

#[test]
fn an_exact_value_can_be_typed_and_a_wrong_one_is_explained() {
    let mut user = User::editing("{settings: {}}");
    user.search("gravity");
    user.press(Key::Enter);
    user.enter("0.0123456789");
    user.set("Angle", "1.25 rad");
    user.set("Total particles", "100,000");
    for (text, life) in [("1,500", 1500.0), ("1000,5", 1000.5), ("3,000.0", 3000.0)] {
        user.set("Max life", text);
        assert_eq!(user.emitter(0).max_life, life);
    }
    let typed =
        EmitterSettings { gravity: 0.012_345_678_9, angle: 1.25, total_particles: 100_000, ..Default::default() };
    assert_eq!(user.emitter(0), typed);

    for (name, text, complaint) in [
        ("Max life", "-5", "maxLife is -5, but must be a number from 0"),
        ("Speed", "fast", "Speed must be a number"),
        ("Speed", "NaN", "Speed must be a number"),
        ("Wind", "inf", "wind is Infinity"),
        ("Tint", "blurple", "must be a CSS colour"),
    ] {
        user.set(name, text);
        assert!(user.reads(complaint), "{complaint}");
    }
    user.search("speed");
    user.click("Speed");
    user.event(Event::Text("9".into()));
    user.press(Key::Escape);
    assert_eq!(user.emitter(0), typed);
}

#[test]
fn an_edit_that_would_not_play_is_refused_with_its_cause() {
    let mut user = User::editing("{layers: [{name: 'a', subEmitters: [{layer: 'b'}]}, {name: 'b'}]}");
    let before = user.effect();
    user.set("Total particles", "9000000");
    assert!(user.reads("more than the limit of 10000000"));
    assert_eq!(user.effect(), before);
}

#[test]
fn a_minimum_takes_its_maximum_along() {
    let mut user = User::editing("{settings: {}}");
    user.set("Min life", "4000");
    assert_eq!(user.emitter(0).max_life, 4000.0);
    user.set("Max start scale", "0.5");
    assert_eq!(user.emitter(0).min_start_scale, 0.5);
}

#[test]
fn groups_fold_and_reset_and_mark_what_differs() {
    let mut user = User::editing("{settings: {speed: 5, angle: 1, gravity: 0.2}}");
    assert!(!user.sees("Speed"));
    user.click("Launch group");
    assert!(user.sees("Reset Speed") && !user.sees("Reset Speed variation"));
    user.click("Only what differs from the default");
    assert!(user.sees("Gravity") && user.sees("Speed") && !user.sees("Speed variation"));
    user.click("Reset Launch group");
    assert_eq!(user.emitter(0), EmitterSettings { gravity: 0.2, ..Default::default() });
    user.click("Reset Gravity");
    assert_eq!(user.emitter(0), EmitterSettings::default());
}

#[test]
fn the_search_falls_back_on_the_help() {
    let mut user = User::editing("{settings: {}}");
    user.search("air resistance");
    assert!(user.sees("Drag") && !user.sees("Gravity"));
}

#[test]
fn a_curves_keys_are_added_dragged_and_removed() {
    let mut user = User::editing("{settings: {opacityCurve: [1, 0]}}");
    user.search("opacityCurve");
    let graph = user.rect("Opacity curve").shrink(9.0);
    let curve = |user: &User| user.emitter(0).opacity_curve.unwrap();
    user.click_at(graph.lerp_inside([0.25, 0.5]), PointerButton::Primary);
    assert_eq!(curve(&user)[1], CurveKey { position: Some(0.25), value: 0.5 });
    user.drag("Opacity curve key 2", [graph.width() / 2.0, -500.0]);
    assert_eq!(curve(&user)[1], CurveKey { position: Some(0.75), value: 1.0 });
    user.click_at(user.rect("Opacity curve key 2").center(), PointerButton::Secondary);
    assert_eq!(curve(&user), [1.0.into(), 0.0.into()]);
}

#[test]
fn a_new_stop_takes_the_colour_where_it_is_put() {
    let mut user = User::editing("{settings: {gradient: ['#000000', '#c80000']}}");
    user.search("gradient");
    let (bar, stop) = (user.rect("Gradient"), |user: &User| user.emitter(0).gradient.unwrap()[1]);
    user.click_at(bar.lerp_inside([0.25, 0.2]), PointerButton::Primary);
    assert_eq!((stop(&user).position, stop(&user).color), (Some(0.25), Color::hex(0x320000)));
    user.drag("Gradient stop 2", [bar.width() / 2.0, 0.0]);
    assert_eq!(stop(&user).position, Some(0.75));

    user.click("Pick Gradient colour");
    let red = user.harness.query_all_by_role(Role::SpinButton).next().unwrap().rect();
    user.click_at(red.center(), PointerButton::Primary);
    user.enter("160");
    assert_eq!(stop(&user).color, Color::hex(0xa00000));
}

#[test]
fn a_dropped_sheet_shows_its_grid_and_its_cells_can_be_chosen() {
    let mut user = User::editing("{settings: {}}");
    user.drop_file(&user.paint("elsewhere/puffs.png", [128, 32], [255; 4]));
    user.click("Frame width");
    let sheet = user.rect("128 × 32 px, 4 × 1 cells");
    [0.9, 0.4].into_iter().for_each(|x| user.click_at(sheet.lerp_inside([x, 0.5]), PointerButton::Primary));
    assert_eq!((user.emitter(0).frame_width, user.emitter(0).frames), (Some(32), Some(vec![3, 1])));
    assert_eq!(user.editor().player().emitters().next().unwrap().settings().image.as_ref().unwrap().size(), [128, 32]);

    // A picture that has no such cells is not refused for that.
    user.choose("Image", "dot");
    assert_eq!((user.effect().layers[0].image.as_deref(), user.emitter(0).frames), (Some("dot"), None));
}

#[test]
fn controls_follow_a_renamed_parameter() {
    let mut user = User::editing("{parameters: {power: 1}, layers: [{mode: 'burst', controls: {amount: 'power'}}]}");
    user.search("effect parameters");
    user.type_into("Name of power", "force");
    user.type_into("force", "3");
    assert_eq!(user.editor().player().count(), 150);
    user.click("Remove force");
    assert_eq!((user.editor().player().count(), user.effect().parameters.len()), (50, 0));
}
