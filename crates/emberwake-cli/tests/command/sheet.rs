use std::fs;

use image::{GenericImageView, Rgba, RgbaImage, imageops};
use serde_json::{Value, json};

use crate::{
    Desk, STILL,
    render::{animation, difference, still},
};

/// How far the two renderers' channels may differ on average, of 255.
const GPU_ROUNDING: f64 = 1.0;

struct Sheet {
    picture: RgbaImage,
    atlas: Value,
}

fn numbers<const N: usize>(object: &Value, keys: [&str; N]) -> [u32; N] {
    keys.map(|key| object[key].as_u64().unwrap() as u32)
}

impl Sheet {
    fn bake(desk: &Desk, args: &str) -> Self {
        desk.output(&format!("render {args} --sheet -o sheet.png"));
        let atlas = serde_json::from_slice(&fs::read(desk.path("sheet.json")).unwrap()).unwrap();
        Self { picture: image::open(desk.path("sheet.png")).unwrap().into_rgba8(), atlas }
    }

    fn entries(&self) -> &[Value] {
        self.atlas["frames"].as_array().unwrap()
    }

    fn cell(&self, entry: &Value) -> RgbaImage {
        let [x, y, width, height] = numbers(&entry["frame"], ["x", "y", "w", "h"]);
        self.picture.view(x, y, width, height).to_image()
    }

    /// As a game shows them, on a square screen of one grey with the pivot in its middle.
    fn shown(&self, side: u32, grey: u8) -> Vec<RgbaImage> {
        let show = |entry: &Value| {
            let [left, top] = [("x", "w"), ("y", "h")].map(|(axis, length)| {
                let number = |value: &Value| value.as_f64().unwrap();
                let pivot = number(&entry["pivot"][axis]) * number(&entry["sourceSize"][length]);
                (f64::from(side / 2) - pivot + number(&entry["spriteSourceSize"][axis])).round() as i64
            });
            let mut screen = RgbaImage::new(side, side);
            imageops::replace(&mut screen, &self.cell(entry), left, top);
            for Rgba(pixel) in screen.pixels_mut() {
                let alpha = f64::from(pixel[3]) / 255.0;
                *pixel = pixel.map(|value| (f64::from(value) * alpha + f64::from(grey) * (1.0 - alpha)).round() as u8);
                pixel[3] = 255;
            }
            screen
        };
        self.entries().iter().map(show).collect()
    }
}

fn greatest_difference(a: &RgbaImage, b: &RgbaImage) -> u8 {
    a.iter().zip(b.iter()).map(|(a, b)| a.abs_diff(*b)).max().unwrap()
}

/// One still particle of 8 px, which fades out in a second.
fn square(settings: &str) -> String {
    format!("{{mode: 'burst', offset: [20, -10], settings: {{{STILL}, minEndScale: 1, maxEndScale: 1, {settings}}}}}")
}

/// A few large particles, drifting apart.
fn puffs(image: &str, settings: &str) -> String {
    let motion = "totalParticles: 6, width: 40, height: 40, speed: 0.4, speedVariation: 0.3, angleVariation: 3";
    format!("{{mode: 'burst', image: '{image}', settings: {{{motion}, maxLife: 1000, {settings}}}}}")
}

#[test]
fn frames_put_back_on_their_pivot_over_black_are_those_of_the_animation() {
    let desk = Desk::with(&[("path.json", "[[0, 60, 40], [600, 150, 90]]")]);
    for args in ["campfire --fps 4", "explosion --fps 10", "slash --fps 15 --scale 2", "magic --fps 2 --path path.json"]
    {
        let baked = Sheet::bake(&desk, args).shown(800, 0);
        let live = animation(&desk, &format!("{args} --size 800x800 --background black"), "apng");
        assert!((live.len() - 2..=live.len()).contains(&baked.len()), "{args}");
        let black = RgbaImage::from_pixel(800, 800, Rgba([0, 0, 0, 255]));
        for (number, live) in live.iter().enumerate() {
            // The pictures have different corners, so a coordinate may round the other way.
            assert!(greatest_difference(baked.get(number).unwrap_or(&black), live.buffer()) <= 2, "{args}: {number}");
        }
    }
}

