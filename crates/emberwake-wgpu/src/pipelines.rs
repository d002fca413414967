//! Every pipeline, compiled up front so that none compiles in mid-play.

use emberwake::{Batch, BlendMode, gpu};
use wgpu::{BindingType, BlendComponent, BlendFactor, ShaderStages, TextureSampleType, TextureViewDimension};

use crate::{Target, data_texture};

#[derive(Debug)]
pub(crate) struct Pipelines {
    pub scatter_layout: wgpu::BindGroupLayout,
    pub draw_layout: wgpu::BindGroupLayout,
    pub picture_layout: wgpu::BindGroupLayout,
    pub scatter: wgpu::RenderPipeline,
    /// For particles and then ribbons, in each blend mode: without and with the depth test.
    drawing: Vec<[wgpu::RenderPipeline; 2]>,
}

impl Pipelines {
    pub fn new(device: &wgpu::Device, target: Target) -> Self {
        let texture =
            |sample_type, view_dimension| BindingType::Texture { sample_type, view_dimension, multisampled: false };
        let data = texture(TextureSampleType::Uint, TextureViewDimension::D2Array);
        let picture = texture(TextureSampleType::Float { filterable: true }, TextureViewDimension::D2);
        let sampler = BindingType::Sampler(wgpu::SamplerBindingType::Filtering);
        let scatter_layout = layout(device, ShaderStages::VERTEX_FRAGMENT, [data]);
        let draw_layout = layout(device, ShaderStages::VERTEX, [data, data]);
        let picture_layout = layout(device, ShaderStages::FRAGMENT, [picture, sampler]);

        let scatter = Program::new(device, "emberwake scatter", gpu::SCATTER_SHADER, &[Some(&scatter_layout)]);
        let scatter =
            scatter.pipeline("fragment", wgpu::PrimitiveTopology::TriangleStrip, data_texture::FORMAT.into(), None);

        let groups = [Some(&draw_layout), Some(&picture_layout)];
        let fragment = if holds_linear_light(target.format) { "fragment_linear" } else { "fragment" };
        let mut drawing = Vec::new();
        for (label, source) in
            [("emberwake particles", gpu::PARTICLE_SHADER), ("emberwake ribbons", gpu::RIBBON_SHADER)]
        {
            let program = Program::new(device, label, source, &groups);
            for mode in BlendMode::ALL {
                let color = wgpu::ColorTargetState { blend: Some(blend_state(*mode)), ..target.format.into() };
                let pipeline =
                    |depth| program.pipeline(fragment, wgpu::PrimitiveTopology::TriangleList, color.clone(), depth);
                let untested = pipeline(target.depth.map(|(format, _)| (format, wgpu::CompareFunction::Always)));
                let tested = target.depth.map_or_else(|| untested.clone(), |depth| pipeline(Some(depth)));
                drawing.push([untested, tested]);
            }
        }
        Self { drawing, scatter, scatter_layout, draw_layout, picture_layout }
    }

    pub fn for_batch(&self, batch: &Batch) -> &wgpu::RenderPipeline {
        let kind = usize::from(batch.is_ribbons()) * BlendMode::ALL.len();
        &self.drawing[kind + batch.blend_mode as usize][usize::from(batch.depth_tested)]
    }
}

fn holds_linear_light(format: wgpu::TextureFormat) -> bool {
    use wgpu::TextureFormat::{Rg11b10Ufloat, Rgba16Float, Rgba32Float};
    format.is_srgb() || matches!(format, Rg11b10Ufloat | Rgba16Float | Rgba32Float)
}

fn blend_state(mode: BlendMode) -> wgpu::BlendState {
    let keeping =
        |dst_factor| BlendComponent { src_factor: BlendFactor::One, dst_factor, operation: wgpu::BlendOperation::Add };
    let (color, alpha) = match mode {
        BlendMode::Normal => (BlendFactor::OneMinusSrcAlpha, BlendFactor::OneMinusSrcAlpha),
        BlendMode::Additive => (BlendFactor::One, BlendFactor::One),
        BlendMode::Screen => (BlendFactor::OneMinusSrc, BlendFactor::OneMinusSrcAlpha),
    };
    wgpu::BlendState { color: keeping(color), alpha: keeping(alpha) }
}

struct Program<'a> {
    device: &'a wgpu::Device,
    label: Option<&'a str>,
    module: wgpu::ShaderModule,
    layout: wgpu::PipelineLayout,
}

impl<'a> Program<'a> {
    fn new(
        device: &'a wgpu::Device,
        label: &'a str,
        source: &str,
        bind_group_layouts: &[Option<&wgpu::BindGroupLayout>],
    ) -> Self {
        let (label, source) = (Some(label), wgpu::ShaderSource::Wgsl(source.into()));
        let module = device.create_shader_module(wgpu::ShaderModuleDescriptor { label, source });
        let layout = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label,
            bind_group_layouts,
            immediate_size: 0,
        });
        Self { device, label, module, layout }
    }

    fn pipeline(
        &self,
        fragment: &str,
        topology: wgpu::PrimitiveTopology,
        target: wgpu::ColorTargetState,
        depth: Option<(wgpu::TextureFormat, wgpu::CompareFunction)>,
    ) -> wgpu::RenderPipeline {
        let module = &self.module;
        self.device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
            label: self.label,
            layout: Some(&self.layout),
            vertex: wgpu::VertexState {
                module,
                entry_point: Some("vertex"),
                compilation_options: Default::default(),
                buffers: &[],
            },
            fragment: Some(wgpu::FragmentState {
                module,
                entry_point: Some(fragment),
                compilation_options: Default::default(),
                targets: &[Some(target)],
            }),
            primitive: wgpu::PrimitiveState { topology, ..Default::default() },
            depth_stencil: depth.map(|(format, compare)| wgpu::DepthStencilState {
                format,
                depth_write_enabled: Some(false),
                depth_compare: Some(compare),
                stencil: Default::default(),
                bias: Default::default(),
            }),
            multisample: Default::default(),
            multiview_mask: None,
            cache: None,
        })
    }
}

fn layout<const N: usize>(
    device: &wgpu::Device,
    visibility: ShaderStages,
    types: [BindingType; N],
) -> wgpu::BindGroupLayout {
    let entry = |(binding, ty)| wgpu::BindGroupLayoutEntry { binding, visibility, ty, count: None };
    let entries: Vec<_> = (0..).zip(types).map(entry).collect();
    device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: Some("emberwake"), entries: &entries })
}

pub(crate) fn bind_group<const N: usize>(
    device: &wgpu::Device,
    layout: &wgpu::BindGroupLayout,
    resources: [wgpu::BindingResource; N],
) -> wgpu::BindGroup {
    let entries: Vec<_> =
        (0..).zip(resources).map(|(binding, resource)| wgpu::BindGroupEntry { binding, resource }).collect();
    device.create_bind_group(&wgpu::BindGroupDescriptor { label: Some("emberwake"), layout, entries: &entries })
}
