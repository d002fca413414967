//! Finding settings that are valid, but show nothing or not what was meant.

mod extras;
mod trail;

use std::f64::consts::TAU;

use super::{Effect, Layer, LayerSettings};
use crate::{CurveKey, EmitterSettings, Mode, PostEffect, Time, Warning};

impl Effect {
    /// Says why the effect will show nothing, and which of its settings have no effect or look like a slip.
    ///
    /// ```
    /// # use emberwake::Effect;
    /// let effect = Effect::from_json5("{settings: {angle: 90}}")?.effect;
    /// assert!(effect.advice()[0].message.contains("radians"));
    /// # Ok::<(), emberwake::Error>(())
    /// ```
    pub fn advice(&self) -> Vec<Warning> {
        if self.layers.is_empty() {
            return vec![Warning::new("layers", "there are none, so the effect shows nothing")];
        }
        let lifespans = self.lifespans().unwrap_or_default();
        let is_followed =
            |layer: &Layer| layer.name.is_some() && self.layers.iter().any(|other| other.follows == layer.name);
        let of_layer = |(index, layer): (usize, &Layer)| {
            let is_driven = lifespans.get(index) == Some(&None);
            let advice = match layer.settings.clone() {
                LayerSettings::Emitter(mut settings) => {
                    settings.lower_minimums();
                    // Particles that only carry ribbons or set others off may be unseen on purpose.
                    let is_carrier = is_followed(layer) || !layer.sub_emitters.is_empty();
                    let unseen = invisible(layer, &settings, is_driven, is_carrier);
                    [unseen, ignored(&settings), wrong_unit(&settings), extras::advice(layer, &settings, is_driven)]
                        .concat()
                }
                LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => trail::advice(layer, &settings),
            };
            advice
                .into_iter()
                .chain(finish(layer, self.layers.len()))
                .map(|warning| warning.within(&self.path_of(index)))
                .collect::<Vec<_>>()
        };
        self.layers.iter().enumerate().flat_map(of_layer).collect()
    }
}

/// For what emitters and trails have in common.
fn finish(layer: &Layer, layers: usize) -> Vec<Warning> {
    let (effects, softness) = match &layer.settings {
        LayerSettings::Emitter(settings) => (&settings.post_effects, settings.softness),
        LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => {
            (&settings.post_effects, settings.softness)
        }
    };
    let erases = |effect: &PostEffect| matches!(effect, PostEffect::Dissolve(it) if it.amount == 1.0 && it.delay + it.duration == 0.0);
    let distortions = effects.iter().filter(|effect| matches!(effect, PostEffect::Distortion(_))).count();
    let is_flat_trail = matches!(layer.settings, LayerSettings::Trail(_));
    let mut warnings = without_effect(&[
        (distortions > 1, "postEffects", "only its last distortion has any effect"),
        (is_flat_trail && softness > 0.0, "softness", "it has no effect unless the layer is a trail3d"),
    ]);
    let is_only_haze = effects.iter().any(|effect| matches!(effect, PostEffect::Distortion(it) if it.opacity == 0.0));
    if is_only_haze && layers == 1 {
        warnings.push(Warning::new(
            "settings.postEffects",
            "a distortion of opacity 0 shows only in front of something else",
        ));
    }
    match layer.settings.emitter() {
        Some(_) if layer.follows.is_some() => {
            warnings.push(Warning::new("follows", "only a trail can follow particles"))
        }
        None if !layer.sub_emitters.is_empty() => {
            warnings.push(Warning::new("subEmitters", "only an emitter can have them"))
        }
        _ => {}
    }
    if layer.shader.is_none() && !layer.shader_parameters.is_empty() {
        warnings.push(Warning::new("shaderParameters", "they have no effect without a shader"));
    }
    let cause = "a dissolve of amount 1 needs a duration: it is complete from the start";
    [warnings, showing_nothing(&[(effects.iter().any(erases), "settings.postEffects", cause)])].concat()
}

