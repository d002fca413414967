//! Recording a camera's effects.
//!
//! Nothing can read a target in the middle of a pass on it. So from the first effect that reads its backdrop, the rest of
//! the phase is set aside, the game's own items too, and is drawn in order in passes that follow Bevy's.

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        camera::ExtractedCamera,
        render_phase::{Draw, DrawError, DrawFunctions, SortedRenderPhase, TrackedRenderPass, ViewSortedRenderPhases},
        render_resource::{RenderPassDescriptor, StoreOp},
        renderer::{PendingCommandBuffers, RenderContext, ViewQuery},
        sync_world::MainEntity,
        view::{ExtractedView, ViewDepthTexture, ViewTarget},
    },
};
use emberwake_wgpu::v29::Attachments;

use super::{CameraView, Gpu, Run, phase::Phase};

/// The end of each camera's phase, while it is drawn apart.
#[derive(Resource)]
pub(super) struct SetAside<P: Phase>(EntityHashMap<SortedRenderPhase<P>>);

impl<P: Phase> Default for SetAside<P> {
    fn default() -> Self {
        Self(default())
    }
}

impl<P: Phase> SetAside<P> {
    pub fn holds_any(set_aside: Res<Self>) -> bool {
        !set_aside.0.is_empty()
    }
}

pub(super) struct DrawRun;

impl DrawRun {
    /// A phase knows its items by entity. A run has none, and must not be taken for a mesh that shares one with an effect.
    pub fn name_of(run: usize) -> (Entity, MainEntity) {
        (Entity::from_raw_u32(run as u32).unwrap_or(Entity::PLACEHOLDER), Entity::PLACEHOLDER.into())
    }
}

impl CameraView {
    fn run_of<P: Phase>(&self, item: &P, draw_functions: &DrawFunctions<P>) -> Option<&Run> {
        let is_ours = draw_functions.read().get_id::<DrawRun>() == Some(item.draw_function());
        self.runs.get(item.entity().index_u32() as usize).filter(|_| is_ours)
    }
}

impl<P: Phase> Draw<P> for DrawRun {
    fn draw<'w>(
        &mut self,
        world: &'w World,
        pass: &mut TrackedRenderPass<'w>,
        camera: Entity,
        item: &P,
    ) -> Result<(), DrawError> {
        let own = world.resource::<Gpu>().cameras.get(&camera).ok_or(DrawError::ViewEntityNotFound)?;
        let extracted = world.get::<ExtractedView>(camera).ok_or(DrawError::ViewEntityNotFound)?;
        let Some(run) = own.runs.get(item.entity().index_u32() as usize) else { return Ok(()) };
        let [x, y, width, height] = extracted.viewport.as_vec4().to_array();
        if P::IS_FLAT {
            pass.set_viewport(x, y, width, height, run.depths.start, run.depths.end);
        }
        own.view.draw_pieces(pass.wgpu_pass(), run.pieces.clone());
        if P::IS_FLAT {
            let viewport = world.get::<ExtractedCamera>(camera).and_then(|camera| camera.viewport.as_ref());
            let depths = viewport.map_or(0.0..1.0, |viewport| viewport.depth.clone());
            pass.set_viewport(x, y, width, height, depths.start, depths.end);
        }
        Ok(())
    }
}

/// Finishing an encoder is work that the game's own thread need not wait for.
pub(super) fn hand_over_uploads(mut gpu: ResMut<Gpu>, mut pending: ResMut<PendingCommandBuffers>) {
    pending.push(gpu.uploads.take().map(|encoder| encoder.finish()));
}

#[cfg(feature = "3d")]
pub(super) fn ask_for_readable_depth(gpu: Res<Gpu>, mut cameras: Query<(Entity, &mut Camera3d)>) {
    use bevy::render::render_resource::TextureUsages;

    for (entity, mut camera) in &mut cameras {
        if gpu.cameras.get(&entity).is_some_and(|own| own.view.needs_scene_depth()) {
            let usages = TextureUsages::from(camera.depth_texture_usages) | TextureUsages::TEXTURE_BINDING;
            camera.depth_texture_usages = usages.into();
        }
    }
}

