//! An effect in play: making it, moving it and reading it. Its time is in `clock`, and what a game sets in `dials`.

mod clock;
mod dials;

use std::sync::Arc;

use clock::Tempo;
use dials::Dials;

use super::{
    Effect, LayerSettings,
    part::{Body, Part, Phase},
    ribbons::Ribbons,
    wiring::Wiring,
};
use crate::{
    Bounds, DrawList, Emitter, Error, ParticleEvent, Time, Trail, Transform, particle::scramble, transform::accepts,
};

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
///
/// A clone is a snapshot: given the same calls, it goes on exactly as the original does.
#[derive(Clone, Debug)]
pub struct Player {
    parts: Vec<Part>,
    /// If its layers name one another, or it has parameters.
    wiring: Option<Arc<Wiring>>,
    clock: Time,
    tempo: Tempo,
    transform: Transform,
    /// Where it stood at the end of the last update, if there has been one.
    before: Option<Transform>,
    dials: Dials,
    /// The factor that a scene last put on its births.
    pub(crate) last_share: f32,
    events: Vec<(usize, ParticleEvent)>,
    complete: bool,
    /// Whether an update has said so.
    has_reported: bool,
}

impl Player {
    /// A player of `effect` at the origin, with a seed that no other player has.
    ///
    /// # Errors
    /// If a setting is outside its range, a limit is passed, a layer's picture is missing, or layers name one
    /// another wrongly.
    pub fn new(effect: &Effect) -> Result<Self, Error> {
        let (wiring, mut layers) = (Wiring::of(effect)?, effect.layers.clone());
        for &parent in &wiring.order {
            for (child, _) in wiring.layers[parent].children.iter().filter(|(_, link)| link.inherits_color) {
                let colors = layers[parent].settings.emitter().map(|parent| (parent.colors.clone(), parent.mix_colors));
                if let (LayerSettings::Emitter(child @ crate::EmitterSettings { colors: None, .. }), Some(colors)) =
                    (&mut layers[*child].settings, colors)
                {
                    (child.colors, child.mix_colors) = colors;
                }
            }
        }
        let part = |(index, layer)| Part::new(layer).map_err(|error| error.within(&effect.path_of(index)));
        let parts = layers.iter().enumerate().map(part).collect::<Result<_, _>>()?;
        Ok(Self::of(parts, (!wiring.is_plain()).then(|| Arc::new(wiring))))
    }

    fn of(parts: Vec<Part>, wiring: Option<Arc<Wiring>>) -> Self {
        let parameters = || wiring.iter().flat_map(|wiring| &wiring.parameters);
        let mut player = Self {
            parts,
            wiring: wiring.clone(),
            clock: Time::ZERO,
            tempo: Tempo::NORMAL,
            transform: Transform::IDENTITY,
            before: None,
            dials: Dials::new(parameters().map(|(_, value)| *value).collect()),
            last_share: 1.0,
            events: Vec::new(),
            complete: false,
            has_reported: false,
        };
        player.connect();
        parameters().for_each(|(name, value)| player.tell_shaders(name, *value));
        player
    }

    /// Readies fresh layers for their parts in one another.
    fn connect(&mut self) {
        let Some(wiring) = &self.wiring else { return };
        for (part, wires) in self.parts.iter_mut().zip(&wiring.layers) {
            if wires.parent.is_some() {
                part.phase = Phase::Driven;
                part.place(self.transform, true);
                part.emitter_mut().into_iter().for_each(|emitter| emitter.wait_for_parents(wires.most_alive as u32));
            }
            if let Some(emitter) = part.emitter_mut().filter(|_| !wires.children.is_empty()) {
                emitter.keep_events(wires.children.iter().map(|(_, link)| *link), wires.aftermath);
            }
        }
        self.apply_dials();
    }

