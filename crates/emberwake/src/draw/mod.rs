//! The draw list: all that a renderer knows of a frame.

mod batch;
mod placement;
mod sort;
mod sprites;
mod triangles;

pub use batch::Batch;
pub(crate) use batch::Contents;
pub(crate) use placement::{Placement, stretch};
use sort::Sorter;
pub use sprites::Sprite;
pub use triangles::Corner;

use crate::{
    BlendMode, Camera, Texture, Transform,
    camera::Lens,
    ribbon::{Dress, Joints, Strand, Tessellator},
    store::Page,
    time::Stamp,
};

/// What one camera sees in one frame, back to front. It borrows the emitters' particles, and copies none.
///
/// To allocate nothing in a steady frame, take it from [`DrawBuffers`] instead of making it anew.
#[derive(Debug)]
pub struct DrawList<'a> {
    camera: Camera,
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
    pub items: Vec<Item<'a>>,
    /// The first is the world's.
    pub placements: Vec<Placement>,
    /// For sorted batches: an item's place in its batch, above `PAGE_BITS` bits for a record's place in its page.
    pub order: Vec<u32>,
    pub joints: Joints,
    sorter: Sorter,
    tessellator: Tessellator,
    /// Where a scene sorts its nodes.
    pub ranks: Vec<(i32, u32, u32)>,
}

/// A page as it is to be drawn.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Item<'a> {
    pub page: &'a Page,
    pub now: Stamp,
    pub opacity: f32,
    pub placement: u32,
}

/// An emitter as it is to be drawn.
pub(crate) struct Cloud<'a> {
    pub pages: &'a [Page],
    pub now: Stamp,
    pub frame: Option<&'a Transform>,
    pub floating: bool,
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
        Self { camera: *camera, parts, home }
    }

    /// The camera that it was made for.
    pub fn camera(&self) -> &Camera {
        &self.camera
    }

    /// What to draw, in order.
    pub fn batches(&self) -> &[Batch<'a>] {
        &self.parts.batches
    }

    #[inline]
    pub(crate) fn add_ribbons<'s>(
        &mut self,
        strands: impl Iterator<Item = Strand<'s>>,
        dress: &Dress,
        texture: &'a Texture,
        blend_mode: BlendMode,
    ) {
        let Parts { tessellator, joints, batches, .. } = &mut self.parts;
        let first = joints.as_slice().len();
        strands.for_each(|strand| tessellator.add_joints(&strand, dress, &self.camera, joints));
        if joints.as_slice().len() > first {
            let (depth_tested, contents) = (
                dress.shape.is_3d && dress.shape.settings.depth_test,
                Contents::Ribbons(first..joints.as_slice().len()),
            );
            batch::add_batch(batches, Batch { texture, blend_mode, depth_tested, contents });
        }
    }

    pub(crate) fn add_cloud(&mut self, cloud: &Cloud<'a>) {
        if cloud.pages.is_empty() || cloud.opacity == 0.0 {
            return;
        }
        let (parts, camera) = (&mut self.parts, &self.camera);
        let mut placement = 0;
        if cloud.floating || cloud.frame.is_some() {
            let (view, lens) =
                if cloud.floating { (&Transform::IDENTITY, Lens::SCREEN) } else { (&camera.view, camera.lens) };
            placement = parts.placements.len();
            parts.placements.push(Placement::new(view, lens, cloud.frame.unwrap_or(&Transform::IDENTITY)));
        }

        let (first, size) = (parts.items.len(), camera.extent());
        for page in cloud.pages.iter().rev() {
            if parts.placements[placement].may_show(page.bounds(), page.style.radius, size) {
                parts.items.push(Item { page, now: cloud.now, opacity: cloud.opacity, placement: placement as u32 });
            }
        }
        let depth_tested = camera.is_perspective() && !cloud.floating;
        if parts.items.len() == first {
            parts.placements.truncate(parts.placements.len() - usize::from(placement > 0));
        } else if cloud.sorted {
            parts.batch_sorted(first, cloud.blend_mode, depth_tested);
        } else {
            parts.batch_in_turn(first, cloud.blend_mode, depth_tested);
        }
    }
}

impl Drop for DrawList<'_> {
    fn drop(&mut self) {
        if let Some(home) = self.home.take() {
            let Parts { batches, items, placements, order, mut joints, sorter, tessellator, ranks } =
                std::mem::take(&mut self.parts);
            let (batches, items, placements, order) =
                (emptied(batches), emptied(items), emptied(placements), emptied(order));
            joints.clear();
            home.0 = Parts { batches, items, placements, order, joints, sorter, tessellator, ranks };
        }
    }
}

/// The same memory, free of the old items' lifetime: `collect` works in place when the layouts match.
fn emptied<Old, New>(mut old: Vec<Old>) -> Vec<New> {
    old.clear();
    old.into_iter().filter_map(|_| None).collect()
}