pub(super) fn before<P: Phase>(
    view: ViewQuery<(&ExtractedView, &ViewDepthTexture)>,
    mut gpu: ResMut<Gpu>,
    (mut phases, mut set_aside): (ResMut<ViewSortedRenderPhases<P>>, ResMut<SetAside<P>>),
    draw_functions: Res<DrawFunctions<P>>,
    mut context: RenderContext,
) {
    let (camera, (extracted, depth), drawing) = (view.entity(), view.into_inner(), &mut *gpu.0);
    let Some(own) = drawing.cameras.get_mut(&camera) else { return };
    if own.view.stats().extra_passes > 0 {
        own.view.set_scene_depth(own.view.needs_scene_depth().then_some(&*depth.texture));
        if let Err(cause) = drawing.renderer.draw_off_screen(&mut own.view, context.command_encoder()) {
            error_once!("effects could not be drawn: {cause}");
        }
        own.view.set_scene_depth(None);
    }
    let reads_backdrop = |item: &P| own.run_of(item, &draw_functions).is_some_and(|run| run.reads_backdrop);
    if own.view.reads_backdrop()
        && let Some(phase) = phases.get_mut(&extracted.retained_view_entity)
        && let Some(first) = phase.items.values().position(reads_backdrop)
    {
        set_aside.0.insert(camera, SortedRenderPhase { items: phase.items.split_off(first), ..default() });
    }
}

pub(super) fn after<P: Phase>(
    world: &World,
    view: ViewQuery<(&ExtractedCamera, &ViewTarget, &ViewDepthTexture)>,
    (gpu, set_aside, draw_functions): (Res<Gpu>, Res<SetAside<P>>, Res<DrawFunctions<P>>),
    mut context: RenderContext,
) {
    let (camera, (extracted, target, depth)) = (view.entity(), view.into_inner());
    let Some((rest, own)) = set_aside.0.get(&camera).zip(gpu.cameras.get(&camera)) else { return };
    let reader_at = |index: usize| own.run_of(&rest.items[index], &draw_functions).filter(|run| run.reads_backdrop);
    let mut next = 0;
    while next < rest.items.len() {
        let color = target.get_color_attachment();
        let start = next;
        next += 1;
        if let Some(run) = reader_at(start) {
            let attachments =
                Attachments { color: color.view, resolve: color.resolve_target, depth: Some(depth.view()) };
            let (encoder, pieces, depths) = (context.command_encoder(), run.pieces.clone(), run.depths.clone());
            if let Err(cause) = own.view.render_pieces(encoder, attachments, pieces, depths) {
                error_once!("effects could not be drawn: {cause}");
            }
            continue;
        }
        next = (next..rest.items.len()).find(|index| reader_at(*index).is_some()).unwrap_or(rest.items.len());
        let mut pass = context.begin_tracked_render_pass(RenderPassDescriptor {
            label: Some("emberwake, in front of a backdrop's reader"),
            color_attachments: &[Some(color)],
            depth_stencil_attachment: Some(depth.get_attachment(StoreOp::Store)),
            ..default()
        });
        extracted.viewport.iter().for_each(|viewport| pass.set_camera_viewport(viewport));
        if let Err(cause) = rest.render_range(&mut pass, world, camera, start..next) {
            error_once!("the transparent phase could not be drawn: {cause}");
        }
    }
}

/// A phase keeps most of its items from one frame to the next.
pub(super) fn put_back<P: Phase>(
    views: Query<&ExtractedView>,
    mut phases: ResMut<ViewSortedRenderPhases<P>>,
    mut set_aside: ResMut<SetAside<P>>,
) {
    for (camera, rest) in set_aside.0.drain() {
        if let Some(phase) = views.get(camera).ok().and_then(|view| phases.get_mut(&view.retained_view_entity)) {
            phase.items.extend(rest.items);
        }
    }
}
