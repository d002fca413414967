//! Which stretch of an effect is shown.

use anyhow::Result;
use emberwake::{DrawList, Effect, Emitter, Time, Trail};

use crate::{
    Job, Playback, Route, framing,
    observer::Progress,
    time_of_frame,
    timeline::{LONGEST_ANIMATION_TICKS, MOST_LAPS, SHORTEST_LOOP_TICKS, Timeline},
};

/// Frames taken evenly for a survey, and the most that are added for short-lived layers.
const SURVEYED: usize = 24;

/// Evenly spaced frames of an effect.
#[derive(Clone)]
pub struct Shot<'a> {
    pub job: &'a Job<'a>,
    /// One, or for a loop one for each lap that still has particles alive, the latest first.
    takes: Vec<Playback<'a>>,
    layers: usize,
    pub frames: u32,
    pub frame_time: Time,
    /// The last frame leads into the first.
    pub loops: bool,
    /// A few frames, in order, that stand for the whole.
    pub survey: Vec<u32>,
}

impl<'a> Shot<'a> {
    /// The frame asked for, or else the most striking moment of what an animation would show.
    pub fn still(job: &'a Job) -> Result<Self> {
        let (mut effect, route, options) = (job.effect.clone(), &job.route, &job.options);
        let (timeline, fps) = (Timeline::of(&effect), options.fps);
        if options.frame.is_none() {
            timeline.lift_durations(&mut effect);
        }
        let mut take = Playback::new(&effect, options.seed, route)?;
        let (start, length) = match (options.frame, route.period()) {
            (Some(frame), _) => (time_of_frame(frame, options.fps), Time::ZERO),
            (None, Some(period)) if timeline.is_endless() => (timeline.warm(), Time::TICK * timeline.lap(period)),
            _ => (timeline.start(), end(&timeline, route) - timeline.start()),
        };
        take.advance_to(start);
        let whole = Self::lasting(job, vec![take.clone()], &effect, length, fps);
        if whole.frames > 1 {
            take.advance_to(start + whole.frame_time * framing::most_striking_frame(&whole).into());
        }
        Ok(Self::lasting(job, vec![take], &effect, Time::ZERO, fps))
    }

    /// A seamless loop of what never ends, or else the effect from its start to its end.
    pub fn animation(job: &'a Job, fps: f64) -> Result<Self> {
        let (mut effect, route, options) = (job.effect.clone(), &job.route, &job.options);
        let timeline = Timeline::of(&effect);
        if let Some(period) = route.period().filter(|_| options.frame.is_none() && timeline.is_endless()) {
            timeline.lift_durations(&mut effect);
            let lap = timeline.lap(period);
            let takes = laps(job, Playback::new(&effect, options.seed, route)?, &timeline, lap);
            let frames = (lap as f64 / 60.0 * fps).round().max(1.0);
            let frame_time = Time::from(lap as f64 / 60.0 / frames);
            return Ok(Self { loops: true, ..Self::of(job, takes, &effect, frames as u32, frame_time) });
        }
        let mut take = Playback::new(&effect, options.seed, route)?;
        take.advance_to(options.frame.map_or(timeline.start(), |frame| time_of_frame(frame, options.fps)));
        let shortest = if timeline.is_endless() { Time::TICK * SHORTEST_LOOP_TICKS } else { Time::ZERO };
        let length = shortest.max(end(&timeline, route) - take.time());
        if length > Time::TICK * LONGEST_ANIMATION_TICKS {
            job.observer.warn(format!(
                "only the first {} s of {:.0} s are drawn",
                LONGEST_ANIMATION_TICKS / 60,
                length.as_seconds()
            ));
        }
        Ok(Self::lasting(job, vec![take], &effect, length, fps))
    }

    fn lasting(job: &'a Job, takes: Vec<Playback<'a>>, effect: &Effect, length: Time, fps: f64) -> Self {
        let seconds = length.min(Time::TICK * LONGEST_ANIMATION_TICKS).as_seconds();
        Self::of(job, takes, effect, (seconds * fps).ceil() as u32 + 1, Time::from(1.0 / fps))
    }

    fn of(job: &'a Job, takes: Vec<Playback<'a>>, effect: &Effect, frames: u32, frame_time: Time) -> Self {
        let (start, timeline, spacing) = (takes[0].time(), Timeline::of(effect), frames.div_ceil(SURVEYED as u32));
        let frame_at = |moment: Time| ((moment - start).as_seconds() / frame_time.as_seconds()) as u32;
        let mut survey: Vec<_> = timeline.moments_after(start).map(frame_at).filter(|frame| *frame < frames).collect();
        survey.sort_unstable();
        survey.dedup_by_key(|frame| *frame / 3);
        survey = survey
            .iter()
            .copied()
            .step_by(survey.len() / SURVEYED + 1)
            .chain((0..frames).step_by(spacing as usize))
            .collect();
        survey.sort_unstable();
        survey.dedup();
        Self { job, takes, layers: effect.layers.len(), frames, frame_time, loops: false, survey }
    }

    pub fn warn(&self, message: impl Into<String>) {
        self.job.observer.warn(message.into());
    }

