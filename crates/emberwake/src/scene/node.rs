//! One thing in a scene.

use crate::{DrawList, Emitter, Player, Time, Transform, emitter::accepts};

slotmap::new_key_type! {
    /// The handle of a [`Node`]. Once the node is removed, it never names another.
    pub struct NodeId;
}

/// What a node shows.
#[derive(Clone, Debug)]
#[expect(
    clippy::large_enum_variant,
    reason = "nearly every node is an emitter, and a box would cost each a cache miss"
)]
pub enum Content {
    /// Nothing: it only carries its children, or is a frame for an emitter's particles.
    Group,
    /// One emitter.
    Emitter(Emitter),
    /// A whole effect.
    Effect(Player),
}

impl From<Emitter> for Content {
    fn from(emitter: Emitter) -> Self {
        Self::Emitter(emitter)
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
    pub(super) parent: Option<NodeId>,
    pub(super) frame: Option<NodeId>,
    pub(super) world: Transform,
    pub(super) world_opacity: f32,
    pub(super) teleported: bool,
}

impl Node {
    pub(super) fn new(content: Content) -> Self {
        let (transform, opacity) = match &content {
            Content::Group => (Transform::IDENTITY, 1.0),
            Content::Emitter(emitter) => (emitter.transform(), emitter.opacity()),
            Content::Effect(player) => (player.transform(), 1.0),
        };
        let (world, world_opacity) = (transform, opacity);
        Self {
            content,
            transform,
            opacity,
            z_order: 0,
            parent: None,
            frame: None,
            world,
            world_opacity,
            teleported: true,
        }
    }

    /// Moves it, keeping its rotation and scale.
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) {
        self.transform = self.transform.moved_to(position);
    }

    /// Puts it, and its children, somewhere else without travelling.
    pub fn teleport(&mut self, transform: Transform) {
        (self.transform, self.teleported) = (transform, true);
    }

    /// Where it stood in the world at the last update.
    pub fn world_transform(&self) -> Transform {
        self.world
    }

    /// The node that carries it.
    pub fn parent(&self) -> Option<NodeId> {
        self.parent
    }

    /// Its emitter, or those of its effect.
    pub(super) fn each_emitter(&mut self, mut act: impl FnMut(&mut Emitter)) {
        match &mut self.content {
            Content::Group => {}
            Content::Emitter(emitter) => act(emitter),
            Content::Effect(player) => player.emitters_mut().for_each(act),
        }
    }

    /// Hands its content the place that the scene has worked out.
    pub(super) fn place(&mut self, world: Transform, opacity: f32, teleported: bool) {
        if accepts(&world) {
            self.world = world;
        }
        (self.world_opacity, self.teleported) = (opacity, teleported);
        match (&mut self.content, teleported) {
            (Content::Group, _) => {}
            (Content::Emitter(emitter), true) => emitter.teleport(self.world),
            (Content::Emitter(emitter), false) => emitter.set_transform(self.world),
            (Content::Effect(player), true) => player.teleport(self.world),
            (Content::Effect(player), false) => player.set_transform(self.world),
        }
        self.each_emitter(|emitter| emitter.set_opacity(opacity));
    }

    /// Returns whether it completed.
    pub(super) fn update(&mut self, dt: Time) -> bool {
        self.teleported = false;
        match &mut self.content {
            Content::Group => false,
            Content::Emitter(emitter) => emitter.update(dt).completed,
            Content::Effect(player) => player.update(dt).completed,
        }
    }

    /// An effect removes itself when all its layers ask to.
    pub(super) fn removes_itself(&self) -> bool {
        let asks = |emitter: &Emitter| emitter.settings().auto_destroy_on_complete;
        match &self.content {
            Content::Group => false,
            Content::Emitter(emitter) => asks(emitter),
            Content::Effect(player) => player.emitters().all(asks),
        }
    }

    pub(super) fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match &self.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.draw(list),
            Content::Effect(player) => player.draw(list),
        }
    }
}
