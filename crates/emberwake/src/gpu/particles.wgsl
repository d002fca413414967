
// Finds a quad's record, poses it and draws it. The twin of `particle/pose.rs` and `draw/sprites.rs`.

@group(0) @binding(1) var resident: texture_2d_array<u32>;

const SORTED = 0xffffffffu;
const PAGE_BITS = 12u;
const FOLLOWS_TRAJECTORY = 1u;
const RANDOM_FRAME = 2u;
const LISTED_FRAMES = 4u;
const STYLE_HEAD_TEXELS = 4u;
const AT_REST = 1e-12;
const NUDGE = 1e-4;
const TAU = 6.283185307179586;

fn resident_texel(texel: u32) -> vec4<u32> {
    let place = locate(texel);
    return textureLoad(resident, place.xy, place.z, 0);
}

// The item that holds the quad at `place`, and the record's index in that item's page.
fn find_record(header: Header, group: vec4<u32>, place: u32) -> vec2<u32> {
    if group.y == SORTED {
        let entry = frame_texel(header.order + place / 4u)[place % 4u];
        return vec2(group.x + (entry >> PAGE_BITS), entry % (1u << PAGE_BITS));
    }
    var low = group.x;
    var high = group.y;
    while low < high {
        let middle = (low + high) / 2u;
        if frame_texel(header.items + 2u * middle).x <= place { low = middle + 1u; } else { high = middle; }
    }
    return vec2(low, frame_texel(header.items + 2u * low).x - 1u - place);
}

fn ticks(whole: u32, fraction: u32) -> f32 {
    return f32(bitcast<i32>(whole)) + f32(bitcast<i32>(fraction)) / 65536.0;
}

// After `time`: the share of the launch velocity that is left, its integral, and the integral of that.
fn flight(time: f32, drag: f32) -> vec3<f32> {
    let x = time * drag;
    let slowing = exp(-x);
    var second = 0.5 - x * (1.0 / 6.0 - x * (1.0 / 24.0 - x * (1.0 / 120.0 - x * (1.0 / 720.0 - x / 5040.0))));
    var first = 1.0 - x * second;
    if x >= 0.5 {
        first = (1.0 - slowing) / x;
        second = (1.0 - first) / x;
    }
    return vec3(slowing, time * first, time * time * second);
}

fn scale_at(spans: vec4<f32>, look: u32, fade: f32, spent: f32) -> f32 {
    let start = spans.x + spans.y * f32(look & 0xffffu) / 65535.0;
    let end = spans.z + spans.w * f32(look >> 16u) / 65535.0;
    if start == 0.0 { return end * spent; }
    if start > end { return max(start * fade, end); }
    if start < end { return min(start / fade, end); }
    return start;
}

fn hash(seed: u32) -> u32 {
    var bits = (seed ^ (seed >> 16u)) * 0x7feb352du;
    bits = (bits ^ (bits >> 15u)) * 0x846ca68bu;
    return bits ^ (bits >> 16u);
}

// Left, top, width and height of the cell that a particle shows.
fn cell_at(style: u32, flags: u32, tint_steps: u32, look: u32, spent: f32) -> vec4<f32> {
    let sheet = resident_texel(style + 3u);
    var entry = spent * f32(sheet.w) + NUDGE;
    if (flags & RANDOM_FRAME) != 0u {
        entry = f32(hash(look) >> 8u) / 16777216.0 * f32(sheet.w);
    }
    var cell = min(u32(entry), sheet.w - 1u);
    if (flags & LISTED_FRAMES) != 0u {
        cell = resident_texel(style + STYLE_HEAD_TEXELS + tint_steps + cell / 4u)[cell % 4u];
    }
    return vec4<f32>(vec4(vec2(cell % sheet.z, cell / sheet.z) * sheet.xy, sheet.xy));
}

