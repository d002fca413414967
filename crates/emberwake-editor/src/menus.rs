//! The bar along the top.

use std::path::PathBuf;

use eframe::egui::{Align, Button, Grid, Layout, MenuBar, RichText, Ui, ViewportCommand};

use crate::{
    action::{Action, Departure, Purpose, SHORTCUTS},
    document::Document,
    host::IS_BROWSER,
    layers, theme,
    widgets::{self, Icon},
};

pub fn item(ui: &mut Ui, name: &str, action: Action, actions: &mut Vec<Action>) {
    let keys = SHORTCUTS.iter().find(|(_, known, _)| *known == action).map(|(keys, ..)| ui.format_shortcut(keys));
    if ui.add(Button::new(name).shortcut_text(keys.unwrap_or_default())).accessible_name(name).clicked() {
        actions.push(action);
    }
}

pub fn show(ui: &mut Ui, document: &Document, recent: &[PathBuf], actions: &mut Vec<Action>) {
    let history = document.history();
    MenuBar::new().ui(ui, |ui| {
        ui.spacing_mut().button_padding.x = 8.0;
        ui.spacing_mut().item_spacing.x = 2.0;
        ui.label(widgets::glyph(Icon::Flame).size(17.0).color(theme::EMBER));
        ui.label(RichText::new(" emberwake").font(theme::bold(13.5)).color(theme::TEXT));
        ui.add_space(14.0);
        ui.menu_button("File", |ui| file_menu(ui, recent, actions));
        ui.menu_button("Edit", |ui| {
            ui.add_enabled_ui(history.can_undo(), |ui| item(ui, "Undo", Action::Undo, actions));
            ui.add_enabled_ui(history.can_redo(), |ui| item(ui, "Redo", Action::Redo, actions));
            ui.separator();
            item(ui, "Find a setting", Action::Search, actions);
        });
        ui.menu_button("Layer", |ui| {
            ui.menu_button("Add", |ui| layers::add_menu(ui, actions));
            // A page may read the clipboard only when the keys are pressed.
            if !IS_BROWSER && ui.button("Paste").clicked() {
                ui.send_viewport_cmd(ViewportCommand::RequestPaste);
            }
            ui.separator();
            ui.add_enabled_ui(!document.work().ids.is_empty(), |ui| layers::layer_menu(ui, actions));
        });
        ui.menu_button("Help", |ui| item(ui, "Keys and mouse", Action::ShowKeys, actions));
        ui.add_space(10.0);
        for (icon, name, action, can) in [
            (Icon::Undo2, "Undo the last edit", Action::Undo, history.can_undo()),
            (Icon::Redo2, "Redo the edit", Action::Redo, history.can_redo()),
        ] {
            ui.add_enabled_ui(can, |ui| {
                actions.extend(widgets::icon_button(ui, icon, name).clicked().then_some(action))
            });
        }

        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.reset_style();
            actions.extend(widgets::primary(ui, "Export").clicked().then_some(Action::ShowExport));
            let share = IS_BROWSER.then_some((Icon::Link, "Share", Action::CopyLink));
            for (icon, name, action) in share.into_iter().chain([(Icon::LayoutGrid, "Presets", Action::ShowGallery)]) {
                actions.extend(widgets::button(ui, icon, name).clicked().then_some(action));
            }
            let (room, middle) = (ui.available_rect_before_wrap(), ui.content_rect().center().x);
            let title = room.with_min_x((middle - 90.0).max(room.left()));
            let end = widgets::paint_line(ui.painter(), title, &document.title(), theme::body(), theme::TEXT);
            if document.is_dirty() {
                widgets::paint_line(ui.painter(), title.with_min_x(end + 8.0), "unsaved", theme::small(), theme::EMBER);
            }
        });
    });
}

fn file_menu(ui: &mut Ui, recent: &[PathBuf], actions: &mut Vec<Action>) {
    ui.set_min_width(200.0);
    item(ui, "New", Action::Leave(Departure::New), actions);
    item(ui, "Presets…", Action::ShowGallery, actions);
    item(ui, "Open…", Action::Pick(Purpose::Open), actions);
    if !recent.is_empty() {
        ui.menu_button("Open recent", |ui| {
            for path in recent {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                if ui.button(name).on_hover_text(path.display().to_string()).clicked() {
                    actions.push(Action::Leave(Departure::OpenPath(path.clone())));
                }
            }
        });
    }
    ui.separator();
    item(ui, "Save", Action::Save, actions);
    item(ui, "Save as…", Action::SaveAs, actions);
    item(ui, "Export…", Action::ShowExport, actions);
    ui.separator();
    match IS_BROWSER {
        true => item(ui, "Copy a link", Action::CopyLink, actions),
        false => item(ui, "Quit", Action::Leave(Departure::Quit), actions),
    }
}

pub fn keys(ui: &mut Ui) {
    const MOUSE: [(&str, &str); 9] = [
        ("Drag a number", "Change it; with Shift, finely"),
        ("Click a number", "Type it"),
        ("Enter, in the search", "Type the best match"),
        ("Drag the view", "Pan, or in 3D orbit"),
        ("Right-drag the view", "Pan"),
        ("Scroll", "Zoom"),
        ("Click a curve or gradient", "Add a key; right-click removes it"),
        ("Drop a file", "Open it, or use it in the layer"),
        ("Copy and paste", "Carry a layer, with its picture"),
    ];
    let keys: Vec<_> =
        SHORTCUTS.iter().map(|(keys, _, name)| (ui.format_shortcut(keys), name.trim_end_matches('…'))).collect();
    let (first, second) = keys.split_at(keys.len().div_ceil(2));
    ui.horizontal_top(|ui| {
        for (index, rows) in [first, second, &MOUSE.map(|(how, what)| (how.to_owned(), what))].into_iter().enumerate() {
            Grid::new(index).spacing([14.0, 0.0]).show(ui, |ui| {
                for (how, what) in rows {
                    ui.colored_label(theme::TEXT, how);
                    ui.label(*what);
                    ui.end_row();
                }
            });
            ui.add_space(20.0);
        }
    });
}
