//! Effects: layers of emitters and trails, as artists save them.

mod advice;
mod layer;
mod part;
mod player;
#[cfg(feature = "text")]
mod presets;
mod read;
#[cfg(feature = "text")]
mod text;
mod write;

pub use layer::{Layer, LayerSettings};
pub use player::Player;
pub use read::Loaded;

use crate::{Entries, Error, Texture, Value, limits};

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
            settings.set_picture(picture.clone().or(settings.picture().cloned()));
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
        let total =
            self.layers.iter().filter_map(|layer| Some(u64::from(layer.settings.emitter()?.total_particles))).sum();
        if total > u64::from(limits::PARTICLES) { Err(Error::TooManyParticles(total)) } else { Ok(()) }
    }

    /// What stands before a layer's keys in a message. A lone layer may come from a file with no `layers`.
    fn path_of(&self, layer: usize) -> String {
        if self.layers.len() > 1 { format!("layers[{layer}].") } else { String::new() }
    }
}
