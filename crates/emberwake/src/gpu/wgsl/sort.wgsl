// Orders a solo's records far to near, with the dead last. The twin of `draw/sort.rs`, and driven by `gpu/sort.rs`.
//
// It is a radix sort of four rounds, and ties keep their order. No workgroup waits for another, and none needs subgroups.

const LANES = 64u;
const TILE = 2048u;
const DIGITS = 256u;

struct Room {
    records: u32,
    // How many rounds have had their tallies summed.
    rounds: u32,
    // Each digit's, with room to spare so that the result starts where any GPU can copy from.
    totals: array<u32, 510>,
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

// Several workgroups for each item.
@compute @workgroup_size(LANES)
fn find_keys(@builtin(workgroup_id) group: vec3<u32>, @builtin(num_workgroups) groups: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let header = read_header();
    // In a solo's header, that is its first item.
    let first = header.items + ITEM_TEXELS * header.joints;
    let start = select(0u, frame_texel(first - ITEM_TEXELS).x, header.joints > 0u);
    let records = frame_texel(first + ITEM_TEXELS * (groups.x - 1u)).x - start;
    if group.x + group.y + lane == 0u {
        room.records = records;
        room.rounds = 0u;
    }

    let item = frame_texel(first + ITEM_TEXELS * group.x);
    let count = item.x - select(start, frame_texel(first + ITEM_TEXELS * group.x - ITEM_TEXELS).x, group.x > 0u);
    let placement = header.placements + 5u * item.w;
    for (var index = group.y * LANES + lane; index < count; index += groups.y * LANES) {
        let now = find_motion(item, solo[OF_CLOCK], index);
        let seen = vec4(now.flight.position, 1.0) * view_from(placement);
        let depth = select(seen.z, dot(seen, seen), placement_texel(placement, 4u).y > 0.0);
        // As a whole number that falls as the depth rises. Both zeros are one depth.
        let bits = select(bitcast<u32>(depth), 0u, depth == 0.0);
        let key = select(bits ^ 0x7fffffffu, bits, bits >> 31u == 1u);
        let entry = (group.x << PAGE_BITS) + index;
        room.words[item.x - start - 1u - index] = entry;
        room.words[key_at(records, entry)] = select(0xffffffffu, key, now.life_left > 0.0);
    }
}

// A workgroup for each tile.
@compute @workgroup_size(LANES)
fn tally(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let records = room.records;
    let round = room.rounds;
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
    if digit.x + lane == 0u { room.rounds += 1u; }
}

// A workgroup for each tile, whose entries it moves to the other run.
@compute @workgroup_size(LANES)
fn deal(@builtin(workgroup_id) tile: vec3<u32>, @builtin(local_invocation_index) lane: u32) {
    let records = room.records;
    let round = room.rounds - 1u;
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
