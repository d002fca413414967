//! What floats over the view: its tools, its grid and its figures.

use eframe::egui::{
    Align, Align2, Color32, Frame, Layout, Margin, Popup, PopupCloseBehavior, Rect, Ui, UiBuilder, vec2,
};
use emberwake::Effect;
use glam::{Mat4, Vec3};

use super::{Viewport, pen::Pen};
use crate::{
    action::{Action, Purpose},
    preview::{Motion, Preview},
    theme,
    widgets::{self, Icon, thousands},
};

impl Viewport {
    pub(super) fn tools(&mut self, ui: &mut Ui, effect: &Effect, preview: &mut Preview, actions: &mut Vec<Action>) {
        ui.horizontal(|ui| {
            let was_3d = self.eye.is_3d;
            let cameras = [
                (false, "2D", "Drag to pan, scroll to zoom"),
                (true, "3D", "Drag to orbit, right-drag to pan, scroll to zoom"),
            ];
            widgets::segmented(ui, &mut self.eye.is_3d, &cameras);
            self.wants_fit |= was_3d != self.eye.is_3d;
            let colors = [
                (false, "Canvas", "Colours mix as on a browser's canvas, and in melonJS"),
                (true, "HDR", "Linear light with bloom and tone mapping, much as in Bevy. Emission above 1 glows."),
            ];
            ui.add_enabled_ui(self.stage.can_show_hdr(), |ui| widgets::segmented(ui, &mut self.is_hdr, &colors));

            let mut motion = preview.motion();
            let title = Motion::ALL.iter().find(|(known, _)| *known == motion).map_or("", |(_, title)| title);
            let menu = widgets::combo("motion").width(0.0).selected_text((widgets::glyph(Icon::Route), title));
            let shown = menu
                .show_ui(ui, |ui| Motion::ALL.map(|(choice, title)| ui.selectable_value(&mut motion, choice, title)));
            shown
                .response
                .accessible_name("Motion")
                .on_hover_text("Moves the effect, as a game would. Trails follow it.");
            if motion != preview.motion() {
                preview.set_motion(motion, effect);
                self.wants_fit |= motion != Motion::Mouse;
            }

            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.spacing_mut().item_spacing.x = 2.0;
                self.wants_fit |= widgets::icon_button(ui, Icon::Scan, "Fit the effect").clicked();
                let zoom =
                    eframe::egui::Button::new(format!("{:.0}%", self.eye.zoom * 100.0)).frame_when_inactive(false);
                if ui.add(zoom).accessible_name("Actual size").on_hover_text("Actual size").clicked() {
                    self.eye.zoom = 1.0;
                }
                self.shows_grid ^= widgets::icon_toggle(ui, Icon::Grid3x3, "Grid", self.shows_grid).clicked();
                self.shows_handles ^=
                    widgets::icon_toggle(ui, Icon::Crosshair, "Handles", self.shows_handles).clicked();
                let backdrop = widgets::icon_toggle(ui, Icon::Image, "Backdrop", self.backdrop.is_some());
                let popup = Popup::from_toggle_button_response(&backdrop)
                    .close_behavior(PopupCloseBehavior::CloseOnClickOutside);
                popup.layout(Layout::top_down(Align::Min)).show(|ui| self.backdrop_menu(ui, actions));
            });
        });
    }

    fn backdrop_menu(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        use eframe::egui::color_picker::{Alpha, color_picker_color32};
        widgets::caption(ui, "Backdrop");
        let mut color = widgets::to_color32(self.background);
        color_picker_color32(ui, &mut color, Alpha::Opaque);
        ui.horizontal(|ui| {
            let night = widgets::to_color32(emberwake_bake::BACKGROUND);
            for (name, choice) in [
                ("Night", night),
                ("Grey", Color32::from_gray(96)),
                ("Sky", Color32::from_rgb(140, 190, 235)),
                ("White", Color32::WHITE),
            ] {
                ui.selectable_value(&mut color, choice, name);
            }
        });
        self.background = emberwake::Color(color.to_normalized_gamma_f32());
        ui.horizontal(|ui| {
            if widgets::button(ui, Icon::FolderOpen, "A picture…").clicked() {
                actions.push(Action::Pick(Purpose::Backdrop));
                ui.close();
            }
            self.backdrop.take_if(|_| ui.button("No picture").clicked());
        });
    }

    /// In the plane of a flat view, or on the ground of a deep one.
    pub(super) fn grid(&self, ui: &Ui) {
        let ink = if self.background.0[..3].iter().sum::<f32>() > 1.5 { Color32::BLACK } else { Color32::WHITE };
        let pen = Pen { ui, eye: &self.eye, to_world: Mat4::IDENTITY, color: ink };
        let step = 100.0 * 2_f32.powf((0.7 / self.eye.zoom).log2().round());
        let (second, lines) = match self.eye.is_3d {
            true => (Vec3::Z, 6),
            false => (Vec3::Y, (self.eye.rect.size().max_elem() / 2.0 / self.eye.zoom / step) as i32 + 2),
        };
        let centre = (self.eye.target * (Vec3::X + second) / step).round() * step;
        for (along, across) in [(Vec3::X, second), (second, Vec3::X)] {
            for start in (-lines..=lines).map(|line| centre + across * line as f32 * step) {
                let pen = Pen { color: ink.gamma_multiply(if start.dot(across) == 0.0 { 0.11 } else { 0.04 }), ..pen };
                pen.line((-lines..=lines).map(|cell| start + along * cell as f32 * step));
            }
        }
    }

    pub(super) fn figures(&self, ui: &mut Ui, preview: &Preview, frame_cost: f32) {
        let (count, calls) = (preview.player().count(), self.stats.draw_calls);
        let plural = |count: usize| if count == 1 { "" } else { "s" };
        let draft = preview.draft().map_or(String::new(), |share| format!(" ({:.0}% while dragging)", share * 100.0));
        let text = format!(
            "{} particle{}{draft}  ·  {calls} draw call{}  ·  {:.1} ms CPU",
            thousands(count),
            plural(count),
            plural(calls),
            frame_cost * 1000.0
        );
        let corner = Align2::LEFT_BOTTOM
            .align_size_within_rect(vec2(self.eye.rect.width() - 16.0, 22.0), self.eye.rect.shrink(8.0));
        let frame =
            Frame::new().fill(theme::WELL.gamma_multiply(0.8)).corner_radius(5).inner_margin(Margin::symmetric(8, 4));
        frame.show(&mut child_at(ui, corner), |ui| ui.small(text));
    }
}

pub fn child_at(ui: &mut Ui, rect: Rect) -> Ui {
    ui.new_child(UiBuilder::new().max_rect(rect).layout(Layout::top_down(Align::Min)))
}
