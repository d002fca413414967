//! How much of a heavy effect can be replayed in each frame of a drag.

/// In seconds: what an exact replay may take, and what a draft aims at.
const BUDGET: f32 = 0.0015;
const AIM: f32 = 0.001;
/// An effect of no more particles than this stays exact, so that its picture holds still, unless it takes a whole frame.
const FEW: f32 = 5000.0;
const WHOLE_FRAME: f32 = 0.016;
/// No draft is thinned to fewer particles than this.
const FEWEST: f32 = 800.0;

#[derive(Debug, Default)]
pub struct Pace {
    /// The share of the births for the next draft, if an exact replay is too slow.
    quality: Option<f32>,
}

impl Pace {
    pub fn draft_quality(&self) -> Option<f32> {
        self.quality
    }

    /// Learns from a replay that had this quality, or was exact.
    pub fn note(&mut self, quality: Option<f32>, seconds: f32, count: usize) {
        let (share, count) = (quality.unwrap_or(1.0), count as f32);
        let fitting = (share * (AIM / seconds).max(FEWEST / count)).min(1.0);
        self.quality = match quality {
            None if seconds <= if count > FEW { BUDGET } else { WHOLE_FRAME } => None,
            // Each change of quality shows other particles, so a near miss is left alone.
            Some(quality) if (0.75..1.6).contains(&(fitting / quality)) => Some(quality),
            _ => Some(fitting),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_what_is_slow_is_thinned_and_never_to_nothing() {
        let after = |quality, seconds, count| {
            let mut pace = Pace::default();
            pace.note(quality, seconds, count);
            pace.draft_quality().map(|quality| (quality * 1000.0).round())
        };
        assert_eq!([after(None, 0.001, 100_000), after(None, 0.01, 2000), after(None, 0.0, 0)], [None; 3]);
        assert_eq!([after(None, 0.002, 100_000), after(None, 9.0, 100_000)], [Some(500.0), Some(8.0)]);
        assert_eq!([after(Some(0.5), 0.0011, 50_000), after(Some(0.5), 0.0004, 50_000)], [Some(500.0), Some(1000.0)]);
    }
}
