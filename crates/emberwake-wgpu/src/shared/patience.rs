//! When to give up memory that is larger than the job needs.

use emberwake::gpu::PATIENCE;

/// Counts lists in a row, so that a load that comes and goes does not have its memory made again each time.
#[derive(Debug, Default)]
pub(crate) struct Patience(u32);

impl Patience {
    /// Call it for each list, and say whether what is held is far too large for that one.
    pub fn has_run_out(&mut self, is_too_large: bool) -> bool {
        self.0 = if is_too_large && self.0 <= PATIENCE { self.0 + 1 } else { 0 };
        self.0 > PATIENCE
    }
}
