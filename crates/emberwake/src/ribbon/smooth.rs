//! A centripetal Catmull-Rom curve through the spine. Unlike the uniform kind, it makes no loop or cusp in a segment.

use glam::Vec3;

use super::{
    Tessellator,
    table::{POSITION, SPAN, Table},
};

/// How far each added segment may turn, in radians.
const TURN: f32 = 0.1;
const MOST_PARTS: usize = 16;

impl Tessellator {
    /// Divides each segment as finely as its bend needs.
    pub(super) fn smooth(&mut self, is_blade: bool) {
        let (table, out) = (&self.table, &mut self.spare);
        out.restart(table.rows.len() * MOST_PARTS);
        for row in table.rows.start..table.rows.end - 1 {
            let knots = knots(table, row);
            let path = Cubic::new(table, POSITION, row, knots);
            let span = is_blade.then(|| Cubic::new(table, SPAN, row, knots));
            let parts = path.parts().max(span.as_ref().map_or(1, Cubic::parts));
            for part in 0..parts {
                let share = part as f32 / parts as f32;
                out.push(table.between(row, row + 1, share));
                out.set3(POSITION, out.rows.end - 1, path.at(share));
                if let Some(span) = &span {
                    out.set3(SPAN, out.rows.end - 1, span.at(share));
                }
            }
        }
        out.push(table.row(table.rows.end - 1));
        std::mem::swap(&mut self.table, &mut self.spare);
    }
}

/// The root of the length of the segment before this one, of this one, and of the one after, where they exist.
fn knots(table: &Table, row: usize) -> [Option<f32>; 3] {
    [row.wrapping_sub(1), row, row + 1].map(|start| {
        let exists = (table.rows.start..table.rows.end - 1).contains(&start);
        exists
            .then(|| table.get3(POSITION, start).distance(table.get3(POSITION, start + 1)).sqrt())
            .filter(|knot| *knot > 1e-3)
    })
}

/// One segment, in Hermite's form.
struct Cubic {
    start: Vec3,
    chord: Vec3,
    /// How far the tangents at its two ends differ from the chord.
    bends: [Vec3; 2],
}

impl Cubic {
    fn new(table: &Table, column: usize, row: usize, [before, own, after]: [Option<f32>; 3]) -> Self {
        let step = |from: usize| table.get3(column, from + 1) - table.get3(column, from);
        let chord = step(row);
        let bend = |neighbour: usize, knot: Option<f32>| {
            let (knot, own) = (knot?, own?);
            Some((step(neighbour) * (own / knot) - chord) * (own / (own + knot)))
        };
        // An end of the spine bends as the other end of its segment does, which carries an arc on.
        let bends = match (bend(row.wrapping_sub(1), before), bend(row + 1, after)) {
            (Some(first), Some(last)) => [first, last],
            (first, last) => {
                [first.or(last.map(|last| -last)), last.or(first.map(|first| -first))].map(Option::unwrap_or_default)
            }
        };
        Self { start: table.get3(column, row), chord, bends }
    }

    fn at(&self, share: f32) -> Vec3 {
        let rest = 1.0 - share;
        self.start + self.chord * share + (self.bends[0] * rest - self.bends[1] * share) * (share * rest)
    }

    /// No part is made much shorter than a pixel.
    fn parts(&self) -> usize {
        let (length, along) = (self.chord.length(), self.chord.normalize_or_zero());
        let sideways: f32 = self.bends.iter().map(|bend| bend.cross(along).length()).sum();
        ((sideways / (length * TURN)).min(length) as usize + 1).min(MOST_PARTS)
    }
}
