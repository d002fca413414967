//! One draw, with everything that it binds.

use emberwake::gpu::{Draw, Program};

use super::wgpu;

#[derive(Debug)]
pub(crate) struct Call {
    pub pipeline: wgpu::RenderPipeline,
    pub groups: [Option<wgpu::BindGroup>; 3],
    pub draw: Draw,
    /// Where the GPU has left the draw's arguments, if it counts them itself.
    pub indirect: Option<(wgpu::Buffer, u64)>,
    /// For one that reads the backdrop: what stands in for it where there is none, if anything does.
    pub without_backdrop: Option<wgpu::RenderPipeline>,
}

impl Call {
    pub fn reads_backdrop(&self) -> bool {
        matches!(self.draw.program, Program::Patch(..)) && self.groups[2].is_some()
    }

    pub fn record(&self, pass: &mut wgpu::RenderPass) {
        self.record_part(pass, &self.pipeline, &self.draw);
    }

    pub fn record_part(&self, pass: &mut wgpu::RenderPass, pipeline: &wgpu::RenderPipeline, part: &Draw) {
        pass.set_pipeline(pipeline);
        for (index, group) in (0..).zip(self.groups.iter().flatten()) {
            pass.set_bind_group(index, group, &[]);
        }
        match &self.indirect {
            // No cut runs through a solo, so the part is the whole.
            Some((buffer, offset)) => pass.draw_indexed_indirect(buffer, *offset),
            None => pass.draw_indexed(part.indices.clone(), 0, part.instances.clone()),
        }
    }
}
