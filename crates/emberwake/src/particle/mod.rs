//! One particle: the record written at its birth, and the closed form that poses it at any age.
//!
//! The kernels here handle a vector of records at a time. They use no fused multiply-add and no platform maths, so
//! their results are the same bits on every processor.

mod aim;
mod launch;
mod pose;
mod random;
mod record;
mod sheet;
mod style;

pub(crate) use launch::{Births, Launcher};
pub use pose::Particle;
pub(crate) use pose::{AT_REST, Look, Motion, pose_block, relaunch};
pub(crate) use random::{Seed, hash};
pub(crate) use record::{Record, RecordLanes};
pub(crate) use style::Style;
