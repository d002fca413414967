//! The GPU's copies of the textures that particles show.

use std::collections::hash_map::Entry;

use emberwake::Texture;
use rustc_hash::FxHashMap;
use wgpu::util::DeviceExt;

use crate::{Error, pipelines::bind_group};

/// A texture that was not drawn in this many frames is freed.
const PATIENCE: u64 = 600;

#[derive(Debug)]
pub(crate) struct Pictures {
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// By texture id, with the frame in which each was last drawn.
    uploaded: FxHashMap<u64, (wgpu::BindGroup, u64)>,
    frame: u64,
}

impl Pictures {
    pub fn new(device: &wgpu::Device, layout: wgpu::BindGroupLayout) -> Self {
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            label: Some("emberwake pictures"),
            // Ribbons repeat their textures. Particles keep to their cells in the shader.
            address_mode_u: wgpu::AddressMode::Repeat,
            mag_filter: wgpu::FilterMode::Linear,
            min_filter: wgpu::FilterMode::Linear,
            ..Default::default()
        });
        Self { layout, sampler, uploaded: FxHashMap::default(), frame: 0 }
    }

    pub fn begin_frame(&mut self) {
        self.frame += 1;
        self.uploaded.retain(|_, (_, last_drawn)| self.frame - *last_drawn <= PATIENCE);
    }

    pub fn binding(
        &mut self,
        device: &wgpu::Device,
        queue: &wgpu::Queue,
        texture: &Texture,
    ) -> Result<&wgpu::BindGroup, Error> {
        let (binding, last_drawn) = match self.uploaded.entry(texture.id()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => {
                let descriptor = describe(device, texture.size(), wgpu::TextureUsages::TEXTURE_BINDING)?;
                let copy = device.create_texture_with_data(
                    queue,
                    &descriptor,
                    Default::default(),
                    texture.pixels().as_flattened(),
                );
                let view = copy.create_view(&Default::default());
                let resources =
                    [wgpu::BindingResource::TextureView(&view), wgpu::BindingResource::Sampler(&self.sampler)];
                place.insert((bind_group(device, &self.layout, resources), 0))
            }
        };
        *last_drawn = self.frame;
        Ok(binding)
    }
}

/// The format of pictures. They hold sRGB values, and are filtered and blended as they are.
pub(crate) const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

pub(crate) fn describe(
    device: &wgpu::Device,
    size: [u32; 2],
    usage: wgpu::TextureUsages,
) -> Result<wgpu::TextureDescriptor<'static>, Error> {
    let limit = device.limits().max_texture_dimension_2d;
    if !size.iter().all(|side| (1..=limit).contains(side)) {
        return Err(Error::PictureSize { size, limit });
    }
    Ok(wgpu::TextureDescriptor {
        label: Some("emberwake picture"),
        size: wgpu::Extent3d { width: size[0], height: size[1], depth_or_array_layers: 1 },
        mip_level_count: 1,
        sample_count: 1,
        dimension: wgpu::TextureDimension::D2,
        format: FORMAT,
        usage,
        view_formats: &[],
    })
}
