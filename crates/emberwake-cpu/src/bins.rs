//! Which shapes touch which band of rows. A band fits in a core's cache, and is one thread's job.

use std::ops::Range;

pub(crate) const BAND_ROWS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Bins {
    /// Where each band's shapes end in `shapes`.
    ends: Vec<usize>,
    shapes: Vec<u32>,
}

impl Bins {
    /// Takes the rows of each shape. It is a counting sort, which keeps the drawing order within each band.
    pub fn fill<'a>(&mut self, shapes: impl Iterator<Item = &'a Range<u16>> + Clone, height: usize) {
        let bands_of = |rows: &Range<u16>| rows.start as usize / BAND_ROWS..(rows.end as usize).div_ceil(BAND_ROWS);
        self.ends.clear();
        self.ends.resize(height.div_ceil(BAND_ROWS), 0);
        shapes.clone().flat_map(bands_of).for_each(|band| self.ends[band] += 1);
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        if total > self.shapes.len() {
            self.shapes.resize(2 * total, 0);
        }
        for (index, rows) in shapes.enumerate() {
            for end in &mut self.ends[bands_of(rows)] {
                self.shapes[*end] = index as u32;
                *end += 1;
            }
        }
    }

    pub fn of_band(&self, band: usize) -> &[u32] {
        &self.shapes[band.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[band]]
    }
}
