//! A particle's pose, as a closed form of its age. `gpu/wgsl/particles.wgsl` is its twin, and a test holds them together.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Affine3A, Vec2};

use super::{
    Record, RecordLanes, Style,
    random::{hash, unit},
};
use crate::{
    Transform,
    lanes::{WIDEST, decay, polynomial, to_float, to_whole, transform_point, transform_vector},
    time::Stamp,
    transform::{rotation_through, scale_through},
};

/// A live particle as it is now, in world coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Since its birth, in milliseconds.
    pub age: f32,
    /// The centre of its sprite.
    pub position: [f32; 3],
    /// Its sprite's size as a multiple of the cell's.
    pub scale: f32,
    /// From 1 at birth to 0 at death, times the emitter's opacity.
    pub alpha: f32,
    /// Clockwise on screen, within ±π.
    pub rotation: f32,
    /// The cell of the sprite sheet that it shows.
    pub cell: u32,
    /// Red, green and blue, from 0 to 1.
    pub tint: [f32; 3],
}

/// Where particles are, in the frame that they live in.
pub(crate) struct Motion<S: Simd> {
    /// In ticks, as is `life_left`.
    pub age: S::f32s,
    pub life_left: S::f32s,
    pub position: [S::f32s; 3],
    pub velocity: [S::f32s; 3],
}

impl<S: Simd> Motion<S> {
    #[inline(always)]
    pub fn of(records: &RecordLanes<S>, style: &Style, now: Stamp) -> Self {
        // Subtracting as integers first keeps the full precision after any uptime.
        let (tick, fraction) = (now.wrapping_tick(), now.fraction());
        let age = -ticks::<S>(records.birth_tick - tick, (records.fractions & 0xffff) - fraction);
        let life_left = ticks::<S>(records.death_tick - tick, (records.fractions >> 16) - fraction);

        let (slowing, coast, fall) = flight::<S>(age - records.launch_age, style.drag);
        let fall = fall + coast * (style.step / 2.0);
        let ([x, y, z], [vx, vy, vz], pull) = (records.position, records.velocity, style.acceleration);
        Self {
            age,
            life_left,
            position: [x + vx * coast + fall * pull.x, y + vy * coast + fall * pull.y, z + vz * coast],
            velocity: [vx * slowing + coast * pull.x, vy * slowing + coast * pull.y, vz * slowing],
        }
    }

    /// The velocity, or for a particle at rest the one that it had.
    #[inline(always)]
    pub fn heading(&self, records: &RecordLanes<S>) -> [S::f32s; 3] {
        let ([x, y, z], [x0, y0, z0]) = (self.velocity, records.velocity);
        let moving = (x * x + y * y + z * z).simd_gt(AT_REST);
        [moving.select(x, x0), moving.select(y, y0), moving.select(z, z0)]
    }
}

/// A squared speed below which direction is only rounding error.
pub(crate) const AT_REST: f32 = 1e-12;

#[inline(always)]
fn ticks<S: Simd>(whole: S::u32s, fraction: S::u32s) -> S::f32s {
    to_float::<S>(whole) + to_float::<S>(fraction) * (1.0 / Stamp::PER_TICK)
}

/// After `time`: the share of the launch velocity that is left, its integral, and the integral of that.
#[inline(always)]
fn flight<S: Simd>(time: S::f32s, drag: f32) -> (S::f32s, S::f32s, S::f32s) {
    if drag == 0.0 {
        return (S::f32s::splat(time.token(), 1.0), time, time * time * 0.5);
    }
    let x = time * drag;
    let slowing = decay::<S>(x);
    // The quotients lose all their digits as x nears 0, so a series takes over there.
    let small = x.simd_lt(0.5);
    let series =
        polynomial::<S>(-x, &[1.0 / 40_320.0, 1.0 / 5040.0, 1.0 / 720.0, 1.0 / 120.0, 1.0 / 24.0, 1.0 / 6.0, 0.5]);
    let first = small.select(-x * series + 1.0, (-slowing + 1.0) / x);
    let second = small.select(series, (-first + 1.0) / x);
    (slowing, time * first, time * time * second)
}

/// How particles look.
pub(crate) struct Look<S: Simd> {
    /// The share of life left, which is also the alpha.
    pub fade: S::f32s,
    pub scale: S::f32s,
    /// These two may be one past the end, in the last instant of a life.
    pub tint_step: S::u32s,
    pub sheet_entry: S::u32s,
}

