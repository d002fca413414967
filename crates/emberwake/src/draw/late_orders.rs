//! The order of a sorted solo, which is found only if someone asks. A GPU with compute shaders finds its own.

use std::sync::{Mutex, OnceLock, PoisonError};

use super::{Batch, Contents, Parts, sort::Sorter};

#[derive(Debug, Default)]
pub(super) struct LateOrders {
    /// One for each solo.
    found: Vec<OnceLock<Vec<u32>>>,
    /// With the memory of earlier lists' orders.
    sorter: Mutex<(Sorter, Vec<Vec<u32>>)>,
}

impl LateOrders {
    #[inline]
    pub fn sorter(&mut self) -> &mut Sorter {
        &mut self.sorter.get_mut().unwrap_or_else(PoisonError::into_inner).0
    }

    pub fn make_room(&mut self, solos: usize) {
        // The last may be left from a solo whose plate was out of view.
        self.found.truncate(solos - 1);
        self.found.push(OnceLock::new());
    }

    pub fn clear(&mut self) {
        let (_, spares) = self.sorter.get_mut().unwrap_or_else(PoisonError::into_inner);
        // In reverse, so that each solo gets its own memory back.
        while cfg!(feature = "solos")
            && let Some(order) = self.found.pop()
        {
            spares.extend(order.into_inner());
        }
    }
}

impl Parts<'_> {
    /// The entries of a sorted batch, far to near. Any other has none.
    pub fn order_of(&self, batch: &Batch) -> &[u32] {
        let LateOrders { found, sorter } = &self.late_orders;
        match (&batch.contents, batch.solo()) {
            (Contents::Sorted { order, .. }, _) => &self.order[order.clone()],
            (Contents::Unsorted(items), Some(solo)) if cfg!(feature = "solos") => found[solo].get_or_init(|| {
                let (sorter, spares) = &mut *sorter.lock().unwrap_or_else(PoisonError::into_inner);
                let (items, mut order) = (&self.items[items.clone()], spares.pop().unwrap_or_default());
                order.clear();
                sorter.far_to_near(items, 0, &self.placements[items[0].placement as usize], &mut order);
                order
            }),
            _ => &[],
        }
    }
}
