use std::{fs::File, io::BufReader};

use image::{AnimationDecoder, Frame, RgbaImage, codecs};

use crate::{Desk, STILL};

pub fn still(desk: &Desk, args: &str) -> RgbaImage {
    desk.output(&format!("render {args} -o out.png"));
    image::open(desk.path("out.png")).unwrap().into_rgba8()
}

pub fn animation(desk: &Desk, args: &str, extension: &str) -> Vec<Frame> {
    desk.output(&format!("render {args} -o out.{extension}"));
    let file = BufReader::new(File::open(desk.path(&format!("out.{extension}"))).unwrap());
    let frames = match extension {
        "gif" => codecs::gif::GifDecoder::new(file).unwrap().into_frames(),
        _ => codecs::png::PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
    };
    frames.collect_frames().unwrap()
}

pub fn difference(a: &RgbaImage, b: &RgbaImage) -> u64 {
    a.iter().zip(b.iter()).map(|(a, b)| u64::from(a.abs_diff(*b))).sum()
}

fn seconds(frames: &[Frame]) -> f64 {
    frames.iter().map(|frame| std::time::Duration::from(frame.delay()).as_secs_f64()).sum()
}

#[test]
fn a_stream_becomes_a_loop_whose_seam_is_like_any_other_step() {
    let capped = "{image: 'glow', settings: {totalParticles: 90, angleVariation: 1, speed: 0.7, speedVariation: 0.3, frequency: 70, maxLife: 5000}}";
    let desk = Desk::with(&[("capped.json", capped)]);
    for (effect, extension) in [("campfire", "gif"), ("capped.json --fps 24", "apng"), ("comet --fps 30", "apng")] {
        let frames = animation(&desk, effect, extension);
        let mut steps: Vec<_> =
            frames.iter().zip(frames.iter().cycle().skip(1)).map(|(a, b)| difference(a.buffer(), b.buffer())).collect();
        let seam = steps.pop().unwrap();
        assert!(
            (steps.iter().min().unwrap() * 9 / 10..=steps.iter().max().unwrap() * 11 / 10).contains(&seam),
            "{effect}"
        );
        assert!((seconds(&frames) - if effect.starts_with("capped") { 5.0 } else { 2.0 }).abs() < 0.011, "{effect}");
    }
}

#[test]
fn a_one_shot_plays_to_its_end_in_real_time() {
    let desk = Desk::with(&[("e.json", &format!("{{mode: 'burst', settings: {{{STILL}}}}}"))]);
    for (fps, extension, count) in [(60, "gif", 51), (30, "gif", 31), (60, "apng", 61)] {
        let frames = animation(&desk, &format!("e.json --fps {fps} --background transparent"), extension);
        let shows = |frame: &Frame| frame.buffer().pixels().any(|pixel| pixel[3] > 0);
        assert_eq!((frames.len(), shows(&frames[0]), shows(&frames[count - 1])), (count, true, false));
        assert!((seconds(&frames) - count as f64 / (count - 1) as f64).abs() < 0.01);
    }
}

#[test]
fn with_no_flags_every_preset_fills_its_picture_and_keeps_off_the_edges() {
    let desk = Desk::with(&[]);
    let listed = desk.output("presets");
    assert!(listed.lines().count() >= 10);
    for name in listed.lines().map(|line| line.split(' ').next().unwrap()) {
        let picture = still(&desk, name);
        let lit = picture
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel.0.iter().zip([12, 14, 22]).any(|(a, b)| a.abs_diff(b) > 12));
        let (columns, rows): (Vec<_>, Vec<_>) = lit.map(|(x, y, _)| (x, y)).unzip();
        for (places, side) in [(columns, picture.width()), (rows, picture.height())] {
            let (low, high) = (*places.iter().min().unwrap(), *places.iter().max().unwrap());
            assert!(low > 2 && high < side - 3 && high - low > side / 2, "{name}: {low}..{high} of {side}");
        }
    }
}

