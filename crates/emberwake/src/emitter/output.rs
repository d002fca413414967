//! What can be seen of an emitter.

use glam::Vec3A;

use super::{Emitter, Multipliers};
use crate::{
    Bounds, DrawList, Particle,
    draw::{Cloud, Subject},
    lanes::WIDEST,
    particle::{pose_block, scramble},
    physics,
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
        let posed =
            blocks.flat_map(move |(block, page)| pose_block(block, &page.style, self.moment(), &frame)).flatten();
        let Multipliers { size, tint, .. } = self.multipliers();
        posed.map(move |particle| Particle {
            alpha: particle.alpha * self.opacity,
            scale: particle.scale * size,
            scale_y: particle.scale_y * size,
            tint: [0, 1, 2].map(|channel| particle.tint[channel] * tint.0[channel]),
            ..particle
        })
    }

    /// A box in the world that holds every live particle's sprite, if there are any.
    ///
    /// It comes from the settings and the places of birth, so it is cheap, and larger than it need be.
    pub fn bounds(&self) -> Option<Bounds> {
        let frame = self.place.frame_transform().copied().unwrap_or_default();
        let stretch = crate::draw::stretch(frame.sprite_axes()) * self.multipliers().size;
        let boxes = self.store.pages().iter().filter(|page| !page.records.is_empty()).map(|page| {
            page.bounds().through(&frame.0).plus(Bounds::around(Vec3A::ZERO, Vec3A::splat(page.style.radius * stretch)))
        });
        boxes.map(Bounds::or_everywhere).reduce(Bounds::union)
    }

    /// A checksum of its live particles, for finding where two runs of a networked game part ways.
    ///
    /// The same seed and the same inputs on each tick give the same one at any frame rate, on any number of threads and
    /// on any processor. It changes between versions of this crate.
    pub fn fingerprint(&self) -> u64 {
        let alive = self.store.pages().iter().flat_map(|page| &page.records).filter(|record| record.is_alive(self.now));
        // Processors differ in the sign that they give a zero.
        let words = alive
            .flat_map(|record| bytemuck::cast::<_, [u32; 12]>(*record))
            .map(|word| if word << 1 == 0 { 0 } else { word });
        words.fold(self.now.0, |sum, word| scramble(sum ^ u64::from(word)))
    }

    /// Holds its place and its particles, unless something rules out putting its updates off.
    pub(crate) fn whereabouts(&self) -> Option<Bounds> {
        let (settings, place) = (self.settings(), Bounds::at(self.transform().0.translation));
        let is_free = !(settings.floating || settings.report_events || settings.collide_with_world);
        is_free.then(|| self.bounds().map_or(place, |bounds| bounds.union(place)))
    }

    /// No sprite of a particle that it launches, or has launched, goes farther than this from where that was or is.
    pub(crate) fn roaming_range(&self) -> f32 {
        let (recipe, multipliers) = (&*self.recipe, self.multipliers());
        let (coast, fall) = recipe.style.flight_within(recipe.launcher.longest_life as f32);
        let (speed, push) = (
            recipe.launcher.velocities.farthest() * multipliers.speed,
            recipe.style.acceleration.length() + physics::strongest_push(&recipe.settings),
        );
        let effects =
            if recipe.settings.post_effects.is_empty() { 0.0 } else { crate::limits::POST_EFFECT_REACH as f32 };
        let sprite = recipe.style.radius * multipliers.size + recipe.style.overhang(speed + push * coast) + effects;
        let frame = self.place.frame_at(0.0).0.matrix3;
        let area = recipe
            .launcher
            .birthplace
            .bounds
            .through(&glam::Affine3A::from_mat3(self.transform().0.matrix3.into()))
            .farthest();
        area + (speed * coast + push * fall + sprite)
            * [frame.x_axis, frame.y_axis, frame.z_axis].map(Vec3A::length).into_iter().fold(0.0, f32::max)
    }

    /// Adds its particles to `list`, on top of what is there. Whatever the list's camera cannot see is left out.
    #[inline]
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        let (settings, blend_mode) = (self.settings(), self.blend_mode());
        list.add_cloud(Cloud {
            settings,
            subject: Subject::if_needed(blend_mode, &settings.post_effects, self.clock, || {
                let bounds = self.store.pages().iter().map(|page| page.bounds()).fold(Bounds::EMPTY, Bounds::union);
                (self.place.origin(0.0).translation, bounds)
            }),
            pages: self.store.pages(),
            moment: self.moment(),
            multipliers: self.extras.as_ref().map(|extras| &extras.multipliers),
            frame: self.place.frame_transform(),
            opacity: self.opacity,
            blend_mode,
            sorted: blend_mode.depends_on_order() && self.now < self.deep_until,
        });
    }
}
