//! One step of a page of particles.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Vec3, Vec3A};
use smallvec::SmallVec;

use super::{Surroundings, Sweep, solid::Touches};
use crate::{
    Bounds,
    lanes::{Limits, Vector, WIDEST, choose, dot, lane_numbers, lane_of, minus, mix, plus, scaled, splat3},
    limits,
    particle::{Air, DOOMED, Flight, Motion, Record, RecordLanes, Style, own_clock},
    prefetch,
    time::Stamp,
};

/// A particle that would bounce more often than this in one step stops where it is.
const MOST_BOUNCES: usize = 4;
/// In px per tick, on top of two steps of its fall. Anything slower is resting, and is not reported.
const GENTLEST_HIT: f32 = 0.25;

/// Vectors that go through each stage of a step together. One's chain of sums is too long for the processor to see past.
const BUNDLE: usize = 16;

/// What a step found.
#[derive(Clone, Debug, Default)]
pub(crate) struct Outcome {
    /// Holds every particle through the step, if there are any.
    pub bounds: Option<Bounds>,
    /// Those that come before the step's end, or at it.
    pub deaths: Vec<Stamp>,
    pub hits: Vec<Hit>,
}

/// In the frame that particles live in.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Hit {
    pub time: Stamp,
    pub position: Vec3,
    /// Before the bounce.
    pub velocity: Vec3,
    pub normal: Vec3,
    pub look: u32,
}

/// A vector of particles, on their way through a step.
#[derive(Clone)]
struct Course<S: Simd> {
    records: RecordLanes<S>,
    alive: S::mask32s,
    /// The step's first and last moment, on each particle's own clock. Until it has set out, they are its age and life.
    start: S::f32s,
    end: S::f32s,
    /// How long the forces act.
    kick: S::f32s,
}

impl<S: Simd> Course<S> {
    #[inline(always)]
    fn blank(simd: S) -> Self {
        let zero = S::f32s::splat(simd, 0.0);
        Self {
            records: RecordLanes::of_fields([zero; 12]),
            alive: S::mask32s::splat(simd, false),
            start: zero,
            end: zero,
            kick: zero,
        }
    }
}

impl Surroundings {
    /// Takes the `records` from `first` on through the step, and drops those that were dead at its start.
    pub fn step(
        &self,
        records: &mut Vec<Record>,
        first: usize,
        are_newborn: bool,
        style: &Style,
        game: Option<&mut Sweep>,
        outcome: &mut Outcome,
    ) {
        // A newborn was launched in these surroundings, and the others in the last step's.
        let centre = if are_newborn { self.centre } else { self.earlier_centre };
        let kept =
            dispatch!(Level::new(), simd => self.step_with(simd, &mut records[first..], centre, style, game, outcome));
        records.truncate(first + kept);
    }

