//! The GPU's copies of the textures that effects show, and the game's own that stand beside them.

use emberwake::{Batch, Filter, Texture, render::Watch};
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

use super::{Error, layouts::bind_group, textures, wgpu};

/// The format of pictures. They hold sRGB values, and are filtered as they are.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

#[derive(Debug)]
pub(crate) struct Pictures {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// By texture id.
    bound: FxHashMap<u64, Bound>,
}

#[derive(Debug)]
pub(crate) struct Bound {
    group: wgpu::BindGroup,
    watch: Watch,
    lacks_mipmaps: bool,
    bytes: usize,
}

impl Pictures {
    pub fn new(device: &wgpu::Device, layout: wgpu::BindGroupLayout) -> Self {
        // The shader does the rest: it keeps to a cell, picks a level, and snaps to texels for the nearest filter.
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("emberwake pictures"),
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { layout, sampler, bound: FxHashMap::default() }
    }

    pub fn forget_dropped(&mut self) {
        self.bound.retain(|_, bound| !bound.watch.is_gone());
    }

    pub fn bytes(&self) -> usize {
        self.bound.values().map(|bound| bound.bytes).sum()
    }

    pub fn bind(&mut self, device: &wgpu::Device, texture: &Texture, view: &wgpu::TextureView) -> &mut Bound {
        let resources = [wgpu::BindingResource::TextureView(view), wgpu::BindingResource::Sampler(&self.sampler)];
        let group = bind_group(device, &self.layout, resources);
        self.bound
            .entry(texture.id())
            .insert_entry(Bound { group, watch: texture.watch(), lacks_mipmaps: false, bytes: 0 })
            .into_mut()
    }

    pub fn binding(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        batch: &Batch,
    ) -> Result<wgpu::BindGroup, Error> {
        let (texture, wants_mipmaps) = (batch.texture, batch.filter == Filter::Mipmap);
        if let Some(bound) = self.bound.get(&texture.id()).filter(|bound| !(wants_mipmaps && bound.lacks_mipmaps)) {
            return Ok(bound.group.clone());
        }
        if texture.external().is_some() {
            return Err(Error::ForeignTexture);
        }
        let mut descriptor =
            textures::describe(device, texture.whole_size(), FORMAT, wgpu::TextureUsages::TEXTURE_BINDING)?;
        let levels: Vec<_> =
            texture.mipmaps().take(if wants_mipmaps { usize::MAX } else { 1 }).map(|(_, pixels)| pixels).collect();
        descriptor.mip_level_count = levels.len() as u32;
        let pixels = levels.concat();
        let copy = device.create_texture_with_data(queue, &descriptor, Default::default(), pixels.as_flattened());
        let bound = self.bind(device, texture, &copy.create_view(&Default::default()));
        (bound.lacks_mipmaps, bound.bytes) = (!wants_mipmaps, 4 * pixels.len());
        Ok(bound.group.clone())
    }
}
