//! One particle: the record written at its birth, and the closed form that poses it at any age.
//!
//! The kernels here handle a vector of records at a time. They use no fused multiply-add and no platform maths, so
//! their results are the same bits on every processor.

mod aim;
mod birthplace;
mod launch;
mod look;
mod motion;
mod pose;
mod random;
mod record;
mod sheet;
mod style;
mod trimmings;

pub(crate) use launch::{Birth, Births, Details, Launcher};
pub(crate) use look::Look;
pub(crate) use motion::{AT_REST, Air, Flight, Moment, Motion, own_clock};
pub use pose::Particle;
pub(crate) use pose::{pose_block, relaunch};
pub(crate) use random::{Seed, hash, scramble};
pub(crate) use record::{DOOMED, Record, RecordLanes};
pub(crate) use style::Style;
