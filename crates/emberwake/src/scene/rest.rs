//! Which nodes an update visits. One that has nothing to show rests, and so does one that no camera can see.

use std::collections::VecDeque;

use slotmap::SecondaryMap;

use super::{Content, NodeId, Scene, Slot};
use crate::{Bounds, Camera, Time, emitter::Context};

/// How often an idle node is still updated, which is when it returns its memory.
const IDLE_TICKS: u64 = 300;

/// In the units of [`Time`], which would stop at a few centuries.
pub(super) type Elapsed = u128;

#[derive(Clone, Debug, Default)]
pub(super) struct Roster {
    pub elapsed: Elapsed,
    /// Each with its number among all that were ever added. Removed nodes stay until the next update.
    pub active: Vec<(u64, NodeId)>,
    added: u64,
    /// A box outside which each can show nothing.
    sleepers: SecondaryMap<NodeId, Bounds>,
    /// When each is next due, the earliest first.
    idlers: VecDeque<(Elapsed, NodeId)>,
    cameras: Vec<Camera>,
    have_cameras_changed: bool,
}

/// A node's standing in the roster.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Duty {
    number: u64,
    played_to: Elapsed,
    is_active: bool,
    is_asleep: bool,
    is_among_idlers: bool,
    /// It had nothing to show after its last update, and has not been roused since.
    was_idle: bool,
    /// It must have the next update, since its place or its budget has changed.
    pub is_disturbed: bool,
}

impl Roster {
    pub fn admit(&mut self, id: NodeId, slot: &mut Slot) {
        self.added += 1;
        slot.duty = Duty { number: self.added, played_to: self.elapsed, is_disturbed: true, ..Default::default() };
        self.enlist(id, slot);
    }

    /// Brings a node up to the present, and has the next update visit it.
    #[inline]
    pub fn rouse(&mut self, id: NodeId, slot: &mut Slot) {
        slot.duty.was_idle = false;
        if !slot.duty.is_active {
            slot.catch_up(self.elapsed);
            self.enlist(id, slot);
        }
    }

    fn enlist(&mut self, id: NodeId, slot: &mut Slot) {
        if std::mem::take(&mut slot.duty.is_asleep) {
            self.sleepers.remove(id);
        }
        slot.duty.is_active = true;
        self.active.push((slot.duty.number, id));
    }

    fn hides(cameras: &[Camera], bounds: Bounds) -> bool {
        !cameras.is_empty() && !cameras.iter().any(|camera| camera.may_see(bounds))
    }
}

impl Scene {
    /// Says what will be drawn after the next update. With any cameras, an endless effect that stands still where none of
    /// them can see it sleeps, and costs next to nothing.
    ///
    /// It catches up when it may be seen, is moved, or is asked for to be changed, and is then as if it had never slept.
    /// Until then, reading it gives its state from when it fell asleep. What has a trail or reports events stays awake.
    pub fn set_cameras(&mut self, cameras: &[Camera]) {
        self.roster.have_cameras_changed |= self.roster.cameras != cameras;
        cameras.clone_into(&mut self.roster.cameras);
    }

    /// Whether a node's updates are being put off because no camera can see it.
    pub fn is_asleep(&self, id: NodeId) -> bool {
        self.slots.get(id).is_some_and(|slot| slot.duty.is_asleep)
    }

    pub(super) fn active(&self) -> impl Iterator<Item = &Slot> {
        self.roster.active.iter().filter_map(|(_, id)| self.slots.get(*id))
    }

    pub(super) fn rouse_all(&mut self) {
        self.slots.iter_mut().for_each(|(id, slot)| self.roster.rouse(id, slot));
    }

