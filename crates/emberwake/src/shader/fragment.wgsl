struct Fragment {
    // What would be drawn with no shader: the picture times `tint`.
    color: vec4<f32>,
    // The particle's or the ribbon's own colour, with its fade in alpha.
    tint: vec4<f32>,
    // From 0 to 1 over a sprite. On a ribbon, x runs along it from the head, and y across.
    uv: vec2<f32>,
    // In pixels from the picture's top-left corner.
    position: vec2<f32>,
    // From 0 at birth to 1 at death.
    age: f32,
    // Seconds on the emitter's or the trail's clock. It returns to 0 every hour.
    time: f32,
    // From 0 to 1, and fixed for each particle. It is 0 on a ribbon.
    random: f32,
}
