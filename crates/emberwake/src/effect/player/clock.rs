//! A player's passage through time.

use super::{Body, Phase, Player};
use crate::{Contact, Mode, Time, Transform, Update, emitter::Context, prefetch};

/// How the game's time becomes the effect's.
#[derive(Clone, Copy, Debug)]
pub(super) struct Tempo {
    pub is_paused: bool,
    scale: f64,
    /// The game's time since the scale was set. Scaling the sum, and not each part, keeps rounding from adding up.
    elapsed: Time,
}

impl Tempo {
    pub const NORMAL: Self = Self { is_paused: false, scale: 1.0, elapsed: Time::ZERO };

    #[inline]
    fn apply(&mut self, dt: Time) -> Time {
        if self.is_paused || self.scale == 1.0 {
            return if self.is_paused { Time::ZERO } else { dt };
        }
        let before = self.elapsed;
        self.elapsed = before + dt;
        self.elapsed.scaled(self.scale) - before.scaled(self.scale)
    }
}

impl Player {
    /// Advances by `dt` times its [time scale](Self::set_time_scale), as [`Emitter::update`](crate::Emitter::update) does.
    ///
    /// Layers with no delay start in the first update, from wherever the player was last put before it. To see time 0,
    /// update by zero.
    pub fn update(&mut self, dt: impl Into<Time>) -> Update {
        self.update_in(dt.into(), &mut Context::default())
    }

    /// As [`update`](Self::update), with the layers that have `collideWithWorld` colliding as
    /// [`Emitter::update_colliding`](crate::Emitter::update_colliding) describes.
    pub fn update_colliding(
        &mut self,
        dt: impl Into<Time>,
        mut sweep: impl FnMut([f32; 3], [f32; 3]) -> Option<Contact>,
    ) -> Update {
        self.update_in(dt.into(), &mut Context { game: Some(&mut sweep), ..Default::default() })
    }

    #[inline]
    pub(crate) fn update_in(&mut self, dt: Time, context: &mut Context) -> Update {
        let dt = self.tempo.apply(dt);
        self.advance(dt, context);
        Update { completed: !std::mem::replace(&mut self.has_reported, self.complete) && self.complete }
    }

    /// How long it has played.
    pub fn time(&self) -> Time {
        self.clock
    }

    /// Goes to a moment of the effect, whether or not it is paused. However far that is, it plays only the last few lives.
    ///
    /// Going back starts it again with the same seed, and replays it where it stands now. To go back to exactly what
    /// was, moves and all, keep a clone. If this completes it, the next update says so.
    ///
    /// ```
    /// # use emberwake::{Effect, Player};
    /// let mut blast = Player::new(&Effect::preset("explosion").unwrap())?;
    /// blast.update(0.25);
    /// let early = blast.fingerprint();
    /// blast.seek(0.75);
    /// blast.seek(0.25);
    /// assert_eq!(blast.fingerprint(), early);
    /// # Ok::<(), emberwake::Error>(())
    /// ```
    pub fn seek(&mut self, time: impl Into<Time>) {
        let time = time.into();
        if time < self.clock {
            self.parts.iter_mut().for_each(|part| part.rewind());
            (self.clock, self.before, self.has_reported) = (Time::ZERO, None, false);
            self.connect();
        }
        self.advance(time - self.clock, &mut Context { share: self.last_share, ..Default::default() });
        self.events.clear();
    }

    /// Holds it still, or lets it go on. While it is paused, moving it leaves nothing on the way.
    pub fn set_paused(&mut self, is_paused: bool) {
        self.tempo.is_paused = is_paused;
    }

    /// Whether it is held still.
    pub fn is_paused(&self) -> bool {
        self.tempo.is_paused
    }

    /// Slows it down or speeds it up. The factor is kept within 0 to 1,000, and NaN changes nothing.
    pub fn set_time_scale(&mut self, scale: f64) {
        if !scale.is_nan() && scale != self.tempo.scale {
            (self.tempo.scale, self.tempo.elapsed) = (scale.clamp(0.0, 1000.0), Time::ZERO);
        }
    }

    /// The factor on its time.
    pub fn time_scale(&self) -> f64 {
        self.tempo.scale
    }

    fn advance(&mut self, dt: Time, context: &mut Context) {
        self.parts.iter().for_each(|part| prefetch::ahead_of(part, 0));
        let is_first = self.before.is_none();
        let (before, end) = (self.before.replace(self.transform).unwrap_or(self.transform), self.clock + dt);
        self.events.clear();
        self.last_share = context.share;
        match self.wiring.as_ref().and_then(|wiring| wiring.ribbons_last) {
            None => self.hop(dt, [before, self.transform], is_first, context),
            Some(last) => self.hop_by_ticks(end, before, last, is_first, context),
        }
        self.complete = self.parts.iter().all(|part| part.is_idle());
    }

