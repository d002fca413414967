//! The pane that shows exported code.

use eframe::egui::{Align, Frame, Label, Layout, RichText, ScrollArea, TextStyle, Ui};
use emberwake::Texture;

use crate::{
    action::{Action, Files},
    document::{Document, Sort, named_in, plain_stem},
    theme, widgets,
};

/// Text to paste into a game, and what that will not do.
pub struct Code {
    pub text: String,
    pub notes: Vec<String>,
}

pub fn show_code(
    ui: &mut Ui,
    code: &Code,
    name: String,
    document: &Document,
    needs_built_ins: bool,
    actions: &mut Vec<Action>,
) {
    ScrollArea::vertical().id_salt("notes").max_height(96.0).min_scrolled_height(0.0).show(ui, |ui| {
        code.notes.iter().for_each(|note| _ = ui.label(RichText::new(note).small().color(theme::WARNING)));
    });
    ui.with_layout(Layout::bottom_up(Align::Min), |ui| {
        ui.horizontal(|ui| {
            if widgets::primary(ui, "Copy").clicked() {
                ui.copy_text(code.text.clone());
                actions.push(Action::Tell("Copied.".into()));
            }
            actions.extend(
                ui.button("Save…").clicked().then(|| Action::Write(name, Files::One(code.text.as_bytes().into()))),
            );
            files_menu(ui, document, needs_built_ins, actions);
        });
        ui.add_space(4.0);
        Frame::new().fill(theme::WELL).corner_radius(6).inner_margin(10).show(ui, |ui| {
            ui.with_layout(Layout::top_down(Align::Min), |ui| {
                let (lines, height): (Vec<_>, _) =
                    (code.text.lines().collect(), ui.text_style_height(&TextStyle::Monospace));
                ui.spacing_mut().item_spacing.y = 1.0;
                ScrollArea::both().auto_shrink(false).show_rows(ui, height, lines.len(), |ui, rows| {
                    for line in &lines[rows] {
                        let color = if line.trim_start().starts_with("//") { theme::FAINT } else { theme::TEXT };
                        let line: String = line.chars().take(400).collect();
                        ui.add(Label::new(RichText::new(line).monospace().color(color)).extend());
                    }
                });
            });
        });
    });
}

/// The names of the effect's pictures and shaders that are not built in.
pub fn own_files(document: &Document) -> Vec<String> {
    let is_own =
        |(sort, name): &(Sort, String)| document.assets.get(*sort, name).is_some() || Texture::built_in(name).is_none();
    named_in(&document.work().effect).into_iter().filter(is_own).map(|(_, name)| name).collect()
}

/// Offers each file that the game will need beside the code.
fn files_menu(ui: &mut Ui, document: &Document, needs_built_ins: bool, actions: &mut Vec<Action>) {
    let mut named = named_in(&document.work().effect);
    let built_in = |sort, name: &str| Texture::built_in(name).filter(|_| needs_built_ins && sort == Sort::Picture);
    named.retain(|(sort, name)| document.assets.get(*sort, name).is_some() || built_in(*sort, name).is_some());
    if named.is_empty() {
        return;
    }
    ui.menu_button("Save a picture that it needs", |ui| {
        for (sort, name) in named {
            let asset = document.assets.get(sort, &name);
            let file_name = asset.map_or(format!("{name}.png"), |asset| asset.file_name(&plain_stem(&name)));
            if ui.button(&file_name).clicked() {
                let mut bytes = asset.map_or(Vec::new(), |asset| asset.bytes.to_vec());
                let drawn = built_in(sort, &name)
                    .filter(|_| asset.is_none())
                    .map(|it| emberwake_bake::write_texture(&mut bytes, &it));
                actions.push(match drawn {
                    Some(Err(error)) => Action::Complain(error.to_string()),
                    _ => Action::Write(file_name, Files::One(bytes.into())),
                });
            }
        }
    });
}
