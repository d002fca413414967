//! Prints what a frame of the editor costs the CPU while a slider is dragged on an effect of 100,000 particles. Effect
//! files that are named as arguments take the place of its own. Their last layer must be an emitter.
//!
//! A frame is the interface, the replay, the upload and the tessellation. The clock is that of the editor's thread, so
//! a software GPU's drawing is left out.

use cpu_time::ThreadTime;
use eframe::egui::{Event, Key, Modifiers, PointerButton, vec2};
use egui_kittest::{
    Harness,
    kittest::Queryable,
    wgpu::{create_render_state, default_wgpu_setup},
};
use emberwake_editor::{Editor, Setup};
use emberwake_wgpu::wgpu::PollType;

const STREAM: &str =
    "rate: 50000, totalParticles: 110000, minLife: 2000, maxLife: 2000, angleVariation: 1, textureSize: 1";
const FRAMES: usize = 120;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let folder = tempfile::tempdir()?;
    let capped = "rate: 0, maxParticles: 2000, frequency: 16, totalParticles: 100000";
    let noise = "forces: [{type: 'curlNoise'}]";
    let own = [("a steady rate", ""), ("batches at their cap", capped), ("with curl noise", noise)];
    let mut effects = Vec::new();
    for name in std::env::args().skip(1) {
        effects.push((std::fs::read_to_string(&name)?, name));
    }
    if effects.is_empty() {
        effects.extend(own.map(|(name, more)| (format!("{{settings: {{{STREAM}, {more}}}}}"), name.into())));
    }
    for (text, name) in effects {
        let (path, gpu) =
            (folder.path().join("effect.json"), create_render_state(default_wgpu_setup(), Default::default()));
        std::fs::write(&path, text)?;
        let show = |ui: &mut eframe::egui::Ui, editor: &mut Option<Editor>| {
            let setup = || Setup { state_folder: Some(folder.path().into()), has_system_dialogs: false };
            editor.get_or_insert_with(|| Editor::new(ui.ctx(), &gpu, setup())).show(ui);
        };
        let mut harness =
            Harness::builder().with_size([1280.0, 720.0]).with_step_dt(1.0 / 60.0).build_ui_state(show, None);
        harness.state_mut().as_mut().ok_or("no editor")?.open(&path)?;
        harness.run_steps(2);
        // Long after its start, as in an editor that has been open for a while.
        harness.get_by_label("Timeline length").click();
        harness.run_steps(2);
        harness.event(Event::Text("50".into()));
        harness.key_press(Key::Enter);
        harness.run_steps(2);
        let late = harness.get_by_label("Playhead").rect().lerp_inside([0.9, 0.5]);
        harness.hover_at(late);
        harness.drag_at(late);
        harness.drop_at(late);
        harness.key_press(Key::Space);
        harness.get_by_label("Launch group").click();
        harness.run_steps(3);

        let from = harness.get_by_label("Angle").rect().center();
        let press = Event::PointerButton {
            pos: from,
            button: PointerButton::Primary,
            pressed: true,
            modifiers: Modifiers::NONE,
        };
        harness.input_mut().events.extend([Event::PointerMoved(from), press]);
        harness.step();
        let (mut millis, mut counts) = (Vec::new(), Vec::new());
        for frame in 0..FRAMES {
            gpu.device.poll(PollType::wait_indefinitely())?;
            harness.input_mut().events.push(Event::PointerMoved(from + vec2(10.0 + (frame % 20) as f32, 0.0)));
            let began = ThreadTime::now();
            harness.step();
            harness.ctx.tessellate(harness.output().shapes.clone(), 1.0);
            millis.push(began.elapsed().as_secs_f64() * 1000.0);
            counts.extend(harness.state().as_ref().map(|editor| editor.player().count()));
        }
        millis.sort_by(f64::total_cmp);
        counts.sort_unstable();
        let (median, slow, shown) = (millis[FRAMES / 2], millis[FRAMES * 9 / 10], counts[FRAMES / 2]);
        println!("{name}: median {median:.2} ms, 90th percentile {slow:.2} ms, with {shown} particles shown");
    }
    Ok(())
}
