//! A Bevy app with no window, stepped by hand, and the clock that leaves the software GPU out.

use std::{fs, time::Duration};

use bevy::{
    asset::RenderAssetUsages,
    camera::RenderTarget,
    prelude::*,
    render::{
        RenderPlugin,
        pipelined_rendering::PipelinedRenderingPlugin,
        render_resource::{Extent3d, PollType, TextureDimension, TextureFormat, TextureUsages},
        renderer::RenderDevice,
        view::screenshot::{Screenshot, save_to_disk},
    },
    time::TimeUpdateStrategy,
    window::ExitCondition,
    winit::WinitPlugin,
};
use scenes::{SCREEN, SPRITE_SIDE, STEP};

#[derive(Resource)]
struct Target(Handle<Image>);

pub fn new_app() -> App {
    let mut app = App::new();
    let window = WindowPlugin { primary_window: None, exit_condition: ExitCondition::DontExit, ..default() };
    let render = RenderPlugin { synchronous_pipeline_compilation: true, ..default() };
    app.add_plugins(
        DefaultPlugins.set(window).set(render).disable::<WinitPlugin>().disable::<PipelinedRenderingPlugin>(),
    )
    .insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs_f32(STEP)))
    .insert_resource(ClearColor(Color::BLACK));

    let mut image = Image::new_target_texture(SCREEN[0], SCREEN[1], TextureFormat::Rgba8UnormSrgb, None);
    image.texture_descriptor.usage |= TextureUsages::COPY_SRC;
    let target = add_asset(&mut app, image);
    app.world_mut().spawn((Camera2d, RenderTarget::Image(target.clone().into()), Msaa::Off));
    app.insert_resource(Target(target));
    app
}

pub fn add_asset<A: Asset>(app: &mut App, asset: A) -> Handle<A> {
    app.world_mut().resource_mut::<Assets<A>>().add(asset)
}

pub fn soft_sprite() -> Image {
    let size = Extent3d { width: SPRITE_SIDE, height: SPRITE_SIDE, depth_or_array_layers: 1 };
    Image::new(
        size,
        TextureDimension::D2,
        scenes::soft_sprite(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::all(),
    )
}

/// Runs one frame and waits for the GPU to finish it.
pub fn step(app: &mut App) {
    app.update();
    app.world().resource::<RenderDevice>().poll(PollType::wait_indefinitely()).expect("the GPU finishes");
}

/// Turns drawing on or off. Particles keep moving either way.
pub fn set_drawing(app: &mut App, on: bool) {
    let world = app.world_mut();
    world.query::<&mut Camera>().iter_mut(world).for_each(|mut camera| camera.is_active = on);
}

pub fn set_visible(app: &mut App, on: bool) {
    let (world, wanted) = (app.world_mut(), if on { Visibility::Inherited } else { Visibility::Hidden });
    world.query_filtered::<&mut Visibility, Without<Camera>>().iter_mut(world).for_each(|mut own| *own = wanted);
}

pub fn save_picture(app: &mut App, path: String) {
    let target = app.world().resource::<Target>().0.clone();
    app.world_mut().spawn(Screenshot::image(target)).observe(save_to_disk(path));
    (0..4).for_each(|_| step(app));
}

/// CPU time so far of the main thread and Bevy's compute pool. Linux only.
pub fn engine_cpu_time() -> Duration {
    // The kernel brings a thread's figure up to date when it yields.
    std::thread::yield_now();
    let main = std::process::id().to_string();
    let threads = fs::read_dir("/proc/self/task").expect("Linux lists a process's threads");
    let nanos = threads.filter_map(|thread| {
        let path = thread.ok()?.path();
        let name = fs::read_to_string(path.join("comm")).ok()?;
        if !path.ends_with(&main) && !name.starts_with("Compute Task") {
            return None;
        }
        fs::read_to_string(path.join("schedstat")).ok()?.split(' ').next()?.parse::<u64>().ok()
    });
    Duration::from_nanos(nanos.sum())
}
