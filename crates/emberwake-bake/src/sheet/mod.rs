//! `render --sheet`: an animation's frames, trimmed and packed into one PNG, and an atlas that says where each is.

mod atlas;
mod cells;
mod files;
mod limit;
mod matte;
mod packing;
mod rect;
mod straight;

use anyhow::{Context, Result};
use atlas::{Atlas, Frame};
use cells::Cells;
use emberwake::{Color, Texture};
pub use files::Files;
use matte::{Cutout, Matte};
use packing::Packing;
use rect::Rect;

use super::{framing, progress_bar, shot::Shot};
use crate::{args::RenderArgs, camera::Viewpoint, warn};

/// Each frame's rectangle on the camera's picture, and the number of its cell.
type Frames = Vec<(Rect, usize)>;

pub fn bake(shot: &Shot, viewpoint: Viewpoint, args: &RenderArgs, mut files: Files) -> Result<()> {
    let (scale, background) = (args.scale.unwrap_or(1.0), args.background());
    args.size.map(Texture::check_size).transpose().context("--size")?;
    let camera = match args.size {
        Some(size) => viewpoint.centred(size),
        None => framing::survey_camera(shot, viewpoint),
    };
    let (mut matte, mut cells) = (Matte::new(args.renderer, camera, scale)?, Cells::new(files.picture.scratch()?));
    let is_clear = background.premultiplied_bytes()[3] == 0;
    limit::check_forecast(shot, &mut matte, !is_clear, args.size)?;
    let (source, frames) = if is_clear {
        trimmed_frames(shot, &mut matte, &mut cells, args.size)?
    } else {
        whole_frames(shot, &mut matte, &mut cells, args.size, background)?
    };

    let packing = Packing::of(&cells.sizes);
    limit::check_side(packing.longer_side())?;
    limit::warn_if_large(packing.size);
    let frame = |(rect, cell): (Rect, usize)| Frame {
        rect,
        corner: packing.corners[cell].map(|place| place + straight::PADDING),
    };
    let atlas = Atlas {
        image: &files.image,
        size: packing.size,
        scale,
        frame_time: shot.frame_time,
        loops: shot.loops,
        source,
        origin: matte.origin(),
        frames: frames.into_iter().map(frame).collect(),
    };
    files.picture.write(|file| cells.write_png(file, &packing))?;
    files.atlas.write(|file| atlas.write(file))?;
    files.publish()
}

fn trimmed_frames(shot: &Shot, matte: &mut Matte, cells: &mut Cells, size: Option<[u32; 2]>) -> Result<(Rect, Frames)> {
    let shown = trim_each(shot, matte, |cutout| Ok((cutout.rect, cells.add(&cutout)?)))?;
    let source = source_rect(shown.iter().flatten().map(|(rect, _)| *rect), matte, size);
    // Engines divide by a frame's size, so an empty one is a clear pixel.
    let blank = Cutout { rect: Rect { size: [1; 2], ..source }, pixels: vec![[0; 4]] };
    let frames = shown.into_iter().map(|frame| frame.map_or_else(|| Ok((blank.rect, cells.add(&blank)?)), Ok));
    Ok((source, frames.collect::<Result<_>>()?))
}

/// A background fills every frame to the same edges, which are known only once all have been measured.
fn whole_frames(
    shot: &Shot,
    matte: &mut Matte,
    cells: &mut Cells,
    size: Option<[u32; 2]>,
    background: Color,
) -> Result<(Rect, Frames)> {
    let shown = trim_each(shot, matte, |cutout| Ok(cutout.rect))?;
    let source = source_rect(shown.iter().flatten().copied(), matte, size);
    limit::check_side(source.longer_side())?;
    let (mut frames, progress) = (Vec::new(), progress_bar(shown.len() as u32, "frames")?);
    shot.play(0..shown.len() as u32, |_, frame| {
        frames.push((source, cells.add(&matte.draw(frame, source, background)?)?));
        progress.inc(1);
        anyhow::Ok(())
    })?;
    Ok((source, frames))
}

/// An untrimmed frame: the size asked for, or else all that is ever shown.
fn source_rect(shown: impl Iterator<Item = Rect>, matte: &Matte, size: Option<[u32; 2]>) -> Rect {
    let union = shown.reduce(Rect::union).unwrap_or_else(|| {
        warn("no frame shows anything, so the sheet is empty");
        Rect { corner: matte.origin().map(|place| place as u32), size: [1; 2] }
    });
    size.map_or(union, |size| Rect { corner: [0; 2], size })
}

/// What `keep` makes of each frame that shows anything. Empty frames at the end are dropped, unless they time a loop.
fn trim_each<T>(shot: &Shot, matte: &mut Matte, mut keep: impl FnMut(Cutout) -> Result<T>) -> Result<Vec<Option<T>>> {
    let (mut frames, progress) = (Vec::new(), progress_bar(shot.frames, "frames")?);
    shot.play(0..shot.frames, |_, frame| {
        let drawn = matte.bounds(frame).map(|bounds| {
            limit::check_side(bounds.longer_side())?;
            matte.draw(frame, bounds, Color::TRANSPARENT)
        });
        frames.push(drawn.transpose()?.and_then(Cutout::trimmed).map(&mut keep).transpose()?);
        progress.inc(1);
        anyhow::Ok(())
    })?;
    if !shot.loops {
        frames.truncate(frames.iter().rposition(Option::is_some).unwrap_or(0) + 1);
    }
    Ok(frames)
}
