//! How the rows of a data texture are spread over its layers.

use std::ops::Range;

use super::{LAYER_ROWS, LAYER_TEXELS, WIDTH};

/// The size of the frame or the resident texture. Rows are counted through the layers.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Shape {
    /// Rows in each layer.
    pub height: u32,
    /// How many layers.
    pub layers: u32,
}

/// Neighbouring rows of one layer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Band {
    /// Which layer.
    pub layer: u32,
    /// The first row, counted in that layer.
    pub top: u32,
    /// How many rows.
    pub rows: u32,
}

impl Shape {
    /// That of a texture with one row.
    pub const LEAST: Self = Self { height: 1, layers: 1 };

    /// Its layers are full if there are several, which spares the shaders from asking their height.
    pub(super) fn of_frame(texels: u32) -> Self {
        let rows = rows_for(texels, 1);
        Self { height: rows.min(LAYER_ROWS), layers: rows.div_ceil(LAYER_ROWS) }
    }

    /// Its layers share the rows evenly, so that one more layer does not double a small texture.
    pub(super) fn of_resident(texels: u32, fewest_layers: u32) -> Self {
        let rows = rows_for(texels, if texels > LAYER_TEXELS { 16 } else { 8 });
        let layers = rows.div_ceil(LAYER_ROWS).max(fewest_layers);
        Self { height: rows.div_ceil(layers), layers }
    }

    /// In all its layers.
    pub fn rows(self) -> u32 {
        self.height * self.layers
    }

    /// Where some `rows` lie, in order.
    pub fn bands(self, mut rows: Range<u32>) -> impl Iterator<Item = Band> {
        std::iter::from_fn(move || {
            let band = (!rows.is_empty()).then(|| self.band_at(rows.clone()))?;
            rows.start += band.rows;
            Some(band)
        })
    }

    /// What to copy from a texture of this shape, and to where, so that one of the `new` shape holds the same.
    pub fn moves_to(self, new: Self) -> impl Iterator<Item = [Band; 2]> {
        let mut left = 0..self.rows().min(new.rows());
        std::iter::from_fn(move || {
            let [from, to] = (!left.is_empty()).then(|| [self, new].map(|shape| shape.band_at(left.clone())))?;
            let rows = from.rows.min(to.rows);
            left.start += rows;
            Some([Band { rows, ..from }, Band { rows, ..to }])
        })
    }

    /// As many of `rows` as share a layer with the first.
    pub fn band_at(self, rows: Range<u32>) -> Band {
        let top = rows.start % self.height;
        Band { layer: rows.start / self.height, top, rows: (rows.end - rows.start).min(self.height - top) }
    }
}

/// So many sizes to an octave, so that a texture seldom grows, in steps of no more than a full layer.
fn rows_for(texels: u32, sizes: u32) -> u32 {
    let rows = texels.div_ceil(WIDTH).max(1);
    rows.next_multiple_of(((1 << rows.ilog2()) / sizes).clamp(1, LAYER_ROWS))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_resident_texture_wastes_at_most_a_seventh_and_a_row_keeps_its_number_when_that_grows() {
        for fewest_layers in [1, 2] {
            let mut old = Shape::of_resident(1, fewest_layers);
            for rows in 1..=LAYER_ROWS * 256 {
                let new = Shape::of_resident(rows * WIDTH, fewest_layers);
                assert!((rows..=rows + rows / 7 + 1).contains(&new.rows()), "{new:?} for {rows}");
                assert!(new.height <= LAYER_ROWS && (fewest_layers..=256).contains(&new.layers));
                if new != old {
                    let mut moved = 0;
                    for [from, to] in old.moves_to(new) {
                        assert_eq!([from.layer * old.height + from.top, to.layer * new.height + to.top], [moved; 2]);
                        assert!(from.top + from.rows <= old.height && to.top + to.rows <= new.height);
                        moved += from.rows;
                    }
                    assert_eq!(moved, old.rows());
                }
                old = new;
            }
        }
    }
}
