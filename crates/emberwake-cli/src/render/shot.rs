//! Which stretch of an effect is shown.

use anyhow::Result;
use emberwake::{DrawList, Effect, Emitter, Layer, Mode, Time};

use super::framing;
use crate::{args::RenderArgs, path::Route, playback::Playback, warn};

const SHORTEST_LOOP_TICKS: u64 = 120;
const LONGEST_ANIMATION_TICKS: u64 = 1800;
/// A stream that runs longer than this is shown as an endless one.
const LONGEST_TIMED_STREAM_MS: f64 = 10_000.0;
/// Particles that outlive this many loops make a loop too costly to be seamless.
const MOST_LAPS: u64 = 8;

/// Evenly spaced frames of an effect.
#[derive(Clone, Debug)]
pub struct Shot<'a> {
    /// One, or for a loop one for each lap that still has particles alive, the latest first.
    takes: Vec<Playback<'a>>,
    pub frames: u32,
    pub frame_time: Time,
}

impl<'a> Shot<'a> {
    /// The frame asked for, or else a warm stream, or else the most striking moment.
    pub fn still(effect: Effect, route: &'a Route, args: &RenderArgs) -> Result<Self> {
        let frame_time = Time::from(1.0 / args.play.fps);
        let mut take = Playback::new(&effect, args.play.seed, route)?;
        let moment = match args.frame {
            Some(frame) => frame_time * frame,
            None if effect.layers.iter().any(is_endless) && route.is_still() => warm_up(&effect),
            None => {
                let whole = Self::lasting(vec![take.clone()], length(&effect, route), args.play.fps);
                whole.frame_time * framing::most_striking_frame(&whole).into()
            }
        };
        take.advance_to(moment);
        Ok(Self { takes: vec![take], frames: 1, frame_time })
    }

    /// A seamless loop of a stream, or else the effect from its start to its end.
    pub fn animation(effect: Effect, route: &'a Route, args: &RenderArgs, fps: f64) -> Result<Self> {
        let mut take = Playback::new(&effect, args.play.seed, route)?;
        if args.frame.is_none() && effect.layers.iter().any(is_endless) && route.is_still() {
            return Self::seamless_loop(effect, route, args.play.seed, fps);
        }
        take.advance_to(Time::from(1.0 / args.play.fps) * args.frame.unwrap_or(0));
        let mut length = length(&effect, route) - take.time();
        if effect.layers.iter().any(is_endless) {
            length = length.max(Time::TICK * SHORTEST_LOOP_TICKS);
        }
        if length > Time::TICK * LONGEST_ANIMATION_TICKS {
            warn(format_args!(
                "only the first {} s of {:.0} s are drawn",
                LONGEST_ANIMATION_TICKS / 60,
                length.as_seconds()
            ));
        }
        Ok(Self::lasting(vec![take], length, fps))
    }

    /// The particles born in one lap of a warm stream are shown again in every lap, so the last frame leads into the
    /// first with nothing faded or cut.
    fn seamless_loop(mut effect: Effect, route: &'a Route, seed: u64, fps: f64) -> Result<Self> {
        for layer in effect.layers.iter_mut().filter(|layer| is_endless(layer)) {
            layer.settings.duration = f64::INFINITY;
        }
        let streams = || effect.layers.iter().filter(|layer| is_endless(layer)).map(|layer| &layer.settings);
        let life = streams().map(|settings| Time::from_millis(settings.max_life).ticks_rounded_up()).max().unwrap_or(0);
        let lap_ticks = lap_ticks(&streams().map(|settings| settings.ticks_per_batch()).collect::<Vec<_>>(), life);
        let (lap, laps) = (Time::TICK * lap_ticks, life.div_ceil(lap_ticks));

        let mut takes = vec![Playback::new(&effect, seed, route)?];
        takes[0].advance_to(warm_up(&effect));
        if laps <= MOST_LAPS {
            takes[0].player.emitters_mut().for_each(Emitter::hide_live_particles);
            let mut earlier = takes[0].clone();
            for _ in 0..laps {
                earlier.advance_to(earlier.time() + lap);
                earlier.player.stop();
                takes.push(earlier.clone());
            }
        } else {
            warn("the particles live too long for the animation to loop without a seam");
        }
        let frames = (lap.as_seconds() * fps).round().max(1.0);
        Ok(Self { takes, frames: frames as u32, frame_time: Time::from(lap.as_seconds() / frames) })
    }

