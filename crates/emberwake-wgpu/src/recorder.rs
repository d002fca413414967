//! Carrying out a plan: its passes off screen at once, and its main draws as calls for later.

use emberwake::{
    Area, DrawList,
    gpu::{Draw, Geometry, Patch, Plan, Program, Surface},
};

use crate::{
    Error, Target,
    call::Call,
    layouts::bind_group,
    pictures::Pictures,
    pipelines::{BLUR_FORMAT, Pipelines, State},
    textures::pass_on,
    view::Held,
};

const CLEAR: wgpu::LoadOp<wgpu::Color> = wgpu::LoadOp::Clear(wgpu::Color::TRANSPARENT);

pub(crate) struct Recorder<'r> {
    pub device: &'r wgpu::Device,
    pub queue: &'r wgpu::Queue,
    pub pipelines: &'r mut Pipelines,
    pub pictures: &'r mut Pictures,
    pub list: &'r DrawList<'r>,
    pub plan: &'r Plan,
    pub target: Target,
}

impl Recorder<'_> {
    pub fn record(
        &mut self,
        held: &mut Held,
        encoder: &mut wgpu::CommandEncoder,
        scene_depth: Option<&wgpu::TextureView>,
    ) -> Result<(), Error> {
        let plan = self.plan;
        held.scratch.fit(self.device, &self.pipelines.layouts, self.target, plan)?;
        if let Some((draw, buffer)) = plan.depth.zip(scene_depth) {
            self.copy_depth(held, encoder, &plan.draws[draw], buffer)?;
        }
        for step in &plan.passes {
            let is_color = matches!(step.surface, Surface::Front | Surface::Back);
            let target = if is_color { self.target.of_plates() } else { BLUR_FORMAT.into() };
            let load = if step.clears { CLEAR } else { wgpu::LoadOp::Load };
            let mut pass = pass_on(encoder, held.scratch.surface(step.page, step.surface), load);
            pass.set_viewport(0.0, 0.0, plan.page_size[0] as f32, plan.page_size[1] as f32, 0.0, 1.0);
            pass.set_index_buffer(held.indices.slice(..), wgpu::IndexFormat::Uint16);
            for draw in &plan.draws[step.draws.clone()] {
                let (call, Area { corner, size }) =
                    (self.call(held, draw, target)?, draw.scissor.unwrap_or(Area::of(plan.page_size)));
                pass.set_scissor_rect(corner[0].cast_unsigned(), corner[1].cast_unsigned(), size[0], size[1]);
                call.record(&mut pass, &call.pipeline);
            }
        }
        for draw in &plan.draws[plan.main.clone()] {
            let call = self.call(held, draw, self.target)?;
            held.calls.push(call);
        }
        let captures = plan.draws.iter().filter_map(|draw| draw.capture);
        (held.stats.captures, held.stats.captured_pixels) =
            (captures.clone().count(), captures.map(Area::pixels).sum());
        (held.stats.draw_calls, held.stats.extra_passes) =
            (held.calls.len(), plan.passes.len() + plan.depth.iter().len());
        Ok(())
    }

    fn copy_depth(
        &mut self,
        held: &Held,
        encoder: &mut wgpu::CommandEncoder,
        draw: &Draw,
        buffer: &wgpu::TextureView,
    ) -> Result<(), Error> {
        let (texture, multisampled) = (buffer.texture(), buffer.texture().sample_count() > 1);
        if !texture.format().has_depth_aspect() || !texture.usage().contains(wgpu::TextureUsages::TEXTURE_BINDING) {
            return Err(Error::SceneDepth);
        }
        let (pipeline, layout) =
            (self.pipelines.depth(multisampled)?, &self.pipelines.layouts.unfiltered[usize::from(multisampled)]);
        let groups = [
            Some(held.data.frame_alone.clone()),
            Some(bind_group(self.device, layout, [wgpu::BindingResource::TextureView(buffer)])),
            None,
        ];
        let call = Call { pipeline, groups, draw: draw.clone(), without_backdrop: None };
        let mut pass = pass_on(encoder, &held.data.depth_copy, CLEAR);
        pass.set_index_buffer(held.indices.slice(..), wgpu::IndexFormat::Uint16);
        call.record(&mut pass, &call.pipeline);
        Ok(())
    }

    fn call(&mut self, held: &Held, draw: &Draw, target: Target) -> Result<Call, Error> {
        let state = State::new(target, draw.blending, draw.depth_tested);
        let (pipeline, groups, without_backdrop) = match draw.program {
            Program::Batch(number) => {
                let batch = &self.list.batches()[number];
                let picture = self.pictures.binding(self.device, self.queue, batch)?;
                let pipeline = self.pipelines.drawing(Geometry::of(batch), batch.shader, state)?;
                (pipeline, [Some(held.data.all_three.clone()), Some(picture), None], None)
            }
            Program::Patch(patch, source) => {
                let backdrop = held.scratch.backdrop.as_ref().filter(|_| matches!(patch, Patch::Blend | Patch::Haze));
                let groups = [
                    Some(&held.data.all_three),
                    source.map(|source| held.scratch.source(source)),
                    backdrop.map(|(_, group)| group),
                ];
                let stand_in = (patch == Patch::Blend).then(|| self.pipelines.patch(Patch::Lay, state)).transpose()?;
                (self.pipelines.patch(patch, state)?, groups.map(Option::<&_>::cloned), stand_in)
            }
        };
        Ok(Call { pipeline, groups, draw: draw.clone(), without_backdrop })
    }
}
