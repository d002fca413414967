//! Laws that hold for any settings and any calls.

use emberwake::{
    Camera, Color, Contact, DrawList, Effect, Emitter, EmitterSettings, Layer, Multipliers, ReferenceSpace, Transform,
    Value, gpu::Packer,
};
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

fn wild_number() -> impl Strategy<Value = f64> + Clone {
    let edges = [0.0, -0.0, 1e-30, 1e6, -1e6, 8.64e7, 1e12, 1e300, f64::INFINITY, f64::NEG_INFINITY, f64::NAN];
    prop_oneof![2 => -3.0..3.0, 1 => prop::sample::select(edges.to_vec())]
}

fn wild_settings() -> impl Strategy<Value = EmitterSettings> {
    settings_from(prop_oneof![usual_value(), wild_number().prop_map(Value::Number)])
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

    #[test]
    fn no_call_panics_or_gives_a_sprite_that_is_not_finite(
        kinds in [wild_settings(), wild_settings()],
        calls in prop::collection::vec((0..17_u8, [wild_number(), wild_number(), wild_number()]), 1..40),
    ) {
        let Ok(mut emitter) = Emitter::new(kinds[0].clone()).map(|emitter| emitter.with_seed(1)) else { return Ok(()) };
        let mut packer = Packer::default();
        for (call, numbers) in calls {
            let floats = numbers.map(|number| number as f32);
            let transform = Transform::at(floats).turned(floats[0]).scaled(floats);
            match call {
                0 => emitter.stream(),
                1 => emitter.stream_for(numbers[0]),
                2 => emitter.stop(),
                3 => emitter.burst().unwrap(),
                4 => drop(emitter.reset(kinds[usize::from(numbers[0] > 0.0)].clone())),
                5 => drop(emitter.aim(numbers[0], numbers[1])),
                6 => emitter.set_transform(transform),
                7 => emitter.attach_frame(transform),
                8 => emitter.move_frame(transform),
                9 => emitter.set_reference_space(ReferenceSpace::ALL[usize::from(numbers[0] > 0.0)]),
                10 => emitter.set_opacity(floats[0]),
                11 => emitter.set_multipliers(Multipliers { amount: floats[0], speed: floats[1], size: floats[2], tint: Color([floats[0]; 4]) }),
                12 => emitter.shift_origin(floats),
                13 => drop(emitter.update_colliding(numbers[0], |_, _| Some(Contact { position: floats, normal: floats }))),
                _ => drop(emitter.update(numbers[0])),
            }
            prop_assert_eq!(emitter.count(), emitter.particles().count());
            for camera in [Camera::flat([99, 99]).zoomed(floats[1]), Camera::perspective([99, 0], floats[2]).looking_from(floats, [0.0; 3])] {
                let mut list = DrawList::new(&camera);
                emitter.draw(&mut list);
                pack(&mut packer, &list);
                for sprite in sprites_of(&list) {
                    prop_assert!([sprite.centre, sprite.right, sprite.down].as_flattened().iter().chain(&sprite.color).all(|number| number.is_finite()));
                }
            }
        }
    }
}
