//! Which quads touch which band of rows. A band fits in a core's cache, and is one thread's job.

use crate::quad::Quad;

pub(crate) const BAND_ROWS: usize = 64;

#[derive(Debug, Default)]
pub(crate) struct Bins {
    /// Where each band's quads end in `quads`.
    ends: Vec<usize>,
    quads: Vec<u32>,
}

impl Bins {
    /// A counting sort, which keeps the drawing order within each band.
    pub fn fill(&mut self, quads: &[Quad], height: usize) {
        let bands_of = |quad: &Quad| quad.rows.start as usize / BAND_ROWS..(quad.rows.end as usize).div_ceil(BAND_ROWS);
        self.ends.clear();
        self.ends.resize(height.div_ceil(BAND_ROWS), 0);
        quads.iter().flat_map(bands_of).for_each(|band| self.ends[band] += 1);
        let mut total = 0;
        for end in &mut self.ends {
            total += std::mem::replace(end, total);
        }
        if total > self.quads.len() {
            self.quads.resize(2 * total, 0);
        }
        for (index, quad) in quads.iter().enumerate() {
            for end in &mut self.ends[bands_of(quad)] {
                self.quads[*end] = index as u32;
                *end += 1;
            }
        }
    }

    pub fn of_band(&self, band: usize) -> &[u32] {
        &self.quads[band.checked_sub(1).map_or(0, |before| self.ends[before])..self.ends[band]]
    }
}
