use emberwake::{BlendMode, Color, Effect, Error, Mode, Player, Texture, limits};

fn refusal(text: impl AsRef<[u8]>) -> String {
    Effect::from_json5(text).and_then(|loaded| Player::new(&loaded.effect)).unwrap_err().to_string()
}

fn warnings(text: &str) -> Vec<String> {
    Effect::from_json5(text).unwrap().warnings.iter().map(ToString::to_string).collect()
}

#[test]
fn the_three_forms_and_their_spellings_give_one_effect() {
    let clean = r#"{"image": "glow", "mode": "burst", "settings": {"totalParticles": 9}}"#;
    let utf16 =
        |to_bytes: fn(u16) -> [u8; 2]| format!("\u{feff}{clean}").encode_utf16().flat_map(to_bytes).collect::<Vec<_>>();
    let spellings = [
        r#"{"format": "melonjs-particle-effect", "version": 1, "image": "glow", "mode": "burst", "settings": {"totalParticles": 9.0, "duration": null}}"#.into(),
        r#"{"format": "emberwake-effect", "version": 1.0, "layers": [{"type": "emitter", "image": "glow", "mode": "burst", "settings": {"totalParticles": 8.2}}]}"#.into(),
        "// pasted\r\n{mode: 'BURST', settings: {image: 'glow', totalParticles: +9e0, duration: Infinity, tint: ' White',},}".into(),
        format!("\u{feff}{clean}").into_bytes(),
        utf16(u16::to_le_bytes),
        utf16(u16::to_be_bytes),
    ];
    let expected = Effect::from_json5(clean).unwrap();
    let layer = &expected.effect.layers[0];
    assert_eq!(
        (layer.mode, layer.settings.emitter().unwrap().total_particles, &layer.settings.picture().cloned()),
        (Mode::Burst, 9, &Texture::built_in("glow"))
    );
    for spelling in spellings {
        assert_eq!(Effect::from_json5(spelling).unwrap(), expected);
    }
}

