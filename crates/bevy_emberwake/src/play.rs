//! Moving and advancing every effect.

use std::time::Duration;

use bevy::prelude::*;

use crate::{
    DespawnWhenComplete, EffectClock, EffectCompleted, EffectPlayer, PixelsPerUnit, Playback, WorldCollider, events,
};

/// An effect's first draw may compile pipelines, and with a render thread that reaches the clock a few frames later. So in
/// its first frames a stall counts as one tick, or a short effect would be over before it was seen.
const FIRST_FRAMES: u8 = 5;
const STALL: Duration = Duration::from_millis(100);

#[derive(Resource, Default)]
pub(crate) struct HasRenderer;

type Playing<'a> = (Entity, &'a mut EffectPlayer, &'a Playback, Ref<'a, GlobalTransform>, Has<DespawnWhenComplete>);

pub(crate) fn play(
    mut effects: Query<Playing>,
    (virtual_time, real_time): (Res<Time<Virtual>>, Res<Time<Real>>),
    renderer: Option<Res<HasRenderer>>,
    (scale, collider): (Res<PixelsPerUnit>, Option<Res<WorldCollider>>),
    mut commands: Commands,
) {
    let has_stalled = renderer.is_some() && real_time.delta() > STALL;
    let [virtual_step, real_step] = [virtual_time.delta(), real_time.delta()].map(emberwake::Time::from);
    let axes = scale.axes();
    for (entity, mut state, playback, place, despawns) in &mut effects {
        let Some(running) = &mut state.0 else { continue };
        let (player, is_new) = (&mut running.player, running.frames == 0);
        running.frames = running.frames.saturating_add(1);
        let transform = || axes.transform(place.to_matrix().to_cols_array_2d());
        if std::mem::take(&mut running.teleports) || is_new || scale.is_changed() {
            player.teleport(transform());
        } else if place.is_changed() {
            player.set_transform(transform());
        }
        let step = match playback.clock {
            // It was not there for the time that has just passed, so a flash of any length shows.
            _ if is_new => emberwake::Time::ZERO,
            EffectClock::Virtual => virtual_step,
            EffectClock::Real => real_step,
        };
        let step = if has_stalled && running.frames <= FIRST_FRAMES { step.min(emberwake::Time::TICK) } else { step };
        let mut update = match &collider {
            Some(collider) => player.update_colliding(step, |from, to| collider.sweep(&axes, from, to)),
            None => player.update(step),
        };
        if let Some((time, was_complete)) = running.predecessor.take() {
            player.seek(time);
            update.completed = player.update(emberwake::Time::ZERO).completed && !was_complete;
        }
        player.events().iter().for_each(|event| events::trigger(&mut commands, entity, &axes, event));
        if update.completed {
            commands.trigger(EffectCompleted { entity });
        }
        if despawns && player.is_complete() {
            commands.entity(entity).try_despawn();
        }
    }
}
