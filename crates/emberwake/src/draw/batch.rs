//! What one draw call holds, and how neighbours come to share one.

use std::ops::Range;

use super::{Item, Parts};
use crate::{BlendMode, Filter, Shader, Texture, particle::Style, store::PAGE_BITS};

/// Neighbouring particles, or neighbouring ribbons, that agree in all of these: one draw call.
#[derive(Debug)]
pub struct Batch<'a> {
    /// The picture that it shows parts of. Only the whole picture counts, and not this texture's own region.
    pub texture: &'a Texture,
    /// How the picture is read.
    pub filter: Filter,
    /// How it mixes with what lies behind. It never reads the backdrop: that is a [`Plate`](super::Plate)'s job.
    pub blend_mode: BlendMode,
    /// Whether a game's depth buffer can hide it. None is ever written.
    pub depth_tested: bool,
    /// The user's WGSL. The values of its parameters may differ within the batch.
    pub shader: Option<&'a Shader>,
    /// Its particles come out as triangles, and not as sprites.
    pub(super) is_cards: bool,
    pub(super) has_plain_styles: bool,
    pub(super) solo: Option<u8>,
    pub(crate) contents: Contents,
}

/// No list has more [solos](Batch::solo) than this.
pub const MOST_SOLOS: usize = 64;
/// An emitter with so many records in view saves the GPU more as a solo than a draw call costs.
const SOLO_RECORDS: usize = 1 << 14;

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    /// Items, each drawn from its newest record to its oldest.
    InTurn(Range<usize>),
    /// Entries of the order, which count their items from the first of `items`.
    Sorted { items: Range<usize>, order: Range<usize> },
    /// A solo's items, whose particles are left for the renderer to sort.
    Unsorted(Range<usize>),
    /// Strips.
    Ribbons(Range<usize>),
}

/// What an emitter or a trail asks of its batches.
#[derive(Clone, Copy)]
pub(super) struct Material<'a> {
    pub blend_mode: BlendMode,
    pub filter: Filter,
    pub depth_tested: bool,
    pub shader: Option<&'a Shader>,
}

impl<'a> Material<'a> {
    #[inline]
    pub fn batch(self, texture: &'a Texture, contents: Contents) -> Batch<'a> {
        let Self { blend_mode, filter, depth_tested, shader } = self;
        let blend_mode = if blend_mode.reads_backdrop() { BlendMode::Normal } else { blend_mode };
        let (is_cards, has_plain_styles, solo) = (false, false, None);
        Batch { texture, filter, blend_mode, depth_tested, shader, is_cards, has_plain_styles, solo, contents }
    }

    #[inline]
    fn of_particles(self, style: &'a Style, contents: Contents) -> Batch<'a> {
        Batch {
            is_cards: style.needs_triangles(self.depth_tested),
            has_plain_styles: style.is_plain(),
            ..self.batch(&style.texture, contents)
        }
    }
}

impl Batch<'_> {
    /// What a filter would give off is no light, so `multiply` has no emission above 1.
    #[inline]
    pub(crate) fn most_emission(&self) -> f32 {
        if self.blend_mode == BlendMode::Multiply { 1.0 } else { f32::MAX }
    }

    pub(crate) fn is_ribbons(&self) -> bool {
        matches!(self.contents, Contents::Ribbons(_))
    }

    /// Its number among the list's solos, if it is one: it holds one large emitter, with one style and no shader.
    pub fn solo(&self) -> Option<usize> {
        self.solo.map(usize::from)
    }

    /// Whether it holds particles with no curves, sheet, heading, softness or other trimmings, on a picture that is not
    /// the game's own and has no mipmaps. Unless it is a solo, they are not sorted either.
    pub fn is_plain(&self) -> bool {
        let is_plain_picture = self.filter != Filter::Mipmap && self.texture.external().is_none();
        self.has_plain_styles
            && matches!(self.contents, Contents::InTurn(_) | Contents::Unsorted(_))
            && is_plain_picture
            && self.shader.is_none()
    }

    /// Whether it comes out as [triangles](super::DrawList::for_each_triangle), and not as sprites. Ribbons do, and so do
    /// particles that stand in 3D or fade from cell to cell.
    pub fn is_triangles(&self) -> bool {
        self.is_cards || self.is_ribbons()
    }

    #[inline]
    pub(super) fn is_like(&self, other: &Self) -> bool {
        let state = |batch: &Self| {
            (batch.filter, batch.blend_mode, batch.depth_tested, batch.is_cards, batch.shader.map(Shader::id))
        };
        self.texture.shares_picture_with(other.texture) && state(self) == state(other)
    }

    /// Takes in the batch that follows it, if they can be drawn as one.
    #[inline]
    fn absorb(&mut self, next: &Self) -> bool {
        if self.solo.is_some() || !self.is_like(next) {
            return false;
        }
        match (&mut self.contents, &next.contents) {
            (Contents::InTurn(own), Contents::InTurn(more)) | (Contents::Ribbons(own), Contents::Ribbons(more))
                if own.end == more.start =>
            {
                own.end = more.end;
            }
            (Contents::Sorted { items, order }, Contents::Sorted { items: more_items, order: more })
                if items.start == more_items.start && order.end == more.start =>
            {
                (items.end, order.end) = (more_items.end, more.end);
            }
            _ => return false,
        }
        self.has_plain_styles &= next.has_plain_styles;
        true
    }
}

impl<'a> Parts<'a> {
    #[inline]
    pub(super) fn add_batch(&mut self, batch: Batch<'a>) {
        if !self.batches[self.first_open..].last_mut().is_some_and(|last| last.absorb(&batch)) {
            self.batches.push(batch);
        }
    }

