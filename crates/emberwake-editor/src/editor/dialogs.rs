//! The dialogs that cover the editor.

use eframe::egui::{Align, Color32, Frame, Id, Key, Layout, Modal, Ui};

use super::Editor;
use crate::{
    action::{Action, Departure},
    menus, theme, widgets,
};

#[derive(Clone, Debug, PartialEq)]
pub enum Dialog {
    Gallery,
    Export,
    Keys,
    Unsaved(Departure),
    Conflict {
        was_saving: bool,
    },
    Fault(&'static str, String),
    Recover {
        key: String,
        text: String,
        name: String,
    },
    #[cfg(not(target_family = "wasm"))]
    Path {
        request: crate::host::Request,
        text: String,
        is_new: bool,
    },
}

impl Editor {
    pub(super) fn ask(&mut self, dialog: Dialog) {
        if !self.dialogs.contains(&dialog) {
            self.dialogs.push(dialog);
        }
        self.context.request_repaint();
    }

    pub(super) fn show_dialogs(&mut self, ui: &Ui, actions: &mut Vec<Action>) {
        let Some(mut dialog) = self.dialogs.pop() else { return };
        let frame = Frame::window(ui.style()).fill(theme::PANEL).inner_margin(20);
        let modal = Modal::new(Id::unique(("dialog", std::mem::discriminant(&dialog))))
            .frame(frame)
            .backdrop_color(Color32::from_black_alpha(150));
        let shown = modal.show(ui, |ui| self.contents(ui, &mut dialog, actions));
        // These must be answered.
        let is_binding = matches!(dialog, Dialog::Conflict { .. } | Dialog::Recover { .. });
        if shown.response.should_close() || (!is_binding && shown.should_close()) {
            ui.request_repaint();
        } else {
            self.dialogs.push(dialog);
        }
    }

    fn contents(&mut self, ui: &mut Ui, dialog: &mut Dialog, actions: &mut Vec<Action>) {
        let name = self.document.title();
        match dialog {
            Dialog::Gallery => self.gallery.show(ui, actions),
            Dialog::Export => {
                let selected = self.layers.selected.and_then(|id| self.document.work().index_of(id));
                self.export.show(ui, &self.document, selected, actions);
            }
            Dialog::Keys => {
                widgets::heading(ui, "Keys and mouse");
                ui.add_space(8.0);
                menus::keys(ui);
            }
            Dialog::Fault(heading, fault) => _ = question(ui, heading, fault, &["OK"]),
            Dialog::Unsaved(departure) => {
                match question(
                    ui,
                    "Save your changes?",
                    &format!("“{name}” has changes that are not saved."),
                    &["Save", "Cancel", "Discard"],
                ) {
                    Some("Save") => {
                        self.after_saving = Some(departure.clone());
                        actions.push(Action::Save);
                    }
                    Some("Discard") => actions.push(Action::Depart(departure.clone())),
                    _ => {}
                }
            }
            Dialog::Conflict { was_saving } => {
                let text = format!(
                    "“{name}” has changed both here and on disk. If you load the file's version, Undo brings yours back."
                );
                match question(ui, "The file has changed", &text, &["Keep mine", "Load the file's"]) {
                    Some("Keep mine") => {
                        self.document.overrule_disk();
                        actions.extend(was_saving.then_some(Action::Save));
                    }
                    Some(_) => self
                        .document
                        .reload()
                        .unwrap_or_else(|fault| self.ask(Dialog::Fault("It cannot be opened", fault))),
                    None => {}
                }
            }
            Dialog::Recover { key, text, name } => {
                let news = match crate::host::IS_BROWSER {
                    true => format!("There are unsaved changes to {name}, from an earlier visit or another tab."),
                    false => format!("The editor was closed with unsaved changes to {name}."),
                };
                match question(ui, "Restore your work?", &news, &["Restore", "Later", "Discard"]) {
                    Some("Restore") => self.recover(key, text),
                    Some("Discard") => {
                        self.host.discard(key);
                        self.offer_recovery();
                    }
                    _ => {}
                }
            }
            #[cfg(not(target_family = "wasm"))]
            Dialog::Path { request, text, is_new } => self.ask_path(ui, request, text, std::mem::take(is_new)),
        }
    }

    /// Stands in for the system's dialog.
    #[cfg(not(target_family = "wasm"))]
    fn ask_path(&mut self, ui: &mut Ui, request: &crate::host::Request, text: &mut String, is_new: bool) {
        use eframe::egui::{
            TextEdit,
            text::{CCursor, CCursorRange},
            text_edit::TextEditState,
        };

        use crate::host::{Request, read};
        ui.set_width(520.0);
        widgets::heading(ui, if matches!(request, Request::Read(_)) { "Open a file" } else { "Save as" });
        ui.add_space(6.0);
        let (id, is_entered) = (Id::unique("path"), ui.input(|input| input.key_pressed(Key::Enter)) && !is_new);
        if is_new {
            let mut state = TextEditState::default();
            state.cursor.set_char_range(Some(CCursorRange::one(CCursor::new(text.chars().count()))));
            state.store(ui, id);
        }
        ui.add(TextEdit::singleline(text).id(id).desired_width(f32::INFINITY).margin(6)).accessible_name("Path");
        if ui.memory(|memory| memory.focused().is_none()) && !ui.is_sizing_pass() {
            ui.memory_mut(|memory| memory.request_focus(id));
        }
        let path = std::path::PathBuf::from(text.trim());
        let verb = match request {
            Request::Read(_) => "Open",
            Request::Write(_) if path.is_file() => "Replace",
            Request::Write(_) => "Save",
        };
        if verb == "Replace" {
            ui.colored_label(theme::WARNING, "There is a file of that name already.");
        }
        // Replacing takes a click.
        let answer = answers(ui, &[verb, "Cancel"], is_entered && verb != "Replace");
        match (answer, request) {
            (None, _) => {}
            (Some("Cancel"), _) => self.after_saving = None,
            (_, Request::Read(purpose)) => self.receive(*purpose, read(&path)),
            (_, Request::Write(files)) => self.write(files.clone(), path),
        }
        self.after_saving.take_if(|_| ui.input(|input| input.key_pressed(Key::Escape)));
    }
}

fn question(ui: &mut Ui, heading: &str, text: &str, choices: &[&'static str]) -> Option<&'static str> {
    ui.set_width(400.0);
    widgets::heading(ui, heading);
    ui.add_space(6.0);
    ui.label(text);
    let is_entered = ui.input(|input| input.key_pressed(Key::Enter)) && ui.memory(|memory| memory.focused().is_none());
    answers(ui, choices, is_entered)
}

/// The first is the likely one, which Enter gives. Any of them closes the dialog.
fn answers(ui: &mut Ui, choices: &[&'static str], is_entered: bool) -> Option<&'static str> {
    ui.add_space(14.0);
    let mut answer = choices.first().copied().filter(|_| is_entered);
    ui.horizontal(|ui| {
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().button_padding = [14.0, 6.0].into();
            for (index, choice) in choices.iter().enumerate() {
                let button = if index == 0 { widgets::primary(ui, choice) } else { ui.button(*choice) };
                answer = answer.or(button.clicked().then_some(choice));
            }
        })
    });
    answer.inspect(|_| ui.close())
}
