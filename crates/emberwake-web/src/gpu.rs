//! Carrying out a frame's plan on a device of JavaScript's, which is WebGL 2 or WebGPU. `npm/src/gpu/device.ts` says
//! what each import does.

use emberwake::{
    Batch, Blending, DrawList, Filter, Shader,
    gpu::{
        self, Band, Block, Draw, Geometry, Host, LAYER_ROWS, Packed, Packer, Patch, Plan, Program, Shape, Surface,
        Texel, WIDTH,
    },
    render::{Area, Watch},
};
use rustc_hash::FxHashMap;

use crate::camera;

const ROW: usize = WIDTH as usize;
/// A piece of this many texels is worth a write of its own, which spares copying it.
const WORTH_A_WRITE: usize = 4 * ROW;
const NONE: i32 = -1;

mod device {
    use emberwake::gpu::Texel;

    #[link(wasm_import_module = "device")]
    unsafe extern "C" {
        pub safe fn setIndices(indices: *const u16, count: usize);
        pub safe fn addProgram(key: u32, name: *const u8, name_length: usize, wgsl: *const u8, wgsl_length: usize);
        pub safe fn addPicture(key: u32, width: u32, height: u32, levels: usize);
        pub safe fn writePicture(key: u32, level: usize, width: u32, height: u32, pixels: *const [u8; 4]);
        pub safe fn forget(key: u32);
        pub safe fn resizeResident(height: u32, layers: u32);
        pub safe fn keepRows(from_layer: u32, from_top: u32, layer: u32, top: u32, rows: u32);
        pub safe fn resizePages(width: u32, height: u32);
        pub safe fn beginFrame(rows: u32);
        pub safe fn writeRows(is_resident: bool, layer: u32, top: u32, width: usize, rows: u32, texels: *const Texel);
        pub safe fn scatter(program: u32, layer: u32, runs: u32);
        pub safe fn beginPass(surface: i32, clears: bool, width: u32, height: u32);
        pub safe fn scissor(x: i32, y: i32, width: u32, height: u32);
        pub safe fn beginMain();
        pub safe fn capture(x: i32, y: i32, width: u32, height: u32);
        pub safe fn usePicture(key: u32);
        pub safe fn useSurfaces(color: i32, blurred: i32);
        pub safe fn draw(
            program: u32,
            plain: u32,
            blend: u32,
            is_tested: bool,
            indices: u32,
            first: u32,
            instances: u32,
        );
    }
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Resource {
    Scatter,
    Patch(Patch),
    /// With the id of a user's shader.
    Drawing(Geometry, Option<u64>),
    /// Its id, and whether it has mipmaps.
    Picture(u64, bool),
}

/// What one device holds. After a lost context, JavaScript makes another.
#[derive(Default)]
pub struct Gpu {
    packer: Packer,
    frame: u32,
    /// The id and the shape of the resident texture.
    resident: (u64, Shape),
    holdings: Holdings,
}

#[derive(Default)]
struct Holdings {
    keys: FxHashMap<Resource, (u32, Option<Watch>)>,
    last_key: u32,
    page_size: [u32; 2],
    frames_without_plates: u32,
}

impl Gpu {
    fn draw(&mut self, list: &DrawList, frame: u32, largest_side: u32, staging: &mut Vec<Texel>) {
        if std::mem::replace(&mut self.frame, frame) != frame {
            self.packer.begin_frame();
            self.holdings.tidy();
        }
        if list.batches().is_empty() {
            return;
        }
        let packed @ Packed { frame, .. } = match self.packer.pack(list, Host { largest_side, ..Host::default() }) {
            Ok(packed) => packed,
            Err(error) => return log::warn!("{error}"),
        };
        if self.holdings.last_key == 0 {
            let indices = gpu::quad_indices();
            device::setIndices(indices.as_ptr(), indices.len());
        }
        let scatter = self.holdings.program(Resource::Scatter, None);
        let (id, shape) = std::mem::replace(&mut self.resident, (frame.resident_id, frame.resident));
        if (id, shape) != self.resident {
            device::resizeResident(frame.resident.height, frame.resident.layers);
            for [from, to] in shape.moves_to(frame.resident).filter(|_| id == frame.resident_id) {
                device::keepRows(from.layer, from.top, to.layer, to.top, to.rows);
            }
        }
        upload(packed, staging);
        frame.scattered_layers.iter().for_each(|layer| device::scatter(scatter, *layer, frame.runs));
        self.holdings.carry_out(&frame.plan, list, largest_side);
    }
}

/// Returns the row after its last.
fn write_rows(is_resident: bool, shape: Shape, mut row: u32, mut texels: &[Texel]) -> u32 {
    while !texels.is_empty() {
        // Whole rows, or less than one.
        let Band { layer, top, rows } = shape.band_at(row..row + (texels.len() / ROW).max(1) as u32);
        device::writeRows(is_resident, layer, top, texels.len().min(ROW), rows, texels.as_ptr());
        (row, texels) = (row + rows, texels.get(rows as usize * ROW..).unwrap_or_default());
    }
    row
}

fn upload(packed: Packed, staging: &mut Vec<Texel>) {
    device::beginFrame(packed.frame.shape.rows());
    for Block { rows, texels } in packed.blocks() {
        write_rows(true, packed.frame.resident, rows.start, texels);
    }
    let mut row = 0;
    let mut write = |texels: &[Texel]| row = write_rows(false, packed.frame.shape, row, texels);
    staging.clear();
    for mut piece in packed.pieces() {
        if piece.len() >= WORTH_A_WRITE || staging.len() >= LAYER_ROWS as usize * ROW {
            let (head, rest) = piece.split_at((staging.len().next_multiple_of(ROW) - staging.len()).min(piece.len()));
            staging.extend_from_slice(head);
            if staging.len().is_multiple_of(ROW) {
                write(staging);
                staging.clear();
            }
            let rows;
            (rows, piece) = rest.split_at(rest.len() / ROW * ROW);
            write(rows);
        }
        staging.extend_from_slice(piece);
    }
    if staging.len() > ROW {
        staging.resize(staging.len().next_multiple_of(ROW), [0; 4]);
    }
    write(staging);
}

impl Holdings {
    fn tidy(&mut self) {
        self.keys.retain(|_, (key, watch)| {
            let is_gone = watch.as_ref().is_some_and(Watch::is_gone);
            if is_gone {
                device::forget(*key);
            }
            !is_gone
        });
        self.frames_without_plates = self.frames_without_plates.saturating_add(1);
        if self.frames_without_plates == gpu::PATIENCE && std::mem::take(&mut self.page_size) != [0; 2] {
            device::resizePages(0, 0);
        }
    }

