//! The draw list: all that a renderer knows of a frame.

mod area;
mod batch;
mod cards;
mod late_orders;
mod mesh;
mod placement;
mod plate;
mod sort;
mod sprites;
mod steps;
mod strip;
mod triangles;

pub use area::Area;
pub(crate) use batch::Contents;
use batch::Material;
pub use batch::{Batch, MOST_SOLOS};
use late_orders::LateOrders;
pub use mesh::{Mesh, MeshVertex};
pub(crate) use placement::{Placement, stretch};
pub(crate) use plate::Subject;
pub use plate::{Plate, Stage};
pub use sprites::Sprite;
pub use steps::{Haze, Kernel, Noise, Step};
pub(crate) use strip::Strip;
pub use triangles::{Corner, Triangle};

use crate::{
    BlendMode, Camera, Color, EmitterSettings, Multipliers, Shader, Time, Transform,
    camera::Lens,
    particle::Moment,
    ribbon::{Joints, Sight, Tessellator},
    store::Page,
};

/// The two triangles between two pairs of vertices.
pub(crate) const QUAD_CORNERS: [u16; 6] = [0, 1, 2, 2, 1, 3];

/// What one camera sees in one frame, back to front. It borrows the emitters' particles, and copies none.
///
/// To allocate nothing in a steady frame, take it from [`DrawBuffers`] instead of making it anew.
#[derive(Debug)]
pub struct DrawList<'a> {
    sight: Sight,
    pub(crate) parts: Parts<'a>,
    home: Option<&'a mut DrawBuffers>,
}

/// The memory of a [`DrawList`], kept from one frame to the next.
///
/// ```
/// use emberwake::{Camera, DrawBuffers, Emitter};
///
/// let mut emitter = Emitter::new(Default::default())?;
/// emitter.stream();
/// let mut buffers = DrawBuffers::default();
/// for _frame in 0..60 {
///     emitter.update(1.0 / 60.0);
///     let mut list = buffers.list(&Camera::flat([640, 360]));
///     emitter.draw(&mut list);
///     // Hand the list to a renderer here.
/// }
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct DrawBuffers(Parts<'static>);

#[derive(Debug, Default)]
pub(crate) struct Parts<'a> {
    pub batches: Vec<Batch<'a>>,
    /// No batch before this one takes in more, since a plate starts or ends here.
    first_open: usize,
    plates: Vec<Plate<'a>>,
    /// Plates from this one on take in their like.
    shared_from: Option<usize>,
    /// After which distortion repeats, or zero.
    period: Time,
    pub items: Vec<Item<'a>>,
    /// How many of the batches are solos.
    solos: usize,
    pub strips: Vec<Strip<'a>>,
    /// The first is the world's.
    pub placements: Vec<Placement>,
    /// For sorted batches: an item's place in its batch, above `PAGE_BITS` bits for a record's place in its page.
    pub order: Vec<u32>,
    pub joints: Joints,
    /// At each cut: how many batches there were, and where the contents of the last ended.
    pub cuts: Vec<(usize, usize)>,
    late_orders: LateOrders,
    tessellator: Tessellator,
    /// Where a scene sorts its nodes.
    pub ranks: Vec<(i32, u32, u64, usize)>,
}

/// A page as it is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub page: &'a Page,
    pub moment: Moment,
    pub opacity: f32,
    pub tint: PackedTint,
    pub placement: u32,
    pub shader: Option<&'a Shader>,
}

/// Red, green and blue in 10 bits each, red lowest.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct PackedTint(pub u32);

impl PackedTint {
    pub const WHITE: Self = Self((1 << 30) - 1);

    fn new(Color([red, green, blue, _]): Color) -> Self {
        Self([blue, green, red].into_iter().fold(0, |bits, channel| bits << 10 | (channel * 1023.0 + 0.5) as u32))
    }
}

impl Item<'_> {
    #[inline(always)]
    fn tinted(&self, color: [f32; 3]) -> [f32; 3] {
        if self.tint == PackedTint::WHITE {
            return color;
        }
        [0, 1, 2].map(|channel| color[channel] * (self.tint.0 >> (10 * channel) & 1023) as f32 / 1023.0)
    }
}

/// An emitter as it is to be drawn.
pub(crate) struct Cloud<'a> {
    pub pages: &'a [Page],
    pub moment: Moment,
    pub multipliers: Option<&'a Multipliers>,
    pub frame: Option<&'a Transform>,
    pub settings: &'a EmitterSettings,
    pub subject: Option<Subject<'a>>,
    pub opacity: f32,
    pub blend_mode: BlendMode,
    pub sorted: bool,
}

impl DrawBuffers {
    /// An empty list for `camera`. Dropping it gives the memory back.
    pub fn list(&mut self, camera: &Camera) -> DrawList<'_> {
        DrawList::from_parts(camera, std::mem::take(&mut self.0), Some(self))
    }
}

