
// Between the ways in which a colour is held.

fn premultiplied(color: vec4<f32>) -> vec4<f32> {
    return vec4(color.rgb * color.a, color.a);
}

fn straightened(color: vec4<f32>) -> vec4<f32> {
    return vec4(color.rgb / max(color.a, 1e-6), color.a);
}

// Both take straight alpha.
fn to_linear(color: vec4<f32>) -> vec4<f32> {
    let c = color.rgb;
    return vec4(select(pow((c + 0.055) / 1.055, vec3(2.4)), c / 12.92, c <= vec3(0.04045)), color.a);
}

fn to_srgb(color: vec4<f32>) -> vec4<f32> {
    let c = color.rgb;
    return vec4(select(1.055 * pow(c, vec3(1.0 / 2.4)) - 0.055, c * 12.92, c <= vec3(0.0031308)), color.a);
}
