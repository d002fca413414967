//! The 48 bytes that are a particle.

use bytemuck::{Pod, Zeroable};
use fearless_simd::prelude::*;

use crate::{
    lanes::{WIDEST, load_fields, store_as_structs},
    prefetch,
    time::Stamp,
};

/// Written at birth, and read by the pose kernels and, as three texels, by the vertex shader.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Pod, Zeroable)]
pub(crate) struct Record {
    /// At launch.
    pub position: [f32; 3],
    pub birth_tick: u32,
    /// At launch, in px per tick.
    pub velocity: [f32; 3],
    pub death_tick: u32,
    /// Of the birth tick in the low half, and of the death tick in the high half.
    pub fractions: u32,
    /// Its age on its own clock at launch: 0, unless it has been launched anew or is [`DOOMED`].
    pub launch_age: f32,
    pub rotation: f32,
    /// Random bits: the start scale's draw in the low half, and the end scale's in the high half.
    pub look: u32,
}

/// The launch age of a particle that has met what kills it. It waits there for the next step.
pub(crate) const DOOMED: f32 = f32::MAX;
/// The bits of `look` that choose a colour. They are the least of each scale's, so a child can be given its parent's.
pub(super) const HUE_BITS: u32 = 0x000f_000f;
const WORDS: usize = size_of::<Record>() / 4;

impl Record {
    /// In stamps; 0 or less once dead.
    #[inline]
    pub fn life_left(&self, now: Stamp) -> i64 {
        let ticks = self.death_tick.wrapping_sub(now.wrapping_tick()).cast_signed();
        (i64::from(ticks) << Stamp::FRACTION_BITS) + i64::from(self.fractions >> 16) - i64::from(now.fraction())
    }

    /// When it was born, which is near `now`.
    pub fn birth(&self, now: Stamp) -> Stamp {
        let tick =
            now.tick().wrapping_add_signed(self.birth_tick.wrapping_sub(now.wrapping_tick()).cast_signed().into());
        Stamp(Stamp::at_tick(tick).0 | u64::from(self.fractions & 0xffff))
    }

    #[inline]
    pub fn is_alive(&self, now: Stamp) -> bool {
        self.life_left(now) > 0
    }
}

/// Consecutive records, a field to a vector.
#[derive(Clone, Copy)]
pub(crate) struct RecordLanes<S: Simd> {
    pub position: [S::f32s; 3],
    pub birth_tick: S::u32s,
    pub velocity: [S::f32s; 3],
    pub death_tick: S::u32s,
    pub fractions: S::u32s,
    pub launch_age: S::f32s,
    pub rotation: S::f32s,
    pub look: S::u32s,
}

impl<S: Simd> RecordLanes<S> {
    pub const LEN: usize = S::f32s::LEN;

    /// Takes 1 to `LEN` records. Spare lanes repeat the last one.
    #[inline(always)]
    pub fn load(simd: S, records: &[Record]) -> Self {
        let mut padded;
        let mut records = records;
        if records.len() < Self::LEN {
            padded = [records[records.len() - 1]; WIDEST];
            padded[..records.len()].copy_from_slice(records);
            records = &padded;
        } else {
            prefetch::beyond(&records[..Self::LEN]);
        }
        Self::of_fields(load_fields::<S, WORDS>(simd, bytemuck::cast_slice(records)))
    }

    #[inline(always)]
    pub fn of_fields(rows: [S::f32s; WORDS]) -> Self {
        Self {
            position: [rows[0], rows[1], rows[2]],
            birth_tick: rows[3].bitcast(),
            velocity: [rows[4], rows[5], rows[6]],
            death_tick: rows[7].bitcast(),
            fractions: rows[8].bitcast(),
            launch_age: rows[9],
            rotation: rows[10],
            look: rows[11].bitcast(),
        }
    }

    #[inline(always)]
    pub fn first(self) -> Record {
        let ([x, y, z], [vx, vy, vz]) = (self.position, self.velocity);
        Record {
            position: [x[0], y[0], z[0]],
            birth_tick: self.birth_tick[0],
            velocity: [vx[0], vy[0], vz[0]],
            death_tick: self.death_tick[0],
            fractions: self.fractions[0],
            launch_age: self.launch_age[0],
            rotation: self.rotation[0],
            look: self.look[0],
        }
    }

    /// From 0 to 255.
    #[inline(always)]
    pub fn hue(&self) -> S::u32s {
        (self.look & 0xf) << 4 | self.look >> 16 & 0xf
    }

    /// Moves the chosen records to the first lanes, in order.
    #[inline(always)]
    pub fn only(mut self, chosen: S::mask32s) -> Self {
        if !chosen.all_true() {
            for axis in 0..3 {
                self.position[axis] = self.position[axis].compress(chosen);
                self.velocity[axis] = self.velocity[axis].compress(chosen);
            }
            (self.launch_age, self.rotation) = (self.launch_age.compress(chosen), self.rotation.compress(chosen));
            (self.birth_tick, self.death_tick) = (self.birth_tick.compress(chosen), self.death_tick.compress(chosen));
            (self.fractions, self.look) = (self.fractions.compress(chosen), self.look.compress(chosen));
        }
        self
    }

    /// Fills the first `LEN` records.
    #[inline(always)]
    pub fn store(self, records: &mut [Record]) {
        let ([x, y, z], [vx, vy, vz]) = (self.position, self.velocity);
        let (birth, death) = (self.birth_tick.bitcast(), self.death_tick.bitcast());
        let (fractions, look) = (self.fractions.bitcast(), self.look.bitcast());
        let fields = [x, y, z, birth, vx, vy, vz, death, fractions, self.launch_age, self.rotation, look];
        store_as_structs::<S, WORDS>(fields, bytemuck::cast_slice_mut(records));
    }
}
