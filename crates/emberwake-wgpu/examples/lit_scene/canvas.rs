//! The textures that the game draws into, at the window's size.

use emberwake_wgpu::{
    Attachments,
    wgpu::{self, TextureUsages},
};

use crate::window::Screen;

pub const SAMPLES: u32 = 4;
pub const DEPTH: wgpu::TextureFormat = wgpu::TextureFormat::Depth32Float;

pub struct Canvas {
    color: wgpu::TextureView,
    /// The haze copies from this, which not every window's own texture allows.
    resolved: wgpu::TextureView,
    depth: wgpu::TextureView,
}

impl Canvas {
    pub fn new(screen: &Screen) -> Self {
        let [width, height] = screen.size();
        let texture = |format, sample_count, usage| {
            let descriptor = wgpu::TextureDescriptor {
                label: None,
                size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
                mip_level_count: 1,
                sample_count,
                dimension: wgpu::TextureDimension::D2,
                format,
                usage: TextureUsages::RENDER_ATTACHMENT | usage,
                view_formats: &[],
            };
            screen.device.create_texture(&descriptor).create_view(&Default::default())
        };
        // OpenGL cannot read a multisampled depth buffer. There it still hides effects, but nothing is soft.
        let is_gl = screen.device.adapter_info().backend == wgpu::Backend::Gl;
        Self {
            color: texture(screen.format(), SAMPLES, TextureUsages::empty()),
            resolved: texture(screen.format(), 1, TextureUsages::COPY_SRC | TextureUsages::TEXTURE_BINDING),
            depth: texture(DEPTH, SAMPLES, if is_gl { TextureUsages::empty() } else { TextureUsages::TEXTURE_BINDING }),
        }
    }

    pub fn size(&self) -> [u32; 2] {
        [self.color.texture().width(), self.color.texture().height()]
    }

    pub fn readable_depth(&self) -> Option<&wgpu::Texture> {
        Some(self.depth.texture()).filter(|depth| depth.usage().contains(TextureUsages::TEXTURE_BINDING))
    }

    pub fn attachments(&self) -> Attachments<'_> {
        Attachments { color: &self.color, resolve: Some(&self.resolved), depth: Some(&self.depth) }
    }

    pub fn resolved(&self) -> &wgpu::TextureView {
        &self.resolved
    }

    /// Begins the game's own pass. It stores its samples and its depth for the effects, and leaves resolving to them.
    pub fn clear<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        let store = wgpu::StoreOp::Store;
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                view: &self.color,
                depth_slice: None,
                resolve_target: None,
                ops: wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color::BLACK), store },
            })],
            depth_stencil_attachment: Some(wgpu::RenderPassDepthStencilAttachment {
                view: &self.depth,
                // With reversed z, 0 is infinitely far.
                depth_ops: Some(wgpu::Operations { load: wgpu::LoadOp::Clear(0.0), store }),
                stencil_ops: None,
            }),
            ..Default::default()
        })
    }
}
