//! A sprite, set up once so that any band can find its span on any row.

use std::ops::Range;

use emberwake::{BlendMode, Filter, render::Sprite};

use crate::pictures::{Pictures, Source};

/// Offsets are from the sprite's centre to a pixel's, in pixels.
#[derive(Clone, Debug)]
pub(crate) struct Quad {
    pub centre: [f32; 2],
    pub columns: [f32; 2],
    pub rows: Range<u16>,
    /// The sprite is where both pairs of sides overlap.
    pub sides: [Strip; 2],
    pub ellipse: Ellipse,
    /// Across and down the texture.
    pub axes: [TextureAxis; 2],
    /// Red and blue, then green and alpha, each out of 65,536.
    pub color: [[u32; 2]; 2],
    /// Emission takes some of those past 65,536.
    pub is_bright: bool,
    pub source: Source,
    pub blend_mode: BlendMode,
}

/// On the row at offset y, the offsets within `half_width` of `slope * y`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Strip {
    pub slope: f32,
    pub half_width: f32,
}

/// Outside it the texture is clear. On the row at offset y it is a strip, whose half width is the root of
/// `widest - narrowing * y²`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ellipse {
    pub slope: f32,
    pub widest: f32,
    pub narrowing: f32,
}

/// A texture coordinate in 256ths of a texel, counted from the first texel's centre.
#[derive(Clone, Copy, Debug)]
pub(crate) struct TextureAxis {
    pub at_centre: f32,
    pub per_column: f32,
    pub per_row: f32,
    /// The centres of the cell's first and last texels.
    pub limits: [f32; 2],
}

impl Quad {
    /// `None` if the sprite holds no pixel of a picture of `size`.
    #[inline(always)]
    pub fn new(
        sprite: &Sprite,
        size: [u32; 2],
        source: Source,
        pictures: &Pictures,
        gain: f32,
        blend_mode: BlendMode,
    ) -> Option<Self> {
        let Sprite { centre, right, down, color: [red, green, blue, alpha], cell, .. } = *sprite;
        let source = source.suiting(cell, || {
            (f32::from(cell[2]) / right[0].hypot(right[1])).max(f32::from(cell[3]) / down[0].hypot(down[1])) / 2.0
        });
        let texels = pictures.texels(source);
        let whole_picture = [u32::from(cell[2]), u32::from(cell[3])] == texels.size && source.filter != Filter::Mipmap;
        let reach = if whole_picture && blend_mode != BlendMode::None { texels.reach } else { 2.0 };
        let (columns, rows) = (extent(sprite, 0, reach, size), extent(sprite, 1, reach, size));
        let per_area = 1.0 / (right[0] * down[1] - right[1] * down[0]);
        if columns[0] >= columns[1] || rows[0] >= rows[1] || !per_area.is_finite() {
            return None;
        }

        // From an offset to the sprite's own coordinates, which run from −1 to 1.
        let own = [[down[1] * per_area, -down[0] * per_area], [-right[1] * per_area, right[0] * per_area]];
        let [red, green, blue, alpha] =
            [red * gain, green * gain, blue * gain, alpha].map(|channel| (channel * 65536.0 + 0.5) as u32);
        let per_steepness = 1.0 / (own[0][0] * own[0][0] + own[1][0] * own[1][0]);
        Some(Self {
            centre: centre.map(|place| place - 0.5),
            columns,
            rows: rows[0] as u16..rows[1] as u16,
            sides: own.map(Strip::within_one),
            ellipse: Ellipse {
                slope: -(own[0][0] * own[0][1] + own[1][0] * own[1][1]) * per_steepness,
                widest: reach * reach * per_steepness,
                narrowing: (per_area * per_steepness).powi(2),
            },
            axes: [0, 1].map(|axis| TextureAxis::new(own[axis], source.side(cell[axis], cell[axis + 2]))),
            color: [[red, blue], [green, alpha]],
            is_bright: red.max(green).max(blue) > 65536,
            source,
            blend_mode,
        })
    }

    /// About how many pixels it costs.
    #[inline]
    pub fn area(&self) -> usize {
        (self.columns[1] - self.columns[0]) as usize * self.rows.len()
    }
}

/// The first column (axis 0) or row (axis 1) that a sprite may cover, and the one after the last.
#[inline(always)]
fn extent(sprite: &Sprite, axis: usize, reach: f32, size: [u32; 2]) -> [f32; 2] {
    let (a, b, middle) = (sprite.right[axis], sprite.down[axis], sprite.centre[axis] - 0.5);
    let (half, side) = ((a.abs() + b.abs()).min(reach * (a * a + b * b).sqrt()), size[axis] as f32);
    [(middle - half).ceil().clamp(0.0, side), (middle + half).ceil().clamp(0.0, side)]
}

impl Strip {
    /// Where `per_column * x + per_row * y` is within ±1.
    #[inline]
    fn within_one([per_column, per_row]: [f32; 2]) -> Self {
        // Sides that lie along the rows are the quad's first and last rows, and bound no span.
        if per_column.abs() <= 1e-6 * per_row.abs() {
            return Self { slope: 0.0, half_width: f32::MAX };
        }
        Self { slope: -per_row / per_column, half_width: 1.0 / per_column.abs() }
    }
}

impl TextureAxis {
    #[inline]
    fn new([per_column, per_row]: [f32; 2], [first, length, least, most]: [f32; 4]) -> Self {
        let half = length / 2.0;
        // The extra half rounds a coordinate to the nearest when it is cut to a whole number.
        let (at_centre, limits) = (first + half - 127.5, [least, most]);
        Self { at_centre, per_column: per_column * half, per_row: per_row * half, limits }
    }
}
