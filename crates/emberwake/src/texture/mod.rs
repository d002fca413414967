//! The pictures that particles show.

mod built_in;

use std::{fmt, sync::Arc};

use crate::{Error, Value, id, limits};

/// A picture in memory, cheap to clone. Renderers upload it once, and batch emitters that share it.
///
/// ```
/// use emberwake::Texture;
///
/// let glow = Texture::built_in("glow").unwrap();
/// assert_eq!(glow.size(), [32, 32]);
///
/// let half_red = Texture::from_rgba([1, 1], vec![255, 0, 0, 128])?;
/// assert_eq!(half_red.pixels(), [[128, 0, 0, 128]]);
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone)]
pub struct Texture(Arc<Picture>);

struct Picture {
    id: u64,
    size: [u32; 2],
    premultiplied: Vec<u8>,
}

impl Texture {
    /// Takes sRGB bytes with straight alpha, as picture files hold them: four to a pixel, top row first.
    ///
    /// # Errors
    /// If a side is 0 or past [`limits::PICTURE_SIDE`], or the bytes do not fill that size.
    pub fn from_rgba(size: [u32; 2], rgba: Vec<u8>) -> Result<Self, Error> {
        Self::check_size(size)?;
        let needed = 4 * size[0] as usize * size[1] as usize;
        if rgba.len() != needed {
            let expected = format!("{needed}, four for each pixel");
            return Err(Error::invalid("the picture's byte count", &(rgba.len() as f64).into(), expected));
        }
        Ok(Self::premultiplying(size, rgba))
    }

    /// Lets a loader refuse a picture before it spends memory on decoding it.
    ///
    /// # Errors
    /// If a side is 0 or past [`limits::PICTURE_SIDE`].
    pub fn check_size(size: [u32; 2]) -> Result<(), Error> {
        if !size.iter().all(|side| (1..=limits::PICTURE_SIDE).contains(side)) {
            let given = Value::List(size.map(|side| f64::from(side).into()).into());
            return Err(Error::invalid(
                "the picture's size",
                &given,
                format!("1 to {} px a side", limits::PICTURE_SIDE),
            ));
        }
        Ok(())
    }

    fn premultiplying(size: [u32; 2], mut rgba: Vec<u8>) -> Self {
        for [colour @ .., alpha] in rgba.as_chunks_mut::<4>().0 {
            *colour = colour.map(|channel| ((u16::from(channel) * u16::from(*alpha) + 127) / 255) as u8);
        }
        Self(Arc::new(Picture { id: id::unique(), size, premultiplied: rgba }))
    }

    /// Width and height in pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        self.0.size
    }

    /// Premultiplied RGBA, top row first.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.0.premultiplied.as_chunks().0
    }

    /// Shared by this texture's clones and by no other texture: a key for a renderer's cache.
    #[inline]
    pub fn id(&self) -> u64 {
        self.0.id
    }
}

/// A texture equals only its own clones.
impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Texture({}x{})", self.0.size[0], self.0.size[1])
    }
}
