use emberwake::{Texture, TrailSettings};

use crate::*;

const RATES: [u32; 3] = [30, 60, 144];

fn drawn(trail: &Trail, camera: Camera) -> DrawList<'_> {
    let mut list = DrawList::new(&camera);
    trail.draw(&mut list);
    list
}

fn with_texture(mut trail: Trail, texture: Option<Texture>) -> Trail {
    trail.reset(TrailSettings { texture, ..trail.settings().clone() }).unwrap();
    trail
}

#[test]
fn every_kind_of_ribbon() {
    let noise = Texture::from_rgba([9, 7], (0..252_u32).map(|index| (index * index / 3) as u8 | 64).collect()).ok();
    let cases = [
        "width: 1.5",
        "width: 30, gradient: ['red', '#0f08', 'blue'], widthCurve: [0.3, 1, 0.2], smooth: true",
        "widthStart: 4, widthEnd: 40, colorEnd: 'teal', blendMode: 'screen', textureLength: 25, textureScroll: 0.3",
        "blade: [10, 40, 20], blendMode: 'add', smooth: true",
        "width: 25, billboard: true",
        "width: 25, billboard: false",
    ];
    let mut gpu = gpu();
    for (keys, texture) in
        cases.iter().flat_map(|keys| [None, Texture::built_in("spark"), noise.clone()].map(|texture| (keys, texture)))
    {
        // The last camera has the ribbon pass behind it.
        let close = Camera::perspective(SIZE, 1.5).looking_from([60.0, -25.0, 10.0], [-90.0, 0.0, 0.0]);
        for (is_3d, camera) in [(false, Camera::flat(SIZE).zoomed(1.2)), (true, orbiting()), (true, close)] {
            let mut trail = with_texture(trail(&format!("length: 40, lifetime: 900, {keys}"), is_3d), texture.clone());
            for step in 0..45_u8 {
                let angle = f32::from(step) * 0.21;
                let zigzag = if step > 38 { f32::from(step % 2) * 40.0 } else { 0.0 };
                trail.follow([100.0 * angle.cos() + zigzag, 50.0 * (1.7 * angle).sin(), 90.0 * angle.sin()]).unwrap();
                trail.update(0.0171);
            }
            assert_alike(&mut gpu, &drawn(&trail, camera), BACKGROUND, &format!("{keys}, {texture:?}, 3D {is_3d}"));
        }
    }
}

#[test]
fn a_wide_half_clear_trail_round_a_bend_has_no_wedge_and_no_seam() {
    let (mut gpu, radius) = (gpu(), 95.0);
    for (fps, keys) in RATES
        .into_iter()
        .flat_map(|fps| [(fps, ""), (fps, "smooth: true"), (fps, "widthCurve: [1, 1, 1, 1, 1, 1, 1, 1]")])
    {
        let mut trail = trail(
            &format!("length: 30, width: 50, widthCurve: [1], lifetime: 8e7, gradient: ['#ffffff80'], {keys}"),
            false,
        );
        for frame in 0..=fps + 40 {
            let angle = frame as f32 / fps as f32 * 6.5;
            trail.follow([radius * angle.cos(), radius * angle.sin(), 0.0]).unwrap();
            trail.update(1.0 / f64::from(fps));
            for pixels in (frame >= fps)
                .then(|| both(&mut gpu, &drawn(&trail, Camera::flat(SIZE)), Color::BLACK))
                .into_iter()
                .flatten()
            {
                for (index, [level, ..]) in pixels.into_iter().enumerate() {
                    let (x, y) = ((index % 300) as f32 - 149.5, (index / 300) as f32 - 129.5);
                    let behind = (angle - y.atan2(x)).rem_euclid(std::f32::consts::TAU);
                    let inside = (x.hypot(y) - radius).abs() < 23.0 && (0.08..3.0).contains(&behind);
                    assert!(
                        level <= 129 && (!inside || level >= 127),
                        "{keys} at {fps} fps, frame {frame}: {level} at {x}, {y}"
                    );
                }
            }
        }
    }
}

#[test]
fn lines_along_a_texture_stay_straight_where_the_ribbon_tapers() {
    // White above a quarter of the way across, and again below the middle.
    let rows = (0..256).flat_map(|row| if (64..128).contains(&row) { [0, 0, 0, 255] } else { [255; 4] });
    let (mut gpu, stripe) = (gpu(), Texture::from_rgba([1, 256], rows.collect()).ok());
    for fps in RATES {
        let mut trail = with_texture(
            trail("length: 3, width: 200, widthCurve: [1, 0.2], lifetime: 8e7, gradient: ['white']", false),
            stripe.clone(),
        );
        for frame in 0..=fps {
            trail.follow([140.0 - 140.0 * 60.0 * (fps - frame) as f32 / fps as f32, 0.0, 0.0]).unwrap();
            trail.update(1.0 / f64::from(fps));
        }
        for pixels in both(&mut gpu, &drawn(&trail, Camera::flat(SIZE)), Color::WHITE) {
            for x in 12..288 {
                let dark: Vec<_> = (0..260).filter(|y| pixels[y * 300 + x][0] < 128).collect();
                let quarter = (40.0 + 160.0 * (x as f32 - 9.5) / 280.0) / 4.0;
                assert!(dark[0] == 130 && (dark.len() as f32 - quarter).abs() <= 0.6, "column {x} at {fps} fps");
            }
        }
    }
}

