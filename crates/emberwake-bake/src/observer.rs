//! Telling whoever waits how a bake is going.

use std::{fmt, ops::ControlFlow};

use anyhow::{Result, ensure};

/// Hears of a [`Job`](crate::Job)'s progress, and can cancel it.
pub trait Observer {
    /// `done` of `total` `things` are done. A job may count several kinds in turn. `Break` cancels it.
    fn progress(&self, done: u32, total: u32, things: &'static str) -> ControlFlow<()>;

    /// The result may not be what was meant.
    fn warn(&self, message: String);
}

/// The error of a job that its [`Observer`] has cancelled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Cancelled;

impl fmt::Display for Cancelled {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("it was cancelled")
    }
}

impl std::error::Error for Cancelled {}

/// Ignores everything.
#[derive(Debug)]
pub struct Silent;

impl Observer for Silent {
    fn progress(&self, _: u32, _: u32, _: &'static str) -> ControlFlow<()> {
        ControlFlow::Continue(())
    }

    fn warn(&self, _: String) {}
}

/// Counts one kind of thing.
pub(crate) struct Progress<'a> {
    observer: &'a dyn Observer,
    done: u32,
    total: u32,
    things: &'static str,
}

impl<'a> Progress<'a> {
    pub fn new(observer: &'a dyn Observer, total: u32, things: &'static str) -> Self {
        Self { observer, done: 0, total, things }
    }

    pub fn step(&mut self) -> Result<()> {
        self.done += 1;
        ensure!(self.observer.progress(self.done, self.total, self.things).is_continue(), Cancelled);
        Ok(())
    }
}
