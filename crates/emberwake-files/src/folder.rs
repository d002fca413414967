//! Finding the files that an effect names.

use std::path::{Component, Path, PathBuf};

use crate::Cause;

/// Effect files come from strangers, so they may name nothing outside their own folder tree, by any route.
pub(crate) fn find_beside(
    effect: &Path,
    key: &'static str,
    name: &str,
    find: impl FnOnce(PathBuf) -> Option<PathBuf>,
) -> Result<Option<PathBuf>, Cause> {
    let folder = effect.parent().filter(|folder| !folder.as_os_str().is_empty()).unwrap_or(Path::new("."));
    // A file saved on Windows may have its separators.
    let relative = PathBuf::from(name.replace('\\', "/"));
    let depth = relative.components().try_fold(0_usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    let outside = || Cause::OutsideFolder { key, name: name.into() };
    match depth.ok_or_else(outside)? {
        0 => Ok(None),
        _ => match find(folder.join(relative)) {
            Some(file) if !file.canonicalize()?.starts_with(folder.canonicalize()?) => Err(outside()),
            found => Ok(found),
        },
    }
}

/// The file at `path` or else, since the extension may be left out, at `path` with one of these added.
pub(crate) fn with_extension(path: &Path, extensions: &[&str]) -> Option<PathBuf> {
    [""].iter().chain(extensions).map(|extension| path.with_added_extension(extension)).find(|file| file.is_file())
}
