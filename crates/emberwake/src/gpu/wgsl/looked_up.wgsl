// Where a batch holds many emitters, each vertex looks up its own. `solo.wgsl` is the alternative.

const IS_SOLO = false;

fn known(slot: u32, looked_up: vec4<u32>) -> vec4<u32> {
    return looked_up;
}

