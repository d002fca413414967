//! Laws that hold for any settings, and absurd input that once broke them. The crate `stress` tries any calls.

use emberwake::{Camera, Color, Effect, Emitter, EmitterSettings, Layer, ReferenceSpace, Transform, Value};
use proptest::{prelude::*, test_runner::RngSeed};

use crate::support::*;

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() }
}

/// For any key, the first of some `values` that it takes.
fn settings_from(values: impl Strategy<Value = Value>) -> impl Strategy<Value = EmitterSettings> {
    prop::collection::vec((0..EmitterSettings::ALL.len(), prop::collection::vec(values, 12)), 0..70).prop_map(
        |changes| {
            let mut settings = EmitterSettings { image: emberwake::Texture::built_in("dot"), ..Default::default() };
            for (index, values) in changes {
                let _ = values.iter().any(|value| EmitterSettings::ALL[index].set(&mut settings, value).is_ok());
            }
            EmitterSettings { total_particles: settings.total_particles.min(600), ..settings }
        },
    )
}

const OTHER_VALUES: &[&str] = &[
    "['red', 'rgb(1.5 2 3 / 0.3)']",
    "[0.5, 1, 0]",
    "[3, {pos: 0.2, value: 0}]",
    "[-1, 0.3]",
    "[[0, 0], [90, -40, 20], [90, -40, 20]]",
    "'radial'",
    "'tangential'",
    "'flat'",
    "'velocity'",
    "'upright'",
    "'ring'",
    "'sphere'",
    "'cone'",
    "'boxEdge'",
    "[{time: 100, times: 9, count: 7}, {times: Infinity, interval: 5000}]",
    "[{type: 'attractor', position: [9, 9], strength: 3}, {type: 'vortex', axis: [0, 1, 0], space: 'world'}, {type: 'curlNoise'}]",
    "[{type: 'plane', position: [0, 30]}, {type: 'box', position: [70, 0]}, {type: 'sphere', space: 'world'}]",
    "[{type: 'glow'}, {type: 'dissolve'}, {type: 'distortion'}]",
];

fn usual_value() -> impl Strategy<Value = Value> {
    prop_oneof![
        5 => (-4.0..7.0).prop_map(Value::Number),
        1 => (0..300_u32).prop_map(|whole| Value::Number(whole.into())),
        1 => any::<bool>().prop_map(Value::Bool),
        1 => prop::sample::select(&["world", "add", "#8f3a", "oklch(60% 0.1 20)"][..]).prop_map(Value::from),
        6 => prop::sample::select(OTHER_VALUES).prop_map(|text| Value::from_json5(text).unwrap()),
    ]
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn saving_then_loading_loses_nothing(settings in settings_from(usual_value())) {
        let effect = Effect { layers: vec![Layer { image: Some("dot".into()), settings: emberwake::LayerSettings::Emitter(settings), ..Default::default() }], ..Default::default() };
        // A loop of a tick can be more than a file may ask for.
        let Ok(loaded) = Effect::from_json5(effect.to_json()) else {
            prop_assert!(emberwake::Player::new(&effect).is_err());
            return Ok(());
        };
        prop_assert_eq!(loaded.effect, effect);
    }

    #[test]
    fn bounds_hold_every_particle_and_culling_hides_none(settings in settings_from(usual_value()), x in -900_f32..900.0, turn in 0_f32..6.0) {
        let Ok(mut emitter) = Emitter::new(settings).map(|emitter| emitter.with_seed(1)) else { return Ok(()) };
        emitter.stream();
        for step in 0..12_u8 {
            emitter.set_transform(Transform::at([x * f32::from(step) / 6.0, 0.0, 9.0]).turned(turn).scaled([1.0, 2.0, 0.5]));
            if step == 8 {
                emitter.set_reference_space(if x > 0.0 { ReferenceSpace::World } else { ReferenceSpace::Local });
            }
            emitter.update(0.21);
            for particle in emitter.particles() {
                let (bounds, place) = (emitter.bounds().unwrap(), particle.position);
                prop_assert!((0..3).all(|axis| (bounds.min()[axis] - 0.01..=bounds.max()[axis] + 0.01).contains(&place[axis])));
            }
        }
        for camera in [Camera::flat([200, 200]), Camera::perspective([200, 200], 1.0).looking_from([200.0, -90.0, -70.0], [x, 0.0, 0.0])] {
            let in_view = |camera: Camera, corner: f32| {
                let inside = |place: &f32| (corner + 1.0..corner + 199.0).contains(place);
                sprites(&emitter, &camera).iter().filter(|sprite| sprite.centre.iter().all(inside)).count()
            };
            if !emitter.settings().floating {
                prop_assert_eq!(in_view(camera, 0.0), in_view(camera.cropped([-4096.0; 2], [8192; 2]), 4096.0));
            }
        }
    }
}

#[test]
fn a_great_rate_still_streams_after_centuries() {
    for rate in ["1e6", "1e8"] {
        let mut emitter = streaming(&format!("rate: {rate}, totalParticles: 9"));
        emitter.update(100.0 * 365.0 * 86_400.0);
        assert_eq!(emitter.count(), 9);
    }
}

#[test]
fn an_orbit_that_keeps_flinging_particles_at_a_wall_leaves_them_finite() {
    let wall = "colliders: [{type: 'plane', position: [110, 1e6], normal: [0, 1]}]";
    let mut emitter = bursting(&format!("orbit: -104, minLife: 9000, maxLife: 9000, {wall}"));
    emitter.update(8.0);
    assert!(emitter.count() == 50 && emitter.particles().flat_map(|it| it.position).all(f32::is_finite));
}

#[test]
fn code_cannot_give_what_a_file_could_not() {
    let refusal = Emitter::new(EmitterSettings { tint: Color([255.0, 0.0, 0.0, 1.0]), ..Default::default() });
    assert!(refusal.unwrap_err().to_string().contains("outside 0 to 1"));
    let effect = Effect { parameters: vec![("heat".into(), f64::NAN.into())], ..Default::default() };
    assert_eq!(emberwake::Player::new(&effect).unwrap_err().to_string(), "parameters.heat is NaN, but must be finite");
}

#[test]
fn a_camera_ignores_a_change_that_would_blind_it() {
    let camera = Camera::perspective([640, 480], f32::NAN);
    assert_eq!(camera, Camera::perspective([640, 480], 1.0));
    for bad in [f32::NAN, f32::INFINITY, -1e30] {
        let changed = camera.centred_on([bad, 0.0]).looking_from([bad; 3], [0.0; 3]).cropped([bad, 0.0], [640, 480]);
        assert_eq!(changed.zoomed(bad).zoomed(0.0), camera);
    }
}
