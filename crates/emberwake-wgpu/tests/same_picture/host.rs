//! A game's own target, device and passes.

use emberwake_wgpu::{Attachments, Renderer, Target, View, wgpu, wgpu::TextureFormat};

use crate::*;

pub const PLAIN: TextureFormat = TextureFormat::Rgba8Unorm;
pub const DEPTH: TextureFormat = TextureFormat::Depth32Float;

pub fn describe(
    [width, height]: [u32; 2],
    format: TextureFormat,
    sample_count: u32,
    usage: wgpu::TextureUsages,
) -> wgpu::TextureDescriptor<'static> {
    let (size, dimension) = (wgpu::Extent3d { width, height, depth_or_array_layers: 1 }, wgpu::TextureDimension::D2);
    wgpu::TextureDescriptor {
        label: None,
        size,
        mip_level_count: 1,
        sample_count,
        dimension,
        format,
        usage,
        view_formats: &[],
    }
}

pub struct Host {
    pub gpu: Offscreen,
    pub renderer: Renderer,
    pub target: Target,
    pub color: wgpu::TextureView,
    pub resolve: Option<wgpu::TextureView>,
    pub depth: Option<wgpu::TextureView>,
    /// What the depth buffer holds all over.
    pub wall: f32,
    pub background: Color,
}

impl Host {
    pub fn new(format: TextureFormat, samples: u32, depth: Option<(TextureFormat, wgpu::CompareFunction)>) -> Self {
        let gpu = gpu();
        let texture = |format, samples, usage| {
            let descriptor = describe(SIZE, format, samples, wgpu::TextureUsages::RENDER_ATTACHMENT | usage);
            gpu.device().create_texture(&descriptor).create_view(&Default::default())
        };
        let (readable, plain) =
            (texture(format, 1, wgpu::TextureUsages::COPY_SRC), Target::from(format).with_samples(samples));
        let (color, resolve) = if samples > 1 {
            (texture(format, samples, wgpu::TextureUsages::empty()), Some(readable))
        } else {
            (readable, None)
        };
        let target = depth.map_or(plain, |(format, visible)| plain.with_depth(format, visible));
        // OpenGL ES cannot read a multisampled texture, nor mix a readable attachment with one that is not.
        let is_readable = samples == 1 || gpu.device().adapter_info().backend != wgpu::Backend::Gl;
        let usage = if is_readable { wgpu::TextureUsages::TEXTURE_BINDING } else { wgpu::TextureUsages::empty() };
        let (depth, renderer) =
            (depth.map(|(format, _)| texture(format, samples, usage)), Renderer::new(gpu.device(), gpu.queue()));
        Self { gpu, renderer, target, color, resolve, depth, wall: 1.0, background: BACKGROUND }
    }

    pub fn attachments(&self) -> Attachments<'_> {
        Attachments { color: &self.color, resolve: self.resolve.as_ref(), depth: self.depth.as_ref() }
    }

    /// The game's own pass, which clears the target.
    pub fn pass<'e>(&self, encoder: &'e mut wgpu::CommandEncoder) -> wgpu::RenderPass<'e> {
        let ([r, g, b, a], store) =
            (self.background.premultiplied_bytes().map(|byte| f64::from(byte) / 255.0), wgpu::StoreOp::Store);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }), store };
        let color = wgpu::RenderPassColorAttachment {
            view: &self.color,
            depth_slice: None,
            resolve_target: self.resolve.as_ref(),
            ops,
        };
        let depth_ops = Some(wgpu::Operations { load: wgpu::LoadOp::Clear(self.wall), store });
        let depth = self.depth.as_ref().map(|view| wgpu::RenderPassDepthStencilAttachment {
            view,
            depth_ops,
            stencil_ops: view.texture().format().has_stencil_aspect().then(Default::default),
        });
        encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
            color_attachments: &[Some(color)],
            depth_stencil_attachment: depth,
            ..Default::default()
        })
    }

    pub fn frame(&mut self, record: impl FnOnce(&mut Self, &mut wgpu::CommandEncoder)) {
        let mut encoder = self.gpu.device().create_command_encoder(&Default::default());
        record(self, &mut encoder);
        self.gpu.queue().submit([encoder.finish()]);
    }

    /// The game's pass, and then the view's own.
    pub fn render(&mut self, view: &mut View, list: &DrawList) {
        self.frame(|host, encoder| {
            host.pass(encoder);
            host.renderer.prepare(view, encoder, list).unwrap();
            view.render(encoder, host.attachments()).unwrap();
        });
    }

    /// Inside the game's pass.
    pub fn draw(&mut self, view: &mut View, list: &DrawList) {
        self.frame(|host, encoder| {
            host.renderer.prepare(view, encoder, list).unwrap();
            view.draw(&mut host.pass(encoder));
        });
    }

    pub fn pixels(&self) -> Vec<[u8; 4]> {
        self.gpu.read_back(self.resolve.as_ref().unwrap_or(&self.color).texture()).unwrap()
    }

    /// Of a `Rgba16Float` target, for numbers that are neither negative nor tiny.
    pub fn middle_light(&self) -> [f32; 4] {
        let (device, usage) = (self.gpu.device(), wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ);
        let buffer =
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 8, usage, mapped_at_creation: false });
        let (texture, mut encoder) = (
            self.resolve.as_ref().unwrap_or(&self.color).texture(),
            device.create_command_encoder(&Default::default()),
        );
        let source = wgpu::TexelCopyTextureInfo {
            origin: wgpu::Origin3d { x: SIZE[0] / 2, y: SIZE[1] / 2, z: 0 },
            ..texture.as_image_copy()
        };
        encoder.copy_texture_to_buffer(
            source,
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout: Default::default() },
            Default::default(),
        );
        self.gpu.queue().submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., Result::unwrap);
        device.poll(wgpu::PollType::wait_indefinitely()).unwrap();
        let halves: [u16; 4] = bytemuck::pod_read_unaligned(&buffer.get_mapped_range(..).unwrap());
        halves.map(|half| f32::from_bits(u32::from(half) << 13) * 2_f32.powi(112))
    }
}
