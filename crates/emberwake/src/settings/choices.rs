//! The settings that are one of a few names.

use super::declare_choice;

declare_choice! {
    /// How a particle's colour meets what is already drawn.
    pub enum BlendMode {
        /// Covers it.
        #[default]
        Normal = "normal",
        /// Adds light to it.
        Additive = "additive" | "add" | "lighter",
        /// Lightens it, nearing white more gently than additive does.
        Screen = "screen",
    }
}

impl BlendMode {
    /// Whether two particles give another picture when they swap places. Only then is sorting worth its cost.
    #[inline]
    pub fn depends_on_order(self) -> bool {
        self == Self::Normal
    }
}

declare_choice! {
    /// The frame that particles live in. For any other, see [`Emitter::attach_frame`](crate::Emitter::attach_frame).
    pub enum ReferenceSpace {
        /// The emitter's: moving, turning or scaling it carries the whole cloud, as with a torch's flame.
        #[default]
        Local = "local",
        /// The world's: particles stay behind when the emitter moves, as exhaust does.
        World = "world",
    }
}

declare_choice! {
    /// How a layer of an effect starts.
    pub enum Mode {
        /// In batches, until its `duration` is over or it is stopped.
        #[default]
        Stream = "stream",
        /// All at once.
        Burst = "burst",
    }
}
