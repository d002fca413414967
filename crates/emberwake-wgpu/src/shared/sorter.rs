//! Sorting and sifting large emitters, on a device that has compute shaders.

use emberwake::gpu::{SORT_SHADER, Sort};

use super::{
    data::Data,
    layouts::{Layouts, bind_group},
    patience::Patience,
    pipelines::unless_refused,
    solos::{DRAW_BYTES, buffer_of_draws},
    wgpu,
};

const LABEL: Option<&str> = Some("emberwake sort");

#[derive(Debug)]
pub(crate) struct Sorter {
    /// The most words that the storage buffer can have.
    pub room: u32,
    layout: wgpu::BindGroupLayout,
    pipelines: [wgpu::ComputePipeline; Sort::STAGES.len()],
    storage: Option<(wgpu::Buffer, wgpu::BindGroup)>,
    patience: Patience,
}

/// Every device with compute shaders can, and WebGL 2 cannot.
pub(crate) fn can_sort(device: &wgpu::Device) -> bool {
    let limits = device.limits();
    limits.max_storage_buffers_per_shader_stage > 0
        && limits.max_compute_workgroup_size_x.min(limits.max_compute_invocations_per_workgroup) >= 64
        && limits.max_compute_workgroup_storage_size >= 4096
        && limits.max_compute_workgroups_per_dimension >= u16::MAX.into()
}

impl Sorter {
    /// `None` leaves the sorting to the CPU.
    pub fn new(device: &wgpu::Device, layouts: &Layouts) -> Option<Self> {
        can_sort(device).then(|| unless_refused(device, || Self::compile(device, layouts)))?.ok()
    }

    fn compile(device: &wgpu::Device, layouts: &Layouts) -> Self {
        // Only the adapter can say whether there are indirect draws, but without them this is refused.
        buffer_of_draws(device);
        let ty = wgpu::BufferBindingType::Storage { read_only: false };
        let ty = wgpu::BindingType::Buffer { ty, has_dynamic_offset: false, min_binding_size: None };
        let entries =
            &[wgpu::BindGroupLayoutEntry { binding: 0, visibility: wgpu::ShaderStages::COMPUTE, ty, count: None }];
        let layout = device.create_bind_group_layout(&wgpu::BindGroupLayoutDescriptor { label: LABEL, entries });
        let groups = device.create_pipeline_layout(&wgpu::PipelineLayoutDescriptor {
            label: LABEL,
            bind_group_layouts: &[Some(&layouts.drawing), Some(&layout), Some(&layouts.solo)],
            immediate_size: 0,
        });
        let source = wgpu::ShaderSource::Wgsl(SORT_SHADER.into());
        let module = &device.create_shader_module(wgpu::ShaderModuleDescriptor { label: LABEL, source });
        let pipelines = Sort::STAGES.map(|stage| {
            device.create_compute_pipeline(&wgpu::ComputePipelineDescriptor {
                label: LABEL,
                layout: Some(&groups),
                module,
                entry_point: Some(stage),
                compilation_options: Default::default(),
                cache: None,
            })
        });
        let limits = device.limits();
        // With more, there could be more items than workgroups.
        let bytes = limits.max_storage_buffer_binding_size.min(limits.max_buffer_size).min(1 << 29);
        Self { room: (bytes / 4) as u32, layout, pipelines, storage: None, patience: Patience::default() }
    }

    pub fn bytes(&self) -> usize {
        self.storage.as_ref().map_or(0, |(buffer, _)| buffer.size() as usize)
    }

    /// Leaves their orders in the frame texture, and their draws with the solos.
    pub fn sort(&mut self, device: &wgpu::Device, encoder: &mut wgpu::CommandEncoder, data: &mut Data, sorts: &[Sort]) {
        self.fit(device, sorts.iter().map(Sort::words).max().unwrap_or(0));
        let Some((buffer, storage)) = &self.storage else { return };
        for sort in sorts {
            let mut pass =
                encoder.begin_compute_pass(&wgpu::ComputePassDescriptor { label: LABEL, timestamp_writes: None });
            for (number, group) in (0..).zip([&data.all_three, storage, &data.solos.groups[sort.solo]]) {
                pass.set_bind_group(number, group, &[]);
            }
            for (stage, [x, y]) in sort.dispatches() {
                pass.set_pipeline(&self.pipelines[stage]);
                pass.dispatch_workgroups(x, y, 1);
            }
            drop(pass);
            data.frame.fill_rows(encoder, sort.rows(), buffer, Sort::FIRST_BYTE);
            let draws = data.solos.draws.get_or_insert_with(|| buffer_of_draws(device));
            encoder.copy_buffer_to_buffer(
                buffer,
                Sort::DRAW_BYTES.start,
                draws,
                sort.solo as u64 * DRAW_BYTES,
                DRAW_BYTES,
            );
        }
    }

    fn fit(&mut self, device: &wgpu::Device, words: u64) {
        let held = self.bytes() as u64 / 4;
        if self.patience.has_run_out(4 * words < held) || words > held {
            self.storage = (words > 0).then(|| {
                let buffer = device.create_buffer(&wgpu::BufferDescriptor {
                    label: LABEL,
                    // A wavering load should not remake it.
                    size: 4 * (words + words / 16).min(self.room.into()),
                    usage: wgpu::BufferUsages::STORAGE | wgpu::BufferUsages::COPY_SRC,
                    mapped_at_creation: false,
                });
                let group = bind_group(device, &self.layout, [buffer.as_entire_binding()]);
                (buffer, group)
            });
        }
    }
}
