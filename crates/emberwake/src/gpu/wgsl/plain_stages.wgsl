
// Between a plain batch's stages goes only the half of a `Spot` that it uses.
struct PlainSpot {
    @builtin(position) position: vec4<f32>,
    @location(0) place: vec2<f32>,
    @location(1) @interpolate(flat, either) emission: vec2<f32>,
    @location(2) @interpolate(flat, either) color: vec4<f32>,
    @location(3) @interpolate(flat, either) cell: vec3<u32>,
}

fn whole_spot(plain: PlainSpot) -> Spot {
    var spot: Spot;
    spot.place = vec4(plain.place, 0.0, 0.0);
    spot.color = plain.color;
    spot.cell = vec4(plain.cell, 0u);
    spot.finish = vec3(plain.emission, 0.0);
    // A solo's sprites agree in these. Left unread, they need not travel with each vertex.
    if IS_SOLO {
        let batch = batch_of(read_header(), vec4(0u));
        let finish = style_texel(0u, 4u);
        spot.cell = vec4(finish.x, packed_halves(style_texel(0u, 3u).xy), batch.flags, 0u);
        spot.finish = spot_at(vec3(0.0), vec4(0.0), batch, floats(finish).z, 0.0).finish;
    }
    return spot;
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> PlainSpot {
    let spot = spot_of(index, instance);
    return PlainSpot(spot.position, spot.place.xy, spot.finish.xy, spot.color, spot.cell.xyz);
}

@fragment
fn fragment(plain: PlainSpot) -> @location(0) vec4<f32> {
    return in_srgb(whole_spot(plain));
}

@fragment
fn fragment_linear(plain: PlainSpot) -> @location(0) vec4<f32> {
    return in_linear_light(whole_spot(plain));
}
