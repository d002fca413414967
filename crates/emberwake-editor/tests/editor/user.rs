//! Someone at the editor, who finds controls by their names.

use std::{
    fs,
    path::{Path, PathBuf},
    sync::Arc,
    time::{Duration, Instant},
};

use eframe::egui::{
    self, Event, Key, Modifiers, OutputCommand, PointerButton, Pos2, Rect, Role, Vec2, ViewportCommand,
};
use egui_kittest::{
    Harness, Node,
    kittest::{NodeT, Queryable},
    wgpu::{WgpuTestRenderer, create_render_state, default_wgpu_setup},
};
use emberwake::{Effect, EmitterSettings};
use emberwake_editor::{Editor, Setup};
use image::RgbaImage;
use tempfile::TempDir;

pub struct User {
    pub harness: Harness<'static, Option<Editor>>,
    /// For effects and for the editor's own state. It outlives an editor that crashes.
    pub home: Arc<TempDir>,
    /// What the editor has last put there.
    pub clipboard: String,
    /// What it has asked of its window.
    pub commands: Vec<ViewportCommand>,
}

impl User {
    /// At a new editor, with the gallery in front.
    pub fn at(home: Arc<TempDir>) -> Self {
        let gpu = create_render_state(default_wgpu_setup(), Default::default());
        let setup = Setup { state_folder: Some(home.path().join("state")), has_system_dialogs: false };
        let builder = Harness::builder().with_size([1280.0, 900.0]).with_step_dt(1.0 / 60.0).allow_missing_glyphs();
        let harness = builder.renderer(WgpuTestRenderer::from_render_state(gpu.clone())).build_ui_state(
            move |ui, editor: &mut Option<Editor>| {
                let editor = editor.get_or_insert_with(|| Editor::new(ui.ctx(), &gpu, setup.clone()));
                editor.guard_closing();
                editor.show(ui);
            },
            None,
        );
        let mut user = Self { harness, home, clipboard: String::new(), commands: Vec::new() };
        user.frames(3);
        user
    }

    pub fn new() -> Self {
        Self::at(Arc::new(tempfile::tempdir().unwrap()))
    }

    /// With this open as `effect.fx.json`, and paused at time 0.
    pub fn editing(text: &str) -> Self {
        let mut user = Self::new();
        user.open(&user.write("effect.fx.json", text));
        user
    }

    pub fn open(&mut self, path: &Path) {
        self.harness.state_mut().as_mut().unwrap().open(path).unwrap();
        self.frames(2);
        if self.sees("Pause") {
            self.click("Pause");
        }
        self.click("Restart");
    }

    pub fn path(&self, name: &str) -> PathBuf {
        let path = self.home.path().join(name);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        path
    }

    /// As a careful program would, so that the editor never meets half a file.
    pub fn write(&self, name: &str, contents: impl AsRef<[u8]>) -> PathBuf {
        emberwake_files::write_whole(self.path(name), contents).unwrap();
        self.path(name)
    }

    pub fn paint(&self, name: &str, size: [u32; 2], color: [u8; 4]) -> PathBuf {
        let mut png = std::io::Cursor::new(Vec::new());
        RgbaImage::from_pixel(size[0], size[1], image::Rgba(color))
            .write_to(&mut png, image::ImageFormat::Png)
            .unwrap();
        self.write(name, png.into_inner())
    }

    pub fn editor(&self) -> &Editor {
        self.harness.state().as_ref().unwrap()
    }

    pub fn effect(&self) -> Effect {
        self.editor().effect().clone()
    }

    pub fn emitter(&self, layer: usize) -> EmitterSettings {
        self.effect().layers[layer].settings.emitter().unwrap().clone()
    }

    pub fn names(&self) -> Vec<String> {
        self.effect().layers.into_iter().filter_map(|layer| layer.name).collect()
    }

    pub fn seconds(&self) -> f64 {
        self.editor().player().time().as_seconds()
    }

    pub fn frames(&mut self, count: usize) {
        for _ in 0..count {
            self.harness.step();
            let output = self.harness.output();
            self.commands.extend(output.viewport_output.values().flat_map(|viewport| viewport.commands.clone()));
            for command in &output.platform_output.commands {
                if let OutputCommand::CopyText(text) = command {
                    self.clipboard.clone_from(text);
                }
            }
        }
    }

    /// For what another thread does. The limit only keeps a failure from hanging.
    #[track_caller]
    pub fn wait_until(&mut self, is_done: impl Fn(&mut Self) -> bool) {
        let began = Instant::now();
        while !is_done(self) {
            assert!(began.elapsed() < Duration::from_secs(120), "it never happened");
            std::thread::sleep(Duration::from_millis(5));
            self.frames(1);
        }
        self.frames(2);
    }

    pub fn event(&mut self, event: Event) {
        self.harness.input_mut().events.push(event);
        self.frames(1);
    }

