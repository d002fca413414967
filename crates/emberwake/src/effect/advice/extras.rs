//! The advice for what melonJS does not have.

use super::without_effect;
use crate::{Direction, EmitterSettings, Layer, Mode, ParticleEventKind, ReferenceSpace, SpawnShape, Warning};

pub(super) fn advice(layer: &Layer, settings: &EmitterSettings, is_driven: bool) -> Vec<Warning> {
    let (defaults, streams) = (EmitterSettings::default(), layer.mode == Mode::Stream && !is_driven);
    let (is_local, collides) = (
        settings.reference_space == ReferenceSpace::Local,
        !settings.colliders.is_empty() || settings.collide_with_world,
    );
    let has_grid = settings.frame_width.or(settings.frame_height).is_some();
    let spins = settings.min_spin != 0.0 || settings.max_spin != 0.0;
    let is_round = matches!(settings.shape, SpawnShape::Circle | SpawnShape::Ring | SpawnShape::Sphere);
    let has_size_curve =
        settings.size_curve.is_some() || settings.size_x_curve.is_some() || settings.size_y_curve.is_some();
    let alive = (settings.rate * settings.min_life.midpoint(settings.max_life) / 1000.0).ceil();
    let held_back =
        format!("it would keep {alive} alive, but totalParticles caps that at {}", settings.total_particles);
    let only_in_streams = "it has no effect on a burst or a sub-emitter";
    let period = settings.loop_millis();
    let run = if period > 0.0 { settings.duration.min(period) } else { settings.duration };
    let restarts_too_soon = period > 0.0
        && match settings.has_batches() {
            true => settings.ticks_per_loop() < settings.ticks_per_batch(),
            false => settings.rate > 0.0 && settings.rate * period < 1000.0,
        };
    let mut warnings = without_effect(&[
        (
            streams
                && !settings.die_on_hit
                && settings.duration >= settings.max_life
                && alive > 1.1 * f64::from(settings.total_particles),
            "rate",
            &held_back,
        ),
        (!streams && settings.rate > 0.0, "rate", only_in_streams),
        (!streams && settings.rate_over_distance > 0.0, "rateOverDistance", only_in_streams),
        (!streams && !settings.bursts.is_empty(), "bursts", only_in_streams),
        (!streams && settings.prewarm > 0.0, "prewarm", only_in_streams),
        (
            streams && settings.bursts.iter().any(|burst| burst.time >= run),
            "bursts",
            "one never fires, since its time is past the duration or the loop",
        ),
        (streams && restarts_too_soon, "loop", "it starts again before anything is born; it is in ms"),
        (is_driven && settings.loop_period > 0.0, "loop", "it has no effect on a sub-emitter"),
        (
            streams && is_local && settings.rate_over_distance > 0.0,
            "rateOverDistance",
            r#"particles are left behind only with "referenceSpace": "world""#,
        ),
        (
            is_local && !is_driven && settings.inherit_velocity != 0.0,
            "inheritVelocity",
            "it has no effect in local space",
        ),
        (is_local && settings.inherit_rotation, "inheritRotation", "it has no effect in local space"),
        (
            !is_round && settings.hollow > 0.0,
            "hollow",
            "it has no effect unless the shape is a circle, a ring or a sphere",
        ),
        (
            settings.shape != SpawnShape::Polyline && settings.points.is_some(),
            "points",
            r#"they have no effect unless the shape is "polyline""#,
        ),
        (
            is_round && settings.width > 1.0 && settings.height == defaults.height && settings.depth == 0.0,
            "height",
            "it is 1, so the shape is squashed to a line; set it as well as width",
        ),
        (
            settings.direction != Direction::Aimed
                && settings.shape != SpawnShape::Cone
                && settings.angle != defaults.angle,
            "angle",
            r#"it has no effect unless direction is "aimed""#,
        ),
        (!spins && settings.spin_curve.is_some(), "spinCurve", "it has no effect without minSpin or maxSpin"),
        (
            spins && (settings.follow_trajectory || settings.stretch > 0.0),
            "maxSpin",
            "sprites that point along their velocity do not spin",
        ),
        (
            has_size_curve && settings.max_end_scale != 0.0,
            "maxEndScale",
            "end scales have no effect beside a size curve",
        ),
        (
            !has_grid && (settings.frame_rate > 0.0 || settings.blend_frames || settings.random_start),
            "framewidth",
            "frames are played only with it or frameheight",
        ),
        (!collides && settings.die_on_hit, "dieOnHit", "it has no effect without colliders"),
    ]);
    if !collides && layer.sub_emitters.iter().any(|sub| sub.on == ParticleEventKind::Hit) {
        warnings.push(Warning::new("subEmitters", "nothing is ever hit, since the layer has no colliders"));
    }
    if settings.shape != SpawnShape::Picture && layer.shape_image.is_some() {
        warnings.push(Warning::new("shapeImage", r#"it has no effect unless the shape is "picture""#));
    }
    warnings
}
