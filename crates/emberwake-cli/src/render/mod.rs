//! `emberwake render`: choose what to show, frame it, draw it and encode it.

mod canvas;
mod framing;
mod gif;
mod output;
mod png;
mod shot;
mod timeline;

use anyhow::Result;
use canvas::Canvas;
use emberwake::LayerSettings;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use shot::Shot;

use crate::{
    args::{Format, RenderArgs},
    camera,
    path::Route,
    source,
};

pub fn run(args: &RenderArgs) -> Result<()> {
    let RenderArgs { output, play, .. } = args;
    let mut effect = source::open(&play.effect, &play.overrides)?.effect;
    // There is no screen here for a floating layer to keep to, so it stands at the origin with the rest.
    for layer in &mut effect.layers {
        if let LayerSettings::Emitter(settings) = &mut layer.settings {
            settings.floating = false;
        }
    }
    let route = if play.path.is_some() { Route::read(play.path.as_deref())? } else { Route::demo_for(&effect) };
    let perspective = play.is_perspective(&effect, &route);
    camera::warn_if_unsuited(&effect, perspective);

    let shot = match output.format {
        Format::Png => Shot::still(effect, &route, args)?,
        Format::Apng => Shot::animation(effect, &route, args, play.fps)?,
        Format::Gif => Shot::animation(effect, &route, args, play.fps.min(gif::FASTEST))?,
    };
    let camera = match args.size {
        Some(size) => camera::centred(size, perspective),
        None => framing::fitted(&shot, perspective, args.background)?,
    };
    let mut canvas = Canvas::new(args.renderer, camera, args.background)?;

    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} frames, {eta} left")?;
    let progress = ProgressBar::new(shot.frames.into()).with_style(style).with_finish(ProgressFinish::AndClear);
    output::replace(&output.path, |file| match output.format {
        Format::Png | Format::Apng => png::write(file, &shot, &mut canvas, &progress, output.format == Format::Apng),
        Format::Gif => gif::write(file, &shot, &mut canvas, &progress),
    })
}
