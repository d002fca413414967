//! The textures of numbers that a view's shaders read, and their bindings.

use emberwake::gpu::{Frame, Shape};
use wgpu::{BindingResource::TextureView, TextureUsages};

use super::{
    Error,
    data_texture::DataTexture,
    layouts::bind_group,
    patience::Patience,
    pipelines::{DEPTH_COPY_FORMAT, Pipelines},
    solos::Solos,
    textures, wgpu,
};

#[derive(Debug)]
pub(crate) struct Data {
    pub frame: DataTexture,
    patience: Patience,
    pub resident: wgpu::TextureView,
    pub depth_copy: wgpu::TextureView,
    pub solos: Solos,
    pub frame_alone: wgpu::BindGroup,
    pub all_three: wgpu::BindGroup,
}

impl Data {
    pub fn new(device: &wgpu::Device, pipelines: &Pipelines, resident: &DataTexture) -> Result<Self, Error> {
        let (frame, depth_copy) = (DataTexture::frame(device, Shape::LEAST), depth_copy(device, [1; 2])?);
        let [frame_alone, all_three] = Self::groups(device, pipelines, [&frame.view, &resident.view, &depth_copy]);
        Ok(Self {
            frame,
            patience: Patience::default(),
            resident: resident.view.clone(),
            depth_copy,
            solos: Solos::new(device),
            frame_alone,
            all_three,
        })
    }

    fn groups(
        device: &wgpu::Device,
        Pipelines { layouts, .. }: &Pipelines,
        views: [&wgpu::TextureView; 3],
    ) -> [wgpu::BindGroup; 2] {
        [
            bind_group(device, &layouts.frame, [TextureView(views[0])]),
            bind_group(device, &layouts.drawing, views.map(TextureView)),
        ]
    }

    pub fn fit(
        &mut self,
        device: &wgpu::Device,
        pipelines: &Pipelines,
        frame: &Frame,
        resident: &DataTexture,
        size: [u32; 2],
    ) -> Result<(), Error> {
        let [needed, held] = [frame.shape, self.frame.shape].map(Shape::rows);
        let frame_fits = !self.patience.has_run_out(held > 2 * needed.max(4)) && needed <= held;
        let depth_fits = frame.plan.depth.is_none() || textures::size_of(&self.depth_copy) == size;
        if !depth_fits {
            self.depth_copy = depth_copy(device, size)?;
        }
        if !frame_fits {
            self.frame = DataTexture::frame(device, frame.shape);
        }
        if !frame_fits || !depth_fits || self.resident != resident.view {
            self.resident = resident.view.clone();
            [self.frame_alone, self.all_three] =
                Self::groups(device, pipelines, [&self.frame.view, &self.resident, &self.depth_copy]);
        }
        Ok(())
    }
}

fn depth_copy(device: &wgpu::Device, size: [u32; 2]) -> Result<wgpu::TextureView, Error> {
    textures::readable(device, size, DEPTH_COPY_FORMAT, TextureUsages::RENDER_ATTACHMENT)
}
