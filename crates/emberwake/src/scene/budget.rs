//! Keeping a scene cheap: thinning its births.

use super::{Content, NodeId, Scene, Slot};
use crate::{color::unit_or, emitter::Context};

#[derive(Clone, Debug)]
pub(super) struct Limits {
    quality: f32,
    cap: Option<usize>,
    /// The factor on births in the last update, and the room that it left.
    share: f32,
    pub room: Option<usize>,
    /// The emitter that was last handed to the game with all that room, and how many it had alive.
    lent: Option<(NodeId, usize)>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { quality: 1.0, cap: None, share: 1.0, room: None, lent: None }
    }
}

impl Scene {
    /// Thins every emitter's births evenly, for a slower machine. The value is kept within 0 to 1.
    pub fn set_quality(&mut self, quality: f32) {
        let quality = unit_or(quality, self.limits.quality);
        if quality != self.limits.quality {
            self.rouse_all();
            self.slots.values_mut().for_each(|slot| slot.duty.is_disturbed = true);
        }
        (self.limits.quality, self.limits.share) = (quality, self.limits.share.min(quality));
    }

    /// Keeps the whole scene's [`count`](Self::count) within `cap`. When its emitters want more, all are thinned evenly.
    /// Particles that are alive already are left to die.
    pub fn set_particle_cap(&mut self, cap: Option<usize>) {
        (self.limits.cap, self.limits.lent) = (cap, None);
        self.limits.room = cap.map(|cap| cap.saturating_sub(self.count()));
    }

    /// How many particles are alive, in all that is awake.
    pub fn count(&self) -> usize {
        self.active().map(Slot::count).sum()
    }

    /// For the update that is about to be made.
    pub(super) fn ration<'c, 's>(&mut self) -> Context<'c, 's> {
        let (cap, quality) = (self.limits.cap, self.limits.quality);
        let share = cap.map_or(quality, |cap| quality.min(cap as f32 / self.active().map(Slot::demand).sum::<f32>()));
        (self.limits.share, self.limits.lent) = (share, None);
        Context { game: None, share, room: cap.map(|cap| cap.saturating_sub(self.count())) }
    }

    /// Makes a burst that the game is about to fire keep to the budget.
    pub(super) fn lend_room(&mut self, id: NodeId) {
        let count_of = |id| self.slots.get(id).map_or(0, Slot::count);
        if let Some(room) = self.limits.room {
            let used = self.limits.lent.map_or(0, |(last, before)| count_of(last).saturating_sub(before));
            (self.limits.room, self.limits.lent) = (Some(room.saturating_sub(used)), Some((id, count_of(id))));
        }
        if let Some(Content::Emitter(emitter)) = self.slots.get_mut(id).map(|slot| &mut slot.node.content) {
            Context { room: self.limits.room, ..Default::default() }.allow(emitter, self.limits.share);
        }
    }
}

impl Slot {
    fn count(&self) -> usize {
        match &self.node.content {
            Content::Group | Content::Trail(_) => 0,
            Content::Emitter(emitter) => emitter.count(),
            Content::Effect(player) => player.count(),
        }
    }

    fn demand(&self) -> f32 {
        match &self.node.content {
            Content::Group | Content::Trail(_) => 0.0,
            Content::Emitter(emitter) => emitter.demand(),
            Content::Effect(player) => player.demand(),
        }
    }
}
