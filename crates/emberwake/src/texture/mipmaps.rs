//! Smaller copies of a picture, for sprites that are drawn much smaller than it.

use super::Texture;

impl Texture {
    /// The size and premultiplied pixels of the whole picture at each level, starting with the picture itself. A texel
    /// is the mean of four of the level before, and an odd last row or column is dropped. An external texture has none.
    pub fn mipmaps(&self) -> impl Iterator<Item = ([u32; 2], &[[u8; 4]])> {
        let (size, pixels) = (self.whole_size(), self.pixels());
        let smaller = std::iter::once_with(move || {
            self.picture.mipmaps.get_or_init(|| {
                let halves = std::iter::successors(halved(size, pixels), |(size, pixels)| halved(*size, pixels));
                halves.collect()
            })
        });
        let levels = [(size, pixels)].into_iter().chain(smaller.flatten().map(|(size, pixels)| (*size, &pixels[..])));
        levels.take(if pixels.is_empty() { 0 } else { usize::MAX })
    }
}

/// The level that suits a cell of `size` which is drawn with so many of its texels to a pixel. Each level keeps at least
/// one texel wholly inside the cell. `picture.wgsl` has the same function.
#[inline]
pub fn mipmap_level(size: [u16; 2], texels_per_pixel: f32) -> u32 {
    (texels_per_pixel as u32).min(u32::from(size[0].min(size[1])) / 2).max(1).ilog2()
}

fn halved([width, height]: [u32; 2], pixels: &[[u8; 4]]) -> Option<([u32; 2], Vec<[u8; 4]>)> {
    let rows = pixels.chunks_exact(2 * width as usize).map(|pair| pair.split_at(width as usize));
    let means = rows.flat_map(|(upper, lower)| {
        upper.as_chunks().0.iter().zip(lower.as_chunks().0).map(|([a, b], [c, d])| {
            std::array::from_fn(|channel| {
                ([a, b, c, d].map(|texel| u16::from(texel[channel])).iter().sum::<u16>() + 2) / 4
            })
            .map(|mean| mean as u8)
        })
    });
    (width.min(height) >= 2).then(|| ([width / 2, height / 2], means.collect()))
}
