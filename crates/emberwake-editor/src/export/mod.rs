//! The export dialog: code and JSON to copy, and pictures to bake.

mod baking;
mod bevy;
mod javascript;
mod literal;
mod melonjs;
mod pane;
mod rust;

use std::path::PathBuf;

pub use baking::Baking;
use eframe::egui::{Align, Button, Context, Grid, Layout, ProgressBar, Ui, vec2};
use emberwake::Color;
use emberwake_bake::{Format, Options, Renderer};
use pane::{Code, own_files, show_code};

use crate::{
    action::{Action, Files},
    document::{Document, plain_stem},
    preview::{Motion, Preview},
    theme,
    view::Viewport,
    widgets::{self, Icon, Scale},
};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
enum Form {
    #[default]
    Json,
    Rust,
    Bevy,
    JavaScript,
    Melon,
    MelonJson,
    /// With no format, a sheet.
    Baked(Option<Format>),
}

/// Each with its name, the end of its file's name, and what it is for.
const FORMS: [(Form, &str, &str, &str); 10] = [
    (
        Form::Json,
        "Effect file",
        ".fx.json",
        "The whole effect, with only what differs from the defaults. Every emberwake host loads it.",
    ),
    (Form::Rust, "Rust", ".rs", "A function that gives a Player, for a game on the emberwake crate."),
    (Form::Bevy, "Bevy", ".rs", "A system that spawns the effect, for a game with bevy_emberwake."),
    (Form::JavaScript, "JavaScript", ".js", "The whole effect, for a melonJS game with the npm package emberwake."),
    (Form::Melon, "melonJS code", ".js", "For melonJS as it comes, with no emberwake in the game."),
    (Form::MelonJson, "melonJS JSON", ".json", "The selected emitter, in the form of melonJS's Particle Editor."),
    (Form::Baked(Some(Format::Gif)), "GIF", ".gif", "An animation in 255 colours. A stream loops without a seam."),
    (Form::Baked(Some(Format::Apng)), "APNG", ".apng", "An animation in full colour. A stream loops without a seam."),
    (
        Form::Baked(None),
        "Sprite sheet",
        "-sheet.png",
        "Trimmed frames in one PNG, with an atlas that melonJS, Phaser and Pixi read.",
    ),
    (Form::Baked(Some(Format::Png)), "Still picture", "-still.png", "The most striking moment, as a PNG."),
];

pub struct Export {
    form: Form,
    fps: f64,
    /// Each is left to the bake while it is `None`.
    scale: Option<f64>,
    size: Option<[f64; 2]>,
    is_clear: bool,
    pub baking: Option<Baking>,
}

impl Default for Export {
    fn default() -> Self {
        Self { form: Form::default(), fps: 30.0, scale: None, size: None, is_clear: false, baking: None }
    }
}

impl Export {
    pub fn show(&mut self, ui: &mut Ui, document: &Document, selected: Option<usize>, actions: &mut Vec<Action>) {
        let size = (ui.content_rect().size() - vec2(100.0, 150.0)).min(vec2(800.0, 500.0)).max(vec2(420.0, 260.0));
        ui.set_width(size.x);
        ui.horizontal(|ui| {
            widgets::heading(ui, "Export");
            if ui
                .with_layout(Layout::right_to_left(Align::Center), |ui| widgets::icon_button(ui, Icon::X, "Close"))
                .inner
                .clicked()
            {
                ui.close();
            }
        });
        ui.add_space(6.0);
        ui.horizontal_top(|ui| {
            ui.allocate_ui_with_layout(vec2(130.0, size.y), Layout::top_down_justified(Align::Min), |ui| {
                self.forms(ui)
            });
            ui.add_space(10.0);
            ui.allocate_ui_with_layout(vec2(ui.available_width(), size.y), Layout::top_down(Align::Min), |ui| {
                ui.set_height(size.y);
                let (.., ending, purpose) = FORMS.into_iter().find(|(form, ..)| *form == self.form).unwrap_or(FORMS[0]);
                let (name, work) = (plain_stem(&document.title()) + ending, document.work());
                ui.label(purpose);
                let code = match self.form {
                    Form::Json => Code { text: work.effect.to_json(), notes: Vec::new() },
                    Form::Rust => rust::code(document),
                    Form::Bevy => bevy::code(document),
                    Form::JavaScript => javascript::code(document),
                    Form::Melon => melonjs::code(work, &document.title()),
                    Form::MelonJson => melonjs::json(work, selected),
                    Form::Baked(format) => return self.options(ui, format, name, actions),
                };
                show_code(ui, &code, name, document, matches!(self.form, Form::Melon | Form::MelonJson), actions);
            });
        });
    }