impl<S: Simd> Look<S> {
    #[inline(always)]
    pub fn of(records: &RecordLanes<S>, motion: &Motion<S>, style: &Style) -> Self {
        let life = motion.age + motion.life_left;
        let (fade, spent) = (motion.life_left / life, motion.age / life);
        let start =
            to_float::<S>(records.look & 0xffff) * (style.start_scale.length / 65535.0) + style.start_scale.start;
        let end = to_float::<S>(records.look >> 16) * (style.end_scale.length / 65535.0) + style.end_scale.start;
        let changing = start.simd_gt(end).select((start * fade).max(end), (start / fade).min(end));
        let scale = start.simd_eq(0.0).select(end * spent, start.simd_eq(end).select(start, changing));

        // The nudge puts a moment that is exactly on a boundary after it, however the division rounded.
        const NUDGE: f32 = 1e-4;
        let entries = style.sheet.length as f32;
        let entry =
            if style.sheet.random { unit::<S>(hash::<S>(records.look)) * entries } else { spent * entries + NUDGE };
        let tint_step = to_whole::<S>(spent * style.tints.len() as f32 + NUDGE);
        Self { fade, scale, tint_step, sheet_entry: to_whole::<S>(entry) }
    }

    #[inline(always)]
    pub fn tint(&self, lane: usize, style: &Style) -> [f32; 3] {
        style.tints[(self.tint_step[lane] as usize).min(style.tints.len() - 1)]
    }
}

/// The direction of one sprite's right side, in the frame that it lives in.
#[inline(always)]
fn pointing<S: Simd>(records: &RecordLanes<S>, heading: &[S::f32s; 3], lane: usize, style: &Style) -> Vec2 {
    let along = Vec2::new(heading[0][lane], heading[1][lane]);
    if style.follows_trajectory && along.length_squared() > AT_REST {
        return along;
    }
    let (sin, cos) = libm::sincosf(records.rotation[lane]);
    Vec2::new(cos, sin)
}

/// Poses up to [`WIDEST`] records that live in `frame`. The dead give `None`.
pub(crate) fn pose_block(
    records: &[Record],
    style: &Style,
    now: Stamp,
    frame: &Transform,
) -> [Option<Particle>; WIDEST] {
    dispatch!(Level::new(), simd => pose_with(simd, records, style, now, frame))
}

#[inline(always)]
fn pose_with<S: Simd>(
    simd: S,
    records: &[Record],
    style: &Style,
    now: Stamp,
    frame: &Transform,
) -> [Option<Particle>; WIDEST] {
    let axes = frame.sprite_axes();
    let size = scale_through(axes) * style.resizing;
    let mut particles = [None; WIDEST];
    for (records, particles) in records.chunks(RecordLanes::<S>::LEN).zip(particles.chunks_mut(RecordLanes::<S>::LEN)) {
        let lanes = RecordLanes::load(simd, records);
        let motion = Motion::of(&lanes, style, now);
        let (look, heading) = (Look::of(&lanes, &motion, style), motion.heading(&lanes));
        let [x, y, z] = transform_point::<S>(&frame.0, motion.position);
        for lane in (0..records.len()).filter(|lane| records[*lane].is_alive(now)) {
            particles[lane] = Some(Particle {
                age: motion.age[lane] * (1000.0 / 60.0),
                position: [x[lane], y[lane], z[lane]],
                scale: look.scale[lane] * size,
                alpha: look.fade[lane],
                rotation: rotation_through(axes, pointing(&lanes, &heading, lane, style)),
                cell: style.sheet.cell_of(look.sheet_entry[lane]),
                tint: look.tint(lane, style),
            });
        }
    }
    particles
}

/// Launches records anew from where they are `now`, as seen through `change`. Ages and lives stay.
pub(crate) fn relaunch(records: &mut [Record], style: &Style, now: Stamp, change: &Transform) {
    dispatch!(Level::new(), simd => relaunch_with(simd, records, style, now, change));
}

#[inline(always)]
fn relaunch_with<S: Simd>(simd: S, records: &mut [Record], style: &Style, now: Stamp, change: &Transform) {
    let (map, axes): (&Affine3A, _) = (&change.0, change.sprite_axes());
    for records in records.chunks_mut(RecordLanes::<S>::LEN) {
        let lanes = RecordLanes::load(simd, records);
        let motion = Motion::of(&lanes, style, now);
        let heading = motion.heading(&lanes);
        let position = transform_point::<S>(map, motion.position);
        let velocity = transform_vector::<S>(&map.matrix3, motion.velocity);
        for (lane, record) in records.iter_mut().enumerate() {
            record.position = position.map(|axis| axis[lane]);
            record.velocity = velocity.map(|axis| axis[lane]);
            record.launch_age = motion.age[lane];
            record.rotation = rotation_through(axes, pointing(&lanes, &heading, lane, style));
        }
    }
}
