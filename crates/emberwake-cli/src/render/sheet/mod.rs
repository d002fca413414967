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
use crate::{args::RenderArgs, camera, warn};

pub fn bake(shot: &Shot, perspective: bool, args: &RenderArgs, mut files: Files) -> Result<()> {
    let (scale, background) = (args.scale.unwrap_or(1.0), args.background());
    args.size.map(Texture::check_size).transpose().context("--size")?;
    let view =
        args.size.map_or_else(|| framing::survey_camera(shot, perspective), |size| camera::centred(size, perspective));
    let mut matte = Matte::new(args.renderer, view.zoomed(scale))?;
    // A background fills every frame to the same edges, which are known only once all have been measured.
    let is_backed = background.premultiplied_bytes()[3] > 0;
    limit::check_forecast(shot, &mut matte, is_backed, args.size)?;

    let mut cells = Cells::new(files.picture.scratch()?);
    let shown =
        trim_each(shot, &mut matte, |cutout| Ok((cutout.rect, (!is_backed).then(|| cells.add(&cutout)).transpose()?)))?;
    let union = shown.iter().flatten().map(|(rect, _)| *rect).reduce(Rect::union);
    if union.is_none() {
        warn("no frame shows anything, so the sheet is empty");
    }
    let source = args.size.map(|size| Rect { corner: [0; 2], size }).or(union);
    let source = source.unwrap_or(Rect { corner: matte.origin().map(|place| place as u32), size: [1; 2] });

    let mut placed = Vec::new();
    if is_backed {
        limit::check_side(source.longer_side())?;
        let progress = progress_bar(shown.len() as u32, "frames")?;
        shot.play(0..shown.len() as u32, |_, frame| {
            placed.push((source, cells.add(&matte.draw(frame, source, background)?)?));
            progress.inc(1);
            anyhow::Ok(())
        })?;
    } else {
        // Engines divide by a frame's size, so an empty one is a clear pixel.
        let blank = Cutout { rect: Rect { size: [1; 2], ..source }, pixels: vec![[0; 4]] };
        for frame in shown {
            placed.push(if let Some((rect, Some(cell))) = frame {
                (rect, cell)
            } else {
                (blank.rect, cells.add(&blank)?)
            });
        }
    }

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
        frames: placed.into_iter().map(frame).collect(),
    };
    files.picture.write(|file| cells.write_png(file, &packing))?;
    files.atlas.write(|file| atlas.write(file))?;
    files.publish()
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
