//! Uploading a frame and recording its draws.

use emberwake::{
    DrawList,
    gpu::{self, Draw, Frame, Packer, Texel},
};
use wgpu::{BindingResource::TextureView, TextureUsages, util::DeviceExt};

use crate::{
    Error, Target,
    data_texture::DataTexture,
    pictures::Pictures,
    pipelines::{Pipelines, bind_group},
};

/// Draws one list in each submission: [`prepare`](Self::prepare) before the render pass, and [`draw`](Self::draw) in it.
///
/// For several cameras in one submission, use a renderer for each. After a lost device, make a new one.
#[derive(Debug)]
pub struct Renderer {
    device: wgpu::Device,
    queue: wgpu::Queue,
    pipelines: Pipelines,
    pictures: Pictures,
    indices: wgpu::Buffer,
    packer: Packer,
    data: Data,
    calls: Vec<(wgpu::RenderPipeline, wgpu::BindGroup, Draw)>,
    uploaded_bytes: usize,
}

/// What the last prepared frame cost.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stats {
    /// Draw calls in the caller's pass.
    pub draw_calls: usize,
    /// Bytes sent to the GPU, pictures aside.
    pub uploaded_bytes: usize,
    /// Bytes of GPU memory held, pictures aside.
    pub held_bytes: usize,
}

impl Renderer {
    /// A renderer for passes that draw into `target`: a colour format, or a [`Target`] with a depth buffer.
    pub fn new(device: &wgpu::Device, queue: &wgpu::Queue, target: impl Into<Target>) -> Self {
        let pipelines = Pipelines::new(device, target.into());
        let indices = device.create_buffer_init(&wgpu::util::BufferInitDescriptor {
            label: Some("emberwake quads"),
            contents: bytemuck::cast_slice(&gpu::quad_indices()),
            usage: wgpu::BufferUsages::INDEX,
        });
        Self {
            device: device.clone(),
            queue: queue.clone(),
            pictures: Pictures::new(device, pipelines.picture_layout.clone()),
            data: Data::new(device, &pipelines, frame_texture(device, 1), resident_texture(device, 1)),
            pipelines,
            indices,
            packer: Packer::default(),
            calls: Vec::new(),
            uploaded_bytes: 0,
        }
    }

    /// Uploads what is new in `list`. Submit `encoder` before the next call: each frame builds on the last.
    ///
    /// # Errors
    /// If a picture or the particles in view do not fit the device. Nothing is then drawn, until a list does fit.
    pub fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder, list: &DrawList) -> Result<(), Error> {
        self.calls.clear();
        self.pictures.begin_frame();
        let frame = self.packer.pack(list)?;
        self.data.resize(&self.device, encoder, &self.pipelines, frame);
        self.uploaded_bytes = 0;
        if frame.draws.is_empty() && frame.runs == 0 {
            return Ok(());
        }
        self.data.frame.write(&self.queue, &frame.texels);
        self.data.scatter(encoder, &self.pipelines, frame);
        self.uploaded_bytes = size_of_val(frame.texels.as_slice());

        for (batch, draw) in list.batches().iter().zip(&frame.draws) {
            let picture =
                self.pictures.binding(&self.device, &self.queue, batch.texture).inspect_err(|_| self.calls.clear())?;
            self.calls.push((self.pipelines.for_batch(batch).clone(), picture.clone(), draw.clone()));
        }
        Ok(())
    }

    /// Draws the prepared list over the whole viewport of `pass`. It sets the pipeline, the index buffer, and bind
    /// groups 0 and 1.
    pub fn draw(&self, pass: &mut wgpu::RenderPass) {
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        pass.set_bind_group(0, &self.data.for_drawing, &[]);
        for (pipeline, picture, draw) in &self.calls {
            pass.set_pipeline(pipeline);
            pass.set_bind_group(1, picture, &[]);
            pass.draw_indexed(draw.indices.clone(), 0, draw.instances.clone());
        }
    }

    /// What the last prepared frame cost.
    pub fn stats(&self) -> Stats {
        let held_bytes = (self.data.frame.texels() + self.data.resident.texels()) * size_of::<Texel>();
        Stats { draw_calls: self.calls.len(), uploaded_bytes: self.uploaded_bytes, held_bytes }
    }
}

/// The two data textures, and the shaders' bindings of them.
#[derive(Debug)]
struct Data {
    frame: DataTexture,
    resident: DataTexture,
    for_scatter: wgpu::BindGroup,
    for_drawing: wgpu::BindGroup,
}

fn frame_texture(device: &wgpu::Device, rows: u32) -> DataTexture {
    DataTexture::new(device, "emberwake frame", rows, TextureUsages::empty())
}

fn resident_texture(device: &wgpu::Device, rows: u32) -> DataTexture {
    DataTexture::new(device, "emberwake resident", rows, TextureUsages::RENDER_ATTACHMENT | TextureUsages::COPY_SRC)
}

impl Data {
    fn new(device: &wgpu::Device, pipelines: &Pipelines, frame: DataTexture, resident: DataTexture) -> Self {
        let both = [TextureView(&frame.view), TextureView(&resident.view)];
        let for_drawing = bind_group(device, &pipelines.draw_layout, both);
        let for_scatter = bind_group(device, &pipelines.scatter_layout, [TextureView(&frame.view)]);
        Self { frame, resident, for_scatter, for_drawing }
    }

    fn resize(
        &mut self,
        device: &wgpu::Device,
        encoder: &mut wgpu::CommandEncoder,
        pipelines: &Pipelines,
        frame: &Frame,
    ) {
        // The frame texture shrinks only when far too large, so that a wavering load does not remake it.
        let frame_fits = (frame.rows()..=8 * frame.rows().max(4)).contains(&self.frame.rows);
        let resident_fits = frame.resident_rows == self.resident.rows;
        if frame_fits && resident_fits {
            return;
        }
        let (mut new_frame, mut new_resident) = (self.frame.clone(), self.resident.clone());
        if !frame_fits {
            new_frame = frame_texture(device, frame.rows());
        }
        if !resident_fits {
            new_resident = resident_texture(device, frame.resident_rows);
            new_resident.copy_from(encoder, &self.resident);
        }
        *self = Self::new(device, pipelines, new_frame, new_resident);
    }

    fn scatter(&self, encoder: &mut wgpu::CommandEncoder, pipelines: &Pipelines, frame: &Frame) {
        for &layer in &frame.scattered_layers {
            let mut pass = encoder.begin_render_pass(&wgpu::RenderPassDescriptor {
                label: Some("emberwake scatter"),
                color_attachments: &[Some(wgpu::RenderPassColorAttachment {
                    view: &self.resident.targets[layer as usize],
                    depth_slice: None,
                    resolve_target: None,
                    ops: wgpu::Operations { load: wgpu::LoadOp::Load, store: wgpu::StoreOp::Store },
                })],
                ..Default::default()
            });
            pass.set_pipeline(&pipelines.scatter);
            pass.set_bind_group(0, &self.for_scatter, &[]);
            pass.draw(4 * layer..4 * layer + 4, 0..frame.runs);
        }
    }
}
