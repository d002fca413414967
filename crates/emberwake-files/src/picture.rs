//! Finding and decoding pictures.

use std::{
    io::{BufRead, Cursor, Seek},
    path::{Path, PathBuf},
};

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
    let decoded = ImageReader::open(&path).map_err(Cause::from).and_then(decode);
    decoded.map_err(|cause| Error::at(path.as_ref(), cause))
}

/// The same, for a file's contents.
///
/// # Errors
/// As for [`read_picture`].
pub fn decode_picture(contents: &[u8]) -> Result<Texture, Cause> {
    decode(ImageReader::new(Cursor::new(contents)))
}

fn decode(reader: ImageReader<impl BufRead + Seek>) -> Result<Texture, Cause> {
    let undecodable = |cause: image::ImageError| Cause::Picture(cause.into());
    let mut decoder = reader.with_guessed_format()?.into_decoder().map_err(undecodable)?;
    Texture::check_size(decoder.dimensions().into())?;
    let orientation = decoder.orientation().map_err(undecodable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    picture.apply_orientation(orientation);
    Ok(Texture::from_rgba([picture.width(), picture.height()], picture.into_rgba8().into_raw())?)
}
