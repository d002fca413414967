
// From the game's depth buffer to the bits of each pixel's depth in view. With a copy, the buffer itself can stay attached.

@group(1) @binding(0) var depth_buffer: texture_2d<f32>;

@fragment
fn fragment(in: Patch) -> @location(0) vec4<u32> {
    let pixel = min(vec2<u32>(in.source.xy + in.pixel), textureDimensions(depth_buffer) - 1u);
    // The farthest sample, so that at a silhouette the depth test still has the last word on each.
    var farthest = -1e30;
    for (var sample = 0; sample < SAMPLES; sample++) {
        let held = textureLoad(depth_buffer, pixel, sample).x - in.a.x;
        // An infinite far plane holds exactly the offset.
        let in_perspective = select(1e30, in.a.y / held, held * in.a.y > 0.0);
        farthest = max(farthest, select(held / in.a.y, in_perspective, in.a.z > 0.0));
    }
    return vec4(bitcast<u32>(farthest));
}
