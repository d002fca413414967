
@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Spot {
    return spot_of(index, instance);
}

@fragment
fn fragment(spot: Spot) -> @location(0) vec4<f32> {
    return in_srgb(spot);
}

@fragment
fn fragment_linear(spot: Spot) -> @location(0) vec4<f32> {
    return in_linear_light(spot);
}