    fn lasting(takes: Vec<Playback<'a>>, length: Time, fps: f64) -> Self {
        let seconds = length.min(Time::TICK * LONGEST_ANIMATION_TICKS).as_seconds();
        Self { takes, frames: (seconds * fps).ceil() as u32 + 1, frame_time: Time::from(1.0 / fps) }
    }

    /// Plays it through, and calls `each` at up to `most` of its frames, evenly spread, with the frame's number.
    pub fn play<E>(&self, most: u32, mut each: impl FnMut(u32, &Self) -> Result<(), E>) -> Result<(), E> {
        let (mut playing, count) = (self.clone(), most.min(self.frames));
        (0..u64::from(count)).try_for_each(|index| {
            let frame = index * u64::from(self.frames) / u64::from(count);
            for (take, start) in playing.takes.iter_mut().zip(&self.takes) {
                take.advance_to(start.time() + self.frame_time * frame);
            }
            each(frame as u32, &playing)
        })
    }

    /// The emitters in drawing order: layer by layer, and in each layer the latest lap first.
    pub fn emitters(&self) -> impl Iterator<Item = &Emitter> {
        let layers = 0..self.takes[0].player.emitters().len();
        layers.flat_map(|layer| self.takes.iter().filter_map(move |take| take.player.emitters().nth(layer)))
    }

    pub fn draw<'l>(&'l self, list: &mut DrawList<'l>) {
        self.emitters().for_each(|emitter| emitter.draw(list));
    }
}

fn is_endless(layer: &Layer) -> bool {
    layer.mode == Mode::Stream && layer.settings.duration > LONGEST_TIMED_STREAM_MS
}

/// When a layer's last particle dies or, if it is endless, when its first ones have.
fn settling_time(layer: &Layer) -> Time {
    let launching = match layer.mode {
        Mode::Burst => Time::ZERO,
        Mode::Stream if is_endless(layer) => Time::TICK * layer.settings.ticks_per_batch(),
        Mode::Stream => Time::from_millis(layer.settings.duration),
    };
    Time::from_millis(layer.delay) + launching + Time::from_millis(layer.settings.max_life)
}

fn length(effect: &Effect, route: &Route) -> Time {
    let moving = if effect.layers.iter().any(is_endless) { route.end() } else { Time::ZERO };
    effect.layers.iter().map(settling_time).fold(moving, Time::max)
}

/// A whole number of ticks, by when every layer has been steady or over for a while.
fn warm_up(effect: &Effect) -> Time {
    let of_layer = |layer: &Layer| match is_endless(layer) {
        // A stream that fills its cap launches in waves at first.
        true => (settling_time(layer) * 2).min(Time::from_millis(layer.delay + layer.settings.duration)),
        false => settling_time(layer),
    };
    Time::TICK * effect.layers.iter().map(of_layer).max().unwrap_or_default().ticks_rounded_up()
}

/// The shortest lap that holds a whole number of batches of every stream or, failing that, of the slowest.
fn lap_ticks(batch_periods: &[u64], life: u64) -> u64 {
    let shortest = life.div_ceil(MOST_LAPS).clamp(SHORTEST_LOOP_TICKS, LONGEST_ANIMATION_TICKS);
    let fits_all = |lap: &u64| batch_periods.iter().all(|period| lap.is_multiple_of(*period));
    let slowest = batch_periods.iter().copied().max().unwrap_or(1);
    (shortest..=2 * shortest).find(fits_all).unwrap_or(shortest.next_multiple_of(slowest)).min(LONGEST_ANIMATION_TICKS)
}
