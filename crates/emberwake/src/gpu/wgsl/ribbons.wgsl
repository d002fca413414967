
// Draws the two triangles between neighbouring joints. The twin of `draw/triangles.rs`.

// The side, and the share of the reach that is ribbon.
fn side_of(rest: vec4<u32>) -> vec4<f32> {
    return (vec4(halves(rest.x), halves(rest.y)) - 32767.0) / 32766.0;
}

fn spot_of(index: u32, instance: u32) -> Spot {
    var hidden: Spot;
    hidden.position = NOWHERE;
    let header = read_header();
    let group = frame_texel(header.groups + instance);
    if index / 4u >= quads_of(group) { return hidden; }

    let joint = group.z + index / 4u;
    let first = header.joints + 2u * joint;
    let first_rest = frame_texel(first + 1u);
    let second_rest = frame_texel(first + 3u);
    if (first_rest.w | second_rest.w) >> 24u == 0u { return hidden; }
    let first_centre = floats(frame_texel(first));
    let second_centre = floats(frame_texel(first + 2u));
    let is_second = (index & 2u) != 0u;
    let centre = select(first_centre, second_centre, is_second);
    let rest = select(first_rest, second_rest, is_second);
    let side = side_of(rest);
    let reach = abs(centre.w);
    var across = select(reach, -reach, (index & 1u) == 1u);

    // Inside a tight bend, stop where the two pairs cross in the picture.
    let travel = second_centre.xyz - first_centre.xyz;
    let sum = side_of(first_rest) + side_of(second_rest);
    let ahead = select(travel, vec3(sum.y, -sum.x, 0.0), all(travel == vec3(0.0)));
    let lens = floats(frame_texel(header.placements + 4u));
    let ray = select(vec3(0.0, 0.0, 1.0), select(second_centre, first_centre, is_second).xyz, lens.y > 0.0);
    let facing = select(ray, -ray, dot(cross(ahead, sum.xyz), ray) < 0.0);
    let turn = dot(cross(side_of(first_rest).xyz, side_of(second_rest).xyz), facing);
    let room = dot(cross(travel, side_of(select(second_rest, first_rest, is_second)).xyz), facing);
    if across * turn > room && room >= 0.0 && centre.w > 0.0 { across = room / turn; }

    let item = header.items + ITEM_TEXELS * item_holding(header, group, joint);
    let strip = frame_texel(item);
    let finish = frame_texel(item + 1u);
    let batch = batch_of(header, group);
    var spot = spot_at(centre.xyz + side.xyz * across, lens, batch, floats(finish).x, floats(finish).y);
    spot.place = vec4(bitcast<f32>(rest.z), across, side.w * reach, (1.0 - side.w) * reach);
    spot.color = vec4<f32>((vec4(rest.w) >> vec4(0u, 8u, 16u, 24u)) & vec4(255u)) / 255.0;
    spot.cell = vec4(strip.yz, batch.flags | strip.w | (batch.last_level << LEVEL_SHIFT), finish.w);
    if finish.w != 0u {
        let own = joint + u32(is_second);
        spot.life = vec4(floats(frame_texel(header.ages + own / 4u))[own % 4u], floats(finish).z, 0.0, 0.0);
    }
    return spot;
}

fn pixel_color(spot: Spot) -> vec4<f32> {
    let across = spot.place.y;
    let half_width = max(spot.place.z, 1e-12);
    // The share of a pixel that lies between the two edges. A sliver at a corner would overstate the pixel.
    let pixel = max(min(length(vec2(dpdx(across), dpdy(across))), 2.0 * spot.place.w), 1e-12);
    let covered = saturate((half_width - across) / pixel + 0.5) + saturate((half_width + across) / pixel + 0.5) - 1.0;

    let size = halves(spot.cell.y);
    let shrunk = size * vec2(length(vec2(dpdx(spot.place.x), dpdy(spot.place.x))), 0.5 * pixel / half_width);
    let level = mipmap_level(size, max(shrunk.x, shrunk.y), spot.cell.z >> LEVEL_SHIFT);
    let color = paint(spot, vec2(spot.place.x, saturate(0.5 - 0.5 * across / half_width)), level);
    if (spot.cell.z & OVERWRITES) == 0u { return color * covered; }
    // What overwrites cannot be smoothed.
    if covered < 0.5 { discard; }
    return color;
}
