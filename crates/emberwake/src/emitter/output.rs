//! What can be seen of an emitter.

use glam::Vec3A;

use super::Emitter;
use crate::{
    Bounds, DrawList, Particle,
    draw::{Cloud, Subject},
    lanes::WIDEST,
    particle::pose_block,
};

impl Emitter {
    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.store.count(self.now)
    }

    /// The live particles, oldest first. Posing them all takes time that drawing on a GPU does not need.
    pub fn particles(&self) -> impl Iterator<Item = Particle> {
        let frame = self.place.frame_transform().copied().unwrap_or_default();
        let blocks =
            self.store.pages().iter().flat_map(|page| page.records.chunks(WIDEST).map(move |block| (block, page)));
        let posed = blocks.flat_map(move |(block, page)| pose_block(block, &page.style, self.now, &frame)).flatten();
        posed.map(|particle| Particle { alpha: particle.alpha * self.opacity, ..particle })
    }

    /// A box in the world that holds every live particle's sprite, if there are any.
    ///
    /// It comes from the settings and the places of birth, so it is cheap, and larger than it need be.
    pub fn bounds(&self) -> Option<Bounds> {
        let frame = self.place.frame_transform().copied().unwrap_or_default();
        let stretch = crate::draw::stretch(frame.sprite_axes());
        let boxes = self.store.pages().iter().map(|page| {
            page.bounds().through(&frame.0).plus(Bounds::around(Vec3A::ZERO, Vec3A::splat(page.style.radius * stretch)))
        });
        boxes.reduce(Bounds::union)
    }

    /// Adds its particles to `list`, on top of what is there. Whatever the list's camera cannot see is left out.
    #[inline]
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        let settings = &self.recipe.settings;
        list.add_cloud(Cloud {
            settings,
            subject: Subject::if_needed(self.blend_mode, &settings.post_effects, self.clock, || {
                self.place.origin(0.0).translation
            }),
            pages: self.store.pages(),
            now: self.now,
            frame: self.place.frame_transform(),
            opacity: self.opacity,
            blend_mode: self.blend_mode,
            sorted: self.blend_mode.depends_on_order() && self.now < self.deep_until,
        });
    }
}
