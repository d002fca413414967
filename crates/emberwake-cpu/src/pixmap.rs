//! The picture that is drawn into.

use emberwake::{Color, Error, Texture};

/// Premultiplied sRGB pixels, top row first.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Pixmap {
    size: [u32; 2],
    pub(crate) words: Vec<u32>,
}

impl Pixmap {
    /// A picture of this width and height, filled with `background`.
    ///
    /// # Errors
    /// If a side is 0 or past [`emberwake::limits::PICTURE_SIDE`].
    pub fn new(size: [u32; 2], background: Color) -> Result<Self, Error> {
        Texture::check_size(size)?;
        Ok(Self { size, words: vec![word(background); size[0] as usize * size[1] as usize] })
    }

    pub(crate) fn restart(&mut self, size: [u32; 2]) {
        self.size = size;
        self.words.clear();
        self.words.resize(size[0] as usize * size[1] as usize, 0);
    }

    /// Width and height in pixels.
    pub fn size(&self) -> [u32; 2] {
        self.size
    }

    /// Paints every pixel over.
    pub fn fill(&mut self, color: Color) {
        self.words.fill(word(color));
    }

    /// Premultiplied red, green, blue and alpha.
    pub fn pixels(&self) -> &[[u8; 4]] {
        bytemuck::cast_slice(&self.words)
    }

    /// The same, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// The pixels with straight alpha, as picture files hold them.
    pub fn to_straight_alpha(&self) -> Vec<[u8; 4]> {
        let straighten = |&[red, green, blue, alpha]: &[u8; 4]| {
            if alpha == 0 || alpha == 255 {
                return [red, green, blue, alpha];
            }
            let divide =
                |channel: u8| ((u32::from(channel) * 255 + u32::from(alpha) / 2) / u32::from(alpha)).min(255) as u8;
            [divide(red), divide(green), divide(blue), alpha]
        };
        self.pixels().iter().map(straighten).collect()
    }
}

/// One clear pixel.
impl Default for Pixmap {
    fn default() -> Self {
        Self { size: [1; 2], words: vec![0] }
    }
}

fn word(color: Color) -> u32 {
    u32::from_ne_bytes(color.premultiplied_bytes())
}
