//! Undo and redo.

use super::Work;

const MOST_STEPS: usize = 500;

#[derive(Debug)]
pub struct History {
    past: Vec<Work>,
    /// The work as the last whole gesture left it.
    settled: Work,
    future: Vec<Work>,
}

impl History {
    pub fn new(work: Work) -> Self {
        Self { past: Vec::new(), settled: work, future: Vec::new() }
    }

    /// Makes one step of all that has changed since the last, if anything has.
    pub fn settle(&mut self, work: &Work) {
        if *work != self.settled {
            self.past.drain(..self.past.len().saturating_sub(MOST_STEPS - 1));
            self.past.push(std::mem::replace(&mut self.settled, work.clone()));
            self.future.clear();
        }
    }

    pub fn can_undo(&self) -> bool {
        !self.past.is_empty()
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn undo(&mut self) -> Option<Work> {
        self.future.push(std::mem::replace(&mut self.settled, self.past.pop()?));
        Some(self.settled.clone())
    }

    pub fn redo(&mut self) -> Option<Work> {
        self.past.push(std::mem::replace(&mut self.settled, self.future.pop()?));
        Some(self.settled.clone())
    }
}
