//! A fountain, a campfire and a cloud of magic, with a comet looping over them, all drawn by macroquad from plain
//! triangles. Hold a mouse button to lead the comet.
//!
//! `cargo run --release -p emberwake --example macroquad -- [FRAMES]`

use std::{
    collections::{HashMap, hash_map::Entry},
    error::Error,
};

use emberwake::{
    Batch, BlendFactor, BlendMode, Blending, Camera, DrawBuffers, DrawList, Effect, Filter, Mesh, MeshVertex, Player,
    render::Watch,
};
use macroquad::{miniquad as gl, prelude as mq};

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let frames = std::env::args().nth(1).map_or(Ok(u64::MAX), |frames| frames.parse())?;
    let window =
        mq::Conf { window_title: "emberwake".into(), window_width: 1100, window_height: 620, ..Default::default() };
    macroquad::Window::from_config(window, async move {
        if let Err(error) = play(frames).await {
            eprintln!("error: {error}");
            std::process::exit(1);
        }
    });
    Ok(())
}

async fn play(frames: u64) -> Outcome {
    let mut players = [
        preset("fountain", [-340.0, 220.0])?,
        preset("campfire", [0.0, 220.0])?,
        preset("magic", [340.0, 130.0])?,
        preset("comet", [0.0; 2])?,
    ];
    let (mut painter, mut buffers) = (Painter::new(), DrawBuffers::default());
    for _ in 0..frames {
        let (size, turn) = (mq::vec2(mq::screen_width(), mq::screen_height()), 1.5 * mq::get_time() as f32);
        let lead = match mq::is_mouse_button_down(mq::MouseButton::Left) {
            true => mq::Vec2::from(mq::mouse_position()) - size / 2.0,
            false => mq::vec2(420.0 * turn.sin(), 100.0 * (2.0 * turn).sin() - 140.0),
        };
        let [.., comet] = &mut players;
        comet.set_position(lead.extend(0.0));

        let mut list = buffers.list(&Camera::flat(size.as_uvec2().into()));
        for player in &mut players {
            player.update(mq::get_frame_time());
            player.draw(&mut list);
        }
        mq::clear_background(mq::Color::from_hex(0x0c0e16));
        painter.paint(&list)?;
        mq::next_frame().await;
    }
    Ok(())
}

fn preset(name: &str, [x, y]: [f32; 2]) -> Outcome<Player> {
    let mut player = Player::new(&Effect::preset(name).ok_or("there is no such preset")?)?;
    player.set_position([x, y, 0.0]);
    Ok(player)
}

/// Draws any list with macroquad's default camera. It is all that a game needs to copy.
struct Painter {
    materials: HashMap<Blending, mq::Material>,
    /// A macroquad texture has one filter, so a picture has a copy for each.
    textures: HashMap<(u64, Filter), (mq::Texture2D, Watch)>,
    ours: Mesh,
    theirs: mq::Mesh,
}

impl Painter {
    fn new() -> Self {
        Self {
            materials: HashMap::new(),
            textures: HashMap::new(),
            // macroquad cuts a mesh off at `draw_call_index_capacity`, 5,000 by default, and warns on reaching it.
            ours: Mesh::holding(4999),
            theirs: mq::Mesh { vertices: Vec::new(), indices: Vec::new(), texture: None },
        }
    }

    fn paint(&mut self, list: &DrawList) -> Outcome {
        self.textures.retain(|_, (_, picture)| !picture.is_gone());
        for batch in list.batches() {
            mq::gl_use_material(self.material(batch.blend_mode)?);
            self.theirs.texture = Some(self.texture(batch));
            list.for_each_mesh(batch, &mut self.ours, |mesh| {
                self.theirs.vertices.clear();
                self.theirs.vertices.extend(mesh.vertices.iter().map(vertex));
                self.theirs.indices.clone_from(&mesh.indices);
                mq::draw_mesh(&self.theirs);
            });
        }
        mq::gl_use_default_material();
        Ok(())
    }

    /// macroquad's own material expects straight alpha, so even `Normal` needs another.
    fn material(&mut self, mode: BlendMode) -> Outcome<&mq::Material> {
        let blending = mode.blending();
        if let Entry::Vacant(entry) = self.materials.entry(blending) {
            let [color_blend, alpha_blend] = [blending.color, blending.alpha].map(|factors| Some(blend_state(factors)));
            let pipeline_params = gl::PipelineParams { color_blend, alpha_blend, ..Default::default() };
            let source = mq::ShaderSource::Glsl { vertex: VERTEX_SHADER, fragment: FRAGMENT_SHADER };
            entry.insert(mq::load_material(source, mq::MaterialParams { pipeline_params, ..Default::default() })?);
        }
        Ok(&self.materials[&blending])
    }

    fn texture(&mut self, &Batch { texture: picture, filter, .. }: &Batch) -> mq::Texture2D {
        let (texture, _) = self.textures.entry((picture.id(), filter)).or_insert_with(|| {
            let [width, height] = picture.whole_size().map(|side| side as u16);
            let texture = mq::Texture2D::from_rgba8(width, height, picture.pixels().as_flattened());
            texture.set_filter(if filter == Filter::Nearest {
                mq::FilterMode::Nearest
            } else {
                mq::FilterMode::Linear
            });
            (texture, picture.watch())
        });
        texture.clone()
    }
}

fn blend_state(factors: [BlendFactor; 2]) -> gl::BlendState {
    use gl::BlendValue::{DestinationAlpha, DestinationColor, SourceAlpha, SourceColor};
    let [source, backdrop] = factors.map(|factor| match factor {
        BlendFactor::Zero => gl::BlendFactor::Zero,
        BlendFactor::One => gl::BlendFactor::One,
        BlendFactor::OneMinusSource => gl::BlendFactor::OneMinusValue(SourceColor),
        BlendFactor::OneMinusSourceAlpha => gl::BlendFactor::OneMinusValue(SourceAlpha),
        BlendFactor::Backdrop => gl::BlendFactor::Value(DestinationColor),
        BlendFactor::OneMinusBackdrop => gl::BlendFactor::OneMinusValue(DestinationColor),
        BlendFactor::OneMinusBackdropAlpha => gl::BlendFactor::OneMinusValue(DestinationAlpha),
    });
    gl::BlendState::new(gl::Equation::Add, source, backdrop)
}

/// The colour travels in `normal`, which macroquad leaves to its users: the bytes of `color` cannot hold emission.
fn vertex(&MeshVertex { position: [x, y], w, uv, color, .. }: &MeshVertex) -> mq::Vertex {
    mq::Vertex { position: mq::vec3(x, y, w), uv: uv.into(), color: [255; 4], normal: color.into() }
}

const VERTEX_SHADER: &str = "#version 100
attribute vec3 position;
attribute vec2 texcoord;
attribute vec4 normal;
uniform mat4 Projection;
uniform mat4 Model;
varying vec2 uv;
varying vec4 color;

void main() {
    // z holds w, which keeps a 3D ribbon's picture in perspective.
    gl_Position = Projection * Model * vec4(position.xy, 0.0, 1.0) * position.z;
    uv = texcoord;
    color = normal;
}";

const FRAGMENT_SHADER: &str = "#version 100
precision highp float;
uniform sampler2D Texture;
varying vec2 uv;
varying vec4 color;

void main() {
    // A tiled ribbon repeats its picture, and macroquad's textures only clamp.
    float u = abs(uv.x - 0.5) > 0.501 ? fract(uv.x) : uv.x;
    gl_FragColor = color * texture2D(Texture, vec2(u, uv.y));
}";
