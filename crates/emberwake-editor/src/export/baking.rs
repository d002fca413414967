//! Baking an animation or a sheet while the editor carries on.

use std::{
    io::Cursor,
    ops::ControlFlow,
    path::PathBuf,
    sync::{Arc, Mutex, MutexGuard, PoisonError},
};

use eframe::egui::Context;
use emberwake::Effect;
use emberwake_bake::{Format, Job, Observer, Options, Route};

use crate::host;

/// Each with its contents.
pub type Baked = Vec<(PathBuf, Vec<u8>)>;

#[derive(Default)]
pub struct State {
    pub share_done: f32,
    pub warnings: Vec<String>,
    pub is_cancelled: bool,
    pub outcome: Option<Result<Baked, String>>,
}

#[derive(Clone)]
pub struct Baking(Arc<Mutex<State>>, Context);

impl Baking {
    /// With no `format` it bakes a sheet, whose atlas goes beside `path`.
    pub fn start(
        context: &Context,
        effect: Effect,
        route: Route,
        options: Options,
        format: Option<Format>,
        path: PathBuf,
    ) -> Self {
        let baking = Self(Arc::default(), context.clone());
        let worker = baking.clone();
        host::in_background(move || {
            let outcome = bake(&Job::new(effect, route, options, &worker), format, path);
            worker.state().outcome = Some(outcome.map_err(|error| without_flags(&format!("{error:#}"))));
            worker.1.request_repaint();
        });
        baking
    }

    pub fn state(&self) -> MutexGuard<'_, State> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn bake(job: &Job, format: Option<Format>, path: PathBuf) -> Result<Baked, emberwake_bake::Error> {
    let (mut picture, mut atlas) = (Vec::new(), Vec::new());
    if let Some(format) = format {
        job.write(format, &mut picture)?;
        return Ok(vec![(path, picture)]);
    }
    let mut sheet = job.sheet(Cursor::new(Vec::new()))?;
    sheet.write_picture(&mut picture)?;
    sheet.write_atlas(&mut atlas, &path.file_name().unwrap_or_default().to_string_lossy())?;
    Ok(vec![(path.clone(), picture), (path.with_extension("json"), atlas)])
}

/// A bake's messages name the command's flags, and the dialog's controls have the same names.
fn without_flags(message: &str) -> String {
    [
        ("--fps", "the frame rate"),
        ("--camera 3d", "the 3D view"),
        ("--size", "the size"),
        ("--scale", "the scale"),
        ("--renderer cpu", "the command's software renderer"),
    ]
    .into_iter()
    .fold(message.into(), |message: String, (flag, control)| message.replace(flag, control))
}

impl Observer for Baking {
    fn progress(&self, done: u32, total: u32, _: &'static str) -> ControlFlow<()> {
        self.1.request_repaint();
        let mut state = self.state();
        state.share_done = done as f32 / total as f32;
        if state.is_cancelled { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }

    fn warn(&self, message: String) {
        self.state().warnings.push(without_flags(&message));
    }
}
