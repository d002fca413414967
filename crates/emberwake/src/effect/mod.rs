//! Effects: layers of emitters and trails, as artists save them.

mod advice;
mod census;
mod layer;
mod links;
mod part;
mod player;
#[cfg(feature = "text")]
mod presets;
mod read;
mod ribbons;
#[cfg(feature = "text")]
mod text;
mod wiring;
mod write;

pub use layer::{Layer, LayerSettings};
pub use links::{Controls, SubEmitter};
pub use player::Player;
pub use read::Loaded;

use crate::{Entries, Error, Parameter, Texture, Time, Value, limits};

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
    /// What a game may set while it plays, with the values that they start at. A layer's `controls` say what each does.
    pub parameters: Vec<(String, Parameter)>,
    /// Keys of the file that mean nothing here. They are saved again.
    pub unknown: Entries,
}

impl Effect {
    /// Asks `find` for each picture that the layers name, once a name. What it finds replaces a built-in of that name.
    ///
    /// # Errors
    /// The first that `find` returns.
    pub fn load_pictures<E>(&mut self, mut find: impl FnMut(&str) -> Result<Option<Texture>, E>) -> Result<(), E> {
        let mut found: Vec<(String, Option<Texture>)> = Vec::new();
        let mut look_up = |name: Option<&str>| {
            let Some(name) = name else { return Ok(None) };
            let known = found.iter().find(|(known, _)| known == name).map(|(_, picture)| picture.clone());
            known.map_or_else(|| find(name).inspect(|picture| found.push((name.into(), picture.clone()))), Ok)
        };
        for Layer { image, shape_image, settings, .. } in &mut self.layers {
            settings.set_picture(look_up(image.as_deref())?.or(settings.picture().cloned()));
            if let LayerSettings::Emitter(settings) = settings {
                settings.shape_image = look_up(shape_image.as_deref())?.or(settings.shape_image.take());
            }
        }
        Ok(())
    }

    /// For each layer that starts by itself: how long one of its particles or points, and all that it leads to, can last.
    /// A sub-emitter, and a trail that follows particles, has `None`.
    ///
    /// # Errors
    /// If the layers name one another wrongly, or pass a limit.
    pub fn lifespans(&self) -> Result<Vec<Option<Time>>, Error> {
        let wiring = wiring::Wiring::of(self)?;
        let of_layer = |(index, layer): (usize, &Layer)| {
            let own = layer
                .settings
                .trail()
                .map_or_else(|| wiring.lasts(self, index), |trail| Time::from_millis(trail.lifetime));
            wiring.layers[index].parent.is_none().then_some(own)
        };
        Ok(self.layers.iter().enumerate().map(of_layer).collect())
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

    /// What stands before a layer's keys in a message. A lone layer may come from a file with no `layers`.
    fn path_of(&self, layer: usize) -> String {
        if self.layers.len() > 1 { format!("layers[{layer}].") } else { String::new() }
    }
}
