//! Sharing a picture out among threads.

use fearless_simd::Level;

/// Waking threads costs as much as shading some tens of thousands of pixels.
const WORTH_THREADS: usize = 1 << 18;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Workers {
    pub level: Level,
    pub threaded: bool,
}

impl Workers {
    /// Calls `work` with the number and contents of each chunk. `cost` is that of the whole job, in shaded pixels.
    pub fn each_chunk<T: Send>(
        self,
        items: &mut [T],
        length: usize,
        cost: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let work = |(number, chunk)| work(number, chunk);
        match self.threaded && cost > WORTH_THREADS {
            #[cfg(feature = "threads")]
            true => {
                use rayon::prelude::*;
                items.par_chunks_mut(length).with_max_len(1).enumerate().for_each(work);
            }
            _ => items.chunks_mut(length).enumerate().for_each(work),
        }
    }

    pub fn each_row<T: Send>(self, items: &mut [T], width: usize, work: impl Fn(usize, &mut [T]) + Sync) {
        const ROWS: usize = 16;
        self.each_chunk(items, ROWS * width, size_of_val(items), |number, rows| {
            rows.chunks_mut(width).enumerate().for_each(|(row, items)| work(number * ROWS + row, items));
        });
    }
}
