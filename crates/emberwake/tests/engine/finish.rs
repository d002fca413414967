//! Blend modes, post effects and shaders, as far as the core knows them.

use emberwake::{BlendMode, Camera, DrawList, Effect, Emitter, EmitterSettings, Glow, Player, Shader, render::Stage};

use crate::support::*;

const SHADE: &str = "fn shade(in: Fragment) -> vec4f { return in.color; }";

#[test]
fn just_the_modes_that_depend_on_order_are_sorted() {
    for mode in BlendMode::ALL {
        let cloud = bursting(&format!("depth: 100, blendMode: '{}'", mode.name()));
        let is_sorted = sprites(&cloud, &Camera::flat([99, 99])).is_sorted_by(|a, b| a.depth >= b.depth);
        assert_eq!(is_sorted, !["additive", "multiply", "screen", "exclusion"].contains(&mode.name()), "{mode:?}");
    }
}

#[test]
fn a_plate_keeps_its_batches_to_itself_and_goes_when_it_is_out_of_view() {
    let mut emitters =
        ["", "", "blendMode: 'overlay'", "blendMode: 'overlay'", "", "blendMode: 'darken'", ""].map(bursting);
    emitters[5].set_position([9e3, 0.0, 0.0]);
    let mut list = DrawList::new(&Camera::flat([99, 99]));
    emitters.iter().for_each(|emitter| emitter.draw(&mut list));
    let stages = list.stages().map(|stage| match stage {
        Stage::Direct(batches) => (batches, false),
        Stage::Plate(plate) => (plate.batches.clone(), true),
    });
    assert_eq!(stages.collect::<Vec<_>>(), [(0..1, false), (1..2, true), (2..3, true), (3..4, false)]);
}

#[test]
fn post_effects_and_shader_parameters_survive_saving_with_their_unknown_keys() {
    let text = "{shader: 'ink', shaderParameters: {a: 1, b: [1, 2], c: [1, 2, 3], d: [1, 2, 3, 4], e: 'tan'}, settings: {postEffects: [\
                {type: ' Glow', radius: 3, strength: 1, color: 'red', strenght: 4}, {type: 'blur', radius: 1}, \
                {type: 'dissolve', amount: 1, delay: 5, duration: 9, size: 3, edgeColor: 'red', edgeWidth: 0.5}, \
                {type: 'distortion', strength: 1, size: 2, speed: 3, opacity: 0}]}}";
    let loaded = Effect::from_json5(text).unwrap();
    let [warning] = &loaded.warnings[..] else { panic!("{:?}", loaded.warnings) };
    assert_eq!(
        warning.to_string(),
        "settings.postEffects[0].strenght: unknown key, which is kept; the nearest known key is `strength`"
    );
    assert_eq!(Effect::from_json5(loaded.effect.to_json()).unwrap().effect, loaded.effect);
    assert!(
        Player::new(&loaded.effect).unwrap_err().to_string().starts_with("shader is \"ink\", but must be a WGSL file")
    );
}

#[test]
fn a_bad_post_effect_or_parameter_is_named_by_its_path() {
    let nine = ["{type: 'blur'}"; 9].join(",");
    for (text, start) in [
        (
            "settings: {postEffects: [{type: 'blur'}, {type: 'glow', radius: -1}]}",
            "settings.postEffects[1].radius is -1, but must be a number from 0 to 256",
        ),
        (
            "settings: {postEffects: [{type: 'bloom'}]}",
            r#"settings.postEffects[0].type is "bloom", but must be one of "glow""#,
        ),
        (
            "settings: {postEffects: ['glow']}",
            r#"settings.postEffects[0] is "glow", but must be an object whose "type""#,
        ),
        (&format!("settings: {{postEffects: [{nine}]}}"), "settings.postEffects is [{"),
        ("settings: {}, shaderParameters: {heat: [1]}", "shaderParameters.heat is [1], but must be a number"),
        (
            "settings: {}, shaderParameters: {'a: f32 }': 1}",
            "shaderParameters.a: f32 } is the name of a parameter, but must be a letter",
        ),
    ] {
        let refusal = Effect::from_json5(format!("{{{text}}}")).unwrap_err().to_string();
        assert!(refusal.starts_with(start), "{refusal}");
    }
    let post_effects = vec![Glow { strength: f64::NAN, ..Default::default() }.into()];
    assert!(
        Emitter::new(EmitterSettings { post_effects, ..Default::default() })
            .unwrap_err()
            .to_string()
            .starts_with("postEffects[0].strength is NaN")
    );
}

#[test]
fn a_shader_that_does_not_compile_names_its_line() {
    for (source, start) in [
        (format!("{SHADE}\r\n\r\nfn other() {{ let x = 1 }}"), "line 3: expected `;`"),
        (format!("{SHADE}\nfn other() {{\n"), "line 3: it ends too soon"),
        (format!("{SHADE}\nfn other(n: i32) -> f32 {{\n return n;\n}}"), "line 2: "),
        (format!("{SHADE}\n@group(2) @binding(0) var own: texture_2d<f32>;"), "line 2: a shader has no bindings"),
        (
            SHADE.replace("in.color", "parameters.missing"),
            "line 1: invalid field accessor `missing`; shaderParameters has []",
        ),
        (SHADE.replace("shade", "main"), "the shader must define `fn shade"),
        (SHADE.replace("vec4f", "vec2f").replace("color", "uv"), "the shader must define `fn shade"),
        (
            format!("{SHADE} const deep = {}1{};", "(".repeat(9000), ")".repeat(9000)),
            "internal WGSL front end error; Parser recursion limit",
        ),
        (format!("{SHADE} fn f() {{ var all: array<vec4f, 99999>; }}"), "an array or a struct is larger"),
        (SHADE.repeat(2000), "the shader is larger than the limit of 64 KiB"),
    ] {
        let refusal = Shader::new(&source, []).unwrap_err().to_string();
        assert!(refusal.starts_with(start), "{refusal}");
    }
    assert!(
        Shader::new(SHADE, [("filter", 1.0.into())])
            .unwrap_err()
            .to_string()
            .contains("shaderParameters.filter is a reserved word")
    );
    let own_built_in = "fn saturate(x: f32) -> f32 { return x; }\nfn f() -> f32 { return saturate(1.0); }";
    Shader::new(format!("diagnostic(off, derivative_uniformity);\n{own_built_in}\n{SHADE}"), []).unwrap();
    let utf_16: Vec<u8> = format!("\u{feff}// café\n{SHADE}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    Shader::new(utf_16, []).unwrap();
}

#[test]
fn a_parameter_keeps_its_name_and_type() {
    let shader = Shader::new(SHADE, [("heat", 1.0.into())]).ok();
    let mut emitter = Emitter::new(EmitterSettings { shader, ..Default::default() }).unwrap();
    let (sibling, before) = (emitter.instance(), emitter.settings().clone());
    let refusals = [
        emitter.set_shader_parameter("cold", 1.0),
        emitter.set_shader_parameter("heat", [1.0; 2]),
        emitter.set_shader_parameter("heat", f64::NAN),
    ];
    assert!(refusals.iter().all(Result::is_err) && *emitter.settings() == before);
    emitter.set_shader_parameter("heat", 2.0).unwrap();
    assert!(*emitter.settings() != before && *sibling.settings() == before);
}
