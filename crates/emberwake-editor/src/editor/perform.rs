//! Carrying out actions.

use eframe::egui::Ui;

use super::{Dialog, Editor};
use crate::{
    action::{Action, Files},
    document::{Bundle, LayerId, LayerKind, Origin, Work, plain_stem, rename_in},
    preview::Cue,
};

impl Editor {
    pub(super) fn perform(&mut self, ui: &Ui, action: Action) {
        let selected = self.layers.selected;
        let index = selected.and_then(|id| self.document.work().index_of(id));
        match action {
            Action::Leave(departure) => self.leave(departure),
            Action::Depart(departure) => self.depart(departure),
            Action::Save => self.save(),
            Action::SaveAs => {
                self.perform(ui, Action::Write(plain_stem(&self.document.title()) + ".fx.json", Files::Effect))
            }
            Action::Pick(purpose) => self.host.pick(purpose, self.folder()),
            Action::Write(name, files) => self.host.ask_where(&name, files, self.folder()),
            Action::ShowGallery => self.ask(Dialog::Gallery),
            Action::ShowExport => self.ask(Dialog::Export),
            Action::ShowKeys => self.ask(Dialog::Keys),
            Action::CopyLink => self.copy_link(ui),
            Action::Undo => self.document.undo(),
            Action::Redo => self.document.redo(),

            Action::Add(kind) => self.add(kind),
            Action::Select(layer) => self.layers.selected = Some(layer),
            Action::Duplicate => self.change(|work| Some(work.insert(work.layer(selected?)?.clone(), selected))),
            Action::Delete => self.change(|work| {
                work.remove(selected?);
                work.ids.get(index?.saturating_sub(1)).copied()
            }),
            Action::Rename => self.layers.wants_rename = selected.is_some(),
            Action::Reorder(to) => self.change(|work| selected.inspect(|id| work.move_to(*id, to))),
            Action::Raise => self.perform(ui, Action::Reorder(index.unwrap_or(0) + 1)),
            Action::Lower => self.perform(ui, Action::Reorder(index.unwrap_or(0).saturating_sub(1))),
            Action::Copy => {
                let Some(effect) = selected.map(|id| self.document.work().extract(id)) else { return };
                ui.copy_text(Bundle::write(&effect, &self.document.assets, &Origin::default(), |_| true));
                self.notes.tell("Copied the layer. It can be pasted into any effect.");
            }
            Action::Paste(text) => match Bundle::read(text.as_bytes()) {
                Ok(bundle) => self.paste(bundle),
                Err(cause) => self.notes.complain(format!("The clipboard holds no layer or effect: {cause}")),
            },
            Action::Search => self.inspector.focus_search(ui),

            Action::TogglePlaying => self.preview.toggle(),
            Action::Step { forwards } => self.preview.step(forwards),
            Action::Restart => self.preview.restart(),
            Action::Burst => {
                let layers = &self.document.work().effect.layers;
                let can_burst = |index: &usize| {
                    layers[*index].settings.emitter().is_some() && self.preview.timeline.span(*index).is_some()
                };
                let number = |index| layers[..index].iter().filter(|layer| layer.settings.emitter().is_some()).count();
                self.perform(ui, Action::Cue(Cue::Burst(index.filter(can_burst).map(number))));
            }
            Action::Cue(cue) => self.preview.cue(cue),
            Action::Fit => self.view.wants_fit = true,

            Action::Tell(news) => self.notes.tell(news),
            Action::Complain(fault) => self.notes.complain(fault),
        }
    }

    /// Edits the work, and selects the layer that `change` returns.
    pub(super) fn change(&mut self, change: impl FnOnce(&mut Work) -> Option<LayerId>) {
        let mut work = self.document.work().clone();
        let chosen = change(&mut work);
        match self.document.edit(work) {
            Ok(()) => self.layers.selected = chosen.or(self.layers.selected),
            Err(refusal) => self.notes.complain(refusal),
        }
        if !self.context.input(|input| input.pointer.any_down()) {
            self.document.settle();
        }
    }

    fn add(&mut self, kind: LayerKind) {
        let (after, is_first) = (self.layers.selected, self.document.work().ids.is_empty());
        self.change(|work| Some(work.add(kind, after)));
        if is_first {
            self.follow_document(false);
            self.preview.restart();
            self.preview.is_playing = true;
        }
        // A trail sets the effect moving.
        self.view.wants_fit |= is_first || kind != LayerKind::Emitter;
        if kind == LayerKind::Trail3d {
            self.view.look_in_3d();
        }
    }

    fn paste(&mut self, Bundle { loaded, files, .. }: Bundle) {
        let (mut effect, path, after) = (loaded.effect, self.document.origin.path.clone(), self.layers.selected);
        let mut renamed = Vec::new();
        for (index, (sort, name, asset)) in files.into_iter().enumerate() {
            // By way of a name that no file can have, in case one's new name is another's old one.
            let between = format!("\0{index}");
            rename_in(&mut effect, sort, &name, &between);
            renamed.push((sort, between, self.document.assets.adopt(sort, &name, asset, path.as_deref())));
        }
        renamed.iter().for_each(|(sort, old, new)| rename_in(&mut effect, *sort, old, new));
        self.change(|work| work.absorb(effect, after));
    }

    #[cfg(target_family = "wasm")]
    fn copy_link(&mut self, ui: &Ui) {
        let origin = Origin { title: Some(self.document.title()), ..Default::default() };
        let link =
            crate::document::link::fragment_of(&Bundle::write(self.effect(), &self.document.assets, &origin, |_| true));
        // Chromium opens no longer address.
        if link.len() > 2_000_000 {
            return self.notes.complain("The effect's pictures are too large to fit in a link.");
        }
        ui.copy_text(crate::host::Host::address() + &link);
        self.notes.tell("Copied a link that holds the whole effect.");
    }

    #[cfg(not(target_family = "wasm"))]
    fn copy_link(&mut self, _: &Ui) {
        self.notes.complain("Only the editor in a browser has an address to link to.");
    }
}