    /// Batches one emitter's items, from `first` on.
    #[inline]
    pub(super) fn batch_items(&mut self, first: usize, material: Material<'a>, sorted: bool) {
        let items = &self.items[first..];
        let is_solo = cfg!(feature = "solos")
            && items.len() >= SOLO_RECORDS >> PAGE_BITS
            && material.shader.is_none()
            && self.solos < MOST_SOLOS
            && items.iter().map(|item| item.page.records.len()).sum::<usize>() >= SOLO_RECORDS
            && items.iter().all(|item| item.page.style.id == items[0].page.style.id);
        if is_solo {
            let contents = if sorted { Contents::Unsorted } else { Contents::InTurn }(first..self.items.len());
            let batch = material.of_particles(&items[0].page.style, contents);
            self.batches.push(Batch { solo: Some(self.solos as u8), ..batch });
            self.solos += 1;
            self.late_orders.make_room(self.solos);
        } else if sorted {
            self.batch_sorted(first, material);
        } else {
            self.batch_in_turn(first, material);
        }
    }

    #[inline]
    fn batch_in_turn(&mut self, first: usize, material: Material<'a>) {
        for index in first..self.items.len() {
            self.add_batch(material.of_particles(&self.items[index].page.style, Contents::InTurn(index..index + 1)));
        }
    }

    /// With the particles far to near.
    fn batch_sorted(&mut self, first: usize, material: Material<'a>) {
        const MOST_ITEMS: usize = 1 << (u32::BITS - PAGE_BITS);
        // Counting items as the batch before does lets these join it.
        let first_item = match self.batches[self.first_open..].last().map(|last| &last.contents) {
            Some(Contents::Sorted { items, .. }) if self.items.len() - items.start <= MOST_ITEMS => items.start,
            _ => first,
        };
        let (items, mut start) = (&self.items[first..], self.order.len());
        let placement = &self.placements[items[0].placement as usize];
        self.late_orders.sorter().far_to_near(items, first - first_item, placement, &mut self.order);

        let kind_of =
            |item: &Item| (item.page.style.texture.id(), item.page.style.needs_triangles(material.depth_tested));
        let one_kind = items.iter().all(|item| kind_of(item) == kind_of(&items[0]));
        while let [head, rest @ ..] = &self.order[start..] {
            let item_of = |entry: &u32| &self.items[first_item + (entry >> PAGE_BITS) as usize];
            let (style, kind) = (&item_of(head).page.style, kind_of(item_of(head)));
            let alike = if one_kind {
                rest.len()
            } else {
                rest.iter().take_while(|entry| kind_of(item_of(entry)) == kind).count()
            };
            let contents = Contents::Sorted { items: first_item..self.items.len(), order: start..start + 1 + alike };
            self.add_batch(material.of_particles(style, contents));
            start += 1 + alike;
        }
    }
}
