//! Drawing with a 2D canvas's own calls. `npm/src/canvas/painter.ts` says what each import does.

use emberwake::{
    Batch, BlendMode, DrawList, Filter,
    render::{Sprite, Triangle, gain},
};
use rustc_hash::FxHashSet;

use crate::camera;

/// What things cost, in the time that it takes to clear, convert and blend one pixel of a layer drawn in software.
const SPRITE_COST: u64 = 800;
const NEW_TINT_COST: u64 = 12_000;
/// JavaScript keeps about as many tinted copies.
const MOST_TINTS: usize = 1024;

#[link(wasm_import_module = "canvas")]
unsafe extern "C" {
    safe fn setBlendMode(name: *const u8, length: usize);
    safe fn usePicture(id: f64, width: u32, pixels: *const [u8; 4], is_smooth: bool);
    safe fn useCell(left: u32, top: u32, width: u32, height: u32, rgb: u32, alpha: f32);
    safe fn sprite(a: f32, b: f32, c: f32, d: f32, x: f32, y: f32);
    safe fn triangle(corners: *const [f32; 4]);
}

#[derive(Default)]
pub struct Painter {
    /// A picture, a cell and a tint that came up before will probably come up again.
    tints: FxHashSet<(u64, [u16; 4], u32)>,
}

impl Painter {
    /// Whether the canvas's own calls draw `batch` rightly, and faster than a layer of so many pixels.
    pub fn is_better_for(&mut self, list: &DrawList, batch: &Batch, pixels: u64) -> bool {
        if batch.is_triangles() || batch.blend_mode == BlendMode::None || batch.filter == Filter::Mipmap {
            return false;
        }
        if self.tints.len() > MOST_TINTS {
            self.tints.clear();
        }
        let (mut cost, mut shines) = (0, false);
        for_each_sprite(list, batch, &mut |sprite| {
            (cost, shines) = (cost + SPRITE_COST, shines || sprite.emission > 1.0);
            if cost < pixels && self.tints.insert((batch.texture.id(), sprite.cell, tint_of(&sprite))) {
                cost += NEW_TINT_COST;
            }
        });
        cost < pixels && !shines
    }
}

pub fn use_blend_mode(mode: BlendMode) {
    setBlendMode(mode.name().as_ptr(), mode.name().len());
}

/// Sprites come out as on any renderer. Ribbons only stand in until the software renderer has arrived, each in one colour.
pub fn paint(list: &DrawList, batch: &Batch, mode: BlendMode) {
    let texture = batch.texture;
    use_blend_mode(mode);
    usePicture(
        texture.id() as f64,
        texture.whole_size()[0],
        texture.pixels().as_ptr(),
        batch.filter != Filter::Nearest,
    );
    for_each_sprite(list, batch, &mut |it| {
        use_cell(it.cell, tint_of(&it), it.color[3]);
        sprite(it.right[0], it.right[1], it.down[0], it.down[1], it.centre[0], it.centre[1]);
    });
    list.for_each_ribbon_triangle(batch, |Triangle { corners, cell, .. }| {
        let mean = |channel: usize| corners.iter().map(|corner| corner.color[channel]).sum::<f32>() / 3.0;
        // Coarse tints need few copies of the picture.
        use_cell(cell, packed([0, 1, 2].map(|channel| (mean(channel) * 15.0).round() / 15.0)), mean(3));
        let corners = corners.map(|it| {
            [it.position[0], it.position[1], it.u, (0.5 - 0.5 * it.across / it.half_width.max(1e-6)).clamp(0.0, 1.0)]
        });
        triangle(corners.as_ptr());
    });
}

/// Every caller shares one copy of the pose.
fn for_each_sprite(list: &DrawList, batch: &Batch, each: &mut dyn FnMut(Sprite)) {
    list.for_each_sprite(batch, each);
}

fn use_cell([left, top, width, height]: [u16; 4], rgb: u32, alpha: f32) {
    useCell(left.into(), top.into(), width.into(), height.into(), rgb, alpha);
}

fn tint_of(Sprite { color: [red, green, blue, alpha], emission, .. }: &Sprite) -> u32 {
    let factor = gain(*emission) / alpha.max(1e-9);
    packed([red * factor, green * factor, blue * factor])
}

fn packed(channels: [f32; 3]) -> u32 {
    channels.into_iter().fold(0, |rgb, channel| rgb << 8 | u32::from((channel * 255.0 + 0.5) as u8))
}

pub fn warn_of_shaders(list: &DrawList) {
    if list.batches().iter().any(|batch| batch.shader.is_some()) {
        log::warn!("an effect's WGSL runs only on WebGPU, so here it is drawn without it");
    }
}

exports! {
    /// Draws the nodes in `bytes`, as the camera in `numbers` sees them, with no post effects.
    fn draw_on_canvas(engine, camera: u32, width: u32, height: u32) {
        let Some(camera) = camera::described(camera, &engine.numbers, [width, height]) else { return };
        let list = engine.nodes.list(&engine.bytes, &camera, &mut engine.buffers);
        for (number, batch) in list.batches().iter().enumerate() {
            match list.plates().iter().find(|plate| plate.batches.contains(&number)) {
                Some(plate) if plate.opacity == 0.0 => {}
                Some(plate) => paint(&list, batch, plate.blend_mode),
                None => paint(&list, batch, batch.blend_mode),
            }
        }
    }
}
