//! The textures in which a view works on plates, and keeps what it captures.

use emberwake::gpu::{Plan, Surface, roomy_size};
use wgpu::{BindingResource::TextureView, TextureUsages};

use super::{
    Error, Target,
    layouts::{Layouts, bind_group},
    patience::Patience,
    pipelines::BLUR_FORMAT,
    textures, wgpu,
};

#[derive(Debug, Default)]
pub(crate) struct Scratch {
    pages: Vec<Page>,
    pub backdrop: Option<(wgpu::TextureView, wgpu::BindGroup)>,
    patience: Patience,
}

#[derive(Debug)]
struct Page {
    /// In the order of [`Surface`].
    surfaces: [wgpu::TextureView; 4],
    /// For the first three as a source.
    sources: [wgpu::BindGroup; 3],
}

impl Scratch {
    pub fn fit(&mut self, device: &wgpu::Device, layouts: &Layouts, target: Target, plan: &Plan) -> Result<(), Error> {
        let held = self.pages.first().map_or([0; 2], |page| textures::size_of(&page.surfaces[0]));
        let pixels = |pages: usize, [width, height]: [u32; 2]| pages * width as usize * height as usize;
        let is_oversized = pixels(self.pages.len(), held) > 8 * pixels(plan.pages as usize, plan.page_size);
        if self.patience.has_run_out(is_oversized) {
            *self = Self::default();
            return self.fit(device, layouts, target, plan);
        }

        let has_steps = plan.passes.iter().any(|pass| pass.surface != Surface::Front)
            || self.pages.first().is_some_and(|page| textures::size_of(&page.surfaces[1]) == held);
        let grown = |held, needed| roomy_size(held, needed, device.limits().max_texture_dimension_2d);
        let size = grown(held, plan.page_size);
        let step_size = if has_steps { size } else { [1; 2] };
        self.pages.retain(|page| [&page.surfaces[0], &page.surfaces[1]].map(textures::size_of) == [size, step_size]);
        while self.pages.len() < plan.pages as usize {
            let surface = |size, format| textures::readable(device, size, format, TextureUsages::RENDER_ATTACHMENT);
            let color = target.of_plates().format;
            let surfaces = [
                surface(size, color)?,
                surface(step_size, color)?,
                surface(step_size, BLUR_FORMAT)?,
                surface(step_size, BLUR_FORMAT)?,
            ];
            let sources = [[0, 3], [1, 3], [0, 2]]
                .map(|pair| bind_group(device, &layouts.plate, pair.map(|index| TextureView(&surfaces[index]))));
            self.pages.push(Page { surfaces, sources });
        }

        let held = self.backdrop.as_ref().map_or([0; 2], |(view, _)| textures::size_of(view));
        let size = plan.draws.iter().filter_map(|draw| draw.capture).fold(held, |size, area| grown(size, area.size));
        if size != held {
            let view = textures::readable(device, size, target.format, TextureUsages::COPY_DST)?;
            let group = bind_group(device, &layouts.unfiltered[0], [TextureView(&view)]);
            self.backdrop = Some((view, group));
        }
        Ok(())
    }

    pub fn surface(&self, page: u32, surface: Surface) -> &wgpu::TextureView {
        &self.pages[page as usize].surfaces[surface as usize]
    }

    pub fn source(&self, (page, surface): (u32, Surface)) -> &wgpu::BindGroup {
        &self.pages[page as usize].sources[surface as usize]
    }

    pub fn bytes(&self) -> usize {
        let surfaces = self.pages.iter().flat_map(|page| &page.surfaces);
        surfaces.chain(self.backdrop.as_ref().map(|(view, _)| view)).map(textures::bytes_of).sum()
    }
}
