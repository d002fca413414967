//! Forces and colliders, which have no closed form.

use std::ops::RangeInclusive;

use super::{POSITIVE, ReferenceSpace, SIGNED, declare_settings, nested::declare_kinds};
use crate::{Entries, limits};

const SIZE: RangeInclusive<f64> = 1e-3..=limits::MAGNITUDE;

declare_kinds! {
    /// One of an emitter's `forces`. An emitter that has any visits every particle on every tick.
    ///
    /// ```
    /// use emberwake::{Attractor, CurlNoise, EmitterSettings};
    ///
    /// let wisps = EmitterSettings {
    ///     forces: vec![
    ///         CurlNoise::default().into(),
    ///         Attractor { position: [0.0, -200.0, 0.0], ..Default::default() }.into(),
    ///     ],
    ///     drag: 2.0,
    ///     ..Default::default()
    /// };
    /// ```
    pub enum Force {
        /// Pulls towards a point.
        Attractor = "attractor",
        /// Pushes round an axis.
        Vortex = "vortex",
        /// Turbulence that swirls, and never bunches particles up.
        CurlNoise = "curlNoise",
    }
}

declare_settings! {
    /// A pull towards a point.
    pub struct Attractor {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// The point.
        position as "position": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// The acceleration within `radius`. A negative one repels.
        strength as "strength": f64 = 0.2, "px/tick²", SIGNED;
        /// Beyond this, the pull falls with the square of the distance.
        radius as "radius": f64 = 100.0, "px", SIZE;
        /// Whether it goes with the emitter (`"local"`) or is fixed in the `"world"`.
        space as "space": ReferenceSpace = ReferenceSpace::Local;
    }
}

declare_settings! {
    /// A push round an axis.
    pub struct Vortex {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// A point on the axis.
        position as "position": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// The axis's direction. The default turns clockwise on screen.
        axis as "axis": [f64; 3] = [0.0, 0.0, 1.0], "", SIGNED;
        /// The acceleration round the axis, at `radius`.
        strength as "strength": f64 = 0.2, "px/tick²", SIGNED;
        /// The acceleration towards the axis, at `radius`.
        pull as "pull": f64 = 0.0, "px/tick²", SIGNED;
        /// Both grow from nothing on the axis to their full strength here, and fall with the distance beyond.
        radius as "radius": f64 = 100.0, "px", SIZE;
        /// Whether it goes with the emitter (`"local"`) or is fixed in the `"world"`.
        space as "space": ReferenceSpace = ReferenceSpace::Local;
    }
}

declare_settings! {
    /// Turbulence. It keeps a flat emitter's particles in their plane.
    pub struct CurlNoise {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// Its typical acceleration. With `drag`, particles follow it as they would a current.
        strength as "strength": f64 = 0.1, "px/tick²", SIGNED;
        /// About how wide a swirl is.
        size as "size": f64 = 80.0, "px", SIZE;
        /// How often the pattern changes.
        pace as "pace": f64 = 0.3, "1/s", 0.0..=60.0;
    }
}

declare_kinds! {
    /// One of an emitter's `colliders`. They are solid: a particle that is inside one is put on its surface.
    pub enum Collider {
        /// All that lies behind a plane.
        Plane = "plane",
        /// A box.
        Cuboid = "box",
        /// A ball, or in 2D a disc.
        Sphere = "sphere",
    }
}

declare_settings! {
    /// A floor or a wall.
    pub struct Plane {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// A point on it.
        position as "position": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// The way that it faces. The default, which zero also means, is up.
        normal as "normal": [f64; 3] = [0.0, -1.0, 0.0], "", SIGNED;
        /// Whether it goes with the emitter (`"local"`) or is fixed in the `"world"`.
        space as "space": ReferenceSpace = ReferenceSpace::Local;
    }
}

declare_settings! {
    /// A solid box.
    pub struct Cuboid {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// Its middle.
        position as "position": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// Its width, height and depth. A depth of 0 is endless, for 2D.
        size as "size": [f64; 3] = [100.0, 100.0, 0.0], "px", POSITIVE;
        /// Its clockwise turn.
        rotation as "rotation": f64 = 0.0, "rad", SIGNED;
        /// Whether it goes with the emitter (`"local"`) or is fixed in the `"world"`.
        space as "space": ReferenceSpace = ReferenceSpace::Local;
    }
}

declare_settings! {
    /// A solid ball.
    pub struct Sphere {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// Its middle.
        position as "position": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// Its radius.
        radius as "radius": f64 = 50.0, "px", SIZE;
        /// Whether it goes with the emitter (`"local"`) or is fixed in the `"world"`.
        space as "space": ReferenceSpace = ReferenceSpace::Local;
    }
}
