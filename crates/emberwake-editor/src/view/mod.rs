//! The view of the effect.

mod bloom;
mod camera;
mod extent;
mod handles;
mod overlay;
mod pen;
mod stage;

use camera::Eye;
use eframe::{
    egui::{Color32, Frame, Margin, Panel, PointerButton, Rect, Response, Role, Sense, Ui, WidgetInfo, pos2},
    egui_wgpu::RenderState,
};
use emberwake::{Camera, Color, Effect, Emitter, EmitterSettings, Layer, Texture};
use emberwake_bake::{Route, Viewpoint};
use emberwake_wgpu::Stats;
use pen::Pen;
use stage::Stage;

use crate::{
    action::Action,
    preview::{Motion, Preview},
    theme,
};

/// All that the picture depends on.
#[derive(PartialEq)]
struct Look {
    version: u64,
    camera: Camera,
    background: Color,
    is_hdr: bool,
    /// The id of its picture.
    backdrop: Option<u64>,
    /// For each layer.
    shown: Vec<bool>,
}

pub struct Viewport {
    stage: Stage,
    eye: Eye,
    is_hdr: bool,
    background: Color,
    /// One particle, so that blend modes and distortion find it behind them.
    backdrop: Option<Emitter>,
    shows_grid: bool,
    shows_handles: bool,
    pub wants_fit: bool,
    drawn: Option<Look>,
    stats: Stats,
    /// Why the last picture could not be drawn.
    pub fault: Option<String>,
    /// Where the mouse is in the world, if it is over the view.
    pub pointer: Option<[f32; 3]>,
}

/// What the view is to show in this frame.
pub struct Scene<'a> {
    pub effect: &'a Effect,
    /// For each layer.
    pub shown: Vec<bool>,
    pub selected: Option<&'a mut Layer>,
    /// In seconds.
    pub frame_cost: f32,
}

impl Viewport {
    pub fn new(gpu: &RenderState) -> Self {
        Self {
            stage: Stage::new(gpu),
            eye: Eye::default(),
            is_hdr: false,
            background: emberwake_bake::BACKGROUND,
            backdrop: None,
            shows_grid: true,
            shows_handles: true,
            wants_fit: false,
            drawn: None,
            stats: Stats::default(),
            fault: None,
            pointer: None,
        }
    }

    /// Takes the camera that suits an effect which has just been opened.
    pub fn greet(&mut self, effect: &Effect) {
        let is_3d = Viewpoint::suiting(effect, &Route::default()) != Viewpoint::Flat;
        (self.eye, self.wants_fit, self.drawn) = (Eye { is_3d, rect: self.eye.rect, ..Default::default() }, true, None);
    }

    pub fn look_in_3d(&mut self) {
        self.wants_fit |= !std::mem::replace(&mut self.eye.is_3d, true);
    }

    pub fn viewpoint(&self) -> Viewpoint {
        if self.eye.is_3d { Viewpoint::Perspective { tilt: self.eye.pitch.to_degrees() } } else { Viewpoint::Flat }
    }

    pub fn background(&self) -> Color {
        self.background
    }

    /// Stands a picture at the origin, at a pixel to a unit.
    pub fn set_backdrop(&mut self, picture: Texture) -> Result<(), emberwake::Error> {
        let mut backdrop = Emitter::new(EmitterSettings {
            image: Some(picture),
            width: 0.0,
            height: 0.0,
            speed: 0.0,
            speed_variation: 0.0,
            ..Default::default()
        })?;
        backdrop.burst_of(1)?;
        self.backdrop = Some(backdrop);
        Ok(())
    }

    pub fn show(&mut self, ui: &mut Ui, scene: Scene, preview: &mut Preview, actions: &mut Vec<Action>) {
        let bar = Frame::new().fill(theme::PANEL).inner_margin(Margin::symmetric(8, 6));
        Panel::top("tools").frame(bar).show(ui, |ui| self.tools(ui, scene.effect, preview, actions));
        let rect = ui.available_rect_before_wrap();
        if rect.size().min_elem() < 8.0 {
            return;
        }
        self.eye.rect = rect;
        if std::mem::take(&mut self.wants_fit) {
            self.eye.fit(extent::extent_of(preview.script(), preview.length()));
        }
        ui.shrink_clip_rect(rect);
        let response = ui.interact(rect, ui.scope_id().with("view"), Sense::CLICK | Sense::DRAG);
        response.widget_info(|| WidgetInfo::labeled(Role::Canvas, true, "View"));
        self.steer(ui, &response);
        self.draw(ui, preview, scene.shown);
        ui.painter().image(self.stage.id, rect, Rect::from_min_max(pos2(0.0, 0.0), pos2(1.0, 1.0)), Color32::WHITE);
        if self.shows_grid && self.backdrop.is_none() {
            self.grid(ui);
        }
        // Handles that fly about can be neither read nor caught.
        let place = preview.player().transform();
        let is_moving = preview.motion() == Motion::Mouse || preview.script().route != Route::default();
        if let Some(layer) = scene.selected.filter(|_| self.shows_handles && !(is_moving && preview.is_playing)) {
            handles::show(Pen { ui, eye: &self.eye, to_world: pen::matrix_of(place), color: theme::TEXT }, layer);
        }
        self.figures(ui, preview, scene.frame_cost);
    }

    fn steer(&mut self, ui: &Ui, response: &Response) {
        let pans =
            !self.eye.is_3d || !response.dragged_by(PointerButton::Primary) || ui.input(|input| input.modifiers.shift);
        if response.dragged() {
            if pans { self.eye.pan(response.drag_delta()) } else { self.eye.orbit(response.drag_delta()) }
        }
        let pointer = ui.pointer_hover_pos().filter(|_| response.contains_pointer());
        if let Some(pointer) = pointer {
            let factor = ui.input(|input| input.zoom_delta() * (input.smooth_scroll_delta.y * 0.003).exp());
            if factor != 1.0 {
                self.eye.zoom_by(factor, pointer);
            }
        }
        self.pointer = pointer.map(|pointer| self.eye.unproject(pointer, glam::Vec3::ZERO).into());
    }

    fn draw(&mut self, ui: &Ui, preview: &Preview, shown: Vec<bool>) {
        let pixels = self.eye.rect.size() * ui.pixels_per_point();
        let pixels = pixels * (self.stage.longest_side() as f32 / pixels.max_elem()).min(1.0);
        let camera = self.eye.camera([pixels.x, pixels.y].map(|side| (side.round() as u32).max(1)));
        let backdrop = self.backdrop.as_ref().and_then(|backdrop| backdrop.settings().image.as_ref()).map(Texture::id);
        let (version, background, is_hdr) = (preview.version(), self.background, self.is_hdr);
        let look = Look { version, camera, background, is_hdr, backdrop, shown };
        if self.drawn.as_ref() == Some(&look) {
            return;
        }
        let drawn = self.stage.draw(&camera, self.background, self.is_hdr, |list| {
            self.backdrop.iter().for_each(|backdrop| backdrop.draw(list));
            (0..look.shown.len())
                .filter(|layer| look.shown[*layer])
                .for_each(|layer| preview.player().draw_layer(layer, list));
        });
        self.fault = drawn.as_ref().err().map(|error| format!("The effect cannot be drawn: {error}"));
        (self.stats, self.drawn) = (drawn.unwrap_or_default(), Some(look));
    }
}
