//! The components through which a game plays an effect.

use bevy::{platform::collections::HashMap, prelude::*};
use emberwake::Parameter;

use crate::{EffectAsset, EffectPlayer};

/// Plays an effect where its entity is, as soon as that has loaded. With another handle, it plays the other from its start.
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[component(on_remove = EffectPlayer::forget)]
#[require(Transform, Visibility, Playback, EffectParameters, EffectPlayer)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct ParticleEffect(pub Handle<EffectAsset>);

/// How one entity plays its effect. The asset is left alone.
#[derive(Component, Reflect, Clone, Debug, PartialEq)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct Playback {
    /// Turning it off ends every stream and lets every trail go, and what shows fades away. Turning it on starts every
    /// layer again. An effect that is spawned with it off waits.
    pub emitting: bool,
    /// Holds it still.
    pub paused: bool,
    /// Multiplies its time, from 0 to 1,000.
    pub speed: f32,
    /// Which time that is.
    pub clock: EffectClock,
    /// Multiplies the colour and the opacity of every layer.
    pub color: Color,
    /// Thins its births evenly, from 0 to 1, for a slower machine.
    pub quality: f32,
    /// Fixes its random draws, when it starts. With none, no two look alike.
    pub seed: Option<u64>,
}

impl Default for Playback {
    fn default() -> Self {
        let (clock, color) = (EffectClock::Virtual, Color::WHITE);
        Self { emitting: true, paused: false, speed: 1.0, clock, color, quality: 1.0, seed: None }
    }
}

/// The time that an effect plays by.
#[derive(Reflect, Clone, Copy, Debug, Default, PartialEq, Eq)]
#[reflect(Clone, Debug, Default, PartialEq)]
pub enum EffectClock {
    /// `Time<Virtual>`, which the game pauses and slows.
    #[default]
    Virtual,
    /// `Time<Real>`, for a pause menu.
    Real,
}

/// One entity's values for the `parameters` of its effect. Those that it leaves out have the effect's own.
///
/// ```
/// # use bevy::prelude::*;
/// # use bevy_emberwake::prelude::*;
/// let mut parameters = EffectParameters::default().with("team", Color::srgb(0.2, 0.5, 1.0));
/// parameters.set("throttle", 0.5);
/// ```
#[derive(Component, Reflect, Clone, Debug, Default, PartialEq, Deref, DerefMut)]
#[reflect(Component, Clone, Debug, Default, PartialEq)]
pub struct EffectParameters(pub HashMap<String, ParameterValue>);

impl EffectParameters {
    /// Sets one. A name or a kind that the effect lacks is ignored, with a warning in the log.
    pub fn set(&mut self, name: &str, value: impl Into<ParameterValue>) {
        match self.0.get_mut(name) {
            Some(known) => *known = value.into(),
            None => _ = self.0.insert(name.into(), value.into()),
        }
    }

    /// With one more set.
    #[must_use]
    pub fn with(mut self, name: &str, value: impl Into<ParameterValue>) -> Self {
        self.set(name, value);
        self
    }
}

macro_rules! parameter_values {
    ($($variant:ident($type:ty) => $convert:expr;)+) => {
        /// The value of one of an effect's parameters.
        #[derive(Reflect, Clone, Copy, Debug, PartialEq)]
        #[reflect(Clone, Debug, PartialEq)]
        pub enum ParameterValue {
            $(#[doc = concat!("From a `", stringify!($type), "`.")] $variant($type),)+
        }

        $(impl From<$type> for ParameterValue {
            fn from(value: $type) -> Self {
                Self::$variant(value)
            }
        })+

        impl From<ParameterValue> for Parameter {
            fn from(value: ParameterValue) -> Self {
                match value {
                    $(ParameterValue::$variant(value) => Self::$variant($convert(value)),)+
                }
            }
        }
    };
}

parameter_values! {
    Number(f32) => f64::from;
    Pair(Vec2) => |it: Vec2| it.as_dvec2().into();
    Triple(Vec3) => |it: Vec3| it.as_dvec3().into();
    Quadruple(Vec4) => |it: Vec4| it.as_dvec4().into();
    Color(Color) => engine_color;
}

pub(crate) fn engine_color(color: Color) -> emberwake::Color {
    // Bevy's linear white comes out a hair under 1, and any tint but white costs the engine more.
    let whole = |channel: f32| if channel > 1.0 - 2.0 * f32::EPSILON { 1.0 } else { channel.clamp(0.0, 1.0) };
    emberwake::Color(color.to_srgba().to_f32_array().map(whole))
}
