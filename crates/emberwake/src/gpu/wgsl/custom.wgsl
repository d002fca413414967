
// Calls a user's `shade`. `shaders.rs` adds `Fragment`, `Parameters` and `ew_parameters`.

var<private> parameters: Parameters;
var<private> this_spot: Spot;
var<private> this_level: u32;

fn sample_picture(uv: vec2<f32>) -> vec4<f32> {
    return straightened(sampled(this_spot, uv, this_level));
}

fn paint(spot: Spot, uv: vec2<f32>, level: u32) -> vec4<f32> {
    this_spot = spot;
    this_level = level;
    parameters = ew_parameters(spot.cell.w);
    let tint = saturate(spot.color);
    let given = Fragment(sample_picture(uv) * tint, tint, uv, spot.seen.xy / spot.seen.z, spot.life.x, spot.life.y, spot.life.z);
    let color: vec4<f32> = shade(given);
    return premultiplied(vec4(max(color.rgb, vec3(0.0)), saturate(color.a)));
}

