//! The GPU's time for a frame, by a timestamp at each end of the commands that Bevy submits for it.

use std::time::Duration;

use bevy::{
    core_pipeline::schedule::camera_driver,
    prelude::*,
    render::{
        Render, RenderApp, RenderSystems,
        renderer::{PendingCommandBuffers, RenderDevice, RenderGraph, RenderGraphSystems, RenderQueue},
    },
};
use wgpu::BufferUsages;

#[derive(Resource, Clone)]
pub struct GpuClock {
    stamps: wgpu::QuerySet,
    resolved: wgpu::Buffer,
    readable: wgpu::Buffer,
}

impl GpuClock {
    /// Once the app is finished.
    pub fn install(app: &mut App) -> Self {
        let device = app.world().resource::<RenderDevice>().wgpu_device();
        let buffer = |usage| {
            device.create_buffer(&wgpu::BufferDescriptor { label: None, size: 16, usage, mapped_at_creation: false })
        };
        let clock = Self {
            stamps: device.create_query_set(&wgpu::QuerySetDescriptor {
                label: None,
                ty: wgpu::QueryType::Timestamp,
                count: 2,
            }),
            resolved: buffer(BufferUsages::QUERY_RESOLVE | BufferUsages::COPY_SRC),
            readable: buffer(BufferUsages::COPY_DST | BufferUsages::MAP_READ),
        };
        app.sub_app_mut(RenderApp)
            .insert_resource(clock.clone())
            .add_systems(Render, stamp::<0>.in_set(RenderSystems::CreateViews))
            .add_systems(RenderGraph, stamp::<1>.in_set(RenderGraphSystems::Render).after(camera_driver));
        clock
    }

    /// Of the frame that has just finished.
    pub fn read(&self, app: &App) -> Duration {
        self.readable.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("the buffer maps"));
        app.world().resource::<RenderDevice>().poll(wgpu::PollType::wait_indefinitely()).expect("the GPU finishes");
        let [start, end] =
            [0, 1].map(|stamp| u64::from_le_bytes(self.readable.get_mapped_range(..).as_chunks().0[stamp]));
        self.readable.unmap();
        let nanos = (end - start) as f64 * f64::from(app.world().resource::<RenderQueue>().get_timestamp_period());
        Duration::from_secs_f64(nanos / 1e9)
    }
}

fn stamp<const NUMBER: u32>(
    clock: Res<GpuClock>,
    device: Res<RenderDevice>,
    mut pending: ResMut<PendingCommandBuffers>,
) {
    let mut encoder = device.create_command_encoder(&default());
    encoder.write_timestamp(&clock.stamps, NUMBER);
    if NUMBER == 1 {
        encoder.resolve_query_set(&clock.stamps, 0..2, &clock.resolved, 0);
        encoder.copy_buffer_to_buffer(&clock.resolved, 0, &clock.readable, 0, None);
    }
    pending.push([encoder.finish()]);
}
