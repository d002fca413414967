use emberwake::{BlendMode, Camera, Color, Emitter, EmitterSettings, ReferenceSpace, Texture, Time, Transform};
use emberwake_wgpu::Error;

use crate::*;

#[test]
fn every_setting_that_acts_on_the_pose() {
    let sheet =
        Texture::from_rgba([25, 16], (0..1600_u32).map(|index| (index * index / 11) as u8 | 64).collect()).unwrap();
    let cases = [
        "gravity: 0.05, wind: -0.02, maxRotation: 900",
        "drag: 0.2, speed: 3, gravity: 0.04",
        "drag: 6, speed: 9, wind: 0.1, followTrajectory: true",
        "speed: 0, speedVariation: 0, width: 200, followTrajectory: true",
        "framesToSkip: 6, gravity: 0.1",
        "minStartScale: 0.3, maxStartScale: 2, maxEndScale: 2",
        "maxStartScale: 0, minEndScale: 2, maxEndScale: 3",
        "minStartScale: -2, maxStartScale: -1, minEndScale: -3",
        "tintOverLife: ['red', 'lime', 'blue'], blendMode: 'screen'",
        "framewidth: 8, frameheight: 8",
        "framewidth: 6, frames: [3, 0, 0, 2, 1], blendMode: 'additive'",
        "framewidth: 5, frameheight: 4, randomFrame: true",
        "depth: 300, maxSpread: 3, followTrajectory: true, tintOverLife: ['white', 'red']",
        "acceleration: [0.02, 0, 0.1], orbit: 2, orbitAxis: [1, -2, 3], drag: 0.4, followTrajectory: true",
        "orbit: -3, referenceSpace: 'world', shape: 'ring', width: 90, height: 60, direction: 'radial', speed: 0.3",
        "opacityCurve: [0, 1, 0.3], sizeCurve: [0.2, 2], sizeYCurve: [1, -1], gradient: ['red', '#00f8', 'white']",
        "minSpin: -4, maxSpin: 9, spinCurve: [2, 0], speedCurve: [3, 0, 1], pivot: [0, 1.2], gravity: 0.02",
        "colors: ['red', 'lime', '#00f8'], stretch: 200, pivot: [1, 0.5], speedCurve: [2, 0.5]",
        "colors: ['red', 'cyan', 'white'], mixColors: true, framewidth: 5, frameRate: 7, randomStart: true",
        "framewidth: 5, frameheight: 8, blendFrames: true, frames: [0, 3, 9, 4], minEndScale: 2, maxEndScale: 3",
        "framewidth: 12, blendFrames: true, frameRate: 3, filter: 'mipmap', maxRotation: 3",
        "facing: 'upright', depth: 200, maxRotation: 0.4, pivot: [0.5, 1]",
        "facing: 'flat', depth: 200, minSpin: 1, maxSpin: 2, sizeCurve: [1, 3]",
        "facing: 'velocity', maxSpread: 3, stretch: 150, blendMode: 'additive'",
        "forces: [{type: 'curlNoise'}], gravity: 0.1, colliders: [{type: 'plane', position: [0, 40]}], stretch: 50",
        "floating: true, angle: -0.7",
    ];
    let mut gpu = gpu_with_compute();
    for keys in cases {
        let settings = settings(&format!("angleVariation: 2, totalParticles: 300, {keys}"));
        let mut emitter =
            Emitter::new(EmitterSettings { image: Some(sheet.clone()), ..settings }).unwrap().with_seed(2);
        emitter.stream();
        emitter.set_transform(Transform::at([9.0, 14.0, 5.0]).turned(0.4).scaled([-1.3, 0.8, 1.0]));
        emitter.set_opacity(0.9);
        emitter.set_multipliers(emberwake::Multipliers { size: 1.1, tint: Color::hex(0xe0ffc0), ..Default::default() });
        emitter.update(1.505);
        assert_alike(&mut gpu, &list_of([&emitter], Camera::flat(SIZE)), BACKGROUND, keys);
        assert_alike(&mut gpu, &list_of([&emitter], orbiting()), Color::TRANSPARENT, keys);

        emitter.burst_of(17_000).unwrap();
        emitter.set_multipliers(emberwake::Multipliers { size: 0.3, ..emitter.multipliers() });
        emitter.update(0.8);
        let crowd = list_of([&emitter], orbiting());
        assert_eq!(crowd.batches()[0].solo(), Some(0), "{keys}");
        assert_alike(&mut gpu, &crowd, BACKGROUND, &format!("as a solo: {keys}"));
    }
}

