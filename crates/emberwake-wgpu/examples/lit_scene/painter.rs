//! The game's own renderer: one mesh and one pipeline.

use bytemuck::{Pod, Zeroable};
use emberwake_wgpu::wgpu::{self, util::DeviceExt};
use glam::{Mat4, Vec3};

use crate::{canvas, scenery, window::Screen};

/// All that changes from frame to frame.
pub struct Moment {
    pub to_clip: Mat4,
    pub eye: Vec3,
    pub wisp: Vec3,
    pub seconds: f32,
}

/// The twin of `Uniforms` in `scene.wgsl`.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Uniforms {
    to_clip: [f32; 16],
    eye: [f32; 3],
    seconds: f32,
    wisp: [f32; 3],
    gamma: f32,
    pillars: [[f32; 4]; scenery::PILLARS],
}

pub struct Painter {
    pipeline: wgpu::RenderPipeline,
    vertices: wgpu::Buffer,
    vertex_count: u32,
    uniforms: wgpu::Buffer,
    bindings: wgpu::BindGroup,
    gamma: f32,
}

impl Painter {
    pub fn new(screen: &Screen) -> Self {
        let (device, mesh) = (&screen.device, scenery::mesh());
        let pipeline = pipeline(device, screen.format());
        let buffer = |contents, usage| {
            device.create_buffer_init(&wgpu::util::BufferInitDescriptor { label: None, contents, usage })
        };
        let vertices = buffer(bytemuck::cast_slice(&mesh), wgpu::BufferUsages::VERTEX);
        let uniforms = buffer(&[0; size_of::<Uniforms>()], wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST);
        let bindings = device.create_bind_group(&wgpu::BindGroupDescriptor {
            label: None,
            layout: &pipeline.get_bind_group_layout(0),
            entries: &[wgpu::BindGroupEntry { binding: 0, resource: uniforms.as_entire_binding() }],
        });
        let gamma = if screen.format().is_srgb() { 1.0 } else { 2.2 };
        Self { pipeline, vertices, vertex_count: mesh.len() as u32, uniforms, bindings, gamma }
    }

    pub fn paint(&self, queue: &wgpu::Queue, pass: &mut wgpu::RenderPass, moment: &Moment) {
        let uniforms = Uniforms {
            to_clip: moment.to_clip.to_cols_array(),
            eye: moment.eye.into(),
            seconds: moment.seconds,
            wisp: moment.wisp.into(),
            gamma: self.gamma,
            pillars: scenery::pillar_tops().map(|top| top.extend(scenery::PILLAR_RADIUS).into()),
        };
        queue.write_buffer(&self.uniforms, 0, bytemuck::bytes_of(&uniforms));
        pass.set_pipeline(&self.pipeline);
        pass.set_bind_group(0, &self.bindings, &[]);
        pass.set_vertex_buffer(0, self.vertices.slice(..));
        pass.draw(0..self.vertex_count, 0..1);
    }
}

fn pipeline(device: &wgpu::Device, format: wgpu::TextureFormat) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::include_wgsl!("scene.wgsl"));
    let layout = wgpu::VertexBufferLayout {
        array_stride: size_of::<scenery::Vertex>() as u64,
        step_mode: wgpu::VertexStepMode::Vertex,
        attributes: &wgpu::vertex_attr_array![0 => Float32x3, 1 => Float32x3, 2 => Float32x3],
    };
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: Some("scenery"),
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(layout)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets: &[Some(format.into())],
        }),
        primitive: wgpu::PrimitiveState { cull_mode: Some(wgpu::Face::Back), ..Default::default() },
        depth_stencil: Some(wgpu::DepthStencilState {
            format: canvas::DEPTH,
            depth_write_enabled: Some(true),
            depth_compare: Some(wgpu::CompareFunction::Greater),
            stencil: Default::default(),
            bias: Default::default(),
        }),
        multisample: wgpu::MultisampleState { count: canvas::SAMPLES, ..Default::default() },
        multiview_mask: None,
        cache: None,
    })
}
