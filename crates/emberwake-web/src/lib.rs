//! The WebAssembly inside the npm package. `npm/src/exports.ts` is the other side of every function here.
//!
//! Only numbers cross the boundary. JavaScript holds the number of each emitter, trail, effect, picture and GPU, and
//! puts anything larger into one of two buffers before a call. A call that is refused tells the host why, and returns 0.
//! The host never calls back in while it is being called.

#![cfg(target_arch = "wasm32")]
#![expect(unsafe_code, reason = "exports keep their names, and imports are declared; no pointer is read here")]

/// Declares exports that each borrow the engine.
macro_rules! exports {
    ($($(#[$meta:meta])* fn $name:ident($engine:ident $(, $arg:ident: $type:ty)*) $(-> $output:ty)? $body:block)+) => {$(
        $(#[$meta])*
        #[unsafe(no_mangle)]
        extern "C" fn $name($($arg: $type),*) $(-> $output)? {
            $crate::ENGINE.with_borrow_mut(|$engine| $body)
        }
    )+};
}

mod camera;
mod canvas;
mod controls;
mod decimals;
mod gpu;
mod host;
mod making;
mod nodes;
mod slab;
mod software;
mod values;

use std::cell::RefCell;

use emberwake::{DrawBuffers, Texture};
use slab::Slab;

#[derive(Default)]
struct Engine {
    /// Matrices on their way in.
    numbers: [f32; 32],
    /// Text, pixels, or the numbers of the nodes to draw.
    bytes: Vec<u8>,
    values: values::Stack,
    draft: making::Draft,
    nodes: nodes::Nodes,
    pictures: Slab<Texture>,
    buffers: DrawBuffers,
    gpus: Slab<gpu::Gpu>,
    /// Where a frame's small pieces are joined for upload.
    staging: Vec<emberwake::gpu::Texel>,
    painter: canvas::Painter,
    software: Option<Box<software::Software>>,
}

/// It is a smaller download than the standard library's.
#[global_allocator]
static ALLOCATOR: talc::wasm::WasmDynamicTalc = talc::wasm::new_wasm_dynamic_allocator();

thread_local! {
    static ENGINE: RefCell<Engine> = RefCell::default();
}

exports! {
    /// Returns where `numbers` lies, which never changes.
    fn start(engine) -> *mut f32 {
        host::start_logging();
        engine.numbers.as_mut_ptr()
    }

    /// Makes `bytes` this long, and returns where it lies, or null if there is no memory for that.
    fn reserve_bytes(engine, length: usize) -> *mut u8 {
        if engine.bytes.try_reserve(length.saturating_sub(engine.bytes.len())).is_err() {
            return std::ptr::null_mut();
        }
        engine.bytes.resize(length, 0);
        engine.bytes.as_mut_ptr()
    }

    /// Takes `bytes` as RGBA with straight alpha.
    fn make_picture(engine, width: u32, height: u32) -> u32 {
        let picture = Texture::from_rgba([width, height], std::mem::take(&mut engine.bytes));
        host::accept(picture).map_or(0, |picture| engine.pictures.insert(picture))
    }

    fn free_picture(engine, picture: u32) {
        engine.pictures.remove(picture);
    }
}
