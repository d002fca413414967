//! From the effects that each camera sees to a list, uploaded.

use bevy::{
    camera::{
        CompositingSpace,
        visibility::{RenderLayers, VisibilityRange, VisibleEntityRanges},
    },
    ecs::{query::QueryData, system::SystemParam},
    prelude::*,
    render::{
        Extract,
        camera::CameraMainPassTextureFormats,
        render_phase::ViewRangefinder3d,
        render_resource::{CompareFunction, TextureFormat},
        renderer::RenderDevice,
        sync_world::RenderEntity,
    },
};
use emberwake::{DrawBuffers, DrawList, Player};
use emberwake_wgpu::v29::{Target, View, wgpu::Backend};

use super::{CameraView, Drawing, EffectStats, Gpu, Piece};
use crate::{EffectAsset, EffectPlayer, PixelsPerUnit};

/// That of both of Bevy's main passes, where nearer is greater.
const DEPTH_FORMAT: TextureFormat = TextureFormat::Depth32Float;

#[derive(QueryData)]
pub(super) struct Viewer {
    entity: Entity,
    render_entity: RenderEntity,
    camera: &'static Camera,
    place: &'static GlobalTransform,
    msaa: &'static Msaa,
    layers: Option<&'static RenderLayers>,
    compositing: Option<&'static CompositingSpace>,
    is_2d: Has<Camera2d>,
    is_3d: Has<Camera3d>,
}

#[derive(QueryData)]
pub(super) struct Shown {
    entity: Entity,
    player: &'static EffectPlayer,
    place: &'static GlobalTransform,
    visibility: &'static InheritedVisibility,
    layers: Option<&'static RenderLayers>,
    has_range: Has<VisibilityRange>,
}

#[derive(SystemParam)]
pub(super) struct Game<'w, 's> {
    viewers: Query<'w, 's, Viewer>,
    effects: Query<'w, 's, Shown>,
    ranges: Option<Res<'w, VisibleEntityRanges>>,
    assets: Res<'w, Assets<EffectAsset>>,
    scale: Res<'w, PixelsPerUnit>,
    clear_color: Res<'w, ClearColor>,
}

/// An effect's place in a camera's order. Among equals, copies of one effect come together.
pub(super) struct Ranked<'a> {
    piece: Piece,
    revision: u64,
    entity: Entity,
    player: &'a Player,
}

