//! Post effects: what is done to an emitter or a trail as a whole, once it has been drawn.

use std::ops::RangeInclusive;

use super::{LIFE, SIGNED, declare_settings, nested::declare_kinds};
use crate::{Color, Entries, limits};

/// How many an emitter or a trail may have.
pub(super) const CHAIN: RangeInclusive<f64> = 0.0..=limits::POST_EFFECTS as f64;
const REACH: RangeInclusive<f64> = 0.0..=limits::POST_EFFECT_REACH as f64;
const GRAIN: RangeInclusive<f64> = 1.0..=limits::MAGNITUDE;

declare_kinds! {
    /// One link in the chain `post_effects`. Its lengths grow and shrink with the emitter and the camera.
    ///
    /// ```
    /// use emberwake::{Blur, Color, EmitterSettings, Glow};
    ///
    /// let haloed = EmitterSettings {
    ///     post_effects: vec![
    ///         Blur { radius: 2.0, ..Default::default() }.into(),
    ///         Glow { color: Some(Color::hex(0x40a0ff)), ..Default::default() }.into(),
    ///     ],
    ///     ..Default::default()
    /// };
    /// ```
    pub enum PostEffect {
        /// A halo behind it.
        Glow = "glow",
        /// Out of focus.
        Blur = "blur",
        /// Eaten away in patches.
        Dissolve = "dissolve",
        /// Heat haze, which bends what lies behind it.
        Distortion = "distortion",
    }
}

declare_settings! {
    /// A blurred copy behind an emitter or a trail.
    pub struct Glow {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// How far the halo reaches.
        radius as "radius": f64 = 16.0, "px", REACH;
        /// Multiplies the halo, by up to 64. Small sparks need more than a broad flame.
        strength as "strength": f64 = 2.0, "", 0.0..=64.0;
        /// The halo's colour. Left out, it takes the colours of what casts it.
        color as "color": Option<Color> = None;
    }
}

declare_settings! {
    /// A Gaussian blur.
    pub struct Blur {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// How far a pixel is spread: three standard deviations.
        radius as "radius": f64 = 8.0, "px", REACH;
    }
}

declare_settings! {
    /// Holes in the pattern of a noise, which may open over time.
    pub struct Dissolve {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// The share that is eaten away: 1 leaves nothing.
        amount as "amount": f64 = 0.5, "", 0.0..=1.0;
        /// When the holes start to open, from the emitter's or the trail's own start.
        delay as "delay": f64 = 0.0, "ms", LIFE;
        /// How long they take to reach `amount`.
        duration as "duration": f64 = 0.0, "ms", LIFE;
        /// About how far apart the holes are.
        size as "size": f64 = 16.0, "px", GRAIN;
        /// The colour of a burning rim round each hole. Left out, there is none.
        edge_color as "edgeColor": Option<Color> = None;
        /// The width of that rim, as a share of the whole pattern.
        edge_width as "edgeWidth": f64 = 0.15, "", 0.0..=1.0;
    }
}

declare_settings! {
    /// Ripples in what lies behind an emitter or a trail, strongest where that is opaque. It acts last in a chain.
    pub struct Distortion {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// The farthest that the backdrop is moved.
        strength as "strength": f64 = 8.0, "px", REACH;
        /// About how far apart the ripples are.
        size as "size": f64 = 20.0, "px", GRAIN;
        /// How fast they rise.
        speed as "speed": f64 = 1.0, "px/tick", SIGNED;
        /// How much of the emitter or trail itself shows. At 0 there is only haze.
        opacity as "opacity": f64 = 1.0, "", 0.0..=1.0;
    }
}
