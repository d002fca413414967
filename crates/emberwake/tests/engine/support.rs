use emberwake::{Camera, DrawList, Effect, Emitter, EmitterSettings, Particle, Sprite};

pub const TICK: f64 = 1.0 / 60.0;

/// Settings from the inside of a JSON5 object, on top of ones with no randomness: a point that launches to the right at
/// 1 px a tick, for one second.
pub fn settings(keys: &str) -> EmitterSettings {
    let plain = "width: 0, height: 0, angle: 0, speed: 1, speedVariation: 0, maxLife: 1000";
    Effect::from_json5(format!("{{settings: {{{plain}, {keys}}}}}")).unwrap().effect.layers.remove(0).settings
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
