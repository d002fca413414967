//! Finding the files that an effect names.

use std::{
    ffi::OsStr,
    path::{Component, Path, PathBuf},
};

use unicode_normalization::UnicodeNormalization;

use crate::Cause;

/// What a picture's name may leave out, in the order in which they are tried.
pub const PICTURE_EXTENSIONS: &[&str] = &["png", "jpg", "jpeg", "webp"];
/// The same, for a shader.
pub const SHADER_EXTENSIONS: &[&str] = &["wgsl"];

pub(crate) fn folder_of(file: &Path) -> &Path {
    file.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."))
}

/// Effect files come from strangers, so they may name nothing outside their own folder tree, by any route.
pub(crate) fn find_beside(
    effect: &Path,
    key: &'static str,
    name: &str,
    find: impl FnOnce(PathBuf) -> Option<PathBuf>,
) -> Result<Option<PathBuf>, Cause> {
    // A path is followed one part at a time, and no system takes a longer one.
    if name.len() > 4096 {
        return Ok(None);
    }
    let folder = folder_of(effect);
    let Some(relative) = path_within_folder(key, name)? else { return Ok(None) };
    match find(folder.join(relative)) {
        Some(file) if !file.canonicalize()?.starts_with(folder.canonicalize()?) => {
            Err(Cause::OutsideFolder { key, name: name.into() })
        }
        found => Ok(found),
    }
}

/// The way from an effect's folder to what its `key` names, unless that is the folder itself. It looks at no disk.
///
/// # Errors
/// If the name leads outside the folder.
pub fn path_within_folder(key: &'static str, name: &str) -> Result<Option<PathBuf>, Cause> {
    let mut path = PathBuf::new();
    // A file saved on Windows may have its separators.
    for part in Path::new(&name.replace('\\', "/")).components() {
        match part {
            Component::Normal(part) => path.push(part),
            Component::CurDir => {}
            Component::ParentDir if path.pop() => {}
            _ => return Err(Cause::OutsideFolder { key, name: name.into() }),
        }
    }
    Ok(path.file_name().is_some().then_some(path))
}

/// The file at `path` or else, since the extension may be left out, at `path` with one of these added.
pub(crate) fn with_extension(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    let paths = || [""].iter().chain(extensions).map(|extension| path.with_added_extension(extension));
    paths().chain(paths().filter_map(|path| as_spelled_on_disk(&path))).find(|file| file.is_file())
}

/// Windows and macOS ignore letter case, and macOS stores an accent apart from its letter. What was made on either must
/// load everywhere.
fn as_spelled_on_disk(path: &Path) -> Option<PathBuf> {
    if path.exists() {
        return Some(path.into());
    }
    let plain = |name: &OsStr| name.to_string_lossy().to_lowercase().nfd().collect::<String>();
    let wanted = plain(path.file_name()?);
    let entries = as_spelled_on_disk(folder_of(path))?.read_dir().ok()?.flatten();
    entries.filter(|entry| plain(&entry.file_name()) == wanted).map(|entry| entry.path()).min()
}
