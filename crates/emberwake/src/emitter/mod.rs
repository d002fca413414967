//! The emitter: starting, stopping and changing it. Its clock is in `advance`, its place in `moving`, and what can be
//! seen of it in `output`.

mod advance;
mod context;
mod events;
mod extras;
mod flow;
mod moving;
mod multipliers;
mod output;
mod place;
mod recipe;
mod stepper;
mod stream;
mod timeline;

use std::sync::Arc;

pub use advance::Update;
pub(crate) use context::Context;
pub(crate) use events::Link;
pub use events::{ParticleEvent, ParticleEventKind};
use extras::{Budget, Extras};
pub use multipliers::Multipliers;
use place::{Frame, Place};
use recipe::Recipe;
use timeline::Timeline;

use crate::{
    BlendMode, EmitterSettings, Error, Parameter, ReferenceSpace, Setting, Time, limits, particle::Seed, shader,
    store::Store, time::Stamp,
};

/// A source of particles. It needs no scene, and launches nothing until it is told to [`stream`](Self::stream) or
/// [`burst`](Self::burst).
///
/// ```
/// use emberwake::{Camera, DrawList, Emitter, EmitterSettings};
///
/// let mut sparks = Emitter::new(EmitterSettings { gravity: 0.1, ..Default::default() })?;
/// sparks.burst()?;
/// sparks.update(1.0 / 60.0);
/// let mut list = DrawList::new(&Camera::flat([640, 360]));
/// sparks.draw(&mut list);
///
/// assert_eq!(sparks.count(), 50);
/// # Ok::<(), emberwake::Error>(())
/// ```
///
/// A clone is a snapshot: given the same calls, it goes on exactly as the original does. For another emitter with the
/// same settings, use [`instance`](Self::instance).
#[derive(Clone, Debug)]
pub struct Emitter {
    recipe: Arc<Recipe>,
    phase: Phase,
    clock: Time,
    /// The clock as particles see it: held at the last step when ticks are skipped.
    now: Stamp,
    /// The tick of the last step.
    last_step: u64,
    /// Ticks of streaming since the last batch.
    timer: u64,
    seed: Seed,
    births: u32,
    /// Particles that left the emitter's plane may be alive until then.
    deep_until: Stamp,
    opacity: f32,
    store: Store,
    place: Place,
    extras: Option<Box<Extras>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Phase {
    NeverStarted,
    /// Stopped before it ever started, so it waits on purpose.
    Waiting,
    /// Ends on the first step at or after tick `end`.
    Streaming {
        end: u64,
        expected_population: u32,
    },
    /// Launches no more, and completes when its particles are gone.
    Finishing,
    Complete,
}

impl Emitter {
    /// An emitter at the origin, with a seed that no other emitter has.
    ///
    /// # Errors
    /// If a setting is outside its range, or the sprite sheet does not fit the image.
    pub fn new(settings: EmitterSettings) -> Result<Self, Error> {
        Ok(Self::following(Arc::new(Recipe::new(settings, None)?)))
    }

    /// A new emitter with the same settings, which the two share. It is the cheap way to make many.
    #[must_use]
    pub fn instance(&self) -> Self {
        Self::following(self.recipe.clone())
    }

    /// Back to how it was made, but with its seed, and with whatever the game has set on it.
    pub(crate) fn rewind(&mut self) {
        let (seed, opacity, place, recipe) = (self.seed, self.opacity, self.place.clone(), self.recipe.clone());
        let mut fresh = Self { seed, opacity, place, recipe, ..self.instance() };
        fresh.set_multipliers(self.multipliers());
        fresh.set_budget(self.budget());
        *self = fresh;
    }

    fn following(mut recipe: Arc<Recipe>) -> Self {
        let is_local = recipe.settings.reference_space == ReferenceSpace::Local;
        if recipe.has_physics && is_local && !recipe.settings.has_physics() {
            Arc::make_mut(&mut recipe).set_space(is_local);
        }
        let mut place = Place::default();
        place.frame = recipe.settings.reference_space.into();
        Self {
            phase: Phase::NeverStarted,
            clock: Time::ZERO,
            now: Stamp::default(),
            last_step: 0,
            timer: 0,
            seed: Seed::unique(),
            births: 0,
            deep_until: Stamp::default(),
            opacity: 1.0,
            store: Store::default(),
            place,
            extras: recipe.needs_extras.then(Box::default),
            recipe,
        }
    }

