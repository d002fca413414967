//! The trails scene in emberwake, and in three.quarks in a browser.

use std::path::PathBuf;

use emberwake::{BlendMode, Camera, DrawBuffers, Trail, TrailSettings};
use emberwake_wgpu::{Renderer, View, wgpu};
use scenes::Scene;

use scenes::ours::soft_sprite;

use crate::{
    Comparison, Run,
    gpu::{Engine, FORMAT, Gpu},
    timing::Sample,
    web,
};

pub fn compare(run: &Run) -> Vec<Comparison> {
    let quarks = || web::time("quarks", run);
    vec![Comparison::of("three.quarks", || ours(run.scene(), run.picture("emberwake")), quarks)]
}

fn ours(scene: Scene, picture: Option<PathBuf>) -> Sample {
    let template = Trail::new(TrailSettings {
        texture: Some(soft_sprite()),
        length: scene.each.into(),
        lifetime: f64::from(scene.life.0) * 1e3,
        width: scene.width.into(),
        blend_mode: BlendMode::Additive,
        ..Default::default()
    });
    let (mut gpu, template) = (Gpu::new(), template.expect("the scene's settings are valid"));
    let mut game = Game {
        scene,
        time: 0.0,
        places: Vec::new(),
        trails: (0..scene.emitters).map(|_| template.instance()).collect(),
        buffers: DrawBuffers::default(),
        renderer: Renderer::new(&gpu.device, &gpu.queue),
        view: View::new(FORMAT),
    };
    // Trails that start together would all do their housekeeping in the same frame, which a median would miss.
    for frame in 0..scene.emitters as usize {
        game.play();
        game.update();
        game.trails[frame].clear();
    }
    gpu.runs_draws = false;
    let millis = gpu.time(&mut game, None);
    gpu.runs_draws = true;
    gpu.frame(&mut game);
    gpu.save(picture);
    let ribbons = game.trails.iter().flat_map(|trail| trail.ribbons(&Camera::flat(scenes::SCREEN)));
    Sample { millis, alive: scene.checked(ribbons.map(|ribbon| ribbon.spine.len()).sum()) }
}

struct Game {
    scene: Scene,
    time: f32,
    places: Vec<[f32; 3]>,
    trails: Vec<Trail>,
    buffers: DrawBuffers,
    renderer: Renderer,
    view: View,
}

impl Engine for Game {
    fn play(&mut self) {
        self.time += scenes::STEP;
        let places = (0..self.scene.emitters).map(|index| self.scene.place(index, self.time));
        self.places = places.map(|[x, y]| [x, -y, 0.0]).collect();
    }

    fn update(&mut self) {
        for (trail, place) in self.trails.iter_mut().zip(&self.places) {
            trail.follow(*place).expect("the place is finite");
            trail.update(scenes::STEP);
        }
    }

    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let mut list = self.buffers.list(&Camera::flat(scenes::SCREEN));
        self.trails.iter().for_each(|trail| trail.draw(&mut list));
        self.renderer.prepare(&mut self.view, encoder, &list).expect("the scene fits the GPU");
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.view.draw(pass);
    }
}
