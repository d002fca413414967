//! The open effect: its history, its files, and the rule that it can always be played and saved.

mod assets;
mod bundle;
mod dress;
mod history;
#[cfg(target_family = "wasm")]
pub mod link;
mod mend;
mod saving;
mod work;

use std::path::Path;

#[cfg(not(target_family = "wasm"))]
pub use assets::PICTURE_BYTES;
pub use assets::{Asset, Assets, Sort, named_in, plain_stem, rename_in};
pub use bundle::{Bundle, Origin};
use dress::Dresser;
use emberwake::{Effect, Loaded, Player};
use history::History;
pub use saving::{Disk, pretty};
pub use work::{LayerId, LayerKind, Work, numbered};

/// Six decimals, which keeps rounding error out of files.
pub fn tidy(number: f64) -> f64 {
    if number.abs() < 1e9 { (number * 1e6).round() / 1e6 + 0.0 } else { number }
}

/// The work with its pictures, ready to play.
#[derive(Debug)]
pub struct Playable {
    pub effect: Effect,
    /// Not yet started. It is an error only if a picture has changed under the effect.
    pub player: Result<Player, emberwake::Error>,
    /// What is wrong with the files that it names.
    pub faults: Vec<String>,
}

#[derive(Debug)]
pub struct Document {
    work: Work,
    pub assets: Assets,
    pub origin: Origin,
    /// What can be had again without saving, if anything.
    saved: Option<Effect>,
    history: History,
    dresser: Dresser,
    playable: Playable,
    /// Grows with every change.
    version: u64,
}

impl Document {
    /// # Errors
    /// If it does not play.
    pub fn open(Bundle { loaded, files, origin }: Bundle) -> Result<Self, String> {
        let (work, mut assets, mut dresser) = (Work::new(loaded.effect), Assets::default(), Dresser::default());
        files.into_iter().for_each(|(sort, name, asset)| assets.put(sort, &name, asset));
        assets.refresh(&work.effect, origin.path.as_deref());
        let playable = Playable::of(&work, &assets, &mut dresser);
        playable.player.as_ref().map_err(ToString::to_string)?;
        let (saved, history) = (Some(work.effect.clone()), History::new(work.clone()));
        Ok(Self { work, assets, origin, saved, history, dresser, playable, version: 0 })
    }

    /// An effect that has no file yet, and is known to play.
    pub fn untitled(effect: Effect, title: &str) -> Self {
        let (loaded, title) = (Loaded { effect, warnings: Vec::new() }, Some(title.into()));
        Self::open(Bundle { loaded, files: Vec::new(), origin: Origin { title, ..Default::default() } })
            .expect("presets and the empty effect play")
    }

    pub fn work(&self) -> &Work {
        &self.work
    }

    pub fn playable(&self) -> &Playable {
        &self.playable
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    pub fn history(&self) -> &History {
        &self.history
    }

    pub fn path(&self) -> Option<&Path> {
        self.origin.path.as_deref()
    }

    /// Its file's name without `.fx.json`.
    pub fn title(&self) -> String {
        let of_file = self.path().and_then(Path::file_name).map(|name| name.to_string_lossy().into_owned());
        let name = of_file.or(self.origin.title.clone()).unwrap_or("untitled".into());
        name.trim_end_matches(".json5").trim_end_matches(".json").trim_end_matches(".fx").into()
    }

    pub fn is_dirty(&self) -> bool {
        self.saved.as_ref() != Some(&self.work.effect)
    }

    pub fn mark_unsaved(&mut self) {
        self.saved = None;
    }

    /// Takes an edit, with whatever follows from it.
    ///
    /// # Errors
    /// If the effect would no longer play. It then stays as it was.
    pub fn edit(&mut self, mut work: Work) -> Result<(), String> {
        if work == self.work {
            return Ok(());
        }
        if named_in(&work.effect) != named_in(&self.work.effect) {
            self.assets.refresh(&work.effect, self.origin.path.as_deref());
        }
        mend::mend(&mut work, &self.work, &self.assets);
        self.take_if_playable(work)
    }

    fn take_if_playable(&mut self, work: Work) -> Result<(), String> {
        let playable = Playable::of(&work, &self.assets, &mut self.dresser);
        if let Err(error) = &playable.player {
            // What a changed picture broke may take several edits to put right.
            if self.playable.player.is_ok() || Effect::from_value(work.effect.to_value()).is_err() {
                return Err(error.to_string());
            }
        }
        (self.work, self.playable, self.version) = (work, playable, self.version + 1);
        Ok(())
    }

    fn replace(&mut self, work: Work) {
        self.work = work;
        self.redress();
    }

    /// Call it after changing `assets`.
    pub fn redress(&mut self) {
        self.playable = Playable::of(&self.work, &self.assets, &mut self.dresser);
        self.version += 1;
    }

    fn refresh_files(&mut self) {
        if self.assets.refresh(&self.work.effect, self.origin.path.as_deref()) {
            self.redress();
        }
    }

    /// Ends a gesture: all its edits become one step of the history.
    pub fn settle(&mut self) {
        self.history.settle(&self.work);
    }

    pub fn undo(&mut self) {
        self.settle();
        self.history.undo().into_iter().for_each(|work| self.replace(work));
    }

    pub fn redo(&mut self) {
        self.settle();
        self.history.redo().into_iter().for_each(|work| self.replace(work));
    }
}

impl Playable {
    fn of(work: &Work, assets: &Assets, dresser: &mut Dresser) -> Self {
        let (effect, faults) = dresser.dress(&work.effect, assets);
        Self { player: Player::new(&effect), effect, faults }
    }
}