#[test]
fn edges_and_ends_are_anti_aliased_and_a_thin_ribbon_keeps_its_weight() {
    let mut gpu = gpu();
    for width in [0.4, 1.0, 6.5] {
        let mut trail = trail(&format!("width: {width}, widthCurve: [1], gradient: ['white']"), false);
        trail.add_point([-100.2, -9.0, 0.0]).unwrap();
        trail.add_point([100.2, 9.0, 0.0]).unwrap();
        for pixels in both(&mut gpu, &drawn(&trail, Camera::flat(SIZE)), Color::BLACK) {
            let weight = |x: usize| (0..260).map(|y| f32::from(pixels[y * 300 + x][0]) / 255.0).sum::<f32>() / width;
            assert!((52..248).all(|x| (weight(x) - 1.0).abs() < 0.03), "width {width}");
            assert!([49, 250].iter().all(|x| (0.2..0.9).contains(&weight(*x))), "width {width}");
        }
    }
}

#[test]
fn ribbons_and_particles_keep_their_order() {
    let (mut trail, mut emitter) =
        (trail("gradient: ['blue'], widthCurve: [1]", false), streaming("speed: 0, speedVariation: 0, tint: 'red'"));
    trail.add_point([-50.0, 0.0, 0.0]).unwrap();
    trail.add_point([50.0, 0.0, 0.0]).unwrap();
    emitter.burst().unwrap();
    let (mut gpu, mut list) = (gpu(), drawn(&trail, Camera::flat([2, 2])));
    emitter.draw(&mut list);
    assert_eq!(both(&mut gpu, &list, Color::BLACK).map(|pixels| pixels[0]), [[255, 0, 0, 255]; 2]);
    trail.draw(&mut list);
    assert_eq!(both(&mut gpu, &list, Color::BLACK).map(|pixels| pixels[0]), [[0, 0, 255, 255]; 2]);
}

#[test]
fn a_sharp_corner_has_no_dark_seam_and_no_flare() {
    let mut gpu = gpu();
    for (keys, degrees) in ["", "smooth: true"]
        .into_iter()
        .flat_map(|keys| [60_f32, 90.0, -110.0, 140.0, -150.0].map(|degrees| (keys, degrees)))
    {
        let mut trail = trail(
            &format!("length: 99, width: 24, widthCurve: [1], gradient: ['#202020'], blendMode: 'add', {keys}"),
            false,
        );
        let (sin, cos) = degrees.to_radians().sin_cos();
        for along in (-10..=10_i8).map(|step| 9.0 * f32::from(step)) {
            trail.add_point(if along < 0.0 { [along, 0.0, 0.0] } else { [along * cos, along * sin, 0.0] }).unwrap();
        }
        for pixels in both(&mut gpu, &drawn(&trail, Camera::flat(SIZE)), Color::BLACK) {
            // The two arms may overlap each other, and no more.
            let flared = pixels.iter().filter(|pixel| pixel[0] > 2 * 32 + 2).count();
            let near_spine = (127..133).flat_map(|y| (120..147).map(move |x| y * 300 + x));
            let dark = near_spine.filter(|index| pixels[*index][0] < 31).count();
            assert!(flared <= 2 && dark == 0, "{keys} at {degrees}°: {flared} flared, {dark} dark");
        }
    }
}

#[test]
fn a_helix_seen_from_the_side_overlaps_itself_with_no_starburst() {
    let mut trail =
        trail("width: 30, widthCurve: [1], length: 99, smooth: true, gradient: ['#202020'], blendMode: 'add'", true);
    for step in 0..16_u8 {
        let (sin, cos) = (f32::from(step) * 0.21 - 1.8).sin_cos();
        trail.add_point([100.0 * cos, 1.7 * f32::from(step), 100.0 * sin]).unwrap();
    }
    for pixels in both(&mut gpu(), &drawn(&trail, Camera::perspective(SIZE, 1.0)), Color::BLACK) {
        // Beyond the spine's farthest point lies only the outside of the bend.
        let outside: Vec<_> = pixels.chunks(300).flat_map(|row| &row[262..]).map(|pixel| pixel[0]).collect();
        assert!(
            outside.iter().filter(|level| **level > 30).count() > 150
                && outside.iter().filter(|level| **level > 34).count() <= 2
        );
    }
}
