//! Pictures that have been looked at. `UPDATE_GOLDENS=1` draws them again.

use emberwake::Texture;

use crate::*;

pub fn assert_golden(list: &DrawList, name: &str) {
    let mut gpu = gpu();
    assert_alike(&mut gpu, list, BACKGROUND, name);
    assert_pixels_are_golden(&both(&mut gpu, list, BACKGROUND)[0], list.camera().size(), name);
}

pub fn assert_pixels_are_golden(pixels: &[[u8; 4]], [width, height]: [u32; 2], name: &str) {
    let path = format!("{}/tests/goldens/{name}.png", env!("CARGO_MANIFEST_DIR"));
    if std::env::var_os("UPDATE_GOLDENS").is_some() {
        image::save_buffer(&path, pixels.as_flattened(), width, height, image::ColorType::Rgba8).unwrap();
    }
    let golden = image::open(&path).unwrap().into_rgba8();
    assert_eq!(golden.dimensions(), (width, height));
    assert_pixels_alike(golden.as_chunks().0, pixels, BACKGROUND, name);
}

/// A backdrop of this size: slanting stripes, from dark at the top of each 64 rows to light at the bottom.
pub fn stripes([width, height]: [u32; 2]) -> Emitter {
    let pixels = (0..width * height).flat_map(|index| {
        let (x, y) = (index % width, index / width);
        let level = 30 + 3 * (y % 64) as u8;
        if (x + y / 2) % 16 < 8 { [level, level, level, 255] } else { [level / 3, level, level / 2 + 60, 255] }
    });
    let image = Texture::from_rgba([width, height], pixels.collect()).ok();
    burst_of(EmitterSettings { image, ..settings("totalParticles: 1, width: 0, height: 0") })
}
