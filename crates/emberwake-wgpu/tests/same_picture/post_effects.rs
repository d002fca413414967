use emberwake::BlendMode;
use emberwake_wgpu::Error;

use crate::*;

fn square(side: u32, keys: &str) -> Emitter {
    let still = "totalParticles: 1, width: 0, height: 0, speed: 0, speedVariation: 0, minEndScale: 1, maxEndScale: 1";
    burst_of(settings(&format!("{still}, minLife: 1e7, maxLife: 1e7, textureSize: {side}, {keys}")))
}

fn alphas(emitter: &Emitter, camera: Camera) -> [Vec<u8>; 2] {
    both(&mut gpu(), &list_of([emitter], camera), Color::TRANSPARENT)
        .map(|pixels| pixels.iter().map(|pixel| pixel[3]).collect())
}

#[test]
fn a_blurred_edge_follows_the_normal_distribution_at_any_radius_and_zoom() {
    for (radius, zoom) in [(6, 1), (30, 1), (15, 2), (120, 1)] {
        let mut edge = square(1000, &format!("postEffects: [{{type: 'blur', radius: {radius}}}]"));
        edge.set_position([-500.0 + 0.5 / zoom as f32 - 0.49, 0.0, 0.0]);
        let sigma = radius * zoom / 3;
        for row in alphas(&edge, Camera::flat([300, 1]).zoomed(zoom as f32)) {
            // The pixels on either side of a point average to the value there.
            let at = |x: usize| (u32::from(row[x - 1]) + u32::from(row[x])) / 2;
            let found = [at(150 - 3 * sigma - 2), at(150 - sigma), at(150), at(150 + sigma), at(150 + 3 * sigma + 2)];
            let near = found.iter().zip([255, 217, 127, 38, 0]).all(|(found, expected)| found.abs_diff(expected) <= 5);
            assert!(near, "radius {radius}: {found:?}");
        }
    }
}

#[test]
fn a_glow_leaves_its_subject_alone_and_reaches_in_from_past_the_pictures_edge() {
    let mut lamp = square(20, "tint: 'red', postEffects: [{type: 'glow', radius: 18, strength: 1, color: 'blue'}]");
    for pixels in both(&mut gpu(), &list_of([&lamp], Camera::flat([64, 1])), Color::BLACK) {
        assert_eq!([pixels[32], pixels[41], pixels[61]], [[255, 0, 0, 255], [255, 0, 0, 255], [0, 0, 0, 255]]);
        assert_near(pixels[42], [0, 0, 108, 255], 4, "beside it");
    }
    lamp.set_position([-47.0, 0.0, 0.0]);
    for row in alphas(&lamp, Camera::flat([64, 1])) {
        assert!((30..60).contains(&row[0]), "{row:?}");
    }
}

#[test]
fn a_dissolve_eats_its_amount_on_time_and_keeps_to_the_emitter() {
    let mut sheet = square(240, "postEffects: [{type: 'dissolve', amount: 1, delay: 1000, duration: 2000, size: 8}]");
    for (dt, least, most) in [(1.0, 100, 100), (0.5, 70, 85), (0.5, 40, 55), (0.5, 15, 30), (0.5, 0, 0)] {
        sheet.update(dt);
        for alphas in alphas(&sheet, Camera::flat([200, 200])) {
            let left = alphas.iter().map(|alpha| u32::from(*alpha)).sum::<u32>() / (255 * 400);
            assert!((least..=most).contains(&left), "{left}% is not {least} to {most}");
        }
    }
    let mut half = square(50, "postEffects: [{type: 'dissolve'}]");
    let before = alphas(&half, Camera::flat([64, 64]));
    half.set_position([3000.0, -70.0, 0.0]);
    let after = alphas(&half, Camera::flat([64, 64]).centred_on([3000.0, -70.0]));
    assert!(before.concat().iter().zip(after.concat()).all(|(a, b)| a.abs_diff(b) <= 2));
}

#[test]
fn distortion_moves_the_backdrop_only_under_the_emitter_and_only_it_captures() {
    let (stripes, mut gpu, camera) = (stripes([128, 128]), gpu(), Camera::flat([128, 128]));
    let mut haze = square(40, "postEffects: [{type: 'distortion', opacity: 0}]");
    let plain = gpu.render(&list_of([&stripes], camera), BACKGROUND).unwrap();
    let mut frames = Vec::new();
    for _ in 0..2 {
        haze.update(0.3);
        assert_alike(&mut gpu, &list_of([&stripes, &haze], camera), BACKGROUND, "haze");
        for pixels in both(&mut gpu, &list_of([&stripes, &haze], camera), BACKGROUND) {
            let moved: Vec<_> = (0..128 * 128).filter(|index| pixels[*index] != plain[*index]).collect();
            assert!(
                moved.len() > 1000
                    && moved.iter().all(|index| [index % 128, index / 128].iter().all(|at| (44..84).contains(at)))
            );
            frames.push(pixels);
        }
    }
    assert!(frames[0] != frames[2] && gpu.stats().captures == 1);
    let others = square(40, "postEffects: [{type: 'glow'}, {type: 'blur'}, {type: 'dissolve'}]");
    gpu.render(&list_of([&others], camera), BACKGROUND).unwrap();
    assert_eq!(gpu.stats().captures, 0);
}

