//! What comes from outside: files that are dropped or chosen, changes on disk, and finished bakes.

use super::{Dialog, Editor, files::name_of};
use crate::{
    action::{Departure, Incoming, Purpose},
    document::{Asset, LayerKind, Sort, named_in, plain_stem},
    host::{Arrival, IS_BROWSER},
};

impl Editor {
    pub(super) fn take_arrivals(&mut self) {
        let dropped = self.context.input(|input| input.raw.dropped_files.clone());
        if !dropped.is_empty() {
            self.host.take_dropped(dropped);
        }
        let mut arrivals = Vec::new();
        arrivals.extend(self.arrivals.try_iter());
        #[cfg(not(target_family = "wasm"))]
        arrivals.dedup_by(|a, b| matches!((a, b), (Arrival::DiskChanged, Arrival::DiskChanged)));
        for arrival in arrivals {
            match arrival {
                Arrival::Dropped(files) => self.receive_dropped(files),
                Arrival::File(purpose, file) => self.receive(purpose, file),
                Arrival::Place(files, Some(path)) => self.write(files, path),
                Arrival::Place(_, None) => self.after_saving = None,
                #[cfg(not(target_family = "wasm"))]
                Arrival::Question(request, path) => {
                    self.ask(Dialog::Path { request, text: path.display().to_string(), is_new: true })
                }
                #[cfg(not(target_family = "wasm"))]
                Arrival::DiskChanged => self.check_disk(),
                #[cfg(target_family = "wasm")]
                Arrival::Link(link) => self.leave(Departure::Link(link)),
            }
        }
        self.finish_baking();
    }

    /// Pictures and shaders that come with an effect are its own, and are given to no layer that does not name them.
    fn receive_dropped(&mut self, mut files: Vec<Result<Incoming, String>>) {
        let is_effect =
            |file: &Result<Incoming, String>| file.as_ref().is_ok_and(|it| Sort::of_file(&it.name).is_none());
        let Some(effect) = files.iter().position(is_effect).map(|index| files.remove(index)) else {
            return files.into_iter().for_each(|file| self.receive(Purpose::Dropped, file));
        };
        match effect {
            Ok(effect) => self.leave(Departure::Open(effect, files.into_iter().flatten().collect())),
            refused => self.receive(Purpose::Open, refused),
        }
    }

    /// Gives a freshly opened effect those of `files` that it names and lacks.
    pub(super) fn supply_companions(&mut self, files: Vec<Incoming>) {
        for file in files {
            let is_lacking = |(sort, name): &(Sort, String)| {
                let is_named = Sort::of_file(&file.name) == Some(*sort) && plain_stem(name) == plain_stem(&file.name);
                is_named && self.document.assets.get(*sort, name).is_none()
            };
            let Some((sort, name)) = named_in(self.effect()).into_iter().find(is_lacking) else { continue };
            match Asset::new(sort, file.bytes.to_vec(), file.path) {
                Ok(asset) => self.supply(sort, &name, asset),
                Err(cause) => self.notes.complain(format!("{}: {cause}", file.name)),
            }
        }
    }

    fn supply(&mut self, sort: Sort, name: &str, asset: Asset) {
        self.document.assets.put(sort, name, asset);
        self.document.redress();
        // A save is what copies it beside the effect.
        if !IS_BROWSER {
            self.document.mark_unsaved();
        }
    }

    pub(super) fn receive(&mut self, purpose: Purpose, file: Result<Incoming, String>) {
        let outcome = file.and_then(|file| match (purpose, Sort::of_file(&file.name)) {
            (Purpose::Open, _) | (Purpose::Dropped, None) => {
                self.leave(Departure::Open(file, Vec::new()));
                Ok(())
            }
            (Purpose::Backdrop, _) => {
                let picture =
                    emberwake_files::decode_picture(&file.bytes).map_err(|cause| format!("{}: {cause}", file.name))?;
                self.view.set_backdrop(picture).map_err(|error| error.to_string())
            }
            (Purpose::Use(key), _) => {
                self.use_file(Some(key), if key == "shader" { Sort::Shader } else { Sort::Picture }, file)
            }
            (Purpose::Dropped, Some(sort)) => self.use_file(None, sort, file),
        });
        outcome.unwrap_or_else(|fault| self.ask(Dialog::Fault("It cannot be opened", fault)));
    }

    fn use_file(&mut self, key: Option<&str>, sort: Sort, file: Incoming) -> Result<(), String> {
        let asset =
            Asset::new(sort, file.bytes.to_vec(), file.path).map_err(|cause| format!("{}: {cause}", file.name))?;
        self.dialogs.retain(|dialog| *dialog != Dialog::Gallery);
        // One that the effect lacks, or a newer copy of one that no file backs, takes its place wherever it is named.
        let is_awaited = |(known, name): &(Sort, String)| {
            let is_loose = match self.document.assets.get(sort, name) {
                Some(held) => held.source.is_none() && held.bytes != asset.bytes,
                None => sort == Sort::Shader || self.document.assets.picture(name).is_none(),
            };
            *known == sort && is_loose && plain_stem(name) == plain_stem(&file.name)
        };
        if let Some((_, name)) = named_in(self.effect()).into_iter().find(is_awaited).filter(|_| key.is_none()) {
            self.supply(sort, &name, asset);
            return Ok(());
        }
        let (path, selected) = (self.document.origin.path.clone(), self.layers.selected);
        let name = Some(self.document.assets.adopt(sort, &file.name, asset, path.as_deref()));
        self.change(|work| {
            let id = selected.unwrap_or_else(|| work.add(LayerKind::Emitter, None));
            let layer = work.layer_mut(id)?;
            match (sort, key) {
                (Sort::Shader, _) => layer.shader = name,
                (_, Some("shapeImage")) => layer.shape_image = name,
                _ => layer.image = name,
            }
            Some(id)
        });
        if key.is_none() {
            self.inspector.reveal(if sort == Sort::Shader { "Blending" } else { "Picture" });
        }
        self.preview.is_playing |= selected.is_none();
        Ok(())
    }

    fn finish_baking(&mut self) {
        let Some(baking) = self.export.baking.take_if(|baking| baking.state().outcome.is_some()) else { return };
        let state = std::mem::take(&mut *baking.state());
        let Some(outcome) = state.outcome.filter(|_| !state.is_cancelled) else { return };
        let written = outcome.and_then(|files| {
            self.host.write_together(&files)?;
            Ok(files.iter().map(|(path, _)| name_of(path)).collect::<Vec<_>>().join(" and "))
        });
        state.warnings.into_iter().for_each(|warning| self.notes.complain(warning));
        match written {
            Ok(names) => self.notes.tell(format!("Saved {names}.")),
            Err(fault) => self.ask(Dialog::Fault("It was not baked", fault)),
        }
    }
}