struct Corner {
    @builtin(position) position: vec4<f32>,
    // In the picture's pixels.
    @location(0) texel: vec2<f32>,
    // The least and greatest place to sample, which keeps a neighbouring cell from bleeding in.
    @location(1) @interpolate(flat, either) inside: vec4<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Corner {
    let hidden = Corner(NOWHERE, vec2(0.0), vec4(0.0), vec4(0.0));
    let header = read_header();
    let group = frame_texel(header.groups + instance);
    if index / 4u >= group.w { return hidden; }

    let found = find_record(header, group, group.z + index / 4u);
    let item = frame_texel(header.items + 2u * found.x);
    let clock = frame_texel(header.items + 2u * found.x + 1u);
    let record = (item.y + found.y) * SLOT_TEXELS;
    let launch = resident_texel(record + 1u);
    let rest = resident_texel(record + 2u);
    let life_left = ticks(launch.w - clock.x, (rest.x >> 16u) - clock.y);
    if life_left <= 0.0 { return hidden; }

    let birth = resident_texel(record);
    let age = ticks(clock.x - birth.w, clock.y - (rest.x & 0xffffu));
    let fade = life_left / (age + life_left);
    let spent = age / (age + life_left);

    let style = item.z * SLOT_TEXELS;
    let forces = floats(resident_texel(style));
    let pull = vec3(forces.xy, 0.0);
    let flown = flight(age - bitcast<f32>(rest.y), forces.z);
    let launch_velocity = floats(launch).xyz;
    let position = floats(birth).xyz + launch_velocity * flown.y + pull * (flown.z + flown.y * forces.w / 2.0);

    let placement = header.placements + 5u * item.w;
    let to_view = mat3x4(floats(frame_texel(placement)), floats(frame_texel(placement + 1u)), floats(frame_texel(placement + 2u)));
    let turn = floats(frame_texel(placement + 3u));
    let sprite_axes = mat2x2(turn.xy, turn.zw);
    let lens = floats(frame_texel(placement + 4u));
    let seen = vec4(position, 1.0) * to_view;
    if lens.y > 0.0 && seen.z < lens.y { return hidden; }

    let shape = resident_texel(style + 2u);
    // A GPU's sine is only good near zero.
    let turns = bitcast<f32>(rest.z) / TAU;
    let angle = (turns - round(turns)) * TAU;
    var right = vec2(cos(angle), sin(angle));
    if (shape.z & FOLLOWS_TRAJECTORY) != 0u {
        let velocity = launch_velocity * flown.x + pull * flown.y;
        let heading = select(launch_velocity, velocity, dot(velocity, velocity) > AT_REST);
        let undo = mat2x2(turn.w, -turn.y, -turn.z, turn.x) * (1.0 / determinant(sprite_axes));
        let along = undo * (vec4(heading, 0.0) * to_view).xy;
        if dot(along, along) > AT_REST { right = normalize(along); }
    }

    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    let scale = scale_at(floats(resident_texel(style + 1u)), rest.w, fade, spent);
    let reach = (2.0 * corner - 1.0) * floats(shape).xy * scale;
    let offset = sprite_axes * (right * reach.x + vec2(-right.y, right.x) * reach.y);

    let tint_step = min(u32(spent * f32(shape.w) + NUDGE), shape.w - 1u);
    let cell = cell_at(style, shape.z, shape.w, rest.w, spent);
    return Corner(
        project(header, lens, seen + vec3(offset, 0.0)),
        cell.xy + corner * cell.zw,
        vec4(cell.xy + 0.5, cell.xy + cell.zw - 0.5),
        floats(resident_texel(style + STYLE_HEAD_TEXELS + tint_step)) * fade * bitcast<f32>(clock.z),
    );
}

// Premultiplied sRGB.
fn shade(corner: Corner) -> vec4<f32> {
    let place = clamp(corner.texel, corner.inside.xy, corner.inside.zw) / vec2<f32>(textureDimensions(picture));
    return textureSampleLevel(picture, picture_sampler, place, 0.0) * corner.color;
}

@fragment
fn fragment(corner: Corner) -> @location(0) vec4<f32> {
    return shade(corner);
}

@fragment
fn fragment_linear(corner: Corner) -> @location(0) vec4<f32> {
    return to_linear(shade(corner));
}