    /// The topmost control of this name, in any letter case and spacing.
    pub fn find(&self, name: &str) -> Option<Node<'_>> {
        let squeezed = |name: &str| name.to_lowercase().replace([' ', '-'], "");
        let name = squeezed(name);
        let is_it = move |node: &egui_kittest::kittest::AccessKitNode| {
            node.label().is_some_and(|label| squeezed(&label) == name)
        };
        self.harness.query_all_by(is_it).rfind(|node| node.accesskit_node().role() != Role::Label)
    }

    pub fn sees(&self, name: &str) -> bool {
        self.find(name).is_some()
    }

    pub fn reads(&self, words: &str) -> bool {
        self.harness.query_all_by_label_contains(words).next().is_some()
    }

    #[track_caller]
    pub fn rect(&self, name: &str) -> Rect {
        self.find(name).unwrap_or_else(|| panic!("there is no control named {name:?}")).rect()
    }

    fn button(&mut self, pos: Pos2, button: PointerButton, pressed: bool) {
        self.event(Event::PointerButton { pos, button, pressed, modifiers: Modifiers::NONE });
    }

    pub fn click_at(&mut self, pos: Pos2, button: PointerButton) {
        self.event(Event::PointerMoved(pos));
        self.button(pos, button, true);
        self.button(pos, button, false);
        self.event(Event::PointerGone);
        self.frames(2);
    }

    #[track_caller]
    pub fn click(&mut self, name: &str) {
        self.click_at(self.rect(name).center(), PointerButton::Primary);
    }

    /// Presses the mouse, and moves it there without letting go.
    pub fn hold(&mut self, from: Pos2, to: Pos2) {
        self.event(Event::PointerMoved(from));
        self.button(from, PointerButton::Primary, true);
        (1..=4).for_each(|step| self.event(Event::PointerMoved(from.lerp(to, step as f32 / 4.0))));
        self.frames(1);
    }

    pub fn let_go(&mut self, at: Pos2) {
        self.button(at, PointerButton::Primary, false);
        self.event(Event::PointerGone);
        self.frames(1);
    }

    #[track_caller]
    pub fn drag(&mut self, name: &str, by: impl Into<Vec2>) {
        let (from, by) = (self.rect(name).center(), by.into());
        self.hold(from, from + by);
        self.let_go(from + by);
    }

    pub fn press_with(&mut self, modifiers: Modifiers, key: Key) {
        for pressed in [true, false] {
            self.event(Event::Key { key, physical_key: None, pressed, repeat: false, modifiers });
        }
        self.frames(2);
    }

    pub fn press(&mut self, key: Key) {
        self.press_with(Modifiers::NONE, key);
    }

    pub fn command(&mut self, key: Key) {
        self.press_with(Modifiers::COMMAND, key);
    }

    /// Over whatever is in the text box that has the keyboard, and then Enter.
    pub fn enter(&mut self, text: &str) {
        self.command(Key::A);
        self.event(Event::Text(text.into()));
        self.press(Key::Enter);
    }

    #[track_caller]
    pub fn type_into(&mut self, name: &str, text: &str) {
        self.click(name);
        self.enter(text);
    }

    pub fn search(&mut self, words: &str) {
        self.command(Key::F);
        self.event(Event::Text(words.into()));
        self.frames(1);
    }

    /// Finds a setting and types its value.
    #[track_caller]
    pub fn set(&mut self, name: &str, text: &str) {
        self.search(name);
        self.type_into(name, text);
    }

    #[track_caller]
    pub fn choose(&mut self, name: &str, choice: &str) {
        self.search(name);
        self.click(name);
        self.click(choice);
    }

    /// Answers the question of where a file is, or is to go.
    pub fn answer_path(&mut self, path: &Path) {
        self.frames(2);
        self.enter(path.to_str().unwrap());
    }

    pub fn save_as(&mut self, name: &str) -> PathBuf {
        self.press_with(Modifiers::COMMAND | Modifiers::SHIFT, Key::S);
        self.answer_path(&self.path(name));
        self.path(name)
    }

    /// It is dropped together with the next.
    pub fn pick_up(&mut self, path: &Path) {
        self.harness.input_mut().dropped_files.push(Arc::new(Dropped(path.into())));
    }

    pub fn drop_file(&mut self, path: &Path) {
        self.pick_up(path);
        self.frames(4);
    }

    pub fn scrub_to(&mut self, share: f32) {
        let at = self.rect("Playhead").lerp_inside([share.clamp(0.0005, 0.9995), 0.5]);
        self.hold(at, at);
        self.let_go(at);
    }

    /// The pixel of the view that lies so far from its middle.
    pub fn pixel(&mut self, offset: [f32; 2]) -> [u8; 3] {
        let at = self.rect("View").center() + offset.into();
        let [red, green, blue, _] = self.harness.render().unwrap().get_pixel(at.x as u32, at.y as u32).0;
        [red, green, blue]
    }
}

#[derive(Debug)]
struct Dropped(PathBuf);

impl egui::DroppedFile for Dropped {
    fn path(&self) -> &Path {
        &self.0
    }

    fn bytes(&self) -> Result<Vec<u8>, String> {
        fs::read(&self.0).map_err(|cause| cause.to_string())
    }
}

/// The settings of one square particle that stands still, 100 px wide, and does not fade.
pub const SQUARE: &str = "totalParticles: 1, width: 0, height: 0, speed: 0, speedVariation: 0, textureSize: 100, \
    minEndScale: 1, maxEndScale: 1, opacityCurve: [1]";
