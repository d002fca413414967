
// Finds a quad's record, poses it and draws it. The twin of `particle/look.rs`, `draw/sprites.rs` and `draw/cards.rs`.

const HOUR = 216000u;
const NUDGE = 1e-4;

// The item that holds the quad at `place`, and the record's index in that item's page.
fn find_record(header: Header, group: vec4<u32>, place: u32) -> vec2<u32> {
    if (IN_FULL || IS_SOLO) && group.y == SORTED {
        let entry = frame_texel(header.order + place / 4u)[place % 4u];
        return vec2(group.x + (entry >> PAGE_BITS), entry % (1u << PAGE_BITS));
    }
    let low = item_holding(header, group, place);
    return vec2(low, frame_texel(header.items + ITEM_TEXELS * low).x - 1u - place);
}

fn random_share(seed: u32) -> f32 {
    return f32(hash(seed) >> 8u) / 16777216.0;
}

fn scale_at(start: f32, end: f32, fade: f32, spent: f32) -> f32 {
    if start == 0.0 { return end * spent; }
    if start > end { return max(start * fade, end); }
    if start < end { return min(start / fade, end); }
    return start;
}

fn own_color(it: Trimmings, look: u32) -> vec4<f32> {
    let hue = ((look & 15u) << 4u) | ((look >> 16u) & 15u);
    if (it.flags & MIXES_PALETTE) == 0u { return floats(resident_texel(it.palette + hue * it.colors / 256u)); }
    let place = f32(hue) / 255.0 * f32(it.colors - 1u);
    let next = min(u32(place) + 1u, it.colors - 1u);
    return mix(floats(resident_texel(it.palette + u32(place))), floats(resident_texel(it.palette + next)), fract(place));
}

// The sheet's entry that a particle shows, the one that fades in, and how far that has.
fn entries_at(count: f32, flags: u32, it: Trimmings, look: u32, age: f32, spent: f32) -> vec3<f32> {
    if (flags & RANDOM_FRAME) != 0u { return vec3(random_share(look) * count, 0.0, 0.0); }
    let is_timed = it.entries_per_tick > 0.0;
    var place = select(spent * count, age * it.entries_per_tick, is_timed) + NUDGE;
    if (it.flags & STARTS_ANYWHERE) != 0u { place += floor(random_share(look) * count); }
    if (it.flags & select(STARTS_ANYWHERE, LOOPS, is_timed)) == 0u {
        return vec3(min(floor(place), count) + vec2(0.0, 1.0), fract(place));
    }
    let entry = floor(place) - floor((floor(place) + 0.5) / count) * count;
    return vec3(entry, select(entry + 1.0, 0.0, entry >= count - 1.0), fract(place));
}

fn packed_halves(pair: vec2<u32>) -> u32 {
    return pair.x | (pair.y << 16u);
}

// From the sheet's own corner. `frames` is where their list starts, or 0.
fn corner_of(entry: f32, sheet: vec4<u32>, frames: u32) -> vec2<u32> {
    var cell = min(u32(entry), sheet.w - 1u);
    if frames != 0u { cell = resident_texel(frames + cell / 4u)[cell % 4u]; }
    return vec2(cell % sheet.z, cell / sheet.z) * sheet.xy;
}

// A sprite's x and y in view space, before it is turned.
fn axes_of(facing: u32, square: mat2x3<f32>, to_view: mat3x4<f32>, ray: vec3<f32>, heading: vec3<f32>) -> mat2x3<f32> {
    var ways = mat2x3(heading, cross(ray, heading));
    let down = vec4(0.0, 1.0, 0.0, 0.0) * to_view;
    if facing == 1u { ways = mat2x3(cross(down, ray), down); }
    if facing == 2u { ways = mat2x3(vec4(1.0, 0.0, 0.0, 0.0) * to_view, vec4(0.0, 0.0, -1.0, 0.0) * to_view); }
    if min(dot(ways[0], ways[0]), dot(ways[1], ways[1])) <= AT_REST { return square; }
    return mat2x3(normalize(ways[0]) * length(square[0]), normalize(ways[1]) * length(square[1]));
}

// A vector of the view, in the sprite's own plane and units.
fn on_sprite(way: vec3<f32>, axes: mat2x3<f32>) -> vec2<f32> {
    let normal = cross(axes[0], axes[1]);
    return vec2(dot(cross(way, axes[1]), normal), dot(cross(axes[0], way), normal)) / dot(normal, normal);
}

// A particle as it stands in view.
struct Sprite {
    now: Motion,
    centre: vec3<f32>,
    // Half of each.
    sides: mat2x3<f32>,
    lens: vec4<f32>,
    // It is dead, or too near.
    is_hidden: bool,
}

