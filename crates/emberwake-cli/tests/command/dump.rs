use serde_json::{Value, json};

use crate::{Desk, STILL};

fn frames(desk: &Desk, args: &str) -> Vec<Value> {
    desk.output(&format!("dump {args}")).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn field(frame: &Value, name: &str) -> Vec<f64> {
    frame["particles"]
        .as_array()
        .unwrap()
        .iter()
        .map(|particle| (particle[name].as_f64().unwrap() * 100.0).round() / 100.0)
        .collect()
}

#[test]
fn each_listed_frame_is_a_line_in_the_order_given() {
    let desk =
        Desk::with(&[("e.json", &format!("{{settings: {{{STILL}, totalParticles: 1, speed: 2, tint: 'red'}}}}"))]);
    let [late, middle, start] = &frames(&desk, "e.json --emit burst --frames 60,30,0")[..] else {
        panic!("three lines")
    };
    assert_eq!(*late, json!({"frame": 60, "count": 0, "complete": true, "particles": [], "ribbons": []}));
    let particle =
        json!({"x": 0, "y": -60, "z": 0, "scale": 0.5, "alpha": 0.5, "rotation": 0, "cell": 0, "tint": [1, 0, 0, 1]});
    assert_eq!(*middle, json!({"frame": 30, "count": 1, "complete": false, "particles": [particle], "ribbons": []}));
    assert_eq!(field(start, "alpha"), [1.0]);
}

#[test]
fn the_frame_rate_changes_nothing_and_the_seed_does() {
    let desk = Desk::with(&[]);
    let at = |args: &str| frames(&desk, &format!("campfire {args}"))[0]["particles"].take();
    assert_eq!(at("--frames 48 --fps 24"), at("--frames 288 --fps 144"));
    assert_ne!(at("--frames 120"), at("--frames 120 --seed 1"));
    assert!(at("--frames 155520000").as_array().unwrap().len() > 100);
}

#[test]
fn a_path_is_followed_between_its_keys_and_across_a_teleport_at_any_frame_rate() {
    let effect = format!("{{settings: {{{STILL}, referenceSpace: 'world'}}}}");
    let desk = Desk::with(&[
        ("e.json", &effect),
        ("p.json", "[[150, 10, 0, 5], [250, 110, 0, 5], [400, 80, 0, 5], [400, 900, 0, 5], [600, 920, 0]]"),
    ]);
    for fps in [4, 60, 144] {
        let frame = &frames(&desk, &format!("e.json --path p.json --fps {fps} --frames {}", fps * 3 / 4))[0];
        assert_eq!(field(frame, "x"), [10.0, 60.0, 100.0, 900.0, 910.0, 920.0, 920.0]);
        assert_eq!(field(frame, "z"), [5.0, 5.0, 5.0, 5.0, 2.5, 0.0, 0.0]);
    }
}

#[test]
fn the_particles_of_all_layers_come_in_birth_order() {
    let layer = |x, frequency| format!("{{offset: [{x}, 0], settings: {{{STILL}, frequency: {frequency}}}}}");
    let desk = Desk::with(&[("e.json", &format!("{{layers: [{}, {}]}}", layer(1, 150), layer(2, 100)))]);
    assert_eq!(field(&frames(&desk, "e.json --frames 19")[0], "x"), [2.0, 1.0, 2.0, 1.0, 2.0]);
}

#[test]
fn the_image_flag_replaces_the_files_picture() {
    let desk = Desk::with(&[(
        "e.json",
        &format!("{{image: 'absent', settings: {{{STILL}, totalParticles: 1, framewidth: 4}}}}"),
    )]);
    image::RgbaImage::from_pixel(40, 4, image::Rgba([255; 4])).save(desk.path("strip.png")).unwrap();
    for (image, cell) in [("strip", 5.0), ("strip.png", 5.0), ("dot", 2.0)] {
        assert_eq!(
            field(&frames(&desk, &format!("e.json --emit burst --image {image} --frames 30"))[0], "cell"),
            [cell]
        );
    }
}

#[test]
fn a_rate_that_does_not_divide_the_clock_still_reaches_the_end_of_a_second() {
    let desk = Desk::with(&[("e.json", &format!("{{mode: 'burst', settings: {{{STILL}}}}}"))]);
    for fps in [59, 85, 170] {
        assert_eq!(frames(&desk, &format!("e.json --fps {fps} --frames {fps}"))[0]["complete"], true);
    }
}

#[test]
fn a_trail_layer_gives_a_ribbon_for_each_piece_of_its_path() {
    let desk = Desk::with(&[
        ("e.json", "{layers: [{type: 'trail', settings: {length: 2, lifetime: 1000, gradient: ['red']}}]}"),
        ("deep.json", "{layers: [{type: 'trail3d'}]}"),
        ("p.json", "[[0, 0, 0, 0], [500, 300, 0, 0], [500, 900, 0, 0], [1000, 900, 300, 0]]"),
    ]);
    let point = |x, width, alpha: Value| json!({"x": x, "y": 0, "z": 0, "width": width, "color": [1, 0, 0, alpha]});
    let vertex = |x, y, u, v, alpha: Value| json!({"x": x, "y": y, "z": 0, "u": u, "v": v, "color": [1, 0, 0, alpha]});
    let (new, aged) = (|| json!(1), || json!(0.983333));
    let expected = json!([{
        "spine": [point(100, 10, new()), point(90, 0, aged())],
        "vertices": [vertex(100, 5, 0, 0, new()), vertex(100, -5, 0, 1, new()), vertex(90, 0, 1, 0, aged()), vertex(90, 0, 1, 1, aged())],
        "indices": [0, 1, 2, 2, 1, 3],
    }]);
    for fps in [30, 60, 144] {
        let dumped = frames(&desk, &format!("e.json --path p.json --fps {fps} --frames {},{}", fps / 6, fps * 2 / 3));
        assert_eq!(dumped[0]["ribbons"], expected);
        let heads: Vec<_> = dumped[1]["ribbons"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ribbon| ribbon["spine"][0]["x"].as_f64().unwrap().round())
            .collect();
        assert_eq!(heads, [900.0, 300.0]);
    }
    assert_eq!(frames(&desk, "e.json --frames 20")[0]["ribbons"], json!([]));
    assert_eq!(frames(&desk, "deep.json --path p.json --frames 20")[0]["ribbons"].as_array().unwrap().len(), 1);
    let flat = desk.run("dump deep.json --path p.json --frames 20 --camera 2d");
    assert!(flat.out.contains(r#""ribbons":[]"#) && flat.err.contains("2D camera"));
}

#[test]
fn set_gives_the_effects_parameters_other_values() {
    let file =
        "{parameters: {power: 1, hue: 'red'}, mode: 'burst', controls: {amount: 'power', tint: 'hue'}, settings: {}}";
    let desk = Desk::with(&[("blast.json", file)]);
    let line = desk.output("dump blast.json --frames 0 --set power=.1 --set hue=#00f");
    assert!(line.contains(r#""count":5,"#) && line.contains(r#""tint":[0,0,1,1]"#), "{line}");
    for (flag, cause) in
        [("powr=2", "one of the effect's: [power, hue]"), ("power=red", "same kind"), ("power", "intensity=0.5")]
    {
        let ran = desk.run(&format!("dump blast.json --frames 0 --set {flag}"));
        assert!(ran.code > 0 && ran.err.contains("--set") && ran.err.contains(cause), "{}", ran.err);
    }
}

#[test]
fn files_as_windows_saves_them_in_a_folder_with_accents_give_the_same_frames() {
    let (effect, path) =
        ("{image: 'fumée', mode: 'burst',\nsettings: {speed: 1.5}}\n", "[[0, -20.5, 0],\n[1000, 200, 0]]\n");
    let desk = Desk::with(&[]);
    std::fs::create_dir(desk.path("éclats")).unwrap();
    image::RgbImage::new(2, 2).save(desk.path("éclats/Fume\u{301}e.PNG")).unwrap();
    let dump = |encode: &dyn Fn(&str) -> Vec<u8>| {
        std::fs::write(desk.path("éclats/été.json"), encode(effect)).unwrap();
        std::fs::write(desk.path("éclats/allée.json"), encode(path)).unwrap();
        desk.output("dump éclats/été.json --path éclats/allée.json --frames 9")
    };
    let windows =
        |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n").replace("1000", "+1E3").replace("1.5", "15e-1"));
    let plain = dump(&|text| text.into());
    assert_eq!(dump(&|text| windows(text).into()), plain);
    assert_eq!(dump(&|text| windows(text).encode_utf16().flat_map(u16::to_le_bytes).collect()), plain);
}
