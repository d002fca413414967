//! Every setting of an emitter. Keys, units and defaults are melonJS's, so its effects carry over.

use std::{f64::consts::FRAC_PI_2, ops::RangeInclusive};

use super::{
    ANY, BlendMode, Burst, COUNT, Collider, CurveKey, Direction, EMISSION, Facing, Filter, Force, ITEMS, LIFE,
    POSITIVE, PostEffect, ReferenceSpace, SHARE, SIGNED, SpawnShape, Stop, declare_settings, post::CHAIN,
};
use crate::{Color, Shader, Texture, Time, Warning, limits};

const FACTOR: RangeInclusive<f64> = 0.0..=1000.0;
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
        /// The picture in which particles are born, for the shape `Picture`.
        shape_image: Option<Texture> = None,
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
        /// Births a second, exact and evenly spaced. It, `rateOverDistance` and `bursts` add up, and replace the batches.
        rate as "rate": f64 = 0.0, "1/s", 0.0..=1e8;
        /// Births for each pixel that the emitter travels, evenly spaced along its path.
        rate_over_distance as "rateOverDistance": f64 = 0.0, "1/px", POSITIVE;
        /// Bursts at set times in a stream. A stream that has only these ends after the last.
        bursts as "bursts": Vec<Burst> = Vec::new(), "", ITEMS;
        /// Above 0, the stream or the burst starts again this long after it began, until it is stopped.
        loop_period as "loop": f64 = 0.0, "ms", LIFE;
        /// A stream starts as if it had been running for this long.
        prewarm as "prewarm": f64 = 0.0, "ms", LIFE;
        /// Ticks skipped between steps. Above 0, particles hold still between steps, as in stop motion.
        frames_to_skip as "framesToSkip": f64 = 0.0, "ticks", POSITIVE;

        /// The width of the area in which particles are born, centred on the emitter.
        width as "width": f64 = 1.0, "px", POSITIVE;
        /// The height of that area.
        height as "height": f64 = 1.0, "px", POSITIVE;
        /// The depth of that area, which makes it a box.
        depth as "depth": f64 = 0.0, "px", POSITIVE;
        /// The area's shape: `"box"`, `"circle"`, `"ring"`, `"line"`, `"boxEdge"`, `"sphere"`, `"cone"`, `"polyline"` or
        /// `"picture"`.
        shape as "shape": SpawnShape = SpawnShape::Box;
        /// The share of a circle's, a ring's or a sphere's radius that is empty.
        hollow as "hollow": f64 = 0.0, "", SHARE;
        /// The corners of a polyline, each `[x, y]` or `[x, y, z]`.
        points as "points": Option<Vec<[f64; 3]>> = None, "px", SIGNED;

        /// Particles leave as they are `"aimed"`, out from the shape (`"radial"`) or along it (`"tangential"`). The last
        /// two leave `angle` and `elevation` unused, and the variations and spreads scatter about them.
        direction as "direction": Direction = Direction::Aimed;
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
        /// The share of the emitter's own velocity that a particle takes with it, outside local space. In a sub-emitter,
        /// the share of its parent particle's.
        inherit_velocity as "inheritVelocity": f64 = 0.0, "", -1000.0..=1000.0;
        /// Outside local space, turns each launch and each sprite with the emitter.
        inherit_rotation as "inheritRotation": bool = false;

        /// Acceleration to the right.
        wind as "wind": f64 = 0.0, "px/tick²", SIGNED;
        /// Acceleration downwards.
        gravity as "gravity": f64 = 0.0, "px/tick²", SIGNED;
        /// Air resistance: each second multiplies the velocity by e^−drag.
        drag as "drag": f64 = 0.0, "1/s", POSITIVE;
        /// Acceleration along x, y and z, on top of `wind` and `gravity`.
        acceleration as "acceleration": [f64; 3] = [0.0; 3], "px/tick²", SIGNED;
        /// How fast particles circle the emitter as they fly.
        orbit as "orbit": f64 = 0.0, "rad/s", -1000.0..=1000.0;
        /// The axis of that. The default turns clockwise on screen, and `[0, -1, 0]` is a whirlwind's.
        orbit_axis as "orbitAxis": [f64; 3] = [0.0, 0.0, 1.0], "", SIGNED;
        /// Attractors, vortices and curl noise.
        forces as "forces": Vec<Force> = Vec::new(), "", ITEMS;
        /// Planes, boxes and spheres that particles cannot pass through.
        colliders as "colliders": Vec<Collider> = Vec::new(), "", ITEMS;
        /// In an effect or a scene, particles also collide with whatever the game passes to `update_colliding`.
        collide_with_world as "collideWithWorld": bool = false;
        /// The share of its speed towards a surface with which a particle comes off it.
        bounce as "bounce": f64 = 0.5, "", SHARE;
        /// The share of its speed along a surface that it loses at each hit, and on each tick that it lies there.
        friction as "friction": f64 = 0.1, "", SHARE;
        /// A particle dies where it first hits something.
        die_on_hit as "dieOnHit": bool = false;
        /// How far a particle's middle keeps from a collider.
        collision_radius as "collisionRadius": f64 = 0.0, "px", POSITIVE;
        /// Tells the game of each death and each hit, with its place.
        report_events as "reportEvents": bool = false;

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
        /// The least rotation of a sprite, clockwise.
        min_rotation as "minRotation": f64 = 0.0, "rad", SIGNED;
        /// The greatest rotation of a sprite.
        max_rotation as "maxRotation": f64 = 0.0, "rad", SIGNED;
        /// Points each sprite's right side along its velocity, in place of the rotations.
        follow_trajectory as "followTrajectory": bool = false;
        /// The least spin of a sprite, clockwise.
        min_spin as "minSpin": f64 = 0.0, "rad/s", -1000.0..=1000.0;
        /// The greatest spin of a sprite.
        max_spin as "maxSpin": f64 = 0.0, "rad/s", -1000.0..=1000.0;
        /// Lengthens each sprite by the distance that it travels in this time, and points it along its velocity.
        stretch as "stretch": f64 = 0.0, "ms", 0.0..=10_000.0;
        /// The point of a sprite that lies on the particle, and about which it turns: `[0, 0]` is its top-left corner.
        pivot as "pivot": [f64; 2] = [0.5; 2], "", -100.0..=100.0;
        /// In 3D, a sprite faces the `"camera"`, stands `"upright"`, lies `"flat"`, or lies along its `"velocity"`.
        facing as "facing": Facing = Facing::Camera;

        /// Opacity from birth to death, in place of the even fade.
        opacity_curve as "opacityCurve": Option<Vec<CurveKey>> = None, "", SHARE;
        /// A factor on the start scale from birth to death. With any of the size curves, the end scales are unused.
        size_curve as "sizeCurve": Option<Vec<CurveKey>> = None, "", FACTOR;
        /// A further factor on the width alone.
        size_x_curve as "sizeXCurve": Option<Vec<CurveKey>> = None, "", -1000.0..=1000.0;
        /// A further factor on the height alone.
        size_y_curve as "sizeYCurve": Option<Vec<CurveKey>> = None, "", -1000.0..=1000.0;
        /// A factor on the spin from birth to death.
        spin_curve as "spinCurve": Option<Vec<CurveKey>> = None, "", -1000.0..=1000.0;
        /// A factor on how fast a particle moves along its path, from birth to death. At 0 it hangs still.
        speed_curve as "speedCurve": Option<Vec<CurveKey>> = None, "", FACTOR;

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
        /// Above 0, the frames play at this rate, and not once over the life.
        frame_rate as "frameRate": f64 = 0.0, "1/s", FACTOR;
        /// Whether frames that play at a set rate start again. If not, the last one holds.
        loop_frames as "loopFrames": bool = true;
        /// Each particle starts at one of the frames, chosen at birth.
        random_start as "randomStart": bool = false;
        /// Fades each frame into the next.
        blend_frames as "blendFrames": bool = false;
        /// Multiplies the image's colour. Its alpha is ignored.
        tint as "tint": Color = Color::WHITE;
        /// Tints from birth to death, evenly spaced and mixed in 32 steps. They replace `tint`.
        tint_over_life as "tintOverLife": Option<Vec<Color>> = None;
        /// Colours from birth to death, mixed smoothly, each evenly spaced or `{"pos", "color"}`. They multiply the tint,
        /// and their alpha the opacity.
        gradient as "gradient": Option<Vec<Stop>> = None;
        /// Each particle draws one of these at birth, which multiplies its colour and opacity for life.
        colors as "colors": Option<Vec<Color>> = None;
        /// It draws from anywhere between them, which makes a range of a palette.
        mix_colors as "mixColors": bool = false;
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
        let is_tilted = |[x, y, _]: [f64; 3]| [x, y] != [0.0; 2];
        let forces_leave = self.forces.iter().any(|force| match force {
            Force::Attractor(attractor) => attractor.position[2] != 0.0,
            Force::Vortex(vortex) => is_tilted(vortex.axis),
            Force::CurlNoise(_) => false,
        });
        let has_deep_points =
            self.shape == SpawnShape::Polyline && self.points.iter().flatten().any(|point| point[2] != 0.0);
        [self.depth, self.elevation, self.elevation_variation, self.max_spread.max(0.0), self.acceleration[2]]
            != [0.0; 5]
            || self.shape == SpawnShape::Sphere
            || self.facing != Facing::Camera
            || (self.orbit != 0.0 && is_tilted(self.orbit_axis))
            || forces_leave
            || has_deep_points
    }

    /// Whether a stream launches batches, which it does unless it has a rate or bursts.
    pub fn has_batches(&self) -> bool {
        self.rate == 0.0 && self.rate_over_distance == 0.0 && self.bursts.is_empty()
    }

    /// The ticks from one start of a loop to the next: `loop`, rounded up to whole steps. It is 0 with no loop.
    pub fn ticks_per_loop(&self) -> u64 {
        self.whole_steps(self.loop_period)
    }

    pub(crate) fn whole_steps(&self, millis: f64) -> u64 {
        Time::from_millis(millis).ticks_rounded_up().next_multiple_of(self.ticks_per_step())
    }

    /// Whether each particle is launched anew on every tick.
    pub(crate) fn has_physics(&self) -> bool {
        !self.forces.is_empty() || !self.colliders.is_empty()
    }

    /// The ticks from one batch of a stream to the next: `frequency`, rounded up to whole steps.
    pub fn ticks_per_batch(&self) -> u64 {
        self.whole_steps(self.frequency.max(1.0))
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
            ("Spin", &mut self.min_spin, self.max_spin),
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
