//! The rasteriser, against pixels worked out one at a time in floating point.

use emberwake::{
    BlendMode, Camera, Color, DrawBuffers, DrawList, Effect, Emitter, EmitterSettings, Texture, Transform,
};
use emberwake_cpu::{Pixmap, Renderer};
use proptest::{prelude::*, test_runner::RngSeed};

const BACKDROP: Color = Color([0.2, 0.5, 0.7, 1.0]);

fn burst(keys: &str, image: Option<Texture>) -> Emitter {
    let text = format!("{{settings: {{totalParticles: 1, width: 0, height: 0, {keys}}}}}");
    let settings = Effect::from_json5(text).unwrap().effect.layers[0].settings.emitter().unwrap().clone();
    let mut emitter = Emitter::new(EmitterSettings { image, ..settings }).unwrap().with_seed(1);
    emitter.burst().unwrap();
    emitter
}

fn list_of(emitter: &Emitter, size: [u32; 2]) -> DrawList<'_> {
    let mut list = DrawList::new(&Camera::flat(size));
    emitter.draw(&mut list);
    list
}

fn render(renderer: &mut Renderer, list: &DrawList, background: Color) -> Pixmap {
    let mut picture = Pixmap::new(list.camera().size(), background).unwrap();
    renderer.render(list, &mut picture).unwrap();
    picture
}

/// What a list of one sprite gives at a pixel, or `None` if the pixel's centre is too near its edge to say.
fn expected(list: &DrawList, x: usize, y: usize) -> Option<[f32; 4]> {
    let mut pixel = Some(BACKDROP.premultiplied_bytes().map(|byte| f32::from(byte) / 255.0));
    for batch in list.batches() {
        list.for_each_sprite(batch, |sprite| {
            let (dx, dy, [rx, ry], [bx, by]) =
                (x as f32 + 0.5 - sprite.centre[0], y as f32 + 0.5 - sprite.centre[1], sprite.right, sprite.down);
            let own = [dx * by - dy * bx, dy * rx - dx * ry].map(|part| part / (rx * by - ry * bx));
            let outside = own[0].abs().max(own[1].abs()) - 1.0;
            if outside > -1e-3 {
                pixel = pixel.filter(|_| outside > 1e-3);
                return;
            }
            let cell = sprite.cell.map(f32::from);
            let [u, v] = [0, 1].map(|axis| {
                cell[axis] + ((own[axis] + 1.0) / 2.0 * cell[axis + 2] - 0.5).clamp(0.0, cell[axis + 2] - 1.0)
            });
            let source = [0, 1, 2, 3].map(|channel| {
                let texel = |u: f32, v: f32| {
                    f32::from(
                        batch.texture.pixels()[v as usize * batch.texture.size()[0] as usize + u as usize][channel],
                    )
                };
                let row = |v: f32| texel(u, v) * (1.0 - u.fract()) + texel(u.ceil(), v) * u.fract();
                (row(v) * (1.0 - v.fract()) + row(v.ceil()) * v.fract()) / 255.0 * sprite.color[channel]
            });
            pixel = pixel.map(|backdrop| {
                [0, 1, 2, 3].map(|channel| match batch.blend_mode {
                    BlendMode::Normal => source[channel] + backdrop[channel] * (1.0 - source[3]),
                    BlendMode::Additive => (source[channel] + backdrop[channel]).min(1.0),
                    BlendMode::Multiply => backdrop[channel] * (source[channel] + 1.0 - source[3]),
                    BlendMode::Exclusion if channel < 3 => {
                        source[channel] + backdrop[channel] * (1.0 - 2.0 * source[channel])
                    }
                    BlendMode::None => source[channel],
                    _ => source[channel] + backdrop[channel] * (1.0 - source[channel]),
                })
            });
        });
    }
    pixel
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_sprite_is_drawn_as_the_plain_formula_says(
        kind in 0..7_usize,
        mode in prop::sample::select(&BlendMode::ALL[..6]),
        place in [-60_f32..60.0, -80_f32..80.0],
        turn in prop_oneof![Just(0.0), Just(std::f32::consts::FRAC_PI_2), -4_f32..4.0],
        scale in [-9_f32..9.0, 0.1_f32..9.0],
        age in 0.0..0.9,
        size in [1..90_u32, 1..150_u32],
    ) {
        let noise_of = |size: [u32; 2]| Texture::from_rgba(size, (0..4 * size[0] * size[1]).map(|index| (index * index * 37 / 7) as u8).collect()).ok();
        let noise = noise_of([12, 10]);
        let (image, grid) = [(None, ""), (Texture::built_in("glow"), ""), (Texture::built_in("spark"), "framewidth: 8"), (noise.clone(), ""), (noise, "framewidth: 4, frameheight: 5"), (noise_of([254, 9]), ""), (noise_of([9, 255]), "")][kind].clone();
        let mut emitter = burst(&format!("speed: 0, minRotation: 0, tint: '#ffa040', blendMode: '{}', {grid}", mode.name()), image);
        emitter.set_transform(Transform::at([place[0], place[1], 0.0]).turned(turn).scaled([scale[0], scale[1], 1.0]));
        emitter.update(age);
        let list = list_of(&emitter, size);
        for (index, pixel) in render(&mut Renderer::new(), &list, BACKDROP).pixels().iter().enumerate() {
            let Some(expected) = expected(&list, index % size[0] as usize, index / size[0] as usize) else { continue };
            let near = pixel.iter().zip(expected).all(|(byte, exact)| (f32::from(*byte) - 255.0 * exact).abs() <= 3.0);
            prop_assert!(near, "pixel {index} is {pixel:?}, not {:?}", expected.map(|exact| exact * 255.0));
        }
    }
}

