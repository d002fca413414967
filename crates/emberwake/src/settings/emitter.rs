//! Every setting of an emitter. Keys, units and defaults are melonJS's, so its effects carry over.

use std::{f64::consts::FRAC_PI_2, ops::RangeInclusive};

use super::{
    ANY, BlendMode, EMISSION, Filter, LIFE, POSITIVE, PostEffect, ReferenceSpace, SIGNED, declare_settings, post::CHAIN,
};
use crate::{Color, Shader, Texture, Time, Warning, limits};

const COUNT: RangeInclusive<f64> = 0.0..=limits::PARTICLES as f64;
const CELL_SIDE: RangeInclusive<f64> = 1.0..=limits::PICTURE_SIDE as f64;

declare_settings! {
    /// What an emitter launches, and how often.
    ///
    /// A tick is 1/60 s. A variation reaches to both sides of its value. Each particle draws its own number between a
    /// minimum and a maximum; a minimum above its maximum is lowered to it.
    ///
    /// ```
    /// use emberwake::{BlendMode, Color, EmitterSettings, Texture};
    ///
    /// let flame = EmitterSettings {
    ///     image: Texture::built_in("glow"),
    ///     tint_over_life: Some(vec![Color::hex(0xffe9a0), Color::hex(0xd03a08)]),
    ///     blend_mode: BlendMode::Additive,
    ///     min_life: 400.0,
    ///     max_life: 900.0,
    ///     ..Default::default()
    /// };
    /// ```
    pub struct EmitterSettings {
        /// The picture, drawn at its size in pixels times the scale. Without one, particles are white squares.
        image: Option<Texture> = None,
        /// Colours each pixel. Like the blend mode, the filter and the post effects, it reaches live particles.
        shader: Option<Shader> = None,
        ;
        /// How many particles a burst launches, and the most that a stream lets live at once.
        total_particles as "totalParticles": u32 = 50, "", COUNT;
        /// How many particles each batch of a stream launches.
        max_particles as "maxParticles": u32 = 10, "", 0.0..=u32::MAX as f64;
        /// The time between a stream's batches, rounded up to whole steps.
        frequency as "frequency": f64 = 100.0, "ms", ANY;
        /// How long a stream runs. `Infinity` (`null` in JSON) never ends; 0 ends at once.
        duration as "duration": f64 = f64::INFINITY, "ms", ANY;
        /// Ticks skipped between steps. Above 0, particles hold still between steps, as in stop motion.
        frames_to_skip as "framesToSkip": f64 = 0.0, "ticks", POSITIVE;

        /// The width of the area in which particles are born, centred on the emitter.
        width as "width": f64 = 1.0, "px", POSITIVE;
        /// The height of that area.
        height as "height": f64 = 1.0, "px", POSITIVE;
        /// The depth of that area, which makes it a box.
        depth as "depth": f64 = 0.0, "px", POSITIVE;

        /// The direction of launch, anticlockwise on screen: 0 is right and π/2 is up.
        angle as "angle": f64 = FRAC_PI_2, "rad", SIGNED;
        /// How far the direction strays to either side. π is a full circle.
        angle_variation as "angleVariation": f64 = 0.0, "rad", SIGNED;
        /// How far the launch is lifted out of the xy plane, towards +z.
        elevation as "elevation": f64 = 0.0, "rad", SIGNED;
        /// How far the elevation strays to either side, evenly by solid angle.
        elevation_variation as "elevationVariation": f64 = 0.0, "rad", SIGNED;
        /// The least angle off the axis of launch. Equal to `maxSpread`, it makes a ring.
        min_spread as "minSpread": f64 = 0.0, "rad", SIGNED;
        /// Above 0, `angle` and `elevation` give an axis, their variations are unused, and this is the greatest angle
        /// off that axis. π makes a sphere.
        max_spread as "maxSpread": f64 = 0.0, "rad", SIGNED;
        /// The speed at launch. A negative speed flies backwards.
        speed as "speed": f64 = 2.0, "px/tick", SIGNED;
        /// How far the speed strays to either side.
        speed_variation as "speedVariation": f64 = 1.0, "px/tick", SIGNED;

        /// Acceleration to the right.
        wind as "wind": f64 = 0.0, "px/tick²", SIGNED;
        /// Acceleration downwards.
        gravity as "gravity": f64 = 0.0, "px/tick²", SIGNED;
        /// Air resistance: each second multiplies the velocity by e^−drag. melonJS does not have it.
        drag as "drag": f64 = 0.0, "1/s", POSITIVE;

        /// The shortest life. A particle fades from opaque to clear over its life.
        min_life as "minLife": f64 = 1000.0, "ms", LIFE;
        /// The longest life.
        max_life as "maxLife": f64 = 3000.0, "ms", LIFE;
        /// The least scale at birth.
        min_start_scale as "minStartScale": f64 = 1.0, "", SIGNED;
        /// The greatest scale at birth.
        max_start_scale as "maxStartScale": f64 = 1.0, "", SIGNED;
        /// The least scale at which shrinking or growing stops.
        min_end_scale as "minEndScale": f64 = 0.0, "", SIGNED;
        /// The greatest scale at which shrinking or growing stops.
        max_end_scale as "maxEndScale": f64 = 0.0, "", SIGNED;
        /// The least rotation of a sprite, clockwise. It is fixed for life.
        min_rotation as "minRotation": f64 = 0.0, "rad", SIGNED;
        /// The greatest rotation of a sprite.
        max_rotation as "maxRotation": f64 = 0.0, "rad", SIGNED;
        /// Points each sprite's right side along its velocity, in place of the rotations.
        follow_trajectory as "followTrajectory": bool = false;

        /// The side of the square that is drawn when there is no image.
        texture_size as "textureSize": f64 = 8.0, "px", POSITIVE;
        /// The width of a sprite sheet's cells. Left out, it is the image's.
        frame_width as "framewidth": Option<u32> = None, "px", CELL_SIDE;
        /// The height of a sprite sheet's cells. Left out, it is the image's.
        frame_height as "frameheight": Option<u32> = None, "px", CELL_SIDE;
        /// The cells that a particle plays over its life, numbered from 0 along each row. Left out, it plays them all.
        frames as "frames": Option<Vec<u32>> = None, "", 0.0..=u32::MAX as f64;
        /// Each particle keeps one of the frames, chosen at birth.
        random_frame as "randomFrame": bool = false;
        /// Multiplies the image's colour. Its alpha is ignored.
        tint as "tint": Color = Color::WHITE;
        /// Tints from birth to death, evenly spaced and mixed in 32 steps. They replace `tint`.
        tint_over_life as "tintOverLife": Option<Vec<Color>> = None;
        /// How particles mix with what lies behind them.
        blend_mode as "blendMode": BlendMode = BlendMode::Normal;
        /// Blends additively for as long as `blendMode` is `"normal"`.
        texture_additive as "textureAdditive": bool = false;
        /// How the picture is read: smoothly (`"linear"`), in hard squares for pixel art (`"nearest"`), or from a smaller
        /// copy when it is drawn small (`"mipmap"`).
        filter as "filter": Filter = Filter::Linear;
        /// Multiplies the light given off. Above 1 it blooms on an HDR target, and burns towards white on any other.
        emission as "emission": f64 = 1.0, "", EMISSION;
        /// Fades 3D particles out over this distance in front of a game's geometry, so that no hard line shows where they meet.
        softness as "softness": f64 = 0.0, "px", POSITIVE;
        /// Glow, blur, dissolve and distortion, applied in order to the cloud as a whole.
        post_effects as "postEffects": Vec<PostEffect> = Vec::new(), "", CHAIN;

        /// Whether particles move with the emitter (`"local"`) or stay behind (`"world"`).
        reference_space as "referenceSpace": ReferenceSpace = ReferenceSpace::Local;
        /// Ignores the camera: positions are pixels from the picture's top-left corner.
        floating as "floating": bool = false;
        /// A scene removes the emitter once it is complete.
        auto_destroy_on_complete as "autoDestroyOnComplete": bool = false;
        /// Has no effect: a cloud is drawn whenever any of it may be in view.
        only_in_viewport as "onlyInViewport": bool = true;
        /// Has no effect: bounds always hold the whole cloud.
        accurate_bounds as "accurateBounds": bool = false;
    }
}

