//! From a list's stages to passes and draws.

use std::ops::Range;

use super::{
    Draw, Host, OutOfRoom, Pass, Patch, Plan, Program, Surface, Texel, UNWHITEN, WHITEN,
    cuts::Cut,
    layout::{self, Canvas},
    pages::{Pages, Slot},
    patch::{PATCH_TEXELS, PatchRecord},
};
use crate::{
    BlendMode, Blending, DrawList,
    render::{Area, Plate, Stage},
};

#[derive(Debug, Default)]
pub(super) struct Planner {
    pages: Pages,
    /// Two texels for each batch, in the list's order.
    pub batches: Vec<Texel>,
    pub patches: Vec<Texel>,
    /// For each batch: its own main draws or, if it is on a plate, the empty range after those of the plate.
    main_draws: Vec<Range<usize>>,
}

/// What draws a batch.
#[derive(Debug)]
pub(super) struct Quads {
    pub indices: Range<u32>,
    pub instances: Range<u32>,
    pub is_counted: bool,
}

struct Job<'j> {
    list: &'j DrawList<'j>,
    quads: &'j [Quads],
    pages: &'j Pages,
    reads_depth: bool,
    batches: &'j mut [Texel],
    patches: &'j mut Vec<Texel>,
    main_draws: &'j mut Vec<Range<usize>>,
    plan: &'j mut Plan,
}

impl Planner {
    pub fn plan(
        &mut self,
        list: &DrawList,
        quads: &[Quads],
        host: Host,
        has_softness: bool,
        plan: &mut Plan,
    ) -> Result<(), OutOfRoom> {
        self.pages.arrange(list, host.largest_side)?;
        self.batches.resize(2 * quads.len(), [0; 4]);
        self.patches.clear();
        self.main_draws.clear();
        plan.passes.clear();
        plan.draws.clear();
        (plan.pages, plan.page_size, plan.depth) = (self.pages.count, self.pages.size, None);

        let wants_depth =
            list.camera().has_depth() && (has_softness || list.plates().iter().any(|plate| plate.depth.is_some()));
        let depth_corner = host.depth_corner.filter(|_| wants_depth);
        let Self { pages, batches, patches, main_draws } = self;
        let reads_depth = depth_corner.is_some();
        let mut job = Job { list, quads, pages, reads_depth, batches, patches, main_draws, plan };
        depth_corner.into_iter().for_each(|corner| job.read_depth(corner));
        for plates in pages.order.chunk_by(|a, b| pages.slots[*a].page == pages.slots[*b].page) {
            job.fill_page(plates);
        }
        job.draw_picture(host.is_opaque);
        Ok(())
    }

    /// Where a cut falls that came after so many `batches`: after the last of them, or after only some of its `quads`.
    pub fn cut(&self, batches: usize, quads: Option<u32>) -> Cut {
        let draws = batches.checked_sub(1).map_or(0..0, |last| self.main_draws[last].clone());
        Cut { shared: if quads.is_some() { draws } else { draws.end..draws.end }, quads: quads.unwrap_or(0) }
    }
}

