//! When an effect's layers show, as far as their settings tell.

use emberwake::{Effect, Layer, LayerSettings, Mode, Time};

pub const SHORTEST_LOOP_TICKS: u64 = 120;
pub const LONGEST_ANIMATION_TICKS: u64 = 1800;
/// What outlives this many laps makes a loop too costly to be seamless.
pub const MOST_LAPS: u64 = 8;
/// A layer that runs longer than this is shown as an endless one.
const LONGEST_TIMED_RUN_MS: f64 = 10_000.0;

#[derive(Debug)]
pub struct Timeline(Vec<Run>);

/// One layer. Times are in ticks.
#[derive(Debug)]
struct Run {
    delay: u64,
    /// For how long it launches or follows, unless that is for ever.
    length: Option<u64>,
    /// Between batches, or 0 for a burst.
    period: u64,
    life: u64,
    /// The cap holds it back, so that it launches in waves a life apart.
    surges: bool,
}

fn ticks(millis: f64) -> u64 {
    Time::from_millis(millis).ticks_rounded_up()
}

impl Run {
    fn of(layer: &Layer) -> Self {
        let (delay, timed) =
            (ticks(layer.delay), |duration| (duration <= LONGEST_TIMED_RUN_MS).then(|| ticks(duration)));
        match &layer.settings {
            LayerSettings::Emitter(settings) if layer.mode == Mode::Burst => {
                Self { delay, length: Some(0), period: 0, life: ticks(settings.max_life), surges: false }
            }
            LayerSettings::Emitter(settings) => {
                let (period, life) = (settings.ticks_per_batch(), ticks(settings.max_life));
                let mean_life = ticks(settings.min_life.min(settings.max_life).midpoint(settings.max_life));
                let surges =
                    u64::from(settings.max_particles) * mean_life / period > u64::from(settings.total_particles);
                Self { delay, length: timed(settings.duration), period, life, surges }
            }
            LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => Self {
                delay,
                length: timed(settings.duration),
                period: 1,
                life: ticks(settings.lifetime),
                surges: false,
            },
        }
    }

    /// When the last of it dies or, if it is endless, when its first particles have.
    fn settled(&self) -> u64 {
        self.delay + self.length.unwrap_or(self.period) + self.life
    }
}

impl Timeline {
    pub fn of(effect: &Effect) -> Self {
        Self(effect.layers.iter().map(Run::of).collect())
    }

    /// Makes the layers that are shown as endless truly so.
    pub fn lift_durations(&self, effect: &mut Effect) {
        for (layer, _) in effect.layers.iter_mut().zip(&self.0).filter(|(_, run)| run.length.is_none()) {
            match &mut layer.settings {
                LayerSettings::Emitter(settings) => settings.duration = f64::INFINITY,
                LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => settings.duration = f64::INFINITY,
            }
        }
    }

    fn endless(&self) -> impl Iterator<Item = &Run> {
        self.0.iter().filter(|run| run.length.is_none())
    }

    pub fn is_endless(&self) -> bool {
        self.endless().next().is_some()
    }

    pub fn start(&self) -> Time {
        Time::TICK * self.0.iter().map(|run| run.delay).min().unwrap_or(0)
    }

    pub fn end(&self) -> Time {
        Time::TICK * self.0.iter().map(Run::settled).max().unwrap_or(0)
    }

    /// By then every layer has been steady, or over, for a while.
    pub fn warm(&self) -> Time {
        Time::TICK
            * self
                .0
                .iter()
                .map(|run| run.settled() + if run.length.is_none() { run.life } else { 0 })
                .max()
                .unwrap_or(0)
    }

    /// The longest life in an endless layer, in ticks.
    pub fn longest_life(&self) -> u64 {
        self.endless().map(|run| run.life).max().unwrap_or(0)
    }

    /// The ticks in the shortest lap that holds whole periods of the route and of every stream or, failing that, of the
    /// route and the slowest stream.
    pub fn lap(&self, route_period: u64) -> u64 {
        let needed =
            self.endless().map(|run| if run.surges { run.life } else { run.life.div_ceil(MOST_LAPS) }.max(run.period));
        let shortest =
            needed.fold(SHORTEST_LOOP_TICKS, u64::max).min(LONGEST_ANIMATION_TICKS).next_multiple_of(route_period);
        let laps = || (shortest..=(2 * shortest).min(LONGEST_ANIMATION_TICKS)).step_by(route_period as usize);
        let slowest = self.endless().map(|run| run.period).max().unwrap_or(1);
        let fits_all = laps().find(|lap| self.endless().all(|run| lap.is_multiple_of(run.period)));
        fits_all.or_else(|| laps().find(|lap| lap.is_multiple_of(slowest))).unwrap_or(shortest)
    }

    /// Moments from `start` on, through one life of each layer, which frames taken evenly could all miss.
    pub fn moments_after(&self, start: Time) -> impl Iterator<Item = Time> {
        const EACH: u64 = 8;
        self.0.iter().flat_map(move |run| {
            let waited = start.ticks_rounded_up().saturating_sub(run.delay).max(1);
            let birth = run.delay + waited.checked_next_multiple_of(run.period).unwrap_or(0);
            (1..EACH).map(move |part| Time::TICK * (birth + run.life * part / EACH))
        })
    }
}