impl EmitterSettings {
    /// Whether particles leave the emitter's plane, so that a perspective camera suits them.
    pub fn is_3d(&self) -> bool {
        self.depth != 0.0 || self.elevation != 0.0 || self.elevation_variation != 0.0 || self.max_spread > 0.0
    }

    /// The ticks from one batch of a stream to the next: `frequency`, rounded up to whole steps.
    pub fn ticks_per_batch(&self) -> u64 {
        Time::from_millis(self.frequency.max(1.0)).ticks_rounded_up().next_multiple_of(self.ticks_per_step())
    }

    pub(crate) fn ticks_per_step(&self) -> u64 {
        u64::from(self.frames_to_skip as u32) + 1
    }

    /// Lowers each minimum that exceeds its maximum, and says so.
    pub(crate) fn lower_minimums(&mut self) -> Vec<Warning> {
        // With no spread, a negative one is no more crossed than 0 is.
        let widest = self.max_spread.max(0.0);
        let pairs = [
            ("Life", &mut self.min_life, self.max_life),
            ("StartScale", &mut self.min_start_scale, self.max_start_scale),
            ("EndScale", &mut self.min_end_scale, self.max_end_scale),
            ("Rotation", &mut self.min_rotation, self.max_rotation),
            ("Spread", &mut self.min_spread, widest),
        ];
        let crossed = pairs.into_iter().filter(|(_, min, max)| **min > *max);
        let lowered = crossed.map(|(name, min, max)| {
            let message = format!("{min} is above max{name}, so it is lowered to {max}; set both");
            *min = max;
            Warning::new(format!("min{name}"), message)
        });
        lowered.collect()
    }

    pub(crate) fn effective_blend_mode(&self) -> BlendMode {
        if self.texture_additive && self.blend_mode == BlendMode::Normal {
            BlendMode::Additive
        } else {
            self.blend_mode
        }
    }
}
