//! The passes that come before a view is drawn: copying the scene's depth, and working on plates.

use emberwake::{
    gpu::{Draw, Pass},
    render::Area,
};

use super::{Error, call::Call, layouts::bind_group, pipelines::Pipelines, textures::pass_on, view::Held, wgpu};

const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

/// What has yet to be recorded.
#[derive(Debug, Default)]
pub(crate) struct Prepasses {
    pub depth: Option<Draw>,
    pub page_size: [u32; 2],
    pub passes: Vec<Pass>,
    /// Those of all the passes, in order.
    pub calls: Vec<Call>,
}

impl Prepasses {
    pub fn clear(&mut self) {
        self.depth = None;
        self.passes.clear();
        self.calls.clear();
    }
}

impl Held {
    pub fn copy_depth(
        &mut self,
        device: &wgpu::Device,
        pipelines: &mut Pipelines,
        encoder: &mut wgpu::CommandEncoder,
        buffer: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        let Some(draw) = self.prepasses.depth.take() else { return Ok(()) };
        let is_readable = |texture: &wgpu::Texture| {
            texture.format().has_depth_aspect() && texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING)
        };
        let buffer = buffer.filter(|buffer| is_readable(buffer.texture())).ok_or(Error::SceneDepth)?;
        let multisampled = buffer.texture().sample_count() > 1;
        let (pipeline, layout) =
            (pipelines.depth(multisampled)?, &pipelines.layouts.unfiltered[usize::from(multisampled)]);
        let source = bind_group(device, layout, [wgpu::BindingResource::TextureView(buffer)]);
        let groups = [Some(self.data.frame_alone.clone()), Some(source), None];
        let mut pass = pass_on(encoder, &self.data.depth_copy, CLEAR);
        pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
        Call { pipeline, groups, draw, indirect: None, without_backdrop: None }.record(&mut pass);
        Ok(())
    }

    pub fn draw_plates(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let Prepasses { page_size, passes, calls, .. } = &mut self.prepasses;
        let mut calls = calls.drain(..);
        for step in passes.drain(..) {
            let load = if step.clears { CLEAR } else { wgpu::LoadOp::Load };
            let mut pass = pass_on(encoder, self.scratch.surface(step.page, step.surface), load);
            pass.set_viewport(0.0, 0.0, page_size[0] as f32, page_size[1] as f32, 0.0, 1.0);
            pass.set_index_buffer(self.indices.slice(..), wgpu::IndexFormat::Uint16);
            for call in calls.by_ref().take(step.draws.len()) {
                let Area { corner, size } = call.draw.scissor.unwrap_or(Area::of(*page_size));
                pass.set_scissor_rect(corner[0].cast_unsigned(), corner[1].cast_unsigned(), size[0], size[1]);
                call.record(&mut pass);
            }
        }
    }
}
