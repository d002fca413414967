//! `emberwake render`: from the command line to a bake, and from that to files.

use std::ops::ControlFlow;

use anyhow::{Result, bail};
use emberwake_bake::{Job, Observer, Route};
use emberwake_files::Draft;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::{
    args::{Format, RenderArgs, RendererChoice},
    sheet_files::Files,
    source, warn,
};

pub fn run(args: &RenderArgs) -> Result<()> {
    let RenderArgs { output, play, .. } = args;
    let effect = source::open(&play.effect, &play.overrides)?.effect;
    let shader = effect.layers.iter().find_map(|layer| layer.shader.as_ref());
    if let (Some(name), RendererChoice::Cpu) = (shader, args.renderer) {
        bail!("{}: shader {name:?}: the software renderer cannot run WGSL; add --renderer gpu", play.effect.display());
    }
    let route = source::route(play.path.as_deref())?.unwrap_or_else(|| Route::demo_for(&effect));
    let sheet_files = args.sheet.then(|| Files::begin(args, &effect)).transpose()?;
    if source::uses_picture(play, &effect, &output.path) {
        bail!("{} is a picture that the effect uses; choose another name", output.path.display());
    }
    let (options, terminal) = (args.options(), Terminal::new()?);
    let job = Job::new(effect, route, options, &terminal);

    if let Some(mut files) = sheet_files {
        let mut sheet = job.sheet(files.picture.scratch()?)?;
        sheet.write_picture(&mut files.picture)?;
        sheet.write_atlas(&mut files.atlas, &files.image)?;
        return files.publish();
    }
    let format = match output.format {
        Format::Apng => emberwake_bake::Format::Apng,
        Format::Gif => emberwake_bake::Format::Gif,
        Format::Png | Format::Atlas => emberwake_bake::Format::Png,
    };
    let mut draft = Draft::of(&output.path)?;
    job.write(format, &mut draft)?;
    Ok(draft.publish()?)
}

struct Terminal(ProgressBar);

impl Terminal {
    fn new() -> Result<Self> {
        let style = ProgressStyle::with_template("{bar:40} {pos}/{len} {msg}, {eta} left")?;
        Ok(Self(ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear)))
    }
}

impl Observer for Terminal {
    fn progress(&self, done: u32, total: u32, things: &'static str) -> ControlFlow<()> {
        if done == 1 {
            self.0.set_length(total.into());
            self.0.set_message(things);
            self.0.reset();
        }
        self.0.set_position(done.into());
        ControlFlow::Continue(())
    }

    fn warn(&self, message: String) {
        if self.0.length().is_some() { self.0.suspend(|| warn(message)) } else { warn(message) }
    }
}
