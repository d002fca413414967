//! Opening, saving and reloading.

use std::path::{Path, PathBuf};

use eframe::egui::ViewportCommand;
use emberwake::Effect;

use super::{Dialog, Editor};
use crate::{
    action::{Departure, Files, Incoming},
    document::{Bundle, Disk, Document, Origin, plain_stem},
    host::IS_BROWSER,
    layers::Layers,
    preview::Preview,
};

impl Editor {
    /// Opens an effect file or, if there is none of that name, a preset. Any other name that ends in `.json` is a new
    /// effect, to be saved there.
    ///
    /// # Errors
    /// If it is none of these, or the file is refused. The open effect is then left alone.
    #[cfg(not(target_family = "wasm"))]
    pub fn open(&mut self, name: &Path) -> Result<(), String> {
        let (document, warnings) = Self::find(name)?;
        self.adopt(document, warnings);
        Ok(())
    }

    #[cfg(not(target_family = "wasm"))]
    pub(crate) fn find(name: &Path) -> Result<(Document, Vec<String>), String> {
        let preset = name.to_str().filter(|_| !name.is_file()).and_then(|name| Some((Effect::preset(name)?, name)));
        if let Some((effect, name)) = preset {
            return Ok((Document::untitled(effect, name), Vec::new()));
        }
        let path = std::path::absolute(name).map_err(|cause| format!("{}: {cause}", name.display()))?;
        if !path.exists() && path.extension().is_some_and(|it| it == "json") && path.parent().is_some_and(Path::is_dir)
        {
            let mut document = Document::untitled(Effect::default(), "");
            document.origin.path = Some(path);
            return Ok((document, vec![format!("There is no {} yet. Saving will make it.", name.display())]));
        }
        document_of(crate::host::read(name)?)
    }

    fn adopt(&mut self, document: Document, warnings: Vec<String>) {
        let playable = document.playable();
        playable.player.iter().for_each(|player| self.preview = Preview::new(&playable.effect, player));
        self.preview.is_playing = !playable.effect.layers.is_empty();
        self.view.greet(&playable.effect);
        #[cfg(not(target_family = "wasm"))]
        document.path().into_iter().filter(|path| path.exists()).for_each(|path| self.host.remember(path));
        (self.previewed, self.settled, self.document, self.layers) =
            (document.version(), None, document, Layers::default());
        (self.notes.on_opening, self.notes.disk_fault) = (warnings, None);
        self.dialogs.retain(|dialog| matches!(dialog, Dialog::Recover { .. }));
        self.context.request_repaint();
    }

    pub(super) fn folder(&self) -> Option<&Path> {
        self.document.path().or(self.host.recent.first().map(PathBuf::as_path))?.parent()
    }

    pub(super) fn leave(&mut self, departure: Departure) {
        if !self.document.is_dirty() {
            return self.depart(departure);
        }
        // A file that will be refused is no reason to give up any work.
        match destination_of(&departure) {
            Ok(_) => self.ask(Dialog::Unsaved(departure)),
            Err(fault) => self.ask(Dialog::Fault("It cannot be opened", fault)),
        }
    }

    pub(super) fn depart(&mut self, departure: Departure) {
        match destination_of(&departure) {
            Ok(Some((document, warnings))) => {
                self.adopt(document, warnings);
                if let Departure::Open(_, companions) = departure {
                    self.supply_companions(companions);
                }
            }
            Ok(None) => {
                self.may_close = true;
                _ = self.host.keep_recovery(None);
                self.context.send_viewport_cmd(ViewportCommand::Close);
            }
            Err(fault) => self.ask(Dialog::Fault("It cannot be opened", fault)),
        }
    }

    pub(super) fn offer_recovery(&mut self) {
        let Some((key, text)) = self.host.abandoned() else { return };
        let origin = Bundle::read(text.as_bytes()).map(|bundle| bundle.origin).unwrap_or_default();
        let name = origin.path.map(|path| path.display().to_string()).or(origin.title).unwrap_or("an effect".into());
        self.ask(Dialog::Recover { key, text, name });
    }

    pub(super) fn recover(&mut self, key: &str, text: &str) {
        match Bundle::read(text.as_bytes()).and_then(Document::open) {
            Err(fault) => self.ask(Dialog::Fault("It cannot be restored", format!("{key}: {fault}"))),
            Ok(mut document) => {
                document.mark_unsaved();
                self.adopt(document, Vec::new());
                // The old copy goes only once there is a new one.
                if self.host.keep_recovery(Some(text)).is_ok() {
                    self.host.discard(key);
                }
                self.check_disk();
            }
        }
    }

