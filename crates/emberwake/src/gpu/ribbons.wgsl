
// Draws the two triangles between neighbouring joints. The twin of `draw/triangles.rs`.

struct Edge {
    @builtin(position) position: vec4<f32>,
    // u, the signed distance from the spine, and half the width.
    @location(0) place: vec3<f32>,
    @location(1) color: vec4<f32>,
}

fn from_halves(word: u32) -> vec2<f32> {
    return vec2(f32(word & 0xffffu), f32(word >> 16u)) / 32767.0 - 1.0;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Edge {
    let hidden = Edge(NOWHERE, vec3(0.0), vec4(0.0));
    let header = read_header();
    let group = frame_texel(header.groups + instance);
    if index / 4u >= group.w { return hidden; }

    let first = header.joints + 2u * (group.z + index / 4u);
    if (frame_texel(first + 1u).w | frame_texel(first + 3u).w) >> 24u == 0u { return hidden; }
    let joint = first + (index & 2u);
    let centre = floats(frame_texel(joint));
    let rest = frame_texel(joint + 1u);
    let side = vec4(from_halves(rest.x), from_halves(rest.y));
    let across = select(centre.w, -centre.w, (index & 1u) == 1u);
    let color = vec4<f32>((vec4(rest.w) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;

    let lens = floats(frame_texel(header.placements + 4u));
    let place = vec3(bitcast<f32>(rest.z), across, side.w * centre.w);
    return Edge(project(header, lens, centre.xyz + side.xyz * across), place, color);
}

// Premultiplied sRGB.
fn shade(edge: Edge) -> vec4<f32> {
    let across = edge.place.y;
    let half_width = max(edge.place.z, 1e-12);
    // The share of a pixel that lies between the two edges.
    let pixel = max(length(vec2(dpdx(across), dpdy(across))), 1e-12);
    let covered = saturate((half_width - across) / pixel + 0.5) + saturate((half_width + across) / pixel + 0.5) - 1.0;
    let texel = textureSampleLevel(picture, picture_sampler, vec2(edge.place.x, saturate(0.5 - 0.5 * across / half_width)), 0.0);
    let color = saturate(edge.color);
    return texel * vec4(color.rgb, 1.0) * (color.a * covered);
}

@fragment
fn fragment(edge: Edge) -> @location(0) vec4<f32> {
    return shade(edge);
}

@fragment
fn fragment_linear(edge: Edge) -> @location(0) vec4<f32> {
    return to_linear(shade(edge));
}
