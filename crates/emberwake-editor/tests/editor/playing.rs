//! The timeline.

use eframe::egui::{Event, Key, PointerButton, vec2};
use emberwake::{Player, Time};

use crate::user::User;

const STREAM: &str = "{settings: {rate: 100, totalParticles: 1000, minLife: 1000, maxLife: 1000, angleVariation: 1}}";

/// What a game would show after so long.
fn fingerprint_in_a_game(user: &User, time: Time) -> u64 {
    let mut player = Player::new(&user.effect()).unwrap().with_seed(0);
    player.update(time);
    player.fingerprint()
}

#[test]
fn an_edit_shows_at_once_at_the_same_moment_even_when_paused() {
    let mut user = User::editing(STREAM);
    user.scrub_to(0.5);
    user.search("speed");
    let (before, from) = (user.editor().player().fingerprint(), user.rect("Speed").center());
    user.hold(from, from + vec2(40.0, 0.0));
    assert_eq!(user.seconds(), 2.0);
    assert_ne!(user.editor().player().fingerprint(), before);
    assert_eq!(user.editor().player().fingerprint(), fingerprint_in_a_game(&user, 2.0.into()));
}

#[test]
fn a_heavy_effect_is_whole_again_when_a_drag_ends() {
    let mut user = User::editing(
        "{settings: {rate: 20000, totalParticles: 30000, minLife: 1000, maxLife: 1000, textureSize: 1, forces: [{type: 'curlNoise'}]}}",
    );
    user.scrub_to(0.3);
    user.search("gravity");
    user.drag("Gravity", [30.0, 0.0]);
    assert_eq!(user.editor().player().count(), 20_000);
    assert_eq!(user.editor().player().fingerprint(), fingerprint_in_a_game(&user, user.editor().player().time()));
}

#[test]
fn scrubbing_and_stepping_go_both_ways() {
    let mut user = User::editing(STREAM);
    for (share, seconds) in [(0.75, 3.0), (0.25, 1.0)] {
        user.scrub_to(share);
        assert_eq!(
            (user.seconds(), user.editor().player().fingerprint()),
            (seconds, fingerprint_in_a_game(&user, seconds.into()))
        );
    }
    // A quick click is pressed and let go within one frame.
    let (pos, button) = (user.rect("Playhead").lerp_inside([0.5, 0.5]), PointerButton::Primary);
    user.event(Event::PointerMoved(pos));
    let click =
        [true, false].map(|pressed| Event::PointerButton { pos, button, pressed, modifiers: Default::default() });
    user.harness.input_mut().events.extend(click);
    user.frames(1);
    assert_eq!(user.seconds(), 2.0);
    ["Step forward", "Step forward", "Step back"].into_iter().for_each(|name| user.click(name));
    assert_eq!(user.editor().player().time(), Time::TICK * 121);
    user.wait_until(|user| user.reads("peak 100"));
}

#[test]
fn slow_motion_slows_it() {
    let mut user = User::editing(STREAM);
    user.click("Playback speed");
    user.click("0.25×");
    user.press(Key::Space);
    let before = user.seconds();
    user.frames(60);
    assert!((user.seconds() - before - 0.25).abs() < 1e-4, "{}", user.seconds() - before);
}

#[test]
fn an_effect_that_ends_loops_unless_it_is_told_not_to() {
    let mut user = User::editing("{mode: 'burst', settings: {minLife: 300, maxLife: 300}}");
    user.click("Play");
    user.frames(35);
    assert!(user.seconds() < 0.3 && user.editor().player().count() == 50, "{}", user.seconds());
    user.click("Loop playback");
    user.frames(35);
    assert!(user.sees("Play") && user.seconds() == 0.5);
}

#[test]
fn a_paused_editor_asks_for_no_frames() {
    let mut user = User::editing(STREAM);
    user.scrub_to(0.5);
    let delay =
        |user: &mut User| user.harness.output().viewport_output.values().map(|it| it.repaint_delay).min().unwrap();
    user.wait_until(|user| user.reads("peak 100"));
    user.frames(120);
    user.wait_until(|user| delay(user) == std::time::Duration::MAX);
    user.click("Play");
    assert!(delay(&mut user).is_zero());
}

#[test]
fn a_burst_and_a_stop_happen_now_and_again_in_a_replay() {
    let mut user = User::editing(STREAM);
    let count_at = |user: &mut User, share| {
        user.scrub_to(share);
        user.editor().player().count()
    };
    user.scrub_to(0.25);
    user.click("Burst now");
    assert_eq!(user.editor().player().count(), 1100);
    user.scrub_to(0.625);
    user.click("Stop now");
    assert_eq!(count_at(&mut user, 1.0), 0);
    assert!(count_at(&mut user, 0.125) <= 51 && count_at(&mut user, 0.3) >= 1000);
    user.click("Restart");
    assert_eq!(count_at(&mut user, 1.0), 100);
}

#[test]
fn dragging_a_bar_delays_its_layer() {
    let mut user = User::editing(
        "{layers: [{name: 'late', settings: {maxLife: 1000}}, {name: 'other', settings: {maxLife: 1000}}]}",
    );
    let second = user.rect("Playhead").width() / 4.0;
    user.drag("Delay of late", [second, 0.0]);
    assert_eq!(user.effect().layers.iter().map(|layer| layer.delay).collect::<Vec<_>>(), [1000.0, 0.0]);
}

#[test]
fn a_trail_follows_a_path_or_the_mouse() {
    let mut user = User::editing("{layers: [{type: 'trail'}]}");
    let place = |user: &User| user.editor().player().transform().position();
    user.click("Motion");
    user.click("Side to side");
    user.scrub_to(0.125);
    assert_eq!(place(&user), [200.0, 0.0, 0.0]);

    ["Motion", "Follow the mouse", "Actual size", "Play"].into_iter().for_each(|name| user.click(name));
    let middle = user.rect("View").center();
    user.event(Event::PointerMoved(middle));
    user.frames(40);
    let from = place(&user);
    (1..=10).for_each(|step| user.event(Event::PointerMoved(middle + vec2(0.0, 10.0 * step as f32))));
    user.frames(1);
    assert!((place(&user)[1] - from[1] - 100.0).abs() < 0.01);
    user.press(Key::Space);
    let height =
        |user: &User| user.editor().player().trails().next().unwrap().bounds().map(|it| it.max()[1] - it.min()[1]);
    assert!(height(&user) > Some(90.0));
    // The path is remembered, so an edit shows on the same ribbon.
    user.set("Opacity", "0.5");
    assert!(height(&user) > Some(90.0));
}
