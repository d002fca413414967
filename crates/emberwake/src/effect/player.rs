//! An effect in play.

use super::{Effect, Layer};
use crate::{DrawList, Emitter, Error, Mode, Time, Transform, Update, emitter::accepts};

/// Plays the layers of an [`Effect`] as one thing. It starts by itself, in its first update.
///
/// ```
/// use emberwake::{Effect, Player};
///
/// let explosion = Player::new(&Effect::preset("explosion").unwrap())?;
/// let mut blast = explosion.instance();
/// blast.set_position([120.0, -40.0, 0.0]);
/// while !blast.update(1.0 / 60.0).completed {}
/// assert_eq!(blast.count(), 0);
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Player {
    parts: Vec<Part>,
    clock: Time,
    transform: Transform,
    /// Where it stood at the end of the last update, once it has stood anywhere.
    before: Option<Transform>,
    complete: bool,
}

#[derive(Clone, Debug)]
struct Part {
    emitter: Emitter,
    offset: Transform,
    mode: Mode,
    delay: Time,
    stage: Stage,
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Delayed,
    Started,
    /// The effect was stopped before this layer's turn.
    Cancelled,
}

impl Part {
    fn new(layer: &Layer) -> Result<Self, Error> {
        Layer::ALL.iter().try_for_each(|setting| setting.check(&setting.get(layer)))?;
        layer.missing_picture().map_or(Ok(()), Err)?;
        let emitter = Emitter::new(layer.settings.clone()).map_err(|error| error.within("settings."))?;
        let delay = Time::from_millis(layer.delay);
        Ok(Self { emitter, offset: layer.transform(), mode: layer.mode, delay, stage: Stage::Delayed })
    }

    /// Its emitter's clock starts here, so a delayed layer plays just as it would without the delay.
    fn start(&mut self, effect: Transform) {
        self.stage = Stage::Started;
        self.emitter.teleport(effect * self.offset);
        match self.mode {
            Mode::Stream => self.emitter.stream(),
            Mode::Burst => self.emitter.burst().unwrap_or_else(|error| log::warn!("{error}")),
        }
    }
}

impl Player {
    /// A player of `effect` at the origin, with a seed that no other player has.
    ///
    /// # Errors
    /// If a setting is outside its range, a limit is passed, or a layer's picture is missing.
    pub fn new(effect: &Effect) -> Result<Self, Error> {
        Effect::check_layer_count(effect.layers.len())?;
        let part = |(index, layer)| Part::new(layer).map_err(|error| error.within(&effect.path_of(index)));
        let parts = effect.layers.iter().enumerate().map(part).collect::<Result<_, _>>()?;
        effect.check_particle_count()?;
        Ok(Self::of(parts))
    }

    fn of(parts: Vec<Part>) -> Self {
        Self { parts, clock: Time::ZERO, transform: Transform::IDENTITY, before: None, complete: false }
    }

    /// The same effect from its start, with another seed. It shares the settings, so it is the cheap way to make many.
    #[must_use]
    pub fn instance(&self) -> Self {
        let fresh = |part: &Part| Part { emitter: part.emitter.instance(), stage: Stage::Delayed, ..*part };
        Self::of(self.parts.iter().map(fresh).collect())
    }

    /// Fixes its random draws. Call it before the first update.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        self.parts.iter_mut().enumerate().for_each(|(layer, part)| part.emitter.set_seed(seed, layer));
        self
    }

    /// Advances by `dt`, as [`Emitter::update`] does.
    ///
    /// Layers with no delay start in the first update, from wherever the player was put before it. To see time 0,
    /// update by zero.
    pub fn update(&mut self, dt: impl Into<Time>) -> Update {
        self.advance(dt.into())
    }

    fn advance(&mut self, dt: Time) -> Update {
        self.clock = self.clock + dt;
        let before = self.before.replace(self.transform).unwrap_or(self.transform);
        let mut complete = true;
        for part in &mut self.parts {
            let mut played = dt;
            if part.stage == Stage::Delayed && part.delay <= self.clock {
                played = self.clock - part.delay;
                part.start(self.transform.back_towards(&before, played.share_of(dt)));
            }
            if part.stage == Stage::Started {
                part.emitter.set_transform(self.transform * part.offset);
                part.emitter.update(played);
            }
            complete &= part.stage == Stage::Cancelled || part.emitter.is_complete();
        }
        Update { completed: !std::mem::replace(&mut self.complete, complete) && complete }
    }

    /// Ends every stream, and drops the layers that have yet to start. Live particles carry on.
    pub fn stop(&mut self) {
        for part in &mut self.parts {
            part.emitter.stop();
            if part.stage == Stage::Delayed {
                part.stage = Stage::Cancelled;
            }
        }
    }

    /// Where it stands in the world.
    pub fn transform(&self) -> Transform {
        self.transform
    }

    /// Moves it, keeping its rotation and scale. See [`Emitter::set_transform`].
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) {
        self.set_transform(self.transform.moved_to(position));
    }

    /// Says where it stands at the end of the next update. See [`Emitter::set_transform`].
    pub fn set_transform(&mut self, transform: Transform) {
        if accepts(&transform) {
            self.transform = transform;
            self.before.get_or_insert(transform);
            self.parts.iter_mut().for_each(|part| part.emitter.set_transform(transform * part.offset));
        }
    }

    /// Puts it somewhere else without travelling, so that nothing is born on the way.
    pub fn teleport(&mut self, transform: Transform) {
        if accepts(&transform) {
            (self.transform, self.before) = (transform, Some(transform));
            self.parts.iter_mut().for_each(|part| part.emitter.teleport(transform * part.offset));
        }
    }

    /// Fades every layer. See [`Emitter::set_opacity`].
    pub fn set_opacity(&mut self, opacity: f32) {
        self.emitters_mut().for_each(|emitter| emitter.set_opacity(opacity));
    }

    /// Whether every layer is complete.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// How many particles are alive, in all layers.
    pub fn count(&self) -> usize {
        self.emitters().map(Emitter::count).sum()
    }

    /// The emitter of each layer, in the effect's order.
    pub fn emitters(&self) -> impl ExactSizeIterator<Item = &Emitter> {
        self.parts.iter().map(|part| &part.emitter)
    }

    /// The same, to change. The player moves and updates them.
    pub fn emitters_mut(&mut self) -> impl ExactSizeIterator<Item = &mut Emitter> {
        self.parts.iter_mut().map(|part| &mut part.emitter)
    }

    /// Adds its layers to `list`, the last on top.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.emitters().for_each(|emitter| emitter.draw(list));
    }
}
