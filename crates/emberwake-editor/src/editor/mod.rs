//! The editor as a whole: what it holds, and the order of a frame.

mod arrivals;
mod dialogs;
mod files;
mod notes;
mod perform;

use std::sync::mpsc::Receiver;

use dialogs::Dialog;
use eframe::{
    egui::{CentralPanel, Context, Frame, Margin, Panel, SurrenderFocusOn, Ui, ViewportCommand},
    egui_wgpu::RenderState,
};
use emberwake::{Effect, Player};
use notes::Notes;
use web_time::Instant;

use crate::{
    Setup,
    action::{self, Action, Departure},
    document::{Document, Work},
    export::Export,
    gallery::Gallery,
    host::{Arrival, Host, Post},
    inspector::Inspector,
    layers::Layers,
    menus,
    preview::Preview,
    theme, timeline,
    view::{Scene, Viewport},
};

/// In seconds. A longer frame is taken for a stall, and not played through.
const LONGEST_FRAME: f32 = 0.25;

/// The whole editor, to be shown in an egui that draws with wgpu.
pub struct Editor {
    context: Context,
    host: Host,
    arrivals: Receiver<Arrival>,
    document: Document,
    preview: Preview,
    view: Viewport,
    layers: Layers,
    inspector: Inspector,
    gallery: Gallery,
    export: Export,
    notes: Notes,
    /// The last is on top.
    dialogs: Vec<Dialog>,
    /// What is to happen once the save that is under way has succeeded.
    after_saving: Option<Departure>,
    /// The document's versions that the preview shows, and that was last settled, each with whether it was unsaved.
    previewed: u64,
    settled: Option<(u64, bool)>,
    may_close: bool,
    /// In seconds, smoothed.
    frame_cost: f32,
}

impl Editor {
    /// Shows the gallery of presets, or offers the unsaved work of an editor that crashed.
    pub fn new(context: &Context, gpu: &RenderState, setup: Setup) -> Self {
        theme::install(context);
        // Otherwise the search box would keep the keyboard, and with it Undo, through a drag of a slider.
        context.options_mut(|options| options.input_options.surrender_focus_on = SurrenderFocusOn::Presses);
        let ((post, arrivals), document) = (Post::open(context), Document::untitled(Effect::default(), "untitled"));
        let player = Player::new(&Effect::default()).expect("the empty effect plays");
        let mut editor = Self {
            context: context.clone(),
            host: Host::new(post, setup),
            arrivals,
            preview: Preview::new(&document.playable().effect, &player),
            document,
            view: Viewport::new(gpu),
            layers: Layers::default(),
            inspector: Inspector::default(),
            gallery: Gallery::default(),
            export: Export::default(),
            notes: Notes::default(),
            dialogs: vec![Dialog::Gallery],
            after_saving: None,
            previewed: 0,
            settled: None,
            may_close: false,
            frame_cost: 0.0,
        };
        editor.preview.is_playing = false;
        editor.offer_recovery();
        editor
    }

    /// The effect as it would be saved. Its layers name their pictures, and hold none.
    pub fn effect(&self) -> &Effect {
        &self.document.work().effect
    }

    /// What the view shows.
    pub fn player(&self) -> &Player {
        self.preview.player()
    }

    /// Draws one frame over all of `ui`.
    pub fn show(&mut self, ui: &mut Ui) {
        if !theme::is_installed(ui) {
            return ui.request_repaint();
        }
        let (began, mut actions) = (Instant::now(), Vec::new());
        self.take_arrivals();
        if self.dialogs.iter().all(|dialog| *dialog == Dialog::Gallery) {
            action::take_shortcuts(ui, &mut actions);
            actions.retain(|action| self.dialogs.is_empty() || matches!(action, Action::Leave(_) | Action::Pick(_)));
        }
        let is_dragging = ui.input(|input| input.pointer.any_down());
        let mut work = self.document.work().clone();

        self.panels(ui, &mut work, &mut actions);
        // The view comes after the panels' edits, so that it shows them in the same frame.
        self.edit(work, is_dragging);
        if self.dialogs.is_empty() {
            self.preview.update(
                ui.input(|input| input.stable_dt.min(LONGEST_FRAME)).into(),
                self.view.pointer,
                is_dragging,
            );
        }
        self.show_view(ui, is_dragging, &mut actions);
        self.show_dialogs(ui, &mut actions);
        self.notes.show_toasts(ui);

        if !actions.is_empty() || (self.preview.is_busy() && self.dialogs.is_empty()) {
            ui.request_repaint();
        }
        actions.into_iter().for_each(|action| self.perform(ui, action));
        self.follow_document(is_dragging);
        if !is_dragging {
            self.settle();
        }
        self.frame_cost += (began.elapsed().as_secs_f32() - self.frame_cost) * 0.1;
    }

