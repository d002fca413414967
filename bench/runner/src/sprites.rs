//! 10,000 turned, tinted, bilinear sprites in software, on one thread. The peers are handed the sprites already posed.

use std::{collections::HashMap, f64::consts::PI, sync::Arc};

use emberwake::{BlendMode, Camera, Color, DrawList, Emitter, EmitterSettings, render::Sprite};
use scenes::{SCREEN, SPRITE_SIDE};

use scenes::ours::soft_sprite;

use crate::{
    Comparison, Run,
    timing::{Sample, cpu_millis, median_frame, save_picture},
};

const COUNT: usize = 10_000;

/// Draws a frame and, if asked, returns its pixels.
type Painter<'a> = Box<dyn FnMut(bool) -> Vec<u8> + 'a>;
type Peer = (&'static str, fn(&[Sprite], BlendMode) -> Painter);

/// For each peer, the blend mode with the worse ratio.
pub fn compare(run: &Run) -> Vec<Comparison> {
    let peers: [Peer; 2] = [("vello_cpu", vello), ("tiny-skia", tiny_skia)];
    let against = |(name, peer): Peer| {
        let modes = [BlendMode::Additive, BlendMode::Normal].map(|mode| {
            let (emitter, mut list, mut sprites) = (emitter(mode), DrawList::new(&Camera::flat(SCREEN)), Vec::new());
            emitter.draw(&mut list);
            list.for_each_sprite(&list.batches()[0], |sprite| sprites.push(sprite));
            assert_eq!(sprites.len(), COUNT);
            let time = |side: &str, mut painter: Painter| {
                if let Some(path) = run.picture(&format!("{}-{side}", mode.name())) {
                    save_picture(&path, &painter(true));
                }
                Sample { millis: median_frame(3, 1, || cpu_millis(|| drop(painter(false)))), alive: sprites.len() }
            };
            let comparison =
                Comparison::of(name, || time("emberwake", ours(&emitter)), || time(name, peer(&sprites, mode)));
            drop(list);
            comparison
        });
        modes.into_iter().min_by(|a, b| a.ratio().total_cmp(&b.ratio()))
    };
    peers.into_iter().filter_map(against).collect()
}

/// Sprites keep their size, and are at every stage of life, so that they have many tints and opacities.
fn emitter(blend_mode: BlendMode) -> Emitter {
    let image = Some(soft_sprite());
    let settings = |scale: f64| EmitterSettings {
        image: image.clone(),
        width: f64::from(SCREEN[0] - 68),
        height: f64::from(SCREEN[1] - 68),
        speed: 0.0,
        speed_variation: 0.0,
        min_life: 1100.0,
        max_life: 5000.0,
        min_start_scale: scale,
        max_start_scale: scale,
        min_end_scale: scale,
        max_end_scale: scale,
        min_rotation: -PI,
        max_rotation: PI,
        tint_over_life: Some(scenes::COLORS.map(Color::hex).into()),
        blend_mode,
        ..Default::default()
    };
    let mut emitter = Emitter::new(settings(1.0)).expect("the settings are valid").with_seed(1);
    for size in 0..100 {
        let width = 8.0 + 40.0 * f64::from(size * 37 % 100) / 99.0;
        emitter.reset(settings(width / f64::from(SPRITE_SIDE))).expect("the settings are valid");
        emitter.burst_of(COUNT as u32 / 100).expect("the burst is small");
    }
    emitter.update(1.0);
    emitter
}

fn ours(emitter: &Emitter) -> Painter<'_> {
    let (mut renderer, mut buffers) = (emberwake_cpu::Renderer::single_threaded(), emberwake::DrawBuffers::default());
    let mut picture = emberwake_cpu::Pixmap::new(SCREEN, Color::BLACK).expect("the size is valid");
    Box::new(move |wanted| {
        let mut list = buffers.list(&Camera::flat(SCREEN));
        emitter.draw(&mut list);
        picture.fill(Color::BLACK);
        renderer.render(&list, &mut picture).expect("the scene has no shader");
        if wanted { picture.pixels().as_flattened().to_vec() } else { Vec::new() }
    })
}