impl<'a> DrawList<'a> {
    /// An empty list for `camera`.
    pub fn new(camera: &Camera) -> Self {
        Self::from_parts(camera, Parts::default(), None)
    }

    fn from_parts(camera: &Camera, mut parts: Parts<'a>, home: Option<&'a mut DrawBuffers>) -> Self {
        parts.placements.push(Placement::new(&camera.view, camera.lens, &Transform::IDENTITY));
        Self { sight: Sight::of(camera), parts, home }
    }

    /// The camera that it was made for.
    #[inline]
    pub fn camera(&self) -> &Camera {
        &self.sight.camera
    }

    /// What to draw, in order.
    pub fn batches(&self) -> &[Batch<'a>] {
        &self.parts.batches
    }

    /// A batch's ranges mean nothing in any list but its own.
    #[inline]
    fn owns(&self, batch: &Batch) -> bool {
        self.parts.batches.as_ptr_range().contains(&std::ptr::from_ref(batch).cast())
    }

    /// Ends a piece of the list, and returns its number. A GPU renderer can draw any run of pieces by itself, so a game
    /// can sort effects among its own things, while neighbours that nothing comes between still share a draw call.
    #[inline]
    pub fn cut(&mut self) -> usize {
        let parts = &mut self.parts;
        let end = parts.batches.last().map_or(0, |batch| match &batch.contents {
            Contents::InTurn(items) | Contents::Unsorted(items) => items.end,
            Contents::Sorted { order, .. } => order.end,
            Contents::Ribbons(strips) => parts.joints_of(strips).end,
        });
        parts.cuts.push((parts.batches.len(), end));
        parts.shared_from = parts.shared_from.map(|_| parts.plates.len());
        parts.cuts.len() - 1
    }

    #[inline]
    pub(crate) fn add_cloud(&mut self, cloud: Cloud<'a>) {
        if cloud.pages.is_empty() || cloud.opacity == 0.0 {
            return;
        }
        let (settings, camera, mut placement) = (cloud.settings, &self.sight.camera, 0);
        let (zoom, tint) = cloud.multipliers.map_or((1.0, PackedTint::WHITE), |it| (it.size, PackedTint::new(it.tint)));
        if settings.floating || cloud.frame.is_some() || zoom != 1.0 {
            let (view, lens) =
                if settings.floating { (&Transform::IDENTITY, Lens::SCREEN) } else { (&camera.view, camera.lens) };
            placement = self.parts.placements.len();
            self.parts
                .placements
                .push(Placement::new(view, lens, cloud.frame.unwrap_or(&Transform::IDENTITY)).magnified(zoom));
        }
        let (size, shader) = (camera.extent(), settings.shader.as_ref());
        let depth_tested = camera.has_depth() && !settings.floating;
        let draft = cloud.subject.map(|subject| self.start_plate(subject, &{ self.parts.placements[placement] }));

        let (parts, spread) = (&mut self.parts, draft.as_ref().map_or(0.0, |draft| draft.spread as f32));
        let (first, moment, opacity) = (parts.items.len(), cloud.moment, cloud.opacity);
        for page in cloud.pages.iter().rev() {
            if parts.placements[placement].may_show(page.bounds(), page.style.radius, size, spread) {
                parts.items.push(Item { page, moment, opacity, tint, placement: placement as u32, shader });
            }
        }
        let material = Material { blend_mode: cloud.blend_mode, filter: settings.filter, depth_tested, shader };
        if parts.items.len() == first {
            parts.placements.truncate(parts.placements.len() - usize::from(placement > 0));
        } else {
            parts.batch_items(first, material, cloud.sorted);
        }
        draft.into_iter().for_each(|draft| self.finish_plate(draft));
    }
}

impl Drop for DrawList<'_> {
    fn drop(&mut self) {
        if let Some(home) = self.home.take() {
            let mut parts = std::mem::take(&mut self.parts);
            parts.joints.clear();
            parts.late_orders.clear();
            home.0 = Parts {
                batches: emptied(parts.batches),
                first_open: 0,
                plates: emptied(parts.plates),
                shared_from: None,
                period: Time::ZERO,
                items: emptied(parts.items),
                solos: 0,
                strips: emptied(parts.strips),
                placements: emptied(parts.placements),
                order: emptied(parts.order),
                joints: parts.joints,
                cuts: emptied(parts.cuts),
                late_orders: parts.late_orders,
                tessellator: parts.tessellator,
                ranks: parts.ranks,
            };
        }
    }
}

/// The same memory, free of the old items' lifetime: `collect` works in place when the layouts match.
fn emptied<Old, New>(mut old: Vec<Old>) -> Vec<New> {
    old.clear();
    old.into_iter().filter_map(|_| None).collect()
}
