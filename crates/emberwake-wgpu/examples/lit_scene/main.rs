//! A campfire burns in a moonlit ruin, while the camera circles it. The air shimmers over the flames, mist fades where it
//! meets the stones, and a wisp weaves in and out of the pillars. Drag sideways to turn the camera.
//!
//! `cargo run --release -p emberwake-wgpu --example lit_scene -- [FRAMES]`
//!
//! The game is in metres with y up, and draws with reversed z and 4× MSAA. emberwake's part is in this file
//! and `effects.rs`.

mod canvas;
mod effects;
mod painter;
mod scenery;
#[path = "../support/window.rs"]
mod window;

use std::{f32::consts::TAU, time::Duration};

use canvas::Canvas;
use effects::{Effects, axes};
use emberwake::DrawBuffers;
use emberwake_wgpu::{Renderer, Target, View, wgpu};
use glam::{Vec3, camera::rh};
use painter::{Moment, Painter};
use window::{Mouse, Outcome, Program, Screen};

fn main() -> Outcome {
    window::run(LitScene::new, std::env::args().nth(1))
}

struct LitScene {
    seconds: f32,
    /// How far the camera has gone round, in radians.
    orbit: f32,
    /// The cursor's x, while it drags.
    grip: Option<f32>,
    canvas: Canvas,
    painter: Painter,
    blitter: wgpu::util::TextureBlitter,
    effects: Effects,
    renderer: Renderer,
    view: View,
    buffers: DrawBuffers,
}

impl LitScene {
    fn new(screen: &Screen) -> Outcome<Self> {
        let target = Target::from(screen.format())
            .with_samples(canvas::SAMPLES)
            .with_depth(canvas::DEPTH, wgpu::CompareFunction::GreaterEqual)
            .opaque();
        let (canvas, mut view) = (Canvas::new(screen), View::new(target));
        view.set_scene_depth(canvas.readable_depth());
        Ok(Self {
            seconds: 0.0,
            orbit: 0.0,
            grip: None,
            canvas,
            painter: Painter::new(screen),
            blitter: wgpu::util::TextureBlitter::new(&screen.device, screen.format()),
            effects: Effects::new()?,
            renderer: Renderer::new(&screen.device, &screen.queue),
            view,
            buffers: DrawBuffers::default(),
        })
    }

    /// It passes inside one pillar and outside the next.
    fn wisp(&self) -> Vec3 {
        let bearing = 0.8 * self.seconds;
        let weave = (bearing * scenery::PILLARS as f32 / 2.0).cos();
        scenery::on_circle(scenery::RING + 0.75 * weave, bearing).with_y(1.5 + 0.45 * (1.7 * self.seconds).sin())
    }
}

impl Program for LitScene {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome {
        let grip = mouse.position.filter(|_| mouse.is_pressed).map(|[x, ..]| x);
        let dragged = std::mem::replace(&mut self.grip, grip).zip(grip).map(|(before, now)| (before - now) / 200.0);
        self.orbit += dragged.unwrap_or(dt.as_secs_f32() * TAU / 120.0);
        self.seconds += dt.as_secs_f32();
        self.effects.update(dt, self.wisp());
        Ok(())
    }

    fn draw(&mut self, screen: &Screen, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) -> Outcome {
        let size = screen.size();
        if self.canvas.size() != size {
            self.canvas = Canvas::new(screen);
            self.view.set_scene_depth(self.canvas.readable_depth());
        }
        let eye = scenery::on_circle(7.8, self.orbit + TAU / 14.0).with_y(2.0);
        let view = rh::view::look_at_mat4(eye, Vec3::new(0.0, 1.25, 0.0), Vec3::Y);
        let projection = rh::proj::directx::perspective_infinite_reverse(0.75, size[0] as f32 / size[1] as f32, 0.1);

        // The game goes first, since `prepare` reads its depth buffer.
        let moment = Moment { to_clip: projection * view, eye, wisp: self.wisp(), seconds: self.seconds };
        self.painter.paint(&screen.queue, &mut self.canvas.clear(encoder), &moment);

        let mut list =
            self.buffers.list(&axes().camera(view.to_cols_array_2d(), projection.to_cols_array_2d(), size)?);
        self.effects.draw(&mut list, eye);
        self.renderer.prepare(&mut self.view, encoder, &list)?;
        // `View::draw` could share the game's pass, but the haze has to copy what lies behind it.
        self.view.render(encoder, self.canvas.attachments())?;

        self.blitter.copy(&screen.device, encoder, self.canvas.resolved(), output);
        Ok(())
    }
}
