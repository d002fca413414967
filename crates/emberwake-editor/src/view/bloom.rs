//! From linear light to the screen, by way of bloom.

use emberwake_wgpu::wgpu;

use super::stage::{SCREEN, begin_pass, target};

pub const LIGHT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba16Float;
/// The first blurred level is this tall whatever the view's size, so that the glow's reach does not depend on that.
const FIRST_HEIGHT: u32 = 512;
const LEVELS: u32 = 7;

pub struct Bloom {
    /// Shrink, grow and tone.
    pipelines: [wgpu::RenderPipeline; 3],
    layout: wgpu::BindGroupLayout,
    sampler: wgpu::Sampler,
    /// The picture, then ever smaller copies of it.
    levels: Vec<(wgpu::TextureView, wgpu::BindGroup)>,
}

impl Bloom {
    pub fn is_possible(adapter: &wgpu::Adapter) -> bool {
        adapter.get_texture_format_features(LIGHT).allowed_usages.contains(wgpu::TextureUsages::RENDER_ATTACHMENT)
    }

    pub fn new(device: &wgpu::Device) -> Self {
        let module = &device.create_shader_module(wgpu::include_wgsl!("bloom.wgsl"));
        let entry = |binding, ty| wgpu::BindGroupLayoutEntry {
            binding,
            visibility: wgpu::ShaderStages::FRAGMENT,
            ty,
            count: None,
        };
        let texture = wgpu::BindingType::Texture {
            sample_type: wgpu::TextureSampleType::Float { filterable: true },
            view_dimension: wgpu::TextureViewDimension::D2,
            multisampled: false,
        };
        let entries = [entry(0, texture), entry(1, wgpu::BindingType::Sampler(wgpu::SamplerBindingType::Filtering))];
        let layout =
            device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: None, entries: &entries });
        let layouts = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            bind_group_layouts: &[Some(&layout)],
            ..Default::default()
        });
        let mix = wgpu::BlendComponent {
            src_factor: wgpu::BlendFactor::Constant,
            dst_factor: wgpu::BlendFactor::OneMinusConstant,
            operation: wgpu::BlendOperation::Add,
        };
        let mixing = Some(wgpu::BlendState { color: mix, alpha: mix });
        let pipelines =
            [("shrink", LIGHT, None), ("grow", LIGHT, mixing), ("tone", SCREEN, None)].map(|(name, format, blend)| {
                device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
                    label: Some(name),
                    layout: Some(&layouts),
                    vertex: wgpu::VertexState {
                        module,
                        entry_point: None,
                        compilation_options: Default::default(),
                        buffers: &[],
                    },
                    fragment: Some(wgpu::FragmentState {
                        module,
                        entry_point: Some(name),
                        compilation_options: Default::default(),
                        targets: &[Some(wgpu::ColorTargetState { blend, ..format.into() })],
                    }),
                    primitive: Default::default(),
                    depth_stencil: None,
                    multisample: Default::default(),
                    multiview_mask: None,
                    cache: None,
                })
            });
        let linear = wgpu::FilterMode::Linear;
        let sampler = device.create_sampler(&wgpu::SamplerDescriptor {
            mag_filter: linear,
            min_filter: linear,
            ..Default::default()
        });
        Self { pipelines, layout, sampler, levels: Vec::new() }
    }

    /// The texture to draw the light into.
    pub fn canvas(&mut self, device: &wgpu::Device, size: [u32; 2]) -> &wgpu::TextureView {
        if self.levels.first().is_none_or(|(view, _)| [view.texture().width(), view.texture().height()] != size) {
            let first = [(size[0] * FIRST_HEIGHT / size[1]).min(4 * FIRST_HEIGHT), FIRST_HEIGHT];
            let sizes = [size].into_iter().chain((0..LEVELS).map(|level| first.map(|side| (side >> level).max(1))));
            let level = |size| {
                let view = target(device, LIGHT, size);
                let entries = [
                    wgpu::BindGroupEntry { binding: 0, resource: wgpu::BindingResource::TextureView(&view) },
                    wgpu::BindGroupEntry { binding: 1, resource: wgpu::BindingResource::Sampler(&self.sampler) },
                ];
                let group = device.create_bind_group(&wgpu::BindGroupDescriptor {
                    label: None,
                    layout: &self.layout,
                    entries: &entries,
                });
                (view, group)
            };
            self.levels = sizes.map(level).collect();
        }
        &self.levels[0].0
    }

    pub fn finish(&self, encoder: &mut wgpu::CommandEncoder, screen: &wgpu::TextureView) {
        let [shrink, grow, tone] = &self.pipelines;
        let mut draw = |pipeline, from: usize, to: &wgpu::TextureView, share: f64| {
            let mut pass = begin_pass(encoder, to, wgpu::LoadOp::Load);
            pass.set_pipeline(pipeline);
            pass.set_blend_constant(wgpu::Color { r: share, g: share, b: share, a: share });
            pass.set_bind_group(0, &self.levels[from].1, &[]);
            pass.draw(0..3, 0..1);
        };
        (1..self.levels.len()).for_each(|level| draw(shrink, level - 1, &self.levels[level].0, 1.0));
        for level in (1..self.levels.len()).rev() {
            // The picture gives up 15% of its light, and the blurred levels most of theirs to the next.
            let depth = (level - 1) as f64 / f64::from(LEVELS);
            draw(grow, level, &self.levels[level - 1].0, 0.15 + 0.6 * (1.0 - (1.0 - depth).powi(20)));
        }
        draw(tone, 0, screen, 1.0);
    }
}
