//! An effect in play.

use super::{
    Effect,
    part::{Body, Part, Stage},
};
use crate::{DrawList, Emitter, Error, Time, Trail, Transform, Update, emitter::accepts};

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
    /// Where it stood at the end of the last update, if there has been one.
    before: Option<Transform>,
    opacity: f32,
    complete: bool,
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
        Self { parts, clock: Time::ZERO, transform: Transform::IDENTITY, before: None, opacity: 1.0, complete: false }
    }

    /// The same effect from its start, with another seed. It shares the settings, so it is the cheap way to make many.
    #[must_use]
    pub fn instance(&self) -> Self {
        Self::of(self.parts.iter().map(Part::instance).collect())
    }

    /// Fixes its random draws. Call it before the first update.
    #[must_use]
    pub fn with_seed(mut self, seed: u64) -> Self {
        for (layer, part) in self.parts.iter_mut().enumerate() {
            if let Body::Emitter(emitter) = &mut part.body {
                emitter.set_seed(seed, layer);
            }
        }
        self
    }

    /// Advances by `dt`, as [`Emitter::update`] does.
    ///
    /// Layers with no delay start in the first update, from wherever the player was last put before it. To see time 0,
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
                part.place(self.transform, false);
            }
            complete &= part.stage != Stage::Delayed && part.update(played);
        }
        Update { completed: !std::mem::replace(&mut self.complete, complete) && complete }
    }

    /// Ends every stream, lets every trail go, and drops the layers that have yet to start. What shows fades away.
    pub fn stop(&mut self) {
        self.parts.iter_mut().for_each(Part::stop);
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
            self.parts.iter_mut().for_each(|part| part.place(transform, false));
        }
    }

    /// Puts it somewhere else without travelling, so that nothing is born or drawn on the way.
    pub fn teleport(&mut self, transform: Transform) {
        if accepts(&transform) {
            (self.transform, self.before) = (transform, self.before.and(Some(transform)));
            self.parts.iter_mut().for_each(|part| part.place(transform, true));
        }
    }

    /// Adds `offset` to its place and to all that it has left behind, for a game that moves its world's origin.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let shift = Transform::at(offset);
        if accepts(&shift) {
            (self.transform, self.before) = (shift * self.transform, self.before.map(|before| shift * before));
            self.emitters_mut().for_each(|emitter| emitter.shift_origin(shift.position()));
            self.trails_mut().for_each(|trail| trail.shift_origin(shift.position()));
        }
    }

    /// The factor on every layer's alpha.
    pub fn opacity(&self) -> f32 {
        self.opacity
    }

    /// Fades every layer. The value is kept within 0 to 1, and NaN changes nothing.
    pub fn set_opacity(&mut self, opacity: f32) {
        self.opacity = crate::color::unit_or(opacity, self.opacity);
        self.emitters_mut().for_each(|emitter| emitter.set_opacity(opacity));
        self.trails_mut().for_each(|trail| trail.inherit_opacity(opacity));
    }

    /// Whether every layer is complete. A trail with no `duration` is not, until the player is stopped.
    pub fn is_complete(&self) -> bool {
        self.complete
    }

    /// How many particles are alive, in all layers.
    pub fn count(&self) -> usize {
        self.emitters().map(Emitter::count).sum()
    }

    /// The emitters among its layers, in the effect's order.
    pub fn emitters(&self) -> impl Iterator<Item = &Emitter> {
        self.parts.iter().filter_map(|part| if let Body::Emitter(emitter) = &part.body { Some(emitter) } else { None })
    }

    /// The same, to change. The player moves and updates them.
    pub fn emitters_mut(&mut self) -> impl Iterator<Item = &mut Emitter> {
        self.parts
            .iter_mut()
            .filter_map(|part| if let Body::Emitter(emitter) = &mut part.body { Some(emitter) } else { None })
    }

    /// The trails among its layers, in the effect's order.
    pub fn trails(&self) -> impl Iterator<Item = &Trail> {
        self.parts.iter().filter_map(|part| if let Body::Trail(trail) = &part.body { Some(trail) } else { None })
    }

    /// The same, to change. The player moves and updates them.
    pub fn trails_mut(&mut self) -> impl Iterator<Item = &mut Trail> {
        self.parts
            .iter_mut()
            .filter_map(|part| if let Body::Trail(trail) = &mut part.body { Some(trail) } else { None })
    }

    /// Adds its layers to `list`, the last on top.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.parts.iter().for_each(|part| part.draw(list));
    }

    /// Adds one layer to `list`, if it has that many. Drawing many players layer by layer lets their layers batch.
    pub fn draw_layer<'a>(&'a self, layer: usize, list: &mut DrawList<'a>) {
        self.parts.get(layer).into_iter().for_each(|part| part.draw(list));
    }

    /// Whether all its layers ask a scene to remove them.
    pub(crate) fn removes_itself(&self) -> bool {
        self.parts.iter().all(Part::removes_itself)
    }
}