    /// Keeps the window open if it is being closed on unsaved work, and asks. [`show`](Self::show) does not run while the
    /// window is minimised, so this is apart from it.
    pub fn guard_closing(&mut self) {
        if self.context.input(|input| input.viewport().close_requested()) && self.document.is_dirty() && !self.may_close
        {
            self.context.send_viewport_cmd(ViewportCommand::CancelClose);
            self.context.send_viewport_cmd(ViewportCommand::Minimized(false));
            self.leave(Departure::Quit);
        }
    }

    fn panels(&mut self, ui: &mut Ui, work: &mut Work, actions: &mut Vec<Action>) {
        let (plain, selected, room) = (Frame::new().fill(theme::PANEL), self.layers.selected, ui.available_size());
        let bar = Frame::new().fill(theme::BAR).inner_margin(Margin::symmetric(12, 7));
        Panel::top("menus").frame(bar).show(ui, |ui| menus::show(ui, &self.document, &self.host.recent, actions));
        let right = Panel::right("inspector")
            .frame(plain)
            .default_size((room.x * 0.2).clamp(336.0, 420.0))
            .size_range(300.0..=560.0);
        right.show(ui, |ui| self.inspector.show(ui, &self.document, work, selected, actions));
        let bottom = Panel::bottom("timeline").frame(plain).resizable(true).default_size((room.y * 0.24).min(280.0));
        bottom
            .size_range(92.0..=(room.y * 0.6).max(92.0))
            .show(ui, |ui| timeline::show(ui, &mut self.preview, work, selected, actions));
        Panel::left("layers").frame(plain).default_size(212.0).size_range(170.0..=400.0).show(ui, |ui| {
            self.notes.show(ui, &self.document, self.view.fault.as_deref(), actions);
            self.layers.show(ui, work, actions);
        });
    }

    fn show_view(&mut self, ui: &mut Ui, is_dragging: bool, actions: &mut Vec<Action>) {
        let (mut work, effect) = (self.document.work().clone(), &self.document.playable().effect);
        let (shown, selected) = (self.layers.shown(&work), self.layers.selected.and_then(|id| work.layer_mut(id)));
        let scene = Scene { effect, shown, selected, frame_cost: self.frame_cost };
        CentralPanel::no_frame().show(ui, |ui| self.view.show(ui, scene, &mut self.preview, actions));
        self.edit(work, is_dragging);
    }

    fn edit(&mut self, work: Work, is_dragging: bool) {
        self.document.edit(work).unwrap_or_else(|refusal| self.notes.complain(refusal));
        self.follow_document(is_dragging);
    }

    fn follow_document(&mut self, is_dragging: bool) {
        let (work, playable) = (self.document.work(), self.document.playable());
        if self.layers.selected.is_none_or(|id| work.index_of(id).is_none()) {
            self.layers.selected = work.ids.last().copied();
        }
        if std::mem::replace(&mut self.previewed, self.document.version()) != self.previewed {
            playable.player.iter().for_each(|player| self.preview.show(&playable.effect, player, is_dragging));
            self.context.request_repaint();
        }
    }

    /// What is done once for each whole gesture, and not in each frame of a drag.
    fn settle(&mut self) {
        let now = (self.document.version(), self.document.is_dirty());
        if self.may_close || self.settled.replace(now) == Some(now) {
            return;
        }
        self.document.settle();
        self.notes.review(&self.document);
        #[cfg(not(target_family = "wasm"))]
        self.host.watch(self.document.folders(), self.document.path());
        let kept = self.host.keep_recovery(now.1.then(|| self.document.recovery()).as_deref());
        self.notes.recovery_fault = kept.err().map(|cause| format!("Unsaved work would not survive a crash: {cause}"));
        let title = format!("{}{} – emberwake", self.document.title(), if now.1 { " •" } else { "" });
        #[cfg(not(target_family = "wasm"))]
        self.context.send_viewport_cmd(ViewportCommand::Title(title));
        #[cfg(target_family = "wasm")]
        web_sys::window().and_then(|window| window.document()).into_iter().for_each(|page| page.set_title(&title));
        self.context.request_repaint();
    }
}

impl eframe::App for Editor {
    fn logic(&mut self, _: &Context, _: &mut eframe::Frame) {
        self.guard_closing();
    }

    fn ui(&mut self, ui: &mut Ui, _: &mut eframe::Frame) {
        self.show(ui);
    }
}
