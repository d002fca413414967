//! The emitters, trails and effects that JavaScript holds, and the draw list of some of them.

use emberwake::{Camera, DrawBuffers, DrawList, Emitter, Player, Trail};

use crate::slab::Slab;

/// A game that draws nothing twice has its frames counted by this.
const MOST_LISTS_IN_A_FRAME: u32 = 4096;

#[allow(clippy::large_enum_variant, reason = "most nodes are emitters, and a box would cost each a cache miss")]
pub enum Body {
    Emitter(Emitter),
    Trail(Trail),
    Effect(Player),
}

pub struct Node {
    pub body: Body,
    drawn_in: u32,
    /// Since it was last drawn.
    pub is_updated: bool,
}

#[derive(Default)]
pub struct Nodes {
    pub all: Slab<Node>,
    /// A host may draw many lists in a frame, and never says where one ends. One has when something that was drawn in
    /// it is updated and drawn again.
    pub frame: u32,
    lists_in_frame: u32,
}

impl Nodes {
    pub fn insert(&mut self, body: Body) -> u32 {
        self.all.insert(Node { body, drawn_in: self.frame.wrapping_sub(1), is_updated: false })
    }

    #[inline]
    pub fn body(&mut self, node: u32) -> Option<&mut Body> {
        self.all.get_mut(node).map(|node| &mut node.body)
    }

    /// Notes that the nodes of `queue` are about to be drawn.
    pub fn count_frame(&mut self, queue: &[u8]) {
        self.lists_in_frame += 1;
        for number in numbers(queue) {
            let Some(node) = self.all.get_mut(number) else { continue };
            if (node.is_updated && node.drawn_in == self.frame) || self.lists_in_frame > MOST_LISTS_IN_A_FRAME {
                (self.frame, self.lists_in_frame) = (self.frame.wrapping_add(1), 0);
            }
            (node.drawn_in, node.is_updated) = (self.frame, false);
        }
    }

    pub fn list<'a>(&'a self, queue: &[u8], camera: &Camera, buffers: &'a mut DrawBuffers) -> DrawList<'a> {
        let mut list = buffers.list(camera);
        for node in numbers(queue).filter_map(|number| self.all.get(number)) {
            match &node.body {
                Body::Emitter(emitter) => emitter.draw(&mut list),
                Body::Trail(trail) => trail.draw(&mut list),
                Body::Effect(player) => player.draw(&mut list),
            }
        }
        list
    }
}

fn numbers(queue: &[u8]) -> impl Iterator<Item = u32> {
    queue.as_chunks().0.iter().copied().map(u32::from_le_bytes)
}

exports! {
    fn free_node(engine, node: u32) {
        engine.nodes.all.remove(node);
    }
}
