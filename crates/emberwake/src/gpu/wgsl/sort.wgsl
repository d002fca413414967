
// Orders a solo's records far to near, with those that do not show last. The twin of `draw/sort.rs`, and driven by
// `gpu/sort.rs`, which has the same sizes.
//
// It is a radix sort of four rounds, and ties keep their order. No workgroup waits for another, and none needs subgroups.

const LANES = 64u;
const TILE = 2048u;
const DIGITS = 256u;
const GROUP_QUADS = 1024u;
const UNSEEN = 0xffffffffu;

struct Job {
    first_item: u32,
    // With only the last round, depth plays no part.
    first_round: u32,
    slack: f32,
}

struct Room {
    // The arguments of an indexed draw.
    draw: array<u32, 5>,
    records: u32,
    // The round whose tallies are to be summed next.
    round: u32,
    // Each digit's, with room to spare so that the result starts where any GPU can copy from.
    totals: array<u32, 505>,
    // Two runs of entries, which the rounds deal to and fro. Then each digit's tally in each tile, and each entry's key.
    words: array<u32>,
}

@group(1) @binding(0) var<storage, read_write> room: Room;

var<workgroup> shares: array<u32, LANES>;
var<workgroup> tallies: array<atomic<u32>, DIGITS>;
var<workgroup> next_places: array<u32, DIGITS>;
// For each digit, a bit for each lane that holds it.
var<workgroup> holders: array<atomic<u32>, 2u * DIGITS>;

fn tiles_of(records: u32) -> u32 {
    return (records + TILE - 1u) / TILE;
}

fn tally_at(records: u32, digit: u32, tile: u32) -> u32 {
    return 2u * records + digit * tiles_of(records) + tile;
}

fn key_at(records: u32, entry: u32) -> u32 {
    return tally_at(records, DIGITS, 0u) + entry;
}

// The entry at a place before a round, and its digit for that round.
fn entry_at(records: u32, round: u32, place: u32) -> vec2<u32> {
    let entry = room.words[round % 2u * records + min(place, records - 1u)];
    return vec2(entry, (room.words[key_at(records, entry)] >> (8u * round)) % DIGITS);
}

// Of the shares of all the lanes before this one.
fn sum_before(lane: u32, share: u32) -> u32 {
    shares[lane] = share;
    workgroupBarrier();
    var sum = 0u;
    for (var other = 0u; other < lane; other++) { sum += shares[other]; }
    return sum;
}

// Whether the box around it comes within `slack` of the centre of any pixel of the target.
fn may_show(sprite: Sprite, batch: Batch, slack: f32) -> bool {
    let corners = mat4x3(
        spot_at(corner_in_view(sprite, vec2(0.0, 0.0)), sprite.lens, batch, 1.0, 0.0).seen.xyz,
        spot_at(corner_in_view(sprite, vec2(1.0, 0.0)), sprite.lens, batch, 1.0, 0.0).seen.xyz,
        spot_at(corner_in_view(sprite, vec2(0.0, 1.0)), sprite.lens, batch, 1.0, 0.0).seen.xyz,
        spot_at(corner_in_view(sprite, vec2(1.0, 1.0)), sprite.lens, batch, 1.0, 0.0).seen.xyz,
    );
    let axes = transpose(corners);
    let x = axes[0] / axes[2];
    let y = axes[1] / axes[2];
    let lows = min(vec4(x.xy, y.xy), vec4(x.zw, y.zw));
    let highs = max(vec4(x.xy, y.xy), vec4(x.zw, y.zw));
    let first = ceil(max(min(lows.xz, lows.yw) + batch.shift - slack, vec2(0.0)) - 0.5);
    let last = floor(min(max(highs.xz, highs.yw) + batch.shift + slack, 2.0 / batch.scale) - 0.5);
    let reaches_behind = any(axes[2] <= vec4(0.0));
    return !sprite.is_hidden & (reaches_behind | all(first <= last));
}

