//! Effects: layers of emitters, as artists save them.

mod advice;
mod player;
#[cfg(feature = "text")]
mod presets;
mod read;
#[cfg(feature = "text")]
mod text;
mod write;

pub use player::Player;
pub use read::Loaded;

use crate::{
    EmitterSettings, Entries, Error, Mode, Texture, Transform, Value, limits,
    settings::{SIGNED, declare_settings},
};

const FORMAT: &str = "emberwake-effect";
const MELONJS_FORMAT: &str = "melonjs-particle-effect";
const VERSION: f64 = 1.0;

/// An effect as plain data: what a file holds. A [`Player`] plays it.
///
/// ```
/// use emberwake::{Effect, Loaded, Player};
///
/// let Loaded { effect, warnings } = Effect::from_json5("{mode: 'burst', image: 'star', settings: {sped: 3}}")?;
/// assert_eq!(warnings[0].to_string(), "settings.sped: unknown key, which is kept; did you mean `speed`?");
///
/// let mut player = Player::new(&effect)?;
/// player.update(0.5);
/// assert_eq!(player.count(), 50);
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Effect {
    /// Later layers are drawn on top.
    pub layers: Vec<Layer>,
    /// Keys of the file that mean nothing here. They are saved again.
    pub unknown: Entries,
}

declare_settings! {
    /// One emitter of an effect, with its place and its timing.
    pub struct Layer {
        /// The emitter's settings.
        settings: EmitterSettings = EmitterSettings::default(),
        /// Keys of the layer that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        /// The same, for its settings.
        unknown_settings: Entries = Entries::new(),
        ;
        /// What its author calls it.
        name as "name": Option<String> = None;
        /// A picture beside the effect file, or else a built-in one. Without it, particles are squares.
        image as "image": Option<String> = None;
        /// Whether it streams, or bursts once.
        mode as "mode": Mode = Mode::Stream;
        /// How long after the effect's start it starts.
        delay as "delay": f64 = 0.0, "ms", 0.0..=limits::LIFE_MS;
        /// Its place within the effect. z may be left out.
        offset as "offset": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// Its clockwise turn within the effect.
        rotation as "rotation": f64 = 0.0, "rad", SIGNED;
        /// Its scale within the effect. One number stands for all three.
        scale as "scale": [f64; 3] = [1.0; 3], "", SIGNED;
    }
}

impl Layer {
    fn transform(&self) -> Transform {
        let [offset, scale] = [self.offset, self.scale].map(|axes| axes.map(|number| number as f32));
        Transform::at(offset).turned(self.rotation as f32).scaled(scale)
    }

    fn missing_picture(&self) -> Option<Error> {
        let name = self.image.as_deref().filter(|_| self.settings.image.is_none())?;
        let built_in = Texture::built_in_names().collect::<Vec<_>>().join(", ");
        Some(Error::invalid("image", &name.into(), format!("a picture beside the effect file, or one of {built_in}")))
    }
}

impl Effect {
    /// Asks `find` for each picture that the layers name, once a name. What it finds replaces a built-in of that name.
    ///
    /// # Errors
    /// The first that `find` returns.
    pub fn load_pictures<E>(&mut self, mut find: impl FnMut(&str) -> Result<Option<Texture>, E>) -> Result<(), E> {
        let mut found: Vec<(&str, Option<Texture>)> = Vec::new();
        for Layer { image, settings, .. } in &mut self.layers {
            let Some(name) = image.as_deref() else { continue };
            let known = found.iter().find(|(known, _)| *known == name).map(|(_, picture)| picture.clone());
            let picture = known.map_or_else(|| find(name), Ok)?;
            settings.image = picture.clone().or(settings.image.take());
            found.push((name, picture));
        }
        Ok(())
    }

    /// Whether any of it leaves the plane, so that a perspective camera suits it.
    pub fn is_3d(&self) -> bool {
        self.layers.iter().any(|layer| layer.settings.is_3d())
    }

    fn check_layer_count(count: usize) -> Result<(), Error> {
        if count <= limits::LAYERS {
            return Ok(());
        }
        Err(Error::invalid("the number of layers", &Value::Number(count as f64), format!("at most {}", limits::LAYERS)))
    }

    fn check_particle_count(&self) -> Result<(), Error> {
        let total = self.layers.iter().map(|layer| u64::from(layer.settings.total_particles)).sum();
        if total > u64::from(limits::PARTICLES) { Err(Error::TooManyParticles(total)) } else { Ok(()) }
    }

    /// What stands before a layer's keys in a message. A lone layer may come from a file with no `layers`.
    fn path_of(&self, layer: usize) -> String {
        if self.layers.len() > 1 { format!("layers[{layer}].") } else { String::new() }
    }
}
