//! Emitters and trails that are drawn by themselves first, and then laid on the picture as one.

use std::ops::Range;

use glam::{Vec2, Vec3A};

use super::{Area, Batch, Contents, DrawList, Haze, Placement, Step, steps::Aspect};
use crate::{BlendMode, Bounds, PostEffect, Time, transform::scale_through};

/// Some batches to draw on a clear picture of their own, change by its steps, and then blend once.
///
/// An emitter or a trail has one if it has post effects, or a blend mode that reads the backdrop. A renderer that
/// ignores plates draws their batches plainly.
#[derive(Debug)]
pub struct Plate<'a> {
    /// Which of the list's batches.
    pub batches: Range<usize>,
    /// All that it can change, and whatever past the picture's edges can spread into that.
    pub area: Area,
    /// How many pixels its steps spread what was drawn.
    pub spread: u32,
    /// What it does to the backdrop, before it is blended.
    pub haze: Option<Haze>,
    /// Multiplies it as it is blended.
    pub opacity: f32,
    /// How it meets the picture. It is never `None`.
    pub blend_mode: BlendMode,
    /// The depth in view of the emitter, or of the trail's middle, if a depth buffer can hide it.
    pub(crate) depth: Option<f32>,
    effects: &'a [PostEffect],
    aspect: Aspect,
}

impl Plate<'_> {
    /// What to do to it, in order.
    pub fn steps(&self) -> impl Iterator<Item = Step> {
        self.effects.iter().filter_map(|effect| self.aspect.step(effect))
    }

    /// Whether it needs a copy of what lies behind it.
    pub fn reads_backdrop(&self) -> bool {
        self.haze.is_some() || self.blend_mode.reads_backdrop()
    }

    /// The part of a picture of `size` that it reads, if it reads any.
    pub fn backdrop(&self, size: [u32; 2]) -> Option<Area> {
        let reach = self.haze.map_or(0, |haze| haze.reach());
        self.reads_backdrop().then(|| self.area.grown(reach).within(Area::of(size)))
    }
}

/// A stretch of a list's batches.
#[derive(Clone, Debug)]
pub enum Stage<'l> {
    /// Batches that go straight on the picture.
    Direct(Range<usize>),
    /// Those of a plate.
    Plate(&'l Plate<'l>),
}

/// An emitter or a trail that needs a plate.
pub(crate) struct Subject<'a> {
    pub blend_mode: BlendMode,
    pub effects: &'a [PostEffect],
    pub clock: Time,
    /// Where it is, in the frame that it lives in.
    pub middle: Vec3A,
    pub bounds: Bounds,
}

impl<'a> Subject<'a> {
    #[inline]
    pub fn if_needed(
        blend_mode: BlendMode,
        effects: &'a [PostEffect],
        clock: Time,
        place: impl FnOnce() -> (Vec3A, Bounds),
    ) -> Option<Self> {
        (blend_mode.reads_backdrop() || !effects.is_empty()).then(place).map(|(middle, bounds)| Self {
            blend_mode,
            effects,
            clock,
            middle,
            bounds,
        })
    }
}

/// A plate whose batches are being added.
pub(super) struct Draft<'a> {
    subject: Subject<'a>,
    first_batch: usize,
    depth: f32,
    aspect: Aspect,
    pub spread: u32,
}

impl<'a> DrawList<'a> {
    /// Its plates, in order.
    pub fn plates(&self) -> &[Plate<'a>] {
        &self.parts.plates
    }