impl Job<'_> {
    fn read_depth(&mut self, corner: [u32; 2]) {
        let (camera, mut numbers) = (self.list.camera(), [[0.0; 4]; 4]);
        numbers[0] = [camera.depth[0], camera.depth[1], f32::from(u8::from(camera.is_perspective())), 0.0];
        let (area, target_size) = (Area::of(camera.size()), camera.size());
        let source = Area { corner: corner.map(u32::cast_signed), ..area };
        self.plan.depth = Some(self.plan.draws.len());
        self.patch(Patch::Depth, None, None, PatchRecord { area, target_size, depth: 0.0, source, numbers });
    }

    /// Draws a page's plates, and then takes the first step of all of them, the second, and so on.
    fn fill_page(&mut self, plates: &[usize]) {
        let (list, pages) = (self.list, self.pages);
        let (page, size) = (pages.slots[plates[0]].page, pages.size);
        let plates = || plates.iter().map(|plate| (&list.plates()[*plate], &pages.slots[*plate]));
        self.pass(page, Surface::Front, true, |job| {
            plates().for_each(|(plate, slot)| job.draw_batches(plate.batches.clone(), Some(slot), false));
        });
        for number in 0..plates().map(|(plate, _)| plate.steps().count()).max().unwrap_or(0) {
            let steps = || plates().filter_map(|(plate, slot)| Some((plate.steps().nth(number)?, slot)));
            let (from, to) = (after(number), after(number + 1));
            for (patch, source, target, axis) in [
                (Patch::BlurDown, from, Surface::HalfBlurred, 1),
                (Patch::BlurAcross, Surface::HalfBlurred, Surface::Blurred, 0),
            ] {
                let blurs =
                    steps().filter_map(|(step, slot)| Some(PatchRecord::blur(slot, size, step.kernel()?, axis)));
                self.pass(page, target, false, |job| job.patches(patch, Some((page, source)), blurs));
            }
            let records = steps().map(|(step, slot)| PatchRecord::step(slot, size, step));
            self.pass(page, to, false, |job| job.patches(Patch::Step, Some((page, from)), records));
        }
    }

    fn draw_picture(&mut self, is_opaque: bool) {
        let (first, mut slots) = (self.plan.draws.len(), self.pages.slots.iter());
        for stage in self.list.stages() {
            match stage {
                Stage::Direct(batches) => {
                    for batch in batches {
                        let start = self.plan.draws.len() - first;
                        self.draw_batches(batch..batch + 1, None, is_opaque);
                        self.main_draws.push(start..self.plan.draws.len() - first);
                    }
                }
                Stage::Plate(plate) => {
                    slots.next().into_iter().for_each(|slot| self.lay(plate, slot, is_opaque));
                    let end = self.plan.draws.len() - first;
                    self.main_draws.resize(plate.batches.end, end..end);
                }
            }
        }
        self.plan.main = first..self.plan.draws.len();
    }

    fn draw_batches(&mut self, numbers: Range<usize>, slot: Option<&Slot>, is_opaque: bool) {
        let (list, picture) = (self.list, self.list.camera().size());
        let canvas = match slot {
            Some(slot) => Canvas {
                shift: [0, 1].map(|axis| slot.corner[axis].cast_signed() - slot.area.corner[axis]),
                size: self.pages.size,
                is_plate: true,
                reads_depth: self.reads_depth,
            },
            None => Canvas { shift: [0; 2], size: picture, is_plate: false, reads_depth: self.reads_depth },
        };
        let (first, scissor) = (self.plan.draws.len(), slot.map(Slot::on_page));
        for number in numbers {
            let (batch, Quads { indices, instances, is_counted }) = (&list.batches()[number], &self.quads[number]);
            self.batches[2 * number..][..2].copy_from_slice(&layout::batch_texels(batch, list.camera(), &canvas));
            let area = || scissor.unwrap_or_else(|| list.area_of(batch).within(Area::of(picture)));
            self.exactly(batch.blend_mode, is_opaque, area, canvas.size, |job| {
                job.plan.draws.push(Draw {
                    program: Program::Batch(number),
                    blending: Some(batch.blend_mode.blending()),
                    depth_tested: batch.depth_tested && slot.is_none(),
                    indices: indices.clone(),
                    instances: instances.clone(),
                    is_counted: *is_counted,
                    scissor: None,
                    capture: None,
                });
            });
        }
        self.plan.draws[first..].iter_mut().for_each(|draw| draw.scissor = scissor);
    }

    /// Has `draw` blend exactly, which in one mode takes more than its own blend state.
    fn exactly(
        &mut self,
        mode: BlendMode,
        is_opaque: bool,
        area: impl FnOnce() -> Area,
        target_size: [u32; 2],
        draw: impl FnOnce(&mut Self),
    ) {
        if mode != BlendMode::Multiply || is_opaque {
            return draw(self);
        }
        let record = PatchRecord { area: area(), target_size, ..Default::default() };
        self.patch(Patch::White, None, Some(WHITEN), record);
        draw(self);
        self.patch(Patch::White, None, Some(UNWHITEN), record);
    }

    fn lay(&mut self, plate: &Plate, slot: &Slot, is_opaque: bool) {
        let (camera, source) = (self.list.camera(), Some((slot.page, after(plate.steps().count()))));
        // Unless its pixels were hidden one by one as they were drawn, the whole plate is tested at one depth.
        let depth =
            plate.depth.filter(|_| !self.reads_depth).map(|z| camera.depth_at(camera.lens.nearest(z)).clamp(0.0, 1.0));
        let mut record = PatchRecord::laying(plate, slot, camera.size(), depth.unwrap_or(0.0));
        record.numbers[3][3] = plate.depth.filter(|_| self.reads_depth).unwrap_or(0.0);
        let mut capture = plate.backdrop(camera.size());
        let mut draw = |job: &mut Self, patch, blending| {
            let draw = job.patch(patch, source, blending, record);
            (draw.depth_tested, draw.capture) = (depth.is_some(), capture.take());
        };
        if plate.haze.is_some() {
            draw(self, Patch::Haze, None);
        }
        if plate.opacity > 0.0 {
            let patch = if plate.blend_mode.reads_backdrop() { Patch::Blend } else { Patch::Lay };
            self.exactly(
                plate.blend_mode,
                is_opaque,
                || slot.area,
                camera.size(),
                |job| {
                    draw(job, patch, Some(plate.blend_mode.blending()));
                },
            );
        }
    }

    fn pass(&mut self, page: u32, surface: Surface, clears: bool, draw: impl FnOnce(&mut Self)) {
        let first = self.plan.draws.len();
        draw(self);
        if self.plan.draws.len() > first {
            self.plan.passes.push(Pass { page, surface, clears, draws: first..self.plan.draws.len() });
        }
    }

    fn patch(
        &mut self,
        patch: Patch,
        source: Option<(u32, Surface)>,
        blending: Option<Blending>,
        record: PatchRecord,
    ) -> &mut Draw {
        let number = (self.patches.len() / PATCH_TEXELS) as u32;
        self.patches.extend(record.texels());
        let (program, instances) = (Program::Patch(patch, source), number..number + 1);
        self.plan.draws.push_mut(Draw {
            program,
            blending,
            depth_tested: false,
            indices: 0..6,
            instances,
            is_counted: false,
            scissor: None,
            capture: None,
        })
    }

    /// As one draw.
    fn patches(
        &mut self,
        patch: Patch,
        source: Option<(u32, Surface)>,
        mut records: impl Iterator<Item = PatchRecord>,
    ) {
        let Some(first) = records.next() else { return };
        let number = self.plan.draws.len();
        self.patch(patch, source, None, first);
        self.patches.extend(records.flat_map(|record| record.texels()));
        self.plan.draws[number].instances.end = (self.patches.len() / PATCH_TEXELS) as u32;
    }
}

/// Where a plate is after so many steps.
fn after(steps: usize) -> Surface {
    if steps.is_multiple_of(2) { Surface::Front } else { Surface::Back }
}