    /// The same effect from its start, with another seed. It shares the settings, so it is the cheap way to make many.
    #[must_use]
    pub fn instance(&self) -> Self {
        Self::of(self.parts.iter().map(Part::instance).collect(), self.wiring.clone())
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

    /// Ends every stream, lets every trail go, and drops the layers that have yet to start. What shows fades away.
    pub fn stop(&mut self) {
        self.parts.iter_mut().for_each(Part::stop);
    }

    /// Starts every layer again, in the first update that begins once its delay has passed. What shows carries on, so
    /// this fires a one-shot once more, or undoes a [`stop`](Self::stop).
    pub fn replay(&mut self) {
        self.parts.iter_mut().for_each(|part| part.replay(self.clock));
        (self.complete, self.has_reported) = (false, false);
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
    ///
    /// Its scale enlarges the whole effect, trails and layers in world space too.
    #[inline]
    pub fn set_transform(&mut self, transform: Transform) {
        let is_held = self.tempo.is_paused && transform != self.transform;
        self.go_to(transform, is_held || self.before.is_none());
    }

    /// Puts it somewhere else without travelling, so that nothing is born or drawn on the way.
    pub fn teleport(&mut self, transform: Transform) {
        self.go_to(transform, true);
    }

    #[inline]
    fn go_to(&mut self, transform: Transform, teleported: bool) {
        if !accepts(&transform) {
            return;
        }
        let is_reshaped = transform.0.matrix3 != self.transform.0.matrix3;
        (self.transform, self.before) =
            (transform, self.before.map(|before| if teleported { transform } else { before }));
        self.parts.iter_mut().for_each(|part| part.place(transform, teleported));
        if is_reshaped && (transform.enlargement().clamp(1e-3, 1e3) / self.dials.magnification - 1.0).abs() > 1e-4 {
            self.dials.magnification = transform.enlargement().clamp(1e-3, 1e3);
            self.apply_dials();
        }
    }

    /// Adds `offset` to its place and to all that it has left behind, for a game that moves its world's origin.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let shift = Transform::at(offset);
        if accepts(&shift) {
            (self.transform, self.before) = (shift * self.transform, self.before.map(|before| shift * before));
            self.emitters_mut().for_each(|emitter| emitter.shift_origin(shift.position()));
            self.trails_mut().for_each(|trail| trail.shift_origin(shift.position()));
            self.ribbons_mut().flat_map(Ribbons::trails_mut).for_each(|trail| trail.shift_origin(shift.position()));
        }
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
        self.parts.iter().filter_map(Part::emitter)
    }

    /// The same, to change. The player moves and updates them, and sets their multipliers and opacity.
    pub fn emitters_mut(&mut self) -> impl Iterator<Item = &mut Emitter> {
        self.parts.iter_mut().filter_map(Part::emitter_mut)
    }

    /// The trails among its layers, and those behind its particles, in the effect's order.
    pub fn trails(&self) -> impl Iterator<Item = &Trail> {
        self.parts.iter().flat_map(|part| {
            let own = if let Body::Trail(trail) = &part.body { Some(trail) } else { None };
            let ribbons = if let Body::Ribbons(ribbons) = &part.body { Some(ribbons) } else { None };
            own.into_iter().chain(ribbons.into_iter().flat_map(Ribbons::trails))
        })
    }

    /// The trails that are layers of their own, to change. The player moves and updates them.
    pub fn trails_mut(&mut self) -> impl Iterator<Item = &mut Trail> {
        self.parts
            .iter_mut()
            .filter_map(|part| if let Body::Trail(trail) = &mut part.body { Some(trail) } else { None })
    }

    fn ribbons_mut(&mut self) -> impl Iterator<Item = &mut Ribbons> {
        self.parts
            .iter_mut()
            .filter_map(|part| if let Body::Ribbons(ribbons) = &mut part.body { Some(ribbons) } else { None })
    }

    /// The deaths and hits of the last update in the layers that have `reportEvents`, each with its layer's number.
    pub fn events(&self) -> &[(usize, ParticleEvent)] {
        &self.events
    }

    /// A checksum of all its particles. See [`Emitter::fingerprint`].
    pub fn fingerprint(&self) -> u64 {
        self.emitters().fold(0, |sum, emitter| scramble(sum ^ emitter.fingerprint()))
    }

    /// As [`Emitter::hide_live_particles`], with their ribbons, and with all that they would have set off.
    pub fn hide_live_particles(&mut self) {
        self.emitters_mut().for_each(Emitter::hide_live_particles);
        self.ribbons_mut().for_each(Ribbons::clear);
    }

    /// If its updates can be put off: a box that holds all that it can ever show from where it stands.
    pub(crate) fn territory(&self) -> Option<Bounds> {
        let (mut places, mut own, mut inherited) = (Bounds::EMPTY, 0.0_f32, 0.0);
        for index in 0..self.parts.len() {
            let part = &self.parts[self.wiring.as_ref().map_or(index, |wiring| wiring.order[index])];
            let emitter = match &part.body {
                Body::Emitter(emitter) if !matches!(part.phase, Phase::Delayed | Phase::Returning(_)) => emitter,
                Body::Ribbons(_) => continue,
                _ => return None,
            };
            places = places.union(emitter.whereabouts()?);
            match part.phase {
                // A parent's speed may carry its children about as far again.
                Phase::Driven => {
                    inherited += emitter.roaming_range() + own * emitter.settings().inherit_velocity.abs() as f32
                }
                _ => own = own.max(emitter.roaming_range()),
            }
        }
        self.emitters().any(Emitter::is_endless).then(|| places.grown(own + inherited))
    }

    /// Adds its layers to `list`, the last on top.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.parts.iter().for_each(|part| part.draw(list));
    }

    /// How many layers it has.
    pub fn layer_count(&self) -> usize {
        self.parts.len()
    }

    /// Adds one layer to `list`, if it has that many. Drawing many players layer by layer lets their layers batch.
    pub fn draw_layer<'a>(&'a self, layer: usize, list: &mut DrawList<'a>) {
        self.parts.get(layer).into_iter().for_each(|part| part.draw(list));
    }

    /// Whether it asks to be removed once it is complete: every layer that starts by itself has `autoDestroyOnComplete`.
    pub fn removes_itself(&self) -> bool {
        self.parts.iter().all(Part::removes_itself)
    }
}
