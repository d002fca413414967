//! What lies where in the resident texture.
//!
//! Nothing tells a renderer that an emitter is gone. What has not been drawn for a few frames loses its place, and is
//! uploaded again if it returns. So removed emitters, culled ones and a second renderer need no special case.

use rustc_hash::FxHashMap;

use crate::store::size_class;

/// Frames between looks for what is no longer drawn.
const EVICTION_PERIOD: u32 = 8;
/// Below this many slots, starting afresh is not worth the upload.
const WORTH_SHRINKING: u32 = 1 << 14;

#[derive(Debug, Default)]
pub(super) struct Residence {
    tenants: FxHashMap<u64, Tenant>,
    /// There is room for this many tenants, and as many vacant places, without an allocation.
    sized_for: usize,
    /// By size: the address of the place that was vacated last.
    vacant: FxHashMap<u32, u32>,
    /// By address: the place of the same size that was vacated before it.
    vacated_before: FxHashMap<u32, u32>,
    /// No slot from here on has been given out.
    end: u32,
    occupied: u32,
    frame: u32,
}

/// A page or a style. Addresses and sizes are in slots.
#[derive(Debug)]
pub(super) struct Tenant {
    pub address: u32,
    pub uploaded: u32,
    size: u32,
    last_drawn: u32,
}

impl Residence {
    pub fn end(&self) -> u32 {
        self.end
    }

    pub fn begin_frame(&mut self) {
        self.frame = self.frame.wrapping_add(1);
        if !self.frame.is_multiple_of(EVICTION_PERIOD) {
            return;
        }
        // A map that keys come and go from stops growing only once it is at most half full.
        if self.tenants.len() > self.sized_for {
            self.sized_for = 2 * self.tenants.len() + 64;
            self.tenants.reserve(2 * self.sized_for);
            self.vacated_before.reserve(self.sized_for);
            self.vacant.reserve(32);
        }
        self.tenants.retain(|_, tenant| {
            let stays = self.frame.wrapping_sub(tenant.last_drawn) <= EVICTION_PERIOD / 2;
            if !stays {
                let before = self.vacant.insert(tenant.size, tenant.address);
                self.vacated_before.extend(before.map(|before| (tenant.address, before)));
                self.occupied -= tenant.size;
            }
            stays
        });
        if self.end > WORTH_SHRINKING && self.occupied < self.end / 4 {
            *self = Self::default();
        }
    }

    /// The place of whatever has this id. It is given one of `capacity` slots if it has none.
    #[inline]
    pub fn tenant(&mut self, id: u64, capacity: usize) -> &mut Tenant {
        let tenant = self.tenants.entry(id).or_insert_with(|| {
            let size = size_class(capacity) as u32;
            self.occupied = self.occupied.saturating_add(size);
            let reused = self.vacant.remove(&size);
            self.vacant
                .extend(reused.and_then(|address| self.vacated_before.remove(&address)).map(|before| (size, before)));
            let address = reused.unwrap_or_else(|| {
                let address = self.end;
                self.end = address.saturating_add(size);
                address
            });
            Tenant { address, uploaded: 0, size, last_drawn: 0 }
        });
        tenant.last_drawn = self.frame;
        tenant
    }
}
