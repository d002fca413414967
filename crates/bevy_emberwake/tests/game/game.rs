//! An app that is stepped by hand, and the pictures that it draws.

use std::{path::Path, time::Duration};

use bevy::{
    app::PluginGroupBuilder,
    camera::RenderTarget,
    core_pipeline::tonemapping::{DebandDither, Tonemapping},
    log::LogPlugin,
    pbr::PbrPlugin,
    render::{
        RenderApp, RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_asset::RenderAssets,
        render_resource::*,
        renderer::{RenderDevice, RenderQueue},
        texture::GpuImage,
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use bevy_emberwake::{EffectStats, emberwake::Player};

use crate::*;

pub const SIDE: u32 = 128;
pub const FRAME: Duration = Duration::from_nanos(16_666_667);

#[derive(Deref, DerefMut)]
pub struct Game {
    #[deref]
    pub app: App,
    pub screen: Handle<Image>,
}

pub struct Picture(pub Vec<[u8; 4]>);

impl Game {
    /// With no renderer, and perhaps a folder of assets that it watches.
    pub fn server(folder: Option<&Path>) -> Self {
        let file_path = folder.map_or("assets".into(), |folder| folder.to_str().unwrap().into());
        let assets = AssetPlugin { file_path, watch_for_changes_override: Some(folder.is_some()), ..default() };
        let mut app = App::new();
        app.add_plugins((MinimalPlugins, TransformPlugin, assets, EmberwakePlugin));
        Self::started(app, default())
    }

    pub fn plugins() -> PluginGroupBuilder {
        DefaultPlugins
            .set(WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() })
            .set(AssetPlugin { watch_for_changes_override: Some(false), ..default() })
            .set(RenderPlugin { synchronous_pipeline_compilation: true, ..default() })
            .disable::<WinitPlugin>()
            .disable::<LogPlugin>()
    }

    pub fn drawing(plugins: PluginGroupBuilder) -> Self {
        let mut app = App::new();
        app.add_plugins((plugins, EmberwakePlugin)).insert_resource(ClearColor(Color::BLACK));
        let mut image = Image::new_target_texture(SIDE, SIDE, TextureFormat::Rgba8UnormSrgb, None);
        image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
        let screen = app.world_mut().resource_mut::<Assets<Image>>().add(image);
        Self::started(app, screen)
    }

    /// With a 2D camera, which it also returns.
    pub fn flat() -> (Self, Entity) {
        let mut game = Self::drawing(Self::plugins().disable::<PipelinedRenderingPlugin>().disable::<PbrPlugin>());
        let camera = game.camera(Camera2d);
        game.steps(2);
        (game, camera)
    }

    /// With a 3D camera that sees the plane z = 0 at 100 px to a unit, as effects do.
    pub fn deep() -> (Self, Entity) {
        let mut game = Self::drawing(Self::plugins().disable::<PipelinedRenderingPlugin>());
        game.insert_resource(PixelsPerUnit(100.0));
        let projection = PerspectiveProjection { fov: 2.0 * (SIDE as f32 / 2.0 / 500.0).atan(), ..default() };
        let camera = game.camera((Camera3d::default(), Projection::from(projection), at(0.0, 0.0, 5.0)));
        game.steps(2);
        (game, camera)
    }

    fn started(mut app: App, screen: Handle<Image>) -> Self {
        app.insert_resource(TimeUpdateStrategy::ManualDuration(FRAME));
        while app.plugins_state() == bevy::app::PluginsState::Adding {
            std::thread::yield_now();
        }
        app.finish();
        app.cleanup();
        app.update();
        Self { app, screen }
    }

    pub fn camera(&mut self, kind: impl Bundle) -> Entity {
        let target = RenderTarget::from(self.screen.clone());
        self.spawn((kind, target, Tonemapping::None, DebandDither::Disabled))
    }

    pub fn spawn(&mut self, bundle: impl Bundle) -> Entity {
        self.world_mut().spawn(bundle).id()
    }

    pub fn add<A: Asset>(&mut self, asset: impl Into<A>) -> Handle<A> {
        self.world_mut().resource_mut::<Assets<A>>().add(asset)
    }

    pub fn effect(&mut self, text: &str) -> ParticleEffect {
        ParticleEffect(self.add(asset_of(text)))
    }

    pub fn play(&mut self, text: &str, more: impl Bundle) -> Entity {
        let effect = self.effect(text);
        self.spawn((effect, more))
    }

    pub fn insert(&mut self, entity: Entity, bundle: impl Bundle) {
        self.world_mut().entity_mut(entity).insert(bundle);
    }

    pub fn edit<C: Component<Mutability = bevy::ecs::component::Mutable>>(&mut self, entity: Entity) -> Mut<'_, C> {
        self.world_mut().get_mut(entity).unwrap()
    }

    pub fn player(&self, entity: Entity) -> &Player {
        self.world().get::<EffectPlayer>(entity).unwrap().get().expect("the effect has started")
    }

    pub fn count(&self, entity: Entity) -> usize {
        self.world().get::<EffectPlayer>(entity).unwrap().count()
    }

    pub fn positions(&self, entity: Entity) -> Vec<Vec3> {
        let axes = self.world().resource::<PixelsPerUnit>().axes();
        let particles = self.player(entity).emitters().flat_map(|emitter| emitter.particles());
        particles.map(|particle| axes.game_point(particle.position).into()).collect()
    }

    pub fn stats(&self, camera: Entity) -> bevy_emberwake::Stats {
        self.world().resource::<EffectStats>().of(camera).unwrap()
    }

    pub fn steps(&mut self, count: usize) {
        (0..count).for_each(|_| self.update());
    }

    /// For what another thread does, such as loading.
    #[track_caller]
    pub fn step_until(&mut self, is_done: impl Fn(&Self) -> bool) {
        for _ in 0..3000 {
            self.update();
            if is_done(self) {
                return;
            }
            std::thread::sleep(Duration::from_millis(10));
        }
        panic!("it never happened");
    }

    /// Plays one frame, and returns what that drew.
    pub fn frame(&mut self) -> Picture {
        self.update();
        let world = self.sub_app(RenderApp).world();
        let (device, size) = (world.resource::<RenderDevice>(), u64::from(4 * SIDE * SIDE));
        let texture = &world.resource::<RenderAssets<GpuImage>>().get(&self.screen).unwrap().texture;
        let usage = BufferUsages::COPY_DST | BufferUsages::MAP_READ;
        let buffer = device.create_buffer(&BufferDescriptor { label: None, size, usage, mapped_at_creation: false });
        let layout = TexelCopyBufferLayout { offset: 0, bytes_per_row: Some(4 * SIDE), rows_per_image: None };
        let mut encoder = device.create_command_encoder(&default());
        let into = TexelCopyBufferInfo { buffer: &buffer, layout };
        encoder.copy_texture_to_buffer(texture.as_image_copy(), into, texture.size());
        world.resource::<RenderQueue>().submit([encoder.finish()]);
        buffer.map_async(MapMode::Read, .., Result::unwrap);
        device.poll(PollType::wait_indefinitely()).unwrap();
        Picture(buffer.get_mapped_range(..).as_chunks().0.to_vec())
    }

    /// Once Bevy's own meshes and sprites have reached the GPU.
    pub fn settled_frame(&mut self) -> Picture {
        self.steps(3);
        self.frame()
    }
}

impl Picture {
    /// From the middle, with y up.
    pub fn at(&self, x: i32, y: i32) -> [u8; 3] {
        let half = SIDE as i32 / 2;
        let [red, green, blue, _] = self.0[((half - 1 - y) * SIDE as i32 + half + x) as usize];
        [red, green, blue]
    }

    pub fn lit(&self) -> usize {
        self.0.iter().filter(|pixel| pixel[..3] != BLACK).count()
    }

    #[track_caller]
    pub fn assert(&self, expected: &[(i32, i32, [u8; 3])]) {
        for &(x, y, color) in expected {
            let found = self.at(x, y);
            assert!(found.iter().zip(color).all(|(a, b)| a.abs_diff(b) <= 3), "({x}, {y}) is {found:?}, not {color:?}");
        }
    }
}
