//! From premultiplied pixels to the straight alpha of a PNG, with no fringe.
//!
//! The fainter a pixel, the more colours premultiply back to it, and for a clear one any does. Plain division picks
//! black or a garish one, which filtering then mixes into its neighbours. Here each pixel takes, of the colours that
//! give it back exactly, the one nearest to the colour around it.

use std::sync::LazyLock;

use rayon::prelude::*;

use super::matte::Cutout;

/// Clear pixels on each side of a frame, so that filtering takes nothing from the next one.
pub const PADDING: u32 = 2;
/// The colour around a pixel is that of its tile, this many pixels each way, and of the eight next to that.
const TILE: usize = 8;
/// A pixel with less alpha than this has lost its colour to rounding, so it has no say in that of its tile.
const TELLING_ALPHA: u8 = 6;
/// A tile with no colour of its own takes that of others up to this many tiles away.
const SPREAD: usize = 4;

/// For each alpha and premultiplied value, the least and the greatest straight value that round to it.
static CHOICES: LazyLock<Vec<[[u8; 2]; 256]>> = LazyLock::new(|| {
    let choices = |alpha: u32, value: u32| match alpha {
        0 => [0, 255],
        _ => [(value * 255).saturating_sub(127).div_ceil(alpha), (value * 255 + 127) / alpha],
    };
    let row = |alpha| std::array::from_fn(|value| choices(alpha, value as u32).map(|choice| choice.min(255) as u8));
    (0..256).map(row).collect()
});

pub fn padded_size(size: [u32; 2]) -> [u32; 2] {
    size.map(|side| side + 2 * PADDING)
}

/// The cutout with straight alpha, and with its padding.
pub fn padded(cutout: &Cutout) -> Vec<[u8; 4]> {
    let ([width, height], padding) = (padded_size(cutout.rect.size).map(|side| side as usize), PADDING as usize);
    let mut pixels = vec![[0; 4]; width * height];
    for (row, source) in pixels.chunks_mut(width).skip(padding).zip(cutout.pixels.chunks(width - 2 * padding)) {
        row[padding..width - padding].copy_from_slice(source);
    }
    let (colors, choices) = (tile_colors(&pixels, width), &*CHOICES);
    pixels.par_chunks_mut(width * TILE).zip(colors.par_chunks(width.div_ceil(TILE))).for_each(|(rows, colors)| {
        for row in rows.chunks_mut(width) {
            for (run, color) in row.chunks_mut(TILE).zip(colors) {
                for pixel in run {
                    let choices = &choices[usize::from(pixel[3])];
                    let choose = |channel: usize| {
                        let [least, greatest] = choices[usize::from(pixel[channel])];
                        color[channel].max(least).min(greatest)
                    };
                    *pixel = [choose(0), choose(1), choose(2), pixel[3]];
                }
            }
        }
    });
    bleed(&mut pixels, width);
    pixels
}

/// The colour around each tile of premultiplied pixels, or the whole picture's where nothing is near.
fn tile_colors(pixels: &[[u8; 4]], width: usize) -> Vec<[u8; 3]> {
    let columns = width.div_ceil(TILE);
    let telling = if pixels.iter().any(|pixel| pixel[3] >= TELLING_ALPHA) { TELLING_ALPHA } else { 1 };
    let mut tiles = vec![Blend::default(); columns * (pixels.len() / width).div_ceil(TILE)];
    tiles.par_chunks_mut(columns).zip(pixels.par_chunks(width * TILE)).for_each(|(tiles, rows)| {
        for row in rows.chunks(width) {
            for (tile, run) in tiles.iter_mut().zip(row.chunks(TILE)) {
                *tile = run
                    .iter()
                    .filter(|pixel| pixel[3] >= telling)
                    .map(Blend::of_premultiplied)
                    .fold(*tile, Blend::with);
            }
        }
    });
    let overall = Blend::color_of(tiles.iter().copied()).unwrap_or_default();
    for _ in 0..SPREAD {
        let spread = |(index, tile): (usize, &Blend)| match tile.0 {
            [.., 0] => around(&tiles, columns, index).copied().fold(*tile, Blend::with),
            _ => *tile,
        };
        tiles = tiles.iter().enumerate().map(spread).collect();
    }
    let color = |index| Blend::color_of(around(&tiles, columns, index).copied()).unwrap_or(overall);
    (0..tiles.len()).map(color).collect()
}

/// Gives each clear pixel that touches visible ones their colour, since those are what it is filtered with.
fn bleed(pixels: &mut [[u8; 4]], width: usize) {
    let shows = |pixel: &[u8; 4]| pixel[3] > 0;
    let mut touches = vec![false; pixels.len()];
    // The padding keeps every neighbour of a visible pixel inside the picture.
    for index in (0..pixels.len()).filter(|index| shows(&pixels[*index])) {
        for middle in [index - width, index, index + width] {
            touches[middle - 1..middle + 2].copy_from_slice(&[true; 3]);
        }
    }
    for index in (0..pixels.len()).filter(|index| touches[*index]) {
        if !shows(&pixels[index])
            && let Some([red, green, blue]) = Blend::color_of(around(pixels, width, index).map(Blend::of_straight))
        {
            pixels[index] = [red, green, blue, 0];
        }
    }
}

/// An item of a grid and the eight next to it, or as many as there are.
fn around<T>(grid: &[T], width: usize, index: usize) -> impl Iterator<Item = &T> {
    let (x, y) = (index % width, index / width);
    let rows = grid.chunks(width).take(y + 2).skip(y.saturating_sub(1));
    rows.flat_map(move |row| &row[x.saturating_sub(1)..width.min(x + 2)])
}

/// Sums of red, green and blue, each weighted by alpha, and of alpha.
#[derive(Clone, Copy, Default)]
struct Blend([u64; 4]);

impl Blend {
    fn of_premultiplied(&[red, green, blue, alpha]: &[u8; 4]) -> Self {
        Self([u64::from(red) * 255, u64::from(green) * 255, u64::from(blue) * 255, alpha.into()])
    }

    fn of_straight(pixel: &[u8; 4]) -> Self {
        let [red, green, blue, alpha] = pixel.map(u64::from);
        Self([red * alpha, green * alpha, blue * alpha, alpha])
    }

    fn with(self, Self([red, green, blue, alpha]): Self) -> Self {
        Self([self.0[0] + red, self.0[1] + green, self.0[2] + blue, self.0[3] + alpha])
    }

    fn color_of(parts: impl Iterator<Item = Self>) -> Option<[u8; 3]> {
        let Self([red, green, blue, alpha]) = parts.fold(Self::default(), Self::with);
        (alpha > 0).then(|| [red, green, blue].map(|sum| ((sum + alpha / 2) / alpha) as u8))
    }
}
