//! The user's pictures and shaders. Each is held in memory, so that it can go wherever the effect goes.

use std::{
    collections::BTreeMap,
    path::{Path, PathBuf},
    sync::Arc,
};

use emberwake::{Effect, Layer, Texture, limits};

use super::work::numbered;

/// The most that is read of a picture's file.
pub const PICTURE_BYTES: usize = 256 << 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sort {
    Picture,
    Shader,
}

impl Sort {
    pub fn of_file(name: &str) -> Option<Self> {
        match Path::new(name).extension()?.to_ascii_lowercase().to_str()? {
            extension if emberwake_files::PICTURE_EXTENSIONS.contains(&extension) => Some(Self::Picture),
            extension if emberwake_files::SHADER_EXTENSIONS.contains(&extension) => Some(Self::Shader),
            _ => None,
        }
    }

    /// The file that an effect saved at `effect` would mean by `name`.
    pub fn find(self, effect: &Path, name: &str) -> Result<Option<PathBuf>, emberwake_files::Error> {
        match self {
            Self::Picture => emberwake_files::picture_beside(effect, name),
            Self::Shader => emberwake_files::shader_beside(effect, name),
        }
    }

    fn read(self, file: &Path) -> Result<Vec<u8>, String> {
        let limit = if self == Self::Picture { PICTURE_BYTES } else { limits::SHADER_BYTES };
        emberwake_files::read_up_to(file, limit).map_err(|error| error.to_string())
    }
}

#[derive(Clone, Debug)]
pub struct Asset {
    pub bytes: Arc<[u8]>,
    /// If it is a picture.
    pub picture: Option<Texture>,
    /// The file that it follows.
    pub source: Option<PathBuf>,
}

impl Asset {
    pub fn new(sort: Sort, bytes: Vec<u8>, source: Option<PathBuf>) -> Result<Self, String> {
        let picture = (sort == Sort::Picture).then(|| emberwake_files::decode_picture(&bytes));
        Ok(Self { picture: picture.transpose().map_err(|cause| cause.to_string())?, bytes: bytes.into(), source })
    }

    /// The name of a file that an effect finds by `name`.
    pub fn file_name(&self, name: &str) -> String {
        let extension = match (&self.picture, &*self.bytes) {
            (None, _) => "wgsl",
            (_, [0xff, 0xd8, ..]) => "jpg",
            (_, [b'R', b'I', b'F', b'F', ..]) => "webp",
            _ => "png",
        };
        if Sort::of_file(name).is_some() { name.into() } else { format!("{name}.{extension}") }
    }

    fn is_in(&self, sort: Sort, file: &Path) -> bool {
        sort.read(file).is_ok_and(|bytes| *bytes == *self.bytes)
    }
}

#[derive(Clone, Debug, Default)]
pub struct Assets {
    held: BTreeMap<(Sort, String), Asset>,
    /// Why a file could not be read, the last time that it was tried.
    faults: BTreeMap<(Sort, String), String>,
}

impl Assets {
    pub fn get(&self, sort: Sort, name: &str) -> Option<&Asset> {
        self.held.get(&(sort, name.into()))
    }

    pub fn fault(&self, sort: Sort, name: &str) -> Option<&str> {
        self.faults.get(&(sort, name.into())).map(String::as_str)
    }

    /// The user's picture of this name, or else the built-in one.
    pub fn picture(&self, name: &str) -> Option<Texture> {
        self.get(Sort::Picture, name).and_then(|asset| asset.picture.clone()).or_else(|| Texture::built_in(name))
    }

    pub fn names(&self, sort: Sort) -> impl Iterator<Item = &str> {
        self.held.keys().filter(move |(known, _)| *known == sort).map(|(_, name)| name.as_str())
    }

    pub fn sources(&self) -> impl Iterator<Item = &Path> {
        self.held.values().filter_map(|asset| asset.source.as_deref())
    }

    /// Those that an effect names.
    pub fn used_by(&self, effect: &Effect) -> impl Iterator<Item = (Sort, String, &Asset)> {
        named_in(effect).into_iter().filter_map(|key| self.held.get(&key).map(|asset| (key.0, key.1, asset)))
    }

    pub fn put(&mut self, sort: Sort, name: &str, asset: Asset) {
        self.faults.remove(&(sort, name.into()));
        self.held.insert((sort, name.into()), asset);
    }

    /// Reads again what the effect saved at `path` names, and returns whether any of that has changed.
    pub fn refresh(&mut self, effect: &Effect, path: Option<&Path>) -> bool {
        let (mut has_changed, old_faults) = (false, std::mem::take(&mut self.faults));
        for (sort, name) in named_in(effect) {
            match self.read_if_changed(sort, &name, path) {
                Ok(None) => {}
                Ok(Some(asset)) => {
                    self.put(sort, &name, asset);
                    has_changed = true;
                }
                Err(fault) => _ = self.faults.insert((sort, name), fault),
            }
        }
        has_changed || old_faults != self.faults
    }

