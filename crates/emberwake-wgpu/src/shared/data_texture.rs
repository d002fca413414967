//! The array textures of numbers that [`emberwake::gpu`] describes.

use std::ops::Range;

use emberwake::gpu::{Band, Frame, Shape, Texel, WIDTH};

use super::{textures::pass_on, wgpu};

pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba32Uint;
pub(crate) const ROW_BYTES: u32 = WIDTH * size_of::<Texel>() as u32;

#[derive(Debug)]
pub(crate) struct DataTexture {
    texture: wgpu::Texture,
    pub shape: Shape,
    pub view: wgpu::TextureView,
    /// One for each layer in use, if it is drawn into.
    targets: Vec<wgpu::TextureView>,
}

impl DataTexture {
    pub fn frame(device: &wgpu::Device, shape: Shape) -> Self {
        Self::new(device, "emberwake frame", shape, wgpu::TextureUsages::empty())
    }

    pub fn resident(device: &wgpu::Device, shape: Shape) -> Self {
        Self::new(
            device,
            "emberwake resident",
            shape,
            wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
        )
    }

    fn new(device: &wgpu::Device, label: &str, shape: Shape, extra_usage: wgpu::TextureUsages) -> Self {
        let Shape { height, layers } = shape;
        let texture = device.create_texture(&wgpu::TextureDescriptor {
            label: Some(label),
            size: wgpu::Extent3d { width: WIDTH, height, depth_or_array_layers: layers.max(fewest_layers(device)) },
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
            shape,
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
        for [from, to] in other.shape.moves_to(self.shape) {
            encoder.copy_texture_to_texture(other.start_of(from), self.start_of(to), extent(from.rows));
        }
    }

    /// Copies what `buffer` holds from `offset` on into some whole rows, counted through the layers.
    pub fn fill_rows(
        &self,
        encoder: &mut wgpu::CommandEncoder,
        rows: Range<u32>,
        buffer: &wgpu::Buffer,
        mut offset: u64,
    ) {
        for band in self.shape.bands(rows) {
            let source = wgpu::TexelCopyBufferInfo { buffer, layout: layout(offset) };
            encoder.copy_buffer_to_texture(source, self.start_of(band), extent(band.rows));
            offset += u64::from(band.rows * ROW_BYTES);
        }
    }

    /// Fills its first rows, ahead of any encoder that has yet to be submitted. They must lie in one layer.
    pub fn write_ahead(&self, queue: &wgpu::Queue, texels: &[Texel]) {
        let rows = texels.len() as u32 / WIDTH;
        queue.write_texture(self.texture.as_image_copy(), bytemuck::cast_slice(texels), layout(0), extent(rows));
    }

    fn start_of(&self, Band { layer, top, .. }: Band) -> wgpu::TexelCopyTextureInfo<'_> {
        wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y: top, z: layer }, ..self.texture.as_image_copy() }
    }
}

/// wgpu's OpenGL backend takes a texture of one layer for a plain 2D one.
pub(crate) fn fewest_layers(device: &wgpu::Device) -> u32 {
    if device.adapter_info().backend == wgpu::Backend::Gl { 2 } else { 1 }
}

fn layout(offset: u64) -> wgpu::TexelCopyBufferLayout {
    wgpu::TexelCopyBufferLayout { offset, bytes_per_row: Some(ROW_BYTES), rows_per_image: None }
}

fn extent(rows: u32) -> wgpu::Extent3d {
    wgpu::Extent3d { width: WIDTH, height: rows, depth_or_array_layers: 1 }
}
