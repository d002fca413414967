//! The integer clock. It never drifts, so an effect is the same at every frame rate and after any uptime.

use std::{
    ops::{Add, Mul, Sub},
    time::Duration,
};

/// Every usual frame rate divides this.
const UNITS_PER_SECOND: u64 = 705_600_000;
const UNITS_PER_TICK: u64 = UNITS_PER_SECOND / 60;

/// A length of time, as a whole number of 1/705,600,000 s.
///
/// Whatever takes a `Time` also takes a [`Duration`], or seconds as a float. Negative and NaN seconds count as zero.
///
/// ```
/// use emberwake::Time;
///
/// assert_eq!(Time::from(1.0 / 144.0) + Time::from(143.0 / 144.0), Time::from_millis(1000.0));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Time(u64);

impl Time {
    /// No time at all.
    pub const ZERO: Self = Self(0);
    /// The smallest time above zero.
    pub const UNIT: Self = Self(1);
    /// One tick, 1/60 s: the unit of speeds, and the period of an emitter's steps.
    pub const TICK: Self = Self(UNITS_PER_TICK);
    /// About four centuries. Sums stop here.
    pub const MAX: Self = Self(u64::MAX / 2);

    /// The nearest time to so many milliseconds.
    #[inline]
    pub fn from_millis(millis: f64) -> Self {
        Self::nearest(millis * (UNITS_PER_SECOND / 1000) as f64)
    }

    /// This time in seconds.
    pub fn as_seconds(self) -> f64 {
        self.0 as f64 / UNITS_PER_SECOND as f64
    }

    #[inline]
    fn nearest(units: f64) -> Self {
        Self(((units + 0.5) as i64).max(0) as u64)
    }

    #[inline]
    pub(crate) fn units(self) -> u64 {
        self.0
    }

    /// The nearest time to this one times `factor`.
    pub(crate) fn scaled(self, factor: f64) -> Self {
        if factor == 1.0 { self } else { Self::nearest(self.0 as f64 * factor) }
    }

    #[inline]
    pub(crate) fn whole_ticks(self) -> u64 {
        self.0 / UNITS_PER_TICK
    }

    /// The fewest whole ticks that cover it.
    pub fn ticks_rounded_up(self) -> u64 {
        self.0.div_ceil(UNITS_PER_TICK)
    }

    /// This time as a share of `whole`, at most 1. No time is no share, even of no time.
    #[inline]
    pub fn share_of(self, whole: Self) -> f32 {
        if self == Self::ZERO { 0.0 } else { (self.0 as f64 / whole.0 as f64).min(1.0) as f32 }
    }
}

impl From<f64> for Time {
    #[inline]
    fn from(seconds: f64) -> Self {
        Self::nearest(seconds * UNITS_PER_SECOND as f64)
    }
}

impl From<f32> for Time {
    #[inline]
    fn from(seconds: f32) -> Self {
        // `1.0_f32 / 60.0` is a little more than a tick, but it means one.
        let rate = (1.0 / seconds + 0.5) as u16;
        let exact = 1.0 / f64::from(rate);
        Self::from(if exact as f32 == seconds { exact } else { f64::from(seconds) })
    }
}

impl From<Duration> for Time {
    #[inline]
    fn from(duration: Duration) -> Self {
        Self::from(duration.as_secs_f64())
    }
}

impl Add for Time {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self(self.0 + other.0).min(Self::MAX)
    }
}

impl Mul<u64> for Time {
    type Output = Self;

    #[inline]
    fn mul(self, count: u64) -> Self {
        Self(self.0.saturating_mul(count)).min(Self::MAX)
    }
}

impl Sub for Time {
    type Output = Self;

    /// Stops at zero.
    #[inline]
    fn sub(self, other: Self) -> Self {
        Self(self.0.saturating_sub(other.0))
    }
}

/// A moment on an emitter's clock, in 1/65,536 of a tick: the precision of a particle's birth and death.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(transparent)]
pub(crate) struct Stamp(pub u64);

impl Stamp {
    pub const FRACTION_BITS: u32 = 16;
    pub const PER_TICK: f32 = (1 << Self::FRACTION_BITS) as f32;
    pub const NEVER: Self = Self(u64::MAX);

    #[inline]
    pub fn at_tick(tick: u64) -> Self {
        Self(tick << Self::FRACTION_BITS)
    }

    /// Rounds down, so a life that ends exactly on a frame is over on that frame.
    #[inline]
    pub fn at(time: Time) -> Self {
        let fraction = ((time.0 % UNITS_PER_TICK) << Self::FRACTION_BITS) / UNITS_PER_TICK;
        Self(Self::at_tick(time.whole_ticks()).0 | fraction)
    }

    #[inline]
    pub fn tick(self) -> u64 {
        self.0 >> Self::FRACTION_BITS
    }

    /// As a length of time.
    #[inline]
    pub fn ticks(self) -> f32 {
        self.0 as i64 as f32 / Self::PER_TICK
    }

    #[inline]
    pub fn since(self, earlier: Self) -> Self {
        Self(self.0.saturating_sub(earlier.0))
    }

    pub fn tick_rounded_up(self) -> u64 {
        self.0.div_ceil(1 << Self::FRACTION_BITS)
    }

    /// The tick as records hold it. Only differences of these mean anything.
    #[inline]
    pub fn wrapping_tick(self) -> u32 {
        self.tick() as u32
    }

    #[inline]
    pub fn fraction(self) -> u32 {
        u32::from(self.0 as u16)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_spelling_of_a_frame_is_the_same_time() {
        for rate in [24_u16, 25, 30, 50, 60, 90, 120, 144, 240] {
            let frame = Time(UNITS_PER_SECOND / u64::from(rate));
            assert_eq!(Time::from(1.0 / f64::from(rate)), frame);
            assert_eq!(Time::from(1.0 / f32::from(rate)), frame);
            assert_eq!(Time::from(Duration::from_secs_f64(1.0 / f64::from(rate))), frame);
            assert_eq!(Time::from_millis(1000.0 / f64::from(rate)), frame);
        }
    }

    #[test]
    fn nonsense_is_zero_and_eternity_is_the_maximum() {
        assert_eq!([f64::NAN, -1.0, f64::NEG_INFINITY].map(Time::from), [Time::ZERO; 3]);
        assert_eq!([f32::NAN, -1.0, 0.0].map(Time::from), [Time::ZERO; 3]);
        assert_eq!(Time::from(f64::INFINITY) + Time::from(Duration::MAX), Time::MAX);
    }
}
