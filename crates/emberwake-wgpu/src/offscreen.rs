//! Drawing on the GPU with no window, and reading the picture back.

use std::sync::{
    Arc,
    atomic::{AtomicBool, Ordering::Relaxed},
};

use emberwake::{Color, DrawList};

use crate::{
    Error, Renderer, Stats, Target, View,
    v30::shared::{pictures, textures},
};

/// A device of its own, for baking and for tests.
///
/// ```
/// use emberwake::{Camera, Color, DrawList, Emitter};
///
/// let mut emitter = Emitter::new(Default::default())?;
/// emitter.burst()?;
/// let mut list = DrawList::new(&Camera::flat([64, 64]));
/// emitter.draw(&mut list);
///
/// let pixels = emberwake_wgpu::Offscreen::new()?.render(&list, Color::BLACK)?;
/// assert_eq!(pixels[32 * 64 + 32], [255; 4]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct Offscreen {
    device: wgpu::Device,
    queue: wgpu::Queue,
    renderer: Renderer,
    view: View,
    /// Set once a device that it opened itself is lost.
    is_lost: Arc<AtomicBool>,
}

impl Offscreen {
    /// Opens the default GPU with WebGL 2's limits, but for textures as large as it can hold. wgpu's environment
    /// variables, such as `WGPU_BACKEND`, apply. If that device is lost, it opens another.
    ///
    /// # Errors
    /// If there is no GPU, or it cannot be opened.
    pub fn new() -> Result<Self, Error> {
        let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
        let adapter = pollster::block_on(instance.request_adapter(&Default::default()))?;
        let required_limits = wgpu::Limits::downlevel_webgl2_defaults().using_resolution(adapter.limits());
        let request = adapter.request_device(&wgpu::DeviceDescriptor { required_limits, ..Default::default() });
        let (device, queue) = pollster::block_on(request)?;
        let offscreen = Self::on(&device, &queue);
        let is_lost = offscreen.is_lost.clone();
        device.set_device_lost_callback(move |_, _| is_lost.store(true, Relaxed));
        Ok(offscreen)
    }

    /// Uses a device that is open already.
    pub fn on(device: &wgpu::Device, queue: &wgpu::Queue) -> Self {
        let mut renderer = Renderer::new(device, queue);
        // Nobody is playing, and most pipelines would never be used.
        renderer.compiles_ahead = false;
        Self {
            device: device.clone(),
            queue: queue.clone(),
            renderer,
            view: View::new(pictures::FORMAT),
            is_lost: Arc::default(),
        }
    }

    /// Draws `list` over `background` at its camera's size, and returns premultiplied sRGB pixels, top row first.
    ///
    /// # Errors
    /// Those of [`Renderer::prepare`], or if the size does not fit the device or the device is lost.
    pub fn render(&mut self, list: &DrawList, background: Color) -> Result<Vec<[u8; 4]>, Error> {
        let pixels = self.render_once(list, background);
        if pixels.is_err() && self.is_lost.load(Relaxed) {
            *self = Self::new()?;
            return self.render_once(list, background);
        }
        pixels
    }

    fn render_once(&mut self, list: &DrawList, background: Color) -> Result<Vec<[u8; 4]>, Error> {
        let usage = wgpu::TextureUsages::RENDER_ATTACHMENT | wgpu::TextureUsages::COPY_SRC;
        let target = textures::readable(&self.device, list.camera().size(), pictures::FORMAT, usage)?;
        let [r, g, b, a] = background.premultiplied_bytes().map(|byte| f64::from(byte) / 255.0);
        let overwrites = list.batches().iter().any(|batch| batch.blend_mode == emberwake::BlendMode::None);
        self.view.target = Target { is_opaque: a == 1.0 && !overwrites, ..self.view.target };

        let mut encoder = self.device.create_command_encoder(&Default::default());
        textures::pass_on(&mut encoder, &target, wgpu::LoadOp::Clear(wgpu::Color { r, g, b, a }));
        let drawn = self
            .renderer
            .prepare(&mut self.view, &mut encoder, list)
            .and_then(|()| self.view.render(&mut encoder, &target));
        self.queue.submit([encoder.finish()]);
        drawn.and_then(|()| self.read_back(target.texture()))
    }

    /// What the last frame cost.
    pub fn stats(&self) -> Stats {
        self.view.stats()
    }

    /// Its renderer, to [import](Renderer::import) textures with.
    pub fn renderer(&mut self) -> &mut Renderer {
        &mut self.renderer
    }

    /// Its device, for a program that draws more than effects with it.
    pub fn device(&self) -> &wgpu::Device {
        &self.device
    }

    /// That device's queue.
    pub fn queue(&self) -> &wgpu::Queue {
        &self.queue
    }

    /// The pixels of a texture of its device that has four bytes to a pixel and can be copied from.
    ///
    /// # Errors
    /// If it is not such a texture, or the device is lost.
    pub fn read_back(&self, picture: &wgpu::Texture) -> Result<Vec<[u8; 4]>, Error> {
        // The largest picture is larger than the largest buffer.
        const STRIP_ROWS: u32 = 2048;
        let can_be_copied = picture.sample_count() == 1 && picture.usage().contains(wgpu::TextureUsages::COPY_SRC);
        if !can_be_copied || !picture.format().has_color_aspect() || picture.format().block_copy_size(None) != Some(4) {
            return Err(Error::ReadBack("it must have four bytes of colour, one sample and the usage COPY_SRC".into()));
        }
        let failed = |cause: &dyn std::error::Error| Error::ReadBack(cause.to_string());
        let (width, height) = (picture.width(), picture.height());
        let stride = (4 * width).next_multiple_of(wgpu::COPY_BYTES_PER_ROW_ALIGNMENT);
        let buffer = self.device.create_buffer(&wgpu::BufferDescriptor {
            label: Some("emberwake read-back"),
            size: u64::from(stride * height.min(STRIP_ROWS)),
            usage: wgpu::BufferUsages::COPY_DST | wgpu::BufferUsages::MAP_READ,
            mapped_at_creation: false,
        });
        let mut pixels = Vec::with_capacity(width as usize * height as usize);
        for y in (0..height).step_by(STRIP_ROWS as usize) {
            let (rows, mut encoder) =
                ((height - y).min(STRIP_ROWS), self.device.create_command_encoder(&Default::default()));
            let layout = wgpu::TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(stride), rows_per_image: None };
            encoder.copy_texture_to_buffer(
                wgpu::TexelCopyTextureInfo { origin: wgpu::Origin3d { x: 0, y, z: 0 }, ..picture.as_image_copy() },
                wgpu::TexelCopyBufferInfo { buffer: &buffer, layout },
                wgpu::Extent3d { width, height: rows, depth_or_array_layers: 1 },
            );
            self.queue.submit([encoder.finish()]);
            // A failure to map shows when the range is asked for. Outside a scope, a lost device would make it a panic.
            let _scope = self.device.push_error_scope(wgpu::ErrorFilter::Validation);
            buffer.map_async(wgpu::MapMode::Read, .., |_| {});
            self.device.poll(wgpu::PollType::wait_indefinitely()).map_err(|cause| failed(&cause))?;
            let bytes = buffer.get_mapped_range(..).map_err(|cause| failed(&cause))?;
            for row in bytes.chunks(stride as usize).take(rows as usize) {
                pixels.extend_from_slice(&row.as_chunks().0[..width as usize]);
            }
            drop(bytes);
            buffer.unmap();
        }
        Ok(pixels)
    }
}
