//! The draw list: all that a renderer knows of a frame.

mod placement;
mod sort;
mod sprites;

use std::ops::Range;

use glam::Vec2;
pub(crate) use placement::{Placement, stretch};
use sort::Sorter;
pub use sprites::Sprite;

use crate::{
    BlendMode, Camera, Texture, Transform,
    camera::Lens,
    store::{PAGE_BITS, Page},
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
    sorter: Sorter,
    /// Where a scene sorts its nodes.
    pub ranks: Vec<(i32, u32, u32)>,
}

/// Neighbouring particles with one texture and blend mode, from any number of emitters: one draw call.
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    /// What its sprites show.
    pub texture: &'a Texture,
    /// How they mix with what lies behind.
    pub blend_mode: BlendMode,
    pub(crate) items: Range<usize>,
    /// Without one, the items are drawn in turn, each from its newest record to its oldest.
    pub(crate) order: Option<Range<usize>>,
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

        let (first, size) = (parts.items.len(), Vec2::from(camera.size().map(|side| side as f32)));
        for page in cloud.pages.iter().rev() {
            if parts.placements[placement].may_show(page.bounds(), page.style.radius, size) {
                parts.items.push(Item { page, now: cloud.now, opacity: cloud.opacity, placement: placement as u32 });
            }
        }
        if parts.items.len() == first {
            parts.placements.truncate(parts.placements.len() - usize::from(placement > 0));
        } else if cloud.sorted {
            parts.batch_sorted(first, cloud.blend_mode);
        } else {
            parts.batch_in_turn(first, cloud.blend_mode);
        }
    }
}

impl Parts<'_> {
    /// Batches the items from `first` on, joining the batch before them where it can.
    #[inline]
    fn batch_in_turn(&mut self, first: usize, blend_mode: BlendMode) {
        for (index, item) in self.items.iter().enumerate().skip(first) {
            let texture = &item.page.style.texture;
            match self.batches.last_mut() {
                Some(last) if last.takes(texture, blend_mode) && last.order.is_none() => last.items.end = index + 1,
                _ => self.batches.push(Batch { texture, blend_mode, items: index..index + 1, order: None }),
            }
        }
    }

    /// Batches the items from `first` on, with their particles far to near.
    fn batch_sorted(&mut self, first: usize, blend_mode: BlendMode) {
        const MOST_ITEMS: usize = 1 << (u32::BITS - PAGE_BITS);
        let end = self.items.len();
        // Counting items from the start of the batch before lets these join it.
        let joinable = self.batches.last().filter(|last| last.order.is_some() && end - last.items.start <= MOST_ITEMS);
        let base = joinable.map_or(first, |last| last.items.start);
        let (items, mut start) = (&self.items[first..], self.order.len());
        self.sorter.far_to_near(items, first - base, &self.placements[items[0].placement as usize], &mut self.order);

        let texture_of = |entry: u32| &self.items[base + (entry >> PAGE_BITS) as usize].page.style.texture;
        let one_texture = items.iter().all(|item| item.page.style.texture == items[0].page.style.texture);
        while let [head, rest @ ..] = &self.order[start..] {
            let texture = texture_of(*head);
            let alike = if one_texture {
                rest.len()
            } else {
                rest.iter().take_while(|entry| texture_of(**entry) == texture).count()
            };
            let order = start..start + 1 + alike;
            start = order.end;
            match self.batches.last_mut() {
                Some(last) if last.takes(texture, blend_mode) && last.items.start == base => {
                    last.items.end = end;
                    last.order = last.order.take().map(|before| before.start..order.end);
                }
                _ => self.batches.push(Batch { texture, blend_mode, items: base..end, order: Some(order) }),
            }
        }
    }
}

impl Batch<'_> {
    #[inline]
    fn takes(&self, texture: &Texture, blend_mode: BlendMode) -> bool {
        self.texture == texture && self.blend_mode == blend_mode
    }
}

impl Drop for DrawList<'_> {
    fn drop(&mut self) {
        if let Some(home) = self.home.take() {
            let Parts { batches, items, placements, order, sorter, ranks } = std::mem::take(&mut self.parts);
            let (placements, order) = (emptied(placements), emptied(order));
            home.0 = Parts { batches: emptied(batches), items: emptied(items), placements, order, sorter, ranks };
        }
    }
}

/// The same memory, free of the old items' lifetime: `collect` works in place when the layouts match.
fn emptied<Old, New>(mut old: Vec<Old>) -> Vec<New> {
    old.clear();
    old.into_iter().filter_map(|_| None).collect()
}
