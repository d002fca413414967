//! The transparent phase of a `Camera2d`.

use bevy::{
    core_pipeline::{
        Core2d, Core2dSystems,
        core_2d::{Transparent2d, main_opaque_pass_2d, main_transparent_pass_2d},
    },
    math::FloatOrd,
    prelude::*,
    render::{
        render_phase::{DrawFunctionId, PhaseItemExtraIndex, ViewRangefinder3d},
        render_resource::CachedRenderPipelineId,
        sync_world::MainEntity,
    },
};

use super::{
    Piece, passes,
    phase::{self, Phase},
};

impl Phase for Transparent2d {
    const IS_FLAT: bool = true;

    fn key(&self, _: &ViewRangefinder3d) -> f32 {
        self.sort_key.0
    }

    fn starting_with(first: &Piece, entity: (Entity, MainEntity), draw_function: DrawFunctionId) -> Self {
        Self {
            sort_key: FloatOrd(first.key),
            entity,
            pipeline: CachedRenderPipelineId::INVALID,
            draw_function,
            batch_range: 0..1,
            extracted_index: usize::MAX,
            extra_index: PhaseItemExtraIndex::None,
            indexed: true,
        }
    }
}

pub(super) fn add_to(render_app: &mut SubApp) {
    let before = passes::before::<Transparent2d>.after(main_opaque_pass_2d).before(main_transparent_pass_2d);
    let after = passes::after::<Transparent2d>.after(main_transparent_pass_2d);
    let set = Core2dSystems::MainPass;
    phase::add::<Transparent2d, _, _>(render_app, Core2d, before.in_set(set.clone()), after.in_set(set));
}
