//! Loads emberwake effects from disk, with the pictures and shaders that they name.
//!
//! ```
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("sparks.json");
//! # std::fs::write(&path, r#"{"image": "spark", "settings": {"speed": 5}}"#)?;
//! let loaded = emberwake_files::load(&path)?;
//! for warning in &loaded.warnings {
//!     eprintln!("{warning}");
//! }
//! let player = emberwake::Player::new(&loaded.effect)?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod draft;
mod folder;
mod picture;

use std::{
    fs::File,
    io::{self, Read},
    path::{Path, PathBuf},
};

pub use draft::{Draft, write_whole};
use emberwake::{Effect, Loaded, Value, limits};
pub use folder::{PICTURE_EXTENSIONS, SHADER_EXTENSIONS, path_within_folder};
pub use picture::{decode_picture, find_picture, read_picture};

/// Why a file could not be used. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("{}: {cause}", path.display())]
pub struct Error {
    /// The file.
    pub path: PathBuf,
    /// What is wrong with it.
    pub cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// It could not be read.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// Its contents were refused.
    #[error(transparent)]
    Contents(#[from] emberwake::Error),
    /// It is not a PNG, JPEG or WebP picture, or is a damaged one.
    #[error("cannot be read as a PNG, JPEG or WebP picture: {0}")]
    Picture(Box<dyn std::error::Error + Send + Sync>),
    /// It names a file outside its own folder tree.
    #[error("{key} is {name:?}, but must be a file inside the effect's own folder")]
    OutsideFolder {
        /// `image` or `shader`.
        key: &'static str,
        /// The name that it gives.
        name: String,
    },
    /// It names a picture that could not be used.
    #[error("image {name:?}: {error}")]
    NamedPicture {
        /// The name that it gives.
        name: String,
        /// What is wrong with the picture.
        error: Box<Error>,
    },
}

impl Error {
    fn at(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { path: path.into(), cause: cause.into() }
    }
}

/// Reads an effect file in any of its three forms, with its pictures and shaders.
///
/// A layer whose picture is neither beside the file nor built in is refused later, by [`emberwake::Player::new`].
///
/// # Errors
/// Those of [`read_effect`], [`load_pictures`] and [`load_shaders`].
pub fn load(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    let mut loaded = read_effect(&path)?;
    load_pictures(&mut loaded.effect, &path)?;
    load_shaders(&mut loaded.effect, path)?;
    Ok(loaded)
}

/// Reads an effect file, but none of the files that it names.
///
/// # Errors
/// If it cannot be read, or [`Effect::from_json5`] refuses it.
pub fn read_effect(path: impl AsRef<Path>) -> Result<Loaded, Error> {
    Effect::from_value(read_json5(&path)?).map_err(|cause| Error::at(path.as_ref(), cause))
}

/// Gives each layer the picture that it names, from the folder of the effect file at `path`.
///
/// # Errors
/// If a name leads outside that folder, or to a file that is not a usable picture.
pub fn load_pictures(effect: &mut Effect, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    effect.load_pictures(|name| {
        let Some(file) = picture_beside(path, name)? else {
            return Ok(None);
        };
        let named = |error| Error::at(path, Cause::NamedPicture { name: name.into(), error: Box::new(error) });
        read_picture(file).map(Some).map_err(named)
    })
}

/// Gives each layer the shader that it names, from the folder of the effect file at `path`. Call it again to reload them.
///
/// # Errors
/// If a name leads outside that folder, or to a file that does not compile. That layer keeps the shader that it had.
pub fn load_shaders(effect: &mut Effect, path: impl AsRef<Path>) -> Result<(), Error> {
    let path = path.as_ref();
    effect.layers.iter_mut().try_for_each(|layer| {
        let Some(name) = &layer.shader else { return Ok(()) };
        let Some(file) = shader_beside(path, name)? else { return Ok(()) };
        let at_fault = |cause: &emberwake::Error| {
            if matches!(cause, emberwake::Error::Shader { .. }) { file.as_path() } else { path }
        };
        layer.load_shader(read_up_to(&file, limits::SHADER_BYTES)?).map_err(|cause| Error::at(at_fault(&cause), cause))
    })
}

/// The file that the effect file at `path` means by the picture `name`, if there is one.
///
/// # Errors
/// If the name leads outside that effect's folder.
pub fn picture_beside(path: &Path, name: &str) -> Result<Option<PathBuf>, Error> {
    folder::find_beside(path, "image", name, find_picture).map_err(|cause| Error::at(path, cause))
}

/// The same, for a shader.
///
/// # Errors
/// If the name leads outside that effect's folder.
pub fn shader_beside(path: &Path, name: &str) -> Result<Option<PathBuf>, Error> {
    let found = folder::find_beside(path, "shader", name, |file| folder::with_extension(&file, SHADER_EXTENSIONS));
    found.map_err(|cause| Error::at(path, cause))
}

/// Reads a JSON5 file, within the limits of an effect file.
///
/// # Errors
/// If it cannot be read, or [`Value::from_json5`] refuses it.
pub fn read_json5(path: impl AsRef<Path>) -> Result<Value, Error> {
    Value::from_json5(read_up_to(path.as_ref(), limits::FILE_BYTES)?).map_err(|cause| Error::at(path.as_ref(), cause))
}

/// A file's bytes, as far as one past `limit`, which is enough for it to be refused.
///
/// # Errors
/// If it cannot be read.
pub fn read_up_to(path: &Path, limit: usize) -> Result<Vec<u8>, Error> {
    let mut contents = Vec::new();
    let read = File::open(path).and_then(|file| file.take((limit as u64).saturating_add(1)).read_to_end(&mut contents));
    read.map(|_| contents).map_err(|cause| Error::at(path, cause))
}

/// Runs the manual's examples as tests.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/trails.md")]
#[doc = include_str!("../../../docs/drawing.md")]
#[doc = include_str!("../../../docs/hosts.md")]
#[doc = include_str!("../../../docs/motion.md")]
#[doc = include_str!("../../../docs/composing.md")]
struct Manual;
