//! The plain way to draw a sorted cloud: a scalar pose, the standard unstable sort, and a full upload.

use std::{f32::consts::TAU, path::PathBuf};

use emberwake_wgpu::wgpu;
use glam::{Mat3, Vec3};
use scenes::{STEP, Scene};

use crate::{
    gpu::{Engine, FORMAT, Gpu},
    ours::{FIELD_OF_VIEW, eye},
    timing::Sample,
};

const SHADER: &str = "
struct Corner { @builtin(position) position: vec4f, @location(0) offset: vec2f, @location(1) color: vec4f }
@vertex fn vertex(@builtin(vertex_index) index: u32, @location(0) quad: vec4f, @location(1) color: vec4f) -> Corner {
    let offset = vec2f(f32(index & 1u), f32(index >> 1u)) * 2.0 - 1.0;
    return Corner(vec4f(quad.xy + offset * quad.zw, 0.0, 1.0), offset, color);
}
@fragment fn fragment(corner: Corner) -> @location(0) vec4f {
    return vec4f(corner.color.rgb, corner.color.a * saturate(1.0 - length(corner.offset)));
}";

struct Particle {
    velocity: Vec3,
    birth: f32,
    life: f32,
}

#[repr(C)]
#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
struct Instance {
    /// Centre and half size, in clip space.
    quad: [f32; 4],
    color: [u8; 4],
}

struct Baseline<'a> {
    gpu: &'a Gpu,
    scene: Scene,
    time: f32,
    particles: Vec<Particle>,
    posed: Vec<Instance>,
    /// The bits of a squared distance above an index: the quickest thing to sort.
    keys: Vec<u64>,
    sorted: Vec<Instance>,
    buffer: wgpu::Buffer,
    pipeline: wgpu::RenderPipeline,
}

pub fn time(scene: Scene, picture: Option<PathBuf>) -> Sample {
    let gpu = Gpu::new();
    let buffer = gpu.device.create_buffer(&wgpu::BufferDescriptor {
        label: None,
        size: 2 * u64::from(scene.each) * size_of::<Instance>() as u64,
        usage: wgpu::BufferUsages::VERTEX | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    });
    let (particles, posed, keys, sorted) = Default::default();
    let mut baseline = Baseline {
        gpu: &gpu,
        scene,
        time: 0.0,
        particles,
        posed,
        keys,
        sorted,
        buffer,
        pipeline: pipeline(&gpu.device),
    };
    let millis = gpu.time(&mut baseline, picture);
    Sample { millis, alive: scene.checked(baseline.particles.len()) }
}

impl Engine for Baseline<'_> {
    fn update(&mut self) {
        self.time += STEP;
        self.particles.retain(|particle| self.time - particle.birth < particle.life);
        let between = |(low, high): (f32, f32)| low + (high - low) * fastrand::f32();
        self.particles.extend((0..self.scene.births_per_step() as u32).map(|_| {
            let (up, (sin, cos)) = (between((scenes::HALF_ANGLE.cos(), 1.0)), between((0.0, TAU)).sin_cos());
            let out = (1.0 - up * up).sqrt();
            let velocity = Vec3::new(out * cos, -up, out * sin) * between(scenes::SPEED);
            Particle { velocity, birth: self.time, life: between(self.scene.life) }
        }));
    }

    fn prepare(&mut self, _: &mut wgpu::CommandEncoder) {
        let eye = Vec3::from(eye(self.time));
        let (ahead, right) = (-eye.normalize(), Vec3::Y.cross(-eye).normalize());
        let view = Mat3::from_cols(right, ahead.cross(right), ahead).transpose();
        let (tall, [width, height]) = (1.0 / (FIELD_OF_VIEW / 2.0).tan(), scenes::SCREEN.map(|side| side as f32));
        self.posed.clear();
        self.keys.clear();
        for (index, particle) in self.particles.iter().enumerate() {
            let age = self.time - particle.birth;
            let (seen, spent) = (
                view * (particle.velocity * age + Vec3::Y * (scenes::GRAVITY * age * age / 2.0) - eye),
                age / particle.life,
            );
            let (zoom_y, half) = (tall / seen.z, self.scene.width / 2.0 * (1.0 - spent));
            let (zoom_x, [_, red, green, blue]) =
                (zoom_y * height / width, scenes::COLORS[(spent * 4.99) as usize].to_be_bytes());
            let quad = [seen.x * zoom_x, -seen.y * zoom_y, half * zoom_x, half * zoom_y];
            self.posed.push(Instance { quad, color: [red, green, blue, (255.0 * (1.0 - spent)) as u8] });
            self.keys.push(u64::from(!seen.length_squared().to_bits()) << 32 | index as u64);
        }
        self.keys.sort_unstable();
        self.sorted.clear();
        self.sorted.extend(self.keys.iter().map(|key| self.posed[*key as u32 as usize]));
        self.gpu.queue.write_buffer(&self.buffer, 0, bytemuck::cast_slice(&self.sorted));
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_pipeline(&self.pipeline);
        pass.set_vertex_buffer(0, self.buffer.slice(..));
        pass.draw(0..4, 0..self.sorted.len() as u32);
    }
}

fn pipeline(device: &wgpu::Device) -> wgpu::RenderPipeline {
    let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor {
        label: None,
        source: wgpu::ShaderSource::Wgsl(SHADER.into()),
    });
    let instances = wgpu::VertexBufferLayout {
        array_stride: size_of::<Instance>() as u64,
        step_mode: wgpu::VertexStepMode::Instance,
        attributes: &wgpu::vertex_attr_array![0 => Float32x4, 1 => Unorm8x4],
    };
    let targets = &[Some(wgpu::ColorTargetState { blend: Some(wgpu::BlendState::ALPHA_BLENDING), ..FORMAT.into() })];
    device.create_render_pipeline(&wgpu::RenderPipelineDescriptor {
        label: None,
        layout: None,
        vertex: wgpu::VertexState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            buffers: &[Some(instances)],
        },
        fragment: Some(wgpu::FragmentState {
            module,
            entry_point: None,
            compilation_options: Default::default(),
            targets,
        }),
        primitive: wgpu::PrimitiveState { topology: wgpu::PrimitiveTopology::TriangleStrip, ..Default::default() },
        depth_stencil: None,
        multisample: Default::default(),
        multiview_mask: None,
        cache: None,
    })
}
