//! The per-tick path: forces and collisions, which have no closed form.
//!
//! On each step every particle is launched anew, with the kick that the forces give it, and its flight to the next step
//! is swept against the colliders. Between steps the closed form carries it, so it is as smooth as any other.

mod field;
mod solid;
mod step;

use field::Field;
use glam::{Affine3A, Vec3};
use solid::Solid;
pub(crate) use step::{Hit, Outcome};

use crate::{EmitterSettings, ReferenceSpace, Transform, time::Stamp};

/// Where a particle's path first meets something in a game's own physics, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Contact {
    /// The point on the surface.
    pub position: [f32; 3],
    /// The way that the surface faces there. It may have any length.
    pub normal: [f32; 3],
}

/// A game's ray cast, from one point to another.
pub(crate) type Sweep<'s> = dyn FnMut([f32; 3], [f32; 3]) -> Option<Contact> + 's;

/// All that acts on an emitter's particles through one step, in the frame that they live in.
#[derive(Clone, Debug, Default)]
pub(crate) struct Surroundings {
    pub start: Stamp,
    /// In ticks.
    pub length: u64,
    /// What particles orbit from now on.
    pub centre: Vec3,
    earlier_centre: Vec3,
    pub to_world: Transform,
    fields: Vec<Field>,
    solids: Vec<Solid>,
    bounce: f32,
    friction: f32,
    kills: bool,
    reports_hits: bool,
}

/// The maps from the two spaces that forces and colliders are given in.
struct Spaces {
    local: Affine3A,
    world: Affine3A,
}

impl Spaces {
    fn map(&self, space: ReferenceSpace) -> &Affine3A {
        if space == ReferenceSpace::Local { &self.local } else { &self.world }
    }
}

impl Surroundings {
    /// Moves on to the step that begins at `start`. `origin` is the emitter's place in the particles' frame.
    pub fn begin(
        &mut self,
        settings: &EmitterSettings,
        start: Stamp,
        origin: Affine3A,
        to_world: Transform,
        reports_hits: bool,
    ) {
        let spaces = Spaces { local: origin, world: to_world.inverse().0 };
        self.fields.clear();
        self.fields.extend(settings.forces.iter().map(|force| Field::new(force, &spaces, start, settings)));
        self.solids.clear();
        self.solids.extend(
            settings.colliders.iter().map(|collider| Solid::new(collider, &spaces, settings.collision_radius as f32)),
        );
        (self.start, self.length, self.to_world, self.reports_hits) =
            (start, settings.ticks_per_step(), to_world, reports_hits);
        (self.earlier_centre, self.centre) = (self.centre, origin.translation.into());
        (self.bounce, self.friction, self.kills) =
            (settings.bounce as f32, settings.friction as f32, settings.die_on_hit);
    }

    pub fn end(&self) -> Stamp {
        Stamp::at_tick(self.start.tick() + self.length)
    }
}

/// No force among `settings` accelerates a particle by more than this together, in px per tick².
pub(crate) fn strongest_push(settings: &EmitterSettings) -> f32 {
    settings.forces.iter().map(field::strongest).sum()
}

/// glam's own vector of three has the same bits on every processor, which its aligned one does not promise.
fn vector(numbers: [f64; 3]) -> Vec3 {
    numbers.map(|number| number as f32).into()
}