    #[inline(always)]
    fn step_with<S: Simd>(
        &self,
        simd: S,
        records: &mut [Record],
        centre: Vec3,
        style: &Style,
        mut game: Option<&mut Sweep>,
        outcome: &mut Outcome,
    ) -> usize {
        let lanes = RecordLanes::<S>::LEN;
        let (mut low, mut high) = (splat3(simd, Vec3::INFINITY), splat3(simd, Vec3::NEG_INFINITY));
        let (mut kept, mut longest) = (0, S::f32s::splat(simd, 0.0));
        let collides = !self.solids.is_empty() || game.is_some();
        let usual = Air::after(S::f32s::splat(simd, self.length as f32), style.drag);
        let mut bundle = SmallVec::<[Course<S>; BUNDLE]>::new();
        bundle.resize(records.len().div_ceil(lanes).min(BUNDLE), Course::blank(simd));
        for start in (0..records.len()).step_by(BUNDLE * lanes) {
            let blocks = records[start..].chunks(lanes);
            let courses = &mut bundle[..blocks.len().min(BUNDLE)];
            for (course, block) in courses.iter_mut().zip(blocks) {
                self.muster(simd, block, course, &mut outcome.deaths);
            }
            for (number, course) in courses.iter_mut().enumerate() {
                // Here the processor is busy with sums, and has time to wait for the next bundle.
                prefetch::run_of(records, start + (BUNDLE + number) * lanes, lanes);
                self.set_out(simd, course, &usual, centre, style);
            }
            for field in &self.fields {
                for Course { records, kick, .. } in &mut *courses {
                    records.velocity =
                        plus::<S>(records.velocity, scaled::<S>(field.at(simd, records.position), *kick));
                }
            }
            for course in &mut *courses {
                let (from, velocity, alive) = (course.records.position, course.records.velocity, course.alive);
                // Where only the bounds need it, a straight line will do: they leave room for the fall.
                let mut to = if collides || style.orbit().is_some() {
                    Flight::<S>::of(from, velocity, course.end - course.start, style, self.centre).position
                } else {
                    plus::<S>(from, scaled::<S>(velocity, course.end - course.start))
                };
                if collides {
                    self.collide(simd, course, &mut to, style, game.as_deref_mut(), &mut outcome.hits);
                }
                let RecordLanes { position: from, velocity, .. } = course.records;
                for axis in 0..3 {
                    low[axis] = alive.select(low[axis].at_most(from[axis].at_most(to[axis])), low[axis]);
                    high[axis] = alive.select(high[axis].at_least(from[axis].at_least(to[axis])), high[axis]);
                }
                longest = alive.select(longest.at_least(dot::<S>(velocity, velocity)), longest);
            }
            for course in &*courses {
                let alive = course.alive;
                let (survivors, block) = (alive.to_bitmask().count_ones() as usize, course.records.only(alive));
                if kept + lanes <= records.len() {
                    block.store(&mut records[kept..]);
                } else {
                    let mut last = [Record::default(); WIDEST];
                    block.store(&mut last);
                    records[kept..kept + survivors].copy_from_slice(&last[..survivors]);
                }
                kept += survivors;
            }
        }
        if kept > 0 {
            let min = Vec3A::new(low[0].reduce_min(), low[1].reduce_min(), low[2].reduce_min());
            let ends =
                Bounds { min, max: Vec3A::new(high[0].reduce_max(), high[1].reduce_max(), high[2].reduce_max()) };
            outcome.bounds = Some(style.around_steps(ends, longest.reduce_max().sqrt(), self.centre));
        }
        kept
    }

    /// Finds which of a block are alive, and notes the deaths that this step will see.
    #[inline(always)]
    fn muster<S: Simd>(&self, simd: S, block: &[Record], course: &mut Course<S>, deaths: &mut Vec<Stamp>) {
        course.records = RecordLanes::load(simd, block);
        let records = &course.records;
        let (age, life_left) = records.age_and_life_left(self.start);
        let alive = life_left.simd_gt(0.0)
            & records.launch_age.simd_lt(DOOMED)
            & lane_numbers(simd).simd_lt(block.len() as f32);
        (course.alive, course.start, course.end) = (alive, age, age + life_left);
        let mut dying = (alive & life_left.simd_le(self.length as u32 as f32)).to_bitmask();
        while dying != 0 {
            deaths.push(Stamp(self.start.0 + block[dying.trailing_zeros() as usize].life_left(self.start) as u64));
            dying &= dying - 1;
        }
    }

    /// Launches each particle anew from where it is at the step's start, or at its birth if that is later.
    #[inline(always)]
    fn set_out<S: Simd>(&self, simd: S, course: &mut Course<S>, usual: &Air<S>, centre: Vec3, style: &Style) {
        let (records, age, life, length) = (&mut course.records, course.start, course.end, self.length as u32 as f32);
        let Motion { own_age: start, pace, flight, .. } =
            Motion::expecting(Some(usual), records, style, centre, [age.at_least(0.0), life - age.at_least(0.0)]);
        let end = own_clock::<S>(style, (age + length).at_most(life), life).0.at_least(start);

        // The half step's gain that the closed form adds at launch has decayed meanwhile, and will be added afresh.
        let velocity = plus::<S>(
            flight.velocity,
            scaled::<S>(splat3(simd, style.acceleration), (flight.slowing - 1.0) * (style.step / 2.0)),
        );
        // Half of the step before and half of this one, as in leapfrog integration.
        let kick = (age.at_least(0.0).at_most(length) * pace + end - start) * 0.5;
        (records.position, records.velocity, records.launch_age) = (flight.position, velocity, start);
        (course.start, course.end, course.kick) = (start, end, kick);
    }

