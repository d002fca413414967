// Bloom and tone mapping in the manner of a Bevy camera with `Bloom::NATURAL`.

@group(0) @binding(0) var source: texture_2d<f32>;
@group(0) @binding(1) var smooth_sampler: sampler;

struct Corner {
    @builtin(position) position: vec4<f32>,
    @location(0) uv: vec2<f32>,
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> Corner {
    let uv = vec2(f32(index / 2u), f32(index % 2u)) * 2.0;
    return Corner(vec4(uv * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0), uv);
}

fn tap(uv: vec2<f32>, x: f32, y: f32) -> vec3<f32> {
    let light = textureSample(source, smooth_sampler, uv + vec2(x, y) / vec2<f32>(textureDimensions(source))).rgb;
    // One infinite pixel would spread over the whole picture.
    return clamp(light, vec3(0.0), vec3(60000.0));
}

fn diagonals(uv: vec2<f32>, reach: f32) -> vec3<f32> {
    return tap(uv, -reach, -reach) + tap(uv, reach, -reach) + tap(uv, -reach, reach) + tap(uv, reach, reach);
}

fn sides(uv: vec2<f32>, reach: f32) -> vec3<f32> {
    return tap(uv, -reach, 0.0) + tap(uv, reach, 0.0) + tap(uv, 0.0, -reach) + tap(uv, 0.0, reach);
}

@fragment
fn shrink(corner: Corner) -> @location(0) vec4<f32> {
    let near = (tap(corner.uv, 0.0, 0.0) + diagonals(corner.uv, 1.0)) / 8.0;
    return vec4(near + sides(corner.uv, 2.0) / 16.0 + diagonals(corner.uv, 2.0) / 32.0, 1.0);
}

@fragment
fn grow(corner: Corner) -> @location(0) vec4<f32> {
    return vec4(tap(corner.uv, 0.0, 0.0) / 4.0 + sides(corner.uv, 1.0) / 8.0 + diagonals(corner.uv, 1.0) / 16.0, 1.0);
}

// Fitted to Bevy's default, TonyMcMapface: over its table, a channel is off by 5 of 255 on average.
@fragment
fn tone(corner: Corner) -> @location(0) vec4<f32> {
    let light = tap(corner.uv, 0.0, 0.0);
    let strength = dot(light, vec3(0.27, 0.38, 0.35));
    let paled = mix(light, vec3(strength), 0.8 * pow(max(strength / (1.0 + strength), 1e-9), 1.83));
    let shown = paled / (1.0 + 0.63 * strength + 0.37 * mix(vec3(max(paled.r, max(paled.g, paled.b))), paled, 0.91));
    return vec4(select(1.055 * pow(shown, vec3(1.0 / 2.4)) - 0.055, shown * 12.92, shown <= vec3(0.0031308)), 1.0);
}
