//! What observers hear of an effect. Each event is for the effect's entity.

use bevy::prelude::*;
use emberwake::{Axes, ParticleEvent, ParticleEventKind};

const TICKS_PER_SECOND: f32 = 60.0;

/// An effect has stopped launching, and nothing of it shows any more.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct EffectCompleted {
    /// The effect's.
    pub entity: Entity,
}

/// A particle's life has ended, in a layer that has `reportEvents`.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct ParticleDied {
    /// The effect's.
    pub entity: Entity,
    /// Counted from 0.
    pub layer: usize,
    /// In the world.
    pub position: Vec3,
    /// In world units per second.
    pub velocity: Vec3,
}

/// A particle has struck a collider, in a layer that has `reportEvents`.
#[derive(EntityEvent, Clone, Copy, Debug, PartialEq)]
pub struct ParticleHit {
    /// The effect's.
    pub entity: Entity,
    /// Counted from 0.
    pub layer: usize,
    /// In the world.
    pub position: Vec3,
    /// Just before, in world units per second.
    pub velocity: Vec3,
    /// The way that the surface faces.
    pub normal: Vec3,
}

pub(crate) fn trigger(commands: &mut Commands, entity: Entity, axes: &Axes, &(layer, event): &(usize, ParticleEvent)) {
    let [position, velocity, normal] =
        [event.position, event.velocity, event.normal].map(|vector| Vec3::from(axes.game_point(vector)));
    let (velocity, normal) = (velocity * TICKS_PER_SECOND, normal.normalize_or_zero());
    match event.kind {
        ParticleEventKind::Death => commands.trigger(ParticleDied { entity, layer, position, velocity }),
        ParticleEventKind::Hit => commands.trigger(ParticleHit { entity, layer, position, velocity, normal }),
        ParticleEventKind::Birth => {}
    }
}
