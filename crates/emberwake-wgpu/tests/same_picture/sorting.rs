//! A GPU that sorts draws what one that is handed the CPU's order does, and sifting changes no pixel.

use emberwake::{DrawBuffers, Texture};

use crate::*;

/// Solid squares in many colours, so that every pixel shows which particle is nearest.
fn cloud(count: u32, keys: &str) -> Emitter {
    let usual = "width: 200, height: 200, angleVariation: 3, speed: 0.2, minLife: 300, maxLife: 3000, opacityCurve: [1], \
        minEndScale: 1, maxEndScale: 1, colors: ['red', 'lime', 'blue', 'yellow', 'cyan', 'magenta', 'white', 'black']";
    let image = Texture::from_rgba([3, 3], vec![255; 36]).ok();
    burst_of(EmitterSettings { image, ..settings(&format!("totalParticles: {count}, {usual}, {keys}")) })
}

struct Pair([Offscreen; 2]);

impl Pair {
    fn new() -> Self {
        Self([gpu_with_compute(), gpu()])
    }

    /// Returns the bytes that each uploaded.
    #[track_caller]
    fn assert_same(&mut self, list: &DrawList, name: &str) -> [usize; 2] {
        let [sorted_there, sorted_here] = self.0.each_mut().map(|gpu| gpu.render(list, BACKGROUND).unwrap());
        let lit = sorted_here.iter().filter(|pixel| **pixel != BACKGROUND.premultiplied_bytes()).count();
        let differing = sorted_there.iter().zip(&sorted_here).filter(|(a, b)| a != b).count();
        // The CPU rounds depths more coarsely, so a rare pair is a tie on one side only.
        assert!(lit > 10_000 && differing < 10, "{name}: {differing} of {lit} lit pixels differ");
        self.0.each_ref().map(|gpu| gpu.stats().uploaded_bytes)
    }
}

#[test]
fn at_any_size_with_the_dead_among_the_living_and_no_order_uploaded() {
    let (mut pair, mut buffers) = (Pair::new(), DrawBuffers::default());
    // A whole number of tiles, one more, an order that straddles two layers, and more tiles than lanes.
    for count in [16_384, 18_433, 124_000, 300_000] {
        let mut emitter = cloud(count, "depth: 200, maxSpread: 3");
        let mut uploads = [0; 2];
        for camera in [orbiting(), Camera::flat(SIZE), Camera::perspective(SIZE, 1.5).looking_from([9.0; 3], [0.0; 3])]
        {
            let mut list = buffers.list(&camera);
            emitter.draw(&mut list);
            uploads = pair.assert_same(&list, &format!("{count}"));
            drop(list);
            emitter.update(0.25);
        }
        assert!(count > 20_000 || 10 * uploads[0] < uploads[1], "{uploads:?}");
    }
}

#[test]
fn ties_keep_the_newest_behind() {
    let mut emitter = cloud(20_000, "depth: 0, maxSpread: 0, acceleration: [0, 0, 0.01]");
    for _ in 0..3 {
        emitter.update(0.1);
        emitter.burst_of(7000).unwrap();
    }
    let [there, here] = Pair::new().assert_same(&list_of([&emitter], Camera::flat(SIZE)), "four sheets");
    assert!(here - there > 4 * 40_000, "it is sorted");
}

#[test]
fn several_among_small_ones_on_plates_and_out_of_view() {
    let kinds = [
        (301, "depth: 100"),
        (17_000, "depth: 100, postEffects: [{type: 'blur', radius: 1}], referenceSpace: 'world'"),
        (20_000, "depth: 200, orbit: 1"),
        (502, "depth: 50"),
        (17_000, "depth: 0"),
        (40_000, "depth: 150, forces: [{type: 'vortex'}]"),
    ];
    let mut emitters = kinds.map(|(count, keys)| cloud(count, keys));
    let mut pair = Pair::new();
    for frame in 0..3 {
        for (index, emitter) in (0_u8..).zip(&mut emitters) {
            emitter.set_position([70.0 * f32::from(index) - 180.0, if frame == index { 9e4 } else { 0.0 }, 0.0]);
            emitter.update(0.05);
        }
        let list = list_of(&emitters, orbiting());
        pair.assert_same(&list, &format!("frame {frame}"));
        assert_alike(&mut pair.0[0], &list, BACKGROUND, "in software");
    }
}

#[test]
fn tiny_particles_are_sifted_and_larger_ones_are_not() {
    let tiny = "minStartScale: 0.05, maxStartScale: 0.3, minEndScale: 0.02, maxEndScale: 0.02, width: 400";
    let kinds = [
        ("", 1),
        ("minRotation: 0, maxRotation: 6, maxSpin: 9, pivot: [3, -2], stretch: 9, sizeXCurve: [1, 3]", 1),
        ("postEffects: [{type: 'glow', radius: 1}]", 1),
        ("depth: 900, maxSpread: 3, blendMode: 'add', facing: 'flat'", 1),
        ("minStartScale: 1, maxStartScale: 1", 0),
    ];
    let mut pair = Pair::new();
    for (keys, sorts) in kinds {
        let mut emitters = [cloud(300, ""), cloud(110_000, &format!("{tiny}, {keys}")), cloud(200, "")];
        emitters.iter_mut().for_each(|emitter| _ = emitter.update(0.5));
        for camera in [Camera::flat(SIZE).centred_on([0.3, 20.6]), orbiting()] {
            let list = list_of(&emitters, camera);
            let [sifted, whole] = pair.0.each_mut().map(|gpu| gpu.render(&list, BACKGROUND).unwrap());
            let lit = whole.iter().filter(|pixel| **pixel != BACKGROUND.premultiplied_bytes()).count();
            let differing = sifted.iter().zip(&whole).filter(|(a, b)| a != b).count();
            assert!(lit > 1000 && differing == 0, "{keys}: {differing} of {lit} lit pixels differ");
            assert!(camera.is_perspective() || pair.0[0].stats().gpu_sorts == sorts, "{keys}");
        }
    }
}

#[test]
fn the_room_to_sort_in_is_returned() {
    let (mut gpu, large, small) = (gpu_with_compute(), cloud(200_000, "depth: 9"), cloud(10, "depth: 9"));
    gpu.render(&list_of([&large], orbiting()), BACKGROUND).unwrap();
    for _ in 0..130 {
        gpu.render(&list_of([&small], orbiting()), BACKGROUND).unwrap();
    }
    assert!(gpu.stats().held_bytes < 1 << 20, "{:?}", gpu.stats());
}
