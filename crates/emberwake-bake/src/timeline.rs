//! When an effect's layers show, as far as their settings tell.

use emberwake::{Dissolve, Effect, EmitterSettings, Layer, LayerSettings, Mode, PostEffect, Time};

pub const SHORTEST_LOOP_TICKS: u64 = 120;
pub const LONGEST_ANIMATION_TICKS: u64 = 1800;
/// What outlives this many laps makes a loop too costly to be seamless.
pub const MOST_LAPS: u64 = 8;
/// A layer that runs longer than this is shown as an endless one.
const LONGEST_TIMED_RUN_MS: f64 = 10_000.0;

/// When the layers of an effect that start by themselves show.
#[derive(Debug)]
pub struct Timeline(Vec<Run>, Vec<usize>);

/// When one layer shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Span {
    /// Its delay.
    pub start: Time,
    /// For how long it launches or follows, unless that is for ever or as good as that.
    pub length: Option<Time>,
    /// How long a particle or a point lasts, with all that it leads to.
    pub life: Time,
}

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
    /// How long its post effects take to settle.
    changes_for: u64,
}

fn ticks(millis: f64) -> u64 {
    Time::from_millis(millis).ticks_rounded_up()
}

impl Run {
    /// `life` is that of a particle or a point, with all that it leads to.
    fn of(layer: &Layer, life: Time) -> Self {
        let (delay, life) = (ticks(layer.delay), life.ticks_rounded_up());
        let timed =
            |length: Time| (length <= Time::from_millis(LONGEST_TIMED_RUN_MS)).then(|| length.ticks_rounded_up());
        let (length, period, surges, effects) = match &layer.settings {
            LayerSettings::Emitter(settings) if settings.loop_period > 0.0 => {
                (None, settings.ticks_per_loop(), false, &settings.post_effects)
            }
            LayerSettings::Emitter(settings) if layer.mode == Mode::Burst => {
                (Some(0), 0, false, &settings.post_effects)
            }
            LayerSettings::Emitter(settings) => {
                let mean_life = settings.min_life.min(settings.max_life).midpoint(settings.max_life);
                let batches = u64::from(settings.max_particles) * ticks(mean_life) / settings.ticks_per_batch();
                let asked = if settings.has_batches() { batches } else { (settings.rate * mean_life / 1000.0) as u64 };
                let length = timed(settings.stream_length(Time::from_millis(settings.duration)));
                let length = length.map(|length| length.saturating_sub(ticks(settings.prewarm)));
                (length, period_of(settings), asked > u64::from(settings.total_particles), &settings.post_effects)
            }
            LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => {
                (timed(Time::from_millis(settings.duration)), 1, false, &settings.post_effects)
            }
        };
        let dissolves =
            || effects.iter().filter_map(|effect| if let PostEffect::Dissolve(it) = effect { Some(it) } else { None });
        let end_of = |it: &Dissolve| ticks(it.delay + it.duration);
        let run = Self { delay, length, period, life, surges, changes_for: dissolves().map(end_of).max().unwrap_or(0) };
        match dissolves()
            .filter(|it| it.amount == 1.0)
            .map(end_of)
            .min()
            .filter(|gone| length.is_none_or(|length| *gone < length + life))
        {
            Some(gone) => Self { length: Some(0), life: gone, changes_for: 0, ..run },
            None => run,
        }
    }

    /// When the last of it dies or, if it is endless, when its first particles have.
    fn settled(&self) -> u64 {
        self.delay + self.length.map_or((self.period + self.life).max(self.changes_for), |length| length + self.life)
    }
}

/// The ticks after which a stream's births come round again.
fn period_of(settings: &EmitterSettings) -> u64 {
    if settings.has_batches() {
        return settings.ticks_per_batch();
    }
    let gaps = settings.bursts.iter().filter(|burst| burst.times == f64::INFINITY).map(|burst| burst.interval);
    gaps.chain((settings.rate > 0.0).then(|| 1000.0 / settings.rate)).map(ticks).max().unwrap_or(1).max(1)
}

impl Timeline {
    /// An effect that does not play has no layers here.
    pub fn of(effect: &Effect) -> Self {
        let lives = effect.layers.iter().zip(effect.lifespans().unwrap_or_default()).enumerate();
        let (layers, runs) = lives.filter_map(|(index, (layer, life))| Some((index, Run::of(layer, life?)))).unzip();
        Self(runs, layers)
    }

    /// The span of a layer, unless another layer drives it.
    pub fn span(&self, layer: usize) -> Option<Span> {
        let Run { delay, length, life, .. } = self.0[self.1.iter().position(|known| *known == layer)?];
        Some(Span {
            start: Time::TICK * delay,
            length: length.map(|ticks| Time::TICK * ticks),
            life: Time::TICK * life,
        })
    }

    /// Makes the layers that are shown as endless truly so.
    pub(crate) fn lift_durations(&self, effect: &mut Effect) {
        for (layer, _) in self.1.iter().zip(&self.0).filter(|(_, run)| run.length.is_none()) {
            match &mut effect.layers[*layer].settings {
                LayerSettings::Emitter(settings) if settings.loop_period > 0.0 => {}
                LayerSettings::Emitter(settings) => settings.duration = f64::INFINITY,
                LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => settings.duration = f64::INFINITY,
            }
        }
    }

    fn endless(&self) -> impl Iterator<Item = &Run> {
        self.0.iter().filter(|run| run.length.is_none())
    }

    /// Whether any layer goes on for ever, or as good as that.
    pub fn is_endless(&self) -> bool {
        self.endless().next().is_some()
    }

    pub(crate) fn start(&self) -> Time {
        Time::TICK * self.0.iter().map(|run| run.delay).min().unwrap_or(0)
    }

    /// By then every layer is over or steady.
    pub fn end(&self) -> Time {
        Time::TICK * self.0.iter().map(Run::settled).max().unwrap_or(0)
    }

    /// By then every layer has been steady, or over, for a while.
    pub(crate) fn warm(&self) -> Time {
        Time::TICK
            * self
                .0
                .iter()
                .map(|run| run.settled() + if run.length.is_none() { run.life } else { 0 })
                .max()
                .unwrap_or(0)
    }

    /// The longest life in an endless layer, in ticks.
    pub(crate) fn longest_life(&self) -> u64 {
        self.endless().map(|run| run.life).max().unwrap_or(0)
    }

    /// The ticks in the shortest lap that holds whole periods of the route and of every stream or, failing that, of the
    /// route and the slowest stream.
    pub(crate) fn lap(&self, route_period: u64) -> u64 {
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
    pub(crate) fn moments_after(&self, start: Time) -> impl Iterator<Item = Time> {
        const EACH: u64 = 8;
        self.0.iter().flat_map(move |run| {
            let waited = start.ticks_rounded_up().saturating_sub(run.delay).max(1);
            let birth = run.delay + waited.checked_next_multiple_of(run.period).unwrap_or(0);
            (1..EACH).map(move |part| Time::TICK * (birth + run.life * part / EACH))
        })
    }
}
