//! The scenes in emberwake, through its public API.

use std::path::PathBuf;

use emberwake::{Camera, DrawBuffers, Emitter};
use emberwake_wgpu::{Renderer, View, wgpu};
use scenes::{Kind, Scene, ours::settings};

use crate::{
    gpu::{Engine, FORMAT, Gpu},
    timing::Sample,
};

pub const FIELD_OF_VIEW: f32 = std::f32::consts::FRAC_PI_3;

/// With `sorted`, the cone is 3D, the blend is normal, and the camera orbits.
pub fn time(scene: Scene, sorted: bool, picture: Option<PathBuf>) -> Sample {
    let gpu = Gpu::new();
    let template = Emitter::new(settings(scene, sorted)).expect("the scene's settings are valid");
    let streams = if scene.kind == Kind::Churn { 0 } else { scene.emitters };
    let mut game = Game {
        scene,
        sorted,
        time: 0.0,
        places: Vec::new(),
        emitters: (0..streams).map(|_| template.instance()).collect(),
        template,
        buffers: DrawBuffers::default(),
        renderer: Renderer::new(&gpu.device, &gpu.queue),
        view: View::new(FORMAT),
    };
    game.emitters.iter_mut().for_each(Emitter::stream);
    // Emitters that start together and fill their caps together launch in waves for a few lives.
    for _ in 0..if scene.kind == Kind::Swarm { 1200 } else { 0 } {
        game.play();
        game.update();
    }
    let millis = gpu.time(&mut game, picture);
    Sample { millis, alive: scene.checked(game.emitters.iter().map(Emitter::count).sum()) }
}

/// Where an orbiting camera stands, with y down.
pub fn eye(time: f32) -> [f32; 3] {
    [900.0 * (0.5 * time).sin(), -200.0, -900.0 * (0.5 * time).cos()]
}

struct Game {
    scene: Scene,
    sorted: bool,
    time: f32,
    places: Vec<[f32; 3]>,
    template: Emitter,
    emitters: Vec<Emitter>,
    buffers: DrawBuffers,
    renderer: Renderer,
    view: View,
}

impl Engine for Game {
    fn play(&mut self) {
        self.time += scenes::STEP;
        let time = if self.scene.kind == Kind::Swarm { self.time } else { 0.0 };
        let places = (0..self.scene.emitters).map(|index| self.scene.place(index, time));
        self.places = places.map(|[x, y]| if self.sorted { [0.0; 3] } else { [x, -y, 0.0] }).collect();
    }

    fn update(&mut self) {
        if self.scene.kind != Kind::Churn {
            for (emitter, place) in self.emitters.iter_mut().zip(&self.places) {
                emitter.set_position(*place);
                emitter.update(scenes::STEP);
            }
            return;
        }
        self.emitters.retain_mut(|emitter| !emitter.update(scenes::STEP).completed);
        for place in &self.places {
            let mut emitter = self.template.instance();
            emitter.set_position(*place);
            emitter.burst().expect("the burst is small");
            self.emitters.push(emitter);
        }
    }

    fn prepare(&mut self, encoder: &mut wgpu::CommandEncoder) {
        let camera = match self.sorted {
            true => Camera::perspective(scenes::SCREEN, FIELD_OF_VIEW).looking_from(eye(self.time), [0.0; 3]),
            false => Camera::flat(scenes::SCREEN),
        };
        let mut list = self.buffers.list(&camera);
        self.emitters.iter().for_each(|emitter| emitter.draw(&mut list));
        self.renderer.prepare(&mut self.view, encoder, &list).expect("the scene fits the GPU");
    }

    fn draw(&self, pass: &mut wgpu::RenderPass) {
        self.view.draw(pass);
    }
}
