//! A device with an off-screen target, standing in for a game.

use std::{path::PathBuf, time::Instant};

use emberwake_wgpu::wgpu;

use crate::timing::{cpu_millis, median, median_frame, save_picture};

pub const FORMAT: wgpu::TextureFormat = wgpu::TextureFormat::Rgba8Unorm;

/// One side of a comparison.
pub trait Engine {
    /// The game's own part of a frame, which is not timed.
    fn play(&mut self) {}
    fn update(&mut self);
    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder);
    fn draw(&self, pass: &mut wgpu::RenderPass);
    /// For what cannot be drawn inside the game's pass.
    fn draw_after_pass(&self, _: &mut wgpu::CommandEncoder, _target: &wgpu::TextureView) {}
}

/// The milliseconds of a steady frame.
pub struct Times {
    /// This thread's, from the update to the end of `submit`.
    pub cpu: f64,
    /// By the clock, from the update until the GPU has finished.
    pub wall: f64,
}

/// Leaves a frame with only the game's own part: clearing the screen, and submitting.
pub struct Nothing;

impl Engine for Nothing {
    fn update(&mut self) {}
    fn prepare(&mut self, _: &mut wgpu::CommandEncoder) {}
    fn draw(&self, _: &mut wgpu::RenderPass) {}
}

pub struct Gpu {
    pub device: wgpu::Device,
    pub queue: wgpu::Queue,
    pub background: wgpu::Color,
    /// If not, an engine's uploads are submitted, but its draws are only recorded. It matches a peer in a browser, whose
    /// draws are cut short: a software GPU would otherwise empty the processor's caches between frames on one side only.
    pub runs_draws: bool,
    target: wgpu::TextureView,
}

impl Gpu {
    pub fn new() -> Self {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter =
            pollster::block_on(instance.request_adapter(&Default::default())).expect("a GPU driver is installed");
        let (device, queue) = pollster::block_on(adapter.request_device(&Default::default())).expect("the GPU opens");
        let target = device.create_texture(&wgpu::TextureDescriptor {
            label: None,
            size: wgpu::Extent3d { width: scenes::SCREEN[0], height: scenes::SCREEN[1], depth_or_array_layers: 1 },
            mip_level_count: 1,
            sample_count: 1,
            dimension: wgpu::TextureDimension::D2,
            format: FORMAT,
            usage: wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC,
            view_formats: &[],
        });
        Self {
            target: target.create_view(&Default::default()),
            device,
            queue,
            background: wgpu::Color::BLACK,
            runs_draws: true,
        }
    }

    /// CPU milliseconds that `engine` adds to a steady frame. As for Bevy, an empty frame's are subtracted.
    pub fn time(&self, engine: &mut impl Engine, picture: Option<PathBuf>) -> f64 {
        let (empty, busy) = (self.time_frames(&mut Nothing, 1), self.time_frames(engine, 3));
        self.save(picture);
        busy.cpu - empty.cpu
    }

    /// Saves the last frame, if there is a path for it.
    pub fn save(&self, picture: Option<PathBuf>) {
        if let Some(path) = picture {
            save_picture(&path, &self.read_back());
        }
    }

    pub fn time_frames(&self, engine: &mut impl Engine, seconds: u64) -> Times {
        for _ in 0..scenes::WARM_UP_FRAMES {
            engine.play();
            engine.update();
        }
        let mut frame = |walls: &mut Vec<f64>| {
            engine.play();
            let start = Instant::now();
            let millis = cpu_millis(|| self.frame(engine));
            self.wait();
            walls.push(start.elapsed().as_secs_f64() * 1e3);
            millis
        };
        median_frame(10, 0, || frame(&mut Vec::new()));
        let mut walls = Vec::new();
        let cpu = median_frame(15, seconds, || frame(&mut walls));
        Times { cpu, wall: median(walls) }
    }

    pub fn frame(&self, engine: &mut impl Engine) {
        engine.update();
        let mut encoder = self.device.create_command_encoder(&Default::default());
        engine.prepare(&mut encoder);
        let ops = wgpu::Operations { load: wgpu::LoadOp::Clear(self.background), store: wgpu::StoreOp::Store };
        let target =
            wgpu::RenderPassColorAttachment { view: &self.target, depth_slice: None, resolve_target: None, ops };
        let pass = wgpu::RenderPassDescriptor { color_attachments: &[Some(target)], ..Default::default() };
        if self.runs_draws {
            engine.draw(&mut encoder.begin_render_pass(&pass));
        } else {
            let mut dropped = self.device.create_command_encoder(&Default::default());
            engine.draw(&mut dropped.begin_render_pass(&pass));
            dropped.finish();
        }
        engine.draw_after_pass(&mut encoder, &self.target);
        self.queue.submit([encoder.finish()]);
    }

    fn wait(&self) {
        self.device.poll(wgpu::PollType::wait_indefinitely()).expect("the GPU finishes");
    }

    fn read_back(&self) -> Vec<u8> {
        let ([width, height], texture) = (scenes::SCREEN, self.target.texture());
        let usage = wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ;
        let size = u64::from(4 * width * height);
        let buffer =
            self.device.create_buffer(&wgpu::BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * width), rows_per_image: None };
        let mut encoder = self.device.create_command_encoder(&Default::default());
        encoder.copy_texture_to_buffer(
            texture.as_image_copy(),
            wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
            texture.size(),
        );
        self.queue.submit([encoder.finish()]);
        buffer.map_async(wgpu::MapMode::Read, .., |mapped| mapped.expect("the buffer maps"));
        self.wait();
        buffer.get_mapped_range(..).expect("the buffer is mapped").to_vec()
    }
}
