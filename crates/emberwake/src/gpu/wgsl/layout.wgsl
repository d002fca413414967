// The layout of the two data textures, as `layout.rs` and `packer.rs` write them.

const WIDTH = 1536u;
const LAYER_ROWS = 256u;
const SLOT_TEXELS = 3u;
const ITEM_TEXELS = 2u;
const PAGE_BITS = 12u;
// False for batches that `Batch::is_plain`, whose shader leaves out all that they cannot have.
const IN_FULL = true;

// The slots of a solo's uniform.
const OF_HEADER = 0u;
const OF_CLOCK = 2u;
const OF_DRESS = 3u;
const OF_STYLE = 4u;
const OF_PLACEMENT = 9u;
const OF_BATCH = 14u;

@group(0) @binding(0) var frame: texture_2d_array<u32>;

fn frame_texel(texel: u32) -> vec4<u32> {
    let row = texel / WIDTH;
    return textureLoad(frame, vec2(texel - row * WIDTH, row % LAYER_ROWS), row / LAYER_ROWS, 0);
}

// Column, row and layer, in a texture of any height. Floats are exact here, and divide much faster than integers.
fn locate(texel: u32, height: u32) -> vec3<u32> {
    let row = texel / WIDTH;
    let layer = u32(i32((f32(i32(row)) + 0.5) * (1.0 / f32(height))));
    return vec3(texel - row * WIDTH, row - layer * height, layer);
}

fn floats(texel: vec4<u32>) -> vec4<f32> {
    return bitcast<vec4<f32>>(texel);
}

// Where the frame's tables start, and the resident texture's height.
struct Header {
    items: u32,
    groups: u32,
    placements: u32,
    batches: u32,
    order: u32,
    joints: u32,
    ages: u32,
    patches: u32,
    runs: u32,
    resident_height: u32,
}

fn read_header() -> Header {
    let a = known(OF_HEADER, frame_texel(0u));
    let b = known(OF_HEADER + 1u, frame_texel(1u));
    let c = frame_texel(2u);
    return Header(a.x, a.y, a.z, a.w, b.x, b.y, b.z, b.w, c.x, c.y);
}

// The twin of `particle/random.rs`.
fn hash(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// The same for all four corners, so nothing is drawn. Outside the clip volume, it would be slower on a software GPU.
const NOWHERE = vec4(0.0, 0.0, 0.5, 1.0);
