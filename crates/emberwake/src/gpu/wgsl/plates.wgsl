
// Post effects, and laying plates on the picture. The twin of `plate/` in `emberwake-cpu`.

@group(0) @binding(2) var scene_depth: texture_2d<u32>;
@group(1) @binding(0) var plate: texture_2d<f32>;
@group(1) @binding(1) var blurred: texture_2d<u32>;
@group(2) @binding(0) var backdrop: texture_2d<f32>;

fn plate_at(in: Patch, pixel: vec2<f32>) -> vec4<f32> {
    return textureLoad(plate, vec2<u32>(in.source.xy + pixel), 0);
}

// A blur is kept as square roots, so that 16 bits hold both a faint halo and light up to 256.
fn blurred_at(in: Patch, pixel: vec2<f32>) -> vec4<f32> {
    let root = vec4<f32>(textureLoad(blurred, vec2<u32>(in.source.xy + pixel), 0)) / 4096.0;
    return root * root;
}

fn to_blurred(color: vec4<f32>) -> vec4<u32> {
    return vec4<u32>(min(sqrt(max(color, vec4(0.0))) * 4096.0 + 0.5, vec4(65535.0)));
}

// `a` is the radius and the stride.
fn blur(in: Patch, is_down: bool) -> vec4<u32> {
    let own = floor(in.pixel);
    let middle = (select(own.x, own.y, is_down) + 0.5) * in.a.y - 0.5;
    var sum = vec4(0.0);
    var total = 0.0;
    for (var tap = ceil(middle - in.a.x); tap < middle + in.a.x; tap += 1.0) {
        let share = (tap - middle) / in.a.x;
        let weight = max(exp(-4.5 * share * share) - exp(-4.5), 0.0);
        total += weight;
        if tap >= 0.0 && tap < select(in.source.z, in.source.w, is_down) {
            if is_down { sum += weight * plate_at(in, vec2(own.x, tap)); } else { sum += weight * blurred_at(in, vec2(tap, own.y)); }
        }
    }
    return to_blurred(sum / total);
}

@fragment
fn blur_down(in: Patch) -> @location(0) vec4<u32> {
    return blur(in, true);
}

@fragment
fn blur_across(in: Patch) -> @location(0) vec4<u32> {
    return blur(in, false);
}

fn blur_here(in: Patch, stride: f32) -> vec4<f32> {
    let last = ceil(in.source.zw / stride - 1e-3) - 1.0;
    let place = clamp((floor(in.pixel) + 0.5) / stride - 0.5, vec2(0.0), last);
    let low = floor(place);
    let high = min(low + 1.0, last);
    let upper = mix(blurred_at(in, low), blurred_at(in, vec2(high.x, low.y)), place.x - low.x);
    return mix(upper, mix(blurred_at(in, vec2(low.x, high.y)), blurred_at(in, high), place.x - low.x), place.y - low.y);
}

// Two unrelated numbers from 0 to 1.
fn lattice(cell: vec2<u32>, rows: u32) -> vec2<f32> {
    let bits = hash(((cell.x & 255u) | ((cell.y % rows) << 8u)) + 1u);
    return vec2<f32>(vec2(bits & 0xffffu, bits >> 16u)) / 65535.0;
}

fn octave(place: vec2<f32>, rows: u32) -> vec2<f32> {
    let cell = vec2<u32>(place);
    let ease = smoothstep(vec2(0.0), vec2(1.0), fract(place));
    let upper = mix(lattice(cell, rows), lattice(cell + vec2(1u, 0u), rows), ease.x);
    return mix(upper, mix(lattice(cell + vec2(0u, 1u), rows), lattice(cell + 1u, rows), ease.x), ease.y);
}

// `c` is the octaves' origins, and `d` the cells to a pixel and each octave's rows. Stretched, the sum is about even.
fn noise(in: Patch) -> vec2<f32> {
    let place = (floor(in.pixel) + 0.5) * in.d.x;
    let sum = 0.7 * octave(in.c.xy + place, u32(in.d.y)) + 0.3 * octave(in.c.zw + 2.0 * place, u32(in.d.z));
    return saturate((sum - 0.5) * 1.6 + 0.5);
}

// `a` starts with the kind of step, and `color` is `b` as the plate holds colours.
fn stepped(in: Patch, color: vec4<f32>) -> vec4<f32> {
    if in.a.x == 0.0 { return blur_here(in, in.a.y); }
    let own = plate_at(in, in.pixel);
    if in.a.x == 1.0 {
        let spread = blur_here(in, in.a.y);
        let halo = select(spread, premultiplied(color) * spread.a, in.a.w > 0.0) * in.a.z;
        return own + halo / max(halo.a, 1.0) * saturate(1.0 - own.a);
    }
    let height = noise(in).x - in.a.y;
    let rim = saturate(1.0 - (height - in.a.z) / in.a.w) * color.a;
    return mix(own, vec4(color.rgb, 1.0) * own.a, rim) * saturate(height / in.a.z);
}