fn invisible(layer: &Layer, settings: &EmitterSettings, is_driven: bool, is_carrier: bool) -> Vec<Warning> {
    let streams = layer.mode == Mode::Stream && settings.has_batches() && !is_driven;
    let too_short = Time::from_millis(settings.duration).ticks_rounded_up() <= settings.ticks_per_batch();
    let scales = [settings.min_start_scale, settings.max_start_scale, settings.min_end_scale, settings.max_end_scale];
    let tints = settings.tint_over_life.as_deref().unwrap_or(std::slice::from_ref(&settings.tint));
    let adds_black =
        settings.effective_blend_mode().ignores_black() && tints.iter().all(|tint| tint.0[..3] == [0.0; 3]);
    let tint_key = if settings.tint_over_life.is_some() { "settings.tintOverLife" } else { "settings.tint" };
    let clear = settings
        .image
        .as_ref()
        .is_some_and(|image| !image.pixels().is_empty() && image.pixels().iter().all(|pixel| pixel[3] == 0));
    let causes = [
        (settings.total_particles == 0, "settings.totalParticles", "it is 0"),
        (streams && settings.max_particles == 0, "settings.maxParticles", "it is 0"),
        (streams && settings.frequency == f64::INFINITY, "settings.frequency", "no batch ever comes"),
        (
            streams && too_short && settings.frequency < f64::INFINITY,
            "settings.duration",
            "the stream ends before its first batch, one `frequency` in",
        ),
        (settings.max_life == 0.0, "settings.maxLife", "it is 0"),
    ];
    let is_zero =
        |curve: &Option<Vec<CurveKey>>| curve.as_ref().is_some_and(|keys| keys.iter().all(|key| key.value == 0.0));
    let unseen = [
        (is_zero(&settings.opacity_curve), "settings.opacityCurve", "it is all 0"),
        (is_zero(&settings.size_curve), "settings.sizeCurve", "it is all 0"),
        (settings.emission == 0.0 && settings.effective_blend_mode().ignores_black(), "settings.emission", "it is 0"),
        (scales == [0.0; 4], "settings.maxStartScale", "every scale is 0"),
        (layer.scale[..2].contains(&0.0), "scale", "it is 0"),
        (settings.image.is_none() && settings.texture_size == 0.0, "settings.textureSize", "it is 0"),
        (adds_black, tint_key, "black adds no light in this blend mode"),
        (clear, "image", "it is wholly transparent"),
    ];
    [showing_nothing(&causes), showing_nothing(if is_carrier { &[] } else { &unseen })].concat()
}

fn ignored(settings: &EmitterSettings) -> Vec<Warning> {
    let (spreads, defaults) = (settings.max_spread > 0.0, EmitterSettings::default());
    let has_grid = settings.frame_width.or(settings.frame_height).is_some();
    let turns = settings.min_rotation != 0.0 || settings.max_rotation != 0.0;
    let has_ramp = settings.tint_over_life.is_some();
    let ramp_has_alpha = settings.tint_over_life.iter().flatten().any(|tint| tint.0[3] < 1.0);
    let causes = [
        (spreads && settings.angle_variation != 0.0, "angleVariation", "it has no effect while maxSpread is set"),
        (
            spreads && settings.elevation_variation != 0.0,
            "elevationVariation",
            "it has no effect while maxSpread is set",
        ),
        (settings.follow_trajectory && turns, "maxRotation", "rotations have no effect under followTrajectory"),
        (settings.random_frame && !has_grid, "randomFrame", "it has no effect without framewidth or frameheight"),
        (has_ramp && settings.tint != defaults.tint, "tint", "it has no effect beside tintOverLife"),
        (!has_ramp && settings.tint.0[3] < 1.0, "tint", "its alpha has no effect"),
        (ramp_has_alpha, "tintOverLife", "the alpha of its colours has no effect"),
    ];
    without_effect(&causes)
}

/// Whether it applies, a key, and what is the matter.
type Cause<'a> = (bool, &'a str, &'a str);

fn showing_nothing(causes: &[Cause]) -> Vec<Warning> {
    let found = causes.iter().filter(|(applies, ..)| *applies);
    found.map(|(_, key, cause)| Warning::new(*key, format!("{cause}, so the layer shows nothing"))).collect()
}

fn without_effect(causes: &[Cause]) -> Vec<Warning> {
    let found = causes.iter().filter(|(applies, ..)| *applies);
    found.map(|(_, key, message)| Warning::new(format!("settings.{key}"), *message)).collect()
}

fn wrong_unit(settings: &EmitterSettings) -> Vec<Warning> {
    let angles = EmitterSettings::ALL.iter().filter(|setting| setting.unit == "rad");
    let mut warnings: Vec<_> = angles
        .filter_map(|setting| {
            let angle = setting.get(settings).as_number().filter(|angle| angle.abs() > 1.5 * TAU)?;
            let message = format!("{angle} looks like degrees, but angles are radians: {:.4}", angle.to_radians());
            Some(Warning::new(format!("settings.{}", setting.key), message))
        })
        .collect();
    if settings.max_life > 0.0 && Time::from_millis(settings.max_life) <= Time::TICK {
        let message =
            format!("{} ms is over within a frame, so almost nothing shows; it is not seconds", settings.max_life);
        warnings.push(Warning::new("settings.maxLife", message));
    }
    warnings
}
