
// Premultiplied sRGB.
fn paint(spot: Spot, uv: vec2<f32>, level: u32) -> vec4<f32> {
    return sampled(spot, uv, level) * premultiplied(saturate(spot.color));
}
