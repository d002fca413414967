//! An effect file for each feature, at any population.

/// Every particle lives from one to two seconds.
const MEAN_LIFE: f64 = 1.5;

pub struct Feature {
    pub name: &'static str,
    /// The layers of an effect with about so many particles, or points of ribbon.
    layers: fn(u32) -> String,
    /// Whether its effects keep moving.
    pub moves: bool,
}

impl Feature {
    pub fn file(&self, population: u32) -> String {
        format!("{{layers: [{}]}}", (self.layers)(population))
    }
}

const fn feature(name: &'static str, layers: fn(u32) -> String) -> Feature {
    Feature { name, layers, moves: false }
}

pub const FEATURES: &[Feature] = &[
    feature("batches", |count| {
        let (batch, period) = ((f64::from(count) / 90.0).ceil(), 1500.0 / f64::from(count.min(90)) - 1.0);
        layer("", count, &format!("maxParticles: {batch}, frequency: {period}"))
    }),
    feature("rate", |count| stream("", count, "")),
    feature("shape", |count| stream("", count, "shape: 'ring', width: 80, height: 80, direction: 'radial'")),
    feature("curves", |count| {
        stream("", count, "opacityCurve: [0, 1, 0], speedCurve: [1, 0.2], gradient: ['red', 'blue'], maxSpin: 2")
    }),
    feature("sheet", |count| stream("image: 'smoke',", count, "framewidth: 8, frameheight: 8, blendFrames: true")),
    feature("sorted", |count| stream("", count, "depth: 50, blendMode: 'normal'")),
    feature("attractor", |count| stream("", count, "forces: [{type: 'attractor'}]")),
    feature("vortex", |count| stream("", count, "forces: [{type: 'vortex'}]")),
    feature("curl noise", |count| stream("", count, "forces: [{type: 'curlNoise'}]")),
    feature("collision", |count| stream("", count, "gravity: 0.2, colliders: [{type: 'plane', position: [0, 50]}]")),
    feature("events", |count| stream("", count, "reportEvents: true")),
    feature("sub-emitter", |count| {
        let child =
            "{name: 'child', settings: {totalParticles: 4, minLife: 1000, maxLife: 2000, blendMode: 'additive'}}";
        format!("{}, {child}", stream("subEmitters: [{layer: 'child'}],", count / 5, ""))
    }),
    feature("ribbon per particle", |count| {
        let ribbons = "{type: 'trail', follows: 'lead', settings: {length: 10, lifetime: 200, minDistance: 1}}";
        format!("{}, {ribbons}", stream("name: 'lead',", count / 10, ""))
    }),
    Feature { moves: true, ..feature("moving", |count| stream("", count, "")) },
];

fn stream(head: &str, count: u32, settings: &str) -> String {
    layer(head, count + count / 8 + 2, &format!("rate: {}, {settings}", f64::from(count) / MEAN_LIFE))
}

fn layer(head: &str, cap: u32, settings: &str) -> String {
    let usual = "minLife: 1000, maxLife: 2000, angleVariation: 1, referenceSpace: 'world'";
    let blend = if settings.contains("blendMode") { "" } else { "blendMode: 'additive'," };
    format!("{{{head} settings: {{totalParticles: {cap}, {usual}, {blend} {settings}}}}}")
}
