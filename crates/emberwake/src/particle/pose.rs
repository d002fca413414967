//! Particles as a game sees them, and launching them anew in another frame.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::{Affine3A, Vec2};

use super::{AT_REST, Look, Moment, Motion, Record, RecordLanes, Style};
use crate::{
    Transform,
    lanes::{Vector, WIDEST, lane_of, transform_point, transform_vector},
    transform::{rotation_through, scale_through},
};

/// A live particle as it is now, in world coordinates.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Particle {
    /// Random bits that stay with it for life. Two particles are unlikely to share them.
    pub id: u32,
    /// Since its birth, in milliseconds.
    pub age: f32,
    /// Its sprite's pivot, which is the centre unless the settings say otherwise.
    pub position: [f32; 3],
    /// In px per tick, within the frame that it lives in but along the world's axes.
    pub velocity: [f32; 3],
    /// Its sprite's width as a multiple of the cell's, before any stretching.
    pub scale: f32,
    /// The same for its height, which differs only under curves.
    pub scale_y: f32,
    /// From 1 at birth to 0 at death, or as its curves say, times the emitter's opacity.
    pub alpha: f32,
    /// Clockwise on screen, within ±π.
    pub rotation: f32,
    /// The cell of the sprite sheet that it shows.
    pub cell: u32,
    /// Red, green and blue, from 0 to 1.
    pub tint: [f32; 3],
}

/// The direction of one sprite's right side, in the frame that it lives in.
#[inline(always)]
fn pointing<S: Simd>(rotation: &S::f32s, heading: &Vector<S>, lane: usize, style: &Style) -> Vec2 {
    let along = Vec2::new(heading[0][lane], heading[1][lane]);
    if style.follows_trajectory && along.length_squared() > AT_REST {
        return along;
    }
    let (sin, cos) = libm::sincosf(rotation[lane]);
    Vec2::new(cos, sin)
}

/// Poses up to [`WIDEST`] records that live in `frame`. The dead give `None`.
pub(crate) fn pose_block(
    records: &[Record],
    style: &Style,
    moment: Moment,
    frame: &Transform,
) -> [Option<Particle>; WIDEST] {
    dispatch!(Level::new(), simd => pose_with(simd, records, style, moment, frame))
}

#[inline(always)]
fn pose_with<S: Simd>(
    simd: S,
    records: &[Record],
    style: &Style,
    moment: Moment,
    frame: &Transform,
) -> [Option<Particle>; WIDEST] {
    let axes = frame.sprite_axes();
    let size = scale_through(axes) * style.resizing;
    let mut particles = [None; WIDEST];
    for (records, particles) in records.chunks(RecordLanes::<S>::LEN).zip(particles.chunks_mut(RecordLanes::<S>::LEN)) {
        let lanes = RecordLanes::load(simd, records);
        let motion = Motion::of(&lanes, style, moment);
        let (look, heading) = (Look::of(&lanes, &motion, style), motion.heading(&lanes));
        let (position, velocity) = (
            transform_point::<S>(&frame.0, motion.flight.position),
            transform_vector::<S>(&frame.0.matrix3, motion.velocity()),
        );
        for lane in (0..records.len()).filter(|lane| records[*lane].is_alive(moment.now)) {
            particles[lane] = Some(Particle {
                id: records[lane].look,
                age: motion.age[lane] * (1000.0 / 60.0),
                position: lane_of::<S>(&position, lane).into(),
                velocity: lane_of::<S>(&velocity, lane).into(),
                scale: look.scale[0][lane] * size,
                scale_y: look.scale[1][lane] * size,
                alpha: look.alpha[lane],
                rotation: rotation_through(axes, pointing::<S>(&look.rotation, &heading, lane, style)),
                cell: style.sheet.cell_of(look.sheet_entry[lane]),
                tint: look.tint(lane, style),
            });
        }
    }
    particles
}

/// Launches records anew from where they are, as seen through `change`. Ages and lives stay.
pub(crate) fn relaunch(records: &mut [Record], style: &Style, moment: Moment, change: &Transform) {
    dispatch!(Level::new(), simd => relaunch_with(simd, records, style, moment, change));
}

#[inline(always)]
fn relaunch_with<S: Simd>(simd: S, records: &mut [Record], style: &Style, moment: Moment, change: &Transform) {
    let (map, axes): (&Affine3A, _) = (&change.0, change.sprite_axes());
    for records in records.chunks_mut(RecordLanes::<S>::LEN) {
        let lanes = RecordLanes::load(simd, records);
        let motion = Motion::of(&lanes, style, moment);
        let (rotation, heading) = (Look::of(&lanes, &motion, style).rotation, motion.heading(&lanes));
        let position = transform_point::<S>(map, motion.flight.position);
        let velocity = transform_vector::<S>(&map.matrix3, motion.flight.velocity);
        for (lane, record) in records.iter_mut().enumerate() {
            record.position = lane_of::<S>(&position, lane).into();
            record.velocity = lane_of::<S>(&velocity, lane).into();
            record.launch_age = record.launch_age.max(motion.own_age[lane]);
            let spun = rotation[lane] - record.rotation;
            record.rotation = rotation_through(axes, pointing::<S>(&rotation, &heading, lane, style)) - spun;
        }
    }
}
