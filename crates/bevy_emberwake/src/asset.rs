//! An effect as an asset.

use std::sync::atomic::{AtomicU64, Ordering};

use bevy::{image::TextureAccessError, prelude::*};
use emberwake::{Effect, Error, Layer, Player, Texture};

/// An effect that has been checked and made ready to play. Load one from a file, or build it in code.
///
/// ```
/// use bevy::prelude::*;
/// use bevy_emberwake::{emberwake::{EmitterSettings, Layer, LayerSettings, Mode, Texture}, prelude::*};
///
/// fn spawn_sparks(mut commands: Commands, mut effects: ResMut<Assets<EffectAsset>>) -> Result {
///     let settings = EmitterSettings { image: Texture::built_in("spark"), gravity: 0.1, ..default() };
///     let layer = Layer { settings: LayerSettings::Emitter(settings), mode: Mode::Burst, ..default() };
///     commands.spawn((ParticleEffect(effects.add(EffectAsset::from_layers([layer])?)), DespawnWhenComplete));
///     Ok(())
/// }
/// ```
///
/// To change one, put another in its place with `Assets::insert`. Whatever plays it then changes too.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct EffectAsset {
    effect: Effect,
    pub(crate) template: Player,
    /// No other contents have the same.
    pub(crate) revision: u64,
}

impl EffectAsset {
    /// Checks `effect`, whose pictures and shaders must be in place.
    ///
    /// # Errors
    /// Those of [`Player::new`].
    pub fn new(effect: Effect) -> Result<Self, Error> {
        static NEXT_REVISION: AtomicU64 = AtomicU64::new(0);
        Ok(Self { template: Player::new(&effect)?, effect, revision: NEXT_REVISION.fetch_add(1, Ordering::Relaxed) })
    }

    /// An effect of these layers, the last on top.
    ///
    /// # Errors
    /// Those of [`Player::new`].
    pub fn from_layers(layers: impl IntoIterator<Item = Layer>) -> Result<Self, Error> {
        Self::new(Effect { layers: layers.into_iter().collect(), ..default() })
    }

    /// The built-in effect of this name. [`Effect::presets`] lists them.
    pub fn preset(name: &str) -> Option<Self> {
        Self::new(Effect::preset(name)?).ok()
    }

    /// Its layers and parameters.
    pub fn effect(&self) -> &Effect {
        &self.effect
    }
}

/// A copy of one of the game's images, for an effect that is built in code.
///
/// # Errors
/// If the image is too large, compressed, or kept only on the GPU.
pub fn texture_from_image(image: &Image) -> Result<Texture> {
    Texture::check_size(image.size().into())?;
    let places = (0..image.height()).flat_map(|y| (0..image.width()).map(move |x| (x, y)));
    let pixels = places.map(|(x, y)| Ok(image.get_color_at(x, y)?.to_srgba().to_u8_array()));
    let pixels: Vec<[u8; 4]> = pixels.collect::<Result<_, TextureAccessError>>()?;
    Ok(Texture::from_rgba(image.size().into(), pixels.into_flattened())?)
}