    pub fn progress(&self, frames: u32) -> Progress<'a> {
        Progress::new(self.job.observer, frames, "frames")
    }

    /// Plays it through, and calls `each` at these of its frames, which are in order.
    pub fn play<E>(
        &self,
        frames: impl IntoIterator<Item = u32>,
        mut each: impl FnMut(u32, &Self) -> Result<(), E>,
    ) -> Result<(), E> {
        let mut playing = self.clone();
        frames.into_iter().try_for_each(|frame| {
            for (take, start) in playing.takes.iter_mut().zip(&self.takes) {
                take.advance_to(start.time() + self.frame_time * frame.into());
            }
            each(frame, &playing)
        })
    }

    /// The greatest `measure` of the place of anything in it, or 0.
    pub fn greatest(&self, measure: impl Fn([f32; 3]) -> f32) -> f32 {
        let players = || self.takes.iter().map(|take| &take.player);
        let particles = players().flat_map(|player| player.emitters()).flat_map(Emitter::particles);
        let ribbons = players().flat_map(|player| player.trails()).filter_map(Trail::bounds);
        particles
            .map(|particle| particle.position)
            .chain(ribbons.map(|bounds| bounds.min()))
            .map(measure)
            .fold(0.0, f32::max)
    }

    /// Layer by layer, and in each layer the latest lap first.
    pub fn draw<'l>(&'l self, list: &mut DrawList<'l>) {
        list.repeat_after(self.frame_time * if self.loops { self.frames.into() } else { 0 });
        for layer in 0..self.layers {
            list.sharing_plates(|list| self.takes.iter().for_each(|take| take.player.draw_layer(layer, list)));
        }
    }
}

/// The particles born in one lap of a warm stream are shown again in every lap, so the last frame leads into the first
/// with nothing faded or cut. Trails repeat by themselves, as their route does.
fn laps<'a>(job: &Job, mut take: Playback<'a>, timeline: &Timeline, lap: u64) -> Vec<Playback<'a>> {
    take.advance_to(timeline.warm());
    let count = timeline.longest_life().div_ceil(lap);
    if count > MOST_LAPS {
        job.observer.warn("the effect is too long-lived for the animation to loop without a seam".into());
        return vec![take];
    }
    take.player.hide_live_particles();
    let mut takes = vec![take.clone()];
    for _ in 0..count {
        take.advance_to(take.time() + Time::TICK * lap);
        take.player.stop();
        take.player.trails_mut().for_each(Trail::clear);
        takes.push(take.clone());
    }
    takes
}

fn end(timeline: &Timeline, route: &Route) -> Time {
    if timeline.is_endless() { timeline.end().max(route.end()) } else { timeline.end() }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BACKGROUND, Renderer, Silent, canvas::Canvas};

    /// How far, of 255, a lap's end may be from its start. Coordinates round, and pixels on an edge can tip either way.
    const ROUNDING: u8 = 8;

    #[test]
    fn the_frame_after_a_loops_last_is_its_first() {
        let awkward = [
            "{image: 'glow', settings: {totalParticles: 90, angleVariation: 1, speed: 0.7, frequency: 70, maxLife: 5000}}",
            "{image: 'dot', settings: {totalParticles: 900, minLife: 20000, maxLife: 40000, speed: 0.1, frequency: 370}}",
            "{image: 'dot', settings: {frequency: 2300, minLife: 400, maxLife: 600}}",
            "{layers: [{mode: 'burst', settings: {}}, {delay: 900, settings: {frequency: 130, duration: 20000}}]}",
            "{layers: [{settings: {speed: 1, angleVariation: 3}}, {settings: {textureSize: 99, postEffects: [{type: 'distortion', opacity: 0}]}}]}",
            "{layers: [{mode: 'burst', subEmitters: [{layer: 'b'}], settings: {loop: 700}}, {name: 'b', settings: {totalParticles: 2}}]}",
            "{settings: {rate: 17, postEffects: [{type: 'dissolve', delay: 4000, duration: 3000}]}}",
        ];
        let presets = Effect::presets().map(|(name, _)| (name, Effect::preset(name).unwrap()));
        let effects = presets.chain(awkward.map(|text| (text, Effect::from_json5(text).unwrap().effect)));
        for (name, effect) in effects.filter(|(_, effect)| Timeline::of(effect).is_endless()) {
            let job = Job::new(effect.clone(), Route::demo_for(&effect), Default::default(), &Silent);
            let mut canvas = Canvas::new(Renderer::Cpu, job.viewpoint.centred([600; 2]), BACKGROUND).unwrap();
            let (shot, mut ends) = (Shot::animation(&job, 60.0).unwrap(), Vec::new());
            let draw = |_, frame: &Shot| canvas.draw(frame).map(|picture| ends.push(picture.pixels().concat()));
            shot.play([0, shot.frames], draw).unwrap();
            let changed = ends[0].iter().zip(&ends[1]).filter(|(a, b)| a.abs_diff(**b) > ROUNDING).count();
            assert_eq!((shot.loops, changed), (true, 0), "{name}");
        }
    }
}
