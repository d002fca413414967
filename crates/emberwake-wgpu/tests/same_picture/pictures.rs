use emberwake::{Texture, TrailSettings};
use emberwake_wgpu::{Alpha, Error, wgpu, wgpu::util::DeviceExt};

use crate::*;

const ONE: &str = "totalParticles: 1, width: 0, height: 0";

fn sprite(image: &Texture, keys: &str) -> Emitter {
    burst_of(EmitterSettings { image: Some(image.clone()), ..settings(&format!("{ONE}, {keys}")) })
}

fn ribbon(image: &Texture, keys: &str) -> Trail {
    let mut ribbon = trail(&format!("widthCurve: [1], gradient: ['white'], {keys}"), false);
    ribbon.reset(TrailSettings { texture: Some(image.clone()), ..ribbon.settings().clone() }).unwrap();
    [[-40.0, -9.0, 0.0], [40.0, 9.0, 0.0]].into_iter().for_each(|point| ribbon.add_point(point).unwrap());
    ribbon
}

fn painted([width, height]: [u32; 2], color: impl Fn(u32, u32) -> [u8; 4]) -> Texture {
    Texture::from_rgba(
        [width, height],
        (0..width * height).flat_map(|index| color(index % width, index / width)).collect(),
    )
    .unwrap()
}

fn checkers(side: u32) -> Texture {
    painted([side; 2], |x, y| if (x + y) % 2 == 0 { [255; 4] } else { [0, 0, 0, 255] })
}

#[test]
fn the_nearest_filter_keeps_pixel_art_hard() {
    let (art, mut gpu) = (checkers(4), gpu());
    let large = sprite(&art, "filter: 'nearest', minStartScale: 5, maxStartScale: 5");
    for pixels in both(&mut gpu, &list_of([&large], Camera::flat([20, 20])), BACKGROUND) {
        assert!((0..400).all(|index| pixels[index] == art.pixels()[index / 100 * 4 + index % 20 / 5]));
    }
    let (ribbon, mut list) =
        (ribbon(&art, "filter: 'nearest', width: 200, textureLength: 30"), DrawList::new(&Camera::flat([40, 40])));
    ribbon.draw(&mut list);
    assert_alike(&mut gpu, &list, BACKGROUND, "ribbon");
    assert!(both(&mut gpu, &list, BACKGROUND).concat().iter().all(|pixel| pixel[0] < 2 || pixel[0] > 253));
}

#[test]
fn mipmaps_stop_a_shrunken_picture_sparkling() {
    let (fine, mut gpu) = (checkers(128), gpu());
    for (filter, is_even) in [("linear", false), ("mipmap", true)] {
        let small =
            sprite(&fine, &format!("filter: '{filter}', maxStartScale: 0.23, minRotation: 0.3, maxRotation: 0.3"));
        let (ribbon, mut of_ribbon) =
            (ribbon(&fine, &format!("filter: '{filter}', width: 30")), DrawList::new(&Camera::flat([12, 12])));
        ribbon.draw(&mut of_ribbon);
        for pixels in [list_of([&small], Camera::flat([12, 12])), of_ribbon]
            .iter()
            .flat_map(|list| both(&mut gpu, list, BACKGROUND))
        {
            assert_eq!(pixels.iter().all(|pixel| pixel[0].abs_diff(128) <= 2), is_even, "{filter}");
        }
    }
}

#[test]
fn no_neighbour_bleeds_into_a_cell_or_a_part_at_any_size() {
    let is_inside = |x, y| (25..50).contains(&x) && (21..42).contains(&y);
    let (atlas, mut gpu) =
        (painted([75, 63], |x, y| if is_inside(x, y) { [0, 255, 0, 255] } else { [255, 0, 0, 255] }), gpu());
    let part = atlas.part([25, 21], [25, 21]).unwrap();
    for (filter, scale) in ["linear", "nearest", "mipmap"]
        .into_iter()
        .flat_map(|filter| [0.06, 0.2, 0.45, 3.3].map(|scale| (filter, scale)))
    {
        let keys = format!(
            "filter: '{filter}', minStartScale: {scale}, maxStartScale: {scale}, minRotation: 1, maxRotation: 1"
        );
        let mut cell = sprite(&atlas, "");
        cell.update(9.0);
        cell.reset(EmitterSettings {
            frame_width: Some(25),
            frame_height: Some(21),
            frames: Some(vec![4]),
            ..sprite(&atlas, &keys).settings().clone()
        })
        .unwrap();
        cell.burst().unwrap();
        let sprites = [cell, sprite(&part, &keys)];
        let ribbons = [0, 11]
            .map(|tile| ribbon(&part, &format!("filter: '{filter}', width: {}, textureLength: {tile}", 21.0 * scale)));
        let mut lists: Vec<_> = sprites.iter().map(|sprite| list_of([sprite], Camera::flat([99, 99]))).collect();
        ribbons.iter().for_each(|ribbon| ribbon.draw(lists.push_mut(DrawList::new(&Camera::flat([99, 99])))));
        for pixels in lists.iter().flat_map(|list| both(&mut gpu, list, Color::BLACK)) {
            assert!(
                pixels.iter().all(|pixel| pixel[0] == 0) && pixels.iter().any(|pixel| pixel[1] > 99),
                "{filter} at {scale}"
            );
        }
    }
}

