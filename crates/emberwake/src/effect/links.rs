//! How a layer names other things in its effect.

use crate::{
    Entries, ParticleEventKind,
    settings::{SHARE, declare_settings, nested::declare_nested},
};

declare_settings! {
    /// Has another layer burst wherever something happens to one of this layer's particles.
    ///
    /// That layer then starts in no other way. Its `totalParticles` is the size of each burst, and its `delay` counts
    /// from what happened.
    pub struct SubEmitter {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// The `name` of the emitter layer that bursts.
        layer as "layer": String = String::new();
        /// On a particle's `"birth"`, its `"death"`, or each `"hit"` on a collider.
        on as "on": ParticleEventKind = ParticleEventKind::Death;
        /// The share of those that set it off.
        chance as "chance": f64 = 1.0, "", SHARE;
        /// The new particles take the same draw among their `colors` as the old one did, or with none its colour.
        inherit_color as "inheritColor": bool = false;
    }
}
declare_nested!(SubEmitter);

declare_settings! {
    /// Which of an effect's parameters multiplies each thing about a layer.
    pub struct Controls {
        /// Keys of the file that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        ;
        /// A number, on how many particles are born.
        amount as "amount": Option<String> = None;
        /// A number, on their speed at launch.
        speed as "speed": Option<String> = None;
        /// A number, on the size of every sprite, or on a ribbon's width.
        size as "size": Option<String> = None;
        /// A number, on the opacity.
        opacity as "opacity": Option<String> = None;
        /// A colour, on the colour.
        tint as "tint": Option<String> = None;
    }
}
declare_nested!(Controls);
