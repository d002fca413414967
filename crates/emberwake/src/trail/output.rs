//! What can be seen of a trail.

use glam::{Vec3, Vec3A};

use super::Trail;
use crate::{
    Bounds, Camera, Color, DrawList, Ribbon,
    draw::Subject,
    error::warn_once,
    ribbon::{
        Dress, Sight, Strand, Tessellator,
        table::{POSITION, SPAN},
    },
    time::Stamp,
};

impl Trail {
    /// Adds its ribbon to `list`, on top of what is there, with the head over the tail.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.expect_use();
        let dress = self.dress();
        if self.shows_in(list.camera()) && dress.color[3] > 0.0 {
            let (blend_mode, effects) = (self.blend_mode, &self.settings().post_effects[..]);
            let subject = Subject::if_needed(blend_mode, effects, self.clock, || {
                let bounds = self.bounds().unwrap_or(Bounds::at(Vec3A::ZERO));
                (bounds.min.midpoint(bounds.max), bounds)
            });
            list.add_ribbons(self.strands(), &dress, subject);
        }
    }

    /// Its pieces as `camera` sees them, the newest first. This allocates; [`draw`](Self::draw) does not.
    pub fn ribbons(&self, camera: &Camera) -> Vec<Ribbon> {
        let (mut tessellator, dress, sight) = (Tessellator::default(), self.dress(), Sight::of(camera));
        let strands = self.shows_in(camera).then(|| self.strands()).into_iter().flatten();
        let mut ribbons: Vec<_> = strands.filter_map(|strand| tessellator.ribbon(&strand, &dress, &sight)).collect();
        ribbons.reverse();
        ribbons
    }

    /// How many living points its pieces hold, each up to its `length`.
    pub fn count(&self) -> usize {
        let (lifetime, most) = (self.shape.life_ticks, self.shape.length);
        let living = |strand: Strand| {
            (strand.rows.len() - strand.dead_rows(lifetime) + usize::from(strand.head_age < lifetime)).min(most)
        };
        self.strands().map(living).sum()
    }

    /// A box around its living points, widened by the ribbon, if there are any. Its centre is the depth to sort by.
    /// A smoothed ribbon may bulge a little past it.
    pub fn bounds(&self) -> Option<Bounds> {
        let (lifetime, widest) = (self.shape.life_ticks, self.shape.widest());
        let of_strand = |strand: Strand| {
            let (points, rows) = (strand.points, strand.rows.clone());
            let dead = strand.dead_rows(lifetime);
            let span = |row| if strand.is_blade { points.get3(SPAN, row) } else { Vec3::ZERO };
            let stored = rows.skip(dead.saturating_sub(1)).map(|row| (points.get3(POSITION, row), span(row)));
            let boxes = stored.chain([(strand.head, strand.head_span)]).map(|(position, span)| {
                let position = Vec3A::from(if self.is_3d() { position } else { position.with_z(strand.head.z) });
                match strand.is_blade {
                    true => Bounds::at(position).union(Bounds::at(position - Vec3A::from(span) * widest)),
                    false => Bounds::around(position, Vec3A::splat(self.dress().width * widest / 2.0)),
                }
            });
            boxes.fold(Bounds::EMPTY, Bounds::union)
        };
        self.strands()
            .filter(|strand| !strand.rows.is_empty() && strand.head_age < lifetime)
            .map(of_strand)
            .reduce(Bounds::union)
    }

    #[inline]
    fn strands(&self) -> impl Iterator<Item = Strand<'_>> {
        self.track.strands(self.head(), Stamp::at(self.clock), &self.shape)
    }

    #[inline]
    fn dress(&self) -> Dress<'_> {
        let ([red, green, blue, _], speed) = (self.tint.0, self.settings().texture_scroll);
        Dress {
            shape: &self.shape,
            width: self.width * self.inherited.width * self.inherited.scale,
            min_distance: self.shape.min_distance * self.track.unit,
            color: Color([red, green, blue, self.opacity]).times(self.inherited.color).0,
            scroll: if speed == 0.0 { 0.0 } else { (speed * self.clock.as_seconds()).fract() as f32 },
            blend_mode: self.blend_mode,
            clock: self.clock,
        }
    }

    #[inline]
    fn shows_in(&self, camera: &Camera) -> bool {
        let shows = camera.is_perspective() || camera.has_depth() || !self.is_3d();
        if !shows {
            warn_once!("a 3D trail is not drawn under a 2D camera: use a perspective camera, or a flat trail");
        }
        shows
    }
}
