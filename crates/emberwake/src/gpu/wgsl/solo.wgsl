// Where a batch holds one emitter, what its vertices share comes from a uniform. The compiler then drops their loads.

const IS_SOLO = true;

@group(2) @binding(0) var<uniform> solo: array<vec4<u32>, 16>;

fn known(slot: u32, looked_up: vec4<u32>) -> vec4<u32> {
    return solo[slot];
}

