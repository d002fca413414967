//! The textures of numbers that a view's shaders read, and their bindings.

use emberwake::gpu::Frame;
use wgpu::{BindingResource::TextureView, TextureUsages};

use super::{
    Error,
    data_texture::DataTexture,
    layouts::bind_group,
    pipelines::{DEPTH_COPY_FORMAT, Pipelines},
    solos::Solos,
    textures,
    upload::FrameTexture,
    wgpu,
};

#[derive(Debug)]
pub(crate) struct Data {
    pub frame: FrameTexture,
    pub resident: wgpu::TextureView,
    pub depth_copy: wgpu::TextureView,
    pub solos: Solos,
    pub frame_alone: wgpu::BindGroup,
    pub all_three: wgpu::BindGroup,
}

impl Data {
    pub fn new(device: &wgpu::Device, pipelines: &Pipelines, resident: &DataTexture) -> Result<Self, Error> {
        let (frame, depth_copy) = (FrameTexture::new(device, 1), depth_copy(device, [1; 2])?);
        let [frame_alone, all_three] = Self::groups(device, pipelines, [&frame.data.view, &resident.view, &depth_copy]);
        Ok(Self {
            frame,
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
        // The frame texture shrinks only when far too large, so that a wavering load does not remake it.
        let frame_fits = (frame.rows()..=4 * frame.rows().max(8)).contains(&self.frame.data.rows);
        let depth_fits = frame.plan.depth.is_none() || textures::size_of(&self.depth_copy) == size;
        if !depth_fits {
            self.depth_copy = depth_copy(device, size)?;
        }
        if !frame_fits {
            self.frame = FrameTexture::new(device, frame.rows());
        }
        if !frame_fits || !depth_fits || self.resident != resident.view {
            self.resident = resident.view.clone();
            [self.frame_alone, self.all_three] =
                Self::groups(device, pipelines, [&self.frame.data.view, &self.resident, &self.depth_copy]);
        }
        Ok(())
    }
}

fn depth_copy(device: &wgpu::Device, size: [u32; 2]) -> Result<wgpu::TextureView, Error> {
    textures::readable(device, size, DEPTH_COPY_FORMAT, TextureUsages::RENDER_ATTACHMENT)
}
