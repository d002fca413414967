
// A particle's record, its style, and where it is. The twin of `particle/motion.rs`.

@group(0) @binding(1) var resident: texture_2d_array<u32>;

// A style's flags. Above the lowest 8 bits is where its trimmings start, or 0.
const FOLLOWS_TRAJECTORY = 1u;
const RANDOM_FRAME = 2u;
const LISTED_FRAMES = 4u;
const STYLE_HEAD_TEXELS = 5u;
// Its trimmings' flags. Above the lowest 8 bits is its facing.
const HAS_CURVES = 1u;
const HAS_SIZE_CURVE = 2u;
const HAS_SPEED_CURVE = 4u;
const MIXES_PALETTE = 8u;
const LOOPS = 16u;
const STARTS_ANYWHERE = 32u;
const FADES_CELLS = 64u;
const STRETCHES = 120.0;
const AT_REST = 1e-12;
const TAU = 6.283185307179586;

fn resident_texel(texel: u32) -> vec4<u32> {
    let place = locate(texel, textureDimensions(resident).y);
    return textureLoad(resident, place.xy, place.z, 0);
}

// As in `particle/trimmings.rs`. All zero stands for none.
struct Trimmings {
    spin: vec2<f32>,
    stretch: f32,
    entries_per_tick: f32,
    // The axis, and the rate.
    orbit: vec4<f32>,
    middle: vec2<f32>,
    colors: u32,
    flags: u32,
    palette: u32,
    // The curves' values at this moment: the colour, and the two sizes with the integrals of spin and speed.
    color: vec4<f32>,
    rest: vec4<f32>,
    // The speed curve's own value.
    pace: f32,
}

fn read_trimmings(first: u32, spent: f32) -> Trimmings {
    let head = floats(resident_texel(first));
    let more = resident_texel(first + 2u);
    var it = Trimmings(head.xy, head.z, head.w, floats(resident_texel(first + 1u)), floats(more).xy, more.z, more.w, first + 3u, vec4(0.0), vec4(0.0), 0.0);
    if (it.flags & HAS_CURVES) != 0u {
        let place = saturate(spent) * STRETCHES;
        let stretch = min(floor(place), STRETCHES - 1.0);
        let at = it.palette + it.colors + 2u * u32(stretch);
        let before = floats(resident_texel(at + 1u));
        let after = floats(resident_texel(at + 3u));
        it.color = mix(floats(resident_texel(at)), floats(resident_texel(at + 2u)), place - stretch);
        it.rest = mix(before, after, place - stretch);
        it.pace = (after.w - before.w) * STRETCHES;
    }
    return it;
}

fn ticks(whole: u32, fraction: u32) -> f32 {
    return f32(bitcast<i32>(whole)) + f32(bitcast<i32>(fraction)) / 65536.0;
}

// The cosine and the sine. A GPU's are only good near zero.
fn direction(angle: f32) -> vec2<f32> {
    let near = (angle / TAU - round(angle / TAU)) * TAU;
    return vec2(cos(near), sin(near));
}

// After `time`: the share of the launch velocity that is left, its integral, and the integral of that.
fn under_drag(time: f32, drag: f32) -> vec3<f32> {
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

fn turned(vector: vec3<f32>, axis: vec3<f32>, turn: vec2<f32>) -> vec3<f32> {
    let along = axis * dot(axis, vector);
    return along + (vector - along) * turn.x + cross(axis, vector) * turn.y;
}

struct Flight {
    position: vec3<f32>,
    velocity: vec3<f32>,
}

// `air` is the drag, and the ticks in a step.
fn fly(launch: Flight, time: f32, pull: vec3<f32>, air: vec2<f32>, orbit: vec4<f32>, centre: vec3<f32>) -> Flight {
    let flown = under_drag(time, air.x);
    var it = Flight(launch.position + launch.velocity * flown.y, launch.velocity * flown.x);
    if orbit.w != 0.0 {
        let turn = direction(time * orbit.w);
        let arm = turned(it.position - centre, orbit.xyz, turn);
        it = Flight(centre + arm, turned(it.velocity, orbit.xyz, turn) + cross(orbit.xyz, arm) * orbit.w);
    }
    return Flight(it.position + pull * (flown.z + flown.y * air.y / 2.0), it.velocity + pull * flown.y);
}
fn style_texel(style: u32, number: u32) -> vec4<u32> {
    return known(OF_STYLE + number, resident_texel(style + number));
}

fn placement_texel(placement: u32, number: u32) -> vec4<f32> {
    return floats(known(OF_PLACEMENT + number, frame_texel(placement + number)));
}

fn view_from(placement: u32) -> mat3x4<f32> {
    return mat3x4(placement_texel(placement, 0u), placement_texel(placement, 1u), placement_texel(placement, 2u));
}

fn dress_of(clock: vec4<u32>) -> vec4<u32> {
    return known(OF_DRESS, frame_texel(clock.w - 1u));
}

struct Motion {
    // In ticks. A dead particle has no life left.
    age: f32,
    life_left: f32,
    life: f32,
    launch_velocity: vec3<f32>,
    flight: Flight,
    trimmings: Trimmings,
    // The record's last texel.
    rest: vec4<u32>,
}

// `item` and `clock` are an item's two texels, and `index` is the record's in its page.
fn find_motion(item: vec4<u32>, clock: vec4<u32>, index: u32) -> Motion {
    // A row holds whole records.
    let record = locate((item.y + index) * SLOT_TEXELS, textureDimensions(resident).y);
    let birth = textureLoad(resident, record.xy, record.z, 0);
    let launch = textureLoad(resident, record.xy + vec2(1u, 0u), record.z, 0);
    let rest = textureLoad(resident, record.xy + vec2(2u, 0u), record.z, 0);
    let life_left = max(ticks(launch.w - clock.x, (rest.x >> 16u) - clock.y), 0.0);
    let age = ticks(clock.x - birth.w, clock.y - (rest.x & 0xffffu));
    let life = max(age + life_left, 1.0 / 65536.0);

    let style = item.z * SLOT_TEXELS;
    let trimmings_at = style_texel(style, 2u).z >> 8u;
    var it: Trimmings;
    if IN_FULL && trimmings_at != 0u { it = read_trimmings(style + trimmings_at, age / life); }
    let forces = floats(style_texel(style, 0u));
    let pull = vec3(forces.xy, floats(style_texel(style, 4u)).y);
    let start = Flight(floats(birth).xyz, floats(launch).xyz);
    let time = max(select(age, it.rest.w * life, (it.flags & HAS_SPEED_CURVE) != 0u) - bitcast<f32>(rest.y), 0.0);
    return Motion(age, life_left, life, start.velocity, fly(start, time, pull, forces.zw, it.orbit, floats(dress_of(clock)).xyz), it, rest);
}

