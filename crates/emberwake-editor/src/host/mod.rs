//! The dialogs, files and storage of the desktop and of a browser.

#[cfg(target_family = "wasm")]
mod browser;
#[cfg(not(target_family = "wasm"))]
mod desktop;

use std::{
    path::PathBuf,
    sync::mpsc::{Receiver, Sender, channel},
};

#[cfg(target_family = "wasm")]
pub use browser::{Host, in_background};
#[cfg(not(target_family = "wasm"))]
pub use desktop::{Host, in_background, read};
use eframe::egui::Context;

use crate::action::{Files, Incoming, Purpose};

pub const IS_BROWSER: bool = cfg!(target_family = "wasm");

/// What comes from outside, at a time of its own.
#[derive(Debug)]
pub enum Arrival {
    Dropped(Vec<Result<Incoming, String>>),
    File(Purpose, Result<Incoming, String>),
    /// The user has chosen where these go, or has given up.
    Place(Files, Option<PathBuf>),
    /// There is no dialog of the system's, so the editor is to ask.
    #[cfg(not(target_family = "wasm"))]
    Question(Request, PathBuf),
    #[cfg(not(target_family = "wasm"))]
    DiskChanged,
    #[cfg(target_family = "wasm")]
    Link(String),
}

/// Why a path is wanted.
#[cfg(not(target_family = "wasm"))]
#[derive(Clone, Debug, PartialEq)]
pub enum Request {
    Read(Purpose),
    Write(Files),
}

/// Wakes the editor with whatever it is given.
#[derive(Clone)]
pub struct Post(Sender<Arrival>, Context);

impl Post {
    pub fn open(context: &Context) -> (Self, Receiver<Arrival>) {
        let (sender, receiver) = channel();
        (Self(sender, context.clone()), receiver)
    }

    pub fn send(&self, arrival: Arrival) {
        // It fails only once the editor has gone.
        _ = self.0.send(arrival);
        self.1.request_repaint();
    }
}

fn dialog_for(purpose: Purpose) -> rfd::AsyncFileDialog {
    let (name, extensions): (_, &[&str]) = match purpose {
        Purpose::Open | Purpose::Dropped => ("Effects", &["json", "json5"]),
        Purpose::Use("shader") => ("Shaders", emberwake_files::SHADER_EXTENSIONS),
        Purpose::Use(_) | Purpose::Backdrop => ("Pictures", emberwake_files::PICTURE_EXTENSIONS),
    };
    rfd::AsyncFileDialog::new().add_filter(name, extensions)
}
