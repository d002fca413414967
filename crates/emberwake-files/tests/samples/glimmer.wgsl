fn shade(in: Fragment) -> vec4<f32> {
    return in.color * parameters.ink * parameters.level;
}
