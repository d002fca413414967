//! The shaders ask for nothing that WebGL 2 lacks.

use emberwake::gpu::{PARTICLE_SHADER, RIBBON_SHADER, SCATTER_SHADER};
use naga::{back::glsl, valid};

#[test]
fn every_entry_point_translates_to_webgl_2s_glsl() {
    for source in [PARTICLE_SHADER, RIBBON_SHADER, SCATTER_SHADER] {
        let module = naga::front::wgsl::parse_str(source).unwrap();
        let info = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty())
            .validate(&module)
            .unwrap();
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
