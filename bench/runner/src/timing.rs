//! The clock, and saving what was timed as a picture.

use std::{
    fs::File,
    path::Path,
    process::Command,
    time::{Duration, Instant},
};

use cpu_time::ThreadTime;

#[derive(Clone, Copy)]
pub struct Sample {
    pub millis: f64,
    pub alive: usize,
}

impl Sample {
    pub fn parse(printed: &str) -> Self {
        let (millis, alive) = printed.trim().split_once(' ').expect("a peer prints two numbers");
        Self {
            millis: millis.parse().expect("the first is a time"),
            alive: alive.parse().expect("the second is a count"),
        }
    }
}

/// Runs a peer that has a process of its own, and prints its milliseconds and its live count.
pub fn sample_from(peer: &mut Command) -> Sample {
    let output = peer.output().unwrap_or_else(|cause| panic!("{peer:?} did not start: {cause}"));
    assert!(output.status.success(), "{peer:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Sample::parse(&String::from_utf8_lossy(&output.stdout))
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// This thread's CPU time. The engine uses no other, and a software GPU works on its own.
pub fn cpu_millis(work: impl FnOnce()) -> f64 {
    let start = ThreadTime::now();
    work();
    start.elapsed().as_secs_f64() * 1e3
}

/// The median of what `frame` returns, over at least `frames` calls and `seconds`.
pub fn median_frame(frames: usize, seconds: u64, mut frame: impl FnMut() -> f64) -> f64 {
    let (start, mut times) = (Instant::now(), Vec::new());
    while times.len() < frames || start.elapsed() < Duration::from_secs(seconds) {
        times.push(frame());
    }
    median(times)
}

pub fn save_picture(path: &Path, rgba: &[u8]) {
    let file = File::create(path).expect("the picture can be written");
    let mut encoder = png::Encoder::new(file, scenes::SCREEN[0], scenes::SCREEN[1]);
    encoder.set_color(png::ColorType::Rgba);
    encoder.write_header().and_then(|mut writer| writer.write_image_data(rgba)).expect("the picture can be encoded");
}