#[test]
fn a_given_size_has_the_origin_in_the_middle_at_one_pixel_to_a_unit() {
    let layer = |z: u32| format!("{{mode: 'burst', offset: [20, -10, {z}], settings: {{{STILL}, tint: 'red'}}}}");
    let desk = Desk::with(&[("near.json", &layer(0)), ("far.json", &layer(52))]);
    let cases = [
        ("near.json", [66, 16], 8),
        ("near.json --camera 3d", [66, 16], 8),
        ("far.json --camera 2d", [66, 16], 8),
        ("far.json --camera 3d", [58, 23], 4),
    ];
    for (args, [left, top], side) in cases {
        for renderer in ["cpu", "gpu"] {
            let picture =
                still(&desk, &format!("{args} --frame 0 --size 100x60 --background navy --renderer {renderer}"));
            assert_eq!(picture.dimensions(), (100, 60));
            for (x, y, pixel) in picture.enumerate_pixels() {
                let inside = (left..left + side).contains(&x) && (top..top + side).contains(&y);
                assert_eq!(
                    pixel.0,
                    if inside { [255, 0, 0, 255] } else { [0, 0, 128, 255] },
                    "{args} {renderer} at {x}, {y}"
                );
            }
        }
    }
}

#[test]
fn a_transparent_picture_has_straight_alpha() {
    let desk =
        Desk::with(&[("e.json", &format!("{{mode: 'burst', settings: {{{STILL}, totalParticles: 1, tint: 'red'}}}}"))]);
    assert_eq!(still(&desk, "e.json --frame 15 --size 2x2 --background transparent")[(0, 0)].0, [255, 0, 0, 191]);
}

#[test]
fn an_effect_that_shows_nothing_still_renders_and_says_why() {
    let desk = Desk::with(&[("none.json", "{layers: []}"), ("zero.json", "{settings: {totalParticles: 0}}")]);
    for args in [
        "none.json -o a.png",
        "none.json -o a.gif",
        "zero.json -o a.apng",
        "zero.json -o a.gif --background transparent",
    ] {
        let ran = desk.run(&format!("render {args}"));
        assert!(ran.code == 0 && ran.err.contains("shows nothing"), "{args}: {}", ran.err);
    }
}

#[test]
fn effects_that_show_only_now_and_then_or_far_away_are_still_found() {
    let cases = [
        "{settings: {minLife: 8000, maxLife: 10000, angleVariation: 3, speed: 0.2, speedVariation: 0.1}}",
        "{settings: {frequency: 2000, minLife: 400, maxLife: 600}}",
        "{mode: 'burst', delay: 40000, settings: {maxLife: 300}}",
        "{mode: 'burst', offset: [900000, 0], settings: {}}",
        "{image: 'dot', settings: {minLife: 60000, maxLife: 60000, gravity: 0.1, totalParticles: 9000}}",
    ];
    for text in cases {
        let desk = Desk::with(&[("e.json", text)]);
        let shows = |picture: &RgbaImage| picture.pixels().any(|pixel| pixel[0] > 99);
        assert!(shows(&still(&desk, "e.json")), "{text}");
        assert!(animation(&desk, "e.json --fps 5", "gif").iter().any(|frame| shows(frame.buffer())), "{text}");
    }
}

#[test]
fn a_brief_flash_beside_a_long_glow_is_framed_whole() {
    let flash = "{mode: 'burst', settings: {maxLife: 300, speed: 12, angleVariation: 4}}";
    let desk = Desk::with(&[(
        "e.json",
        &format!("{{layers: [{flash}, {{mode: 'burst', settings: {{{STILL}, minLife: 1e4, maxLife: 1e4}}}}]}}"),
    )]);
    assert!(animation(&desk, "e.json --fps 20", "gif")[0].buffer().width() >= 320);
}

#[test]
fn ribbons_behind_particles_do_not_set_an_effect_flying() {
    let desk = Desk::with(&[("still.json", "[[0, 0, 0, 0]]")]);
    let args = "portal --frame 40 --size 300x300";
    assert_eq!(difference(&still(&desk, args), &still(&desk, &format!("{args} --path still.json"))), 0);
}