pub(super) fn extract(
    game: Extract<Game>,
    mut gpu: ResMut<Gpu>,
    (device, formats): (Res<RenderDevice>, Res<CameraMainPassTextureFormats>),
    stats: Res<EffectStats>,
    (mut buffers, mut spare): (Local<DrawBuffers>, Local<Vec<Ranked<'static>>>),
) {
    let Drawing { renderer, cameras, uploads } = &mut *gpu.0;
    if uploads.is_some() {
        // The last frame was never drawn, as when the device is lost, and each upload builds on the one before.
        return;
    }
    let (mut stats, mut ranked) = (stats.lock(), std::mem::take(&mut *spare));
    stats.clear();
    cameras.values_mut().for_each(|camera| camera.is_active = false);
    for viewer in &game.viewers {
        let is_drawn_for = (viewer.is_2d && cfg!(feature = "2d")) || (viewer.is_3d && cfg!(feature = "3d"));
        let format = formats.get(&viewer.render_entity).filter(|_| is_drawn_for);
        let Some((&format, viewport)) = format.zip(viewer.camera.physical_viewport_rect()) else { continue };
        let Some(camera) = viewer.engine_camera(*game.scale, viewport.size()) else { continue };
        let target = viewer.target(format, &game.clear_color);
        let own = cameras.entry(viewer.render_entity).or_insert_with(|| CameraView::new(target));
        if own.target != target {
            *own = CameraView::new(target);
        }
        if std::mem::take(&mut own.is_new) || game.assets.is_changed() {
            // A pipeline that the driver refuses is reported when it is drawn.
            game.assets.iter().for_each(|(_, asset)| _ = renderer.compile_shaders(&own.view, asset.effect()));
        }
        (own.is_active, own.is_flat) = (true, viewer.is_2d);
        own.view.set_viewport(viewport.min.into());

        game.rank(&viewer, &mut ranked);
        let mut list = buffers.list(&camera);
        fill(&mut list, &ranked, &mut own.pieces);
        // OpenGL cannot read a multisampled texture, and Bevy's 2D depth buffer cannot be read at all.
        let has_depth =
            viewer.is_3d && (*viewer.msaa == Msaa::Off || device.wgpu_device().adapter_info().backend != Backend::Gl);
        let encoder = uploads.get_or_insert_with(|| device.create_command_encoder(&default()));
        if let Err(cause) = renderer.upload(&mut own.view, encoder, &list, has_depth) {
            error_once!("effects could not be drawn: {cause}");
        }
        stats.insert(viewer.entity, own.view.stats());
    }
    cameras.retain(|_, camera| camera.is_active);
    // This keeps the memory, and lets go of the lifetime.
    *spare = ranked.into_iter().map_while(|_| None).collect();
}

impl CameraView {
    fn new(target: Target) -> Self {
        Self {
            view: View::new(target),
            target,
            is_new: true,
            is_flat: false,
            is_active: true,
            pieces: Vec::new(),
            runs: Vec::new(),
        }
    }
}

impl ViewerItem<'_, '_> {
    fn engine_camera(&self, scale: PixelsPerUnit, size: UVec2) -> Option<emberwake::Camera> {
        let [view, projection] =
            [self.place.to_matrix().inverse(), self.camera.clip_from_view()].map(|matrix| matrix.to_cols_array_2d());
        match scale.axes().camera(view, projection, size.into()) {
            // In 2D a whole effect lies at its entity's z, however deep its particles go.
            Ok(camera) if self.is_2d => Some(camera.without_depth()),
            Ok(camera) => Some(camera.testing_flat_trails()),
            Err(cause) => {
                warn_once!("a camera shows no effects: {cause}");
                None
            }
        }
    }

    fn target(&self, format: TextureFormat, clear_color: &ClearColor) -> Target {
        if self.compositing == Some(&CompositingSpace::Oklab) {
            warn_once!("effects have the wrong colours under `CompositingSpace::Oklab`");
        }
        let target = Target::from(format)
            .with_samples(self.msaa.samples())
            .with_depth(DEPTH_FORMAT, CompareFunction::GreaterEqual)
            .with_linear_light(self.compositing != Some(&CompositingSpace::Srgb));
        let target = if self.is_2d { target.testing_everything() } else { target };
        let is_opaque = match self.camera.clear_color {
            ClearColorConfig::Default => clear_color.is_fully_opaque(),
            ClearColorConfig::Custom(color) => color.is_fully_opaque(),
            ClearColorConfig::None => false,
        };
        if is_opaque { target.opaque() } else { target }
    }
}

impl Game<'_, '_> {
    /// Back to front, by the keys of Bevy's own phases. The list culls by where particles can be, so no `Aabb` is needed,
    /// and one that belongs to a sprite or a mesh on the same entity does not count.
    fn rank<'a>(&'a self, viewer: &ViewerItem, ranked: &mut Vec<Ranked<'a>>) {
        let rangefinder = ViewRangefinder3d::from_world_from_view(&viewer.place.affine());
        let clip_from_world = viewer.camera.clip_from_view() * viewer.place.to_matrix().inverse();
        let layers = viewer.layers.unwrap_or_default();
        let is_in_range =
            |entity| self.ranges.as_ref().is_none_or(|all| all.entity_is_in_range_of_view(entity, viewer.entity));
        ranked.clear();
        ranked.extend(self.effects.iter().filter_map(|effect| {
            let running = effect.player.0.as_ref().filter(|running| !running.player.is_complete())?;
            let (entity, position) = (effect.entity, effect.place.translation());
            let (key, depth) = match viewer.is_2d {
                true => (position.z, clip_from_world.project_point3(position).z),
                false => (rangefinder.distance(&position), 0.0),
            };
            let is_seen = effect.visibility.get()
                && layers.intersects(effect.layers.unwrap_or_default())
                && (!effect.has_range || is_in_range(entity))
                && key.is_finite()
                && (0.0..=1.0).contains(&depth);
            // Adding zero makes the two zeros one key.
            let piece = Piece { key: key + 0.0, position, depth };
            is_seen.then_some(Ranked { piece, revision: running.revision, entity, player: &running.player })
        }));
        ranked.sort_unstable_by(|a, b| {
            a.piece
                .key
                .total_cmp(&b.piece.key)
                .then((a.revision, a.entity.index()).cmp(&(b.revision, b.entity.index())))
        });
    }
}

/// Copies of one effect that sort alike are drawn layer by layer, so that each layer is one draw call.
fn fill<'a>(list: &mut DrawList<'a>, ranked: &[Ranked<'a>], pieces: &mut Vec<Piece>) {
    pieces.clear();
    for copies in ranked.chunk_by(|a, b| (a.piece.key, a.revision) == (b.piece.key, b.revision)) {
        for layer in 0..copies[0].player.layer_count() {
            copies.iter().for_each(|copy| copy.player.draw_layer(layer, list));
        }
        list.cut();
        pieces.push(copies[0].piece);
    }
}