    fn forms(&mut self, ui: &mut Ui) {
        for (index, (form, name, ..)) in FORMS.into_iter().enumerate() {
            let is_baked = |form| matches!(form, Form::Baked(_));
            if index == 0 || is_baked(form) != is_baked(FORMS[index - 1].0) {
                ui.add_space(if index == 0 { 2.0 } else { 12.0 });
                widgets::caption(ui, if index == 0 { "For a game" } else { "As pictures" });
            }
            if ui.add(Button::selectable(self.form == form, name).min_size(vec2(0.0, 26.0))).clicked() {
                (self.form, self.is_clear) = (form, form == Form::Baked(None));
                ui.request_repaint();
            }
        }
    }

    fn options(&mut self, ui: &mut Ui, format: Option<Format>, name: String, actions: &mut Vec<Action>) {
        let mut number = |ui: &mut Ui, name: &str, value: &mut f64, scale: Scale| {
            actions.extend(widgets::slider(ui, name, value, &scale, 130.0, false).err().map(Action::Complain));
            *value = value.clamp(*scale.limits.start(), *scale.limits.end());
        };
        ui.add_space(10.0);
        Grid::new("options").min_col_width(90.0).spacing([12.0, 8.0]).show(ui, |ui| {
            if format != Some(Format::Png) {
                ui.label("Frame rate");
                number(ui, "Frame rate", &mut self.fps, Scale { is_whole: true, ..Scale::linear(1.0..=120.0, "1/s") });
                ui.end_row();
            }
            ui.label("Own scale").on_hover_text("Pixels to a unit. Otherwise it takes what suits the effect.");
            ui.horizontal(|ui| {
                if let Some(scale) = optional(ui, "Own scale", &mut self.scale, 1.0) {
                    number(ui, "Picture scale", scale, Scale { span: [0.0, 4.0], ..Scale::linear(0.01..=100.0, "×") });
                }
            });
            ui.end_row();
            ui.label("Own size").on_hover_text("With the origin in the middle. Otherwise it fits the effect.");
            ui.horizontal(|ui| {
                let sides = optional(ui, "Own size", &mut self.size, [512.0; 2]).into_iter().flatten();
                for (side, name) in sides.zip(["Picture width", "Picture height"]) {
                    number(
                        ui,
                        name,
                        side,
                        Scale { span: [0.0, 2048.0], is_whole: true, ..Scale::linear(1.0..=16_384.0, "px") },
                    );
                }
            });
            ui.end_row();
            ui.label("Transparent").on_hover_text("Otherwise it has the view's backdrop colour.");
            widgets::switch(ui, "Transparent", &mut self.is_clear);
            ui.end_row();
        });
        ui.add_space(8.0);
        ui.weak("It takes the view's camera, motion and seed, and a canvas's colour. Muted layers are baked too.");
        ui.add_space(12.0);
        match &self.baking {
            None => actions
                .extend(widgets::primary(ui, "Bake and save…").clicked().then_some(Action::Write(name, Files::Bake))),
            Some(baking) => {
                _ = ui.horizontal(|ui| {
                    let share_done = baking.state().share_done;
                    ui.add(ProgressBar::new(share_done).desired_width(260.0).desired_height(8.0).fill(theme::EMBER))
                        .accessible_name("Baking");
                    let is_cancelled = ui.button("Cancel").clicked();
                    baking.state().is_cancelled |= is_cancelled;
                })
            }
        }
    }

    pub fn is_sheet(&self) -> bool {
        self.form == Form::Baked(None)
    }

    pub fn bake(
        &mut self,
        context: &Context,
        document: &Document,
        preview: &Preview,
        view: &Viewport,
        path: PathBuf,
    ) -> Result<(), String> {
        let (Form::Baked(format), effect) = (self.form, &document.playable().effect) else { return Ok(()) };
        let renderer = match effect.layers.iter().any(|layer| layer.shader.is_some()) {
            false => Renderer::Cpu,
            #[cfg(not(target_family = "wasm"))]
            true => Renderer::Gpu,
            #[cfg(target_family = "wasm")]
            true => return Err("An effect with a shader can be baked only on the desktop.".into()),
        };
        let options = Options {
            fps: self.fps,
            seed: preview.script().seed,
            frame: None,
            size: self.size.map(|size| size.map(|side| side as u32)),
            scale: self.scale.map(|scale| scale as f32),
            background: if self.is_clear { Color::TRANSPARENT } else { view.background() },
            viewpoint: Some(view.viewpoint()),
            renderer,
        };
        let motion = if preview.motion() == Motion::Mouse { Motion::Auto } else { preview.motion() };
        self.baking = Some(Baking::start(context, effect.clone(), motion.route_for(effect), options, format, path));
        Ok(())
    }
}

fn optional<'v, T>(ui: &mut Ui, name: &str, value: &'v mut Option<T>, first: T) -> Option<&'v mut T> {
    let mut is_on = value.is_some();
    widgets::switch(ui, name, &mut is_on);
    *value = is_on.then(|| value.take().unwrap_or(first));
    value.as_mut()
}