    /// All its batches in order, as the stretches that are on a plate and those that are not.
    pub fn stages(&self) -> impl Iterator<Item = Stage<'_>> {
        let mut next = 0;
        let stages = self.plates().iter().map(Some).chain([None]).flat_map(move |plate| {
            let (start, end) =
                plate.map_or((self.batches().len(), 0), |plate| (plate.batches.start, plate.batches.end));
            let direct = std::mem::replace(&mut next, end)..start;
            [(!direct.is_empty()).then_some(Stage::Direct(direct)), plate.map(Stage::Plate)]
        });
        stages.flatten()
    }

    /// Lets neighbours that `draw` adds share a plate, if they have the same blend mode and post effects. So a hundred
    /// glowing sparks cost one glow, at the size and time of the first, and at the depth of the nearest.
    pub fn sharing_plates(&mut self, draw: impl FnOnce(&mut Self)) {
        let outer = self.parts.shared_from;
        self.parts.shared_from = outer.or(Some(self.parts.plates.len()));
        draw(self);
        self.parts.shared_from = outer;
    }

    /// Has the distortion of whatever is added from now on repeat after `period`, for a seamless loop.
    pub fn repeat_after(&mut self, period: impl Into<Time>) {
        self.parts.period = period.into();
    }

    #[cold]
    pub(super) fn start_plate(&mut self, subject: Subject<'a>, placement: &Placement) -> Draft<'a> {
        let (lens, mut seen) = (placement.lens, placement.to_view.transform_point3a(subject.middle));
        if lens.is_perspective() {
            // Once the emitter has come up to the camera or passed it, what counts is how far off the rest is.
            seen.z = seen.z.max(subject.bounds.through(&placement.to_view).max.z / 2.0);
        }
        let zoom = lens.focal / lens.divisor(|| seen.z);
        // In a flat view, noise can keep to the frame itself, and so stay on what the emitter has left behind.
        let anchor = if lens.is_perspective() { seen } else { placement.to_view.translation };
        let aspect = Aspect {
            anchor: lens.centre + anchor.truncate() * zoom,
            zoom: zoom * scale_through(placement.sprite_axes),
            clock: subject.clock,
            period: self.parts.period,
        };
        let first_batch = self.parts.batches.len();
        self.parts.first_open = first_batch;
        Draft { first_batch, depth: seen.z, spread: aspect.spread(subject.effects), aspect, subject }
    }

    #[cold]
    pub(super) fn finish_plate(&mut self, Draft { subject, first_batch, depth, aspect, spread }: Draft<'a>) {
        let (picture, batches) = (Area::of(self.camera().size()), first_batch..self.parts.batches.len());
        let drawn = self.batches()[batches.clone()].iter().map(|batch| self.area_of(batch)).reduce(Area::union);
        let area = drawn.unwrap_or_default().grown(spread).within(picture.grown(spread));
        if drawn.is_none() || area.within(picture).pixels() == 0 {
            self.parts.solos -= self.parts.batches.drain(first_batch..).filter(|batch| batch.solo.is_some()).count();
            self.parts.first_open = self.parts.plates.last().map_or(0, |plate| plate.batches.end);
            return;
        }
        let depth = self.batches()[first_batch].depth_tested.then_some(depth);
        let blend_mode = if subject.blend_mode == BlendMode::None { BlendMode::Normal } else { subject.blend_mode };
        let (parts, effects) = (&mut self.parts, subject.effects);
        parts.first_open = batches.end;
        let shareable = parts.shared_from.and_then(|first| parts.plates[first..].last_mut());
        let fits = |last: &&mut Plate| {
            (last.batches.end, last.blend_mode, last.effects, last.depth.is_some())
                == (first_batch, blend_mode, effects, depth.is_some())
        };
        if let Some(last) = shareable.filter(fits) {
            (last.batches.end, last.area) = (batches.end, last.area.union(area));
            last.depth = last.depth.zip(depth).map(|(one, other)| one.min(other));
        } else {
            let (haze, opacity) = aspect.haze(effects);
            parts.plates.push(Plate { batches, area, spread, haze, opacity, blend_mode, depth, effects, aspect });
        }
    }

    /// Holds every pixel that some of its batches touch. It poses every particle, and so is tighter than a plate's area.
    pub fn covered_by(&self, batches: Range<usize>) -> Area {
        let [mut low, mut high] = [Vec2::MAX, Vec2::MIN];
        let mut include = |centre: Vec2, reach: Vec2| (low, high) = (low.min(centre - reach), high.max(centre + reach));
        for batch in self.batches().get(batches).unwrap_or_default() {
            self.for_each_sprite(batch, |sprite| {
                include(sprite.centre.into(), Vec2::from(sprite.right).abs() + Vec2::from(sprite.down).abs());
            });
            self.for_each_triangle(batch, |triangle| {
                triangle.corners.iter().for_each(|corner| include(corner.position.into(), Vec2::ZERO));
            });
        }
        Area::covering([low, high])
    }

    /// Holds every pixel that one of its batches can touch.
    pub(crate) fn area_of(&self, batch: &Batch) -> Area {
        let parts = &self.parts;
        let join =
            |[low, high]: [Vec2; 2], [other_low, other_high]: [Vec2; 2]| [low.min(other_low), high.max(other_high)];
        let corners = match &batch.contents {
            Contents::InTurn(items) | Contents::Sorted { items, .. } | Contents::Unsorted(items) => parts.items
                [items.clone()]
            .iter()
            .map(|item| parts.placements[item.placement as usize].corners(item.page.bounds(), item.page.style.radius))
            .reduce(join),
            Contents::Ribbons(strips) => parts.joints.as_slice()[parts.joints_of(strips)]
                .iter()
                .map(|joint| self.camera().lens.corners(joint.bounds()))
                .reduce(join),
        };
        corners.map(Area::covering).unwrap_or_default()
    }
}
