//! The shaders ask for nothing that WebGL 2 lacks.

use emberwake::{
    Shader,
    gpu::{Geometry, PLATE_SHADER, SCATTER_SHADER, Shortcuts, depth_shader, drawing_shader, shortcut_shader},
};
use naga::{back::glsl, valid};

#[test]
fn every_entry_point_translates_to_webgl_2s_glsl() {
    let own =
        Shader::new("fn shade(in: Fragment) -> vec4f { return in.color * parameters.gain; }", [("gain", 1.0.into())])
            .unwrap();
    let drawing = [Geometry::Particles, Geometry::Ribbons]
        .map(|geometry| [None, Some(&own)].map(|shader| drawing_shader(geometry, shader)));
    let shortcuts = [(true, false), (false, true), (true, true)]
        .map(|(is_plain, is_solo)| shortcut_shader(Shortcuts { is_plain, is_solo }));
    let others = [SCATTER_SHADER.into(), PLATE_SHADER.into(), depth_shader(false)];
    for source in drawing.concat().into_iter().chain(shortcuts).chain(others) {
        let module =
            naga::front::wgsl::parse_str(&source).unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        let info = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
            .validate(&module)
            .unwrap_or_else(|error| panic!("{}", error.emit_to_string(&source)));
        for entry in &module.entry_points {
            let options = glsl::Options {
                version: glsl::Version::Embedded { version: 300, is_webgl: true },
                ..Default::default()
            };
            let stage =
                glsl::PipelineOptions { shader_stage: entry.stage, entry_point: entry.name.clone(), multiview: None };
            let mut text = String::new();
            glsl::Writer::new(&mut text, &module, &info, &options, &stage, Default::default())
                .unwrap()
                .write()
                .unwrap();
            assert!(text.starts_with("#version 300 es") && !text.contains("#extension"), "{}", entry.name);
        }
    }
}
