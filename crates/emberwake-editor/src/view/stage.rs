//! Drawing the effect with the real renderer, into a texture that the interface shows.

use eframe::{
    egui::{Rgba, TextureId},
    egui_wgpu::RenderState,
};
use emberwake::{Camera, Color, DrawBuffers, DrawList};
use emberwake_wgpu::{Renderer, Stats, Target, View, wgpu};

use super::bloom::{Bloom, LIGHT};
use crate::widgets::to_color32;

/// It holds sRGB values, as a canvas does and as egui expects.
pub const SCREEN: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub struct Stage {
    gpu: RenderState,
    renderer: Renderer,
    buffers: DrawBuffers,
    plain: View,
    /// Made when it is first asked for.
    hdr: Option<(View, Bloom)>,
    screen: wgpu::TextureView,
    pub id: TextureId,
}

impl Stage {
    pub fn new(gpu: &RenderState) -> Self {
        let screen = target(&gpu.device, SCREEN, [1; 2]);
        Self {
            renderer: Renderer::new(&gpu.device, &gpu.queue),
            buffers: DrawBuffers::default(),
            plain: View::new(Target::from(SCREEN).opaque()),
            hdr: None,
            id: gpu.renderer.write().register_native_texture(&gpu.device, &screen, wgpu::FilterMode::Linear),
            screen,
            gpu: gpu.clone(),
        }
    }

    pub fn can_show_hdr(&self) -> bool {
        Bloom::is_possible(&self.gpu.adapter)
    }

    pub fn longest_side(&self) -> u32 {
        self.gpu.device.limits().max_texture_dimension_2d
    }

    pub fn draw<'a>(
        &'a mut self,
        camera: &Camera,
        background: Color,
        is_hdr: bool,
        contents: impl FnOnce(&mut DrawList<'a>),
    ) -> Result<Stats, emberwake_wgpu::Error> {
        let (RenderState { device, queue, .. }, size) = (&self.gpu, camera.size());
        if [self.screen.texture().width(), self.screen.texture().height()] != size {
            self.screen = target(device, SCREEN, size);
            let mut interface = self.gpu.renderer.write();
            interface.update_egui_texture_from_wgpu_texture(device, &self.screen, wgpu::FilterMode::Linear, self.id);
        }
        let (view, canvas, clear) = if is_hdr {
            let (view, bloom) =
                self.hdr.get_or_insert_with(|| (View::new(Target::from(LIGHT).opaque()), Bloom::new(device)));
            (view, bloom.canvas(device, size), Rgba::from(to_color32(background)).to_array())
        } else {
            (&mut self.plain, &self.screen, background.0)
        };
        let mut list = self.buffers.list(camera);
        contents(&mut list);
        let (mut encoder, [r, g, b, _]) = (device.create_command_encoder(&Default::default()), clear.map(f64::from));
        begin_pass(&mut encoder, canvas, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a: 1.0 }));
        let drawn = self.renderer.prepare(view, &mut encoder, &list).and_then(|()| view.render(&mut encoder, canvas));
        let stats = view.stats();
        if let Some((_, bloom)) = self.hdr.as_ref().filter(|_| is_hdr) {
            bloom.finish(&mut encoder, &self.screen);
        }
        queue.submit([encoder.finish()]);
        drawn.map(|()| stats)
    }
}

pub fn target(device: &wgpu::Device, format: wgpu::TextureFormat, [width, height]: [u32; 2]) -> wgpu::TextureView {
    use wgpu::TextureUsages as Usages;
    let descriptor = wgpu::TextureDescriptor {
        label: Some("view"),
        size: wgpu::Extent3d { width, height, depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format,
        usage: Usages::RENDER_ATTACHMENT | Usages::TEXTURE_BINDING | Usages::COPY_SRC,
        view_formats: &[],
    };
    device.create_texture(&descriptor).create_view(&Default::default())
}

pub fn begin_pass<'e>(
    encoder: &'e mut wgpu::CommandEncoder,
    view: &wgpu::TextureView,
    load: wgpu::LoadOp<wgpu::Color>,
) -> wgpu::RenderPass<'e> {
    let ops = wgpu::Operations { load, store: wgpu::StoreOp::Store };
    let color = wgpu::RenderPassColorAttachment { view, depth_slice: None, resolve_target: None, ops };
    encoder.begin_render_pass(&wgpu::RenderPassDescriptor { color_attachments: &[Some(color)], ..Default::default() })
}
