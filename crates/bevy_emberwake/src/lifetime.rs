//! When an effect's entity goes, and what is then left.

use bevy::{camera::visibility::RenderLayers, prelude::*};

use crate::{EffectPlayer, Playback};

/// Despawns its entity, with any children, once the effect is complete.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct DespawnWhenComplete;

/// Lets the effect outlive its entity. When that is despawned, the effect stops, and fades away on an entity of its own.
#[derive(Component, Reflect, Clone, Copy, Debug, Default, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Linger;

type Remains<'a> =
    (&'a mut EffectPlayer, &'a Playback, &'a GlobalTransform, &'a InheritedVisibility, Option<&'a RenderLayers>);

pub(crate) fn linger(despawn: On<Despawn, Linger>, mut effects: Query<Remains>, mut commands: Commands) {
    let Ok((mut player, playback, &place, &seen, layers)) = effects.get_mut(despawn.entity) else { return };
    let Some(running) = player.get_mut().filter(|running| !running.is_complete()) else { return };
    running.stop();
    // Nobody is left to let a paused one go on.
    running.set_paused(false);
    if running.time_scale() == 0.0 {
        running.set_time_scale(1.0);
    }
    let visibility = if seen.get() { Visibility::Inherited } else { Visibility::Hidden };
    // With no `Transform`, nothing moves it.
    let standing = (place, visibility, seen, layers.cloned().unwrap_or_default());
    commands.spawn((std::mem::take(&mut *player), playback.clone(), standing, DespawnWhenComplete));
}
