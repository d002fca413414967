
// A rectangle for each instance, as `patch.rs` describes it.

struct Patch {
    @builtin(position) position: vec4<f32>,
    // From the rectangle's own corner.
    @location(0) pixel: vec2<f32>,
    // The corner and size of what it reads.
    @location(1) @interpolate(flat, either) source: vec4<f32>,
    @location(2) @interpolate(flat, either) a: vec4<f32>,
    @location(3) @interpolate(flat, either) b: vec4<f32>,
    @location(4) @interpolate(flat, either) c: vec4<f32>,
    @location(5) @interpolate(flat, either) d: vec4<f32>,
    // Its own, on the target.
    @location(6) @interpolate(flat, either) corner: vec2<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Patch {
    let first = read_header().patches + 7u * instance;
    let is_far = vec2((index & 1u) != 0u, (index & 2u) != 0u);
    let clip = floats(frame_texel(first));
    let size = floats(frame_texel(first + 1u));
    return Patch(
        vec4(select(clip.xy, clip.zw, is_far), size.z, 1.0),
        select(vec2(0.0), size.xy, is_far),
        floats(frame_texel(first + 2u)),
        floats(frame_texel(first + 3u)),
        floats(frame_texel(first + 4u)),
        floats(frame_texel(first + 5u)),
        floats(frame_texel(first + 6u)),
        round(vec2(clip.x + 1.0, clip.y - 1.0) * size.xy / (clip.zw - clip.xy)),
    );
}
