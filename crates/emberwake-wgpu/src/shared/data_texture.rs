//! The array textures of numbers that [`emberwake::gpu`] describes.

use std::ops::Range;

use emberwake::gpu::{Frame, LAYER_ROWS, Texel, WIDTH};

use super::{textures::pass_on, wgpu};

pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
pub(crate) const ROW_BYTES: u32 = WIDTH * size_of::<Texel>() as u32;

#[derive(Debug)]
pub(crate) struct DataTexture {
    texture: wgpu::Texture,
    /// Counted through the layers.
    pub rows: u32,
    pub view: wgpu::TextureView,
    /// One for each layer in use, if it is drawn into.
    targets: Vec<wgpu::TextureView>,
}

impl DataTexture {
    pub fn frame(device: &wgpu::Device, rows: u32) -> Self {
        Self::new(device, "emberwake frame", rows, wgpu::TextureUsages::empty())
    }

    pub fn resident(device: &wgpu::Device, rows: u32) -> Self {
        Self::new(
            device,
            "emberwake resident",
            rows,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        )
    }

    fn new(device: &wgpu::Device, label: &str, rows: u32, extra_usage: wgpu::TextureUsages) -> Self {
        let layers = rows.div_ceil(LAYER_ROWS);
        // wgpu's OpenGL backend takes a texture of one layer for a plain 2D one.
        let fewest = if device.adapter_info().backend == wgpu::Backend::Gl { 2 } else { 1 };
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d {
                width: WIDTH,
                height: rows.min(LAYER_ROWS),
                depth_or_array_layers: layers.max(fewest),
            },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::TEXTURE_BINDING | wgpu::TextureUsages::COPY_DST | extra_usage,
            view_formats: &[],
        });
        let target = |layer| {
            texture.create_view(&wgpu::TextureViewDescriptor {
                dimension: Some(wgpu::TextureViewDimension::D2),
                base_array_layer: layer,
                array_layer_count: Some(1),
                ..Default::default()
            })
        };
        let is_target = extra_usage.contains(wgpu::TextureUsages::RENDER_ATTACHMENT);
        let targets = (0..layers).filter(|_| is_target).map(target).collect();
        let dimension = Some(wgpu::TextureViewDimension::D2Array);
        Self {
            view: texture.create_view(&wgpu::TextureViewDescriptor { dimension, ..Default::default() }),
            targets,
            rows,
            texture,
        }
    }

    /// Takes in the frame's arrivals, from the frame texture that `source` binds.
    pub fn scatter(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        pipeline: &wgpu::RenderPipeline,
        source: &wgpu::BindGroup,
        frame: &Frame,
    ) {
        for &layer in &frame.scattered_layers {
            let mut pass = pass_on(encoder, &self.targets[layer as usize], wgpu::LoadOp::Load);
            pass.set_pipeline(pipeline);
            pass.set_bind_group(0, source, &[]);
            pass.draw(4 * layer..4 * layer + 4, 0..frame.runs);
        }
    }

    /// Copies as much of `other` as fits.
    pub fn copy_from(&self, encoder: &mut wgpu::CommandEncoder, other: &Self) {
        let rows = self.rows.min(other.rows);
        for layer in 0..rows.div_ceil(LAYER_ROWS) {
            let size = wgpu::Extent3d { width: WIDTH, height: rows.min(LAYER_ROWS), depth_or_array_layers: 1 };
            encoder.copy_texture_to_texture(other.layer(layer), self.layer(layer), size);
        }
    }

    /// Copies what `buffer` holds from `offset` on into some whole rows, counted through the layers.
    pub fn fill_rows(&self, encoder: &mut wgpu::CommandEncoder, rows: Range<u32>, buffer: &wgpu::Buffer, offset: u64) {
        for layer in rows.start / LAYER_ROWS..rows.end.div_ceil(LAYER_ROWS) {
            let (top, end) = (rows.start.max(layer * LAYER_ROWS), rows.end.min((layer + 1) * LAYER_ROWS));
            let (mut target, layout) = (self.layer(layer), layout(offset + u64::from((top - rows.start) * ROW_BYTES)));
            target.origin.y = top % LAYER_ROWS;
            encoder.copy_buffer_to_texture(wgpu::TexelCopyBufferInfo { buffer, layout }, target, extent(end - top));
        }
    }

    pub fn layer(&self, layer: u32) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: 0, z: layer }, ..self.texture.as_image_copy() }
    }
}

pub(crate) fn layout(offset: u64) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(ROW_BYTES), rows_per_image: None }
}

pub(crate) fn extent(rows: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: WIDTH, height: rows, depth_or_array_layers: 1 }
}
