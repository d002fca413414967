//! What an emitter is updated in, beside time: a game's physics, and a scene's budget.

use super::{Budget, Emitter};
use crate::{Time, Update, limits, physics::Sweep};

pub(crate) struct Context<'c, 's> {
    pub game: Option<&'c mut Sweep<'s>>,
    /// A factor on all births.
    pub share: f32,
    /// How many more particles may be alive, if there is a cap.
    pub room: Option<usize>,
}

impl Default for Context<'_, '_> {
    fn default() -> Self {
        Self { game: None, share: 1.0, room: None }
    }
}

impl Context<'_, '_> {
    /// Lends `emitter` all the room that is left.
    #[inline]
    pub fn allow(&self, emitter: &mut Emitter, share: f32) {
        let ceiling = self.room.map_or(limits::PARTICLES, |room| {
            emitter.count().saturating_add(room).min(limits::PARTICLES as usize) as u32
        });
        emitter.set_budget(Budget { share, ceiling });
    }

    /// Updates an emitter that has been [allowed](Self::allow), and takes back the room that it has not used.
    #[inline]
    pub fn update(&mut self, emitter: &mut Emitter, dt: Time) -> Update {
        let collides = self.game.is_some() && emitter.settings().collide_with_world;
        let update = emitter.advance(dt, self.game.as_deref_mut().filter(|_| collides));
        self.room = self.room.map(|_| emitter.room_left());
        update
    }
}
