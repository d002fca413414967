//! Keeping a scene cheap: thinning its births, and letting what no camera sees sleep.

use super::{Content, Node, NodeId, Scene};
use crate::{Bounds, Camera, Time, color::unit_or, emitter::Context};

#[derive(Clone, Debug)]
pub(super) struct Limits {
    quality: f32,
    cap: Option<usize>,
    pub cameras: Vec<Camera>,
    /// The factor on births in the last update, and the room that it left.
    share: f32,
    pub room: Option<usize>,
    /// The emitter that was last handed to the game with all that room, and how many it had alive.
    lent: Option<(NodeId, usize)>,
}

impl Default for Limits {
    fn default() -> Self {
        Self { quality: 1.0, cap: None, cameras: Vec::new(), share: 1.0, room: None, lent: None }
    }
}

impl Scene {
    /// Thins every emitter's births evenly, for a slower machine. The value is kept within 0 to 1.
    pub fn set_quality(&mut self, quality: f32) {
        let quality = unit_or(quality, self.limits.quality);
        if quality != self.limits.quality {
            for node in self.nodes.values_mut() {
                node.wake();
                node.is_disturbed = true;
            }
        }
        (self.limits.quality, self.limits.share) = (quality, self.limits.share.min(quality));
    }

    /// Keeps the whole scene's [`count`](Self::count) within `cap`. When its emitters want more, all are thinned evenly.
    /// Particles that are alive already are left to die.
    pub fn set_particle_cap(&mut self, cap: Option<usize>) {
        (self.limits.cap, self.limits.lent) = (cap, None);
        self.limits.room = cap.map(|cap| cap.saturating_sub(self.count()));
    }

    /// Says what will be drawn after the next update. With any cameras, an endless effect that stands still where none of
    /// them can see it sleeps, and costs next to nothing.
    ///
    /// It catches up when it may be seen, is moved, or is asked for to be changed, and is then as if it had never slept.
    /// Until then, reading it gives its state from when it fell asleep. What has a trail or reports events stays awake.
    pub fn set_cameras(&mut self, cameras: &[Camera]) {
        cameras.clone_into(&mut self.limits.cameras);
    }

    /// How many particles are alive, in all that is awake.
    pub fn count(&self) -> usize {
        self.nodes.values().filter(|node| !node.is_asleep()).map(Node::count).sum()
    }

    /// For the update that is about to be made.
    pub(super) fn ration<'c, 's>(&mut self) -> Context<'c, 's> {
        let awake = || self.nodes.values().filter(|node| !node.is_asleep());
        let (cap, quality) = (self.limits.cap, self.limits.quality);
        let share = cap.map_or(quality, |cap| quality.min(cap as f32 / awake().map(Node::demand).sum::<f32>()));
        (self.limits.share, self.limits.lent) = (share, None);
        Context { game: None, share, room: cap.map(|cap| cap.saturating_sub(self.count())) }
    }

    /// Makes a burst that the game is about to fire keep to the budget.
    pub(super) fn lend_room(&mut self, id: NodeId) {
        let count_of = |id| self.nodes.get(id).map_or(0, Node::count);
        if let Some(room) = self.limits.room {
            let used = self.limits.lent.map_or(0, |(last, before)| count_of(last).saturating_sub(before));
            (self.limits.room, self.limits.lent) = (Some(room.saturating_sub(used)), Some((id, count_of(id))));
        }
        if let Some(Content::Emitter(emitter)) = self.nodes.get_mut(id).map(|node| &mut node.content) {
            Context { room: self.limits.room, ..Default::default() }.allow(emitter, self.limits.share);
        }
    }
}

impl Node {
    /// Whether its updates are being put off. See [`Scene::set_cameras`].
    pub fn is_asleep(&self) -> bool {
        self.sleeps_in.is_some()
    }

    fn count(&self) -> usize {
        match &self.content {
            Content::Group | Content::Trail(_) => 0,
            Content::Emitter(emitter) => emitter.count(),
            Content::Effect(player) => player.count(),
        }
    }

    fn demand(&self) -> f32 {
        match &self.content {
            Content::Group | Content::Trail(_) => 0.0,
            Content::Emitter(emitter) => emitter.demand(),
            Content::Effect(player) => player.demand(),
        }
    }

    /// Decides whether it sleeps through the coming update.
    #[inline]
    pub(super) fn sleep_if_hidden(&mut self, cameras: &[Camera]) {
        let is_hidden = |bounds: Bounds| !cameras.is_empty() && !cameras.iter().any(|camera| camera.may_see(bounds));
        let is_still = !std::mem::take(&mut self.is_disturbed) && self.leader.is_none();
        if !self.is_asleep() && is_still && is_hidden(Bounds::at(self.world.0.translation)) {
            self.sleeps_in = self.territory();
        }
        self.sleeps_in = self.sleeps_in.filter(|territory| is_hidden(*territory));
    }

    /// How far to update it now, when `dt` has passed: all that it is owed, or nothing if it sleeps.
    #[inline]
    pub(super) fn time_to_play(&mut self, dt: Time) -> Option<Time> {
        self.owed = self.owed + dt;
        (!self.is_asleep()).then(|| std::mem::take(&mut self.owed))
    }

    fn territory(&self) -> Option<Bounds> {
        match &self.content {
            Content::Group | Content::Trail(_) => None,
            Content::Emitter(emitter) => {
                Some(emitter.whereabouts().filter(|_| emitter.is_endless())?.grown(emitter.roaming_range()))
            }
            Content::Effect(player) => player.territory(),
        }
    }

    #[inline]
    pub(super) fn wake(&mut self) {
        if self.sleeps_in.take().is_some() {
            let owed = std::mem::take(&mut self.owed);
            match &mut self.content {
                Content::Group | Content::Trail(_) => {}
                Content::Emitter(emitter) => _ = emitter.update(owed),
                Content::Effect(player) => {
                    _ = player.update_in(owed, &mut Context { share: player.last_share, ..Default::default() })
                }
            }
        }
    }
}
