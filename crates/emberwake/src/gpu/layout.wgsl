// The layout of the two data textures, as `layout.rs` and `packer.rs` write them.

const WIDTH = 1536u;
const LAYER_ROWS = 256u;
const SLOT_TEXELS = 3u;

@group(0) @binding(0) var frame: texture_2d_array<u32>;

// Column, row and layer.
fn locate(texel: u32) -> vec3<u32> {
    let row = texel / WIDTH;
    return vec3(texel - row * WIDTH, row % LAYER_ROWS, row / LAYER_ROWS);
}

fn frame_texel(texel: u32) -> vec4<u32> {
    let place = locate(texel);
    return textureLoad(frame, place.xy, place.z, 0);
}

// Where the frame's tables start, the sizes of the two targets, and the camera's depth.
struct Header {
    items: u32,
    groups: u32,
    placements: u32,
    order: u32,
    picture_size: vec2<f32>,
    runs: u32,
    resident_height: u32,
    depth: vec2<f32>,
    joints: u32,
}

fn read_header() -> Header {
    let tables = frame_texel(0u);
    let rest = frame_texel(1u);
    let more = frame_texel(2u);
    let size = bitcast<vec2<f32>>(rest.xy);
    return Header(tables.x, tables.y, tables.z, tables.w, size, rest.z, rest.w, bitcast<vec2<f32>>(more.xy), more.z);
}

// Outside the clip volume, and the same for all four corners, so nothing is drawn.
const NOWHERE = vec4(2.0, 2.0, 2.0, 1.0);