#[test]
fn parts_of_one_atlas_share_a_draw_call() {
    let atlas = painted([64, 32], |x, y| [4 * x as u8, 8 * y as u8, 255 - 4 * x as u8, 255]);
    let parts = [0, 16, 32, 48].map(|left| atlas.part([left, 8], [16, 16]).unwrap());
    let mut sprites = parts.each_ref().map(|part| sprite(part, ""));
    let mut ribbons = parts.each_ref().map(|part| ribbon(part, &format!("emission: {}", part.region()[0] / 16)));
    for (y, (sprite, ribbon)) in [-60.0, -20.0, 20.0, 60.0].into_iter().zip(sprites.iter_mut().zip(&mut ribbons)) {
        sprite.set_position([-80.0, y, 0.0]);
        ribbon.shift_origin([0.0, y, 0.0]);
    }
    let (mut list, mut gpu) = (list_of(&sprites, Camera::flat(SIZE)), gpu());
    ribbons.iter().for_each(|ribbon| ribbon.draw(&mut list));
    assert_alike(&mut gpu, &list, BACKGROUND, "parts");
    assert_eq!(gpu.stats().draw_calls, 2);
}

#[test]
fn emission_brightens_alike_on_both_renderers() {
    let mut gpu = gpu();
    let ember = burst_of(settings(&format!("{ONE}, tint: '#804020', emission: 4.6")));
    both(&mut gpu, &list_of([&ember], Camera::flat([2, 2])), Color::BLACK)
        .iter()
        .for_each(|pixels| assert_near(pixels[0], [255, 128, 64, 255], 1, "twice"));
    for mode in ["normal", "additive"] {
        let mut glows =
            streaming(&format!("image: 'glow', tint: '#ff6020', emission: 9, angleVariation: 3, blendMode: '{mode}'"));
        glows.update(1.0);
        assert_alike(&mut gpu, &list_of([&glows], Camera::flat(SIZE)), BACKGROUND, mode);
    }
}

fn upload(gpu: &Offscreen, format: wgpu::TextureFormat, bytes: &[u8]) -> wgpu::TextureView {
    let descriptor = host::describe([16, 8], format, 1, wgpu::TextureUsages::TEXTURE_BINDING);
    gpu.device()
        .create_texture_with_data(gpu.queue(), &descriptor, Default::default(), bytes)
        .create_view(&Default::default())
}

#[test]
fn a_games_own_texture_draws_as_a_loaded_one_does_and_can_be_imported_again() {
    let straight: Vec<u8> = (0..128).flat_map(|index| [2 * index, 200, 90, 160]).collect();
    let loaded = Texture::from_rgba([16, 8], straight.clone()).unwrap();
    let draw = |gpu: &mut Offscreen, texture: &Texture| {
        let sprite = sprite(&texture.part([4, 0], [8, 8]).unwrap(), "minStartScale: 4, maxStartScale: 4");
        gpu.render(&list_of([&sprite], Camera::flat([40, 40])), BACKGROUND)
    };
    let (mut gpu, mut other) = (gpu(), gpu());
    let expected = draw(&mut gpu, &loaded).unwrap();
    for (format, alpha, bytes) in [
        (wgpu::TextureFormat::Rgba8Unorm, Alpha::Premultiplied, loaded.pixels().as_flattened()),
        (wgpu::TextureFormat::Rgba8Unorm, Alpha::Straight, &straight),
        (wgpu::TextureFormat::Rgba8UnormSrgb, Alpha::Straight, &straight),
    ] {
        let view = upload(&gpu, format, bytes);
        let imported = gpu.renderer().import(&view, alpha).unwrap();
        assert_pixels_alike(&draw(&mut gpu, &imported).unwrap(), &expected, BACKGROUND, &format!("{format:?}"));

        assert!(matches!(draw(&mut other, &imported), Err(Error::ForeignTexture)));
        let view = upload(&other, format, bytes);
        other.renderer().reimport(&imported, &view).unwrap();
        assert_pixels_alike(&draw(&mut other, &imported).unwrap(), &expected, BACKGROUND, "again");

        let in_software = emberwake_cpu::Renderer::new()
            .render(&list_of([&sprite(&imported, "")], Camera::flat([1, 1])), &mut Pixmap::default());
        assert_eq!(in_software, Err(emberwake_cpu::NeedsGpu::Texture));
    }
    let numbers = upload(&gpu, wgpu::TextureFormat::Rgba8Uint, &straight);
    assert!(matches!(gpu.renderer().import(&numbers, Alpha::Straight), Err(Error::Import(_))));
}
