//! How points get into a trail: from a target on every tick, or by hand.

use glam::Vec3A;

use super::{Phase, Trail, mark::Mark, track::Head};
use crate::{
    Error, Time, Transform, Update, Value, error::warn_once, limits, prefetch, time::Stamp, transform::accepts,
};

/// In a long advance, this many ticks are sampled before those whose points can still be alive.
const LEAD_IN: u64 = 3600;
/// An update of more ticks than this is a jump, and no slow frame whose path could be guessed.
const SLOWEST_FRAME: u64 = 6;

#[derive(Clone, Copy, Debug)]
pub(super) struct Target {
    now: Mark,
    /// At the end of the last update.
    before: Mark,
    /// At the start of the last update, and how long that was.
    earlier: (Mark, Time),
    moved_at: Stamp,
    followed_since: Time,
    /// The trail was cleared, and starts wherever the target is next said to be.
    is_adrift: bool,
}

impl Trail {
    /// Says where its target is at the end of the next update. The head is there from now on.
    ///
    /// The first call starts the ribbon there. After that the target travels in a straight line through each update
    /// and leaves a point on every tick, so the ribbon is as long at any frame rate. With `smooth`, it travels in an arc
    /// through a frame that spans several ticks.
    ///
    /// # Errors
    /// If a coordinate is not a number, or is past [`limits::COORDINATE`]. Nothing then changes.
    #[inline]
    pub fn follow(&mut self, position: impl Into<[f32; 3]>) -> Result<(), Error> {
        self.follow_transform(Transform::at(position))
    }

    /// As [`follow`](Self::follow), for a target whose turn and scale act on the `blade` of the settings.
    ///
    /// # Errors
    /// As for `follow`.
    #[inline]
    pub fn follow_transform(&mut self, target: Transform) -> Result<(), Error> {
        let mark = self.mark_at(target)?;
        self.follow_mark(mark);
        Ok(())
    }

    /// As [`follow`](Self::follow), for a blade: the ribbon is the surface that it sweeps.
    ///
    /// # Errors
    /// As for `follow`.
    pub fn follow_blade(&mut self, hilt: impl Into<[f32; 3]>, tip: impl Into<[f32; 3]>) -> Result<(), Error> {
        self.follow_mark(blade(hilt.into(), tip.into())?);
        Ok(())
    }

    /// Adds a point now, unless it is nearer than `min_distance` to the last. Without a target, it is the new head.
    ///
    /// # Errors
    /// As for [`follow`](Self::follow).
    pub fn add_point(&mut self, position: impl Into<[f32; 3]>) -> Result<(), Error> {
        self.add_mark(Mark::point(checked(position.into())?));
        Ok(())
    }

    /// As [`add_point`](Self::add_point), for a blade.
    ///
    /// # Errors
    /// As for [`follow`](Self::follow).
    pub fn add_blade(&mut self, hilt: impl Into<[f32; 3]>, tip: impl Into<[f32; 3]>) -> Result<(), Error> {
        self.add_mark(blade(hilt.into(), tip.into())?);
        Ok(())
    }

    /// Ends the ribbon here. It fades where it lies, and the next point or call of `follow` starts another.
    ///
    /// Call it when the target is gone: the trail then completes once it has faded.
    pub fn release(&mut self) {
        self.track.close(self.head(), Stamp::at(self.clock), &self.shape);
        self.target = None;
        self.phase = match self.phase {
            Phase::Spent => Phase::Active,
            Phase::SpentAndComplete => Phase::Complete,
            other => other,
        };
    }

    /// Moves the target with nothing drawn across the gap.
    ///
    /// # Errors
    /// As for [`follow`](Self::follow).
    pub fn teleport(&mut self, target: Transform) -> Result<(), Error> {
        let mark = self.mark_at(target)?;
        self.restart_from(mark);
        Ok(())
    }

    /// The target is gone, perhaps before it was ever seen.
    pub(crate) fn lose_target(&mut self) {
        self.release();
        if self.phase == Phase::Unused {
            self.phase = Phase::Active;
        }
    }

    /// For an owner that has no caller to hand an error to.
    #[inline]
    pub(crate) fn go_to(&mut self, target: Transform, teleported: bool) {
        let moved = if teleported { self.teleport(target) } else { self.follow_transform(target) };
        moved.unwrap_or_else(|error| warn_once!("a trail's move was ignored: {error}"));
    }

    /// Drops every point at once. A target is still followed, from wherever it is next said to be.
    pub fn clear(&mut self) {
        self.track.clear();
        if let Some(target) = &mut self.target {
            (target.before, target.is_adrift) = (target.now, true);
        }
    }