// `item` and `clock` are an item's two texels, and `index` is the record's in its page.
fn sprite_of(header: Header, batch: Batch, item: vec4<u32>, clock: vec4<u32>, index: u32) -> Sprite {
    let now = find_motion(item, clock, index);
    let it = now.trimmings;
    let flight = now.flight;
    let look = now.rest.w;
    let style = item.z * SLOT_TEXELS;
    let shape = style_texel(style, 2u);

    let placement = header.placements + 5u * item.w;
    let to_view = view_from(placement);
    let square = placement_texel(placement, 3u);
    let lens = placement_texel(placement, 4u);
    let seen = vec4(flight.position, 1.0) * to_view;
    let facing = select(0u, it.flags >> 8u, (batch.flags & HAS_DEPTH) != 0u);
    let is_too_near = all(vec3(lens.y > 0.0, seen.z < lens.y, facing == 0u));

    let heading = vec4(select(now.launch_velocity, flight.velocity, dot(flight.velocity, flight.velocity) > AT_REST), 0.0) * to_view;
    var axes = mat2x3(vec3(square.xy, 0.0), vec3(square.zw, 0.0));
    if facing != 0u { axes = axes_of(facing, axes, to_view, select(vec3(0.0, 0.0, 1.0), seen, lens.y > 0.0), heading); }

    let spans = floats(style_texel(style, 1u));
    let scales = spans.xz + spans.yw * halves(look) / 65535.0;
    var scale = vec2(scale_at(scales.x, scales.y, now.life_left / now.life, now.age / now.life));
    if (it.flags & HAS_SIZE_CURVE) != 0u { scale = it.rest.xy * scales.x; }
    let spun = select(now.age, it.rest.z * now.life, (it.flags & HAS_CURVES) != 0u);

    var half_size = floats(shape).xy * scale;
    var right = direction(bitcast<f32>(now.rest.z) + (it.spin.x + it.spin.y * random_share(look + 2u)) * spun);
    if IN_FULL && (shape.z & FOLLOWS_TRAJECTORY) != 0u {
        let along = on_sprite(heading, axes);
        if dot(along, along) > AT_REST { right = normalize(along); }
        half_size.x += length(on_sprite(vec4(flight.velocity, 0.0) * to_view, axes)) * select(1.0, it.pace, (it.flags & HAS_SPEED_CURVE) != 0u) * it.stretch / 2.0;
    }
    let sides = mat2x3(axes * right * half_size.x, axes * vec2(-right.y, right.x) * half_size.y);
    return Sprite(now, seen, sides, lens, any(vec2(now.life_left == 0.0, is_too_near)));
}

// `corner` is 0 or 1 on each axis.
fn corner_in_view(sprite: Sprite, corner: vec2<f32>) -> vec3<f32> {
    return sprite.centre + sprite.sides * (2.0 * corner - 1.0 + sprite.now.trimmings.middle);
}

// The dead lie among the living, so leaving early would save a GPU nothing. It costs a software one a third more.
fn spot_of(index: u32, instance: u32) -> Spot {
    let header = read_header();
    let group = frame_texel(header.groups + instance);
    let found = find_record(header, group, group.z + min(index / 4u, quads_of(group) - 1u));
    let first = header.items + ITEM_TEXELS * found.x;
    let item = frame_texel(first);
    let clock = known(OF_CLOCK, frame_texel(first + 1u));
    let batch = batch_of(header, group);
    let sprite = sprite_of(header, batch, item, clock, found.y);
    let now = sprite.now;
    let it = now.trimmings;
    let spent = now.age / now.life;
    let look = now.rest.w;
    let style = item.z * SLOT_TEXELS;
    let shape = style_texel(style, 2u);
    let finish = style_texel(style, 4u);

    let corner = vec2(f32(index & 1u), f32((index >> 1u) & 1u));
    var spot = spot_at(corner_in_view(sprite, corner), sprite.lens, batch, floats(finish).z, floats(finish).w);
    spot.position = select(spot.position, NOWHERE, any(vec2(index / 4u >= quads_of(group), sprite.is_hidden)));

    var color = select(vec4(1.0, 1.0, 1.0, now.life_left / now.life), it.color, (it.flags & HAS_CURVES) != 0u);
    if it.colors > 0u { color *= own_color(it, look); }
    let tint = floats(resident_texel(style + STYLE_HEAD_TEXELS + min(u32(spent * f32(shape.w) + NUDGE), shape.w - 1u)));
    let overall = vec3<f32>((vec3(dress_of(clock).w) >> vec3(0u, 10u, 20u)) & vec3(1023u)) / 1023.0;
    spot.color = color * vec4(tint.rgb * overall, bitcast<f32>(clock.z));

    let sheet = style_texel(style, 3u);
    let frames = select(0u, style + STYLE_HEAD_TEXELS + shape.w, (shape.z & LISTED_FRAMES) != 0u);
    let entries = entries_at(f32(sheet.w), shape.z, it, look, now.age, spent);
    let cell = select(vec2(0u), corner_of(entries.x, sheet, frames), IN_FULL);
    var flags = batch.flags;
    spot.place = vec4(corner, 0.0, 0.0);
    if (it.flags & FADES_CELLS) != 0u {
        spot.place = vec4(corner, halves(finish.x) + vec2<f32>(corner_of(entries.y, sheet, frames)));
        flags |= CROSS_FADES;
    }
    if IN_FULL && batch.last_level > 0u {
        let size = vec2<f32>(sheet.xy);
        let lens = sprite.lens;
        let shrunk = size / (2.0 * vec2(length(sprite.sides[0]), length(sprite.sides[1])) * lens.x / select(1.0, max(sprite.centre.z, lens.y), lens.y > 0.0));
        flags |= mipmap_level(size, max(shrunk.x, shrunk.y), batch.last_level) << LEVEL_SHIFT;
    }
    spot.cell = vec4(finish.x + packed_halves(cell), packed_halves(sheet.xy), flags, clock.w);
    spot.life = vec4(spent, ticks(clock.x % HOUR, clock.y) / 60.0, random_share(look + 1u), entries.z);
    return spot;
}

fn pixel_color(spot: Spot) -> vec4<f32> {
    return paint(spot, spot.place.xy, spot.cell.z >> LEVEL_SHIFT);
}
