//! A run of records with one style, in birth order: the unit of culling, uploading and freeing.

use std::sync::{Arc, atomic::AtomicU32};

use glam::Vec3A;

use crate::{
    Bounds, Transform,
    bunches::keep_unpredictably,
    id,
    particle::{Moment, Record, Style, relaunch},
    time::Stamp,
    transform::scale_through,
};

/// No page holds more records than 2 to this power.
pub(crate) const PAGE_BITS: u32 = 12;

/// Under one `id` and `revision`, records are only ever appended, and never past the capacity. So a renderer that remembers how
/// many it has seen needs only the rest. Another capacity takes a new id.
#[derive(Debug)]
pub(crate) struct Page {
    pub id: u64,
    /// Where a renderer last found it in its own tables. A good guess saves a cold hash lookup.
    pub hint: AtomicU32,
    /// Counts its rewrites. A renderer uploads it again, to the place that it has.
    pub revision: u32,
    /// Its bounds are those that the last step found, and hold only until the next.
    is_stepped: bool,
    pub records: Vec<Record>,
    pub style: Arc<Style>,
    pub last_death: Stamp,
    /// None of its particles dies of age before this tick.
    youth: u32,
    /// Holds every launch position.
    origins: Bounds,
    /// Holds every step from a launch position to a later one.
    reach: Bounds,
}

impl Page {
    pub fn new(records: Vec<Record>, style: &Arc<Style>) -> Self {
        debug_assert!(records.is_empty());
        let (origins, reach) = (Bounds::EMPTY, Bounds::EMPTY);
        Self {
            id: id::unique(),
            hint: AtomicU32::default(),
            revision: 0,
            is_stepped: false,
            records,
            style: style.clone(),
            last_death: Stamp::default(),
            youth: u32::MAX,
            origins,
            reach,
        }
    }

    #[inline]
    pub fn room(&self) -> usize {
        self.records.capacity() - self.records.len()
    }

    /// Holds the centre of every particle, for the rest of its life.
    #[inline]
    pub fn bounds(&self) -> Bounds {
        let places = self.origins.plus(self.reach);
        if self.style.trimmings.is_none() || self.is_stepped { places } else { self.style.orbited(places, self.reach) }
    }

    /// Takes the bounds that a step found, for all its records or for just the newest.
    pub fn stepped(&mut self, bounds: Option<Bounds>, is_part: bool) {
        let bounds = bounds.unwrap_or(Bounds::EMPTY);
        if is_part && !self.is_stepped {
            self.origins = self.origins.union(bounds);
        } else {
            self.origins = if is_part { self.origins.union(bounds) } else { bounds };
            (self.reach, self.is_stepped) = (Bounds::at(Vec3A::ZERO), true);
        }
        self.revision = self.revision.wrapping_add(1);
    }

    /// Works its bounds out afresh, for particles that are left to the closed form from `now` on.
    pub fn foresee(&mut self, now: Stamp) {
        let ticks_left = self.last_death.tick_rounded_up().saturating_sub(now.tick());
        self.reach = self.style.reach(self.span_of(|record| record.velocity), ticks_left as f32);
        self.is_stepped = false;
        self.rewritten();
    }

    /// None of its particles dies of age before this.
    #[inline]
    pub fn first_death(&self) -> Stamp {
        Stamp::at_tick(self.youth.into())
    }

    /// Takes account of records that were just appended.
    #[inline]
    pub fn cover(&mut self, origins: Bounds, reach: Bounds, [first_death, last_death]: [Stamp; 2]) {
        self.youth = first_death.tick().min(self.youth.into()) as u32;
        self.origins = self.origins.union(origins);
        self.reach = self.reach.union(reach);
        self.last_death = self.last_death.max(last_death);
    }

    /// Drops the dead, and the ground that only they covered. Returns how many there were.
    pub fn compact(&mut self, now: Stamp) -> usize {
        let dead = keep_unpredictably(&mut self.records, |record| record.is_alive(now));
        if dead > 0 {
            self.rewritten();
        }
        dead
    }

    pub fn set_capacity(&mut self, capacity: usize) {
        self.records.reserve_exact(capacity.saturating_sub(self.records.len()));
        self.records.shrink_to(capacity);
        self.id = id::unique();
    }

    /// Moves its oldest records into the room at the end of the page before it.
    pub fn pour_into(&mut self, earlier: &mut Self) {
        let count = earlier.room().min(self.records.len());
        if count > 0 && Arc::ptr_eq(&self.style, &earlier.style) {
            earlier.records.extend(self.records.drain(..count));
            earlier.cover(self.origins, self.reach, [self.first_death(), self.last_death]);
            self.rewritten();
        }
    }

    /// Expresses its particles in another frame, leaving them as they look now.
    pub fn rebase(&mut self, moment: Moment, change: &Transform) {
        relaunch(&mut self.records, &self.style, moment, change);
        let factor = scale_through(change.sprite_axes());
        if (factor - 1.0).abs() > 1e-5 {
            self.style = Arc::new(self.style.resized(factor));
        }
        self.foresee(moment.now);
    }

    pub fn shift(&mut self, offset: [f32; 3]) {
        for record in &mut self.records {
            record.position = (Vec3A::from(record.position) + Vec3A::from(offset)).into();
        }
        self.origins = self.origins.plus(Bounds::at(offset.into()));
        self.rewritten();
    }

    fn rewritten(&mut self) {
        self.revision = self.revision.wrapping_add(1);
        if !self.is_stepped {
            self.origins = self.span_of(|record| record.position);
        }
    }

    fn span_of(&self, field: impl Fn(&Record) -> [f32; 3]) -> Bounds {
        self.records.iter().map(|record| Bounds::at(Vec3A::from(field(record)))).fold(Bounds::EMPTY, Bounds::union)
    }
}

/// A copy goes on to get other records than its original, so it cannot share the id.
impl Clone for Page {
    fn clone(&self) -> Self {
        let mut records = Vec::with_capacity(self.records.capacity());
        records.extend_from_slice(&self.records);
        Self { id: id::unique(), hint: AtomicU32::default(), records, style: self.style.clone(), ..*self }
    }
}

/// Rounds a number of records up to one of four sizes an octave, so that freed memory fits later pages.
#[inline]
pub(crate) fn size_class(records: usize) -> usize {
    let records = records.max(8);
    let grain = 1 << (records.ilog2() - 2);
    (records + grain - 1) & !(grain - 1)
}
