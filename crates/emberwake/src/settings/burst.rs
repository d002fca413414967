//! The bursts that a stream fires at set times.

use super::{COUNT, LIFE, declare_settings, nested::declare_nested};
use crate::{Entries, limits};

declare_settings! {
    /// One of an emitter's `bursts`. Like any burst, it ignores the cap.
    pub struct Burst {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// When it first fires, from the stream's start.
        time as "time": f64 = 0.0, "ms", LIFE;
        /// How many particles it launches. Left out, it is `totalParticles`.
        count as "count": Option<u32> = None, "", COUNT;
        /// How many times it fires in all. `Infinity` (`null` in JSON) is for as long as the stream runs.
        times as "times": f64 = 1.0, "", 1.0..=f64::INFINITY;
        /// The time from each to the next.
        interval as "interval": f64 = 100.0, "ms", 1.0..=limits::LIFE_MS;
    }
}
declare_nested!(Burst);