/// The GPU's copy is built up frame by frame, and must follow whatever happens to the records.
#[test]
fn every_frame_of_an_eventful_life() {
    let usual = "frequency: 0, maxParticles: 12, totalParticles: 9999, minLife: 100, maxLife: 2500, angleVariation: 3, textureSize: 5";
    let mut emitters =
        vec![streaming(usual), streaming("frequency: 0, maxParticles: 2, maxLife: 400, depth: 80, tint: 'red'")];
    let (mut gpu, mut snapshot) = (gpu(), None);
    for frame in 0..130_u8 {
        match frame {
            10 => snapshot = Some(emitters.clone()),
            20 => emitters = snapshot.take().unwrap(),
            25 => emitters[1].reset(settings("rate: 90, forces: [{type: 'vortex'}], depth: 80")).unwrap(),
            30 => emitters[0].set_reference_space(ReferenceSpace::World),
            40..50 => emitters[0].reset(settings(&format!("{usual}, wind: 0.0{frame}"))).unwrap(),
            55 => emitters[1]
                .reset(EmitterSettings { image: Texture::built_in("star"), ..settings("depth: 80") })
                .unwrap(),
            60 => emitters[0].burst_of(150_000).unwrap(),
            62 => drop(emitters[0].update(3.0)),
            100 => drop(emitters[0].update(Time::TICK * ((1 << 32) - 450))),
            _ => {}
        }
        emitters[0].set_transform(Transform::at([f32::from(frame) * 0.3, 0.0, 0.0]).turned(f32::from(frame) * 0.02));
        emitters[1].set_position([if (70..90).contains(&frame) { 9e4 } else { 0.0 }, 0.0, 0.0]);
        emitters.iter_mut().for_each(|emitter| _ = emitter.update(0.041));
        assert_alike(&mut gpu, &list_of(&emitters, Camera::flat(SIZE)), BACKGROUND, &format!("frame {frame}"));
    }
    assert!(gpu.stats().held_bytes < 4 << 20, "the burst's memory is returned");
}

#[test]
fn a_thousand_emitters_are_one_draw_call_and_upload_only_their_births() {
    let template = streaming(
        "frequency: 0, maxParticles: 1, minLife: 1000, maxLife: 2000, speed: 0.3, speedVariation: 0, textureSize: 3",
    );
    let mut emitters: Vec<_> = (0..1000_u16)
        .map(|index| {
            let mut emitter = template.instance().with_seed(index.into());
            emitter.set_position([f32::from(index % 40) * 7.0 - 140.0, f32::from(index / 40) * 9.0 - 100.0, 0.0]);
            emitter.stream();
            emitter.update(9.0 + f64::from(index) / 300.0);
            emitter
        })
        .collect();
    let mut gpu = gpu();
    for _ in 0..3 {
        emitters.iter_mut().for_each(|emitter| _ = emitter.update(Time::TICK));
        assert_alike(&mut gpu, &list_of(&emitters, Camera::flat(SIZE)), BACKGROUND, "swarm");
    }
    assert_eq!(gpu.stats().draw_calls, 1);
    assert!(gpu.stats().uploaded_bytes < 50_000 * 48 / 8, "{:?}", gpu.stats());
}

#[test]
fn large_emitters_keep_their_own_looks_among_small_ones_and_on_plates() {
    let kinds = [
        (17_000, "tint: 'red'"),
        (17_000, "tint: 'lime', gravity: 0.1"),
        (300, "tint: 'yellow'"),
        (300, "tint: 'white'"),
        (17_000, "tint: 'cyan', postEffects: [{type: 'glow'}]"),
        (17_000, "tint: 'blue', depth: 90"),
    ];
    let emitter = |(index, (count, keys)): (usize, (u32, &str))| {
        let mut emitter =
            burst_of(settings(&format!("totalParticles: {count}, angleVariation: 3, textureSize: 2, {keys}")));
        emitter.set_position([45.0 * index as f32 - 110.0, 0.0, 0.0]);
        emitter.set_opacity(1.0 - 0.1 * index as f32);
        emitter
    };
    let (mut gpu, mut emitters) = (gpu(), kinds.into_iter().enumerate().map(emitter).collect::<Vec<_>>());
    // The first frame is a large upload, and the others are small.
    for _ in 0..3 {
        emitters.iter_mut().for_each(|emitter| _ = emitter.update(0.15));
        let list = list_of(&emitters, orbiting());
        let mut solos: Vec<_> = list.batches().iter().map(|batch| batch.solo()).collect();
        assert_eq!((solos.len(), solos.remove(2), solos), (5, None, [0, 1, 2, 3].map(Some).into()));
        assert_alike(&mut gpu, &list, BACKGROUND, "solos");
        drop(list);
        emitters.reverse();
    }
}