#[test]
fn a_post_effect_that_does_nothing_changes_no_blend_mode() {
    let (stripes, mut gpu) = (stripes(SIZE), gpu());
    for mode in BlendMode::ALL.iter().filter(|mode| **mode != BlendMode::None) {
        let [plain, plated] = ["", "{type: 'blur', radius: 0}"].map(|effects| {
            let keys = "image: 'glow', tint: '#c08040', angleVariation: 3";
            let mut emitter = streaming(&format!("{keys}, blendMode: '{}', postEffects: [{effects}]", mode.name()));
            emitter.update(0.7);
            both(&mut gpu, &list_of([&stripes, &emitter], Camera::flat(SIZE)), BACKGROUND)
        });
        (0..2).for_each(|renderer| assert_pixels_alike(&plain[renderer], &plated[renderer], BACKGROUND, mode.name()));
    }
}

#[test]
fn many_plates_share_pages_and_passes_and_too_many_are_refused() {
    let mut sparks: Vec<_> =
        (0..300).map(|index| square(4 + index % 9, "postEffects: [{type: 'glow', radius: 6}]")).collect();
    for (index, spark) in (0_u16..).zip(&mut sparks) {
        spark.set_position([f32::from(index % 20) * 15.0 - 150.0, f32::from(index / 20) * 17.0 - 130.0, 0.0]);
    }
    let mut gpu = gpu();
    assert_alike(&mut gpu, &list_of(&sparks, Camera::flat(SIZE)), BACKGROUND, "sparks");
    assert_eq!((gpu.stats().extra_passes, gpu.stats().draw_calls), (4, 300));
    let mut shared = DrawList::new(&Camera::flat(SIZE));
    shared.sharing_plates(|list| sparks.iter().for_each(|spark| spark.draw(list)));
    assert_alike(&mut gpu, &shared, BACKGROUND, "one plate");
    assert_eq!(gpu.stats().draw_calls, 1);

    let walls = vec![square(3000, "tint: '#301008', blendMode: 'difference'"); 40];
    assert_alike(&mut gpu, &list_of(&walls[..3], Camera::flat([1100, 1100])), BACKGROUND, "three pages");
    assert!(matches!(gpu.render(&list_of(&walls, Camera::flat([2000, 2000])), BACKGROUND), Err(Error::OutOfRoom(_))));
    assert_alike(&mut gpu, &shared, BACKGROUND, "afterwards");
}

#[test]
fn every_effect_side_by_side() {
    let chains = [
        "{type: 'glow'}",
        "{type: 'glow', color: '#40a0ff', radius: 10, strength: 4}",
        "{type: 'blur'}",
        "{type: 'dissolve', amount: 0.4, size: 9, edgeColor: 'yellow'}",
        "{type: 'dissolve', size: 6}, {type: 'glow'}, {type: 'blur', radius: 2}",
        "{type: 'distortion', size: 10, opacity: 0.3}",
    ];
    let (mut emitters, mut trails) = (vec![stripes([96, 128])], Vec::new());
    emitters[0].set_position([240.0, 0.0, 0.0]);
    for (chain, x) in chains.iter().zip((-240..).step_by(96).map(|x| x as f32)) {
        let keys = "totalParticles: 9, width: 50, height: 30, image: 'dot', maxStartScale: 1.6, minStartScale: 0.5, tint: '#ff7030'";
        emitters.push_mut(burst_of(settings(&format!("{keys}, postEffects: [{chain}]")))).set_position([x, -24.0, 0.0]);
        let ribbon = trails.push_mut(trail(
            &format!("width: 22, smooth: true, gradient: ['white', '#c040ff'], postEffects: [{chain}]"),
            false,
        ));
        [[-38.0, 26.0], [0.0, 44.0], [32.0, 30.0]]
            .iter()
            .for_each(|[dx, y]| ribbon.add_point([x + dx, *y, 0.0]).unwrap());
    }
    let list_for = |camera| {
        let mut list = list_of(&emitters, camera);
        trails.iter().for_each(|trail| trail.draw(&mut list));
        list
    };
    assert_golden(&list_for(Camera::flat([576, 128])), "post-effects");
    assert_alike(&mut gpu(), &list_for(orbiting()), Color::TRANSPARENT, "in perspective");
}
