//! From the draws of a plan to calls, which need nothing more of the list.

use emberwake::{
    DrawList,
    gpu::{Draw, Geometry, Patch, Plan, Program, Shortcuts, Surface},
    render::Area,
};

use super::{
    Error, Target,
    call::Call,
    pictures::Pictures,
    pipelines::{BLUR_FORMAT, Pipelines, State},
    solos::DRAW_BYTES,
    view::Held,
    wgpu,
};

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
    pub fn record(&mut self, held: &mut Held) -> Result<(), Error> {
        let plan = self.plan;
        held.scratch.fit(self.device, &self.pipelines.layouts, self.target, plan)?;
        held.prepasses.depth = plan.depth.map(|draw| plan.draws[draw].clone());
        held.prepasses.page_size = plan.page_size;
        for step in &plan.passes {
            let is_color = matches!(step.surface, Surface::Front | Surface::Back);
            let target = if is_color { self.target.of_plates() } else { BLUR_FORMAT.into() };
            for draw in &plan.draws[step.draws.clone()] {
                let call = self.call(held, draw, target)?;
                held.prepasses.calls.push(call);
            }
            held.prepasses.passes.push(step.clone());
        }
        held.cuts.copy_from(&plan.cuts);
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

    fn call(&mut self, held: &Held, draw: &Draw, target: Target) -> Result<Call, Error> {
        let state = State::new(target, draw.blending, draw.depth_tested);
        let mut indirect = None;
        let (pipeline, groups, without_backdrop) = match draw.program {
            Program::Batch(number) => {
                let batch = &self.list.batches()[number];
                let picture = self.pictures.binding(self.device, self.queue, batch)?;
                // A plate has no depth buffer, so there the shader does the hiding.
                let hides_itself = draw.scissor.is_some() && self.plan.depth.is_some();
                let solo = batch.solo().map(|number| held.data.solos.groups[number].clone());
                if let Some(number) = batch.solo().filter(|_| draw.is_counted) {
                    indirect = held.data.solos.draws.clone().map(|draws| (draws, number as u64 * DRAW_BYTES));
                }
                let shortcuts = Shortcuts { is_plain: batch.is_plain() && !hides_itself, is_solo: solo.is_some() };
                let pipeline = match shortcuts.is_plain || shortcuts.is_solo {
                    true => self.pipelines.shortcut(shortcuts, state)?,
                    false => self.pipelines.drawing(Geometry::of(batch), batch.shader, state)?,
                };
                (pipeline, [Some(held.data.all_three.clone()), Some(picture), solo], None)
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
        Ok(Call { pipeline, groups, draw: draw.clone(), indirect, without_backdrop })
    }
}
