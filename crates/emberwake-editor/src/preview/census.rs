//! The live count over the whole timeline, taken a little in each frame.

use emberwake::{Player, Time};
use web_time::{Duration, Instant};

use super::Script;

const SAMPLES: usize = 160;
const TIME_PER_FRAME: Duration = Duration::from_millis(2);

#[derive(Debug, Default)]
pub struct Census {
    /// Evenly spaced from 0 to the length. They stay on show until the next are whole.
    pub counts: Vec<usize>,
    is_current: bool,
    under_way: Option<(Player, Vec<usize>)>,
}

impl Census {
    pub fn restart(&mut self) {
        (self.is_current, self.under_way) = (false, None);
    }

    pub fn is_current(&self) -> bool {
        self.is_current
    }

    pub fn work(&mut self, script: &Script, length: Time) {
        let began = Instant::now();
        while !self.is_current {
            let (player, counts) = self.under_way.get_or_insert_with(|| (script.start(1.0), Vec::new()));
            script.advance(player, Time::from(length.as_seconds() * counts.len() as f64 / SAMPLES as f64));
            counts.push(player.count());
            if counts.len() > SAMPLES {
                (self.counts, self.is_current, self.under_way) = (std::mem::take(counts), true, None);
            }
            if began.elapsed() > TIME_PER_FRAME {
                return;
            }
        }
    }
}
