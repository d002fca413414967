//! What each blend mode and each post effect costs on each renderer, as a Markdown table.

use std::path::{Path, PathBuf};

use emberwake::{
    BlendMode, Blur, Camera, Color, Dissolve, Distortion, DrawBuffers, Emitter, EmitterSettings, Glow, PostEffect,
};
use emberwake_wgpu::{Renderer, Stats, Target, View, wgpu};
use scenes::{SCREEN, SPRITE_SIDE, STEP};

use scenes::ours::soft_sprite;

use crate::{
    ROUNDS,
    gpu::{Engine, FORMAT, Gpu, Nothing},
    timing::{cpu_millis, median, median_frame, save_picture},
};

const COUNT: u32 = 2000;
const SPRITE_WIDTH: f64 = 32.0;
const CLOUD_WIDTH: f64 = 400.0;
const LIFE_IN_STEPS: u32 = 100;
/// Neither black nor white, which several modes leave alone.
const BACKDROP: u32 = 0x50_70_a0;

/// A row of the table.
struct Look {
    name: &'static str,
    blend_mode: BlendMode,
    post_effect: Option<PostEffect>,
}

struct Cost {
    software: f64,
    cpu: f64,
    wall: f64,
    stats: Stats,
}

pub fn print_table(pictures: Option<&Path>) {
    let (mut gpu, looks) = (Gpu::new(), looks());
    let [r, g, b, a] = Color::hex(BACKDROP).premultiplied_bytes().map(|byte| f64::from(byte) / 255.0);
    gpu.background = wgpu::Color { r, g, b, a };
    let mut renderer = Renderer::new(&gpu.device, &gpu.queue);
    // A round goes through every row, so that a busy spell on the machine spoils no row's median.
    let round = |number| {
        eprintln!("round {number} of {ROUNDS}");
        looks.iter().map(|look| measure(look, &gpu, &mut renderer, pictures)).collect()
    };
    let rounds: Vec<Vec<Cost>> = (1..=ROUNDS).map(round).collect();

    println!(
        "| Mode or effect | Software | wgpu, CPU | wgpu, whole frame | Draw calls | Extra passes | Captured pixels |"
    );
    println!("|---|--:|--:|--:|--:|--:|--:|");
    for (row, Look { name, post_effect, .. }) in looks.iter().enumerate() {
        let middle = |figure: fn(&Cost) -> f64| median(rounds.iter().map(|costs| figure(&costs[row])).collect());
        let (software, cpu, wall) = (middle(|cost| cost.software), middle(|cost| cost.cpu), middle(|cost| cost.wall));
        let Stats { draw_calls, extra_passes, captured_pixels, .. } = rounds[0][row].stats;
        let (base, captured) = (if post_effect.is_some() { "`normal` + " } else { "" }, grouped(captured_pixels));
        println!(
            "| {base}`{name}` | {software:.1} | {cpu:.2} | {wall:.0} | {draw_calls} | {extra_passes} | {captured} |"
        );
    }
}

fn looks() -> Vec<Look> {
    let modes =
        BlendMode::ALL.iter().map(|&blend_mode| Look { name: blend_mode.name(), blend_mode, post_effect: None });
    let effects = [
        ("glow", Glow::default().into()),
        ("blur", Blur::default().into()),
        ("dissolve", Dissolve::default().into()),
        ("distortion", Distortion::default().into()),
    ];
    let effects = effects.map(|(name, effect)| Look { name, blend_mode: BlendMode::Normal, post_effect: Some(effect) });
    modes.chain(effects).collect()
}

fn measure(look: &Look, gpu: &Gpu, renderer: &mut Renderer, pictures: Option<&Path>) -> Cost {
    let picture = |side: &str| pictures.map(|folder| folder.join(format!("modes-{}-{side}.png", look.name)));
    let software = time_in_software(emitter(look), picture("software"));

    let view = View::new(Target::from(FORMAT).opaque());
    let mut game = Game { emitter: emitter(look), buffers: DrawBuffers::default(), renderer, view };
    let (empty, busy) = (gpu.time_frames(&mut Nothing, 1), gpu.time_frames(&mut game, 1));
    gpu.save(picture("wgpu"));
    Cost { software, cpu: busy.cpu - empty.cpu, wall: busy.wall, stats: game.view.stats() }
}

/// A full, steady stream of sprites that keep their place and size, and are at every stage of life.
fn emitter(look: &Look) -> Emitter {
    let (scale, life) = (SPRITE_WIDTH / f64::from(SPRITE_SIDE), f64::from(LIFE_IN_STEPS) * f64::from(STEP) * 1e3);
    let settings = EmitterSettings {
        image: Some(soft_sprite()),
        total_particles: COUNT,
        max_particles: COUNT / LIFE_IN_STEPS,
        frequency: 0.0,
        width: CLOUD_WIDTH - SPRITE_WIDTH,
        height: CLOUD_WIDTH - SPRITE_WIDTH,
        speed: 0.0,
        speed_variation: 0.0,
        min_life: life,
        max_life: life,
        min_start_scale: scale,
        max_start_scale: scale,
        min_end_scale: scale,
        max_end_scale: scale,
        tint_over_life: Some(scenes::COLORS.map(Color::hex).into()),
        blend_mode: look.blend_mode,
        post_effects: look.post_effect.iter().cloned().collect(),
        ..Default::default()
    };
    let mut emitter = Emitter::new(settings).expect("the settings are valid").with_seed(1);
    emitter.stream();
    emitter.update(5.0);
    assert!(emitter.count().abs_diff(COUNT as usize) <= COUNT as usize * 3 / 100, "{} are alive", emitter.count());
    emitter
}

/// Filling the picture is the game's own part, and is not timed.
fn time_in_software(mut emitter: Emitter, path: Option<PathBuf>) -> f64 {
    let (mut renderer, mut buffers) = (emberwake_cpu::Renderer::single_threaded(), DrawBuffers::default());
    let mut picture = emberwake_cpu::Pixmap::new(SCREEN, Color::BLACK).expect("the size is valid");
    let millis = median_frame(15, 1, || {
        picture.fill(Color::hex(BACKDROP));
        cpu_millis(|| {
            emitter.update(STEP);
            let mut list = buffers.list(&Camera::flat(SCREEN));
            emitter.draw(&mut list);
            renderer.render(&list, &mut picture).expect("the scene has no shader");
        })
    });
    if let Some(path) = path {
        save_picture(&path, picture.pixels().as_flattened());
    }
    millis
}

fn grouped(number: u64) -> String {
    if number < 1000 { number.to_string() } else { format!("{},{:03}", grouped(number / 1000), number % 1000) }
}

/// It draws inside its own pass whenever it can.
struct Game<'a> {
    emitter: Emitter,
    buffers: DrawBuffers,
    renderer: &'a mut Renderer,
    view: View,
}

impl Engine for Game<'_> {
    fn update(&mut self) {
        self.emitter.update(STEP);
    }

    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let mut list = self.buffers.list(&Camera::flat(SCREEN));
        self.emitter.draw(&mut list);
        self.renderer.prepare(&mut self.view, encoder, &list).expect("the scene fits the GPU");
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        if !self.view.reads_backdrop() {
            self.view.draw(pass);
        }
    }

    fn draw_after_pass(&self, encoder: &mut wgpu::CommandEncoder, target: &wgpu::TextureView) {
        if self.view.reads_backdrop() {
            self.view.render(encoder, target).expect("the target is the view's");
        }
    }
}
