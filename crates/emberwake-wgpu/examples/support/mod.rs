//! A game that draws nothing but effects, on a plain background.

mod window;

use std::time::Duration;

use emberwake::{Camera, DrawBuffers, DrawList};
use emberwake_wgpu::{Renderer, Target, View, wgpu};
pub use window::{Mouse, Outcome};
use window::{Program, Screen};

pub trait Game {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome;

    fn camera(&self, size: [u32; 2]) -> Camera {
        Camera::flat(size)
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>);
}

/// Runs until the window is closed, or for so many frames.
pub fn run(game: impl Game, frames: Option<String>) -> Outcome {
    let start = |screen: &Screen| {
        let (renderer, target) = (Renderer::new(&screen.device, &screen.queue), Target::from(screen.format()).opaque());
        Ok(Host { game, renderer, view: View::new(target), buffers: DrawBuffers::default() })
    };
    window::run(start, frames)
}

struct Host<G> {
    game: G,
    renderer: Renderer,
    view: View,
    buffers: DrawBuffers,
}

impl<G: Game> Program for Host<G> {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome {
        self.game.update(dt, mouse)
    }

    fn draw(&mut self, screen: &Screen, encoder: &mut wgpu::CommandEncoder, output: &wgpu::TextureView) -> Outcome {
        let mut list = self.buffers.list(&self.game.camera(screen.size()));
        self.game.draw(&mut list);
        self.renderer.prepare(&mut self.view, encoder, &list)?;

        let night = wgpu::Color { r: 0.05, g: 0.055, b: 0.09, a: 1.0 };
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: output,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(night), store: wgpu::StoreOp::Store },
            })],
            ..Default::default()
        });
        Ok(self.view.render(encoder, output)?)
    }
}
