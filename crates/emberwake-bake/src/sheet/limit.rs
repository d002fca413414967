//! How large a sheet may be.

use std::{collections::HashSet, iter::repeat_n};

use anyhow::{Result, ensure};
use emberwake::limits::PICTURE_SIDE;

use super::{
    matte::Matte,
    packing::{Packing, area},
    rect::Rect,
    straight,
};
use crate::shot::Shot;

/// Many phones' GPUs hold no larger texture.
const PORTABLE_SIDE: u32 = 4096;
const REMEDY: &str = "lower --fps or --scale, or crop it with --size";
/// A forecast looks at this many frames, each shrunk to this many pixels a side at most.
const FRAMES_GLANCED_AT: u32 = 24;
const GLANCE_SIDE: u32 = 256;
/// A forecast errs on the large side, since finding out by drawing takes seconds and a gigabyte of disk.
const CAUTION: f32 = 1.05;

/// Refuses a sheet that needs a side of this length.
pub fn check_side(side: u32) -> Result<()> {
    ensure!(
        side <= PICTURE_SIDE,
        "the sheet would have a side of about {side} px, but may have none past {PICTURE_SIDE}; {REMEDY}"
    );
    Ok(())
}

pub fn warn_if_large(shot: &Shot, [width, height]: [u32; 2]) {
    if width.max(height) > PORTABLE_SIDE {
        shot.warn(format!("the sheet is {width}x{height}, and some GPUs load no side past {PORTABLE_SIDE}; {REMEDY}"));
    }
}

/// Refuses a sheet that looks too large, without drawing it. `untrimmed` frames all have the size that is `given`,
/// or else that of their union.
pub fn check_forecast(shot: &Shot, matte: &mut Matte, untrimmed: bool, given: Option<[u32; 2]>) -> Result<()> {
    let step = shot.frames.div_ceil(FRAMES_GLANCED_AT);
    let (mut rects, mut seen) = (Vec::new(), HashSet::new());
    shot.play((step / 2..shot.frames).step_by(step as usize), |_, frame| {
        let Some(bounds) = matte.bounds(frame) else { return Ok(()) };
        let shrink = bounds.longer_side().div_ceil(GLANCE_SIDE);
        let glance = matte.glance(frame, bounds, shrink)?.trimmed();
        if let Some(glance) = glance.filter(|glance| seen.insert((shrink, glance.fingerprint()))) {
            let [corner, size] = [glance.rect.corner, glance.rect.size].map(|pair| pair.map(|pixels| pixels * shrink));
            rects.push(Rect { corner, size });
        }
        anyhow::Ok(())
    })?;
    let Some(union) = rects.iter().copied().reduce(Rect::union) else { return Ok(()) };
    let cell_size = |rect: &Rect| {
        let guess = if untrimmed { union.size } else { rect.size }.map(|side| (side as f32 * CAUTION) as u32);
        straight::padded_size(given.filter(|_| untrimmed).unwrap_or(guess))
    };
    let mut glanced: Vec<_> = rects.iter().map(cell_size).collect();
    glanced.sort_by_key(|size| area(*size));
    // Each stands for the frames around it, but for the largest, which may be a brief flash.
    let largest = glanced.pop();
    let sizes: Vec<_> = glanced.into_iter().flat_map(|size| repeat_n(size, step as usize)).chain(largest).collect();
    sizes.iter().flatten().try_for_each(|side| check_side(*side))?;
    check_side(Packing::of(&sizes).longer_side())
}
