
// What particles and ribbons share on their way to the picture.

@group(1) @binding(0) var picture: texture_2d<f32>;
@group(1) @binding(1) var picture_sampler: sampler;

fn floats(texel: vec4<u32>) -> vec4<f32> {
    return bitcast<vec4<f32>>(texel);
}

// From view space to clip space. A lens is its focal length, its nearest depth (0 if flat), and its centre.
fn project(header: Header, lens: vec4<f32>, seen: vec3<f32>) -> vec4<f32> {
    let perspective = lens.y > 0.0;
    let w = select(1.0, seen.z, perspective);
    let pixel = (lens.zw * w + seen.xy * lens.x) * 2.0 / header.picture_size;
    return vec4(pixel.x - w, w - pixel.y, select(0.0, header.depth.x * w + header.depth.y, perspective), w);
}

// From premultiplied sRGB to premultiplied linear light.
fn to_linear(color: vec4<f32>) -> vec4<f32> {
    let straight = color.rgb / max(color.a, 1e-6);
    let light = select(pow((straight + 0.055) / 1.055, vec3(2.4)), straight / 12.92, straight <= vec3(0.04045));
    return vec4(light * color.a, color.a);
}
