//! The effect that an entity is playing, and keeping it in step with its asset and its controls.

use bevy::{
    ecs::{lifecycle::HookContext, world::DeferredWorld},
    prelude::*,
};
use emberwake::Player;

use crate::{EffectAsset, EffectParameters, ParticleEffect, Playback, controls::engine_color};

/// The state of an entity's effect. [`ParticleEffect`] adds it.
#[derive(Component, Clone, Debug, Default)]
pub struct EffectPlayer(pub(crate) Option<Running>);

#[derive(Clone, Debug)]
pub(crate) struct Running {
    pub player: Player,
    asset: AssetId<EffectAsset>,
    pub revision: u64,
    is_emitting: bool,
    /// How many it has been played in, as far as this counts.
    pub frames: u8,
    pub teleports: bool,
    /// How far an earlier revision of its effect had played, and whether that was complete.
    pub predecessor: Option<(emberwake::Time, bool)>,
}

impl EffectPlayer {
    /// The engine's own player, once the effect has loaded and started. Its coordinates are those of
    /// [`PixelsPerUnit::axes`](crate::PixelsPerUnit::axes).
    pub fn get(&self) -> Option<&Player> {
        self.0.as_ref().map(|running| &running.player)
    }

    /// The same, to seek in, or to change this instance's emitters and trails. The plugin moves and updates it.
    pub fn get_mut(&mut self) -> Option<&mut Player> {
        self.0.as_mut().map(|running| &mut running.player)
    }

    /// How many particles are alive.
    pub fn count(&self) -> usize {
        self.get().map_or(0, Player::count)
    }

    /// Whether it has started, has stopped launching, and has nothing left to show.
    pub fn is_complete(&self) -> bool {
        self.get().is_some_and(Player::is_complete)
    }

    /// Starts every layer again, while what shows carries on: another shot from the same gun.
    pub fn replay(&mut self) {
        self.get_mut().into_iter().for_each(Player::replay);
    }

    /// Has this frame's move leave no particles and no ribbon on the way.
    pub fn teleport(&mut self) {
        self.0.iter_mut().for_each(|running| running.teleports = true);
    }

    pub(crate) fn forget(mut world: DeferredWorld, HookContext { entity, .. }: HookContext) {
        world.get_mut::<Self>(entity).into_iter().for_each(|mut player| player.0 = None);
    }

    /// Takes up `asset`, unless it is playing that already. Returns whether it did.
    fn take_up(&mut self, id: AssetId<EffectAsset>, asset: &EffectAsset, playback: &Playback) -> bool {
        let old = self.0.as_ref().filter(|old| old.asset == id);
        // What has been stopped fades away as it was, since the moment of its stopping cannot be played again.
        if old.is_some_and(|old| old.revision == asset.revision) || (!playback.emitting && old.is_some()) {
            return false;
        }
        // An edited stream goes on from where it was. After a pause in emitting, it starts afresh.
        let predecessor = old.filter(|old| old.is_emitting).map(|old| (old.player.time(), old.player.is_complete()));
        self.0 = playback.emitting.then(|| {
            let player = asset.template.instance();
            let player = if let Some(seed) = playback.seed { player.with_seed(seed) } else { player };
            let revision = asset.revision;
            Running { player, asset: id, revision, is_emitting: true, frames: 0, teleports: false, predecessor }
        });
        true
    }
}

impl Running {
    fn apply_playback(&mut self, playback: &Playback) {
        let (player, color) = (&mut self.player, engine_color(playback.color));
        player.set_paused(playback.paused);
        player.set_time_scale(playback.speed.into());
        player.set_quality(playback.quality);
        player.set_tint(color);
        player.set_opacity(color.0[3]);
        match (std::mem::replace(&mut self.is_emitting, playback.emitting), playback.emitting) {
            (true, false) => player.stop(),
            (false, true) => player.replay(),
            _ => {}
        }
    }

    fn apply_parameters(&mut self, parameters: &EffectParameters, asset: Option<&EffectAsset>) {
        let own = asset.into_iter().flat_map(|asset| asset.template.parameters());
        for (name, value) in own.filter(|(name, _)| !parameters.contains_key(*name)) {
            // Only while it fades away as an earlier revision can it lack one of these.
            _ = self.player.set_parameter(name, value);
        }
        for (name, value) in parameters.iter() {
            if let Err(cause) = self.player.set_parameter(name, *value) {
                warn_once!("an effect's parameter was ignored: {cause}");
            }
        }
    }
}

type Controls<'a> = (Ref<'a, ParticleEffect>, Ref<'a, Playback>, Ref<'a, EffectParameters>);

pub(crate) fn prepare(mut effects: Query<(&mut EffectPlayer, Controls)>, assets: Res<Assets<EffectAsset>>) {
    for (mut player, (effect, playback, parameters)) in &mut effects {
        let may_differ = assets.is_changed() || effect.is_changed() || playback.is_changed() || player.is_added();
        if !may_differ && !parameters.is_changed() {
            continue;
        }
        let asset = assets.get(&effect.0);
        let is_new = asset.is_some_and(|asset| player.take_up(effect.id(), asset, &playback));
        let Some(running) = &mut player.0 else { continue };
        if is_new || playback.is_changed() {
            running.apply_playback(&playback);
        }
        if is_new || parameters.is_changed() {
            running.apply_parameters(&parameters, asset.filter(|_| !is_new));
        }
    }
}
