//! What the editor has to say: lasting notes under the layers, and passing ones over the view.

use eframe::egui::{Align2, Area, Color32, Frame, Id, Label, Margin, Order, Panel, RichText, ScrollArea, Sense, Ui};

use crate::{
    action::Action,
    document::{Document, LayerId},
    theme,
    widgets::{self, Icon},
};

#[derive(Default)]
pub struct Notes {
    /// What was odd about the file.
    pub on_opening: Vec<String>,
    pub disk_fault: Option<String>,
    pub recovery_fault: Option<String>,
    /// Why it may not look as it was meant to, each with its layer.
    advice: Vec<(Option<LayerId>, String)>,
    toasts: Vec<Toast>,
}

struct Toast {
    text: String,
    is_fault: bool,
    /// Set when it is first shown.
    ends: Option<f64>,
}

impl Notes {
    pub fn tell(&mut self, news: impl Into<String>) {
        self.post(news.into(), false);
    }

    pub fn complain(&mut self, fault: impl Into<String>) {
        self.post(fault.into(), true);
    }

    /// A drag that is refused in every frame makes one note, and not hundreds.
    fn post(&mut self, text: String, is_fault: bool) {
        self.toasts.retain(|toast| toast.is_fault != is_fault);
        self.toasts.push(Toast { text, is_fault, ends: None });
    }

    pub fn review(&mut self, document: &Document) {
        let work = document.work();
        let advice = document.playable().effect.advice().into_iter().filter(|_| !work.ids.is_empty()).map(|warning| {
            let numbered = warning.key.strip_prefix("layers[").and_then(|rest| rest.split_once("]."));
            let (index, key) =
                numbered.map_or((0, warning.key.as_str()), |(index, key)| (index.parse().unwrap_or(0), key));
            let key = crate::inspector::title_of(key.trim_start_matches("settings."));
            (
                work.ids.get(index).copied(),
                format!("{}, {key}: {}", work.title_of(index), warning.message.replace('`', "")),
            )
        });
        self.advice = advice.collect();
    }

    pub fn show(&mut self, ui: &mut Ui, document: &Document, drawing_fault: Option<&str>, actions: &mut Vec<Action>) {
        let (playable, own) =
            (document.playable(), [self.disk_fault.as_deref(), self.recovery_fault.as_deref(), drawing_fault]);
        let unplayable = playable.player.as_ref().err().map(ToString::to_string);
        let faults = own.into_iter().flatten().chain(unplayable.iter().chain(&playable.faults).map(String::as_str));
        let hints = self
            .on_opening
            .iter()
            .map(|text| (None, text))
            .chain(self.advice.iter().map(|(layer, text)| (*layer, text)));
        let notes: Vec<_> = (faults.map(|text| (theme::ERROR, None, text)))
            .chain(hints.map(|(layer, text)| (theme::WARNING, layer, text.as_str())))
            .collect();
        if notes.is_empty() {
            return;
        }
        let (frame, room) =
            (Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(12, 8)), ui.available_height() * 0.35);
        Panel::bottom("notes").frame(frame).resizable(false).show(ui, |ui| {
            widgets::caption(ui, &format!("{} note{}", notes.len(), if notes.len() == 1 { "" } else { "s" }));
            ScrollArea::vertical().max_height(room).min_scrolled_height(room).auto_shrink([false, true]).show(
                ui,
                |ui| {
                    for (color, layer, text) in notes {
                        ui.horizontal_top(|ui| {
                            ui.label(widgets::glyph(Icon::TriangleAlert).size(12.0).color(color));
                            let label = ui.add(Label::new(RichText::new(text).small()).wrap().sense(Sense::CLICK));
                            actions.extend(layer.filter(|_| label.clicked()).map(Action::Select));
                        });
                    }
                },
            );
        });
    }

    pub fn show_toasts(&mut self, ui: &Ui) {
        let now = ui.input(|input| input.time);
        self.toasts.retain(|toast| toast.ends.is_none_or(|end| now < end));
        let is_hovering_a_file = ui.input(|input| !input.raw.hovered_files.is_empty());
        if self.toasts.is_empty() && !is_hovering_a_file {
            return;
        }
        let area = Area::new(Id::unique("toasts"))
            .order(Order::Tooltip)
            .anchor(Align2::CENTER_TOP, [0.0, 88.0])
            .interactable(false);
        area.show(ui, |ui| {
            ui.set_max_width(460.0);
            if is_hovering_a_file {
                toast(
                    ui,
                    Icon::Download,
                    theme::SKY,
                    "Drop an effect to open it, or a picture to use it in the layer.",
                );
            }
            for Toast { text, is_fault, ends } in &mut self.toasts {
                let end = *ends.get_or_insert(now + if *is_fault { 7.0 } else { 2.0 + text.len() as f64 / 30.0 });
                ui.request_repaint_after_secs((end - now) as f32);
                let (icon, color) =
                    if *is_fault { (Icon::TriangleAlert, theme::ERROR) } else { (Icon::Check, theme::MINT) };
                toast(ui, icon, color, text);
            }
        });
    }
}

fn toast(ui: &mut Ui, icon: Icon, color: Color32, text: &str) {
    Frame::popup(ui.style()).inner_margin(Margin::symmetric(12, 7)).show(ui, |ui| {
        ui.horizontal(|ui| {
            ui.label(widgets::glyph(icon).color(color));
            ui.add(Label::new(RichText::new(text).color(theme::TEXT)).wrap());
        })
    });
}
