//! The pictures that particles show.

mod built_in;
mod mipmaps;

use std::{
    fmt,
    sync::{Arc, OnceLock},
};

pub use mipmaps::mipmap_level;

use crate::{Error, Value, id, limits, render::Watch};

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
pub struct Texture {
    picture: Arc<Picture>,
    /// Left, top, width and height.
    region: [u16; 4],
}

struct Picture {
    id: u64,
    size: [u32; 2],
    premultiplied: Vec<u8>,
    external: Option<External>,
    /// From the second level on.
    mipmaps: OnceLock<Vec<Level>>,
}

type Level = ([u32; 2], Vec<[u8; 4]>);

/// What a game's own GPU texture holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct External {
    /// Its colours have been multiplied by its alpha.
    pub premultiplied: bool,
    /// Sampling it gives linear light, as an sRGB or float format does, and not sRGB values.
    pub linear: bool,
    /// How many mipmap levels it has, itself included.
    pub levels: u32,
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
        Self::whole(size, rgba, None)
    }

    fn whole(size: [u32; 2], premultiplied: Vec<u8>, external: Option<External>) -> Self {
        let picture = Arc::new(Picture { id: id::unique(), size, premultiplied, external, mipmaps: OnceLock::new() });
        Self { picture, region: [0, 0, size[0] as u16, size[1] as u16] }
    }

    /// A stand-in with no pixels, for a texture that a game keeps on the GPU. A GPU renderer makes these.
    ///
    /// # Errors
    /// If a side is 0 or past [`limits::PICTURE_SIDE`].
    pub fn stand_in(size: [u32; 2], external: External) -> Result<Self, Error> {
        Self::check_size(size).map(|()| Self::whole(size, Vec::new(), Some(external)))
    }

    /// What it stands in for, if it has no pixels of its own.
    #[inline]
    pub fn external(&self) -> Option<External> {
        self.picture.external
    }

    /// A part of it, such as one sprite of an atlas. Parts of one picture share a draw call, and never bleed into
    /// one another.
    ///
    /// ```
    /// let atlas = emberwake::Texture::from_rgba([4, 2], vec![255; 32])?;
    /// let right_half = atlas.part([2, 0], [2, 2])?;
    /// assert_eq!((right_half.size(), right_half.id()), ([2, 2], atlas.id()));
    /// # Ok::<(), emberwake::Error>(())
    /// ```
    ///
    /// # Errors
    /// If it is empty, or reaches outside.
    pub fn part(&self, corner: [u32; 2], size: [u32; 2]) -> Result<Self, Error> {
        let ([width, height], numbers) = (self.size(), [corner[0], corner[1], size[0], size[1]]);
        if size.contains(&0) || corner[0].saturating_add(size[0]) > width || corner[1].saturating_add(size[1]) > height
        {
            let given = Value::List(numbers.map(|number| f64::from(number).into()).into());
            return Err(Error::invalid("the part", &given, format!("a rectangle inside {width} × {height} px")));
        }
        let [left, top, width, height] = numbers.map(|number| number as u16);
        Ok(Self { picture: self.picture.clone(), region: [self.region[0] + left, self.region[1] + top, width, height] })
    }

    /// Where it lies in the whole picture: left, top, width and height in pixels.
    #[inline]
    pub fn region(&self) -> [u16; 4] {
        self.region
    }

    /// The size of the picture that it is a [part](Self::part) of, or else its own.
    #[inline]
    pub fn whole_size(&self) -> [u32; 2] {
        self.picture.size
    }

    /// Tells a renderer when it may free its copy.
    pub fn watch(&self) -> Watch {
        Watch::of(&self.picture)
    }

    #[inline]
    pub(crate) fn shares_picture_with(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.picture, &other.picture)
    }

    /// Width and height in pixels.
    #[inline]
    pub fn size(&self) -> [u32; 2] {
        [self.region[2].into(), self.region[3].into()]
    }

    /// The whole picture as premultiplied RGBA, top row first. A stand-in has none.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.picture.premultiplied.as_chunks().0
    }

    /// Shared by this texture's clones and parts, and by no other texture: a key for a renderer's cache.
    #[inline]
    pub fn id(&self) -> u64 {
        self.picture.id
    }
}

/// A texture equals only its own clones.
impl PartialEq for Texture {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.shares_picture_with(other) && self.region == other.region
    }
}

impl fmt::Debug for Texture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "Texture({}x{})", self.region[2], self.region[3])
    }
}
