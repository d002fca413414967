//! Where a particle is, as a closed form of its age. `gpu/wgsl/particles.wgsl` is its twin, and a test holds them together.

use std::f32::consts::TAU;

use fearless_simd::prelude::*;
use glam::Vec3;

use super::{RecordLanes, Style, trimmings::SPEED};
use crate::{
    lanes::{
        Limits, Vector, choose, cross, decay, dot, minus, plus, polynomial, scaled, sin_cos_of_turns, splat3, to_float,
    },
    time::Stamp,
};

/// A squared speed below which direction is only rounding error.
pub(crate) const AT_REST: f32 = 1e-12;

/// All that a pose depends on, beside the record and its style.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Moment {
    pub now: Stamp,
    /// What particles orbit, in the frame that they live in.
    pub centre: Vec3,
}

/// Where particles are, in the frame that they live in.
pub(crate) struct Motion<S: Simd> {
    /// In ticks, as is `life_left`.
    pub age: S::f32s,
    pub life_left: S::f32s,
    /// The age on its own clock, which the speed curve slows and hastens, and how fast that runs.
    pub own_age: S::f32s,
    pub pace: S::f32s,
    pub flight: Flight<S>,
}

/// Where a launch has led, after some time on the particle's own clock.
pub(crate) struct Flight<S: Simd> {
    pub position: Vector<S>,
    pub velocity: Vector<S>,
    /// The velocity that orbiting adds.
    pub swirl: Option<Vector<S>>,
    /// The share of the launch velocity that is left, and its integral.
    pub slowing: S::f32s,
    pub coast: S::f32s,
}

impl<S: Simd> Motion<S> {
    #[inline(always)]
    pub fn of(records: &RecordLanes<S>, style: &Style, moment: Moment) -> Self {
        let (age, life_left) = records.age_and_life_left(moment.now);
        Self::at_age(records, style, moment.centre, age, life_left)
    }

    #[inline(always)]
    pub fn at_age(records: &RecordLanes<S>, style: &Style, centre: Vec3, age: S::f32s, life_left: S::f32s) -> Self {
        Self::expecting(None, records, style, centre, [age, life_left])
    }

    /// The same, and quicker if every particle has been flying for the `usual` time.
    #[inline(always)]
    pub fn expecting(
        usual: Option<&Air<S>>,
        records: &RecordLanes<S>,
        style: &Style,
        centre: Vec3,
        [age, life_left]: [S::f32s; 2],
    ) -> Self {
        let (own_age, pace) = own_clock::<S>(style, age, age + life_left);
        // A particle that is about to hit something waits for its new launch at the place of the hit.
        let time = (own_age - records.launch_age).at_least(0.0);
        let air = match usual {
            Some(usual) if time.simd_eq(usual.time).all_true() => *usual,
            _ => Air::after(time, style.drag),
        };
        Self {
            age,
            life_left,
            own_age,
            pace,
            flight: Flight::through(air, records.position, records.velocity, style, centre),
        }
    }

    /// The way that it goes, or for a particle at rest the way that it went.
    #[inline(always)]
    pub fn heading(&self, records: &RecordLanes<S>) -> Vector<S> {
        let velocity = self.flight.whole_velocity();
        choose::<S>(dot::<S>(velocity, velocity).simd_gt(AT_REST), velocity, records.velocity)
    }

    /// In px per tick of the emitter's clock.
    #[inline(always)]
    pub fn velocity(&self) -> Vector<S> {
        scaled::<S>(self.flight.whole_velocity(), self.pace)
    }
}

/// The time on a particle's own clock at an age, and how fast that runs.
#[inline(always)]
pub(crate) fn own_clock<S: Simd>(style: &Style, age: S::f32s, life: S::f32s) -> (S::f32s, S::f32s) {
    match &style.trimmings {
        Some(trimmings) if trimmings.has_speed_curve => {
            let ([share], pace) = trimmings.read::<S, 1>(SPEED, age / life);
            (share * life, pace)
        }
        _ => (age, S::f32s::splat(age.token(), 1.0)),
    }
}

