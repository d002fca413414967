//! Putting a camera's effects into its transparent phase, in as few items as keeps them in order among the game's own.

use bevy::{
    core_pipeline::core_2d::{AlphaMask2d, Opaque2d},
    prelude::*,
    render::{
        render_phase::{DrawFunctions, ViewBinnedRenderPhases, ViewSortedRenderPhases},
        view::ExtractedView,
    },
};

use super::{CameraView, Gpu, Run, passes::DrawRun, phase::Phase};

/// Puts an effect in front of a mesh at the same z, whose depth the GPU may round another way.
const NUDGE: f32 = f32::EPSILON;

type Solid2d<'w> = (Res<'w, ViewBinnedRenderPhases<Opaque2d>>, Res<'w, ViewBinnedRenderPhases<AlphaMask2d>>);

pub(super) fn queue<P: Phase>(
    views: Query<&ExtractedView>,
    mut gpu: ResMut<Gpu>,
    (mut phases, draw_functions): (ResMut<ViewSortedRenderPhases<P>>, Res<DrawFunctions<P>>),
    (opaque, masked): Solid2d,
    mut starts: Local<Vec<bool>>,
) {
    for (&entity, CameraView { view, pieces, runs, .. }) in &mut gpu.cameras {
        let Ok(extracted) = views.get(entity) else { continue };
        let (id, rangefinder) = (&extracted.retained_view_entity, extracted.rangefinder3d());
        let Some(phase) = phases.get_mut(id) else { continue };
        runs.clear();
        if view.stats().draw_calls == 0 {
            continue;
        }

        // A 2D mesh that is not transparent hides by depth, and then effects of two depths cannot share a draw.
        let has_solids = opaque.get(id).is_some_and(|phase| !phase.is_empty())
            || masked.get(id).is_some_and(|phase| !phase.is_empty());
        starts.clear();
        starts.push(true);
        starts.extend(pieces.array_windows().map(|[one, next]| has_solids && one.key != next.key));
        starts.push(true);
        for key in phase.items.values().map(|item| item.key(&rangefinder)) {
            starts[pieces.partition_point(|piece| piece.key < key)] = true;
        }

        let (draw_function, mut start) = (draw_functions.read().id::<DrawRun>(), 0);
        for end in (1..=pieces.len()).filter(|end| starts[*end]) {
            let (first, pieces) = (&pieces[start], std::mem::replace(&mut start, end)..end);
            let depth = (first.depth + NUDGE).min(1.0);
            phase.add_transient(P::starting_with(first, DrawRun::name_of(runs.len()), draw_function));
            runs.push(Run {
                depths: if P::IS_FLAT { depth..depth } else { 0.0..1.0 },
                reads_backdrop: view.pieces_read_backdrop(pieces.clone()),
                pieces,
            });
        }
    }
}