#[test]
fn the_atlas_gives_sizes_pivot_and_timing_in_the_keys_that_the_engines_read() {
    let desk = Desk::with(&[("e.json", &square("totalParticles: 1"))]);
    let sheet = Sheet::bake(&desk, "e.json --fps 4");
    let meta = &sheet.atlas["meta"];
    assert!(meta["app"].as_str().unwrap().contains("texturepacker"));
    assert_eq!(numbers(&meta["size"], ["w", "h"]), [sheet.picture.width(), sheet.picture.height()]);
    let told = ["image", "scale", "frameRate", "loop"].map(|key| meta[key].clone());
    assert_eq!(told, [json!("sheet.png"), json!("1"), json!(4.0), json!(false)]);
    assert_eq!(sheet.atlas["animations"], json!({"effect": ["0", "1", "2", "3"]}));
    for (number, (entry, alpha)) in sheet.entries().iter().zip([255, 191, 128, 64]).enumerate() {
        let expected = json!({
            "filename": number.to_string(), "frame": entry["frame"], "rotated": false, "trimmed": false,
            "spriteSourceSize": {"x": 0, "y": 0, "w": 8, "h": 8}, "sourceSize": {"w": 8, "h": 8},
            "pivot": {"x": -2.0, "y": 1.75}, "anchor": {"x": -2.0, "y": 1.75}, "duration": 250.0,
        });
        assert_eq!(*entry, expected);
        assert_eq!(sheet.cell(entry), RgbaImage::from_pixel(8, 8, Rgba([255, 255, 255, alpha])));
    }
}

#[test]
fn frames_are_trimmed_to_what_shows_and_kept_apart() {
    let sheet = Sheet::bake(&Desk::with(&[]), "explosion --fps 10");
    let (mut low, mut high) = ([u32::MAX; 2], [0; 2]);
    for entry in sheet.entries() {
        let [x, y, width, height] = numbers(&entry["frame"], ["x", "y", "w", "h"]);
        let shows =
            |x, y, width, height| sheet.picture.view(x, y, width, height).pixels().any(|(.., pixel)| pixel[3] > 0);
        assert!(shows(x, y, width, 1) && shows(x, y + height - 1, width, 1), "{entry}");
        assert!(shows(x, y, 1, height) && shows(x + width - 1, y, 1, height), "{entry}");
        assert!(!shows(x - 2, y - 2, width + 4, 2) && !shows(x - 2, y + height, width + 4, 2), "{entry}");
        assert!(!shows(x - 2, y, 2, height) && !shows(x + width, y, 2, height), "{entry}");
        let [left, top] = numbers(&entry["spriteSourceSize"], ["x", "y"]);
        (low, high) = ([low[0].min(left), low[1].min(top)], [high[0].max(left + width), high[1].max(top + height)]);
    }
    assert_eq!((low, high), ([0; 2], numbers(&sheet.entries()[0]["sourceSize"], ["w", "h"])));
}

#[test]
fn light_covers_only_as_much_as_its_brightest_channel_needs_and_smoke_keeps_its_cover() {
    let desk = Desk::with(&[
        ("light.json", &square("totalParticles: 1, tint: '#402000', blendMode: 'additive'")),
        ("soot.json", &square("totalParticles: 1, tint: '#402000'")),
        ("glow.json", &puffs("glow", "tint: '#803010', blendMode: 'screen'")),
        ("smoke.json", &puffs("smoke", "tint: '#303038'")),
    ]);
    for (effect, expected) in [("light.json", [255, 128, 0, 64]), ("soot.json", [64, 32, 0, 255])] {
        let sheet = Sheet::bake(&desk, &format!("{effect} --fps 2"));
        assert_eq!(sheet.cell(&sheet.entries()[0])[(4, 4)].0, expected, "{effect}");
    }
    for grey in [128, 255] {
        assert!(Sheet::bake(&desk, "glow.json --fps 4").shown(200, grey).iter().all(|frame| {
            frame.pixels().all(|pixel| pixel[0] >= grey) && frame.pixels().any(|pixel| pixel[2] != grey)
        }));
        let live = animation(
            &desk,
            &format!("smoke.json --fps 4 --size 200x200 --background rgb({grey},{grey},{grey})"),
            "apng",
        );
        for (baked, live) in Sheet::bake(&desk, "smoke.json --fps 4").shown(200, grey).iter().zip(live) {
            assert!(greatest_difference(baked, live.buffer()) <= 4);
        }
    }
}

#[test]
fn faint_and_clear_pixels_keep_the_colour_of_the_effect() {
    let desk = Desk::with(&[
        ("glow.json", &puffs("glow", "tint: '#ff8020', blendMode: 'additive'")),
        ("smoke.json", &puffs("smoke", "tint: '#606060'")),
    ]);
    for (effect, expected) in [("glow.json", [255, 128, 32]), ("smoke.json", [96; 3])] {
        let sheet = Sheet::bake(&desk, &format!("{effect} --fps 3"));
        for entry in sheet.entries() {
            let [x, y, width, height] = numbers(&entry["frame"], ["x", "y", "w", "h"]);
            let padded = sheet.picture.view(x - 2, y - 2, width + 4, height + 4);
            let errors: Vec<_> = (padded.pixels().filter(|(.., pixel)| pixel[3] < 4))
                .map(|(.., pixel)| (0..3).map(|channel| pixel[channel].abs_diff(expected[channel])).max().unwrap())
                .collect();
            // Overlapping sprites each round on their own, which leaves a few pixels that no true colour gives back.
            let strays = errors.iter().filter(|error| **error > 40).count();
            assert!(errors.len() > 1000 && strays * 20 < errors.len(), "{effect}: {strays} of {}", errors.len());
        }
    }
}

