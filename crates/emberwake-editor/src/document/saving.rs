//! A document and its file.

use std::path::Path;

use emberwake::{Effect, Entries, Value, limits};

use super::{Bundle, Document, Origin};

/// How the file on disk stands to the document.
#[derive(Debug, PartialEq, Eq)]
pub enum Disk {
    Same,
    /// The document had no changes of its own, and now shows the file's.
    Reloaded,
    /// Both have changed.
    Conflict,
    /// It has changed, to something that cannot be opened.
    Broken(String),
}

impl Document {
    /// What its file is to hold. One emitter stays in the form that it came in, which a game may depend on.
    pub fn text(&self) -> String {
        let effect = &self.work.effect;
        let original = self.origin.on_disk.as_ref().and_then(|bytes| Value::from_json5(bytes).ok());
        let keys = original.as_ref().and_then(Value::as_object);
        match (keys.filter(|keys| keys.iter().all(|(key, _)| key != "layers")), &effect.layers[..]) {
            (Some(keys), [layer]) if layer.settings.emitter().is_some() => {
                let mut entries: Entries =
                    keys.iter().filter(|(key, _)| key == "format" || key == "version").cloned().collect();
                for (key, value) in effect.to_value().as_object().into_iter().flatten() {
                    match (key.as_str(), value.as_list()) {
                        ("format" | "version", _) => {}
                        ("layers", Some([Value::Object(layer)])) => entries.extend(layer[1..].iter().cloned()),
                        _ => entries.push((key.clone(), value.clone())),
                    }
                }
                pretty(&Value::Object(entries))
            }
            _ => effect.to_json(),
        }
    }

    /// Saves it in one step, after the pictures and shaders that its folder lacks. Returns the names of those.
    pub fn save_to(&mut self, path: &Path) -> Result<Vec<String>, String> {
        let path = std::path::absolute(path).map_err(|cause| format!("{}: {cause}", path.display()))?;
        // A place that cannot be written to is found out before anything is copied there.
        drop(emberwake_files::Draft::of(&path).map_err(|cause| cause.to_string())?);
        let mut work = self.work.clone();
        let copied = self.assets.settle_beside(&mut work.effect, &path)?;
        self.replace(work);
        let text = self.text();
        if text.len() > limits::FILE_BYTES {
            return Err(emberwake::Error::FileTooLarge.to_string());
        }
        emberwake_files::write_whole(&path, &text).map_err(|cause| cause.to_string())?;
        self.origin = Origin { title: None, path: Some(path), on_disk: None };
        self.mark_saved(text.into());
        self.refresh_files();
        Ok(copied)
    }

    pub fn mark_saved(&mut self, contents: Vec<u8>) {
        (self.origin.on_disk, self.saved) = (Some(contents), Some(self.work.effect.clone()));
        self.settle();
    }

    /// Takes up whatever has changed on disk, as far as that loses nothing.
    pub fn check_disk(&mut self) -> Disk {
        self.refresh_files();
        let Some(contents) = self.read_file().filter(|contents| Some(contents) != self.origin.on_disk.as_ref()) else {
            return Disk::Same;
        };
        match Effect::from_json5(&contents) {
            Err(error) => Disk::Broken(error.to_string()),
            Ok(_) if self.is_dirty() => Disk::Conflict,
            Ok(_) => self.reload().map_or_else(Disk::Broken, |()| Disk::Reloaded),
        }
    }

    /// Shows what the file holds now. It is a step that can be undone.
    pub fn reload(&mut self) -> Result<(), String> {
        let contents = self.read_file().ok_or("the file can no longer be read")?;
        let loaded = Effect::from_json5(&contents).map_err(|error| error.to_string())?;
        self.assets.refresh(&loaded.effect, self.origin.path.as_deref());
        self.settle();
        self.take_if_playable(self.work.revised(loaded.effect))?;
        self.mark_saved(contents);
        Ok(())
    }

    /// Has the document prevail over what the file holds now, at the next save.
    pub fn overrule_disk(&mut self) {
        (self.origin.on_disk, self.saved) = (self.read_file(), None);
        self.version += 1;
    }

    fn read_file(&self) -> Option<Vec<u8>> {
        emberwake_files::read_up_to(self.origin.path.as_deref()?, limits::FILE_BYTES).ok()
    }

    /// The folders in which a change may concern it.
    #[cfg(not(target_family = "wasm"))]
    pub fn folders(&self) -> Vec<std::path::PathBuf> {
        let files = self.path().into_iter().chain(self.assets.sources());
        let both_ends = |file: &Path| [Some(file.to_owned()), file.canonicalize().ok()];
        let mut folders: Vec<_> =
            files.flat_map(both_ends).filter_map(|file| file?.parent()?.canonicalize().ok()).collect();
        folders.sort();
        folders.dedup();
        folders
    }

    /// Whether the effect is made from this file.
    pub fn depends_on(&self, file: &Path) -> bool {
        let Ok(file) = file.canonicalize() else { return false };
        self.path().into_iter().chain(self.assets.sources()).any(|own| own.canonicalize().is_ok_and(|own| own == file))
    }

    /// All that is needed to carry on after a crash.
    pub fn recovery(&self) -> String {
        let is_found_again =
            |name: &Path| self.path().and_then(Path::parent).is_some_and(|folder| name.starts_with(folder));
        Bundle::write(&self.work.effect, &self.assets, &self.origin, |asset| {
            !asset.source.as_deref().is_some_and(is_found_again)
        })
    }
}

pub fn pretty(value: &Value) -> String {
    serde_json::to_string_pretty(value).unwrap_or_default() + "\n"
}
