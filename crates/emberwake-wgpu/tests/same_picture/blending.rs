use emberwake::{BlendMode, Texture};

use crate::*;

/// A square of 40 px and a ribbon of that width, both over the picture's middle.
fn flat(mode: BlendMode, rgba: [u8; 4]) -> (Emitter, Trail) {
    let picture = Texture::from_rgba([40, 40], rgba.repeat(1600)).ok();
    let square = EmitterSettings {
        image: picture.clone(),
        blend_mode: mode,
        ..settings("totalParticles: 1, width: 0, height: 0")
    };
    let mut ribbon = trail("width: 40, widthCurve: [1], gradient: ['white']", false);
    ribbon.reset(emberwake::TrailSettings { texture: picture, blend_mode: mode, ..ribbon.settings().clone() }).unwrap();
    [-20.0, 20.0].into_iter().for_each(|x| ribbon.add_point([x, 0.0, 0.0]).unwrap());
    (burst_of(square), ribbon)
}

/// The middle pixel: of the square and then the ribbon, in software and then on the GPU.
fn middles(gpu: &mut Offscreen, mode: BlendMode, source: [u8; 4], backdrop: Color) -> Vec<[u8; 4]> {
    let ((square, ribbon), camera) = (flat(mode, source), Camera::flat([8, 8]));
    let mut of_ribbon = DrawList::new(&camera);
    ribbon.draw(&mut of_ribbon);
    [list_of([&square], camera), of_ribbon]
        .iter()
        .flat_map(|list| both(gpu, list, backdrop))
        .map(|pixels| pixels[36])
        .collect()
}

#[test]
fn every_mode_matches_a_browsers_canvas() {
    let recording: serde_json::Value = serde_json::from_str(include_str!("../blend.json")).unwrap();
    let (mut gpu, mut met) = (gpu(), std::collections::HashSet::from([BlendMode::None]));
    for (name, cases) in recording["modes"].as_object().unwrap() {
        let mode = BlendMode::named(name).unwrap();
        met.insert(mode);
        for case in cases.as_array().unwrap() {
            let bytes = |key: &str| [0, 1, 2, 3].map(|index| case[key][index].as_u64().unwrap_or(255) as u8);
            for pixel in
                middles(&mut gpu, mode, bytes("source"), Color(bytes("backdrop").map(|byte| f32::from(byte) / 255.0)))
            {
                assert_near(pixel, bytes("result"), 3, &format!("{name} {case}"));
            }
        }
    }
    assert_eq!(met.len(), BlendMode::ALL.len());
}

/// W3C's compositing formula, from straight colours to a premultiplied one.
fn by_formula(mode: BlendMode, [source @ .., alpha]: [f32; 4], [backdrop @ .., cover]: [f32; 4]) -> [f32; 4] {
    let hard = |b: f32, s: f32| if s <= 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) };
    let channel = |index: usize| {
        let (s, b) = (source[index], backdrop[index]);
        let mixed = match mode {
            BlendMode::None => return s * alpha,
            BlendMode::Additive => return (s * alpha + b * cover).min(1.0),
            BlendMode::Normal => s,
            BlendMode::Multiply => b * s,
            BlendMode::Screen => b + s - b * s,
            BlendMode::Exclusion => b + s - 2.0 * b * s,
            BlendMode::Darken => b.min(s),
            BlendMode::Lighten => b.max(s),
            BlendMode::Difference => (b - s).abs(),
            BlendMode::HardLight => hard(b, s),
            BlendMode::Overlay => hard(s, b),
            BlendMode::ColorDodge => (b / (1.0 - s)).min(1.0),
            BlendMode::ColorBurn => 1.0 - ((1.0 - b) / s).min(1.0),
            BlendMode::SoftLight if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
            BlendMode::SoftLight => {
                b + (2.0 * s - 1.0) * (if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() } - b)
            }
        };
        alpha * (1.0 - cover) * s + alpha * cover * mixed + (1.0 - alpha) * cover * b
    };
    let alpha = match mode {
        BlendMode::None => alpha,
        BlendMode::Additive => (alpha + cover).min(1.0),
        _ => alpha + cover - alpha * cover,
    };
    [channel(0), channel(1), channel(2), alpha]
}

#[test]
fn every_mode_is_right_over_a_transparent_target() {
    let (mut gpu, source) = (gpu(), [204, 51, 102, 153]);
    for (&mode, cover) in BlendMode::ALL.iter().flat_map(|mode| [0.0, 0.4, 1.0].map(|cover| (mode, cover))) {
        let backdrop = [0.2, 0.7, 0.5, cover];
        let expected = by_formula(mode, source.map(|byte| f32::from(byte) / 255.0), backdrop)
            .map(|exact| (exact * 255.0).round() as u8);
        for pixel in middles(&mut gpu, mode, source, Color(backdrop)) {
            assert_near(pixel, expected, 3, &format!("{mode:?} over {cover}"));
        }
    }
}