    /// Fixes its random draws. The same seed, moves and calls give the same particles at any frame rate.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.set_seed(seed, 0);
        self
    }

    pub(crate) fn set_seed(&mut self, seed: u64, layer: usize) {
        self.seed = Seed::new(seed, layer);
    }

    /// Streams for the `duration` of its settings. The first batch comes after one `frequency`.
    pub fn stream(&mut self) {
        self.stream_for(Time::from_millis(self.settings().duration));
    }

    /// Streams for `length` from now, whether or not it is streaming already. Any `prewarm` counts towards that.
    pub fn stream_for(&mut self, length: impl Into<Time>) {
        let prewarm = self.open_stream(length.into());
        if prewarm > 0 {
            // The game hears of that from its own next update.
            if self.update(Time::TICK * prewarm).completed {
                self.phase = Phase::Finishing;
            }
            self.extras.iter_mut().for_each(|extras| extras.stepper.defer_events());
        }
    }

    /// Streams without warming up, and returns the ticks of warming that are due.
    pub(crate) fn open_stream(&mut self, length: Time) -> u64 {
        let (length, is_new) = (self.settings().stream_length(length), !self.is_streaming());
        if is_new {
            self.place.skip_journey();
            self.disturb();
        }
        self.stream_until(self.last_step + length.ticks_rounded_up());
        if self.settings().needs_timeline() {
            self.keep_timeline(length);
        }
        if is_new { self.settings().whole_steps(self.settings().prewarm) } else { 0 }
    }

    /// Gives a running stream a timeline, or makes that last for `length` from now.
    fn keep_timeline(&mut self, length: Time) {
        self.with_extras(|emitter, extras| {
            let now = emitter.held_clock();
            let timeline = extras.timeline.get_or_insert_with(|| Timeline::new(now, Some(length)));
            timeline.prolong(now, length);
            if !emitter.settings().has_batches() {
                emitter.stream_until(timeline.end_tick());
            }
            emitter.run(extras, now, Time::ZERO);
        });
    }

    fn stream_until(&mut self, end: u64) {
        let expected_population = self.recipe.schedule.population_within(end.saturating_sub(self.last_step));
        self.phase = Phase::Streaming { end, expected_population };
    }

    /// Ends the stream, and any loop. Live particles carry on.
    ///
    /// Stopping an emitter that was never started says that it waits on purpose, and silences the warning about it.
    pub fn stop(&mut self) {
        self.extras.iter_mut().for_each(|extras| extras.timeline = None);
        self.phase = match self.phase {
            Phase::NeverStarted => Phase::Waiting,
            Phase::Streaming { .. } => Phase::Finishing,
            other => other,
        };
    }

    /// Launches `total_particles` at once, and again in each `loop`. A running stream keeps running.
    ///
    /// # Errors
    /// If that would make more than [`limits::PARTICLES`] alive.
    pub fn burst(&mut self) -> Result<(), Error> {
        self.burst_of(self.recipe.schedule.cap)?;
        if self.settings().loop_period > 0.0 && !self.is_streaming() {
            self.with_extras(|emitter, extras| extras.timeline = Some(Timeline::new(emitter.held_clock(), None)));
        }
        Ok(())
    }

    /// Launches `count` particles at once, whatever the cap.
    ///
    /// # Errors
    /// If that would make more than [`limits::PARTICLES`] alive.
    pub fn burst_of(&mut self, count: u32) -> Result<(), Error> {
        let alive = self.store.settle(self.now);
        let total = alive as u64 + u64::from(count);
        if total > u64::from(limits::PARTICLES) {
            return Err(Error::TooManyParticles(total));
        }
        if !matches!(self.phase, Phase::Streaming { .. }) {
            self.phase = Phase::Finishing;
        }
        match self.extras {
            Some(_) => self.with_extras(|emitter, extras| {
                emitter.launch_group(extras, emitter.births, extras.burst_size(count, alive), emitter.now, 0.0);
            }),
            None => self.launch_plainly(count, self.now, 0.0),
        }
        self.births = self.births.wrapping_add(count.max((count as f32 * self.multipliers().amount).ceil() as u32));
        Ok(())
    }

    /// The settings in force for new particles.
    #[inline]
    pub fn settings(&self) -> &EmitterSettings {
        &self.recipe.settings
    }

