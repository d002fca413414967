//! Times one Bevy app. For each line of its input it takes a turn, and prints the milliseconds of a frame and the live count.
//! The runner subtracts `empty`'s time.

mod enoki;
mod gpu_clock;
mod hanabi;
mod host;
mod ours;
mod stage;

use std::time::{Duration, Instant};

use bevy::prelude::*;
use gpu_clock::GpuClock;
use scenes::{Kind, Scene};

const USAGE: &str = "usage: echo | bevy-peers cpu|wall|gpu emberwake|enoki|hanabi|empty SCENE [PICTURE.png]";
const TURN: Duration = Duration::from_millis(300);

fn main() {
    let args: Vec<_> = std::env::args().collect();
    let [_, clock, side, name, picture @ ..] = &args[..] else { panic!("{USAGE}") };
    let scene = Scene::named(name).expect("no such scene");

    let mut app = host::new_app();
    match side.as_str() {
        "emberwake" => ours::install(&mut app, scene),
        "enoki" => enoki::install(&mut app, scene),
        "hanabi" => hanabi::install(&mut app, scene),
        "empty" => {}
        _ => panic!("{USAGE}"),
    }
    stage::keep_moving(&mut app, scene);
    app.finish();
    app.cleanup();
    let gpu_clock = (clock == "gpu").then(|| GpuClock::install(&mut app));

    // Warming up unseen saves time, and hanabi simulates only while a camera is on.
    let set_drawing = if side == "hanabi" { host::set_visible } else { host::set_drawing };
    set_drawing(&mut app, false);
    // Our emitters that start together, and fill their caps together, launch in waves for a few lives.
    let waves = if side == "emberwake" && scene.kind == Kind::Swarm { 1200 } else { 0 };
    (0..scenes::WARM_UP_FRAMES + waves).for_each(|_| host::step(&mut app));
    set_drawing(&mut app, true);
    (0..5).for_each(|_| host::step(&mut app));

    for _ in std::io::stdin().lines() {
        let frame = median_frame(|| {
            let (cpu, wall) = (host::engine_cpu_time(), Instant::now());
            host::step(&mut app);
            match &gpu_clock {
                Some(gpu_clock) => gpu_clock.read(&app),
                None if clock == "wall" => wall.elapsed(),
                None => host::engine_cpu_time() - cpu,
            }
        });
        let alive = match side.as_str() {
            "emberwake" => scene.checked(ours::alive(&mut app)),
            "enoki" => scene.checked(enoki::alive(&mut app)),
            _ => 0,
        };
        println!("{} {alive}", frame.as_secs_f64() * 1e3);
    }
    picture.iter().for_each(|path| host::save_picture(&mut app, path.clone()));
}

/// Of one turn, which has at least one frame.
fn median_frame(mut frame: impl FnMut() -> Duration) -> Duration {
    let (start, mut frames) = (Instant::now(), Vec::new());
    while start.elapsed() < TURN {
        frames.push(frame());
    }
    frames.sort();
    frames[(frames.len() - 1) / 2]
}