    fn carry_out(&mut self, plan: &Plan, list: &DrawList, largest_side: u32) {
        if plan.pages > 0 {
            self.frames_without_plates = 0;
            let size = gpu::roomy_size(self.page_size, plan.page_size, largest_side);
            if std::mem::replace(&mut self.page_size, size) != size {
                device::resizePages(self.page_size[0], self.page_size[1]);
            }
        }
        for pass in &plan.passes {
            device::beginPass(surface(pass.page, pass.surface), pass.clears, plan.page_size[0], plan.page_size[1]);
            for draw in &plan.draws[pass.draws.clone()] {
                let Area { corner, size } = draw.scissor.unwrap_or(Area::of(plan.page_size));
                device::scissor(corner[0], corner[1], size[0], size[1]);
                self.draw(draw, list);
            }
        }
        device::beginMain();
        for draw in &plan.draws[plan.main.clone()] {
            if let Some(Area { corner, size }) = draw.capture.filter(|area| area.pixels() > 0) {
                device::capture(corner[0], corner[1], size[0], size[1]);
            }
            self.draw(draw, list);
        }
    }

    fn draw(&mut self, draw: &Draw, list: &DrawList) {
        let (program, plain) = match draw.program {
            Program::Batch(number) => {
                let batch = &list.batches()[number];
                device::usePicture(self.picture(batch));
                let resource = |shader: Option<&Shader>| Resource::Drawing(Geometry::of(batch), shader.map(Shader::id));
                (self.program(resource(batch.shader), batch.shader), self.program(resource(None), None))
            }
            Program::Patch(patch, source) => {
                match source {
                    None => device::useSurfaces(NONE, NONE),
                    Some((page, Surface::HalfBlurred)) => {
                        device::useSurfaces(NONE, surface(page, Surface::HalfBlurred))
                    }
                    Some((page, color)) => {
                        let blurred = if patch == Patch::Step { surface(page, Surface::Blurred) } else { NONE };
                        device::useSurfaces(surface(page, color), blurred);
                    }
                }
                (self.program(Resource::Patch(patch), None), 0)
            }
        };
        let (blend, instances) = (draw.blending.map_or(0, blend_code), &draw.instances);
        device::draw(
            program,
            plain,
            blend,
            draw.depth_tested,
            draw.indices.end,
            instances.start,
            instances.len() as u32,
        );
    }

