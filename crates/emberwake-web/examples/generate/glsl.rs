//! WebGL 2's shaders, from the engine's WGSL.

use std::error::Error;

use emberwake::gpu::{Geometry, PLATE_SHADER, Patch, SCATTER_SHADER, drawing_shader};
use naga::{ShaderStage, back::glsl, compact, valid};

/// WGSL's depth runs from 0, and its textures from the top. A page of ours is drawn upside down, to keep that.
const TO_WEBGL: &str =
    "uniform float flip;void main(){pose();gl_Position.yz=vec2(gl_Position.y*flip,2.0*gl_Position.z-gl_Position.w);}";

/// JSON: the vertex and the fragment stage of each program, by the name that the WebAssembly gives it.
pub fn programs() -> Result<String, Box<dyn Error>> {
    let [particles, ribbons] = [Geometry::Particles, Geometry::Ribbons].map(|geometry| drawing_shader(geometry, None));
    let batches = [("scatter", SCATTER_SHADER), ("particles", &particles), ("ribbons", &ribbons)];
    let patches =
        [Patch::White, Patch::BlurDown, Patch::BlurAcross, Patch::Step, Patch::Lay, Patch::Blend, Patch::Haze]
            .map(|patch| (patch.entry_point(false), PLATE_SHADER, patch.entry_point(false)));
    let mut entries = Vec::new();
    for (name, wgsl, fragment) in batches.map(|(name, wgsl)| (name, wgsl, "fragment")).into_iter().chain(patches) {
        entries.push(format!("{name:?}:[{:?},{:?}]", stage(wgsl, "vertex")?, stage(wgsl, fragment)?));
    }
    Ok(format!("{{{}}}", entries.join(",")))
}

fn stage(wgsl: &str, entry_point: &str) -> Result<String, Box<dyn Error>> {
    let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
    let mut module = naga::front::wgsl::parse_str(wgsl)?;
    module.entry_points.retain(|entry| entry.name == entry_point);
    compact::compact(&mut module, compact::KeepUnused::No);
    let (info, shader_stage) = (validator.validate(&module)?, module.entry_points[0].stage);
    let version = glsl::Version::Embedded { version: 300, is_webgl: true };
    let options = glsl::Options { version, writer_flags: glsl::WriterFlags::empty(), ..Default::default() };
    let pipeline = glsl::PipelineOptions { shader_stage, entry_point: entry_point.into(), multiview: None };
    let mut text = String::new();
    glsl::Writer::new(&mut text, &module, &info, &options, &pipeline, Default::default())?.write()?;
    if shader_stage == ShaderStage::Vertex {
        text = text.replace("void main()", "void pose()") + TO_WEBGL;
    }
    Ok(squeezed(&text))
}

/// Without the spaces that mean nothing.
fn squeezed(glsl: &str) -> String {
    let (version, body) = glsl.split_once('\n').unwrap_or_default();
    let mut text = format!("{version}\n");
    let is_word = |letter: char| letter.is_alphanumeric() || letter == '_';
    let is_sign = |letter: char| "+-".contains(letter);
    for word in body.split_whitespace() {
        if (text.ends_with(is_word) && word.starts_with(is_word))
            || (text.ends_with(is_sign) && word.starts_with(is_sign))
        {
            text.push(' ');
        }
        text += word;
    }
    text
}
