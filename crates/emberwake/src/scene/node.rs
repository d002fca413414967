//! One thing in a scene.

use glam::Vec3A;

use super::{Event, rest::Duty};
use crate::{
    DrawList, Emitter, Player, ReferenceSpace, Time, Trail, Transform,
    emitter::{Context, accepts},
};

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
    pub(super) parent: Option<NodeId>,
    /// The frame of its particles, or the target of its trail.
    pub(super) leader: Option<NodeId>,
    pub(super) world: Transform,
    pub(super) world_opacity: f32,
    pub(super) teleported: bool,
    /// The game may have changed it, so the next update places it and all that it carries.
    pub(super) is_touched: bool,
    pub(super) duty: Duty,
}

impl Node {
    pub(super) fn new(content: Content) -> Self {
        let (transform, opacity) = match &content {
            Content::Group | Content::Trail(_) => (Transform::IDENTITY, 1.0),
            Content::Emitter(emitter) => (emitter.transform(), emitter.opacity()),
            Content::Effect(player) => (player.transform(), player.opacity()),
        };
        let (world, world_opacity) = (transform, opacity);
        Self {
            content,
            transform,
            opacity,
            z_order: 0,
            parent: None,
            leader: None,
            world,
            world_opacity,
            teleported: true,
            is_touched: true,
            duty: Duty::default(),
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
            Content::Group | Content::Trail(_) => {}
            Content::Emitter(emitter) => act(emitter),
            Content::Effect(player) => player.emitters_mut().for_each(act),
        }
    }

    /// Hands its content the place that the scene has worked out.
    pub(super) fn place(&mut self, world: Transform, opacity: f32, teleported: bool) {
        if world != self.world && accepts(&world) {
            (self.world, self.duty.is_disturbed) = (world, true);
        }
        (self.world_opacity, self.teleported) = (opacity, teleported);
        match (&mut self.content, teleported) {
            (Content::Group | Content::Trail(_), _) => {}
            (Content::Emitter(emitter), true) => emitter.teleport(self.world),
            (Content::Emitter(emitter), false) => emitter.set_transform(self.world),
            (Content::Effect(player), true) => player.teleport(self.world),
            (Content::Effect(player), false) => player.set_transform(self.world),
        }
        match &mut self.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.set_opacity(opacity),
            Content::Trail(trail) => trail.inherit_opacity(opacity),
            Content::Effect(player) => player.set_opacity(opacity),
        }
    }

    /// Goes with its leader, which stands at `place` or, with none, is gone.
    pub(super) fn go_with(&mut self, place: Option<Transform>, teleported: bool) {
        self.leader = place.and(self.leader);
        if let Content::Trail(trail) = &mut self.content {
            match place {
                None => trail.lose_target(),
                Some(place) => trail.go_to(place, teleported),
            }
        }
        self.each_emitter(|emitter| match place {
            Some(place) if teleported => emitter.teleport_frame(place),
            Some(place) => emitter.move_frame(place),
            None if emitter.has_frame() => emitter.set_reference_space(ReferenceSpace::Local),
            None => {}
        });
    }

    pub(super) fn shift_origin(&mut self, shift: Transform) {
        self.world = shift * self.world;
        if self.parent.is_none() {
            self.transform = shift * self.transform;
        }
        match &mut self.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.shift_origin(shift.position()),
            Content::Trail(trail) => trail.shift_origin(shift.position()),
            Content::Effect(player) => player.shift_origin(shift.position()),
        }
    }

    /// The place in the world by which it is sorted.
    pub(super) fn middle(&self) -> Vec3A {
        let bounds = if let Content::Trail(trail) = &self.content { trail.bounds() } else { None };
        bounds.map_or(self.world.0.translation, |bounds| bounds.min.midpoint(bounds.max))
    }

    pub(super) fn update(&mut self, node: NodeId, dt: Time, context: &mut Context, events: &mut Vec<Event>) {
        let update = match &mut self.content {
            Content::Group => return,
            Content::Emitter(emitter) => {
                context.allow(emitter, context.share);
                let update = context.update(emitter, dt);
                events.extend(emitter.events().map(|event| Event::Particle { node, layer: 0, event }));
                update
            }
            Content::Trail(trail) => trail.update(dt),
            Content::Effect(player) => {
                let update = player.update_in(dt, context);
                events.extend(player.events().iter().map(|&(layer, event)| Event::Particle { node, layer, event }));
                update
            }
        };
        events.extend(update.completed.then_some(Event::Completed(node)));
    }

    /// An effect removes itself when all its layers ask to.
    pub(super) fn removes_itself(&self) -> bool {
        match &self.content {
            Content::Group => false,
            Content::Emitter(emitter) => emitter.settings().auto_destroy_on_complete,
            Content::Trail(trail) => trail.settings().auto_destroy_on_complete,
            Content::Effect(player) => player.removes_itself(),
        }
    }

    pub(super) fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match &self.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.draw(list),
            Content::Trail(trail) => trail.draw(list),
            Content::Effect(player) => player.draw(list),
        }
    }
}