    /// Replaces every setting. Live particles finish as they began, but take the new blend mode, filter, shader,
    /// post effects, forces, colliders and reference space.
    /// A running stream and its timers are left alone.
    ///
    /// ```
    /// # use emberwake::{Emitter, EmitterSettings};
    /// # let mut smoke = Emitter::new(EmitterSettings::default())?;
    /// smoke.reset(EmitterSettings { wind: 0.05, ..smoke.settings().clone() })?;
    /// # Ok::<(), emberwake::Error>(())
    /// ```
    ///
    /// # Errors
    /// As for [`new`](Self::new). The emitter then stays as it was.
    pub fn reset(&mut self, settings: EmitterSettings) -> Result<(), Error> {
        let mut recipe = Recipe::new(settings, Some(&self.recipe.style))?;
        if recipe.settings.reference_space != self.settings().reference_space {
            self.change_frame(recipe.settings.reference_space.into());
        }
        recipe.set_space(matches!(self.place.frame, Frame::Local));
        self.recipe = Arc::new(recipe);
        if self.recipe.needs_extras {
            self.extras.get_or_insert_default().stepper.is_stale = true;
        }
        if let Phase::Streaming { end, .. } = self.phase {
            self.stream_until(end);
            if self.settings().needs_timeline() && self.extras.iter().all(|extras| extras.timeline.is_none()) {
                self.keep_timeline(Time::TICK * end - self.held_clock());
            }
        }
        Ok(())
    }

    /// Sets `angle` and `elevation` for later births. Unlike [`reset`](Self::reset), it is cheap enough for every frame.
    ///
    /// # Errors
    /// If either is not a number, or is beyond [`limits::MAGNITUDE`].
    pub fn aim(&mut self, angle: f64, elevation: f64) -> Result<(), Error> {
        Setting::check_number(EmitterSettings::ALL, "angle", angle)?;
        Setting::check_number(EmitterSettings::ALL, "elevation", elevation)?;
        let recipe = Arc::make_mut(&mut self.recipe);
        (recipe.settings.angle, recipe.settings.elevation) = (angle, elevation);
        recipe.launcher = recipe.launcher.aimed_anew(&recipe.settings, &recipe.style)?;
        Ok(())
    }

    /// The blend mode in force.
    #[inline]
    pub fn blend_mode(&self) -> BlendMode {
        self.settings().effective_blend_mode()
    }

    /// Changes the blend mode of live and later particles, whatever `texture_additive` said.
    pub fn set_blend_mode(&mut self, mode: BlendMode) {
        if mode != self.blend_mode() {
            let settings = &mut Arc::make_mut(&mut self.recipe).settings;
            (settings.blend_mode, settings.texture_additive) = (mode, false);
        }
    }

    /// Changes one of its shader's parameters, for live and later particles. It is cheap enough for every frame.
    ///
    /// # Errors
    /// If it has no shader, or as for [`Shader::set`](crate::Shader::set).
    pub fn set_shader_parameter(&mut self, name: &str, value: impl Into<Parameter>) -> Result<(), Error> {
        shader::set_parameter(&mut Arc::make_mut(&mut self.recipe).settings.shader, name, value.into())
    }

    /// The factor on every particle's alpha.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// Fades the whole cloud. The value is kept within 0 to 1, and NaN changes nothing.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = crate::color::unit_or(opacity, self.opacity);
    }

    /// Whether a stream or a loop is running.
    #[inline]
    pub fn is_streaming(&self) -> bool {
        matches!(self.phase, Phase::Streaming { .. })
            || self.extras.as_ref().is_some_and(|extras| extras.timeline.is_some())
    }

    /// Whether it will never complete unless it is stopped.
    pub(crate) fn is_endless(&self) -> bool {
        let is_looping = self.settings().loop_period > 0.0 && self.is_streaming();
        is_looping || matches!(self.phase, Phase::Streaming { end, .. } if end >= Time::MAX.whole_ticks())
    }

    /// Whether it was started, has stopped launching, and has no particle left. The next burst or stream clears this.
    #[inline]
    pub fn is_complete(&self) -> bool {
        self.phase == Phase::Complete
    }

    pub(crate) fn is_idle(&self) -> bool {
        matches!(self.phase, Phase::Waiting | Phase::Complete)
    }

    /// Stops showing the particles that are alive now. They keep their places under the cap until they die, so later
    /// births are the same as without this call, which is what cutting a seamless loop out of a stream needs.
    /// With forces or colliders their deaths cannot be foreseen, so they give their places up at once.
    pub fn hide_live_particles(&mut self) {
        self.store.drop_records();
        self.extras.iter_mut().for_each(|extras| extras.stepper.forget());
    }
}