#[test]
fn a_half_faded_tinted_particle_has_the_exact_colour_in_each_mode_whatever_came_before() {
    let expected = |mode| match mode {
        BlendMode::Normal => [178, 102, 51],
        BlendMode::Additive => [229, 153, 102],
        _ => [178, 133, 102],
    };
    let mut emitters: Vec<_> = (0..6_u8)
        .map(|index| {
            let keys = "totalParticles: 1, speed: 0, speedVariation: 0, maxLife: 1000, tint: '#ff6600'";
            let image = Texture::built_in("dot").filter(|_| index % 2 == 0);
            let blend_mode = [BlendMode::Normal, BlendMode::Additive, BlendMode::Screen][usize::from(index % 3)];
            let mut emitter =
                Emitter::new(EmitterSettings { image, blend_mode, ..settings(keys) }).unwrap().with_seed(1);
            emitter.set_position([f32::from(index) * 20.0 - 50.0, 0.0, 0.0]);
            emitter.burst().unwrap();
            emitter.update(0.5);
            emitter
        })
        .collect();
    let mut gpu = gpu();
    for _ in 0..2 {
        let pixels = gpu.render(&list_of(&emitters, Camera::flat([200, 2])), Color::hex(0x666666)).unwrap();
        for emitter in &emitters {
            let pixel = pixels[(100.0 + emitter.transform().position()[0]) as usize];
            assert!(pixel.iter().zip(expected(emitter.blend_mode())).all(|(a, b)| a.abs_diff(b) <= 1), "{pixel:?}");
        }
        emitters.reverse();
    }
}

#[test]
fn an_empty_list_and_a_picture_too_large_leave_the_renderer_working() {
    let (mut gpu, mut emitter) = (gpu(), streaming(""));
    assert_eq!(gpu.render(&list_of([&emitter], Camera::flat([1, 1])), Color::WHITE).unwrap(), [[255; 4]]);
    emitter.update(1.0);
    let refused = gpu.render(&list_of([&emitter], Camera::flat([1 << 20, 1])), Color::WHITE);
    assert!(matches!(refused, Err(Error::PictureSize { .. })));
    assert_alike(&mut gpu, &list_of([&emitter], Camera::flat([40, 4400]).centred_on([0.0, 100.0])), BACKGROUND, "tall");
}

#[test]
fn thousands_of_very_faint_sprites_add_up_alike() {
    for mode in ["add", "screen"] {
        let keys = format!(
            "totalParticles: 6000, maxParticles: 60, frequency: 1, tint: '#030201', blendMode: '{mode}', angleVariation: 0.5"
        );
        let mut emitter =
            Emitter::new(EmitterSettings { image: Texture::built_in("glow"), ..settings(&keys) }).unwrap().with_seed(1);
        emitter.stream();
        emitter.update(3.0);
        let mut gpu = gpu();
        let [software, hardware] = both(&mut gpu, &list_of([&emitter], Camera::flat(SIZE)), BACKGROUND);
        let unlit = BACKGROUND.premultiplied_bytes()[0];
        let red = |pixels: &[[u8; 4]]| pixels.iter().map(|pixel| f64::from(pixel[0]) - f64::from(unlit)).sum::<f64>();
        // A GPU's blender need not round to the nearest. NVIDIA's rounds up from 9/16 of a level.
        assert!((0.9..1.1).contains(&(red(&hardware) / red(&software))), "{mode}");
        if gpu.device().adapter_info().device_type == wgpu::DeviceType::Cpu {
            assert_pixels_alike(&software, &hardware, BACKGROUND, mode);
        }
    }
}
