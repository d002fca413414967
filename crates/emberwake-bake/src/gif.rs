//! GIF. All frames share one palette, since colours that change from frame to frame flicker.

use std::{
    io::Write,
    sync::atomic::{AtomicU8, Ordering::Relaxed},
};

use anyhow::Result;
use quantette::{
    PaletteBuf, PaletteSize, Pipeline, QuantizeMethod,
    color_map::{IndexedColorMap, NearestNeighborColorMap},
    deps::palette::Srgb,
};
use rayon::prelude::*;

use crate::{canvas::Canvas, shot::Shot};

/// Frames a second. Delays are hundredths of a second, and browsers take one of less than 2 for 10.
pub const FASTEST: f64 = 50.0;
const PIXELS_SAMPLED_PER_FRAME: usize = 1 << 12;
/// Frames are compressed side by side, until they hold this many pixels.
const PIXELS_AT_ONCE: usize = 1 << 21;

pub fn write(file: &mut dyn Write, shot: &Shot, canvas: &mut Canvas) -> Result<()> {
    let palette = Palette::of(shot, canvas)?;
    let [width, height] = canvas.size().map(|side| side as u16);
    let mut encoder = gif::Encoder::new(file, width, height, palette.colors.as_flattened())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    // Rounding each frame's start, and not its length, keeps the whole in time.
    let frame_time = shot.frame_time;
    let start_of = |frame: u32| ((frame_time * frame.into()).as_seconds() * 100.0).round() as u64;
    let compress = |(number, pixels): (u32, Vec<[u8; 4]>)| {
        let indices: Vec<u8> = pixels.iter().map(|pixel| palette.index_of(*pixel)).collect();
        let mut frame = gif::Frame::from_indexed_pixels(width, height, indices, palette.is_clear.then_some(BACKGROUND));
        frame.delay = (start_of(number + 1) - start_of(number)).max(2) as u16;
        frame.dispose = gif::DisposalMethod::Background;
        frame.make_lzw_pre_encoded();
        frame
    };
    let (mut waiting, mut progress) = (Vec::new(), shot.progress(shot.frames));
    shot.play(0..shot.frames, |number, frame| {
        waiting.push((number, canvas.draw(frame)?.to_straight_alpha()));
        if waiting.len() * waiting[0].1.len() >= PIXELS_AT_ONCE || number + 1 == shot.frames {
            for frame in waiting.par_drain(..).map(compress).collect::<Vec<_>>() {
                encoder.write_lzw_pre_encoded_frame(&frame)?;
                progress.step()?;
            }
        }
        anyhow::Ok(())
    })?;
    encoder.into_inner()?;
    Ok(())
}

/// The palette's first colour is exactly the background's, or clear if the background is.
const BACKGROUND: u8 = 0;

struct Palette {
    colors: Vec<[u8; 3]>,
    is_clear: bool,
    nearest: NearestNeighborColorMap<Srgb<u8>, u8, 3>,
    /// For each 24-bit colour met so far, its index plus 1.
    known: Vec<AtomicU8>,
}

impl Palette {
    fn of(shot: &Shot, canvas: &mut Canvas) -> Result<Self> {
        let [red, green, blue, alpha] = canvas.background.0.map(|channel| (channel * 255.0).round() as u8);
        let is_clear = alpha < 128;
        let mut samples = vec![Srgb::new(red, green, blue)];
        shot.play(shot.survey.iter().copied(), |_, frame| {
            let mut lit = canvas.draw(frame)?.to_straight_alpha();
            lit.retain(|pixel| pixel[3] >= 128 && *pixel != [red, green, blue, alpha]);
            let sampled = lit.iter().step_by((lit.len() / PIXELS_SAMPLED_PER_FRAME) | 1);
            samples.extend(sampled.map(|&[red, green, blue, _]| Srgb::new(red, green, blue)));
            anyhow::Ok(())
        })?;

        let pipeline =
            Pipeline::new().palette_size(PaletteSize::try_from(254_u16)?).quantize_method(QuantizeMethod::kmeans());
        let mut colors = vec![samples[0]];
        colors.extend(pipeline.input_slice(&samples)?.output_srgb8_palette());
        let visible = PaletteBuf::try_from(colors[usize::from(is_clear)..].to_vec())
            .map_err(|_| anyhow::anyhow!("no palette was found"))?;
        Ok(Self {
            colors: colors.into_iter().map(Into::into).collect(),
            is_clear,
            nearest: NearestNeighborColorMap::new(visible),
            known: std::iter::repeat_with(AtomicU8::default).take(1 << 24).collect(),
        })
    }

    fn index_of(&self, [red, green, blue, alpha]: [u8; 4]) -> u8 {
        if alpha < 128 {
            return BACKGROUND;
        }
        let known = &self.known[u32::from_le_bytes([red, green, blue, 0]) as usize];
        known.load(Relaxed).checked_sub(1).unwrap_or_else(|| {
            let index = self.nearest.palette_index(&Srgb::new(red, green, blue)) + u8::from(self.is_clear);
            known.store(index + 1, Relaxed);
            index
        })
    }
}
