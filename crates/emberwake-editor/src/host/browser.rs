//! Uploads, downloads, links and local storage, in a browser.

use std::{
    cell::Cell,
    path::{Path, PathBuf},
    rc::Rc,
};

use eframe::egui::DroppedFileHandle;
use wasm_bindgen::{JsCast, JsValue, closure::Closure};
use wasm_bindgen_futures::spawn_local;
use web_sys::{Blob, Event, HtmlAnchorElement, Storage, Url, js_sys};

use super::{Arrival, Post, dialog_for};
use crate::{
    Setup,
    action::{Files, Incoming, Purpose},
    document::link,
};

const RECOVERY_KEY: &str = "emberwake-unsaved-";

pub struct Host {
    post: Post,
    /// A page is told no paths, so it has none.
    pub recent: Vec<PathBuf>,
    /// Each tab has its own.
    recovery_key: String,
    is_dirty: Rc<Cell<bool>>,
}

/// A page has one thread, so this only waits until the next frame has been shown.
pub fn in_background(work: impl FnOnce() + 'static) {
    later(100, work);
}

fn later(millis: i32, work: impl FnOnce() + 'static) {
    let work = Closure::once_into_js(work);
    _ = web_sys::window()
        .map(|window| window.set_timeout_with_callback_and_timeout_and_arguments_0(work.unchecked_ref(), millis));
}

fn listen(name: &str, listener: impl FnMut(Event) + 'static) {
    let listener = Closure::<dyn FnMut(Event)>::new(listener).into_js_value();
    _ = web_sys::window().map(|window| window.add_event_listener_with_callback(name, listener.unchecked_ref()));
}

fn storage() -> Option<Storage> {
    web_sys::window()?.local_storage().ok()?
}

/// Opens the effect in the page's address, and takes it out of there, since it will soon be out of date.
fn follow_link(post: &Post) -> Option<()> {
    let window = web_sys::window()?;
    post.send(Arrival::Link(window.location().hash().ok().filter(|hash| hash.starts_with(link::KEY))?));
    window.history().ok()?.replace_state_with_url(&JsValue::NULL, "", Some(&Host::address())).ok()
}

impl Host {
    pub fn new(post: Post, _: Setup) -> Self {
        let is_dirty = Rc::new(Cell::new(false));
        let (flag, listener) = (is_dirty.clone(), post.clone());
        listen("beforeunload", move |event| {
            if flag.get() {
                event.prevent_default()
            }
        });
        listen("hashchange", move |_| _ = follow_link(&listener));
        follow_link(&post);
        Self { post, recent: Vec::new(), recovery_key: format!("{RECOVERY_KEY}{}", js_sys::Date::now()), is_dirty }
    }

    /// The page's own, with no fragment.
    pub fn address() -> String {
        let address = web_sys::window().and_then(|window| window.location().href().ok()).unwrap_or_default();
        address.split('#').next().unwrap_or_default().into()
    }

    pub fn pick(&self, purpose: Purpose, _: Option<&Path>) {
        let post = self.post.clone();
        spawn_local(async move {
            if let Some(file) = dialog_for(purpose).pick_file().await {
                post.send(Arrival::File(
                    purpose,
                    Ok(Incoming { name: file.file_name(), bytes: file.read().await.into(), path: None }),
                ));
            }
        });
    }

    pub fn take_dropped(&self, files: Vec<DroppedFileHandle>) {
        let (post, mut read) = (self.post.clone(), Vec::new());
        spawn_local(async move {
            for file in files {
                let name = file.path().to_string_lossy().into_owned();
                read.push(file.bytes_async().await.map(|bytes| Incoming { name, bytes: bytes.into(), path: None }));
            }
            post.send(Arrival::Dropped(read));
        });
    }

    /// The browser decides where a download goes.
    pub fn ask_where(&self, name: &str, files: Files, _: Option<&Path>) {
        self.post.send(Arrival::Place(files, Some(name.into())));
    }

    pub fn write(&self, path: &Path, contents: &[u8]) -> Result<(), String> {
        let download = || {
            let blob =
                Blob::new_with_u8_array_sequence(&js_sys::Array::of1(&js_sys::Uint8Array::from(contents))).ok()?;
            let link: HtmlAnchorElement = web_sys::window()?.document()?.create_element("a").ok()?.dyn_into().ok()?;
            let url = Url::create_object_url_with_blob(&blob).ok()?;
            link.set_href(&url);
            link.set_download(&path.to_string_lossy());
            link.click();
            later(60_000, move || _ = Url::revoke_object_url(&url));
            Some(())
        };
        download().ok_or_else(|| format!("the browser would not download {}", path.display()))
    }

    pub fn write_together(&self, files: &[(PathBuf, Vec<u8>)]) -> Result<(), String> {
        files.iter().try_for_each(|(path, contents)| self.write(path, contents))
    }

    pub fn keep_recovery(&mut self, text: Option<&str>) -> Result<(), String> {
        self.is_dirty.set(text.is_some());
        let Some(text) = text else {
            self.discard(&self.recovery_key);
            return Ok(());
        };
        let storage = storage().ok_or("the browser gives this page no storage")?;
        storage.set_item(&self.recovery_key, text).map_err(|_| "the page's storage is full".into())
    }

    pub fn abandoned(&self) -> Option<(String, String)> {
        let storage = storage()?;
        let keys = (0..storage.length().ok()?).filter_map(|index| storage.key(index).ok()?);
        let latest = keys.filter(|key| key.starts_with(RECOVERY_KEY) && *key != self.recovery_key).max()?;
        storage.get_item(&latest).ok()?.map(|text| (latest, text))
    }

    pub fn discard(&self, key: &str) {
        _ = storage().map(|storage| storage.remove_item(key));
    }
}
