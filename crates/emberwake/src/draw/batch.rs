//! What one draw call holds, and how neighbours come to share one.

use std::ops::Range;

use super::Parts;
use crate::{BlendMode, Texture, store::PAGE_BITS};

/// Neighbouring particles, or neighbouring ribbons, with one texture and blend mode: one draw call.
#[derive(Clone, Debug)]
pub struct Batch<'a> {
    /// What it shows.
    pub texture: &'a Texture,
    /// How it mixes with what lies behind.
    pub blend_mode: BlendMode,
    /// Whether a game's depth buffer can hide it. None is ever written.
    pub depth_tested: bool,
    pub(crate) contents: Contents,
}

#[derive(Clone, Debug)]
pub(crate) enum Contents {
    /// Items, each drawn from its newest record to its oldest.
    InTurn(Range<usize>),
    /// Entries of the order, which count their items from `first_item`.
    Sorted { first_item: usize, order: Range<usize> },
    /// Joints.
    Ribbons(Range<usize>),
}

impl Batch<'_> {
    /// Whether it holds ribbons, and not particles.
    pub fn is_ribbons(&self) -> bool {
        matches!(self.contents, Contents::Ribbons(_))
    }

    /// Takes in the batch that follows it, if they can be drawn as one.
    #[inline]
    fn absorb(&mut self, next: &Self) -> bool {
        if (self.texture, self.blend_mode, self.depth_tested) != (next.texture, next.blend_mode, next.depth_tested) {
            return false;
        }
        let (own, more) = match (&mut self.contents, &next.contents) {
            (Contents::InTurn(own), Contents::InTurn(more)) | (Contents::Ribbons(own), Contents::Ribbons(more)) => {
                (own, more)
            }
            (Contents::Sorted { first_item, order }, Contents::Sorted { first_item: same, order: more })
                if first_item == same =>
            {
                (order, more)
            }
            _ => return false,
        };
        let follows = own.end == more.start;
        if follows {
            own.end = more.end;
        }
        follows
    }
}

#[inline]
pub(super) fn add_batch<'a>(batches: &mut Vec<Batch<'a>>, batch: Batch<'a>) {
    if !batches.last_mut().is_some_and(|last| last.absorb(&batch)) {
        batches.push(batch);
    }
}

impl Parts<'_> {
    /// Batches the items from `first` on.
    #[inline]
    pub(super) fn batch_in_turn(&mut self, first: usize, blend_mode: BlendMode, depth_tested: bool) {
        for (index, item) in self.items.iter().enumerate().skip(first) {
            let (texture, contents) = (&item.page.style.texture, Contents::InTurn(index..index + 1));
            add_batch(&mut self.batches, Batch { texture, blend_mode, depth_tested, contents });
        }
    }

    /// Batches the items from `first` on, with their particles far to near.
    pub(super) fn batch_sorted(&mut self, first: usize, blend_mode: BlendMode, depth_tested: bool) {
        const MOST_ITEMS: usize = 1 << (u32::BITS - PAGE_BITS);
        // Counting items as the batch before does lets these join it.
        let first_item = match self.batches.last().map(|last| &last.contents) {
            Some(&Contents::Sorted { first_item, .. }) if self.items.len() - first_item <= MOST_ITEMS => first_item,
            _ => first,
        };
        let (items, mut start) = (&self.items[first..], self.order.len());
        self.sorter.far_to_near(
            items,
            first - first_item,
            &self.placements[items[0].placement as usize],
            &mut self.order,
        );

        let texture_of = |entry: &u32| &self.items[first_item + (entry >> PAGE_BITS) as usize].page.style.texture;
        let one_texture = items.iter().all(|item| item.page.style.texture == items[0].page.style.texture);
        while let [head, rest @ ..] = &self.order[start..] {
            let texture = texture_of(head);
            let alike = if one_texture {
                rest.len()
            } else {
                rest.iter().take_while(|entry| texture_of(entry) == texture).count()
            };
            let contents = Contents::Sorted { first_item, order: start..start + 1 + alike };
            add_batch(&mut self.batches, Batch { texture, blend_mode, depth_tested, contents });
            start += 1 + alike;
        }
    }
}
