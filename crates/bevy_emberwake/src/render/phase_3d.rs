//! The transparent phase of a `Camera3d`.

use bevy::{
    core_pipeline::{
        Core3d, Core3dSystems,
        core_3d::{Transparent3d, TransparentSortingInfo3d, main_opaque_pass_3d, main_transparent_pass_3d},
        oit::resolve::node::oit_resolve,
    },
    prelude::*,
    render::{
        Render, RenderSystems,
        render_phase::{DrawFunctionId, PhaseItemExtraIndex, ViewRangefinder3d},
        render_resource::CachedRenderPipelineId,
        sync_world::MainEntity,
    },
};

use super::{
    Piece, any_camera, passes,
    phase::{self, Phase},
};

impl Phase for Transparent3d {
    const IS_FLAT: bool = false;

    fn key(&self, rangefinder: &ViewRangefinder3d) -> f32 {
        self.sorting_info.sort_distance(rangefinder)
    }

    fn starting_with(first: &Piece, entity: (Entity, MainEntity), draw_function: DrawFunctionId) -> Self {
        Self {
            sorting_info: TransparentSortingInfo3d::Sorted { mesh_center: first.position, depth_bias: 0.0 },
            distance: first.key,
            pipeline: CachedRenderPipelineId::INVALID,
            entity,
            draw_function,
            batch_range: 0..1,
            extra_index: PhaseItemExtraIndex::None,
            indexed: true,
        }
    }
}

pub(super) fn add_to(render_app: &mut SubApp) {
    let before = passes::before::<Transparent3d>.after(main_opaque_pass_3d).before(main_transparent_pass_3d);
    let after = passes::after::<Transparent3d>.after(main_transparent_pass_3d).before(oit_resolve);
    let set = Core3dSystems::MainPass;
    phase::add::<Transparent3d, _, _>(render_app, Core3d, before.in_set(set.clone()), after.in_set(set));
    let ask = passes::ask_for_readable_depth.run_if(any_camera(|camera| camera.view.needs_scene_depth()));
    render_app.add_systems(Render, ask.in_set(RenderSystems::PrepareViews));
}
