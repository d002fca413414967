use emberwake::{
    Camera, DrawList, Effect, Emitter, EmitterSettings, Particle, Ribbon, Trail, TrailSettings,
    gpu::{Frame, Host, Packer},
    render::Sprite,
};

pub const TICK: f64 = 1.0 / 60.0;

/// Settings from the inside of a JSON5 object, on top of ones with no randomness: a point that launches to the right at
/// 1 px a tick, for one second.
pub fn settings(keys: &str) -> EmitterSettings {
    let plain = "width: 0, height: 0, angle: 0, speed: 1, speedVariation: 0, maxLife: 1000";
    Effect::from_json5(format!("{{settings: {{{plain}, {keys}}}}}")).unwrap().effect.layers[0]
        .settings
        .emitter()
        .unwrap()
        .clone()
}

pub fn emitter(keys: &str) -> Emitter {
    Emitter::new(settings(keys)).unwrap().with_seed(1)
}

pub fn bursting(keys: &str) -> Emitter {
    let mut emitter = emitter(keys);
    emitter.burst().unwrap();
    emitter
}

pub fn streaming(keys: &str) -> Emitter {
    let mut emitter = emitter(keys);
    emitter.stream();
    emitter
}

/// Takes so many ticks one by one, and returns the count after each.
pub fn counts(emitter: &mut Emitter, ticks: usize) -> Vec<usize> {
    (0..ticks).map(|_| (emitter.update(TICK), emitter.count()).1).collect()
}

pub fn particles(emitter: &Emitter) -> Vec<Particle> {
    emitter.particles().collect()
}

pub fn first(emitter: &Emitter) -> Particle {
    emitter.particles().next().unwrap()
}

pub fn sprites_of(list: &DrawList) -> Vec<Sprite> {
    let mut sprites = Vec::new();
    list.batches().iter().for_each(|batch| list.for_each_sprite(batch, |sprite| sprites.push(sprite)));
    sprites
}

pub fn sprites(emitter: &Emitter, camera: &Camera) -> Vec<Sprite> {
    let mut list = DrawList::new(camera);
    emitter.draw(&mut list);
    sprites_of(&list)
}

#[track_caller]
pub fn assert_near<const N: usize>(actual: [f32; N], expected: [f32; N]) {
    let near = actual.iter().zip(expected).all(|(a, b)| (a - b).abs() <= 2e-3);
    assert!(near, "{actual:?} is not {expected:?}");
}

/// Packs a frame's only list, for a game that lends all it can.
pub fn pack<'p>(packer: &'p mut Packer, list: &'p DrawList) -> &'p Frame {
    packer.begin_frame();
    packer.pack(list, Host { depth_corner: Some([0; 2]), ..Host::default() }).unwrap().frame
}

pub const RATES: [u32; 3] = [30, 60, 144];

pub fn trail_settings(keys: &str) -> TrailSettings {
    let effect = Effect::from_json5(format!("{{type: 'trail', settings: {{{keys}}}}}")).unwrap().effect;
    effect.layers[0].settings.trail().unwrap().clone()
}

pub fn trail(keys: &str) -> Trail {
    Trail::new(trail_settings(keys)).unwrap()
}

/// Follows `path`, a function of the ticks since this call, for so many ticks.
pub fn follow(trail: &mut Trail, fps: u32, ticks: u32, path: impl Fn(f32) -> [f32; 3]) {
    trail.follow(path(0.0)).unwrap();
    for frame in 1..=ticks * fps / 60 {
        trail.follow(path((frame * 60) as f32 / fps as f32)).unwrap();
        trail.update(1.0 / f64::from(fps));
    }
}

pub fn fed(mut trail: Trail, points: &[[f32; 3]]) -> Trail {
    points.iter().for_each(|point| trail.add_point(*point).unwrap());
    trail
}

pub fn ribbons(trail: &Trail) -> Vec<Ribbon> {
    trail.ribbons(&Camera::flat([640, 480]))
}

#[track_caller]
pub fn ribbon(trail: &Trail) -> Ribbon {
    let [ribbon] = ribbons(trail).try_into().expect("one piece");
    ribbon
}

/// The x of each point of the spine, to a hundredth.
pub fn spine_xs(ribbon: &Ribbon) -> Vec<f32> {
    ribbon.spine.iter().map(|point| (point.position[0] * 100.0).round() / 100.0).collect()
}

pub fn distance(a: [f32; 3], b: [f32; 3]) -> f32 {
    (0..3).map(|axis| (a[axis] - b[axis]).powi(2)).sum::<f32>().sqrt()
}

pub fn effect(text: &str) -> Effect {
    let loaded = Effect::from_json5(text).unwrap();
    assert!(loaded.warnings.iter().all(|warning| !warning.message.contains("unknown")), "{:?}", loaded.warnings);
    loaded.effect
}

/// Settings with no randomness, as `settings` gives, for a layer's text.
pub fn plain(keys: &str) -> String {
    format!(
        "settings: {{width: 0, height: 0, angle: 0, speed: 1, speedVariation: 0, minLife: 1000, maxLife: 1000, {keys}}}"
    )
}

pub fn player(text: &str) -> emberwake::Player {
    emberwake::Player::new(&effect(text)).unwrap().with_seed(1)
}

pub fn xs(emitter: &Emitter) -> Vec<f32> {
    emitter.particles().map(|particle| (particle.position[0] * 100.0).round() / 100.0).collect()
}

/// Plays for so many seconds at a frame rate.
pub fn play(emitter: &mut Emitter, fps: u32, seconds: f64) {
    (0..(seconds * f64::from(fps)).round() as u32).for_each(|_| _ = emitter.update(1.0 / f64::from(fps)));
}

pub const FAR_APART_RATES: [u32; 3] = [15, 60, 144];