    fn key(&mut self, resource: Resource, add: impl FnOnce(u32) -> Option<Watch>) -> u32 {
        if let Some((key, _)) = self.keys.get(&resource) {
            return *key;
        }
        self.last_key += 1;
        self.keys.insert(resource, (self.last_key, add(self.last_key)));
        self.last_key
    }

    fn program(&mut self, resource: Resource, shader: Option<&Shader>) -> u32 {
        self.key(resource, |key| {
            let (name, wgsl) = match resource {
                Resource::Drawing(geometry, _) => {
                    let name = if geometry == Geometry::Particles { "particles" } else { "ribbons" };
                    (shader.map_or(name, |_| "user"), gpu::drawing_shader(geometry, shader))
                }
                Resource::Patch(patch) => (patch.entry_point(false), gpu::PLATE_SHADER.into()),
                _ => ("scatter", gpu::SCATTER_SHADER.into()),
            };
            device::addProgram(key, name.as_ptr(), name.len(), wgsl.as_ptr(), wgsl.len());
            shader.map(Shader::watch)
        })
    }

    fn picture(&mut self, Batch { texture, filter, .. }: &Batch) -> u32 {
        let has_mipmaps = *filter == Filter::Mipmap;
        self.key(Resource::Picture(texture.id(), has_mipmaps), |key| {
            let levels = || texture.mipmaps().take(if has_mipmaps { usize::MAX } else { 1 });
            device::addPicture(key, texture.whole_size()[0], texture.whole_size()[1], levels().count());
            for (level, ([width, height], pixels)) in levels().enumerate() {
                device::writePicture(key, level, width, height, pixels.as_ptr());
            }
            Some(texture.watch())
        })
    }
}

fn surface(page: u32, surface: Surface) -> i32 {
    4 * page.cast_signed() + surface as i32
}

/// Three bits for each factor, then whether it subtracts. It is never 0, since no blending has four zeros.
fn blend_code(Blending { color, alpha, subtracts }: Blending) -> u32 {
    [alpha[1], alpha[0], color[1], color[0]]
        .into_iter()
        .fold(subtracts.into(), |code, factor| code << 3 | factor as u32)
}

exports! {
    fn make_gpu(engine) -> u32 {
        engine.gpus.insert(Gpu::default())
    }

    fn free_gpu(engine, gpu: u32) {
        engine.gpus.remove(gpu);
    }

    /// Draws the nodes in `bytes`, as the camera in `numbers` sees them.
    fn draw_on_gpu(engine, gpu: u32, camera: u32, width: u32, height: u32, largest_side: u32) {
        if let Some((gpu, camera)) = engine.gpus.get_mut(gpu).zip(camera::described(camera, &engine.numbers, [width, height])) {
            engine.nodes.count_frame(&engine.bytes);
            let list = engine.nodes.list(&engine.bytes, &camera, &mut engine.buffers);
            gpu.draw(&list, engine.nodes.frame, largest_side, &mut engine.staging);
        }
    }
}
