use emberwake::{BlendMode, Effect, Error, Mode, Player, Texture, limits};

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
        ("{settings: {\n speed 3}}", "cannot be read as JSON: expected colon at line 2"),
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

#[test]
fn a_trail_with_every_key_survives_saving() {
    let text = "{layers: [{type: 'Trail3d', settings: {texture: 'beam', length: 9, lifetime: 9, minDistance: 9, smooth: true, duration: 9, \
                width: 9, widthCurve: [9], widthStart: 9, widthEnd: 9, blade: [9, 9], color: 'red', colorStart: 'red', colorEnd: '#f001', \
                gradient: ['red', {color: 'tan', pos: 0.3}], tint: 'red', opacity: 0.9, blendMode: 'add', textureLength: 9, \
                textureScroll: 9, billboard: false, ribbonNormal: [9, 9, 9], depthTest: false, filter: 'nearest', \
                emission: 9, softness: 9, postEffects: [{type: 'blur'}], autoDestroyOnComplete: true}}]}";
    let loaded = Effect::from_json5(text).unwrap();
    let (settings, defaults) = (loaded.effect.layers[0].settings.trail().unwrap(), Default::default());
    assert!(emberwake::TrailSettings::ALL.iter().all(|setting| setting.get(settings) != setting.get(&defaults)));
    assert_eq!((&loaded.warnings, &settings.texture), (&vec![], &Texture::built_in("beam")));
    assert_eq!(Effect::from_json5(loaded.effect.to_json()).unwrap(), loaded);
}
