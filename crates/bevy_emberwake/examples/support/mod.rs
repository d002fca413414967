//! What the examples share: a window, and a screenshot if one is asked for.

use std::time::Duration;

use bevy::{
    asset::AssetMetaCheck,
    camera::CompositingSpace,
    prelude::*,
    render::view::screenshot::{Screenshot, ScreenshotCaptured, save_to_disk},
    time::TimeUpdateStrategy,
};

/// Mixing sRGB values makes effects look exactly as they do in the editor, but Bevy cannot do it on WebGL 2.
#[allow(dead_code, reason = "only the 2D examples use it")]
pub const COMPOSITING: CompositingSpace =
    if cfg!(target_family = "wasm") { CompositingSpace::Linear } else { CompositingSpace::Srgb };

/// Bevy's own plugins. Given `PICTURE.png FRAME` on the command line, the app saves that frame and exits.
pub fn plugins(app: &mut App) {
    let window = Window { title: "emberwake".into(), fit_canvas_to_parent: true, ..default() };
    app.add_plugins(
        DefaultPlugins
            .set(WindowPlugin { primary_window: Some(window), ..default() })
            .set(AssetPlugin { meta_check: AssetMetaCheck::Never, ..default() }),
    );
    let [_, path, frame] = &std::env::args().collect::<Vec<_>>()[..] else { return };
    let (path, last) = (path.clone(), frame.parse::<u32>().expect("the second argument is a frame's number"));
    let shoot = move |mut commands: Commands, mut frame: Local<u32>| {
        *frame += 1;
        if *frame == last {
            let exit = |_: On<ScreenshotCaptured>, mut exit: MessageWriter<AppExit>| _ = exit.write_default();
            commands.spawn(Screenshot::primary_window()).observe(save_to_disk(path.clone())).observe(exit);
        }
    };
    app.insert_resource(TimeUpdateStrategy::ManualDuration(Duration::from_secs(1) / 60)).add_systems(Update, shoot);
}
