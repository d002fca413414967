//! Either renderer, behind one call.

use anyhow::{Context, Result, anyhow};
use emberwake::{Camera, Color, DrawBuffers};
use emberwake_cpu::Pixmap;
use emberwake_wgpu::Offscreen;

use super::shot::Shot;
use crate::args::RendererChoice;

pub struct Canvas {
    camera: Camera,
    pub background: Color,
    renderer: Renderer,
    buffers: DrawBuffers,
    picture: Pixmap,
}

enum Renderer {
    Cpu(Box<emberwake_cpu::Renderer>),
    Gpu(Box<Offscreen>),
}

impl Canvas {
    pub fn new(choice: RendererChoice, camera: Camera, background: Color) -> Result<Self> {
        let picture = Pixmap::new(camera.size(), background).context("--size")?;
        let renderer = match choice {
            RendererChoice::Cpu => Renderer::Cpu(Box::default()),
            RendererChoice::Gpu => Renderer::Gpu(Box::new(Offscreen::new().context("--renderer gpu")?)),
        };
        Ok(Self { camera, background, renderer, buffers: DrawBuffers::default(), picture })
    }

    pub fn size(&self) -> [u32; 2] {
        self.camera.size()
    }

    /// Draws through another camera from now on, at that camera's size.
    pub fn set_camera(&mut self, camera: Camera) -> Result<()> {
        if camera.size() != self.size() {
            self.picture = Pixmap::new(camera.size(), self.background)?;
        }
        self.camera = camera;
        Ok(())
    }

    /// The shot's present frame.
    pub fn draw(&mut self, shot: &Shot) -> Result<&Pixmap> {
        let mut list = self.buffers.list(&self.camera);
        shot.draw(&mut list);
        match &mut self.renderer {
            Renderer::Cpu(renderer) => {
                self.picture.fill(self.background);
                renderer.render(&list, &mut self.picture)?;
            }
            Renderer::Gpu(gpu) => {
                self.picture.pixels_mut().copy_from_slice(&gpu.render(&list, self.background).map_err(with_advice)?)
            }
        }
        Ok(&self.picture)
    }
}

fn with_advice(error: emberwake_wgpu::Error) -> anyhow::Error {
    match error {
        emberwake_wgpu::Error::OutOfRoom(_) => {
            anyhow!("the frame is too much for the GPU; use --renderer cpu or a smaller --size")
        }
        other => other.into(),
    }
}
