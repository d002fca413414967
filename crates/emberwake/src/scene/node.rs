//! One thing in a scene.

use crate::{Emitter, Player, Trail, Transform};

slotmap::new_key_type! {
    /// The handle of a [`Node`]. Once the node is removed, it never names another.
    pub struct NodeId;
}

/// What a node shows.
#[derive(Clone, Debug)]
#[allow(clippy::large_enum_variant, reason = "nearly every node is an emitter, and a box would cost each a cache miss")]
pub enum Content {
    /// Nothing: it only carries its children, or is a frame for an emitter's particles.
    Group,
    /// One emitter.
    Emitter(Emitter),
    /// One trail. Its points are in the world, so the node's own place moves it only if it follows itself.
    Trail(Trail),
    /// A whole effect.
    Effect(Player),
}

impl From<Emitter> for Content {
    fn from(emitter: Emitter) -> Self {
        Self::Emitter(emitter)
    }
}

impl From<Trail> for Content {
    fn from(trail: Trail) -> Self {
        Self::Trail(trail)
    }
}

impl From<Player> for Content {
    fn from(player: Player) -> Self {
        Self::Effect(player)
    }
}

/// A thing in a [`Scene`](super::Scene), with its place in its parent.
///
/// Changes take effect in the scene's next update. The scene sets the transform and opacity of the content.
#[derive(Clone, Debug)]
pub struct Node {
    /// What it shows.
    pub content: Content,
    /// Its place in its parent, or in the world.
    pub transform: Transform,
    /// Multiplies its own alpha and its children's.
    pub opacity: f32,
    /// Higher is drawn later, whatever its parent's is. Among equals a perspective camera draws the farthest first, and
    /// a 2D one the oldest.
    pub z_order: i32,
    pub(super) teleported: bool,
}

impl Node {
    pub(super) fn new(content: Content) -> Self {
        let (transform, opacity) = match &content {
            Content::Group | Content::Trail(_) => (Transform::IDENTITY, 1.0),
            Content::Emitter(emitter) => (emitter.transform(), emitter.opacity()),
            Content::Effect(player) => (player.transform(), player.opacity()),
        };
        Self { content, transform, opacity, z_order: 0, teleported: true }
    }

    /// Moves it, keeping its rotation and scale.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) {
        self.transform = self.transform.moved_to(position);
    }

    /// Puts it, and its children, somewhere else without travelling.
    pub fn teleport(&mut self, transform: Transform) {
        (self.transform, self.teleported) = (transform, true);
    }
}
