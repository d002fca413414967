//! Finding and decoding pictures.

use std::path::{Component, Path, PathBuf};

use emberwake::Texture;
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::{Cause, Error};

/// The file at `path` or else, since the extension may be left out, at `path` with a picture's extension added.
pub fn find_picture(path: impl AsRef<Path>) -> Option<PathBuf> {
    let extensions = ["", "png", "jpg", "jpeg", "webp", "PNG", "JPG", "JPEG", "WEBP"];
    let mut candidates = extensions.into_iter().map(|extension| path.as_ref().with_added_extension(extension));
    candidates.find(|candidate| candidate.is_file())
}

/// Effect files come from strangers, so they may name nothing outside their own folder tree, by any route.
pub(crate) fn find_inside(folder: &Path, name: &str) -> Result<Option<PathBuf>, Cause> {
    // A file saved on Windows may have its separators.
    let relative = PathBuf::from(name.replace('\\', "/"));
    let depth = relative.components().try_fold(0_usize, |depth, part| match part {
        Component::Normal(_) => Some(depth + 1),
        Component::CurDir => Some(depth),
        Component::ParentDir => depth.checked_sub(1),
        Component::RootDir | Component::Prefix(_) => None,
    });
    match depth {
        None => Err(Cause::OutsideFolder(name.into())),
        Some(0) => Ok(None),
        Some(_) => match find_picture(folder.join(relative)) {
            Some(file) if !file.canonicalize()?.starts_with(folder.canonicalize()?) => {
                Err(Cause::OutsideFolder(name.into()))
            }
            found => Ok(found),
        },
    }
}

/// Decodes a PNG, JPEG or WebP file, turned upright as a browser would show it.
///
/// # Errors
/// If it cannot be read or decoded, or has a side past [`emberwake::limits::PICTURE_SIDE`].
pub fn read_picture(path: impl AsRef<Path>) -> Result<Texture, Error> {
    decode(path.as_ref()).map_err(|cause| Error::at(path.as_ref(), cause))
}

fn decode(path: &Path) -> Result<Texture, Cause> {
    let undecodable = |cause: image::ImageError| Cause::Picture(cause.into());
    let mut decoder = ImageReader::open(path)?.with_guessed_format()?.into_decoder().map_err(undecodable)?;
    Texture::check_size(decoder.dimensions().into())?;
    let orientation = decoder.orientation().map_err(undecodable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    picture.apply_orientation(orientation);
    Ok(Texture::from_rgba([picture.width(), picture.height()], picture.into_rgba8().into_raw())?)
}
