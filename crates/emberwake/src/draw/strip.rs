//! Adding ribbons to a list.

use std::ops::Range;

use super::{Batch, Contents, DrawList, Material, Parts, plate::Subject};
use crate::{
    Shader,
    ribbon::{Dress, Strand},
    thrift::wrapped,
};

/// Neighbouring ribbons that are painted alike. The strips of a batch differ in nothing that needs another draw call.
#[derive(Clone, Debug)]
pub(crate) struct Strip<'a> {
    pub joints: Range<usize>,
    pub paint: Paint<'a>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Paint<'a> {
    pub cell: [u16; 4],
    /// The picture repeats along the ribbon, and is not stretched once.
    pub repeats: bool,
    pub emission: f32,
    pub softness: f32,
    /// With its `time`.
    pub shader: Option<(&'a Shader, f32)>,
}

impl<'a> DrawList<'a> {
    #[inline]
    pub(crate) fn add_ribbons<'s>(
        &mut self,
        strands: impl Iterator<Item = Strand<'s>>,
        dress: &Dress<'a>,
        subject: Option<Subject<'a>>,
    ) {
        let (shape, settings) = (dress.shape, &dress.shape.settings);
        let draft = subject.map(|subject| self.start_plate(subject, &{ self.parts.placements[0] }));
        let (parts, spread) = (&mut self.parts, draft.as_ref().map_or(0.0, |draft| draft.spread as f32));
        let first = parts.joints.as_slice().len();
        for strand in strands {
            parts.tessellator.add_joints(&strand, dress, &self.sight, spread, &mut parts.joints);
        }
        let joints = first..parts.joints.as_slice().len();
        if !joints.is_empty() {
            let camera = &self.sight.camera;
            let material = Material {
                blend_mode: dress.blend_mode,
                filter: settings.filter,
                depth_tested: camera.has_depth() && (shape.is_3d || camera.tests_flat_trails) && settings.depth_test,
                shader: settings.shader.as_ref(),
            };
            let batch = material.batch(&shape.texture, Contents::Ribbons(0..0));
            let paint = Paint {
                cell: shape.texture.region(),
                repeats: shape.tile_length().is_some() || settings.texture_scroll != 0.0,
                emission: (settings.emission as f32).min(batch.most_emission()),
                softness: settings.softness as f32,
                shader: material.shader.map(|shader| (shader, wrapped(dress.clock.as_seconds(), 3600.0) as f32)),
            };
            parts.add_strip(batch, Strip { joints, paint });
        }
        draft.into_iter().for_each(|draft| self.finish_plate(draft));
    }
}

impl<'a> Parts<'a> {
    #[inline]
    fn add_strip(&mut self, batch: Batch<'a>, strip: Strip<'a>) {
        let count = self.strips.len();
        let open = self.batches[self.first_open..].last().filter(|last| last.is_like(&batch));
        let joins = open.is_some_and(|open| matches!(&open.contents, Contents::Ribbons(strips) if strips.end == count));
        match self.strips.last_mut() {
            Some(last) if joins && last.paint == strip.paint => last.joints.end = strip.joints.end,
            _ => {
                self.strips.push(strip);
                self.add_batch(Batch { contents: Contents::Ribbons(count..count + 1), ..batch });
            }
        }
    }

    pub fn joints_of(&self, strips: &Range<usize>) -> Range<usize> {
        self.strips[strips.start].joints.start..self.strips[strips.end - 1].joints.end
    }
}
