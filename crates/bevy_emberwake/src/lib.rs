//! Particles and trails for Bevy, in 2D and 3D, on desktop, WebGL 2 and WebGPU.
//!
//! ```no_run
//! use bevy::prelude::*;
//! use bevy_emberwake::prelude::*;
//!
//! fn main() {
//!     App::new().add_plugins((DefaultPlugins, EmberwakePlugin)).add_systems(Startup, light_a_fire).run();
//! }
//!
//! fn light_a_fire(mut commands: Commands, assets: Res<AssetServer>) {
//!     commands.spawn(Camera2d);
//!     commands.spawn((ParticleEffect(assets.load("campfire.fx.json")), Transform::from_xyz(0.0, -100.0, 0.0)));
//! }
//! ```
//!
//! [`ParticleEffect`] plays an [`EffectAsset`]. [`Playback`] and [`EffectParameters`] control it, and observers hear of
//! [`EffectCompleted`], [`ParticleDied`] and [`ParticleHit`]. One of an effect's pixels is one world unit, unless
//! [`PixelsPerUnit`] says otherwise.
//!
//! # Features
//!
//! - `2d` and `3d` (default): drawing for `Camera2d` and for `Camera3d`. With neither, effects play unseen, as on a server.
//! - `threads` (default): shares the forces and collisions of a large emitter out over rayon's thread pool.

mod asset;
mod controls;
mod events;
mod lifetime;
mod loader;
mod play;
mod player;
#[cfg(feature = "drawing")]
mod render;
mod world;

pub use asset::{EffectAsset, texture_from_image};
use bevy::{camera::visibility::VisibilitySystems, prelude::*};
pub use controls::{EffectClock, EffectParameters, ParameterValue, ParticleEffect, Playback};
pub use emberwake;
pub use events::{EffectCompleted, ParticleDied, ParticleHit};
pub use lifetime::{DespawnWhenComplete, Linger};
pub use player::EffectPlayer;
pub use world::{PixelsPerUnit, WorldCollider, WorldContact};
#[cfg(feature = "drawing")]
pub use {emberwake_wgpu::v29::Stats, render::EffectStats};

/// What most games need.
pub mod prelude {
    pub use crate::{
        DespawnWhenComplete, EffectAsset, EffectClock, EffectCompleted, EffectParameters, EffectPlayer,
        EmberwakePlugin, EmberwakeSystems, Linger, ParticleDied, ParticleEffect, ParticleHit, PixelsPerUnit, Playback,
    };
}

/// Loads, plays and draws effects. Add it after `DefaultPlugins` or, with no renderer, after `MinimalPlugins`,
/// `TransformPlugin` and `AssetPlugin`.
#[derive(Clone, Copy, Debug, Default)]
pub struct EmberwakePlugin;

/// The plugin's systems. They run in this order in `PostUpdate`, after transforms are propagated and before visibility is
/// checked.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum EmberwakeSystems {
    /// Gives each [`EffectPlayer`] its effect, once that has loaded or whenever it changes, and applies the controls.
    Prepare,
    /// Moves and advances every effect, and triggers its events.
    Play,
}

impl Plugin for EmberwakePlugin {
    fn build(&self, app: &mut App) {
        let sets = (EmberwakeSystems::Prepare, EmberwakeSystems::Play).chain_ignore_deferred();
        app.init_asset::<EffectAsset>()
            .register_asset_loader(loader::EffectLoader)
            .init_resource::<PixelsPerUnit>()
            .register_type::<ParticleEffect>()
            .register_type::<Playback>()
            .register_type::<EffectParameters>()
            .register_type::<DespawnWhenComplete>()
            .register_type::<Linger>()
            .register_type::<PixelsPerUnit>()
            .add_observer(lifetime::linger)
            .configure_sets(
                PostUpdate,
                sets.after(TransformSystems::Propagate).before(VisibilitySystems::CheckVisibility),
            )
            .add_systems(
                PostUpdate,
                (player::prepare.in_set(EmberwakeSystems::Prepare), play::play.in_set(EmberwakeSystems::Play)),
            );
        #[cfg(feature = "drawing")]
        render::add_to(app);
    }
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../README.md")]
#[doc = include_str!("../../../docs/bevy.md")]
struct Manual;
