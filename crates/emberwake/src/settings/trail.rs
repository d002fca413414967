//! Every setting of a trail. Keys, units and defaults are melonJS's, so its trails carry over.

use std::ops::RangeInclusive;

use super::{
    ANY, Billboard, BlendMode, EMISSION, Filter, LIFE, POSITIVE, PostEffect, SIGNED, Stop, declare_settings,
    post::CHAIN,
};
use crate::{Color, Shader, Texture, limits};

const LENGTH: RangeInclusive<f64> = 0.0..=limits::TRAIL_LENGTH as f64;

declare_settings! {
    /// How a trail's ribbon is shaped and painted.
    ///
    /// Width and colour each run either from head to tail (`width`, `width_curve`, `color`, `gradient`) or with the age
    /// of each point (`width_start`, `width_end`, `color_start`, `color_end`).
    ///
    /// ```
    /// use emberwake::{BlendMode, Color, TrailSettings};
    ///
    /// let flame = TrailSettings {
    ///     width: 20.0,
    ///     gradient: Some(vec![Color::WHITE.into(), Color::hex(0xff8800).into(), Color::hex(0xff0000).into()]),
    ///     blend_mode: BlendMode::Additive,
    ///     ..Default::default()
    /// };
    /// ```
    pub struct TrailSettings {
        /// The picture on the ribbon, with its left side at the head. The colour multiplies it.
        texture: Option<Texture> = None,
        /// Colours each pixel.
        shader: Option<Shader> = None,
        ;
        /// The most points in the ribbon, rounded down, and at least 2. A followed target gives up to one a tick.
        length as "length": f64 = 20.0, "points", LENGTH;
        /// How long a point lasts.
        lifetime as "lifetime": f64 = 500.0, "ms", LIFE;
        /// How far a point must be from the one before it. Lower gives rounder corners.
        min_distance as "minDistance": f64 = 4.0, "px", POSITIVE;
        /// Draws a curve through the points, in place of straight lines. It rounds off a fast or sparsely fed trail.
        smooth as "smooth": bool = false;
        /// How long it follows its target before it lets go and fades. `Infinity` (`null` in JSON) is for ever.
        duration as "duration": f64 = f64::INFINITY, "ms", ANY;

        /// The full width, where `widthCurve` is 1.
        width as "width": f64 = 10.0, "px", POSITIVE;
        /// Factors on the width, evenly spaced from head to tail. An empty list is the default.
        width_curve as "widthCurve": Vec<f64> = vec![1.0, 0.0], "", POSITIVE;
        /// The width of a new point, 10 if left out. With this or `widthEnd`, `width` and `widthCurve` are unused.
        width_start as "widthStart": Option<f64> = None, "px", POSITIVE;
        /// The width of a point as it dies, 0 if left out.
        width_end as "widthEnd": Option<f64> = None, "px", POSITIVE;
        /// Makes it a slash: the ribbon spans from the target, the hilt, to this offset from it, the tip, which turns
        /// with the target. `widthCurve` narrows it towards the tip.
        blade as "blade": [f64; 3] = [0.0; 3], "px", SIGNED;

        /// The colour, opaque at the head and clear at the tail. Its own alpha is ignored.
        color as "color": Color = Color::WHITE;
        /// Colours from head to tail, in place of `color`. Each is a colour, evenly spaced, or `{"pos", "color"}` with
        /// `pos` from 0 to 1. Points also fade as they age.
        gradient as "gradient": Option<Vec<Stop>> = None;
        /// The colour of a new point, white if left out. With this or `colorEnd`, `color` and `gradient` are unused.
        color_start as "colorStart": Option<Color> = None;
        /// The colour of a point as it dies, clear white if left out.
        color_end as "colorEnd": Option<Color> = None;
        /// Multiplies the colour. Its alpha is ignored.
        tint as "tint": Color = Color::WHITE;
        /// Multiplies the alpha.
        opacity as "opacity": f64 = 1.0, "", 0.0..=1.0;
        /// How the ribbon mixes with what lies behind it.
        blend_mode as "blendMode": BlendMode = BlendMode::Normal;
        /// Above 0, the picture repeats at this distance and stays where it was laid. At 0 it is stretched once.
        texture_length as "textureLength": f64 = 0.0, "px", POSITIVE;
        /// How fast the picture slides towards the tail.
        texture_scroll as "textureScroll": f64 = 0.0, "repeats/s", SIGNED;
        /// How the picture is read: smoothly (`"linear"`), in hard squares for pixel art (`"nearest"`), or from a smaller
        /// copy when it is drawn small (`"mipmap"`).
        filter as "filter": Filter = Filter::Linear;
        /// Multiplies the light given off. Above 1 it blooms on an HDR target, and burns towards white on any other.
        emission as "emission": f64 = 1.0, "", EMISSION;
        /// Fades a 3D trail out over this distance in front of a game's geometry, so that no hard line shows where they meet.
        softness as "softness": f64 = 0.0, "px", POSITIVE;
        /// Glow, blur, dissolve and distortion, applied in order to the ribbon as a whole.
        post_effects as "postEffects": Vec<PostEffect> = Vec::new(), "", CHAIN;

        /// Which way a 3D trail faces: at the camera (`"spherical"`), at it but upright (`"cylindrical"` or `true`), or
        /// along `ribbonNormal` (`false`).
        billboard as "billboard": Billboard = Billboard::Spherical;
        /// The facing of a 3D trail that is no billboard. The default, which zero also means, lays it on the ground.
        ribbon_normal as "ribbonNormal": [f64; 3] = [0.0, -1.0, 0.0], "", SIGNED;
        /// Whether a game's depth buffer can hide a 3D trail.
        depth_test as "depthTest": bool = true;
        /// A scene removes the trail once it is complete.
        auto_destroy_on_complete as "autoDestroyOnComplete": bool = false;
    }
}

impl TrailSettings {
    /// At birth and at death, if the width goes by age.
    pub(crate) fn end_widths(&self) -> Option<[f64; 2]> {
        self.width_start.or(self.width_end).map(|_| [self.width_start.unwrap_or(10.0), self.width_end.unwrap_or(0.0)])
    }

    /// The same for the colour.
    pub(crate) fn end_colors(&self) -> Option<[Color; 2]> {
        let ends = [self.color_start.unwrap_or(Color::WHITE), self.color_end.unwrap_or(Color([1.0, 1.0, 1.0, 0.0]))];
        self.color_start.or(self.color_end).map(|_| ends)
    }
}
