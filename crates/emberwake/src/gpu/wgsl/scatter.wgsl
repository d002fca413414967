
// Copies runs of texels from the frame texture to the resident one. A run is a quad one row high.

struct Run {
    @builtin(position) position: vec4<f32>,
    // Added to a fragment's column, it gives the texel to copy.
    @location(0) @interpolate(flat, either) source: u32,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Run {
    let header = read_header();
    let run = frame_texel(header.runs + instance);
    let start = locate(run.x, header.resident_height);
    if start.z != index / 4u {
        return Run(NOWHERE, 0u);
    }
    let corner = start.xy + vec2((index & 1u) * run.y, (index >> 1u) & 1u);
    let place = 2.0 * vec2<f32>(corner) / vec2(f32(WIDTH), f32(header.resident_height));
    return Run(vec4(place.x - 1.0, 1.0 - place.y, 0.0, 1.0), run.z - start.x);
}

@fragment
fn fragment(run: Run) -> @location(0) vec4<u32> {
    return frame_texel(run.source + u32(run.position.x));
}
