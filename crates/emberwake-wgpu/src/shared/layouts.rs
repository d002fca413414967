//! What the shaders bind, as [`emberwake::gpu`] describes it.

use wgpu::{BindGroupLayout, BindingType, TextureSampleType, TextureViewDimension};

use super::{sorter::can_sort, wgpu};

#[derive(Debug)]
pub(crate) struct Layouts {
    pub frame: BindGroupLayout,
    /// The frame, resident and scene depth textures.
    pub drawing: BindGroupLayout,
    pub picture: BindGroupLayout,
    pub solo: BindGroupLayout,
    pub plate: BindGroupLayout,
    /// A captured backdrop or a depth buffer: with one sample, and with several.
    pub unfiltered: [BindGroupLayout; 2],
}

impl Layouts {
    pub fn new(device: &wgpu::Device) -> Self {
        let mut visibility = wgpu::ShaderStages::VERTEX_FRAGMENT;
        visibility.set(wgpu::ShaderStages::COMPUTE, can_sort(device));
        let layout = |types: &[BindingType]| {
            let entries = (0..).zip(types).map(|(binding, &ty)| wgpu::BindGroupLayoutEntry {
                binding,
                visibility,
                ty,
                count: None,
            });
            let entries = &entries.collect::<Vec<_>>();
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("emberwake"), entries })
        };
        let flat = |sample_type, multisampled| BindingType::Texture {
            sample_type,
            view_dimension: TextureViewDimension::D2,
            multisampled,
        };
        let (whole, unfiltered) = (TextureSampleType::Uint, TextureSampleType::Float { filterable: false });
        let data = BindingType::Texture {
            sample_type: whole,
            view_dimension: TextureViewDimension::D2Array,
            multisampled: false,
        };
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        Self {
            frame: layout(&[data]),
            drawing: layout(&[data, data, flat(whole, false)]),
            picture: layout(&[flat(TextureSampleType::Float { filterable: true }, false), sampler]),
            solo: layout(&[BindingType::Buffer {
                ty: wgpu::BufferBindingType::Uniform,
                has_dynamic_offset: false,
                min_binding_size: wgpu::BufferSize::new(size_of::<emberwake::gpu::Solo>() as u64),
            }]),
            plate: layout(&[flat(unfiltered, false), flat(whole, false)]),
            unfiltered: [false, true].map(|multisampled| layout(&[flat(unfiltered, multisampled)])),
        }
    }
}

pub(crate) fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    // On a lost device wgpu finds fault with the views that it could not make, and would panic. On a live one, a bad
    // group is still reported when it is used.
    let _scope = device.push_error_scope(wgpu::ErrorFilter::Validation);
    let mut bindings = 0..;
    let entries = resources.map(|resource| wgpu::BindGroupEntry { binding: bindings.next().unwrap_or(0), resource });
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("emberwake"), layout, entries: &entries })
}
