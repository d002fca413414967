//! Times each feature of the engine at several sizes, with no GPU. `cargo xtask bench features [NAME…]` starts it.

mod effects;

use std::{hint::black_box, time::Instant};

use effects::{FEATURES, Feature};
use emberwake::{
    Camera, DrawBuffers, Effect, Player,
    gpu::{Host, Packer, Texel},
};

/// How many effects play, and the population of each.
const SIZES: [(u32, u32); 6] = [(1, 10), (1, 1000), (1, 100_000), (1, 1_000_000), (1000, 100), (10_000, 10)];
/// The population at which single calls are timed.
const USUAL: u32 = 1000;
const STEP: f64 = 1.0 / 60.0;

fn main() {
    let names: Vec<_> = std::env::args().skip(1).collect();
    let chosen = || FEATURES.iter().filter(|feature| names.is_empty() || names.iter().any(|name| name == feature.name));
    let sizes = SIZES.map(|(effects, each)| format!("{effects} × {each}"));
    println!("| µs for a frame | {} | Worst frame |\n|---|{}", sizes.join(" | "), "--:|".repeat(SIZES.len() + 1));
    for feature in chosen() {
        let frames = SIZES.map(|(effects, each)| time_frames(feature, effects, each));
        let medians =
            frames.each_ref().map(|times| times.as_deref().map_or("refused".into(), |times| shown(median(times))));
        let hitch = frames[2].as_deref().map_or(0.0, |times| times[times.len() * 99 / 100] / median(times));
        println!("| {} | {} | {hitch:.1}× |", feature.name, medians.join(" | "));
    }
    println!("\n| µs for a call | Load | `instance` | Snapshot | Seek |\n|---|--:|--:|--:|--:|");
    for feature in chosen() {
        println!("| {} | {} |", feature.name, time_calls(feature).map(shown).join(" | "));
    }
}

fn load(file: &str) -> Result<Player, emberwake::Error> {
    Player::new(&Effect::from_json5(file)?.effect)
}

/// Steady frames, from the update to a copy of all that a GPU would be sent, the quickest first.
fn time_frames(feature: &Feature, effects: u32, each: u32) -> Option<Vec<f64>> {
    let template = load(&feature.file(each)).inspect_err(|cause| eprintln!("{}: {cause}", feature.name)).ok()?;
    let mut players: Vec<_> = (0..effects).map(|_| template.instance()).collect();
    let (mut buffers, mut packer, mut staging) = (DrawBuffers::default(), Packer::default(), Vec::<Texel>::new());
    let camera = Camera::perspective([1280, 720], 1.0);
    for (number, player) in (0..).zip(&mut players) {
        player.set_position(place(number, 0));
        // Effects that start together would all keep house in the same frames.
        (0..180 + number % 60).for_each(|_| _ = player.update(STEP));
    }
    let frames = if effects * each > 100_000 { 40 } else { 220 };
    let frame = |frame: u32| {
        micros(|| {
            for (number, player) in (0..).zip(&mut players) {
                if feature.moves {
                    player.set_position(place(number, frame));
                }
                player.update(STEP);
            }
            let mut list = buffers.list(&camera);
            for layer in 0..template.layer_count() {
                players.iter().for_each(|player| player.draw_layer(layer, &mut list));
            }
            packer.begin_frame();
            let host = Host { is_opaque: true, largest_side: 4096, ..Host::default() };
            staging.clear();
            let packed = packer.pack(&list, host).expect("the scene fits the GPU");
            packed
                .pieces()
                .chain(packed.blocks().map(|block| block.texels))
                .for_each(|piece| staging.extend_from_slice(piece));
            black_box(&staging);
        })
    };
    Some(sorted((0..frames).map(frame).collect::<Vec<_>>().split_off(20)))
}

fn place(number: u32, frame: u32) -> [f32; 3] {
    [(number % 40 * 10 + frame % 64) as f32 - 200.0, (number / 40 % 30 * 5) as f32, 0.0]
}

/// Loading its file, making an instance, taking a snapshot in mid-play, and seeking to a minute in.
fn time_calls(feature: &Feature) -> [f64; 4] {
    let file = feature.file(USUAL);
    let mut playing = load(&file).expect("the feature's file is valid");
    playing.update(3.0);
    let calls: [&dyn Fn(); 4] = [
        &|| drop(black_box(load(&file))),
        &|| drop(black_box(playing.instance())),
        &|| drop(black_box(playing.clone())),
        &|| black_box(playing.instance()).seek(60.0),
    ];
    calls.map(|call| median(&sorted((0..21).map(|_| micros(call)).collect())))
}

fn micros(work: impl FnOnce()) -> f64 {
    let start = Instant::now();
    work();
    start.elapsed().as_secs_f64() * 1e6
}

fn sorted(mut times: Vec<f64>) -> Vec<f64> {
    times.sort_by(f64::total_cmp);
    times
}

fn median(sorted: &[f64]) -> f64 {
    sorted[sorted.len() / 2]
}

fn shown(micros: f64) -> String {
    format!("{micros:.*}", usize::from(micros < 10.0))
}
