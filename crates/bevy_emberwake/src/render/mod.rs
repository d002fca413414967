//! Drawing effects in Bevy's transparent phases, with the renderer of `emberwake-wgpu`.
//!
//! A draw list borrows the effects, so each camera's is made and uploaded during extraction, cut into a piece for each
//! effect. Later, the pieces that nothing of the game's comes between become one item of the camera's phase.

mod extract;
mod passes;
mod phase;
#[cfg(feature = "2d")]
mod phase_2d;
#[cfg(feature = "3d")]
mod phase_3d;
mod queue;

use std::{
    ops::Range,
    sync::{Arc, Mutex, PoisonError},
};

use bevy::{
    ecs::entity::EntityHashMap,
    prelude::*,
    render::{
        GpuResourceAppExt, Render, RenderApp, RenderSystems,
        camera::extract_cameras,
        render_resource::CommandEncoder,
        renderer::{RenderDevice, RenderQueue, WgpuWrapper},
    },
};
use emberwake_wgpu::v29::{Renderer, Stats, Target, View};

/// What drawing the effects cost in the last frame, for each camera.
#[derive(Resource, Clone, Debug, Default)]
pub struct EffectStats(Arc<Mutex<EntityHashMap<Stats>>>);

impl EffectStats {
    /// Those of one camera, if it is active. Its `draw_calls` leave out the extra ones that are needed where the game's own
    /// things come between effects.
    pub fn of(&self, camera: Entity) -> Option<Stats> {
        self.lock().get(&camera).copied()
    }

    fn lock(&self) -> std::sync::MutexGuard<'_, EntityHashMap<Stats>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// All that lives on the device. Bevy makes it anew after a lost one.
#[derive(Resource, Deref, DerefMut)]
struct Gpu(WgpuWrapper<Drawing>);

struct Drawing {
    renderer: Renderer,
    /// By each camera's entity in the render world.
    cameras: EntityHashMap<CameraView>,
    /// This frame's uploads, until the render thread takes them.
    uploads: Option<CommandEncoder>,
}

struct CameraView {
    view: View,
    target: Target,
    is_new: bool,
    is_flat: bool,
    is_active: bool,
    /// Back to front, as they are in the list.
    pieces: Vec<Piece>,
    runs: Vec<Run>,
}

/// One effect, or several copies of one that sort alike.
#[derive(Clone, Copy)]
struct Piece {
    key: f32,
    position: Vec3,
    /// What a depth buffer would hold there.
    depth: f32,
}

/// The pieces that make one item of the phase.
struct Run {
    pieces: Range<usize>,
    /// Those of the viewport.
    depths: Range<f32>,
    reads_backdrop: bool,
}

impl FromWorld for Gpu {
    fn from_world(world: &mut World) -> Self {
        let renderer = Renderer::new(world.resource::<RenderDevice>().wgpu_device(), world.resource::<RenderQueue>());
        Self(WgpuWrapper::new(Drawing { renderer, cameras: default(), uploads: None }))
    }
}

fn any_camera(has_work: fn(&CameraView) -> bool) -> impl Fn(Res<Gpu>) -> bool {
    move |gpu| gpu.cameras.values().any(has_work)
}

pub(crate) fn add_to(app: &mut App) {
    let stats = EffectStats::default();
    app.insert_resource(stats.clone());
    let Some(render_app) = app.get_sub_app_mut(RenderApp) else { return };
    render_app
        .insert_resource(stats)
        .init_gpu_resource::<Gpu>()
        .add_systems(ExtractSchedule, extract::extract.after(extract_cameras))
        .add_systems(Render, passes::hand_over_uploads.in_set(RenderSystems::PrepareViews));
    #[cfg(feature = "2d")]
    phase_2d::add_to(render_app);
    #[cfg(feature = "3d")]
    phase_3d::add_to(render_app);
    app.init_resource::<crate::play::HasRenderer>();
}