#[test]
fn an_error_names_the_key_the_value_and_what_would_be_right() {
    let cases = [
        (
            "{settings: {speed: '3'}}",
            r#"settings.speed is "3", but must be a number from -1000000 to 1000000 (px/tick)"#,
        ),
        ("{settings: {gravity: null}}", "settings.gravity is null, but must be a number"),
        ("{settings: {duration: NaN}}", "settings.duration is NaN, but must be a number (ms)"),
        ("{settings: {totalParticles: -1}}", "settings.totalParticles is -1, but must be a number from 0 to 10000000"),
        ("{settings: {maxLife: 1e300}}", "settings.maxLife is 1e300, but must be a number from 0 to 86400000 (ms)"),
        ("{settings: {tint: 'rouge'}}", r#"settings.tint is "rouge", but must be a CSS colour"#),
        ("{settings: {tintOverLife: ['red', 5]}}", "settings.tintOverLife[1] is 5, but must be"),
        ("{settings: {tintOverLife: []}}", "settings.tintOverLife is [], but must be a non-empty list of CSS colours"),
        (
            "{settings: {referenceSpace: 'parent'}}",
            r#"settings.referenceSpace is "parent", but must be one of "local", "world""#,
        ),
        ("{settings: {floating: 1}}", "settings.floating is 1, but must be true or false"),
        ("{image: 'dot', settings: {framewidth: 2.5}}", "settings.framewidth is 2.5, but must be a whole number"),
        (
            "{layers: [{}, {image: 'dot', settings: {frames: [1]}}]}",
            "layers[1].settings.frames[0] is 1, but must be a cell",
        ),
        ("{layers: [{delay: -1}]}", "layers[0].delay is -1"),
        ("{layers: [{offset: [1]}]}", "layers[0].offset is [1], but must be a list [x, y, z]"),
        ("{layers: [{type: 'mesh'}]}", r#"layers[0].type is "mesh", but must be "emitter""#),
        (
            "{layers: [{type: 'trail', settings: {length: Infinity}}]}",
            "layers[0].settings.length is Infinity, but must be a number from 0 to 65536",
        ),
        ("{type: 'trail', settings: {gradient: []}}", "settings.gradient is [], but must be a non-empty list"),
        (
            "{type: 'trail', settings: {gradient: ['red', {pos: 2, color: 'red'}]}}",
            "settings.gradient[1] is {\"pos\": …, \"color\": …}, but must be",
        ),
        ("{speed: 3}", "settings is missing, but must be in the file"),
        ("{layers: [7]}", "layers[0] is 7, but must be an object"),
        (
            "{image: 'glwo', settings: {}}",
            r#"image is "glwo", but must be a picture beside the effect file, or one of dot, glow"#,
        ),
        ("{mode: 'loop', settings: {}}", r#"mode is "loop", but must be one of "stream", "burst""#),
        ("{version: 2, layers: []}", "version is 2, but must be 1: the file needs a newer emberwake"),
        ("{format: 'lottie'}", r#"format is "lottie""#),
        ("[1]", r#"the file is [1], but must be an object with "settings" or "layers""#),
        ("{settings: {\n speed 3}}", "cannot be read as JSON: expected colon at line 2 column 8, at `3}}`"),
        (
            "{settings: {angle: Math.PI}}",
            "cannot be read as JSON: expected value at line 1 column 20, at `Math.PI}}`; write out the number",
        ),
        ("\u{feff}\r\n", "cannot be read as JSON: it is empty"),
    ];
    for (text, expected) in cases {
        assert!(refusal(text).starts_with(expected), "{}", refusal(text));
    }
    assert!(refusal(b"{name: '\xe9', settings: {}}").contains("UTF-8"));
}

#[test]
fn each_limit_is_reached_but_not_passed() {
    let nested =
        |levels: usize| format!("{{settings: {{}}, notes: {}{}}}", "[".repeat(levels - 1), "]".repeat(levels - 1));
    assert!(Effect::from_json5(nested(64)).is_ok());
    assert!(refusal(nested(65)).contains("nesting") && refusal("[".repeat(1 << 20)).contains("nesting"));

    let layers = |count: usize| format!("{{layers: [{}]}}", "{},".repeat(count));
    assert!(Effect::from_json5(layers(256)).is_ok());
    assert_eq!(refusal(layers(257)), "the number of layers is 257, but must be at most 256");

    let padded = |bytes: usize| "{settings: {}}".to_string() + &" ".repeat(bytes - 14);
    assert!(Effect::from_json5(padded(limits::FILE_BYTES)).is_ok());
    assert_eq!(Effect::from_json5(padded(limits::FILE_BYTES + 1)), Err(Error::FileTooLarge));

    let crowd = |extra: u32| {
        format!("{{layers: [{{settings: {{totalParticles: 1e7}}}}, {{settings: {{totalParticles: {extra}}}}}]}}")
    };
    assert!(Effect::from_json5(crowd(0)).is_ok());
    assert_eq!(Effect::from_json5(crowd(1)), Err(Error::TooManyParticles(10_000_001)));
}

#[test]
fn odd_keys_get_warnings_that_say_what_to_do() {
    assert_eq!(
        warnings("{gravity: 1, settings: {maxlife: 5, speed: 1, speed: 2, minStartScale: 2, onComplete: 0}}"),
        [
            r#"gravity: unknown key, which is kept; it belongs inside "settings""#,
            "settings.speed: given more than once; the last value, 2, is used",
            "settings.maxlife: unknown key, which is kept; did you mean `maxLife`?",
            "settings.onComplete: unknown key, which is kept; it can only be given in code",
            "settings.minStartScale: 2 is above maxStartScale, so it is lowered to 1; set both",
        ]
    );
    let junk: String = (0..200_000).map(|key| format!("k{key}: 0,")).collect();
    assert_eq!(warnings(&format!("{{settings: {{{junk}}}}}")).len(), 101);
}

#[test]
fn a_key_of_early_melonjs_gets_a_warning_that_names_todays() {
    let cases = [
        ("minAngle", "`angleVariation`"),
        ("maxAngle", "`angle`"),
        ("minSpeed", "`speedVariation`"),
        ("maxSpeed", "`speed`"),
        ("varPos", "`width`"),
        ("pos", "`offset`"),
    ];
    for (old, today) in cases {
        let [warning] = warnings(&format!("{{settings: {{{old}: 1}}}}")).try_into().unwrap();
        assert!(warning.contains("early melonJS") && warning.contains(today), "{warning}");
    }
}

#[test]
fn a_link_to_the_schema_needs_no_warning_and_survives_saving() {
    for form in ["settings: {}", "layers: []"] {
        let loaded = Effect::from_json5(format!("{{$schema: 'effect.schema.json', {form}}}")).unwrap();
        assert!(loaded.warnings.is_empty() && loaded.effect.to_json().contains("effect.schema.json"));
    }
}

#[test]
fn a_colour_takes_any_css_spelling() {
    let spellings = [
        "gray",
        "GREY",
        "#808080",
        "#808080FF",
        "RGB(128, 128, 128)",
        "rgba(128 128 128 / 100%)",
        "rgb(1.28e2 128 128)",
        "hsl(0.5turn 0% 50.2%)",
        "hwb(0deg 50.2% 49.8%)",
        "lab(53.59 0 0)",
        "oklch(59.99% 0 none)",
        "color(srgb 0.502 0.502 0.502)",
    ];
    for spelling in spellings {
        assert_eq!(spelling.parse::<Color>().unwrap().premultiplied_bytes(), [128, 128, 128, 255], "{spelling}");
    }
    assert_eq!("DarkSlateGrey".parse(), Ok(Color::hex(0x2f4f4f)));
}

#[test]
fn an_unknown_blend_mode_draws_as_normal_and_survives_saving() {
    let loaded = Effect::from_json5("{settings: {blendMode: 'vivid'}}").unwrap();
    assert_eq!(loaded.effect.layers[0].settings.emitter().unwrap().blend_mode, BlendMode::Normal);
    assert!(loaded.warnings[0].message.contains(r#""additive""#));
    assert!(loaded.effect.to_json().contains(r#""blendMode": "vivid""#));
}

#[test]
fn saving_writes_plain_json_with_only_what_differs_and_every_unknown_key() {
    let text = "{by: 'Zoë', layers: [{name: 'a \"b\"', ui: {open: true}, scale: 2, settings: {speed: 2, wind: 0.1, \
                tint: 'rgb(255 0 0)', duration: Infinity, later: [1, null]}}]}";
    let effect = Effect::from_json5(text).unwrap().effect;
    assert_eq!(
        serde_json::from_str::<serde_json::Value>(&effect.to_json()).unwrap(),
        serde_json::json!({"format": "emberwake-effect", "version": 1, "by": "Zoë", "layers": [{
            "type": "emitter", "name": "a \"b\"", "scale": [2, 2, 2], "ui": {"open": true},
            "settings": {"wind": 0.1, "tint": "#ff0000", "later": [1, null]},
        }]})
    );
    assert_eq!(Effect::from_json5(effect.to_json()).unwrap().effect, effect);
}