    /// Ribbons take a point from their particles on every tick, as far back as anything of that can `last`.
    fn hop_by_ticks(&mut self, end: Time, before: Transform, last: Time, mut is_first: bool, context: &mut Context) {
        let (dt, mut from, played) = (end - self.clock, before, last.ticks_rounded_up().max(120));
        loop {
            let next =
                end.min(Time::TICK * (self.clock.whole_ticks() + 1).max(end.whole_ticks().saturating_sub(played)));
            let to = self.transform.back_towards(&before, (end - next).share_of(dt));
            if before != self.transform {
                self.parts.iter_mut().for_each(|part| part.place(to, false));
            }
            self.hop(next - self.clock, [from, to], std::mem::take(&mut is_first), context);
            from = to;
            if next == end {
                return;
            }
        }
    }

    fn hop(&mut self, dt: Time, [from, to]: [Transform; 2], is_first: bool, context: &mut Context) {
        self.clock = self.clock + dt;
        for step in 0..self.parts.len() {
            let (index, lead) =
                self.wiring.as_ref().map_or((step, Time::ZERO), |wiring| (wiring.order[step], wiring.lead));
            let (share, part, mut played) = (self.share_of(index, context.share), &mut self.parts[index], dt);
            part.emitter_mut().into_iter().for_each(|emitter| context.allow(emitter, share));
            match part.phase {
                Phase::Delayed if part.delay > self.clock => continue,
                Phase::Delayed => {
                    played = self.clock - part.delay;
                    let place = to.back_towards(&from, played.share_of(dt));
                    if dt <= Time::TICK {
                        self.warm_ribbons_of(index, place);
                    }
                    self.parts[index].start(place);
                    self.parts[index].place(to, false);
                }
                Phase::Returning(due) if due + dt <= self.clock => {
                    part.start(from);
                    part.place(to, false);
                }
                Phase::Driven if is_first => played = dt + lead,
                _ => {}
            }
            match &mut self.parts[index].body {
                Body::Emitter(emitter) => {
                    context.update(emitter, played);
                    self.events.extend(emitter.events().map(|event| (index, event)));
                }
                Body::Trail(trail) => _ = trail.update(played),
                Body::Ribbons(_) => {}
            }
            self.pass_on(index, dt);
        }
    }

    /// A layer warms up in one leap, so its ribbons follow a copy that does so tick by tick.
    fn warm_ribbons_of(&mut self, index: usize, place: Transform) {
        let Some((wiring, last)) = self.wiring.as_ref().and_then(|wiring| Some((wiring, wiring.ribbons_last?))) else {
            return;
        };
        let part = &self.parts[index];
        if part.mode != Mode::Stream
            || part.emitter().is_none_or(|emitter| emitter.settings().prewarm == 0.0)
            || wiring.layers[index].aftermath == Time::ZERO
        {
            return;
        }
        let mut copy = part.clone();
        copy.place(place, true);
        let (delay, Body::Emitter(emitter)) = (copy.delay, &mut copy.body) else { return };
        let ticks = emitter.open_stream(Time::from_millis(emitter.settings().duration));
        let skipped = ticks.saturating_sub(last.ticks_rounded_up());
        emitter.update(Time::TICK * skipped);
        for tick in skipped + 1..=ticks {
            emitter.update(Time::TICK);
            for (part, _) in self.parts.iter_mut().zip(&wiring.layers).filter(|(_, wires)| wires.parent == Some(index))
            {
                if let Body::Ribbons(ribbons) = &mut part.body {
                    ribbons.follow(emitter, delay + Time::TICK * tick, Time::TICK);
                }
            }
        }
    }

    /// Tells a layer's sub-emitters what has happened to its particles, or has its ribbons follow theirs.
    #[inline]
    fn pass_on(&mut self, index: usize, dt: Time) {
        let Some(wiring) = &self.wiring else { return };
        for &(child, link) in &wiring.layers[index].children {
            if let Ok([parent, child]) = self.parts.get_disjoint_mut([index, child])
                && let (Some(parent), Body::Emitter(emitter)) = (parent.emitter(), &mut child.body)
            {
                emitter.hear(parent, link, self.clock + wiring.lead + child.delay - parent.clock());
            }
        }
        if let Some(Ok([own, parent])) =
            wiring.layers[index].parent.map(|parent| self.parts.get_disjoint_mut([index, parent]))
            && let (Body::Ribbons(ribbons), Some(emitter)) = (&mut own.body, parent.emitter())
        {
            if dt > Time::TICK {
                ribbons.clear();
            }
            ribbons.follow(emitter, self.clock, dt.min(Time::TICK));
        }
    }
}
