//! A sprite sheet: an animation's frames, trimmed and packed into one PNG, and an atlas that says where each is.

mod atlas;
mod cells;
mod limit;
mod matte;
mod packing;
mod rect;
mod straight;

use std::io::{Read, Seek, Write};

use anyhow::Result;
pub use atlas::is_atlas;
use atlas::{Atlas, Frame};
use cells::Cells;
use emberwake::Color;
use matte::{Cutout, Matte};
use packing::Packing;
use rect::Rect;

use crate::{Observer, Options, framing, shot::Shot};

/// Each frame's rectangle on the camera's picture, and the number of its cell.
type Frames = Vec<(Rect, usize)>;

/// A sprite sheet that has been drawn and packed, and is ready to be written.
pub struct Sheet<'a, S> {
    cells: Cells<S>,
    packing: Packing,
    atlas: Atlas,
    observer: &'a dyn Observer,
}

impl<S: Read + Write + Seek> Sheet<'_, S> {
    /// Writes the PNG.
    ///
    /// # Errors
    /// If writing fails, or the observer cancels.
    pub fn write_picture(&mut self, file: &mut dyn Write) -> Result<()> {
        self.cells.write_png(file, &self.packing, self.observer)
    }

    /// Writes the JSON that says where each frame is, in the picture of this file name.
    ///
    /// # Errors
    /// If writing fails.
    pub fn write_atlas(&self, file: &mut dyn Write, image: &str) -> Result<()> {
        self.atlas.write(file, image)
    }
}

pub fn bake<'a, S: Read + Write + Seek>(shot: &Shot, scratch: S, observer: &'a dyn Observer) -> Result<Sheet<'a, S>> {
    let Options { size, scale, background, renderer, .. } = shot.job.options;
    let scale = scale.unwrap_or(1.0);
    let camera = match size {
        Some(size) => shot.job.viewpoint.centred(size),
        None => framing::survey_camera(shot),
    };
    let (mut matte, mut cells) = (Matte::new(renderer, camera, scale)?, Cells::new(scratch));
    let is_clear = background.premultiplied_bytes()[3] == 0;
    limit::check_forecast(shot, &mut matte, !is_clear, size)?;
    let (source, frames) = if is_clear {
        trimmed_frames(shot, &mut matte, &mut cells, size)?
    } else {
        whole_frames(shot, &mut matte, &mut cells, size, background)?
    };

    let packing = Packing::of(&cells.sizes);
    limit::check_side(packing.longer_side())?;
    limit::warn_if_large(shot, packing.size);
    let frame = |(rect, cell): (Rect, usize)| Frame {
        rect,
        corner: packing.corners[cell].map(|place| place + straight::PADDING),
    };
    let atlas = Atlas {
        size: packing.size,
        scale,
        frame_time: shot.frame_time,
        loops: shot.loops,
        source,
        origin: matte.origin(),
        frames: frames.into_iter().map(frame).collect(),
    };
    Ok(Sheet { cells, packing, atlas, observer })
}

fn trimmed_frames(
    shot: &Shot,
    matte: &mut Matte,
    cells: &mut Cells<impl Read + Write + Seek>,
    size: Option<[u32; 2]>,
) -> Result<(Rect, Frames)> {
    let shown = trim_each(shot, matte, |cutout| Ok((cutout.rect, cells.add(&cutout)?)))?;
    let source = source_rect(shot, shown.iter().flatten().map(|(rect, _)| *rect), matte, size);
    // Engines divide by a frame's size, so an empty one is a clear pixel.
    let blank = Cutout { rect: Rect { size: [1; 2], ..source }, pixels: vec![[0; 4]] };
    let frames = shown.into_iter().map(|frame| frame.map_or_else(|| Ok((blank.rect, cells.add(&blank)?)), Ok));
    Ok((source, frames.collect::<Result<_>>()?))
}

/// A background fills every frame to the same edges, which are known only once all have been measured.
fn whole_frames(
    shot: &Shot,
    matte: &mut Matte,
    cells: &mut Cells<impl Read + Write + Seek>,
    size: Option<[u32; 2]>,
    background: Color,
) -> Result<(Rect, Frames)> {
    let shown = trim_each(shot, matte, |cutout| Ok(cutout.rect))?;
    let source = source_rect(shot, shown.iter().flatten().copied(), matte, size);
    limit::check_side(source.longer_side())?;
    let (mut frames, mut progress) = (Vec::new(), shot.progress(shown.len() as u32));
    shot.play(0..shown.len() as u32, |_, frame| {
        frames.push((source, cells.add(&matte.draw(frame, source, background)?)?));
        progress.step()
    })?;
    Ok((source, frames))
}

/// An untrimmed frame: the size asked for, or else all that is ever shown.
fn source_rect(shot: &Shot, shown: impl Iterator<Item = Rect>, matte: &Matte, size: Option<[u32; 2]>) -> Rect {
    let union = shown.reduce(Rect::union).unwrap_or_else(|| {
        shot.warn("no frame shows anything, so the sheet is empty");
        Rect { corner: matte.origin().map(|place| place as u32), size: [1; 2] }
    });
    size.map_or(union, |size| Rect { corner: [0; 2], size })
}

/// What `keep` makes of each frame that shows anything. Empty frames at the end are dropped, unless they time a loop.
fn trim_each<T>(shot: &Shot, matte: &mut Matte, mut keep: impl FnMut(Cutout) -> Result<T>) -> Result<Vec<Option<T>>> {
    let (mut frames, mut progress) = (Vec::new(), shot.progress(shot.frames));
    shot.play(0..shot.frames, |_, frame| {
        let drawn = matte.bounds(frame).map(|bounds| {
            limit::check_side(bounds.longer_side())?;
            matte.draw(frame, bounds, Color::TRANSPARENT)
        });
        frames.push(drawn.transpose()?.and_then(Cutout::trimmed).map(&mut keep).transpose()?);
        progress.step()
    })?;
    if !shot.loops {
        frames.truncate(frames.iter().rposition(Option::is_some).unwrap_or(0) + 1);
    }
    Ok(frames)
}