#[test]
fn a_square_covers_exactly_the_pixels_whose_centres_it_holds() {
    for (side, first, count) in [(8.0, 6, 8), (3.0, 8, 3), (1.2, 9, 2), (0.8, 0, 0)] {
        let picture = render(
            &mut Renderer::new(),
            &list_of(&burst(&format!("textureSize: {side}"), None), [20, 20]),
            Color::TRANSPARENT,
        );
        for (index, pixel) in picture.pixels().iter().enumerate() {
            let inside = [index % 20, index / 20].iter().all(|place| (first..first + count).contains(place));
            assert_eq!(*pixel, [if inside { 255 } else { 0 }; 4], "side {side}, pixel {index}");
        }
    }
}

#[test]
fn a_sprite_far_larger_than_the_picture_fills_it() {
    for keys in
        ["textureSize: 1e6", "textureSize: 1e6, minStartScale: 1e6, maxStartScale: 1e6, minRotation: 1, maxRotation: 1"]
    {
        let picture = render(&mut Renderer::new(), &list_of(&burst(keys, None), [333, 70]), Color::BLACK);
        assert!(picture.pixels().iter().all(|pixel| *pixel == [255; 4]), "{keys}");
    }
}

#[test]
fn threads_change_no_pixel() {
    let emitter = burst(
        "totalParticles: 20000, width: 500, height: 400, maxRotation: 6, tint: 'teal'",
        Texture::built_in("smoke"),
    );
    let list = list_of(&emitter, [501, 403]);
    let alone = render(&mut Renderer::single_threaded(), &list, Color::BLACK);
    assert!(alone == render(&mut Renderer::new(), &list, Color::BLACK) && alone.pixels()[9999] != [0, 0, 0, 255]);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut fire = emberwake::Player::new(&Effect::preset("campfire").unwrap()).unwrap().with_seed(1);
    let effects = "postEffects: [{type: 'dissolve'}, {type: 'glow'}, {type: 'distortion'}]";
    let plated = burst(&format!("textureSize: 50, blendMode: 'overlay', {effects}"), None);
    let (mut renderer, mut buffers) = (Renderer::single_threaded(), DrawBuffers::default());
    let mut picture = Pixmap::new([200, 300], Color::BLACK).unwrap();
    let mut play = |frames| {
        for _ in 0..frames {
            fire.update(0.05);
            let mut list = buffers.list(&Camera::flat(picture.size()));
            fire.draw(&mut list);
            plated.draw(&mut list);
            renderer.render(&list, &mut picture).unwrap();
        }
    };
    play(100);
    assert_eq!(allocation_counter::measure(|| play(100)).count_total, 0);
}

#[test]
fn straight_alpha_undoes_the_premultiplying() {
    let picture = Pixmap::new([1, 1], Color([1.0, 0.4, 0.0, 0.2])).unwrap();
    assert_eq!((picture.pixels()[0], picture.to_straight_alpha()[0]), ([51, 20, 0, 51], [255, 100, 0, 51]));
}
