//! Either renderer, behind one call.

use anyhow::{Result, ensure};
use emberwake::{Camera, Color, DrawBuffers, limits};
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
        let picture = blank(camera.size(), background)?;
        let painter = match renderer {
            Renderer::Cpu => Painter::Cpu(Box::default()),
            #[cfg(not(target_family = "wasm"))]
            Renderer::Gpu => Painter::Gpu(Box::new(emberwake_wgpu::Offscreen::new().map_err(with_advice)?)),
        };
        Ok(Self { camera, background, painter, buffers: DrawBuffers::default(), picture })
    }

    pub fn size(&self) -> [u32; 2] {
        self.camera.size()
    }

    /// Draws through another camera from now on, at that camera's size.
    pub fn set_camera(&mut self, camera: Camera) -> Result<()> {
        if camera.size() != self.size() {
            self.picture = blank(camera.size(), self.background)?;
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

fn blank([width, height]: [u32; 2], background: Color) -> Result<Pixmap> {
    // The picture, a copy with straight alpha, and what the encoder makes of that.
    let needed = 10 * u64::from(width) * u64::from(height);
    ensure!(
        limits::fits_in_memory(needed),
        "a picture of {width}x{height} needs {} MiB of memory, which cannot be had; lower --size or --scale",
        needed >> 20
    );
    Ok(Pixmap::new([width, height], background)?)
}

#[cfg(not(target_family = "wasm"))]
fn with_advice(error: emberwake_wgpu::Error) -> anyhow::Error {
    match error {
        emberwake_wgpu::Error::OutOfRoom(_) => {
            anyhow::anyhow!("the frame is too much for the GPU; use --renderer cpu or a smaller --size")
        }
        emberwake_wgpu::Error::NoAdapter(_) => anyhow::anyhow!(
            "no GPU was found; install a Vulkan, Metal, DirectX 12 or OpenGL driver, or use --renderer cpu"
        ),
        other => other.into(),
    }
}