    fn read_if_changed(&self, sort: Sort, name: &str, path: Option<&Path>) -> Result<Option<Asset>, String> {
        let (held, beside) = (self.get(sort, name), path.map(|path| sort.find(path, name)));
        let file = match (held, beside) {
            (Some(held), _) => held.source.clone().filter(|file| file.is_file()),
            (None, beside) => beside.transpose().map_err(|error| error.cause.to_string())?.flatten(),
        };
        let Some(file) = file else { return Ok(None) };
        let bytes = sort.read(&file)?;
        if held.is_some_and(|held| *held.bytes == *bytes) {
            return Ok(None);
        }
        Asset::new(sort, bytes, Some(file.clone())).map(Some).map_err(|cause| format!("{}: {cause}", file.display()))
    }

    /// Takes a file in, for the effect saved at `path`, and returns a name for it that means nothing else.
    pub fn adopt(&mut self, sort: Sort, wanted: &str, asset: Asset, path: Option<&Path>) -> String {
        let is_free = |name: &str| match (self.get(sort, name), path.map(|path| sort.find(path, name))) {
            (Some(held), _) => held.bytes == asset.bytes,
            (_, Some(Ok(Some(file)))) => asset.is_in(sort, &file),
            (_, Some(Err(_))) => false,
            _ => sort == Sort::Shader || Texture::built_in(name).is_none(),
        };
        let inside = path.zip(asset.source.as_deref()).and_then(|(path, source)| name_within(path, source));
        let name = inside.filter(|name| is_free(name)).unwrap_or_else(|| numbered(&plain_stem(wanted), "-", is_free));
        if self.get(sort, &name).is_none_or(|held| held.source.is_none()) {
            self.put(sort, &name, asset);
        }
        name
    }

    /// Copies what the effect needs into the folder of `path`, replacing nothing. Where a name is taken by another file,
    /// the effect is given a new one. Returns the files that were made.
    pub fn settle_beside(&mut self, effect: &mut Effect, path: &Path) -> Result<Vec<String>, String> {
        let used: Vec<_> = self.used_by(effect).map(|(sort, name, asset)| (sort, name, asset.clone())).collect();
        let mut made = Vec::new();
        for (sort, old, asset) in used {
            let is_free = |name: &str| {
                let is_other = self.get(sort, name).is_some_and(|held| held.bytes != asset.bytes);
                match sort.find(path, name) {
                    Ok(Some(file)) => !is_other && asset.is_in(sort, &file),
                    Ok(None) => {
                        let is_plain = !name.contains(['/', '\\']) && !name.starts_with('.');
                        !is_other && is_plain && path.with_file_name(asset.file_name(name)).symlink_metadata().is_err()
                    }
                    Err(_) => false,
                }
            };
            let name = if is_free(&old) { old.clone() } else { numbered(&plain_stem(&old), "-", is_free) };
            let file = match sort.find(path, &name).map_err(|error| error.to_string())? {
                Some(file) => file,
                None => {
                    let file = path.with_file_name(asset.file_name(&name));
                    emberwake_files::write_whole(&file, &asset.bytes).map_err(|cause| cause.to_string())?;
                    made.push(asset.file_name(&name));
                    file
                }
            };
            rename_in(effect, sort, &old, &name);
            self.put(sort, &name, Asset { source: Some(file), ..asset });
        }
        Ok(made)
    }
}

fn slots(layer: &mut Layer) -> [(Sort, &mut Option<String>); 3] {
    [(Sort::Picture, &mut layer.image), (Sort::Picture, &mut layer.shape_image), (Sort::Shader, &mut layer.shader)]
}

/// Each name of a picture or a shader in an effect, once.
pub fn named_in(effect: &Effect) -> Vec<(Sort, String)> {
    let of_layer = |layer: &Layer| {
        [(Sort::Picture, &layer.image), (Sort::Picture, &layer.shape_image), (Sort::Shader, &layer.shader)]
            .map(|(sort, name)| Some((sort, name.clone()?)))
    };
    let mut names: Vec<_> = effect.layers.iter().flat_map(of_layer).flatten().collect();
    names.sort();
    names.dedup();
    names
}

pub fn rename_in(effect: &mut Effect, sort: Sort, old: &str, new: &str) {
    for (_, name) in effect.layers.iter_mut().flat_map(slots).filter(|(known, _)| *known == sort) {
        name.iter_mut().filter(|name| *name == old).for_each(|name| *name = new.into());
    }
}

/// A file's name without its folder or extension, and with nothing that a file system would mind.
pub fn plain_stem(name: &str) -> String {
    let name = name.rsplit(['/', '\\']).next().unwrap_or(name);
    let stem = name.rsplit_once('.').filter(|_| Sort::of_file(name).is_some()).map_or(name, |(stem, _)| stem);
    let is_allowed = |letter: &char| !letter.is_control() && !r#"<>:"|?*"#.contains(*letter);
    let plain: String = stem.trim_start_matches('.').chars().filter(is_allowed).take(80).collect();
    if plain.is_empty() { "picture".into() } else { plain }
}

/// How an effect names a file in its own folder tree.
fn name_within(effect: &Path, file: &Path) -> Option<String> {
    let (folder, file) = (effect.parent()?.canonicalize().ok()?, file.canonicalize().ok()?);
    Some(file.strip_prefix(folder).ok()?.with_extension("").to_str()?.replace('\\', "/"))
}