    /// Adds `offset` to every point and to the target, for a game that moves its world's origin. As for an emitter, an
    /// offset that is not finite is ignored, with a warning in the log.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let offset = Vec3A::from(offset.into());
        if accepts(&Transform::at(offset)) {
            self.track.shift(offset);
            if let Some(target) = &mut self.target {
                target.now.position += offset;
                target.before.position += offset;
                target.earlier.0.position += offset;
            }
        }
    }

    /// Advances by `dt`: seconds as a float, a `Duration` or a [`Time`].
    pub fn update(&mut self, dt: impl Into<Time>) -> Update {
        self.advance(dt.into())
    }

    fn advance(&mut self, dt: Time) -> Update {
        prefetch::ahead_of(self, 2);
        let end = self.clock + dt;
        if let Some(target) = &self.target {
            let until = (target.followed_since + self.shape.duration).max(self.clock);
            let stop = end.min(until);
            self.travel(target.now.back_towards(target.before, (end - stop).share_of(dt)), stop);
            if stop == until {
                self.release();
                self.phase = Phase::Spent;
            }
        }
        self.clock = end;
        self.track.expire(Stamp::at(end), self.shape.lifetime, self.target.is_some());
        let completed =
            matches!(self.phase, Phase::Active | Phase::Spent) && self.target.is_none() && self.track.is_empty();
        if completed {
            self.phase = if self.phase == Phase::Spent { Phase::SpentAndComplete } else { Phase::Complete };
        }
        Update { completed }
    }

    /// Takes the target to `arrival` and the clock to `end`, and samples it on each tick on the way.
    #[inline]
    fn travel(&mut self, arrival: Mark, end: Time) {
        let Some(target) = &mut self.target else { return };
        let (start, shape) = (std::mem::replace(&mut self.clock, end), &*self.shape);
        let moves = arrival.distance_squared(&target.before, shape.is_3d) > 0.0;
        if moves {
            let departure = Stamp::at(start);
            if departure.since(target.moved_at) >= shape.lifetime || self.track.rests_at(target.before) {
                self.track.close(Some(Head { mark: target.before, moved_at: target.moved_at }), departure, shape);
                self.track.offer(target.before, departure, shape);
            }
        }
        let (first, last) = (start.whole_ticks() + 1, end.whole_ticks());
        // One look at a target that stands still tells all.
        let ticks = if moves {
            first.max(last.saturating_sub(shape.lifetime.tick() + LEAD_IN))..last + 1
        } else {
            first..last.min(first) + 1
        };
        // Samples along the chords of slow frames would make a smoothed ribbon wavy.
        let (dt, (earlier, earlier_dt)) = (end - start, target.earlier);
        let arcs = shape.settings.smooth
            && dt > Time::TICK
            && earlier_dt > Time::ZERO
            && dt.max(earlier_dt) <= Time::TICK * SLOWEST_FRAME;
        for tick in ticks {
            let share = (end - Time::TICK * tick).share_of(dt);
            let mut mark = arrival.back_towards(target.before, share);
            if arcs {
                let (pace, weight) = ((dt.as_seconds() / earlier_dt.as_seconds()) as f32, dt.share_of(dt + earlier_dt));
                mark = mark.bowed([earlier, target.before, arrival], pace, weight * share * (1.0 - share));
            }
            self.track.offer(mark, Stamp::at_tick(tick), shape);
        }
        (target.earlier, target.before, target.now) = ((target.before, dt), arrival, arrival);
        if moves {
            target.moved_at = Stamp::at(end);
        }
    }

    #[inline]
    pub(super) fn head(&self) -> Option<Head> {
        let Target { now, before, moved_at, .. } = self.target.as_ref()?;
        let has_moved = now.distance_squared(before, self.shape.is_3d) > 0.0;
        Some(Head { mark: *now, moved_at: if has_moved { Stamp::at(self.clock) } else { *moved_at } })
    }

    #[inline]
    fn mark_at(&self, target: Transform) -> Result<Mark, Error> {
        match self.settings().blade {
            [0.0, 0.0, 0.0] => Ok(Mark::point(checked(target.position())?)),
            tip => blade(target.position(), (target * Transform::at(tip.map(|part| part as f32))).position()),
        }
    }

    #[inline]
    fn follow_mark(&mut self, mark: Mark) {
        match &mut self.target {
            Some(target) if !target.is_adrift && target.now.is_blade() == mark.is_blade() => target.now = mark,
            _ => self.restart_from(mark),
        }
    }

    /// Starts a new piece at the target. Its time to be let go carries over.
    fn restart_from(&mut self, mark: Mark) {
        if matches!(self.phase, Phase::Spent | Phase::SpentAndComplete) {
            return;
        }
        let now = Stamp::at(self.clock);
        let followed_since = self.target.map_or(self.clock, |target| target.followed_since);
        self.track.close(self.head(), now, &self.shape);
        self.add_mark(mark);
        self.target = Some(Target {
            now: mark,
            before: mark,
            earlier: (mark, Time::ZERO),
            moved_at: now,
            followed_since,
            is_adrift: false,
        });
    }

    fn add_mark(&mut self, mark: Mark) {
        self.track.offer(mark, Stamp::at(self.clock), &self.shape);
        self.phase = Phase::Active;
    }
}

#[inline]
fn checked(point: [f32; 3]) -> Result<Vec3A, Error> {
    if Vec3A::from(point).abs().cmple(Vec3A::splat(limits::COORDINATE)).all() {
        Ok(point.into())
    } else {
        Err(refusal(point))
    }
}

#[cold]
fn refusal(point: [f32; 3]) -> Error {
    let given = Value::List(point.map(|coordinate| f64::from(coordinate).into()).into());
    Error::invalid("the point", &given, format!("three numbers within ±{:e}", limits::COORDINATE))
}

fn blade(hilt: [f32; 3], tip: [f32; 3]) -> Result<Mark, Error> {
    Ok(Mark::blade(checked(hilt)?, checked(tip)?))
}
