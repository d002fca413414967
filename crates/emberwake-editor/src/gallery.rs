//! The presets, each with a picture that the engine draws when the gallery is first opened.

use eframe::egui::{Align, Color32, Layout, ScrollArea, StrokeKind, Ui, vec2};
use emberwake::{Effect, Texture};
use emberwake_bake::{BACKGROUND, Job, Options, Route, Silent};
use web_time::{Duration, Instant};

use crate::{
    action::{Action, Departure, Purpose},
    inspector::title_of,
    theme,
    widgets::{self, Icon, Pictures},
};

const TILE: [f32; 2] = [136.0, 124.0];
const GAP: f32 = 8.0;
const TIME_PER_FRAME: Duration = Duration::from_millis(60);

#[derive(Default)]
pub struct Gallery {
    /// For the first so many presets.
    thumbnails: Vec<Option<Texture>>,
    pictures: Pictures,
}

impl Gallery {
    pub fn show(&mut self, ui: &mut Ui, actions: &mut Vec<Action>) {
        let began = Instant::now();
        for (name, _) in Effect::presets().skip(self.thumbnails.len()).take_while(|_| began.elapsed() < TIME_PER_FRAME)
        {
            self.thumbnails.push(thumbnail(name));
            ui.request_repaint();
        }
        let (room, presets): (_, Vec<_>) =
            (ui.content_rect().size() - vec2(100.0, 150.0), Effect::presets().enumerate().collect());
        let columns = (((room.x + GAP) / (TILE[0] + GAP)) as usize).clamp(1, 7);
        ui.set_width(columns as f32 * (TILE[0] + GAP) - GAP);
        ui.horizontal(|ui| {
            widgets::heading(ui, "Start from a preset");
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                if widgets::icon_button(ui, Icon::X, "Close").clicked() {
                    ui.close();
                }
                actions.extend(
                    widgets::button(ui, Icon::FolderOpen, "Open a file…")
                        .clicked()
                        .then_some(Action::Pick(Purpose::Open)),
                );
                actions.extend(
                    widgets::button(ui, Icon::FilePlus, "Start from nothing")
                        .clicked()
                        .then_some(Action::Leave(Departure::New)),
                );
            });
        });
        ui.add_space(8.0);
        ScrollArea::vertical().max_height(room.y).min_scrolled_height(room.y).show(ui, |ui| {
            ui.spacing_mut().item_spacing = vec2(GAP, GAP);
            for row in presets.chunks(columns) {
                ui.horizontal(|ui| {
                    for &(index, (name, summary)) in row {
                        actions.extend(
                            self.tile(ui, index, name, summary).then_some(Action::Leave(Departure::Preset(name))),
                        );
                    }
                });
            }
        });
    }

    fn tile(&mut self, ui: &mut Ui, index: usize, name: &str, summary: &str) -> bool {
        let ((id, rect), title) = (ui.allocate_space(TILE.into()), title_of(name));
        let response = widgets::clickable(ui, rect, id, &title).on_hover_text(format!("{title}: {summary}"));
        let (top, bottom) = rect.split_top_bottom_at_y(rect.bottom() - 24.0);
        ui.painter().rect_filled(rect, 7, widgets::to_color32(BACKGROUND));
        if let Some(Some(thumbnail)) = self.thumbnails.get(index) {
            self.pictures.paint(ui, top.shrink(3.0), thumbnail);
        }
        let (rim, text) = if response.hovered() { (theme::EMBER, Color32::WHITE) } else { (theme::LINE, theme::TEXT) };
        ui.painter().rect_stroke(rect, 7, (1.0, rim), StrokeKind::Inside);
        widgets::paint_line(
            ui.painter(),
            bottom.shrink2(vec2(10.0, 0.0)).translate(vec2(0.0, -2.0)),
            &title,
            theme::body(),
            text,
        );
        response.clicked()
    }
}

fn thumbnail(name: &str) -> Option<Texture> {
    let effect = Effect::preset(name)?;
    let route = Route::demo_for(&effect);
    let still = Job::new(effect, route, Options::default(), &Silent).still().ok()?;
    let picture = Texture::from_rgba(still.size(), still.pixels().concat()).ok()?;
    // Averaged down, thin sparks do not break up.
    let (size, pixels) = picture.mipmaps().find(|(size, _)| size[0] <= 320 && size[1] <= 260)?;
    Texture::from_rgba(size, pixels.concat()).ok()
}

/// The window's icon: a glowing star.
#[cfg(not(target_family = "wasm"))]
pub fn icon() -> eframe::egui::IconData {
    let Some(star) = Texture::built_in("star") else { return Default::default() };
    let ([width, height], [red, green, blue, _]) = (star.size(), theme::EMBER.to_array());
    let rgba = star.pixels().iter().flat_map(|pixel| [red, green, blue, pixel[3].saturating_mul(2)]).collect();
    eframe::egui::IconData { rgba, width, height }
}