    #[inline(always)]
    fn collide<S: Simd>(
        &self,
        simd: S,
        course: &mut Course<S>,
        goal: &mut Vector<S>,
        style: &Style,
        mut game: Option<&mut Sweep>,
        hits: &mut Vec<Hit>,
    ) {
        let (zero, gain) = (S::f32s::splat(simd, 0.0), splat3(simd, style.acceleration * (style.step / 2.0)));
        let mut moving = course.alive;
        for bounce in 0..=MOST_BOUNCES {
            let (from, launched) = (course.records.position, course.records.launch_age);
            let (path, mut touches) = (minus::<S>(*goal, from), Touches::none(simd));
            for solid in &self.solids {
                solid.sweep(simd, from, path, &mut touches);
            }
            if let Some(game) = game.as_deref_mut() {
                touches.ask(game, moving.to_bitmask(), [&from, goal], &self.to_world);
            }
            moving &= touches.share.simd_le(1.0);
            if !moving.any_true() {
                return;
            }

            let (Touches { share, normal, depth }, records) = (touches, &mut course.records);
            let surface = mix::<S>(from, *goal, share);
            // A little clear of the surface, so that rounding cannot put it inside.
            let skin = (surface[0].abs() + surface[1].abs() + surface[2].abs()) * 5e-7 + 2e-3;
            let (point, when) =
                (plus::<S>(surface, scaled::<S>(normal, depth + skin)), launched + (course.end - launched) * share);
            let arrival = Flight::<S>::of(from, records.velocity, when - launched, style, self.centre);
            let incoming = plus::<S>(arrival.whole_velocity(), scaled::<S>(gain, arrival.slowing));
            let impact = (-dot::<S>(incoming, normal)).at_least(0.0);

            let is_hard = impact.simd_gt(dot::<S>(gain, normal).abs() * 4.0 + GENTLEST_HIT);
            let counts = if self.kills { moving } else { moving & is_hard };
            let mut reported = if self.reports_hits { counts.to_bitmask() } else { 0 };
            while reported != 0 {
                let lane = reported.trailing_zeros() as usize;
                reported &= reported - 1;
                let left =
                    (course.end[lane] - when[lane]) / (course.end[lane] - course.start[lane]).max(self.length as f32);
                let time = self.end().since(Stamp((left * self.length as f32 * Stamp::PER_TICK) as u64));
                let [position, velocity, normal] =
                    [&point, &incoming, &normal].map(|vector| lane_of::<S>(vector, lane));
                hits.push(Hit { time, position, velocity, normal, look: records.look[lane] });
            }

            let (mut velocity, launch_age, destination) = if self.kills {
                (arrival.velocity, zero + DOOMED, point)
            } else if bounce == MOST_BOUNCES {
                ([zero; 3], course.end, point)
            } else {
                let sliding =
                    scaled::<S>(plus::<S>(incoming, scaled::<S>(normal, impact)), zero + (1.0 - self.friction));
                let away = impact * self.bounce + dot::<S>(incoming, normal).at_least(0.0) * self.friction;
                let outgoing = plus::<S>(sliding, scaled::<S>(normal, away));
                let velocity = minus::<S>(minus::<S>(outgoing, gain), arrival.swirl.unwrap_or([zero; 3]));
                // One that would sink in again within the step is resting, and gets just the lift that keeps it out.
                let onward = Flight::<S>::of(point, velocity, course.end - when, style, self.centre);
                let sunk = dot::<S>(minus::<S>(point, onward.position), normal).at_least(0.0);
                (
                    plus::<S>(velocity, scaled::<S>(normal, sunk / onward.coast.at_least(1e-3))),
                    when,
                    plus::<S>(onward.position, scaled::<S>(normal, sunk)),
                )
            };
            // An orbit can fling a particle at a wall harder each time, without end.
            for part in &mut velocity {
                *part = part.at_least(-limits::COORDINATE).at_most(limits::COORDINATE);
            }
            (records.position, records.velocity) =
                (choose::<S>(moving, point, from), choose::<S>(moving, velocity, records.velocity));
            records.launch_age = moving.select(launch_age, launched);
            *goal = choose::<S>(moving, destination, *goal);
            if self.kills {
                return;
            }
        }
    }
}