/// From the texture's pixels to the screen's, as the two columns and the translation.
fn matrix(&Sprite { centre, right, down, .. }: &Sprite) -> [f32; 6] {
    let half = SPRITE_SIDE as f32 / 2.0;
    let corner = [0, 1].map(|axis| centre[axis] - right[axis] - down[axis]);
    [right[0] / half, right[1] / half, down[0] / half, down[1] / half, corner[0], corner[1]]
}

fn straight(&Sprite { color: [red, green, blue, alpha], .. }: &Sprite) -> [f32; 4] {
    [red / alpha, green / alpha, blue / alpha, alpha]
}

fn vello(sprites: &[Sprite], mode: BlendMode) -> Painter<'_> {
    use vello_cpu::{
        Image, ImageSource, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit, Tint, TintMode,
    };
    use vello_cpu::{color, kurbo, peniko};

    let mut texture = Pixmap::new(SPRITE_SIDE as u16, SPRITE_SIDE as u16);
    texture.data_as_u8_slice_mut().copy_from_slice(soft_sprite().pixels().as_flattened());
    let sampler = peniko::ImageSampler::new().with_quality(peniko::ImageQuality::Medium);
    let image = Image { image: ImageSource::Pixmap(Arc::new(texture)), sampler };
    let [width, height] = SCREEN.map(|side| side as u16);
    let (mut context, mut resources, mut picture) =
        (RenderContext::new(width, height), Resources::new(), Pixmap::new(width, height));
    let compose = if mode == BlendMode::Additive { peniko::Compose::Plus } else { peniko::Compose::SrcOver };
    let square = kurbo::Rect::new(0.0, 0.0, SPRITE_SIDE.into(), SPRITE_SIDE.into());
    Box::new(move |wanted| {
        context.reset();
        context.set_blend_mode(compose.into());
        context.set_paint(image.clone());
        for sprite in sprites {
            context.set_transform(kurbo::Affine::new(matrix(sprite).map(f64::from)));
            context.set_tint(Some(Tint { color: color::AlphaColor::new(straight(sprite)), mode: TintMode::AlphaMask }));
            context.fill_rect(&square);
        }
        context.flush();
        let settings =
            RasterizerSettings { target_init: TargetInit::Clear(color::AlphaColor::BLACK), ..Default::default() };
        context.render_with(&mut picture, &mut resources, settings);
        if wanted { picture.data_as_u8_slice().to_vec() } else { Vec::new() }
    })
}

/// It cannot tint, so it is given a tinted copy of the texture for each colour, off the clock.
fn tiny_skia(sprites: &[Sprite], mode: BlendMode) -> Painter<'_> {
    use tiny_skia::{FilterQuality, IntSize, Pixmap, PixmapPaint, Transform};

    let (white, mut copies) = (soft_sprite(), HashMap::new());
    let tinted = |tint: [u8; 4]| {
        let texels = white
            .pixels()
            .iter()
            .flat_map(|texel| tint.map(|channel| (u16::from(channel) * u16::from(texel[3]) / 255) as u8));
        Arc::new(
            IntSize::from_wh(SPRITE_SIDE, SPRITE_SIDE)
                .and_then(|size| Pixmap::from_vec(texels.collect(), size))
                .expect("it is whole"),
        )
    };
    let textures: Vec<Arc<Pixmap>> = sprites
        .iter()
        .map(|sprite| {
            let [red, green, blue, _] = straight(sprite).map(|channel| (channel * 255.0).round() as u8);
            copies.entry([red, green, blue, 255]).or_insert_with_key(|tint| tinted(*tint)).clone()
        })
        .collect();
    let blend_mode =
        if mode == BlendMode::Additive { tiny_skia::BlendMode::Plus } else { tiny_skia::BlendMode::SourceOver };
    let mut picture = Pixmap::new(SCREEN[0], SCREEN[1]).expect("the size is valid");
    Box::new(move |wanted| {
        picture.fill(tiny_skia::Color::BLACK);
        for (sprite, texture) in sprites.iter().zip(&textures) {
            let (paint, [a, b, c, d, x, y]) = (
                PixmapPaint { opacity: sprite.color[3], blend_mode, quality: FilterQuality::Bilinear },
                matrix(sprite),
            );
            picture.draw_pixmap(0, 0, Pixmap::as_ref(texture), &paint, Transform::from_row(a, b, c, d, x, y), None);
        }
        if wanted { picture.data().to_vec() } else { Vec::new() }
    })
}
