use std::fs;

use crate::Desk;

#[test]
fn bad_input_exits_1_bad_usage_exits_2_and_neither_touches_the_output() {
    let desk = Desk::with(&[
        ("old.png", "precious"),
        ("bad.json", "{settings: {maxLife: -5}}"),
        ("cut.json", "{settings: {"),
        ("lost.json", "{image: 'lost', settings: {}}"),
        ("back.json", "[[9, 0, 0, 0], [1, 0, 0, 0]]"),
        ("short.json", "[[0, 1]]"),
    ]);
    let cases = [
        ("bad.json", 1, "bad.json: settings.maxLife is -5, but must be"),
        ("cut.json", 1, "cut.json: cannot be read as JSON"),
        ("lost.json", 1, r#"lost.json: image is "lost""#),
        ("campfir", 1, "the presets are campfire"),
        ("fire --image lost", 1, "--image"),
        ("fire --path back.json", 1, "back.json: path key [1]"),
        ("fire --path short.json", 1, "short.json: path key [0] is [0, 1]"),
        ("fire --path absent.json", 1, "absent.json"),
        ("fire --size 16385x9", 1, "16384"),
        ("fire --size 9", 2, "--size"),
        ("fire --fps 0", 2, "--fps"),
        ("fire --fps NaN", 2, "--fps"),
        ("fire --background rouge", 2, "--background"),
        ("fire --emit drip", 2, "--emit"),
        ("fire --wat", 2, "--wat"),
    ];
    for (args, code, message) in cases {
        let ran = desk.run(&format!("render {args} -o old.png"));
        assert!(
            ran.code == code && ran.err.contains(message) && ran.out.is_empty(),
            "{args}: {} {}",
            ran.code,
            ran.err
        );
    }
    assert_eq!(fs::read_to_string(desk.path("old.png")).unwrap(), "precious");
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 6);
    assert_eq!(
        ["render fire -o a.bmp", "dump fire", "render fire -o no/a.png"].map(|args| desk.run(args).code),
        [2, 2, 1]
    );
}

#[test]
fn check_reports_on_every_effect_and_fails_only_for_errors() {
    let desk =
        Desk::with(&[("odd.json", "{settings: {gravty: 1, duration: 50}}"), ("bad.json", "{settings: {tint: 4}}")]);
    let ran = desk.run("check odd.json rain");
    assert_eq!((ran.code, ran.out.as_str()), (0, "odd.json: ok, with 2 warnings\nrain: ok\n"));
    assert!(ran.err.contains("did you mean `gravity`") && ran.err.contains("settings.duration"));

    let ran = desk.run("check bad.json rain");
    assert_eq!((ran.code, ran.out.as_str()), (1, "rain: ok\n"));
    assert!(ran.err.starts_with("error: bad.json: settings.tint is 4"));
}

#[cfg(feature = "editor")]
#[test]
fn the_editor_refuses_a_bad_file_before_it_opens_a_window() {
    let desk = Desk::with(&[("bad.json", "{settings: {maxLife: -5}}")]);
    for (name, message) in
        [("bad.json", "bad.json: settings.maxLife is -5"), ("campfir", "campfir"), (".", "not a file")]
    {
        let ran = desk.run(&format!("edit {name}"));
        assert!(ran.code == 1 && ran.err.contains(message), "{name}: {}", ran.err);
    }
}

#[test]
fn no_output_replaces_a_picture_that_the_effect_uses() {
    let shaped = "{mode: 'burst', shapeImage: 'logo', settings: {shape: 'picture'}}";
    let desk = Desk::with(&[("shaped.fx.json", shaped), ("plain.fx.json", "{image: 'logo', settings: {}}")]);
    desk.output("render sparks --size 8x8 -o logo.png");
    let before = fs::read(desk.path("logo.png")).unwrap();
    for args in [
        "shaped.fx.json",
        "shaped.fx.json --sheet",
        "shaped.fx.json --image glow",
        "plain.fx.json",
        "fire --image logo",
    ] {
        let ran = desk.run(&format!("render {args} -o logo.png"));
        assert!(ran.code == 1 && ran.err.contains("a picture that the effect uses"), "{args}: {}", ran.err);
    }
    assert_eq!(fs::read(desk.path("logo.png")).unwrap(), before);
    assert!(desk.output("dump shaped.fx.json --image glow --frames 0").contains(r#""count":50"#));
    assert_eq!(desk.run("render fire --camera 2d --tilt 40 -o out.png").code, 2);
}
