//! Colours, as CSS spells them.

use std::{fmt, str::FromStr};

use crate::Error;

/// An sRGB colour with straight alpha. Each channel runs from 0 to 1.
///
/// ```
/// use emberwake::Color;
///
/// assert_eq!("orange".parse::<Color>()?, Color::hex(0xffa500));
/// assert_eq!("rgb(255 0 0 / 20%)".parse::<Color>()?.to_string(), "#ff000033");
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Color(pub [f32; 4]);

impl Color {
    /// Opaque white, the tint that changes nothing.
    pub const WHITE: Self = Self([1.0; 4]);
    /// Opaque black.
    pub const BLACK: Self = Self([0.0, 0.0, 0.0, 1.0]);
    /// No colour at all.
    pub const TRANSPARENT: Self = Self([0.0; 4]);

    pub(crate) const EXPECTED: &str = r##"a CSS colour such as "#ff8800" or "orange""##;

    /// The opaque colour `0xRRGGBB`.
    pub const fn hex(rgb: u32) -> Self {
        let [_, red, green, blue] = rgb.to_be_bytes();
        Self([red as f32 / 255.0, green as f32 / 255.0, blue as f32 / 255.0, 1.0])
    }

    /// Kept within 0 to 1, or for NaN the colour that it was to replace.
    pub(crate) fn sane_or(self, otherwise: Self) -> Self {
        if self.0.iter().any(|channel| channel.is_nan()) {
            otherwise
        } else {
            Self(self.0.map(|channel| channel.clamp(0.0, 1.0)))
        }
    }

    pub(crate) fn times(self, other: Self) -> Self {
        Self(std::array::from_fn(|channel| self.0[channel] * other.0[channel]))
    }

    /// Red, green and blue multiplied by alpha, then alpha, as bytes.
    pub fn premultiplied_bytes(self) -> [u8; 4] {
        let [red, green, blue, alpha] = self.0;
        [red * alpha, green * alpha, blue * alpha, alpha].map(to_byte)
    }
}

/// The mix at `place` among `count` colours, which lie at 0, 1, 2…
#[inline]
pub(crate) fn mixed(color: impl Fn(usize) -> [f32; 4], count: usize, place: f32) -> [f32; 4] {
    let [from, to] = [0, 1].map(|step| color((place as usize + step).min(count - 1)));
    std::array::from_fn(|channel| from[channel] + (to[channel] - from[channel]) * place.fract())
}

/// An opacity kept within 0 to 1, or for NaN the one it was to replace.
pub(crate) fn unit_or(number: f32, otherwise: f32) -> f32 {
    if number.is_nan() { otherwise } else { number.clamp(0.0, 1.0) }
}

/// The factor on sRGB values that looks like `emission` times the light, for a target that does not hold linear light.
#[inline]
pub fn gain(emission: f32) -> f32 {
    if emission == 1.0 { 1.0 } else { libm::powf(emission, 1.0 / 2.2) }
}

fn to_byte(channel: f32) -> u8 {
    (channel * 255.0 + 0.5) as u8
}

/// Gives a channel that is a whole number of 255ths the same bits, however it was spelled.
fn snapped(channel: f32) -> f32 {
    let byte = f32::from(to_byte(channel)) / 255.0;
    if (byte - channel).abs() < 1e-6 { byte } else { channel }
}

impl FromStr for Color {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let refusal = || Error::invalid("colour", &text.into(), Self::EXPECTED);
        // CSS spells each grey both ways, and the parser only one.
        let spelling = text.trim().to_ascii_lowercase().replace("grey", "gray");
        let channels = color::parse_color(&spelling).map_err(|_| refusal())?.to_alpha_color::<color::Srgb>();
        if channels.components.iter().any(|channel| channel.is_nan()) {
            return Err(refusal());
        }
        Ok(Self(channels.components.map(|channel| snapped(channel.clamp(0.0, 1.0)))))
    }
}

impl fmt::Display for Color {
    /// Hexadecimal where that loses nothing. With a channel outside 0 to 1 it is no CSS, so settings refuse it.
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let bytes = self.0.map(to_byte);
        if bytes.map(|byte| f32::from(byte) / 255.0) != self.0 {
            let [red, green, blue, alpha] = self.0;
            let remark = if self.sane_or(Self::BLACK) == *self { "" } else { " with a channel outside 0 to 1" };
            return write!(out, "color(srgb {red} {green} {blue} / {alpha}){remark}");
        }
        let written = if bytes[3] == 255 { &bytes[..3] } else { &bytes };
        write!(out, "#")?;
        written.iter().try_for_each(|byte| write!(out, "{byte:02x}"))
    }
}
