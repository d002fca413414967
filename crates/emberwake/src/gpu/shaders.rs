//! The WGSL, put together from its parts. Every vertex stage is called `vertex`, and group 0 binds the frame texture first.

use std::fmt::Write;

use crate::{Batch, Shader, shader::wgsl_type};

macro_rules! wgsl {
    ($($part:literal),+) => { concat!($(include_str!(concat!("wgsl/", $part, ".wgsl"))),+) };
}

/// What follows a user's source.
pub(crate) const OUR_PART: &str = "\n// emberwake's part.\n";
const PUBLIC: [&str; 5] = ["vertex", "fragment", "fragment_linear", "parameters", "sample_picture"];

/// Copies a frame's arrivals into one layer of the resident texture. Draw vertices `4 * layer..4 * layer + 4` as a
/// strip, with [`Frame::runs`](super::Frame::runs) instances, and the fragment stage `fragment`.
pub const SCATTER_SHADER: &str = wgsl!("looked_up", "layout", "scatter");

/// Carries out a [`Sort`](super::Sort). Group 0 binds the frame and resident textures, group 1 a storage buffer, and
/// group 2 the solo's uniform.
pub const SORT_SHADER: &str = wgsl!("solo", "layout", "color", "picture", "motion", "particles", "paint", "sort");

/// Draws every [`Patch`](super::Patch) but `Depth`. Group 0 is as for batches, group 1 binds a source's two
/// textures, and group 2 the captured backdrop.
pub const PLATE_SHADER: &str = wgsl!("looked_up", "layout", "color", "patch", "plates");

/// Draws [`Patch::Depth`](super::Patch::Depth). Group 1 binds the game's depth buffer as a texture of floats.
pub fn depth_shader(multisampled: bool) -> String {
    let source = wgsl!("looked_up", "layout", "patch", "depth");
    match multisampled {
        true => source
            .replace("texture_2d<", "texture_multisampled_2d<")
            .replace("SAMPLES", "i32(textureNumSamples(depth_buffer))"),
        false => source.replace("SAMPLES", "1"),
    }
}

/// What a batch holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Geometry {
    /// A quad for each particle.
    Particles,
    /// A quad for each segment.
    Ribbons,
}

impl Geometry {
    /// That of `batch`.
    pub fn of(batch: &Batch) -> Self {
        if batch.is_ribbons() { Self::Ribbons } else { Self::Particles }
    }

    fn source(self) -> &'static str {
        match self {
            Self::Particles => wgsl!("layout", "color", "picture", "motion", "particles"),
            Self::Ribbons => wgsl!("layout", "color", "picture", "ribbons"),
        }
    }
}

/// What is known of a batch of particles, so that its shader can do a good deal less for each vertex.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Shortcuts {
    /// It is [plain](Batch::is_plain), and is not on a plate that the scene's depth hides.
    pub is_plain: bool,
    /// It is a [solo](Batch::solo). Group 2 binds its entry of [`Packed::solos`](super::Packed::solos) as a uniform.
    /// A plain solo must say so.
    pub is_solo: bool,
}

/// As [`drawing_shader`], for particles with no shader of their own. A renderer need not use it.
pub fn shortcut_shader(Shortcuts { is_plain, is_solo }: Shortcuts) -> String {
    let known = if is_solo { wgsl!("solo") } else { wgsl!("looked_up") };
    let stages = if is_plain { wgsl!("plain_stages") } else { wgsl!("stages") };
    let source = [known, Geometry::Particles.source(), wgsl!("paint"), stages].concat();
    if is_plain { source.replace("IN_FULL = true", "IN_FULL = false") } else { source }
}

/// Draws batches, with a user's shader if one is given, whose source then comes first.
///
/// Group 0 binds the frame, resident and scene depth textures. Group 1 binds a picture, and a bilinear sampler that
/// repeats in u. The fragment stage is `fragment` or, for a target that holds linear light, `fragment_linear`.
pub fn drawing_shader(geometry: Geometry, shader: Option<&Shader>) -> String {
    let ours = [wgsl!("looked_up"), geometry.source(), wgsl!("stages")].concat();
    let Some(Shader { program, .. }) = shader else { return ours + wgsl!("paint") };
    let ours = with_private_names(&(ours + wgsl!("custom")));
    // A user's own `saturate` would hide the built-in one from our part too.
    let called: Vec<_> = ours
        .split_inclusive(is_between_words)
        .filter_map(|word| word.strip_suffix('('))
        .filter(|word| !word.is_empty())
        .collect();
    let hides = |name: &&str| called.contains(name) && !PUBLIC.contains(name) && *name != "shade";
    let theirs = prefixed(&program.source, &declared_in(&program.source).filter(hides).collect::<Vec<_>>(), "own_");
    let mut text = [&theirs, OUR_PART, &ours, include_str!("../shader/fragment.wgsl")].concat();
    let (mut members, mut values) = (String::new(), String::new());
    for (index, (name, numbers)) in program.parameters.iter().enumerate() {
        let _ = write!(members, "{name}: {}, ", wgsl_type(*numbers));
        let _ = write!(values, "ew_floats(ew_frame_texel(first + {index}u)).{}, ", &"xyzw"[..*numbers]);
    }
    // A struct cannot be empty.
    let _ = writeln!(text, "struct Parameters {{ {members}ew_end: f32 }}");
    let _ = writeln!(text, "fn ew_parameters(first: u32) -> Parameters {{ return Parameters({values}0.0); }}");
    text
}

/// Puts `ew_` before every name that `source` declares, so that a user's shader is free to have its own `noise` or `TAU`.
fn with_private_names(source: &str) -> String {
    prefixed(source, &declared_in(source).filter(|name| !PUBLIC.contains(name)).collect::<Vec<_>>(), "ew_")
}

fn is_between_words(letter: char) -> bool {
    letter.is_ascii() && !letter.is_ascii_alphanumeric() && letter != '_'
}

/// The functions, and whatever else is declared at the start of a line.
fn declared_in(source: &str) -> impl Iterator<Item = &str> {
    source.lines().filter_map(|line| {
        let line = if line.starts_with("@group") { line.rsplit(')').next()?.trim_start() } else { line };
        let other = || ["const ", "struct ", "var ", "var<private> "].iter().find_map(|start| line.strip_prefix(start));
        line.trim_start().strip_prefix("fn ").or_else(other)?.trim_start().split(is_between_words).next()
    })
}

fn prefixed(source: &str, names: &[&str], prefix: &str) -> String {
    let words = source.split_inclusive(is_between_words);
    words
        .flat_map(|word| [if names.contains(&word.trim_end_matches(is_between_words)) { prefix } else { "" }, word])
        .collect()
}
