//! Drawing a few of a list's pieces by themselves.

use std::ops::Range;

use super::{Draw, Program, QUADS_PER_GROUP};

/// Where the [cuts](crate::DrawList::cut) of a list fall among the [main](super::Plan::main) draws of its plan.
#[derive(Clone, Debug, Default)]
pub struct Cuts(pub(super) Vec<Cut>);

/// It runs through the `shared` draws, counted from the first main one. If there are any, one is a batch, and the rest
/// make that blend exactly.
#[derive(Clone, Debug, Default)]
pub(super) struct Cut {
    pub shared: Range<usize>,
    /// How many of that batch's quads come before it.
    pub quads: u32,
}

impl Cuts {
    /// Makes it a copy of `other`, in the memory that it has.
    pub fn copy_from(&mut self, other: &Self) {
        self.0.clone_from(&other.0);
    }

    /// The draws that make up some `pieces`: the number of each among the main draws, with the part of it that belongs to
    /// them. A draw may come in up to three parts. `main` gives the draw of a number, if there is one.
    pub fn draws<'d>(
        &self,
        pieces: Range<usize>,
        main: impl Fn(usize) -> Option<&'d Draw>,
    ) -> impl Iterator<Item = (usize, Draw)> {
        const END: Cut = Cut { shared: usize::MAX..usize::MAX, quads: 0 };
        let before =
            |piece: usize| piece.checked_sub(1).map_or(Cut::default(), |cut| self.0.get(cut).unwrap_or(&END).clone());
        let (from, to) = (before(pieces.start), before(pieces.end));
        let numbers = if pieces.is_empty() { 0..0 } else { from.shared.start..to.shared.end };
        numbers.map_while(move |number| Some((number, main(number)?))).flat_map(move |(number, draw)| {
            let parts = match draw.program {
                Program::Batch(_) => {
                    let end = if number >= to.shared.start { Some(to.quads) } else { None };
                    parts_of(draw, if number < from.shared.end { from.quads } else { 0 }, end)
                }
                Program::Patch(..) => [Some(draw.clone()), None, None],
            };
            parts.into_iter().flatten().map(move |part| (number, part))
        })
    }
}

/// An instance is a group of quads, so some quads are the end of one group, whole groups, and the start of another.
fn parts_of(draw: &Draw, start: u32, end: Option<u32>) -> [Option<Draw>; 3] {
    let end = end.unwrap_or(draw.instances.len() as u32 * QUADS_PER_GROUP);
    let first_whole = start.next_multiple_of(QUADS_PER_GROUP).min(end);
    let after_whole = (end - end % QUADS_PER_GROUP).max(first_whole);
    [start..first_whole, first_whole..after_whole, after_whole..end].map(|quads| {
        let last = quads.end.checked_sub(1).filter(|_| !quads.is_empty())?;
        let [first_group, last_group] = [quads.start, last].map(|quad| draw.instances.start + quad / QUADS_PER_GROUP);
        let indices = 6 * (quads.start % QUADS_PER_GROUP)..(6 * (last % QUADS_PER_GROUP + 1)).min(draw.indices.end);
        (!indices.is_empty()).then(|| Draw { indices, instances: first_group..last_group + 1, ..draw.clone() })
    })
}
