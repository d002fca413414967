//! What the plugin needs of a transparent phase.

use bevy::{
    ecs::{schedule::ScheduleLabel, system::ScheduleSystem},
    prelude::*,
    render::{
        Render, RenderSystems,
        render_phase::{DrawFunctionId, DrawFunctions, SortedPhaseItem, ViewRangefinder3d, sort_phase_system},
        sync_world::MainEntity,
    },
};

use super::{
    Piece, any_camera,
    passes::{self, DrawRun, SetAside},
    queue::queue,
};

pub(super) trait Phase: SortedPhaseItem {
    /// Whether each effect is tested at one depth.
    const IS_FLAT: bool;

    /// What it will be sorted by.
    fn key(&self, rangefinder: &ViewRangefinder3d) -> f32;

    /// An item that sorts as `first` does.
    fn starting_with(first: &Piece, entity: (Entity, MainEntity), draw_function: DrawFunctionId) -> Self;
}

/// Off-screen work comes before the transparent pass, and whatever was set aside after it.
pub(super) fn add<P: Phase, Before, After>(
    render_app: &mut SubApp,
    schedule: impl ScheduleLabel + Clone,
    before: impl IntoScheduleConfigs<ScheduleSystem, Before>,
    after: impl IntoScheduleConfigs<ScheduleSystem, After>,
) {
    let Some(draw_functions) = render_app.world().get_resource::<DrawFunctions<P>>() else { return };
    draw_functions.write().add(DrawRun);
    // A condition costs far less than a system that finds nothing to do.
    let queue =
        queue::<P>.run_if(any_camera(|camera| camera.view.stats().draw_calls > 0 && camera.is_flat == P::IS_FLAT));
    render_app
        .init_resource::<SetAside<P>>()
        .add_systems(Render, queue.in_set(RenderSystems::PhaseSort).before(sort_phase_system::<P>))
        .add_systems(Render, passes::put_back::<P>.run_if(SetAside::<P>::holds_any).in_set(RenderSystems::Cleanup))
        .add_systems(schedule.clone(), before.run_if(any_camera(|camera| camera.view.stats().extra_passes > 0)))
        .add_systems(schedule, after.run_if(SetAside::<P>::holds_any));
}