#[test]
fn overlapping_particles_multiply_one_by_one_even_on_a_clear_target_but_meet_the_backdrop_once_in_the_costly_modes() {
    let mut gpu = gpu();
    let mut twice = |mode, backdrop| {
        let mut squares = flat(mode, [102, 102, 102, 255]).0;
        squares.burst().unwrap();
        both(&mut gpu, &list_of([&squares], Camera::flat([8, 8])), backdrop).map(|pixels| pixels[36])
    };
    assert_eq!(twice(BlendMode::Multiply, Color::TRANSPARENT), [[41, 41, 41, 255]; 2]);
    assert_eq!(twice(BlendMode::Difference, Color::WHITE), [[153, 153, 153, 255]; 2]);
}

#[test]
fn none_overwrites_the_clear_corners_of_a_sprite_too() {
    let dot = burst_of(settings("totalParticles: 1, width: 0, height: 0, image: 'dot', blendMode: 'none'"));
    for pixels in both(&mut gpu(), &list_of([&dot], Camera::flat([18, 18])), Color::BLACK) {
        assert_eq!([pixels[0], pixels[19], pixels[9 * 18 + 9]], [[0, 0, 0, 255], [0; 4], [255; 4]]);
    }
}

#[test]
fn a_costly_mode_captures_once_for_each_emitter_and_only_its_bounds() {
    let mut squares = [flat(BlendMode::Overlay, [255; 4]).0, flat(BlendMode::Overlay, [255; 4]).0];
    for (square, x) in squares.iter_mut().zip([-400.0, 400.0]) {
        square.reset(EmitterSettings { speed: 0.0, speed_variation: 0.0, ..square.settings().clone() }).unwrap();
        square.update(9.0);
        square.set_position([x, 0.0, 0.0]);
        square.burst_of(500).unwrap();
    }
    let mut gpu = gpu();
    gpu.render(&list_of(&squares, Camera::flat([1280, 720])), BACKGROUND).unwrap();
    let stats = gpu.stats();
    assert_eq!((stats.captures, stats.extra_passes), (2, 1));
    assert!((2 * 40 * 40..2 * 60 * 60).contains(&stats.captured_pixels), "{stats:?}");
}

#[test]
fn a_thousand_emitters_are_one_draw_call_in_each_fixed_function_mode() {
    let mut gpu = gpu();
    for mode in BlendMode::ALL.iter().filter(|mode| !mode.reads_backdrop()) {
        let emitters: Vec<_> = (0..1000)
            .map(|index| {
                burst_of(settings(&format!(
                    "totalParticles: 1, image: 'dot', blendMode: '{}', emission: {}, softness: {index}",
                    mode.name(),
                    index % 3
                )))
            })
            .collect();
        gpu.render(&list_of(&emitters, Camera::flat([8, 8])), BACKGROUND).unwrap();
        assert_eq!(gpu.stats().draw_calls, 1, "{mode:?}");
    }
}

#[test]
fn every_mode_side_by_side() {
    let stripes = stripes([448, 128]);
    let (mut emitters, mut trails) = (Vec::new(), Vec::new());
    for (index, mode) in BlendMode::ALL.iter().enumerate() {
        let [x, y] = [(index % 7) as f32 * 64.0 - 192.0, (index / 7) as f32 * 64.0 - 32.0];
        let keys = "totalParticles: 5, width: 30, height: 14, image: 'dot', minStartScale: 1.6, maxStartScale: 1.6, tint: '#ff9a30'";
        let mut emitter = burst_of(settings(&format!("{keys}, blendMode: '{}'", mode.name())));
        emitter.set_position([x, y - 10.0, 0.0]);
        emitter.set_opacity(0.8);
        emitters.push(emitter);
        let mut ribbon =
            trail(&format!("gradient: ['#40c0ff', '#ff40c0'], widthCurve: [1], blendMode: '{}'", mode.name()), false);
        [[-26.0, 16.0], [0.0, 24.0], [26.0, 18.0]]
            .iter()
            .for_each(|[dx, dy]| ribbon.add_point([x + dx, y + dy, 0.0]).unwrap());
        trails.push(ribbon);
    }
    let mut list = list_of([&stripes].into_iter().chain(&emitters), Camera::flat([448, 128]));
    trails.iter().for_each(|trail| trail.draw(&mut list));
    assert_golden(&list, "blend-modes");
}
