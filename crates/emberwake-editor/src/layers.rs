//! The list of layers, with the top one first.

use std::collections::HashSet;

use eframe::egui::{Align, Frame, Id, Layout, Margin, Popup, Rect, Role, ScrollArea, Sense, Ui, WidgetInfo, vec2};

use crate::{
    action::Action,
    document::{LayerId, LayerKind, Work},
    menus::item,
    theme::{self, ROUNDING},
    widgets::{self, Icon},
};

const ROW_HEIGHT: f32 = 28.0;

/// How the layers are being looked at. None of it is saved.
#[derive(Debug, Default)]
pub struct Layers {
    pub selected: Option<LayerId>,
    muted: HashSet<LayerId>,
    soloed: HashSet<LayerId>,
    pub wants_rename: bool,
}

impl Layers {
    /// For each layer, whether it is drawn. One that is not still plays, and sets its sub-emitters off.
    pub fn shown(&self, work: &Work) -> Vec<bool> {
        let has_solo = work.ids.iter().any(|id| self.soloed.contains(id));
        work.ids.iter().map(|id| if has_solo { self.soloed.contains(id) } else { !self.muted.contains(id) }).collect()
    }

    pub fn show(&mut self, ui: &mut Ui, work: &mut Work, actions: &mut Vec<Action>) {
        Frame::new()
            .inner_margin(Margin { left: 12, right: 6, top: 6, bottom: 2 })
            .show(ui, |ui| ui.horizontal(|ui| self.header(ui, actions)));
        ScrollArea::vertical().auto_shrink(false).content_margin(Margin::symmetric(6, 0)).show(ui, |ui| {
            let (count, shown) = (work.ids.len(), self.shown(work));
            let list = ui.allocate_space(vec2(ui.available_width(), count as f32 * ROW_HEIGHT)).1;
            for index in (0..count).rev() {
                let top = list.top() + (count - 1 - index) as f32 * ROW_HEIGHT;
                let rect = list.with_min_y(top).with_max_y(top + ROW_HEIGHT - 1.0);
                if let Some(y) = self.row(ui, rect, work, index, shown[index], actions) {
                    let row = ((y - list.top()) / ROW_HEIGHT).clamp(0.0, count as f32 - 1.0) as usize;
                    actions.extend((count - 1 - row != index).then_some(Action::Reorder(count - 1 - row)));
                }
            }
            if count == 0 {
                ui.add_space(6.0);
                ui.vertical_centered_justified(|ui| {
                    let kinds = [
                        (LayerKind::Emitter, Icon::Sparkles, "Add an emitter"),
                        (LayerKind::Trail, Icon::Spline, "Add a trail"),
                    ];
                    for (kind, icon, name) in kinds {
                        actions.extend(widgets::button(ui, icon, name).clicked().then_some(Action::Add(kind)));
                    }
                });
            }
        });
    }

    fn header(&self, ui: &mut Ui, actions: &mut Vec<Action>) {
        widgets::caption(ui, "Layers");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.spacing_mut().item_spacing.x = 0.0;
            Popup::menu(&widgets::icon_button(ui, Icon::Plus, "Add a layer")).show(|ui| add_menu(ui, actions));
            ui.add_enabled_ui(self.selected.is_some(), |ui| {
                for (icon, name, action) in [
                    (Icon::Copy, "Duplicate the layer", Action::Duplicate),
                    (Icon::Trash, "Delete the layer", Action::Delete),
                ] {
                    actions.extend(widgets::icon_button(ui, icon, name).clicked().then_some(action));
                }
            });
        });
    }

    /// Returns the height to which it is being dragged.
    fn row(
        &mut self,
        ui: &mut Ui,
        rect: Rect,
        work: &mut Work,
        index: usize,
        is_shown: bool,
        actions: &mut Vec<Action>,
    ) -> Option<f32> {
        let (layer, title) = (work.ids[index], work.title_of(index));
        let (id, is_selected) = (Id::unique(("layer", layer)), self.selected == Some(layer));
        let response = ui.interact(rect, id, Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::selected(Role::Button, true, is_selected, format!("Layer {title}")));
        if response.clicked() || response.secondary_clicked() || response.drag_started() {
            actions.push(Action::Select(layer));
        }
        response.context_menu(|ui| layer_menu(ui, actions));
        let is_lit = response.contains_pointer();
        if is_selected || is_lit {
            ui.painter().rect_filled(
                rect,
                ROUNDING + 1,
                if is_selected { theme::EMBER_DIM.gamma_multiply(0.8) } else { theme::RAISED },
            );
        }
        let (badge, rest) = rect.split_left_right_at_x(rect.left() + 28.0);
        let (label, buttons) = rest.split_left_right_at_x(rest.right() - 48.0);
        let (icon, color) = widgets::badge_of(&work.effect.layers[index]);
        widgets::paint_icon(ui.painter(), badge, icon, if is_shown { color } else { theme::FAINT });

        if response.double_clicked() || (is_selected && std::mem::take(&mut self.wants_rename)) {
            widgets::begin_typing(ui, id, title.clone());
        }
        match widgets::typing(ui, id, label.shrink2(vec2(0.0, 3.0)), "New name") {
            Some(Some(name)) => {
                work.effect.layers[index].name = Some(name.trim().to_owned()).filter(|it| !it.is_empty())
            }
            Some(None) => {}
            None => {
                _ = widgets::paint_line(
                    ui.painter(),
                    label,
                    &title,
                    theme::body(),
                    if is_shown { theme::TEXT } else { theme::FAINT },
                )
            }
        }

        let (solo, mute) = buttons.shrink(3.0).split_left_right_at_fraction(0.5);
        let eye = if self.muted.contains(&layer) { Icon::EyeOff } else { Icon::Eye };
        for (rect, icon, verb, set) in
            [(solo, Icon::Focus, "Solo", &mut self.soloed), (mute, eye, "Mute", &mut self.muted)]
        {
            let is_on = set.contains(&layer);
            ui.set_opacity(if is_lit || is_on || is_selected { 1.0 } else { 0.3 });
            let button = widgets::icon_at(ui, rect, id.with(verb), icon, &format!("{verb} {title}"), is_on);
            ui.set_opacity(1.0);
            if button.on_hover_text(verb).clicked() && !set.remove(&layer) {
                set.insert(layer);
            }
        }
        response.interact_pointer_pos().filter(|_| response.dragged() && is_selected).map(|pointer| pointer.y)
    }
}

pub fn add_menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    for (name, kind) in [("Emitter", LayerKind::Emitter), ("Trail", LayerKind::Trail), ("3D trail", LayerKind::Trail3d)]
    {
        item(ui, name, Action::Add(kind), actions);
    }
}

pub fn layer_menu(ui: &mut Ui, actions: &mut Vec<Action>) {
    let items = [
        ("Rename", Action::Rename),
        ("Duplicate", Action::Duplicate),
        ("Copy", Action::Copy),
        ("Move up", Action::Raise),
        ("Move down", Action::Lower),
        ("Delete", Action::Delete),
    ];
    items.into_iter().for_each(|(name, action)| item(ui, name, action, actions));
}
