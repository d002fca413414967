//! What a panel, a menu or a key asks of the editor. All are carried out after the panels have been drawn.

use std::{path::PathBuf, sync::Arc};

use eframe::egui::{Context, Event, Key, KeyboardShortcut, Modifiers};

use crate::{
    document::{LayerId, LayerKind},
    preview::Cue,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Action {
    /// Asks first, if there is unsaved work.
    Leave(Departure),
    /// Does not ask.
    Depart(Departure),
    Save,
    SaveAs,
    /// Has the user choose a file to read.
    Pick(Purpose),
    /// Has the user choose where these go, under this suggested name.
    Write(String, Files),
    ShowGallery,
    ShowExport,
    ShowKeys,
    CopyLink,
    Undo,
    Redo,

    Add(LayerKind),
    Select(LayerId),
    Duplicate,
    Delete,
    Rename,
    /// Moves the selected layer to this number.
    Reorder(usize),
    Raise,
    Lower,
    Copy,
    Paste(String),
    Search,

    TogglePlaying,
    Step {
        forwards: bool,
    },
    Restart,
    Burst,
    Cue(Cue),
    Fit,

    Tell(String),
    Complain(String),
}

/// A way of leaving the open effect.
#[derive(Clone, Debug, PartialEq)]
pub enum Departure {
    New,
    Preset(&'static str),
    /// With the files that were dropped along with it.
    Open(Incoming, Vec<Incoming>),
    OpenPath(PathBuf),
    #[cfg(target_family = "wasm")]
    Link(String),
    Quit,
}

/// A file that the user has handed over. In a browser it has no path.
#[derive(Clone, Debug, PartialEq)]
pub struct Incoming {
    pub name: String,
    pub bytes: Arc<[u8]>,
    pub path: Option<PathBuf>,
}

/// What a file that is read is for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Purpose {
    Open,
    /// For this key of the selected layer.
    Use(&'static str),
    Backdrop,
    /// Whatever suits its kind.
    Dropped,
}

/// What is to be written.
#[derive(Clone, Debug, PartialEq)]
pub enum Files {
    Effect,
    One(Arc<[u8]>),
    /// What the export dialog is set to bake.
    Bake,
}

const fn command(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND, key)
}

const fn shifted(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::COMMAND.plus(Modifiers::SHIFT), key)
}

const fn plain(key: Key) -> KeyboardShortcut {
    KeyboardShortcut::new(Modifiers::NONE, key)
}

/// Each with what it does. One with Shift comes before the same without.
pub const SHORTCUTS: &[(KeyboardShortcut, Action, &str)] = &[
    (command(Key::N), Action::Leave(Departure::New), "New"),
    (command(Key::O), Action::Pick(Purpose::Open), "Open…"),
    (command(Key::P), Action::ShowGallery, "Presets…"),
    (shifted(Key::S), Action::SaveAs, "Save as…"),
    (command(Key::S), Action::Save, "Save"),
    (command(Key::E), Action::ShowExport, "Export…"),
    #[cfg(not(target_family = "wasm"))]
    (command(Key::Q), Action::Leave(Departure::Quit), "Quit"),
    (command(Key::F), Action::Search, "Find a setting"),
    (shifted(Key::Z), Action::Redo, "Redo"),
    (command(Key::Y), Action::Redo, "Redo"),
    (command(Key::Z), Action::Undo, "Undo"),
    (command(Key::D), Action::Duplicate, "Duplicate"),
    (plain(Key::F2), Action::Rename, "Rename"),
    (plain(Key::Delete), Action::Delete, "Delete"),
    (plain(Key::PageUp), Action::Raise, "Move up"),
    (plain(Key::PageDown), Action::Lower, "Move down"),
    (plain(Key::E), Action::Add(LayerKind::Emitter), "Add an emitter"),
    (plain(Key::T), Action::Add(LayerKind::Trail), "Add a trail"),
    (plain(Key::Space), Action::TogglePlaying, "Play or pause"),
    (plain(Key::Comma), Action::Step { forwards: false }, "Step back"),
    (plain(Key::Period), Action::Step { forwards: true }, "Step forward"),
    (plain(Key::R), Action::Restart, "Restart"),
    (plain(Key::B), Action::Burst, "Burst"),
    (plain(Key::F), Action::Fit, "Fit the effect"),
    (plain(Key::F1), Action::ShowKeys, "Keys and mouse"),
];

/// Takes this frame's shortcuts out of the input. Whoever is typing keeps all but those that concern the whole file.
pub fn take_shortcuts(context: &Context, actions: &mut Vec<Action>) {
    let (is_typing, focused) = (context.text_edit_focused(), context.memory(|memory| memory.focused()));
    for (keys, action, _) in SHORTCUTS {
        let is_for_all = keys.modifiers.command && !matches!(action, Action::Undo | Action::Redo | Action::Duplicate);
        let is_taken = if keys.logical_key == Key::Space { focused.is_some() } else { is_typing && !is_for_all };
        let count = || context.input_mut(|input| input.count_and_consume_key(keys.modifiers, keys.logical_key));
        for _ in 0..if is_taken { 0 } else { count() } {
            // What is half typed is finished first, and so is saved.
            focused.into_iter().for_each(|id| context.memory_mut(|memory| memory.surrender_focus(id)));
            actions.push(action.clone());
        }
    }
    for event in context.input(|input| input.events.clone()).into_iter().filter(|_| !is_typing) {
        match event {
            Event::Copy => actions.push(Action::Copy),
            Event::Cut => actions.extend([Action::Copy, Action::Delete]),
            Event::Paste(text) => actions.push(Action::Paste(text)),
            _ => {}
        }
    }
}
