//! Dialogs, watched folders and the editor's own files, on the desktop.

use std::{
    env,
    ffi::OsString,
    fs::{self, File},
    io::Write,
    path::{Path, PathBuf},
    sync::{Arc, Mutex},
    thread,
    time::SystemTime,
};

use eframe::egui::DroppedFileHandle;
use emberwake::limits;
use emberwake_files::Draft;
use notify::{RecommendedWatcher, RecursiveMode, Watcher};

use super::{Arrival, Post, Request, dialog_for};
use crate::{
    Setup,
    action::{Files, Incoming, Purpose},
    document::{PICTURE_BYTES, Sort},
};

const MOST_RECENT: usize = 10;

pub struct Host {
    post: Post,
    setup: Setup,
    watcher: Option<RecommendedWatcher>,
    watched: Vec<PathBuf>,
    /// Shared with the watcher.
    effect_name: Arc<Mutex<OsString>>,
    pub recent: Vec<PathBuf>,
    /// The place of its unsaved work, with a lock that tells other editors that this one is alive.
    recovery: Option<(PathBuf, File)>,
}

pub fn in_background(work: impl FnOnce() + Send + 'static) {
    thread::spawn(work);
}

pub fn read(path: &Path) -> Result<Incoming, String> {
    if path.exists() && !path.is_file() {
        return Err(format!("{}: it is not a file", path.display()));
    }
    let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
    let limit = if Sort::of_file(&name) == Some(Sort::Picture) { PICTURE_BYTES } else { limits::FILE_BYTES };
    let bytes = emberwake_files::read_up_to(path, limit).map_err(|error| error.to_string())?;
    Ok(Incoming { name, bytes: bytes.into(), path: std::path::absolute(path).ok() })
}

impl Host {
    pub fn new(post: Post, setup: Setup) -> Self {
        let effect_name = Arc::new(Mutex::new(OsString::new()));
        let (listener, known) = (post.clone(), effect_name.clone());
        let watcher = notify::recommended_watcher(move |event: notify::Result<notify::Event>| {
            let may_matter = |path: &PathBuf| {
                let name = path.file_name().unwrap_or_default();
                Sort::of_file(&name.to_string_lossy()).is_some() || known.lock().is_ok_and(|known| *known == name)
            };
            // Neither its own reading nor a busy neighbour must wake it.
            let is_idle = |event: notify::Event| {
                event.kind.is_access() || !(event.need_rescan() || event.paths.iter().any(may_matter))
            };
            if !event.is_ok_and(is_idle) {
                listener.send(Arrival::DiskChanged);
            }
        });
        let watcher = watcher.inspect_err(|cause| log::warn!("files cannot be watched: {cause}")).ok();
        let mut host =
            Self { post, setup, watcher, watched: Vec::new(), effect_name, recent: Vec::new(), recovery: None };
        host.read_recent();
        host
    }

    pub fn pick(&self, purpose: Purpose, folder: Option<&Path>) {
        let (post, folder) =
            (self.post.clone(), folder.map_or_else(|| env::current_dir().unwrap_or_default(), Into::into));
        if !self.setup.has_system_dialogs {
            return post.send(Arrival::Question(Request::Read(purpose), folder.join("")));
        }
        let answer = dialog_for(purpose).set_directory(folder).pick_file();
        in_background(move || {
            pollster::block_on(answer).into_iter().for_each(|file| post.send(Arrival::File(purpose, read(file.path()))))
        });
    }

    pub fn take_dropped(&self, files: Vec<DroppedFileHandle>) {
        self.post.send(Arrival::Dropped(files.iter().map(|file| read(file.path())).collect()));
    }

    pub fn ask_where(&self, name: &str, files: Files, folder: Option<&Path>) {
        let (post, folder) =
            (self.post.clone(), folder.map_or_else(|| env::current_dir().unwrap_or_default(), Into::into));
        if !self.setup.has_system_dialogs {
            return post.send(Arrival::Question(Request::Write(files), folder.join(name)));
        }
        let answer = rfd::AsyncFileDialog::new().set_directory(folder).set_file_name(name).save_file();
        in_background(move || {
            post.send(Arrival::Place(files, pollster::block_on(answer).map(|file| file.path().into())))
        });
    }

    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<(), String> {
        emberwake_files::write_whole(path, contents).map_err(|cause| cause.to_string())
    }

    /// None is replaced until all are on the disk.
    pub fn write_together(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), String> {
        let filled = |(path, contents): &(PathBuf, Vec<u8>)| {
            let mut draft = Draft::of(path)?;
            draft.write_all(contents).map(|()| draft)
        };
        let drafts: std::io::Result<Vec<_>> = files.iter().map(filled).collect();
        drafts.and_then(Draft::publish_together).map_err(|cause| cause.to_string())
    }

