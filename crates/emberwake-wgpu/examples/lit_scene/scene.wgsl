// The ruin, lit by the moon, the fire and the wisp. Lengths are metres, and light is linear until the last line.

struct Uniforms {
    to_clip: mat4x4<f32>,
    eye: vec3<f32>,
    seconds: f32,
    wisp: vec3<f32>,
    // 1 if the target encodes sRGB itself.
    gamma: f32,
    // The middle of each one's top, and its radius.
    pillars: array<vec4<f32>, 8>,
}

@group(0) @binding(0) var<uniform> uniforms: Uniforms;

const TO_MOON = vec3(-0.7492, 0.2079, -0.6288);
const HORIZON = vec3(0.008, 0.015, 0.038);

struct Surface {
    @builtin(position) pixel: vec4<f32>,
    // With MSAA, a pixel's centre can lie far outside a thin triangle.
    @location(0) @interpolate(perspective, centroid) position: vec3<f32>,
    @location(1) normal: vec3<f32>,
    @location(2) color: vec3<f32>,
}

@vertex
fn vertex(@location(0) position: vec3<f32>, @location(1) normal: vec3<f32>, @location(2) color: vec3<f32>) -> Surface {
    return Surface(uniforms.to_clip * vec4(position, 1.0), position, normal, color);
}

fn random(cell: vec2<f32>) -> f32 {
    let whole = bitcast<vec2<u32>>(vec2<i32>(cell));
    let bits = (whole.x * 0x9e3779b9u) ^ (whole.y * 0x85ebca6bu);
    return f32(((bits ^ (bits >> 15u)) * 0x2c1b3c6du) >> 16u) / 65535.0;
}

fn noise(place: vec2<f32>) -> f32 {
    let cell = floor(place);
    let ease = smoothstep(vec2(0.0), vec2(1.0), fract(place));
    let upper = mix(random(cell), random(cell + vec2(1.0, 0.0)), ease.x);
    return mix(upper, mix(random(cell + vec2(0.0, 1.0)), random(cell + 1.0), ease.x), ease.y);
}

fn fog(ahead: vec3<f32>) -> vec3<f32> {
    let halo = 0.05 / (1.0 + 90.0 * distance(ahead, TO_MOON) * distance(ahead, TO_MOON));
    return HORIZON * (0.12 + exp(-7.0 * max(ahead.y, 0.0))) + halo * vec3(0.5, 0.7, 1.0);
}

fn moon_and_stars(ahead: vec3<f32>) -> vec3<f32> {
    let moon = (1.0 - smoothstep(0.021, 0.023, distance(ahead, TO_MOON))) * (0.7 + 1.3 * noise(ahead.zy * 130.0));
    let place = vec2(atan2(ahead.x, ahead.z), ahead.y) * 70.0;
    let cell = floor(place);
    let middle = 0.2 + 0.6 * vec2(random(cell + 500.0), random(cell + 900.0));
    let star = pow(random(cell), 40.0) * (1.0 - smoothstep(0.0, 0.12, distance(fract(place), middle)));
    return max(moon, 5.0 * star * ahead.y) * vec3(0.8, 0.88, 1.0);
}

// How much of a light gets past the pillars. Their shadows blur by `spread` for each metre of their length.
fn unshadowed(position: vec3<f32>, to_light: vec3<f32>, spread: f32) -> f32 {
    var share = 1.0;
    for (var index = 0; index < 8; index++) {
        let pillar = uniforms.pillars[index];
        let along = dot(pillar.xz - position.xz, to_light.xz) / max(dot(to_light.xz, to_light.xz), 1e-6);
        let nearest = position + along * to_light;
        let gap = max(distance(nearest.xz, pillar.xz) - pillar.w, nearest.y - pillar.y);
        let blur = 0.01 + spread * distance(nearest, position);
        share *= select(1.0, smoothstep(-blur, blur, gap), along > 0.0 && along < 1.0);
    }
    return share;
}

fn lamp(in: Surface, place: vec3<f32>) -> f32 {
    let to_light = place - in.position;
    let facing = saturate(dot(in.normal, normalize(to_light)) * 0.9 + 0.1);
    return facing * unshadowed(in.position, to_light, 0.07) / (0.4 + dot(to_light, to_light));
}

fn lit(in: Surface) -> vec3<f32> {
    let flicker = sin(uniforms.seconds * vec3(7.3, 11.9, 17.1)) * sin(uniforms.seconds * vec3(3.1, 4.7, 2.3) + 1.0);
    let fire = lamp(in, vec3(0.0, 0.75, 0.0) + 0.04 * flicker) * (7.0 + dot(flicker, vec3(0.6)));
    let moon = saturate(dot(in.normal, TO_MOON)) * unshadowed(in.position, 40.0 * TO_MOON, 0.015);
    let light = vec3(0.014, 0.023, 0.052) * (1.0 + 0.4 * in.normal.y)
        + vec3(0.09, 0.16, 0.34) * moon
        + vec3(1.0, 0.33, 0.07) * fire
        + vec3(0.08, 0.4, 1.0) * lamp(in, uniforms.wisp);

    let place = select(in.position.xz, vec2(in.position.x + in.position.z, in.position.y), abs(in.normal.y) < 0.7);
    let mottle = 0.45 + 0.5 * noise(place * 1.3) + 0.35 * noise(place * 5.0) + 0.25 * noise(place * 19.0);
    let soot = mix(0.12, 1.0, smoothstep(0.45, 1.15, length(in.position.xz) + 1.5 * in.position.y));
    return in.color * mottle * soot * light;
}

@fragment
fn fragment(in: Surface) -> @location(0) vec4<f32> {
    let range = distance(in.position, uniforms.eye);
    let ahead = (in.position - uniforms.eye) / range;
    var light = fog(ahead);
    if range > 200.0 {
        light += moon_and_stars(ahead);
    } else {
        light = mix(light, lit(in), exp(-0.018 * max(range - 8.0, 0.0)));
    }
    // Without it, the dark sky shows bands.
    let dither = (random(in.pixel.xy) - 0.5) / 255.0;
    return vec4(pow(1.0 - exp(-light), vec3(1.0 / uniforms.gamma)) + dither, 1.0);
}
