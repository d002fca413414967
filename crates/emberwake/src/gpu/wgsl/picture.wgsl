
// What particles and ribbons share on their way to the picture. Each has a `spot_of`, and a `pixel_color` that calls `paint`.

@group(0) @binding(2) var scene_depth: texture_2d<u32>;
@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

const NEAREST = 1u;
const STRAIGHT_ALPHA = 2u;
const LINEAR_PICTURE = 4u;
const READS_DEPTH = 8u;
const ON_PLATE = 16u;
const OVERWRITES = 32u;
const HAS_DEPTH = 64u;
const GIVES_NO_LIGHT = 128u;
// These two are a strip's, not a batch's. The sampler can repeat only a whole row of the picture.
const REPEATS = 256u;
const SAMPLER_REPEATS = 512u;
// This one is a sprite's.
const CROSS_FADES = 1024u;
const LEVEL_SHIFT = 16u;
const SORTED = 0xffffffffu;

struct Spot {
    @builtin(position) position: vec4<f32>,
    // A sprite's u and v, and the corner of the cell that fades in. Or a ribbon's u, the signed distance from its spine,
    // half its width, and its margin.
    @location(0) place: vec4<f32>,
    // With straight alpha.
    @location(1) color: vec4<f32>,
    // The picture's pixel times w, then w, and the depth in view.
    @location(2) seen: vec4<f32>,
    // Age, time and a random number, for a user's shader. Then how far the next cell has faded in.
    @location(3) life: vec4<f32>,
    // The cell's corner and size in pairs of halves, the flags below the mipmap level, and where the parameters are.
    @location(4) @interpolate(flat, either) cell: vec4<u32>,
    // Emission, the same for sRGB values, and softness.
    @location(5) @interpolate(flat, either) finish: vec3<f32>,
}

struct Batch {
    // From the picture's pixels to the target's, and from those to clip space.
    shift: vec2<f32>,
    scale: vec2<f32>,
    depth: vec2<f32>,
    flags: u32,
    last_level: u32,
}

// A group is its first item, its last item, its first place, and its batch above its number of quads.
fn quads_of(group: vec4<u32>) -> u32 {
    return group.w & 0x7ffu;
}

fn batch_of(header: Header, group: vec4<u32>) -> Batch {
    let first = header.batches + 2u * (group.w >> 11u);
    let onto = floats(known(OF_BATCH, frame_texel(first)));
    let rest = known(OF_BATCH + 1u, frame_texel(first + 1u));
    return Batch(onto.xy, onto.zw, floats(rest).xy, rest.z, rest.w);
}

// Each item starts with the place after its last.
fn item_holding(header: Header, group: vec4<u32>, place: u32) -> u32 {
    var low = group.x;
    var high = group.y;
    while low < high {
        let middle = (low + high) / 2u;
        if frame_texel(header.items + ITEM_TEXELS * middle).x <= place { low = middle + 1u; } else { high = middle; }
    }
    return low;
}

// A lens is its focal length, its nearest depth (0 if flat), and its centre.
fn spot_at(seen: vec3<f32>, lens: vec4<f32>, batch: Batch, own_emission: f32, softness: f32) -> Spot {
    let perspective = lens.y > 0.0;
    let w = select(1.0, seen.z, perspective);
    let pixel = lens.zw * w + seen.xy * lens.x;
    let clip = (pixel + batch.shift * w) * batch.scale;
    var spot: Spot;
    spot.position = vec4(clip.x - w, w - clip.y, batch.depth.x * w + batch.depth.y * select(seen.z, 1.0, perspective), w);
    spot.seen = vec4(pixel, w, seen.z);
    // A plate has no depth buffer, so there the least softness does the hiding.
    let least = select(0.0, 1e-3, (batch.flags & ON_PLATE) != 0u);
    let emission = select(own_emission, min(own_emission, 1.0), (batch.flags & GIVES_NO_LIGHT) != 0u);
    let gain = select(pow(emission, 1.0 / 2.2), emission, emission == 0.0 || emission == 1.0);
    spot.finish = vec3(emission, gain, select(0.0, max(softness, least), (batch.flags & READS_DEPTH) != 0u));
    return spot;
}

fn halves(word: u32) -> vec2<f32> {
    return vec2<f32>(vec2(word & 0xffffu, word >> 16u));
}

// The twin of `texture/mipmaps.rs`.
fn mipmap_level(size: vec2<f32>, texels_per_pixel: f32, last_level: u32) -> u32 {
    return min(u32(log2(max(min(texels_per_pixel, min(size.x, size.y) / 2.0), 1.0)) + 1e-5), last_level);
}

// Premultiplied sRGB. It keeps to the texels that lie wholly inside the cell, so that no neighbour bleeds in.
fn sample_cell(spot: Spot, cell_corner: vec2<f32>, uv: vec2<f32>, level: u32) -> vec4<f32> {
    let flags = spot.cell.z;
    let shrink = 1.0 / f32(1u << level);
    let corner = cell_corner * shrink;
    let size = halves(spot.cell.y) * shrink;
    let whole = vec2<f32>(max(textureDimensions(picture) >> vec2(level), vec2(1u)));
    var texel = corner + vec2(select(uv.x, fract(uv.x), (flags & REPEATS) != 0u), uv.y) * size;
    if (flags & NEAREST) != 0u { texel = floor(texel + 1.0 / 512.0) + 0.5; }
    var inside = clamp(texel, ceil(corner) + 0.5, floor(corner + size) - 0.5) / whole;
    if (flags & SAMPLER_REPEATS) != 0u { inside.x = texel.x / size.x; }

    var color = textureSampleLevel(picture, picture_sampler, inside, f32(level));
    if IN_FULL && (flags & (STRAIGHT_ALPHA | LINEAR_PICTURE)) != 0u {
        if (flags & STRAIGHT_ALPHA) == 0u { color = straightened(color); }
        if (flags & LINEAR_PICTURE) != 0u { color = to_srgb(color); }
        color = premultiplied(color);
    }
    return color;
}

fn sampled(spot: Spot, uv: vec2<f32>, level: u32) -> vec4<f32> {
    let color = sample_cell(spot, halves(spot.cell.x), uv, level);
    if !IN_FULL || (spot.cell.z & CROSS_FADES) == 0u { return color; }
    return mix(color, sample_cell(spot, round(spot.place.zw), uv, level), spot.life.w);
}

// Fades it by its distance in front of the game's geometry.
fn softened(spot: Spot, color: vec4<f32>) -> vec4<f32> {
    if !IN_FULL || spot.finish.z == 0.0 { return color; }
    let pixel = clamp(vec2<i32>(spot.seen.xy / spot.seen.z), vec2(0), vec2<i32>(textureDimensions(scene_depth)) - 1);
    let gap = bitcast<f32>(textureLoad(scene_depth, pixel, 0).x) - spot.seen.w;
    if gap < 0.0 { discard; }
    return color * smoothstep(0.0, spot.finish.z, gap);
}

fn in_srgb(spot: Spot) -> vec4<f32> {
    return softened(spot, pixel_color(spot)) * vec4(spot.finish.yyy, 1.0);
}

fn in_linear_light(spot: Spot) -> vec4<f32> {
    return softened(spot, premultiplied(to_linear(straightened(pixel_color(spot))))) * vec4(spot.finish.xxx, 1.0);
}