#[test]
fn a_clear_pixel_takes_the_colour_that_it_touches() {
    let blue = square("tint: 'blue'").replace("[20,", "[31,");
    let desk = Desk::with(&[("e.json", &format!("{{layers: [{}, {blue}]}}", square("tint: 'red'")))]);
    let sheet = Sheet::bake(&desk, "e.json --fps 1");
    let [x, y] = numbers(&sheet.entries()[0]["frame"], ["x", "y"]);
    let beside = [(x - 1, y - 1), (x + 8, y), (x + 10, y), (x + 19, y + 8)].map(|place| sheet.picture[place].0);
    assert_eq!(beside, [[255, 0, 0, 0], [255, 0, 0, 0], [0, 0, 255, 0], [0, 0, 255, 0]]);
}

#[test]
fn a_stream_bakes_into_a_loop_whose_seam_is_like_any_other_step() {
    let sheet = Sheet::bake(&Desk::with(&[]), "campfire --fps 30 --scale 0.5");
    assert_eq!((sheet.entries().len(), &sheet.atlas["meta"]["loop"]), (60, &json!(true)));
    let frames = sheet.shown(400, 128);
    let mut steps: Vec<_> = frames.iter().zip(frames.iter().cycle().skip(1)).map(|(a, b)| difference(a, b)).collect();
    let seam = steps.pop().unwrap();
    assert!((steps.iter().min().unwrap() * 9 / 10..=steps.iter().max().unwrap() * 11 / 10).contains(&seam));
    assert!(difference(&frames[0], &frames[30]) > seam * 3 / 2, "a cut would go unnoticed");
}

#[test]
fn a_pause_keeps_its_frames_and_they_share_one_clear_pixel() {
    let later = square("totalParticles: 1").replace("mode:", "delay: 2000, mode:");
    let desk = Desk::with(&[
        ("e.json", &format!("{{layers: [{}, {later}]}}", square("totalParticles: 1"))),
        ("none.json", "{layers: []}"),
    ]);
    let sheet = Sheet::bake(&desk, "e.json --fps 2");
    let rects: Vec<_> = sheet.entries().iter().map(|entry| &entry["frame"]).collect();
    assert_eq!(rects, [0, 1, 2, 2, 0, 1].map(|same| rects[same]));
    assert_eq!(sheet.cell(&sheet.entries()[2]), RgbaImage::new(1, 1));
    assert_eq!(Sheet::bake(&desk, "none.json").entries().len(), 1);
}

#[test]
fn a_background_fills_whole_frames_and_a_size_fixes_them() {
    let desk = Desk::with(&[]);
    let sheet = Sheet::bake(&desk, "explosion --fps 4 --size 90x60 --background navy");
    let live = animation(&desk, "explosion --fps 4 --size 90x60 --background navy", "apng");
    for (entry, live) in sheet.entries().iter().zip(live) {
        assert_eq!((&sheet.cell(entry), &entry["pivot"]), (live.buffer(), &json!({"x": 0.5, "y": 0.5})));
    }
    let sheet = Sheet::bake(&desk, "explosion --fps 4 --background #00008080");
    assert!(sheet.entries().iter().all(|entry| entry["trimmed"] == false));
    assert_eq!(sheet.cell(&sheet.entries()[0])[(0, 0)].0, [0, 0, 128, 128]);
}

#[test]
fn a_scale_is_pixels_per_unit_in_sheets_and_pictures_alike() {
    let desk = Desk::with(&[("e.json", &square(""))]);
    for (scale, side) in [(0.5, 4), (3.0, 24)] {
        let sheet = Sheet::bake(&desk, &format!("e.json --fps 1 --scale {scale}"));
        assert_eq!(sheet.entries()[0]["sourceSize"], json!({"w": side, "h": side}));
        assert_eq!(sheet.atlas["meta"]["scale"], scale.to_string());
        for framing in ["", " --size 200x200"] {
            let picture = still(&desk, &format!("e.json --frame 0 --scale {scale}{framing}"));
            assert_eq!(picture.pixels().filter(|pixel| pixel[0] == 255).count(), side * side);
        }
    }
}

#[test]
fn a_particle_shrunk_below_a_pixel_keeps_its_light() {
    let desk = Desk::with(&[("e.json", &square("textureSize: 2"))]);
    let sheet = Sheet::bake(&desk, "e.json --fps 1 --scale 0.25");
    // A quarter of a pixel, shared between two.
    assert_eq!(sheet.cell(&sheet.entries()[0]), RgbaImage::from_pixel(2, 1, Rgba([255, 255, 255, 32])));
}