impl<S: Simd> Flight<S> {
    // WebAssembly needs no inlining to keep its instruction set, and one copy is a smaller download.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn of(start: Vector<S>, velocity: Vector<S>, time: S::f32s, style: &Style, centre: Vec3) -> Self {
        Self::through(Air::after(time, style.drag), start, velocity, style, centre)
    }

    #[inline(always)]
    fn through(air: Air<S>, start: Vector<S>, velocity: Vector<S>, style: &Style, centre: Vec3) -> Self {
        let (simd, Air { time, slowing, coast, fall }) = (air.time.token(), air);
        let (mut position, mut velocity) =
            (plus::<S>(start, scaled::<S>(velocity, coast)), scaled::<S>(velocity, slowing));
        let mut swirl = None;
        if let Some(orbit) = style.orbit() {
            let [new_position, new_velocity, added] = orbited::<S>(position, velocity, time, orbit, centre);
            (position, velocity, swirl) = (new_position, new_velocity, Some(added));
        }
        let pull = splat3(simd, style.acceleration);
        let position = plus::<S>(position, scaled::<S>(pull, fall + coast * (style.step / 2.0)));
        Self { position, velocity: plus::<S>(velocity, scaled::<S>(pull, coast)), swirl, slowing, coast }
    }

    #[inline(always)]
    pub fn whole_velocity(&self) -> Vector<S> {
        match self.swirl {
            Some(swirl) => plus::<S>(self.velocity, swirl),
            None => self.velocity,
        }
    }
}

/// The position, the velocity and the swirl.
#[cfg_attr(not(target_arch = "wasm32"), inline(always))]
fn orbited<S: Simd>(
    position: Vector<S>,
    velocity: Vector<S>,
    time: S::f32s,
    (rate, axis): (f32, Vec3),
    centre: Vec3,
) -> [Vector<S>; 3] {
    let simd = time.token();
    let (axis, centre, turn) = (splat3(simd, axis), splat3(simd, centre), sin_cos_of_turns::<S>(time * (rate / TAU)));
    let arm = turned::<S>(minus::<S>(position, centre), axis, turn);
    [
        plus::<S>(centre, arm),
        turned::<S>(velocity, axis, turn),
        scaled::<S>(cross::<S>(axis, arm), S::f32s::splat(simd, rate)),
    ]
}

/// Rodrigues's formula.
#[inline(always)]
fn turned<S: Simd>(vector: Vector<S>, axis: Vector<S>, (sin, cos): (S::f32s, S::f32s)) -> Vector<S> {
    let along = scaled::<S>(axis, dot::<S>(axis, vector));
    plus::<S>(plus::<S>(along, scaled::<S>(minus::<S>(vector, along), cos)), scaled::<S>(cross::<S>(axis, vector), sin))
}

impl<S: Simd> RecordLanes<S> {
    /// In ticks.
    #[inline(always)]
    pub fn age_and_life_left(&self, now: Stamp) -> (S::f32s, S::f32s) {
        // Subtracting as integers first keeps the full precision after any uptime.
        let (tick, fraction) = (now.wrapping_tick(), now.fraction());
        let age = -ticks::<S>(self.birth_tick - tick, (self.fractions & 0xffff) - fraction);
        (age, ticks::<S>(self.death_tick - tick, (self.fractions >> 16) - fraction))
    }
}

#[inline(always)]
fn ticks<S: Simd>(whole: S::u32s, fraction: S::u32s) -> S::f32s {
    to_float::<S>(whole) + to_float::<S>(fraction) * (1.0 / Stamp::PER_TICK)
}

/// What drag has done after some time.
#[derive(Clone, Copy)]
pub(crate) struct Air<S: Simd> {
    time: S::f32s,
    /// The share of the launch velocity that is left, its integral, and the integral of that.
    slowing: S::f32s,
    coast: S::f32s,
    fall: S::f32s,
}

impl<S: Simd> Air<S> {
    #[inline(always)]
    pub fn after(time: S::f32s, drag: f32) -> Self {
        if drag == 0.0 {
            return Self { time, slowing: S::f32s::splat(time.token(), 1.0), coast: time, fall: time * time * 0.5 };
        }
        Self::dragged(time, drag)
    }

    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    fn dragged(time: S::f32s, drag: f32) -> Self {
        let x = time * drag;
        // The quotients lose all their digits as x nears 0, so a series takes over there.
        let small = x.simd_lt(0.5);
        let series =
            polynomial::<S>(-x, &[1.0 / 40_320.0, 1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5]);
        let (mut first, mut second) = (-x * series + 1.0, series);
        let mut slowing = -x * first + 1.0;
        // On the per-tick path every time is short.
        if !small.all_true() {
            slowing = small.select(slowing, decay::<S>(x));
            first = small.select(first, (-slowing + 1.0) / x);
            second = small.select(second, (-first + 1.0) / x);
        }
        Self { time, slowing, coast: time * first, fall: time * time * second }
    }
}
