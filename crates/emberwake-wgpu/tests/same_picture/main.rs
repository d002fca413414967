//! The two renderers draw one picture. The usual device has WebGL 2's limits, and any validation error panics.

mod blending;
mod depth;
mod golden;
mod host;
mod memory;
mod particles;
mod pictures;
mod pieces;
mod post_effects;
mod ribbons;
mod shaders;
mod sorting;
mod targets;

use emberwake::{Camera, Color, DrawList, Effect, Emitter, EmitterSettings, Player, Trail, Transform};
use emberwake_cpu::Pixmap;
use emberwake_wgpu::{Offscreen, wgpu};
use golden::*;

const SIZE: [u32; 2] = [300, 260];
const BACKGROUND: Color = Color([0.1, 0.1, 0.2, 1.0]);

fn gpu() -> Offscreen {
    Offscreen::new().expect("`cargo xtask test` installs a driver")
}

/// It sorts and sifts large emitters itself.
fn gpu_with_compute() -> Offscreen {
    let instance = wgpu::Instance::new(wgpu::InstanceDescriptor::new_without_display_handle_from_env());
    let adapter = pollster::block_on(instance.request_adapter(&Default::default())).unwrap();
    let descriptor =
        wgpu::DeviceDescriptor { required_limits: wgpu::Limits::downlevel_defaults(), ..Default::default() };
    let (device, queue) = pollster::block_on(adapter.request_device(&descriptor)).unwrap();
    let mut gpu = Offscreen::on(&device, &queue);
    gpu.renderer().set_sifting(true);
    gpu
}

fn settings(keys: &str) -> EmitterSettings {
    Effect::from_json5(format!("{{settings: {{{keys}}}}}")).unwrap().effect.layers[0]
        .settings
        .emitter()
        .unwrap()
        .clone()
}

fn streaming(keys: &str) -> Emitter {
    let mut emitter = Emitter::new(settings(keys)).unwrap().with_seed(1);
    emitter.stream();
    emitter
}

fn burst_of(settings: EmitterSettings) -> Emitter {
    let mut emitter = Emitter::new(settings).unwrap().with_seed(1);
    emitter.burst().unwrap();
    emitter
}

fn list_of<'a>(emitters: impl IntoIterator<Item = &'a Emitter>, camera: Camera) -> DrawList<'a> {
    let mut list = DrawList::new(&camera);
    emitters.into_iter().for_each(|emitter| emitter.draw(&mut list));
    list
}

fn orbiting() -> Camera {
    Camera::perspective(SIZE, 1.0).looking_from([250.0, -120.0, -200.0], [0.0, -20.0, 0.0])
}

fn trail(keys: &str, is_3d: bool) -> Trail {
    let effect = Effect::from_json5(format!("{{type: 'trail', settings: {{{keys}}}}}")).unwrap().effect;
    let settings = effect.layers[0].settings.trail().unwrap().clone();
    if is_3d { Trail::new_3d(settings) } else { Trail::new(settings) }.unwrap()
}

/// The software renderer's pixels, then the GPU's.
fn both(gpu: &mut Offscreen, list: &DrawList, background: Color) -> [Vec<[u8; 4]>; 2] {
    let mut software = Pixmap::new(list.camera().size(), background).unwrap();
    emberwake_cpu::Renderer::new().render(list, &mut software).unwrap();
    [software.pixels().to_vec(), gpu.render(list, background).unwrap()]
}

#[track_caller]
fn assert_near(found: [u8; 4], expected: [u8; 4], tolerance: u8, name: &str) {
    assert!(
        found.iter().zip(expected).all(|(a, b)| a.abs_diff(b) <= tolerance),
        "{name}: {found:?} is not {expected:?}"
    );
}

#[track_caller]
fn assert_alike(gpu: &mut Offscreen, list: &DrawList, background: Color, name: &str) {
    let [software, hardware] = both(gpu, list, background);
    assert_pixels_alike(&software, &hardware, background, name);
}

/// At most 2% of lit pixels may differ by more than 8 of 255.
#[track_caller]
fn assert_pixels_alike(one: &[[u8; 4]], other: &[[u8; 4]], background: Color, name: &str) {
    let unlit = background.premultiplied_bytes();
    let lit: Vec<_> = one.iter().zip(other).filter(|(a, b)| **a != unlit || **b != unlit).collect();
    let differing = lit.iter().filter(|(a, b)| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 8)).count();
    assert!(lit.len() > 100 && 50 * differing <= lit.len(), "{name}: {differing} of {} lit pixels differ", lit.len());
}

#[test]
fn every_preset() {
    let mut gpu = gpu();
    for (name, _) in Effect::presets() {
        let effect = Effect::preset(name).unwrap();
        let mut player = Player::new(&effect).unwrap().with_seed(1);
        for frame in 0..50_u8 {
            let angle = f32::from(frame) * 0.09;
            player.set_transform(Transform::at([90.0 * angle.cos(), 60.0 * angle.sin(), 0.0]).turned(angle));
            player.update(0.0123);
        }
        for camera in [orbiting(), Camera::flat(SIZE).zoomed(0.8)].iter().take(if effect.is_3d() { 1 } else { 2 }) {
            let mut list = DrawList::new(camera);
            player.draw(&mut list);
            assert_alike(&mut gpu, &list, BACKGROUND, name);
        }
    }
}