#[test]
fn the_gpu_bakes_the_same_sheet() {
    let desk = Desk::with(&[]);
    for args in ["explosion --fps 5", "slash --fps 10"] {
        let [cpu, gpu] = ["cpu", "gpu"].map(|renderer| Sheet::bake(&desk, &format!("{args} --renderer {renderer}")));
        assert_eq!(cpu.entries().len(), gpu.entries().len());
        for grey in [0, 255] {
            for ((cpu, gpu), entry) in cpu.shown(700, grey).iter().zip(&gpu.shown(700, grey)).zip(cpu.entries()) {
                let [width, height] = numbers(&entry["frame"], ["w", "h"]);
                let mean = difference(cpu, gpu) as f64 / f64::from(3 * width * height);
                assert!(mean < GPU_ROUNDING, "{args}: {mean}");
            }
        }
    }
}

#[test]
fn a_refusal_says_what_to_change_and_leaves_every_file_alone() {
    let desk = Desk::with(&[
        ("flame.json", &square("")),
        ("other.json", &square("")),
        ("path.json", "[[0, 0, 0]]"),
        ("textured.json", "{image: 'art', settings: {}}"),
        ("photo.png", "precious"),
    ]);
    desk.output("render flame.json --sheet -o old.png");
    desk.output("render flame.json --size 8x8 -o art.png");
    fs::create_dir(desk.path("folder.png")).unwrap();
    let files = || {
        let paths = fs::read_dir(desk.path("")).unwrap().map(|entry| entry.unwrap().path());
        paths.map(|path| (path.clone(), fs::read(path).ok())).collect::<std::collections::BTreeMap<_, _>>()
    };
    let before = files();
    let cases = [
        (
            "flame.json -o flame.png",
            1,
            "flame.json, the effect itself; choose another name, such as -o flame-sheet.png",
        ),
        ("flame.json -o ./flame.json", 1, "the effect itself"),
        ("flame.json -o other.png", 1, "other.json, which is not an atlas"),
        ("flame.json --path path.json -o path.png", 1, "path.json, which is not an atlas"),
        ("flame.json -o photo.json", 1, "photo.png, which is not a sheet"),
        ("textured.json -o art.png", 1, "a picture that the effect uses"),
        ("fire --image art.png -o art.png", 1, "a picture that the effect uses"),
        ("flame.json -o folder.png", 1, "it is a folder"),
        ("flame.json -o no/old.png", 1, "its folder does not exist"),
        ("campfire --fps 10000 -o old.png", 1, "past 16384; lower --fps or --scale"),
        ("campfire --scale 100 -o old.png", 1, "past 16384; lower --fps or --scale"),
        ("campfire --size 4000x4000 --background red -o old.png", 1, "past 16384"),
        ("campfire --scale 0 -o old.png", 2, "--scale"),
        ("campfire -o old.gif", 2, "with --sheet"),
        ("campfire -o old.apng", 2, "with --sheet"),
    ];
    for (args, code, message) in cases {
        let ran = desk.run(&format!("render --sheet {args}"));
        assert!(ran.code == code && ran.err.contains(message), "{args}: {} {}", ran.code, ran.err);
    }
    assert_eq!(desk.run("render campfire -o old.json").code, 2);
    assert!(files() == before);
}

#[test]
fn an_earlier_bake_is_replaced_by_either_of_its_names() {
    let desk = Desk::with(&[("e.json", &square(""))]);
    for (fps, name) in [(2, "l'été.v2.png"), (3, "l'été.v2.json"), (4, "l'été.v2.png")] {
        desk.output(&format!("render e.json --sheet --fps {fps} -o {name}"));
        let atlas: Value = serde_json::from_slice(&fs::read(desk.path("l'été.v2.json")).unwrap()).unwrap();
        assert_eq!((atlas["frames"].as_array().unwrap().len(), &atlas["meta"]["image"]), (fps, &json!("l'été.v2.png")));
    }
    assert_eq!(fs::read_dir(desk.path("")).unwrap().count(), 3);
}

#[test]
fn a_sheet_too_large_for_phones_or_named_like_a_built_in_picture_is_warned_of() {
    let desk = Desk::with(&[("e.json", &puffs("smoke", ""))]);
    let cases = [
        ("--size 4200x8 --background red -o wide.png", "some GPUs load no side past 4096"),
        ("-o smoke.png", r#"will take smoke.png for its picture "smoke""#),
    ];
    for (args, message) in cases {
        let ran = desk.run(&format!("render e.json --fps 2 --sheet {args}"));
        assert!(ran.code == 0 && ran.err.contains(message), "{args}: {}", ran.err);
    }
}
