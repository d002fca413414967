//! The editor of emberwake's effects. One code base is a window on the desktop (`emberwake edit`) and a static page
//! (`cargo xtask web`), and both draw with the real renderer.
//!
//! ```no_run
//! emberwake_editor::run(Some("campfire".as_ref()))?;
//! # Ok::<(), String>(())
//! ```
//!
//! In each frame the panels edit a copy of the effect. If that still plays, it becomes the document's, and the preview
//! replays it to the present moment. When the mouse is let go, all since the last time becomes one step of the history.

mod action;
mod document;
mod editor;
mod export;
mod gallery;
mod host;
mod inspector;
mod layers;
mod menus;
mod preview;
mod theme;
mod timeline;
mod view;
mod widgets;

use std::path::PathBuf;

pub use editor::Editor;

/// What an [`Editor`] may use of the machine. A browser needs none of it.
#[derive(Clone, Debug, Default)]
pub struct Setup {
    /// Where it keeps the list of recent files, and unsaved work in case of a crash.
    pub state_folder: Option<PathBuf>,
    /// Without the system's file dialogs, it asks for paths in a dialog of its own.
    pub has_system_dialogs: bool,
}

/// Runs the editor in a window until that is closed. `name` is as for [`Editor::open`].
///
/// # Errors
/// If `name` is refused, which is found out before any window opens, or there is no display or no GPU driver.
#[cfg(not(target_family = "wasm"))]
pub fn run(name: Option<&std::path::Path>) -> Result<(), String> {
    name.map(Editor::find).transpose()?;
    if cfg!(target_os = "linux") && std::env::var_os("DISPLAY").is_none_or(|display| display.is_empty()) {
        return Err(
            "the editor needs an X11 or XWayland display, and DISPLAY is not set; start it from a desktop, or \
                    connect with `ssh -X`"
                .into(),
        );
    }
    let window = eframe::egui::ViewportBuilder::default().with_app_id("emberwake").with_icon(gallery::icon());
    let viewport = window.with_inner_size([1440.0, 880.0]).with_min_inner_size([900.0, 540.0]);
    let create = |creation: &eframe::CreationContext| {
        let mut editor = editor_in(creation, Setup::of_this_machine())?;
        name.map(|name| editor.open(name)).transpose()?;
        Ok(Box::new(editor) as _)
    };
    eframe::run_native("emberwake", eframe::NativeOptions { viewport, ..Default::default() }, Box::new(create))
        .map_err(|cause| format!("the editor could not open its window; check that there is a display, and install a Vulkan, Metal, DirectX 12 or \
 OpenGL driver if there is none: {cause}"))
}

/// Runs the editor on a canvas for as long as the page is open.
///
/// # Errors
/// If the browser has neither WebGPU nor WebGL 2.
#[cfg(target_family = "wasm")]
#[wasm_bindgen::prelude::wasm_bindgen]
pub async fn run(canvas: web_sys::HtmlCanvasElement) -> Result<(), wasm_bindgen::JsValue> {
    _ = eframe::WebLogger::init(log::LevelFilter::Warn);
    let create = |creation: &eframe::CreationContext| Ok(Box::new(editor_in(creation, Setup::default())?) as _);
    eframe::WebRunner::new().start(canvas, Default::default(), Box::new(create)).await
}

fn editor_in(creation: &eframe::CreationContext, setup: Setup) -> Result<Editor, String> {
    Ok(Editor::new(&creation.egui_ctx, creation.wgpu_render_state.as_ref().ok_or("there is no GPU")?, setup))
}
