//! How much of the GPU's memory a renderer holds, and how records get there.

use emberwake::Texture;
use emberwake_wgpu::{Renderer, View};

use crate::{
    host::{Host, PLAIN},
    *,
};

#[test]
fn what_a_removed_effect_held_is_freed() {
    let (mut host, camera) = (Host::new(PLAIN, 1, None), Camera::flat(SIZE));
    let mut view = View::new(host.target);
    host.render(&mut view, &DrawList::new(&camera));
    let at_first = view.stats().held_bytes;
    let image = Texture::from_rgba([512, 512], vec![9; 4 << 18]).ok();
    let keys = "totalParticles: 50000, maxStartScale: 0.004, blendMode: 'overlay', postEffects: [{type: 'glow'}]";
    host.render(&mut view, &list_of([&burst_of(EmitterSettings { image, ..settings(keys) })], camera));
    assert!(view.stats().held_bytes > at_first + (4 << 20));
    (0..130).for_each(|_| host.draw(&mut view, &DrawList::new(&camera)));
    assert!(view.stats().held_bytes <= 4 * at_first, "{:?}", view.stats());
}

/// The bytes held after each frame, in which nothing is drawn.
fn held_while_playing(gpu: &Offscreen, emitters: &mut [Emitter], fps: f64, frames: usize) -> Vec<usize> {
    let (mut renderer, mut view) = (Renderer::new(gpu.device(), gpu.queue()), View::new(PLAIN));
    let frame = |_| {
        emitters.iter_mut().for_each(|emitter| _ = emitter.update(1.0 / fps));
        let mut encoder = gpu.device().create_command_encoder(&Default::default());
        renderer.prepare(&mut view, &mut encoder, &list_of(&*emitters, Camera::flat([2000; 2]))).unwrap();
        gpu.queue().submit([encoder.finish()]);
        gpu.device().poll(wgpu::PollType::wait_indefinitely()).unwrap();
        view.stats().held_bytes
    };
    (0..frames).map(frame).collect()
}

fn steady_streams(count: u64, each: u32, keys: &str) -> Vec<Emitter> {
    let batch = each.div_ceil(90);
    let usual = format!("minLife: 1000, maxLife: 2000, frequency: 0, totalParticles: {each}, maxParticles: {batch}");
    let template = streaming(&format!("{usual}, {keys}"));
    let stream = |seed| {
        let mut emitter = template.instance().with_seed(seed);
        emitter.stream();
        (0..if count > 1 { 1200 } else { 150 }).for_each(|_| _ = emitter.update(1.0 / 60.0));
        emitter
    };
    (0..count).map(stream).collect()
}

#[test]
fn a_live_particle_takes_at_most_100_bytes() {
    let gpu = gpu_with_compute();
    // 100,000 are just too many for one layer.
    for (count, each, keys) in
        [(1000, 50, ""), (1, 100_000, ""), (1, 100_000, "forces: [{type: 'vortex'}]"), (1, 100_000, "depth: 50")]
    {
        let mut emitters = steady_streams(count, each, keys);
        let bytes = held_while_playing(&gpu, &mut emitters, 60.0, 130)[129];
        let alive = emitters.iter().map(Emitter::count).sum::<usize>();
        // OpenGL's frame texture has a spare layer, so there an order is held twice.
        let holds_order_twice = keys.contains("depth") && gpu.device().adapter_info().backend == wgpu::Backend::Gl;
        let most = if holds_order_twice { 108 } else { 100 };
        assert!(alive > 49_000 && bytes <= most * alive, "{count} of {each}, {keys}: {bytes} bytes for {alive}");
    }
}

#[test]
fn frames_between_two_steps_keep_the_room_that_a_step_needs() {
    let mut emitters = steady_streams(60, 90, "forces: [{type: 'vortex'}]");
    let held = held_while_playing(&gpu(), &mut emitters, 144.0, 60);
    assert!(held.is_sorted(), "{held:?}");
}

#[test]
fn large_pages_go_straight_to_their_rows_while_the_texture_grows_past_a_layer() {
    let usual = "frequency: 0, totalParticles: 1e6, minLife: 300, maxLife: 900, angleVariation: 3, speed: 4, \
        width: 200, height: 200, textureSize: 1.5, colors: ['red', 'lime', 'blue']";
    let kinds = ["maxParticles: 9100", "maxParticles: 70", "maxParticles: 700, forces: [{type: 'vortex'}]"];
    let mut emitters = kinds.map(|keys| streaming(&format!("{usual}, {keys}")));
    let (mut gpu, mut afresh) = (gpu(), gpu());
    for frame in 1..=24 {
        emitters.iter_mut().for_each(|emitter| _ = emitter.update(1.0 / 60.0));
        let list = list_of(&emitters, Camera::flat(SIZE));
        let built_up = gpu.render(&list, BACKGROUND).unwrap();
        if frame % 8 == 0 {
            let copies = emitters.clone();
            assert!(
                built_up == afresh.render(&list_of(&copies, Camera::flat(SIZE)), BACKGROUND).unwrap(),
                "frame {frame}"
            );
            assert_alike(&mut gpu, &list, BACKGROUND, "in software");
        }
    }
    assert!(gpu.stats().held_bytes > 10 << 20, "{:?}", gpu.stats());
}
