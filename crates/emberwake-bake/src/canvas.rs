//! Either renderer, behind one call.

use anyhow::{Context, Result};
use emberwake::{Camera, Color, DrawBuffers};
use emberwake_cpu::Pixmap;

use crate::{Renderer, shot::Shot};

pub struct Canvas {
    camera: Camera,
    pub background: Color,
    painter: Painter,
    buffers: DrawBuffers,
    picture: Pixmap,
}

enum Painter {
    Cpu(Box<emberwake_cpu::Renderer>),
    #[cfg(not(target_family = "wasm"))]
    Gpu(Box<emberwake_wgpu::Offscreen>),
}

impl Canvas {
    pub fn new(renderer: Renderer, camera: Camera, background: Color) -> Result<Self> {
        let picture = Pixmap::new(camera.size(), background).context("--size")?;
        let painter = match renderer {
            Renderer::Cpu => Painter::Cpu(Box::default()),
            #[cfg(not(target_family = "wasm"))]
            Renderer::Gpu => Painter::Gpu(Box::new(emberwake_wgpu::Offscreen::new().context("--renderer gpu")?)),
        };
        Ok(Self { camera, background, painter, buffers: DrawBuffers::default(), picture })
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
        match &mut self.painter {
            Painter::Cpu(renderer) => {
                self.picture.fill(self.background);
                renderer.render(&list, &mut self.picture)?;
            }
            #[cfg(not(target_family = "wasm"))]
            Painter::Gpu(gpu) => {
                self.picture.pixels_mut().copy_from_slice(&gpu.render(&list, self.background).map_err(with_advice)?)
            }
        }
        Ok(&self.picture)
    }
}

#[cfg(not(target_family = "wasm"))]
fn with_advice(error: emberwake_wgpu::Error) -> anyhow::Error {
    match error {
        emberwake_wgpu::Error::OutOfRoom(_) => {
            anyhow::anyhow!("the frame is too much for the GPU; use --renderer cpu or a smaller --size")
        }
        other => other.into(),
    }
}
