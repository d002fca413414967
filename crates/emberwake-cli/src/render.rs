//! `emberwake render`: choose what to show, frame it, draw it and encode it.

mod canvas;
mod framing;
mod gif;
mod output;
mod png;
mod sheet;
mod shot;
mod timeline;

use anyhow::{Result, bail};
use canvas::Canvas;
use emberwake::LayerSettings;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use output::Draft;
use shot::Shot;

use crate::{
    args::{Format, RenderArgs, RendererChoice},
    path::Route,
    source,
};

pub fn run(args: &RenderArgs) -> Result<()> {
    let RenderArgs { output, play, .. } = args;
    let mut effect = source::open(&play.effect, &play.overrides)?.effect;
    let shader = effect.layers.iter().find_map(|layer| layer.shader.as_ref());
    if let (Some(name), RendererChoice::Cpu) = (shader, args.renderer) {
        bail!("{}: shader {name:?}: the software renderer cannot run WGSL; add --renderer gpu", play.effect.display());
    }
    // There is no screen here for a floating layer to keep to, so it stands at the origin with the rest.
    for layer in &mut effect.layers {
        if let LayerSettings::Emitter(settings) = &mut layer.settings {
            settings.floating = false;
        }
    }
    let route = if play.path.is_some() { Route::read(play.path.as_deref())? } else { Route::demo_for(&effect) };
    let viewpoint = args.viewpoint(&effect, &route);
    viewpoint.warn_if_unsuited(&effect);

    if args.sheet {
        let files = sheet::Files::begin(args, &effect)?;
        return sheet::bake(&Shot::animation(effect, &route, args, play.fps)?, viewpoint, args, files);
    }
    let shot = match output.format {
        Format::Apng => Shot::animation(effect, &route, args, play.fps)?,
        Format::Gif => Shot::animation(effect, &route, args, play.fps.min(gif::FASTEST))?,
        _ => Shot::still(effect, &route, args)?,
    };
    let camera = match args.size {
        Some(size) => viewpoint.centred(size).zoomed(args.scale.unwrap_or(1.0)),
        None => framing::fitted(&shot, viewpoint, args)?,
    };
    let mut canvas = Canvas::new(args.renderer, camera, args.background())?;

    let (progress, mut draft) = (progress_bar(shot.frames, "frames")?, Draft::of(&output.path)?);
    draft.write(|file| match output.format {
        Format::Gif => gif::write(file, &shot, &mut canvas, &progress),
        format => png::write(file, &shot, &mut canvas, &progress, format == Format::Apng),
    })?;
    draft.publish()
}

fn progress_bar(count: u32, things: &'static str) -> Result<ProgressBar> {
    let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}, {eta} left")?;
    Ok(ProgressBar::new(count.into()).with_style(style).with_message(things).with_finish(ProgressFinish::AndClear))
}
