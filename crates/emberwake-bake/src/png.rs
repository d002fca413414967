//! PNG, still or animated.

use std::io::Write;

use anyhow::Result;
use emberwake::{Color, Texture};
use emberwake_cpu::Pixmap;

use crate::{canvas::Canvas, shot::Shot};

pub fn write(file: &mut dyn Write, shot: &Shot, canvas: &mut Canvas, animated: bool) -> Result<()> {
    let [width, height] = canvas.size();
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    if animated {
        encoder.set_deflate_compression(png::DeflateCompression::Level(2));
        encoder.set_animated(shot.frames, 0)?;
        let (numerator, denominator) = as_fraction(shot.frame_time.as_seconds());
        encoder.set_frame_delay(numerator, denominator)?;
    }
    let (mut writer, mut progress) = (encoder.write_header()?, shot.progress(shot.frames));
    shot.play(0..shot.frames, |_, frame| {
        writer.write_image_data(canvas.draw(frame)?.to_straight_alpha().as_flattened())?;
        progress.step()
    })?;
    Ok(writer.finish()?)
}

/// Writes a whole texture, such as a built-in one, as a PNG file.
///
/// # Errors
/// If it has no pixels of its own, or writing fails.
pub fn write_texture(file: &mut dyn Write, texture: &Texture) -> Result<()> {
    anyhow::ensure!(!texture.pixels().is_empty(), "the picture lives on the GPU");
    let [width, height] = texture.whole_size();
    let mut picture = Pixmap::new([width, height], Color::TRANSPARENT)?;
    picture.pixels_mut().copy_from_slice(texture.pixels());
    let mut encoder = png::Encoder::new(file, width, height);
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(picture.to_straight_alpha().as_flattened())?;
    Ok(writer.finish()?)
}

/// The simplest fraction that is all but equal to `seconds`, or else the nearest.
fn as_fraction(seconds: f64) -> (u16, u16) {
    let fractions = (1..=u16::MAX).map(|denominator| ((seconds * f64::from(denominator)).round() as u16, denominator));
    let error = |&(numerator, denominator): &(u16, u16)| {
        (f64::from(numerator) / f64::from(denominator) - seconds).abs().max(1e-8)
    };
    fractions.min_by(|a, b| error(a).total_cmp(&error(b))).unwrap_or((1, 60))
}
