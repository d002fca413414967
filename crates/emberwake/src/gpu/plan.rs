//! The passes and draws of one list, in no API's terms.

use std::ops::Range;

use super::Cuts;
use crate::{BlendFactor, Blending, render::Area};

/// What a plan must know of the game that it draws in.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Host {
    /// The target's alpha is 1 all over, or means nothing.
    pub is_opaque: bool,
    /// Its depth buffer is drawn already and can be read. This is where the picture's top-left corner lies in it.
    pub depth_corner: Option<[u32; 2]>,
    /// The longest side of a texture.
    pub largest_side: u32,
    /// The target has several samples in a pixel.
    pub is_multisampled: bool,
    /// It would rather [sift](super::Sort) tiny particles than draw them all.
    pub sifts: bool,
    /// The fewest layers that an array texture can have.
    pub fewest_layers: u32,
    /// The most [`words`](super::Sort::words) that it can sort in. With no compute shaders that is 0, and the CPU sorts.
    pub sorting_room: u32,
}

/// The least that WebGL 2 promises, with a target of which nothing is known.
impl Default for Host {
    fn default() -> Self {
        Self {
            is_opaque: false,
            depth_corner: None,
            largest_side: 2048,
            is_multisampled: true,
            sifts: false,
            fewest_layers: 1,
            sorting_room: 0,
        }
    }
}

/// First [`depth`](Self::depth), then the [`passes`](Self::passes), and then the [`main`](Self::main) draws in the
/// game's own pass.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Plan {
    /// The draw that fills the scene depth texture, if anything reads that. It is one `u32` a pixel, at the camera's size.
    pub depth: Option<usize>,
    /// How many pages the plates take. A page is one texture of each [`Surface`].
    pub pages: u32,
    /// Their least size, and the viewport of every pass.
    pub page_size: [u32; 2],
    /// Off screen, in order.
    pub passes: Vec<Pass>,
    /// The draws on the game's own target.
    pub main: Range<usize>,
    /// What all of those number.
    pub draws: Vec<Draw>,
    /// For drawing a few of the list's pieces by themselves.
    pub cuts: Cuts,
}

/// One of a page's textures. A plate has the same corner in each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Surface {
    /// Premultiplied colour: the plate as it is drawn, and after an even number of steps.
    Front,
    /// The same after an odd number.
    Back,
    /// Four `u16`s: the plate blurred down its columns.
    HalfBlurred,
    /// The same, blurred both ways.
    Blurred,
}

/// A render pass on one surface.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Pass {
    /// Which page.
    pub page: u32,
    /// Which of its textures.
    pub surface: Surface,
    /// Whether it starts clear. If not, it keeps what it holds.
    pub clears: bool,
    /// Which draws.
    pub draws: Range<usize>,
}

/// An indexed, instanced draw with [`quad_indices`](super::quad_indices).
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Draw {
    /// Its shaders and textures.
    pub program: Program,
    /// With none, it overwrites.
    pub blending: Option<Blending>,
    /// Whether the target's depth buffer can hide it.
    pub depth_tested: bool,
    /// The indices to draw.
    pub indices: Range<u32>,
    /// The instances to draw.
    pub instances: Range<u32>,
    /// It draws a solo that has a [`Sort`](super::Sort), so it needs the [solo's shader](super::Shortcuts::is_solo), and
    /// may take that sort's smaller count of instances.
    pub is_counted: bool,
    /// On a page: the part that it may touch, if that is not the whole.
    pub scissor: Option<Area>,
    /// Before it, this part of the picture is to be copied to the top-left corner of the backdrop texture.
    pub capture: Option<Area>,
}

/// What a draw runs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Program {
    /// [`drawing_shader`](super::drawing_shader), for the list's batch of this number.
    Batch(usize),
    /// Rectangles. The source is a page and one of its surfaces: `Front` and `Back` are bound with `Blurred`, and
    /// `HalfBlurred` with `Front`.
    Patch(Patch, Option<(u32, Surface)>),
}

/// A job done on a rectangle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Patch {
    /// From the game's depth buffer to distances.
    Depth,
    /// White, for [`WHITEN`] and [`UNWHITEN`].
    White,
    /// To `HalfBlurred`.
    BlurDown,
    /// To `Blurred`.
    BlurAcross,
    /// A [`Step`](crate::render::Step), from `Front` to `Back` or the other way.
    Step,
    /// A plate, as it is.
    Lay,
    /// A plate, in a mode that reads the backdrop. With no backdrop to be had, `Lay` draws it as `Normal`.
    Blend,
    /// The backdrop, rippled. With none to be had, leave it out.
    Haze,
}

impl Patch {
    /// Its fragment stage, for a target that holds linear light or one that does not.
    pub fn entry_point(self, linear: bool) -> &'static str {
        match self {
            Self::Depth => "fragment",
            Self::White => "white",
            Self::BlurDown => "blur_down",
            Self::BlurAcross => "blur_across",
            Self::Step if linear => "apply_step_linear",
            Self::Step => "apply_step",
            Self::Lay => "lay",
            Self::Blend if linear => "blend_linear",
            Self::Blend => "blend",
            Self::Haze => "haze",
        }
    }
}

/// Puts white behind a target that may be transparent, and leaves its alpha alone. On white, `Multiply`'s fixed-function
/// blend is exact.
pub const WHITEN: Blending = Blending {
    color: [BlendFactor::OneMinusBackdropAlpha, BlendFactor::One],
    alpha: [BlendFactor::Zero, BlendFactor::One],
    subtracts: false,
};
/// Takes away the white that still shows.
pub const UNWHITEN: Blending = Blending { subtracts: true, ..WHITEN };

/// A renderer frees pages, or other room to work in, that were not needed in this many frames. Any sooner, and each explosion would allocate.
pub const PATIENCE: u32 = 120;

/// The size to give a texture that is `held` and must hold what is `needed`. It has room to spare, so that a growing
/// explosion does not allocate in every frame.
pub fn roomy_size(held: [u32; 2], needed: [u32; 2], largest_side: u32) -> [u32; 2] {
    let roomy = |side: u32| (side.saturating_add(side / 8 + 127) & !127).min(largest_side).max(side);
    [0, 1].map(|axis| if needed[axis] > held[axis] { roomy(needed[axis]) } else { held[axis] })
}
