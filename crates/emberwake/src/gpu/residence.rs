//! What lies where in the resident texture.
//!
//! Nothing tells a renderer that an emitter is gone. What has not been drawn for a few frames loses its place, and is
//! uploaded again if it returns. So removed emitters, culled ones and a second renderer need no special case.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use rustc_hash::FxHashMap;

use super::layout::ROW_SLOTS;
use crate::store::size_class;

/// Frames between looks for what is no longer drawn.
const EVICTION_PERIOD: u32 = 2;
/// Frames for which a place is kept undrawn.
const GRACE: u32 = 4;
/// Below this many slots, starting afresh is not worth the upload.
const WORTH_SHRINKING: u32 = 1 << 14;
/// A place of this many slots or more shares no row with another. Such sizes are whole rows already.
pub(super) const OWN_ROWS_FROM: usize = 4 * ROW_SLOTS as usize;

#[derive(Debug, Default)]
pub(super) struct Residence {
    /// 0 until it has given out a place.
    pub id: u64,
    /// Every place that has been given out. A vacant one keeps its address and size for its next tenant.
    places: Vec<Place>,
    /// From a tenant's id to its place.
    tenants: FxHashMap<u64, u32>,
    /// From a size to the first of the vacant places of that size.
    vacant: FxHashMap<u32, u32>,
    /// There is room for this many tenants without an allocation.
    sized_for: usize,
    /// No slot from here on has been given out.
    end: u32,
    occupied: u32,
    frame: u32,
}

/// Where a page or a style lies. Addresses and sizes are in slots.
#[derive(Debug)]
pub(super) struct Place {
    /// The id of what lies there, or `VACANT`.
    tenant: u64,
    pub address: u32,
    pub uploaded: u32,
    /// Of the page, when that many were uploaded.
    pub revision: u32,
    size: u32,
    last_drawn: u32,
    next_vacant: Option<u32>,
}

const VACANT: u64 = 0;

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
        if self.places.len() > self.sized_for {
            self.sized_for = 2 * self.places.len() + 64;
            self.places.reserve(self.sized_for);
            self.tenants.reserve(2 * self.sized_for);
            self.vacant.reserve(32);
        }
        for (index, place) in (0..).zip(&mut self.places) {
            if place.tenant != VACANT && self.frame.wrapping_sub(place.last_drawn) > GRACE {
                self.tenants.remove(&std::mem::replace(&mut place.tenant, VACANT));
                place.next_vacant = self.vacant.insert(place.size, index);
                self.occupied -= place.size;
            }
        }
        if self.end > WORTH_SHRINKING && self.occupied < self.end / 4 {
            *self = Self::default();
        }
    }

    /// The place of whatever has this id. It is given one of `capacity` slots if it has none.
    #[inline]
    pub fn place_of(&mut self, id: u64, capacity: usize, hint: &AtomicU32) -> &mut Place {
        let mut index = hint.load(Relaxed);
        if self.places.get(index as usize).is_none_or(|place| place.tenant != id) {
            index = self.tenants.get(&id).copied().unwrap_or_else(|| self.admit(id, size_class(capacity) as u32));
            hint.store(index, Relaxed);
        }
        let place = &mut self.places[index as usize];
        place.last_drawn = self.frame;
        place
    }

    fn admit(&mut self, tenant: u64, size: u32) -> u32 {
        if self.id == 0 {
            self.id = crate::id::unique();
        }
        let index = self.vacant.remove(&size).unwrap_or_else(|| {
            if size as usize >= OWN_ROWS_FROM {
                self.end = self.end.checked_next_multiple_of(ROW_SLOTS).unwrap_or(u32::MAX);
            }
            self.places.push(Place {
                tenant,
                address: self.end,
                uploaded: 0,
                revision: 0,
                size,
                last_drawn: 0,
                next_vacant: None,
            });
            self.end = self.end.saturating_add(size);
            self.places.len() as u32 - 1
        });
        let place = &mut self.places[index as usize];
        (place.tenant, place.uploaded) = (tenant, 0);
        self.vacant.extend(place.next_vacant.take().map(|next| (size, next)));
        self.tenants.insert(tenant, index);
        self.occupied = self.occupied.saturating_add(size);
        index
    }
}
