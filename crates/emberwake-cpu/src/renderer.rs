//! Drawing a list, stage by stage.

use emberwake::{
    DrawList,
    render::{Area, Plate, Stage},
};
use fearless_simd::Level;

use crate::{Pixmap, plate::Bench, rasteriser::Rasteriser, workers::Workers};

/// The software renderer. Keep it from frame to frame: it holds prepared textures and its working memory.
#[derive(Debug)]
pub struct Renderer {
    rasteriser: Rasteriser,
    bench: Bench,
}

/// Something in a list that only a GPU can draw. The rest of the list was drawn all the same.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum NeedsGpu {
    /// An emitter or a trail has a [`Shader`](emberwake::Shader). It was drawn without it.
    #[error("the software renderer cannot run a WGSL shader; draw this effect on the GPU")]
    Shader,
    /// A texture is one of the game's own on the GPU. What shows it was left out.
    #[error("the software renderer cannot read a texture that lives on the GPU")]
    Texture,
}

impl Default for Renderer {
    fn default() -> Self {
        Self::new()
    }
}

impl Renderer {
    /// A renderer that uses threads when a frame is large enough to gain by them.
    pub fn new() -> Self {
        Self::with_threads(true)
    }

    /// A renderer that stays on the calling thread.
    pub fn single_threaded() -> Self {
        Self::with_threads(false)
    }

    fn with_threads(threaded: bool) -> Self {
        Self { rasteriser: Rasteriser::new(Workers { level: Level::new(), threaded }), bench: Bench::default() }
    }

    /// Draws `list` over what `target` holds. The camera's top-left pixel is the target's.
    ///
    /// # Errors
    /// If the list holds a user's shader or a game's GPU texture.
    pub fn render(&mut self, list: &DrawList, target: &mut Pixmap) -> Result<(), NeedsGpu> {
        self.rasteriser.pictures.forget_dropped();
        list.stages().for_each(|stage| self.draw_stage(list, stage, target));
        list.batches().iter().try_for_each(|batch| match (batch.shader, batch.texture.external()) {
            (Some(_), _) => Err(NeedsGpu::Shader),
            (_, Some(_)) => Err(NeedsGpu::Texture),
            _ => Ok(()),
        })
    }

    /// Draws one of the list's [stages](DrawList::stages), or some batches of one, for a host that blends them itself.
    /// What needs a GPU is passed over as in [`render`](Self::render), but with no error.
    pub fn render_stage(&mut self, list: &DrawList, stage: Stage, target: &mut Pixmap) {
        self.rasteriser.pictures.forget_dropped();
        self.draw_stage(list, stage, target);
    }

    fn draw_stage(&mut self, list: &DrawList, stage: Stage, target: &mut Pixmap) {
        match stage {
            Stage::Direct(batches) => self.rasteriser.draw(list, batches, [0; 2], target),
            Stage::Plate(plate) => self.draw_plate(list, plate, target),
        }
    }

    fn draw_plate(&mut self, list: &DrawList, plate: &Plate, target: &mut Pixmap) {
        // Here a pixel costs far more than a pose, so it pays to find just what the particles cover.
        let (whole, workers) = (Area::of(target.size()), self.rasteriser.workers);
        let area = list
            .covered_by(plate.batches.clone())
            .grown(plate.spread)
            .within(plate.area)
            .within(whole.grown(plate.spread));
        if area.within(whole).pixels() > 0 {
            self.bench.start(area);
            self.rasteriser.draw(list, plate.batches.clone(), area.corner, &mut self.bench.picture);
            plate.steps().for_each(|step| self.bench.apply(step, workers));
            self.bench.lay(plate, target, workers);
        }
    }
}