    /// Settles who has the update that is about to be made, oldest first.
    pub(super) fn call_roll(&mut self) {
        let (Roster { active, sleepers, cameras, have_cameras_changed, .. }, slots) =
            (&mut self.roster, &mut self.slots);
        active.retain(|&(_, id)| {
            let Some(slot) = slots.get_mut(id) else { return false };
            let is_still = !std::mem::take(&mut slot.duty.is_disturbed) && slot.leader.is_none();
            if is_still
                && Roster::hides(cameras, Bounds::at(slot.world.0.translation))
                && let Some(territory) = slot.territory().filter(|territory| Roster::hides(cameras, *territory))
            {
                sleepers.insert(id, territory);
                (slot.duty.is_active, slot.duty.is_asleep) = (false, true);
            }
            slot.duty.is_active
        });
        if std::mem::take(have_cameras_changed) {
            let sights: smallvec::SmallVec<[_; 4]> = cameras.iter().map(Camera::sees).collect();
            sleepers.retain(|id, territory| {
                let is_hidden = !sights.is_empty() && !sights.iter().any(|sees| sees(*territory));
                if let Some(slot) = slots.get_mut(id).filter(|_| !is_hidden) {
                    (slot.duty.is_active, slot.duty.is_asleep) = (true, false);
                    active.push((slot.duty.number, id));
                }
                is_hidden
            });
        }
        if !active.is_sorted() {
            active.sort_unstable();
        }
    }

    /// After an update, lets those rest that have nothing to show.
    pub(super) fn dismiss_the_idle(&mut self) {
        let (Roster { active, idlers, elapsed, .. }, slots) = (&mut self.roster, &mut self.slots);
        let next_visit = *elapsed + Elapsed::from((Time::TICK * IDLE_TICKS).units());
        active.retain(|&(_, id)| {
            let Some(slot) = slots.get_mut(id) else { return false };
            let is_idle = slot.leader.is_none() && slot.is_idle();
            // One more update clears the events of its last, and one that moves in every frame stays on.
            slot.duty.is_active = !(std::mem::replace(&mut slot.duty.was_idle, is_idle) && is_idle);
            if !slot.duty.is_active && !std::mem::replace(&mut slot.duty.is_among_idlers, true) {
                idlers.push_back((next_visit, id));
            }
            slot.duty.is_active
        });
        while let Some((_, id)) = idlers.pop_front_if(|(due, _)| due <= elapsed) {
            let Some(slot) = slots.get_mut(id) else { continue };
            slot.duty.is_among_idlers = !slot.duty.is_active && !slot.duty.is_asleep;
            if slot.duty.is_among_idlers {
                slot.catch_up(*elapsed);
                idlers.push_back((next_visit, id));
            }
        }
    }
}

impl Slot {
    /// How far to update it to reach `now`.
    #[inline]
    pub(super) fn take_time_to(&mut self, now: Elapsed) -> Time {
        let owed = now - std::mem::replace(&mut self.duty.played_to, now);
        Time::UNIT * u64::try_from(owed).unwrap_or(u64::MAX)
    }

    fn catch_up(&mut self, now: Elapsed) {
        let owed = self.take_time_to(now);
        match &mut self.node.content {
            _ if owed == Time::ZERO => {}
            Content::Group => {}
            Content::Emitter(emitter) => _ = emitter.update(owed),
            Content::Trail(trail) => _ = trail.update(owed),
            Content::Effect(player) => {
                _ = player.update_in(owed, &mut Context { share: player.last_share, ..Default::default() })
            }
        }
    }

    fn is_idle(&self) -> bool {
        match &self.node.content {
            Content::Group => true,
            Content::Emitter(emitter) => emitter.is_idle(),
            Content::Trail(trail) => trail.is_idle(),
            Content::Effect(player) => player.is_complete(),
        }
    }

    fn territory(&self) -> Option<Bounds> {
        match &self.node.content {
            Content::Group | Content::Trail(_) => None,
            Content::Emitter(emitter) => {
                Some(emitter.whereabouts().filter(|_| emitter.is_endless())?.grown(emitter.roaming_range()))
            }
            Content::Effect(player) => player.territory(),
        }
    }
}