    pub(super) fn save(&mut self) {
        match self.document.path().map(Path::to_owned) {
            None => {
                self.host.ask_where(&(plain_stem(&self.document.title()) + ".fx.json"), Files::Effect, self.folder())
            }
            Some(path) if matches!(self.document.check_disk(), Disk::Same | Disk::Reloaded) => {
                self.write(Files::Effect, path)
            }
            Some(_) => {
                self.after_saving = None;
                self.ask(Dialog::Conflict { was_saving: true });
            }
        }
    }

    pub(super) fn check_disk(&mut self) {
        let (disk, name) = (self.document.check_disk(), self.document.title());
        self.notes.disk_fault = None;
        match &disk {
            Disk::Same => {}
            Disk::Reloaded => self.notes.tell(format!("{name} changed on disk, and was reloaded.")),
            Disk::Conflict => self.ask(Dialog::Conflict { was_saving: false }),
            Disk::Broken(cause) => {
                self.notes.disk_fault = Some(format!("The file has changed on disk, and is not loaded: {cause}"))
            }
        }
    }

    pub(super) fn write(&mut self, files: Files, path: PathBuf) {
        let (after, atlas) = (self.after_saving.take(), path.with_extension("json"));
        let is_atlas_in_the_way = || atlas == path || (atlas.exists() && !emberwake_bake::is_atlas(&atlas));
        let outcome = match files {
            Files::Effect => {
                self.save_to(&path).map(|()| after.into_iter().for_each(|departure| self.depart(departure)))
            }
            _ if self.document.depends_on(&path) => {
                Err(format!("The effect is made from {}. Choose another name.", path.display()))
            }
            Files::One(bytes) => {
                self.host.write(&path, &bytes).map(|()| self.notes.tell(format!("Saved {}.", name_of(&path))))
            }
            Files::Bake if self.export.is_sheet() && is_atlas_in_the_way() => {
                Err(format!("The sheet's atlas would replace {}. Choose another name.", atlas.display()))
            }
            Files::Bake => self.export.bake(&self.context, &self.document, &self.preview, &self.view, path),
        };
        outcome.unwrap_or_else(|fault| self.ask(Dialog::Fault("It was not saved", fault)));
    }

    fn save_to(&mut self, path: &Path) -> Result<(), String> {
        let news = if IS_BROWSER {
            let text = self.document.text();
            self.host.write(path, text.as_bytes())?;
            self.document.mark_saved(text.into());
            let names: Vec<_> =
                self.document.assets.used_by(self.effect()).map(|(_, name, asset)| asset.file_name(&name)).collect();
            (!names.is_empty()).then(|| format!(" It needs {} beside it, which Export can save.", names.join(", ")))
        } else {
            let copied = self.document.save_to(path)?;
            (!copied.is_empty()).then(|| format!(" Copied {} beside it.", copied.join(", ")))
        };
        #[cfg(not(target_family = "wasm"))]
        self.document.path().into_iter().for_each(|path| self.host.remember(path));
        self.notes.tell(format!("Saved {}.{}", name_of(path), news.unwrap_or_default()));
        (self.notes.on_opening, self.notes.disk_fault, self.settled) = (Vec::new(), None, None);
        Ok(())
    }
}

pub fn name_of(path: &Path) -> String {
    path.file_name().unwrap_or_default().display().to_string()
}

/// What is to be open next, with what was odd about it. After quitting there is nothing.
fn destination_of(departure: &Departure) -> Result<Option<(Document, Vec<String>)>, String> {
    let untitled = |effect, title| Ok(Some((Document::untitled(effect, title), Vec::new())));
    match departure {
        Departure::New => untitled(Effect::default(), "untitled"),
        Departure::Preset(name) => untitled(Effect::preset(name).unwrap_or_default(), name),
        Departure::Open(file, _) => document_of(file.clone()).map(Some),
        #[cfg(not(target_family = "wasm"))]
        Departure::OpenPath(path) => document_of(crate::host::read(path)?).map(Some),
        #[cfg(target_family = "wasm")]
        Departure::OpenPath(path) => Err(format!("a page cannot read {}", path.display())),
        #[cfg(target_family = "wasm")]
        Departure::Link(link) => {
            let document = crate::document::link::read(link)
                .and_then(Document::open)
                .map_err(|cause| format!("The link: {cause}"))?;
            Ok(Some((document, Vec::new())))
        }
        Departure::Quit => Ok(None),
    }
}

fn document_of(Incoming { name, bytes, path }: Incoming) -> Result<(Document, Vec<String>), String> {
    let open = || {
        let loaded = Effect::from_json5(&bytes).map_err(|error| error.to_string())?;
        let warnings = loaded.warnings.iter().map(ToString::to_string).collect();
        let origin = Origin { title: Some(name.clone()), path, on_disk: Some(bytes.to_vec()) };
        Ok((Document::open(Bundle { loaded, files: Vec::new(), origin })?, warnings))
    };
    open().map_err(|cause: String| format!("{name}: {cause}"))
}