    /// Folders and not files, since many programs save by replacing a file.
    pub fn watch(&mut self, folders: Vec<PathBuf>, effect: Option<&Path>) {
        let target = effect.map(|effect| effect.canonicalize().unwrap_or(effect.into())).unwrap_or_default();
        if let Ok(mut name) = self.effect_name.lock() {
            *name = target.file_name().unwrap_or_default().into();
        }
        let Some(watcher) = self.watcher.as_mut().filter(|_| folders != self.watched) else { return };
        self.watched.iter().filter(|old| !folders.contains(old)).for_each(|old| _ = watcher.unwatch(old));
        for new in folders.iter().filter(|new| !self.watched.contains(new)) {
            watcher.watch(new, RecursiveMode::NonRecursive).unwrap_or_else(|cause| log::warn!("{cause}"));
        }
        self.watched = folders;
    }

    fn read_recent(&mut self) {
        let text = self.setup.state_folder.as_ref().and_then(|folder| fs::read(folder.join("recent.json")).ok());
        self.recent =
            text.and_then(|text| serde_json::from_slice(&text).ok()).unwrap_or(std::mem::take(&mut self.recent));
    }

    pub fn remember(&mut self, path: &Path) {
        self.read_recent();
        self.recent.retain(|known| known != path && known.exists());
        self.recent.insert(0, path.into());
        self.recent.truncate(MOST_RECENT);
        if let Some((folder, text)) = self.setup.state_folder.as_ref().zip(serde_json::to_vec(&self.recent).ok()) {
            let written = fs::create_dir_all(folder)
                .and_then(|()| emberwake_files::write_whole(folder.join("recent.json"), text));
            written.unwrap_or_else(|cause| log::warn!("{cause}"));
        }
    }

    /// Keeps unsaved work where the next editor will find it, or with `None` removes that.
    pub fn keep_recovery(&mut self, text: Option<&str>) -> Result<(), String> {
        let Some(text) = text else {
            self.recovery.take().into_iter().for_each(|(path, _lock)| self.discard(&path.to_string_lossy()));
            return Ok(());
        };
        let folder = self.setup.state_folder.as_ref().ok_or("there is no home folder")?.join("unsaved");
        let mut keep = || {
            if self.recovery.is_none() {
                let now = SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
                let path = folder.join(format!("{now}-{}.json", std::process::id()));
                fs::create_dir_all(&folder)?;
                let lock = File::create(path.with_extension("lock"))?;
                lock.lock()?;
                self.recovery = Some((path, lock));
            }
            self.recovery.iter().try_for_each(|(path, _)| emberwake_files::write_whole(path, text))
        };
        keep().map_err(|cause| cause.to_string())
    }

    /// The key and the text of the latest unsaved work whose editor is gone.
    pub fn abandoned(&self) -> Option<(String, String)> {
        let entries = fs::read_dir(self.setup.state_folder.as_ref()?.join("unsaved")).ok()?;
        let paths = entries
            .filter_map(|entry| Some(entry.ok()?.path()))
            .filter(|path| path.extension().is_some_and(|it| it == "json"));
        let is_free =
            |path: &PathBuf| File::open(path.with_extension("lock")).ok().is_none_or(|lock| lock.try_lock().is_ok());
        let latest = paths.filter(is_free).max()?;
        Some((latest.to_str()?.into(), fs::read_to_string(&latest).ok()?))
    }

    pub fn discard(&self, key: &str) {
        _ = fs::remove_file(key);
        _ = fs::remove_file(Path::new(key).with_extension("lock"));
    }
}

impl Setup {
    /// The user's own folder of state, and the system's dialogs if it has any.
    pub fn of_this_machine() -> Self {
        use etcetera::BaseStrategy;
        let folder = etcetera::choose_base_strategy()
            .ok()
            .map(|base| base.state_dir().unwrap_or(base.data_dir()).join("emberwake"));
        let has_portal = env::var_os("DBUS_SESSION_BUS_ADDRESS").is_some()
            && Path::new("/usr/share/dbus-1/services/org.freedesktop.portal.Desktop.service").exists();
        let has_zenity =
            env::split_paths(&env::var_os("PATH").unwrap_or_default()).any(|folder| folder.join("zenity").is_file());
        Self {
            state_folder: folder,
            has_system_dialogs: cfg!(any(windows, target_os = "macos")) || has_portal || has_zenity,
        }
    }
}
