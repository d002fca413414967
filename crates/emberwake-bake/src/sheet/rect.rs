//! Rectangles of whole pixels.

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rect {
    /// Top left.
    pub corner: [u32; 2],
    pub size: [u32; 2],
}

impl Rect {
    /// From `low` up to `high`, unless that holds no pixel.
    pub fn between(low: [u32; 2], high: [u32; 2]) -> Option<Self> {
        let size = [0, 1].map(|axis| high[axis].saturating_sub(low[axis]));
        (!size.contains(&0)).then_some(Self { corner: low, size })
    }

    pub fn union(self, other: Self) -> Self {
        let corner = [0, 1].map(|axis| self.corner[axis].min(other.corner[axis]));
        Self { corner, size: [0, 1].map(|axis| self.end(axis).max(other.end(axis)) - corner[axis]) }
    }

    pub fn longer_side(self) -> u32 {
        self.size[0].max(self.size[1])
    }

    fn end(self, axis: usize) -> u32 {
        self.corner[axis] + self.size[axis]
    }
}