@fragment
fn apply_step(in: Patch) -> @location(0) vec4<f32> {
    return stepped(in, in.b);
}

@fragment
fn apply_step_linear(in: Patch) -> @location(0) vec4<f32> {
    return stepped(in, to_linear(in.b));
}

@fragment
fn white() -> @location(0) vec4<f32> {
    return vec4(1.0);
}

// From here on, `a` is the opacity, the blend mode and the haze's strength. `b` is where the plate's corner lies in the
// backdrop, and the copy's size.
@fragment
fn lay(in: Patch) -> @location(0) vec4<f32> {
    return plate_at(in, in.pixel) * in.a.x;
}

fn backdrop_at(pixel: vec2<f32>) -> vec4<f32> {
    return textureLoad(backdrop, vec2<u32>(pixel), 0);
}

// What lies behind this pixel, as seen through any haze.
fn behind(in: Patch, alpha: f32) -> vec4<f32> {
    let own = in.b.xy + floor(in.pixel);
    if in.a.z == 0.0 { return backdrop_at(own); }
    let place = clamp(own + (2.0 * noise(in) - 1.0) * in.a.z * min(alpha, 1.0), vec2(0.0), in.b.zw - 1.0);
    // What stands in front of the haze is not seen through it. `d` ends with the plate's depth, if the scene's is known.
    if in.d.w != 0.0 {
        let pixel = clamp(vec2<i32>(in.corner + floor(in.pixel) + place - own + 0.5), vec2(0), vec2<i32>(textureDimensions(scene_depth)) - 1);
        if bitcast<f32>(textureLoad(scene_depth, pixel, 0).x) < in.d.w { return backdrop_at(own); }
    }
    let low = floor(place);
    let high = min(low + 1.0, in.b.zw - 1.0);
    let upper = mix(backdrop_at(low), backdrop_at(vec2(high.x, low.y)), place.x - low.x);
    return mix(upper, mix(backdrop_at(vec2(low.x, high.y)), backdrop_at(high), place.x - low.x), place.y - low.y);
}

@fragment
fn haze(in: Patch) -> @location(0) vec4<f32> {
    let alpha = plate_at(in, in.pixel).a;
    if alpha == 0.0 { discard; }
    return behind(in, alpha);
}

fn hard_light(b: vec3<f32>, s: vec3<f32>) -> vec3<f32> {
    return select(1.0 - 2.0 * (1.0 - b) * (1.0 - s), 2.0 * b * s, s <= vec3(0.5));
}

fn color_dodge(b: vec3<f32>, s: vec3<f32>) -> vec3<f32> {
    return saturate(select(b, vec3(0.0), b < vec3(1e-4)) / max(1.0 - s, vec3(1e-6)));
}

// The modes are numbered as in `BlendMode`. Only the first three make sense of light above 1.
fn mixed(mode: u32, backdrop_color: vec3<f32>, source_color: vec3<f32>) -> vec3<f32> {
    let b = saturate(backdrop_color);
    let s = saturate(source_color);
    switch mode {
        case 6u: { return min(backdrop_color, source_color); }
        case 7u: { return max(backdrop_color, source_color); }
        case 8u: { return abs(backdrop_color - source_color); }
        case 9u: { return hard_light(b, s); }
        case 10u: { return hard_light(s, b); }
        case 11u: { return color_dodge(b, s); }
        case 12u: { return 1.0 - color_dodge(1.0 - b, 1.0 - s); }
        default: {
            let lifted = select(sqrt(b), ((16.0 * b - 12.0) * b + 4.0) * b, b <= vec3(0.25));
            return b + (2.0 * s - 1.0) * select(lifted - b, b * (1.0 - b), s <= vec3(0.5));
        }
    }
}

// The colour that gives the mode's result when it is blended normally.
fn blended(in: Patch, is_linear: bool) -> vec4<f32> {
    let own = straightened(plate_at(in, in.pixel));
    if own.a == 0.0 { discard; }
    let under = behind(in, own.a);
    let cover = saturate(under.a);
    let color = vec4(under.rgb / max(cover, 1e-6), 1.0);
    var result: vec3<f32>;
    if is_linear {
        result = to_linear(vec4(mixed(u32(in.a.y), to_srgb(color).rgb, to_srgb(own).rgb), 1.0)).rgb;
    } else {
        result = mixed(u32(in.a.y), color.rgb, own.rgb);
    }
    return premultiplied(vec4(mix(own.rgb, result, cover), own.a * in.a.x));
}

@fragment
fn blend(in: Patch) -> @location(0) vec4<f32> {
    return blended(in, false);
}

@fragment
fn blend_linear(in: Patch) -> @location(0) vec4<f32> {
    return blended(in, true);
}