// Several workgroups for each item.
@compute @workgroup_size(LANES)
fn find_keys(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let header = read_header();
    let words = solo[OF_HEADER + 1u];
    let job = Job(words.y, words.z, floats(words).w);
    let first = header.items + ITEM_TEXELS * job.first_item;
    let start = select(0u, frame_texel(first - ITEM_TEXELS).x, job.first_item > 0u);
    let records = frame_texel(first + ITEM_TEXELS * (groups.x - 1u)).x - start;
    if group.x + group.y + lane == 0u {
        room.records = records;
        room.round = job.first_round;
    }

    let item = frame_texel(first + ITEM_TEXELS * group.x);
    let count = item.x - select(start, frame_texel(first + ITEM_TEXELS * group.x - ITEM_TEXELS).x, group.x > 0u);
    let batch = batch_of(header, vec4(0u));
    for (var index = group.y * LANES + lane; index < count; index += groups.y * LANES) {
        let sprite = sprite_of(header, batch, item, solo[OF_CLOCK], index);
        let depth = select(sprite.centre.z, dot(sprite.centre, sprite.centre), sprite.lens.y > 0.0);
        // As a whole number that falls as the depth rises. Both zeros are one depth.
        let bits = select(bitcast<u32>(depth), 0u, any(vec2(depth == 0.0, job.first_round > 0u)));
        let key = select(bits ^ 0x7fffffffu, bits, bits >> 31u == 1u);
        let entry = (group.x << PAGE_BITS) + index;
        room.words[job.first_round % 2u * records + item.x - start - 1u - index] = entry;
        room.words[key_at(records, entry)] = select(UNSEEN, key, may_show(sprite, batch, job.slack));
    }
}

// A workgroup for each tile.
@compute @workgroup_size(LANES)
fn tally(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let records = room.records;
    let round = room.round;
    for (var place = tile.x * TILE + lane; place < min(tile.x * TILE + TILE, records); place += LANES) {
        atomicAdd(&tallies[entry_at(records, round, place).y], 1u);
    }
    workgroupBarrier();
    for (var digit = lane; digit < DIGITS; digit += LANES) {
        room.words[tally_at(records, digit, tile.x)] = atomicLoad(&tallies[digit]);
    }
}

// A workgroup for each digit. Each of its tallies becomes the sum of those before it.
@compute @workgroup_size(LANES)
fn sum_tallies(@builtin(workgroup_id) digit: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let records = room.records;
    let tiles = tiles_of(records);
    let first = tally_at(records, digit.x, lane * tiles / LANES);
    let end = tally_at(records, digit.x, (lane + 1u) * tiles / LANES);
    var share = 0u;
    for (var at = first; at < end; at++) { share += room.words[at]; }
    var sum = sum_before(lane, share);
    for (var at = first; at < end; at++) {
        let own = room.words[at];
        room.words[at] = sum;
        sum += own;
    }
    if lane == LANES - 1u { room.totals[digit.x] = sum; }
    if digit.x + lane == 0u { room.round += 1u; }
}

// A workgroup for each tile, whose entries it moves to the other run.
@compute @workgroup_size(LANES)
fn deal(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let records = room.records;
    let round = room.round - 1u;
    if tile.x + lane == 0u {
        // The last round's count stands, and by then the highest digit is that of the unseen.
        room.draw = array(6u * GROUP_QUADS, (records - room.totals[DIGITS - 1u] + GROUP_QUADS - 1u) / GROUP_QUADS, 0u, 0u, 0u);
    }
    let digits = vec2(lane, lane + 1u) * (DIGITS / LANES);
    var share = 0u;
    for (var digit = digits.x; digit < digits.y; digit++) { share += room.totals[digit]; }
    var start = (round + 1u) % 2u * records + sum_before(lane, share);
    for (var digit = digits.x; digit < digits.y; digit++) {
        next_places[digit] = start + room.words[tally_at(records, digit, tile.x)];
        start += room.totals[digit];
    }

    let own_bit = 1u << (lane % 32u);
    let earlier_lanes = select(vec2(own_bit - 1u, 0u), vec2(0xffffffffu, own_bit - 1u), lane >= 32u);
    for (var offset = 0u; offset < TILE; offset += LANES) {
        let place = tile.x * TILE + offset + lane;
        let found = entry_at(records, round, place);
        let digit = found.y;
        if place < records { atomicOr(&holders[2u * digit + lane / 32u], own_bit); }
        workgroupBarrier();
        let alike = vec2(atomicLoad(&holders[2u * digit]), atomicLoad(&holders[2u * digit + 1u]));
        let earlier = countOneBits(alike & earlier_lanes);
        let first = next_places[digit];
        if place < records { room.words[first + earlier.x + earlier.y] = found.x; }
        workgroupBarrier();
        if place < records && earlier.x + earlier.y == 0u {
            next_places[digit] = first + countOneBits(alike.x) + countOneBits(alike.y);
            atomicStore(&holders[2u * digit], 0u);
            atomicStore(&holders[2u * digit + 1u], 0u);
        }
        workgroupBarrier();
    }
}
