//! Finding and decoding pictures.

use std::path::{Path, PathBuf};

use emberwake::Texture;
use image::{DynamicImage, ImageDecoder, ImageReader};

use crate::{Cause, Error, folder::with_extension};

/// The file at `path` or else, since the extension may be left out, at `path` with a picture's extension added.
pub fn find_picture(path: impl AsRef<Path>) -> Option<PathBuf> {
    with_extension(path.as_ref(), &["png", "jpg", "jpeg", "webp", "PNG", "JPG", "JPEG", "WEBP"])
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
