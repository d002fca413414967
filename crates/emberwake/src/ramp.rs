//! Widths, colours and curves that run in straight lines between stops.

use fearless_simd::prelude::*;

use crate::{lanes::Limits, thrift::rising};

/// Stops at one place are moved this far apart, so that a hard edge has a point on each side.
const LEAST_GAP: f32 = 1e-4;

/// `N` channels as a function of a place from 0 to 1. It holds its ends' values beyond them.
#[derive(Clone, Debug)]
pub(crate) struct Ramp<const N: usize> {
    /// In order, and one for each stop: the last has no rise.
    slopes: Vec<Slope<N>>,
}

#[derive(Clone, Copy, Debug)]
struct Slope<const N: usize> {
    start: f32,
    per_length: f32,
    from: [f32; N],
    rise: [f32; N],
}

impl<const N: usize> Ramp<N> {
    /// Takes at least one value. Those with no place of their own are spaced evenly.
    pub fn new(values: impl ExactSizeIterator<Item = (Option<f64>, [f32; N])>) -> Self {
        let gaps = values.len().saturating_sub(1).max(1) as f64;
        let placed =
            values.enumerate().map(|(index, (place, value))| (place.unwrap_or(index as f64 / gaps) as f32, value));
        let placed: Vec<_> = placed.collect();
        let mut stops: Vec<_> = rising(placed.iter().map(|stop| stop.0)).map(|index| placed[index]).collect();
        let gap = LEAST_GAP.min(0.5 / gaps as f32);
        for index in 1..stops.len() {
            stops[index].0 = stops[index].0.max(stops[index - 1].0 + gap);
        }
        let slopes = stops.iter().enumerate().map(|(index, &(start, from))| {
            let (end, to) = stops.get(index + 1).copied().unwrap_or((start + 1.0, from));
            Slope {
                start,
                per_length: 1.0 / (end - start),
                from,
                rise: std::array::from_fn(|channel| to[channel] - from[channel]),
            }
        });
        Self { slopes: slopes.collect() }
    }

    pub fn stops(&self) -> impl Iterator<Item = (f32, [f32; N])> {
        self.slopes.iter().map(|slope| (slope.start, slope.from))
    }

    pub fn value_at(&self, place: f32) -> [f32; N] {
        let slope = self.slopes[self.slopes.partition_point(|slope| slope.start <= place).saturating_sub(1)];
        let share = ((place - slope.start) * slope.per_length).clamp(0.0, 1.0);
        std::array::from_fn(|channel| slope.from[channel] + slope.rise[channel] * share)
    }

    #[inline(always)]
    pub fn reader(&self) -> Reader<'_, N> {
        Reader { first: self.slopes[0], rest: &self.slopes[1..self.slopes.len().max(2) - 1] }
    }
}

/// A ramp, to be read a vector at a time. Most have only a first slope, which this lets a loop keep in registers.
pub(crate) struct Reader<'a, const N: usize> {
    first: Slope<N>,
    rest: &'a [Slope<N>],
}

impl<const N: usize> Reader<'_, N> {
    #[inline(always)]
    pub fn first<S: Simd>(&self, simd: S) -> [S::f32s; N] {
        self.first.at_start(simd)
    }

    #[inline(always)]
    pub fn at<S: Simd>(&self, places: S::f32s) -> [S::f32s; N] {
        let mut values = [places; N];
        self.first.start_from::<S>(places, &mut values);
        let mut rest = self.rest;
        // Among many stops, only those that the places span are visited.
        if rest.len() > 3 {
            let (least, most) = (places.reduce_min(), places.reduce_max());
            rest = &rest[..rest.partition_point(|slope| slope.start < most)];
            if let Some(reached) = rest.partition_point(|slope| slope.start <= least).checked_sub(1) {
                rest[reached].start_from::<S>(places, &mut values);
                rest = &rest[reached + 1..];
            }
        }
        for slope in rest {
            slope.climb::<S>(places, &mut values);
        }
        values
    }
}

impl<const N: usize> Slope<N> {
    #[inline(always)]
    fn at_start<S: Simd>(&self, simd: S) -> [S::f32s; N] {
        let mut values = [S::f32s::splat(simd, 0.0); N];
        for (value, from) in values.iter_mut().zip(self.from) {
            *value = S::f32s::splat(simd, from);
        }
        values
    }

    #[inline(always)]
    fn start_from<S: Simd>(&self, places: S::f32s, values: &mut [S::f32s; N]) {
        *values = self.at_start(places.token());
        self.climb::<S>(places, values);
    }

    #[inline(always)]
    fn climb<S: Simd>(&self, places: S::f32s, values: &mut [S::f32s; N]) {
        let share = ((places - self.start) * self.per_length).at_least(0.0).at_most(1.0);
        for (value, rise) in values.iter_mut().zip(self.rise) {
            *value = share.mul_add(rise, *value);
        }
    }
}
