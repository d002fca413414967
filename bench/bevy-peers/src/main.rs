//! Times one Bevy app: `bevy-peers enoki|empty SCENE [PICTURE.png]`.
//!
//! It prints the engine's CPU milliseconds in a frame, and the live count. The runner subtracts `empty`'s time.

mod enoki;
mod host;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use scenes::Scene;

const USAGE: &str = "usage: bevy-peers enoki|empty SCENE [PICTURE.png]";

fn main() {
    let mut args = std::env::args().skip(1);
    let (peer, name) = args.next().zip(args.next()).expect(USAGE);
    let scene = Scene::named(&name).expect("no such scene");

    let mut app = host::new_app();
    match peer.as_str() {
        "enoki" => enoki::install(&mut app, scene),
        "empty" => {}
        _ => panic!("{USAGE}"),
    }
    app.finish();
    app.cleanup();

    // Warming up with the camera off saves time.
    host::set_drawing(&mut app, false);
    (0..scenes::WARM_UP_FRAMES).for_each(|_| host::step(&mut app));
    host::set_drawing(&mut app, true);
    (0..5).for_each(|_| host::step(&mut app));

    let millis = median_frame(&mut app).as_secs_f64() * 1e3;
    println!("{millis} {}", if peer == "enoki" { scene.checked(enoki::alive(&mut app)) } else { 0 });
    if let Some(path) = args.next() {
        host::save_picture(&mut app, path);
    }
}

/// Of at least ten frames and three seconds.
fn median_frame(app: &mut App) -> Duration {
    let (start, mut frames) = (Instant::now(), Vec::new());
    while frames.len() < 10 || start.elapsed() < Duration::from_secs(3) {
        let before = host::engine_cpu_time();
        host::step(app);
        frames.push(host::engine_cpu_time() - before);
    }
    frames.sort();
    frames[frames.len() / 2]
}
