//! Where the cells lie on the sheet: on shelves, the tallest first.

use std::cmp::Reverse;

/// Widths tried, from that of a square with no waste to twice that.
const TRIES: u32 = 64;

pub struct Packing {
    pub size: [u32; 2],
    /// Of each cell, in the order given.
    pub corners: Vec<[u32; 2]>,
    /// From the top, each with its cells from the left.
    pub shelves: Vec<Vec<usize>>,
}

impl Packing {
    /// With the longer side as short as can be found, since that is what a GPU limits.
    pub fn of(sizes: &[[u32; 2]]) -> Self {
        let mut order: Vec<_> = (0..sizes.len()).collect();
        order.sort_by_key(|cell| Reverse(sizes[*cell][1]));
        let square = sizes.iter().copied().map(area).sum::<u64>().isqrt() as u32;
        let narrowest = sizes.iter().map(|size| size[0]).fold(square, u32::max);
        let tries = (0..=TRIES).map(|step| Self::within(narrowest + narrowest * step / TRIES, sizes, &order));
        tries.min_by_key(|packing| (packing.longer_side(), area(packing.size))).expect("some width is tried")
    }

    fn within(width: u32, sizes: &[[u32; 2]], order: &[usize]) -> Self {
        let mut packing = Self { size: [0; 2], corners: vec![[0; 2]; sizes.len()], shelves: Vec::new() };
        let [mut x, mut y] = [0; 2];
        for &cell in order {
            match packing.shelves.last_mut() {
                Some(shelf) if x + sizes[cell][0] <= width => shelf.push(cell),
                _ => {
                    [x, y] = [0, packing.size[1]];
                    packing.size[1] = y.saturating_add(sizes[cell][1]);
                    packing.shelves.push(vec![cell]);
                }
            }
            packing.corners[cell] = [x, y];
            x += sizes[cell][0];
            packing.size[0] = packing.size[0].max(x);
        }
        packing
    }

    pub fn longer_side(&self) -> u32 {
        self.size[0].max(self.size[1])
    }
}

pub fn area([width, height]: [u32; 2]) -> u64 {
    u64::from(width) * u64::from(height)
}
