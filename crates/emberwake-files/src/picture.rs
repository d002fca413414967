//! Finding and decoding pictures.

use std::{
    fs::File,
    io::{BufRead, BufReader, Cursor, Seek, SeekFrom},
    path::{Path, PathBuf},
};

use emberwake::{Texture, limits};
use image::{ColorType, DynamicImage, ImageDecoder, ImageFormat, ImageReader};

use crate::{Cause, Error, PICTURE_EXTENSIONS, folder::with_extension};

/// The file at `path` or else, since the extension may be left out, at `path` with a picture's extension added.
/// Letter case and the form of accents do not count.
pub fn find_picture(path: impl AsRef<Path>) -> Option<PathBuf> {
    with_extension(path.as_ref(), PICTURE_EXTENSIONS)
}

/// Decodes a PNG, JPEG or WebP file, turned upright as a browser would show it.
///
/// # Errors
/// If it cannot be read or decoded, or has a side past [`limits::PICTURE_SIDE`], or does not fit in memory.
pub fn read_picture(path: impl AsRef<Path>) -> Result<Texture, Error> {
    let decoded = File::open(&path).map_err(Cause::from).and_then(|file| decode(BufReader::new(file)));
    decoded.map_err(|cause| Error::at(path.as_ref(), cause))
}

/// The same, for a file's contents.
///
/// # Errors
/// As for [`read_picture`].
pub fn decode_picture(contents: &[u8]) -> Result<Texture, Cause> {
    decode(Cursor::new(contents))
}

fn decode(mut file: impl BufRead + Seek) -> Result<Texture, Cause> {
    let undecodable = |cause: image::ImageError| Cause::Picture(cause.into());
    let length = file.seek(SeekFrom::End(0))?;
    file.rewind()?;
    let reader = ImageReader::new(file).with_guessed_format()?;
    let is_jpeg = reader.format() == Some(ImageFormat::Jpeg);
    let mut decoder = reader.into_decoder().map_err(undecodable)?;
    let (width, height) = decoder.dimensions();
    Texture::check_size([width, height])?;

    let (pixels, refusal) =
        (u64::from(width * height), |why: &str| Cause::Picture(format!("it claims {width}x{height} px, {why}").into()));
    // The JPEG decoder makes up what is missing, and a real file spends at least a bit on each 8 × 8 block.
    if is_jpeg && pixels > 512 * length {
        return Err(refusal(&format!("which its {length} bytes cannot hold")));
    }
    // The decoders abort the program when memory runs out.
    let needed = decoder.total_bytes() + if decoder.color_type() == ColorType::Rgba8 { 0 } else { 4 * pixels };
    if !limits::fits_in_memory(needed) {
        return Err(refusal(&format!("and the {} MiB of memory for that cannot be had", needed >> 20)));
    }
    let orientation = decoder.orientation().map_err(undecodable)?;
    let mut picture = DynamicImage::from_decoder(decoder).map_err(undecodable)?;
    picture.apply_orientation(orientation);
    Ok(Texture::from_rgba([picture.width(), picture.height()], picture.into_rgba8().into_raw())?)
}
