
// Finds a quad's record, poses it and draws it. The twin of `particle/pose.rs` and `draw/sprites.rs`.

@group(0) @binding(1) var resident: texture_2d_array<u32>;

const PAGE_BITS = 12u;
const FOLLOWS_TRAJECTORY = 1u;
const RANDOM_FRAME = 2u;
const LISTED_FRAMES = 4u;
const STYLE_HEAD_TEXELS = 5u;
const HOUR = 216000u;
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
    let low = item_holding(header, group, place);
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

// The corner and size of the cell that a particle shows, each a pair of halves.
fn cell_at(style: u32, flags: u32, tint_steps: u32, look: u32, spent: f32) -> vec2<u32> {
    let sheet = resident_texel(style + 3u);
    var entry = spent * f32(sheet.w) + NUDGE;
    if (flags & RANDOM_FRAME) != 0u {
        entry = f32(hash(look) >> 8u) / 16777216.0 * f32(sheet.w);
    }
    var cell = min(u32(entry), sheet.w - 1u);
    if (flags & LISTED_FRAMES) != 0u {
        cell = resident_texel(style + STYLE_HEAD_TEXELS + tint_steps + cell / 4u)[cell % 4u];
    }
    let corner = resident_texel(style + 4u).xy + vec2(cell % sheet.z, cell / sheet.z) * sheet.xy;
    return vec2(corner.x | (corner.y << 16u), sheet.x | (sheet.y << 16u));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Spot {
    let hidden = hidden_spot();
    let header = read_header();
    let group = frame_texel(header.groups + instance);
    if index / 4u >= quads_of(group) { return hidden; }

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
    let batch = batch_of(header, group);
    let finish = floats(resident_texel(style + 4u));
    var spot = spot_at(seen + vec3(offset, 0.0), lens, batch, finish.z, finish.w);
    spot.place = vec4(corner, 0.0, 0.0);
    spot.color = vec4(floats(resident_texel(style + STYLE_HEAD_TEXELS + tint_step)).rgb, fade * bitcast<f32>(clock.z));
    spot.life = vec3(spent, ticks(clock.x % HOUR, clock.y) / 60.0, f32(hash(rest.w + 1u) >> 8u) / 16777216.0);

    var level = 0u;
    if batch.last_level > 0u {
        let along = vec2(length(sprite_axes * right), length(sprite_axes * vec2(-right.y, right.x)));
        let size = halves(cell.y);
        let shrunk = size / (2.0 * abs(reach) * along * lens.x / spot.seen.z);
        level = mipmap_level(size, max(shrunk.x, shrunk.y), batch.last_level);
    }
    spot.cell = vec4(cell, batch.flags | (level << 8u), clock.w);
    return spot;
}

fn pixel_color(spot: Spot) -> vec4<f32> {
    return paint(spot, spot.place.xy, spot.cell.z >> 8u);
}
