//! How many particles an emitter's settings can bring about.

use super::EmitterSettings;
use crate::{Error, Time, limits};

impl EmitterSettings {
    pub(crate) fn loop_millis(&self) -> f64 {
        self.ticks_per_loop() as f64 * 1000.0 / 60.0
    }

    /// The most that are born within `millis`, when it is started as a burst or as a stream.
    pub(crate) fn most_births_within(&self, millis: f64, is_burst: bool) -> f64 {
        let (total, loop_millis) = (f64::from(self.total_particles), self.loop_millis());
        let laps = if loop_millis > 0.0 { (millis / loop_millis).floor() + 2.0 } else { 1.0 };
        if is_burst {
            return total * (laps - 1.0).max(1.0);
        }
        let running = millis.min(laps * self.duration.max(0.0));
        let batches = (running * 0.06 / self.ticks_per_batch() as f64).floor() + 1.0;
        let asked = match self.has_batches() {
            true => f64::from(self.max_particles) * batches,
            false if self.rate_over_distance > 0.0 => f64::INFINITY,
            false => (self.rate * running / 1000.0).ceil(),
        };
        let shortest = if self.die_on_hit { 0.0 } else { self.min_life.min(self.max_life) };
        let allowed = total * ((running / shortest.max(1000.0 / 60.0)).floor() + 1.0);
        let bursts = self.bursts.iter().map(|burst| {
            let firings = burst.times.floor().min((running / burst.interval).floor() + 1.0);
            burst.count.map_or(total, f64::from) * firings * laps
        });
        asked.min(allowed) + bursts.sum::<f64>()
    }

    /// The most that are alive at once.
    pub(crate) fn most_alive(&self, is_burst: bool) -> f64 {
        let born = self.most_births_within(self.max_life, is_burst);
        if is_burst || !self.bursts.is_empty() { born } else { self.total_particles.into() }
    }

    pub(crate) fn longest_life(&self) -> Time {
        Time::from_millis(self.max_life)
    }

    pub(crate) fn check_stepped_life(&self, because: &str) -> Result<(), Error> {
        if self.max_life <= limits::STEPPED_LIFE_MS {
            return Ok(());
        }
        Err(Error::invalid(
            "maxLife",
            &self.max_life.into(),
            format!("at most {} (ms) in an emitter that {because}", limits::STEPPED_LIFE_MS),
        ))
    }
}
