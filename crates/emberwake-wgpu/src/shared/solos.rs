//! The uniforms and the indirect draws of a view's [solos](emberwake::Batch::solo).

use emberwake::gpu::{MOST_SOLOS, Solo, Sort};

use super::{layouts::bind_group, wgpu};

const SOLO_BYTES: u64 = size_of::<Solo>() as u64;
pub(crate) const DRAW_BYTES: u64 = Sort::DRAW_BYTES.end - Sort::DRAW_BYTES.start;

#[derive(Debug)]
pub(crate) struct Solos {
    pub buffer: wgpu::Buffer,
    /// What the buffer is to hold.
    pub values: Vec<Solo>,
    /// One for each solo, up to the most that a frame has had.
    pub groups: Vec<wgpu::BindGroup>,
    /// The arguments of each one's draw, once any has been sorted on the GPU.
    pub draws: Option<wgpu::Buffer>,
}

pub(crate) fn buffer_of_draws(device: &wgpu::Device) -> wgpu::Buffer {
    device.create_buffer(&wgpu::BufferDescriptor {
        label: Some("emberwake draws"),
        size: MOST_SOLOS as u64 * DRAW_BYTES,
        usage: wgpu::BufferUsages::INDIRECT | wgpu::BufferUsages::COPY_DST,
        mapped_at_creation: false,
    })
}

impl Solos {
    pub fn new(device: &wgpu::Device) -> Self {
        let buffer = device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("emberwake solos"),
            size: MOST_SOLOS as u64 * SOLO_BYTES,
            usage: wgpu::BufferUsages::UNIFORM | wgpu::BufferUsages::COPY_DST,
            mapped_at_creation: false,
        });
        Self { buffer, values: Vec::new(), groups: Vec::new(), draws: None }
    }

    pub fn take(&mut self, device: &wgpu::Device, layout: &wgpu::BindGroupLayout, values: impl Iterator<Item = Solo>) {
        self.values.clear();
        self.values.extend(values);
        for number in self.groups.len() as u64..self.values.len() as u64 {
            let (offset, size) = (number * SOLO_BYTES, wgpu::BufferSize::new(SOLO_BYTES));
            let binding = wgpu::BufferBinding { buffer: &self.buffer, offset, size };
            self.groups.push(bind_group(device, layout, [wgpu::BindingResource::Buffer(binding)]));
        }
    }
}
