//! The advice for trail layers.

use super::{showing_nothing, without_effect};
use crate::{Color, Layer, Time, TrailSettings, Warning};

pub(super) fn advice(layer: &Layer, settings: &TrailSettings) -> Vec<Warning> {
    let (defaults, is_flat) = (TrailSettings::default(), !layer.settings.is_3d());
    let (width_by_age, color_by_age) = (settings.end_widths().is_some(), settings.end_colors().is_some());
    let flat_curve = !settings.width_curve.is_empty() && settings.width_curve.iter().all(|factor| *factor == 0.0);
    let no_width = settings.width == 0.0 && settings.blade == defaults.blade;
    let colors: Vec<Color> = match (settings.end_colors(), &settings.gradient) {
        (Some(ends), _) => ends.into(),
        (_, Some(gradient)) => gradient.iter().map(|stop| stop.color).collect(),
        _ => vec![Color([settings.color.0[0], settings.color.0[1], settings.color.0[2], 1.0])],
    };
    let color_key = match settings.gradient {
        _ if color_by_age => "settings.colorStart",
        Some(_) => "settings.gradient",
        None => "settings.color",
    };
    let adds_black = settings.blend_mode.ignores_black() && colors.iter().all(|color| color.0[..3] == [0.0; 3]);
    let is_blade = settings.blade != defaults.blade;
    let invisible = [
        (colors.iter().all(|color| color.0[3] == 0.0), color_key, "every colour is clear"),
        (adds_black, color_key, "black adds no light in this blend mode"),
        (
            is_flat && is_blade && settings.blade[..2] == [0.0; 2],
            "settings.blade",
            "it points out of a flat trail's plane",
        ),
        (settings.lifetime == 0.0, "settings.lifetime", "it is 0"),
        (settings.duration < 1.0, "settings.duration", "it is over at once"),
        (settings.opacity == 0.0, "settings.opacity", "it is 0"),
        (!width_by_age && no_width, "settings.width", "it is 0"),
        (!width_by_age && flat_curve, "settings.widthCurve", "it is all 0"),
        (
            settings.width_start == Some(0.0) && settings.width_end.unwrap_or(0.0) == 0.0,
            "settings.widthStart",
            "both widths are 0",
        ),
    ];
    let has_curve = (settings.width, &settings.width_curve) != (defaults.width, &defaults.width_curve);
    let ignored = [
        (width_by_age && has_curve, "width", "it and widthCurve have no effect beside widthStart or widthEnd"),
        (is_blade && settings.width != defaults.width, "width", "it has no effect on a blade"),
        (
            is_flat && settings.ribbon_normal != defaults.ribbon_normal,
            "ribbonNormal",
            "it has no effect unless the layer is a trail3d",
        ),
        (color_by_age && settings.gradient.is_some(), "gradient", "it has no effect beside colorStart or colorEnd"),
        (
            (color_by_age || settings.gradient.is_some()) && settings.color != defaults.color,
            "color",
            "it has no effect beside other colours",
        ),
        (
            is_flat && settings.billboard != defaults.billboard,
            "billboard",
            "it has no effect unless the layer is a trail3d",
        ),
        (
            settings.lifetime > 0.0 && Time::from_millis(settings.lifetime) <= Time::TICK,
            "lifetime",
            "it is over within a frame; it is ms, not seconds",
        ),
    ];
    [showing_nothing(&invisible), without_effect(&ignored)].concat()
}
