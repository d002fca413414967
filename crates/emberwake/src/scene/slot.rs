//! A node in its place in a scene. A game can replace a node, so the links are kept out of its reach.

use glam::Vec3A;

use super::{Content, Event, Node, NodeId, rest::Duty};
use crate::{DrawList, Emitter, ReferenceSpace, Time, Transform, emitter::Context, transform::accepts};

#[derive(Clone, Debug)]
pub(super) struct Slot {
    pub node: Node,
    pub parent: Option<NodeId>,
    /// The frame of its particles, or the target of its trail.
    pub leader: Option<NodeId>,
    pub world: Transform,
    pub world_opacity: f32,
    /// The game may have changed it, so the next update places it and all that it carries.
    pub is_touched: bool,
    pub duty: Duty,
}

impl Slot {
    pub fn new(node: Node) -> Self {
        let (world, world_opacity) = (node.transform, node.opacity);
        Self { node, parent: None, leader: None, world, world_opacity, is_touched: true, duty: Duty::default() }
    }

    /// Its emitter, or those of its effect.
    pub fn each_emitter(&mut self, mut act: impl FnMut(&mut Emitter)) {
        match &mut self.node.content {
            Content::Group | Content::Trail(_) => {}
            Content::Emitter(emitter) => act(emitter),
            Content::Effect(player) => player.emitters_mut().for_each(act),
        }
    }

    /// Hands its content the place that the scene has worked out.
    pub fn place(&mut self, world: Transform, opacity: f32, teleported: bool) {
        if world != self.world && accepts(&world) {
            (self.world, self.duty.is_disturbed) = (world, true);
        }
        (self.world_opacity, self.node.teleported) = (opacity, teleported);
        match (&mut self.node.content, teleported) {
            (Content::Group | Content::Trail(_), _) => {}
            (Content::Emitter(emitter), true) => emitter.teleport(self.world),
            (Content::Emitter(emitter), false) => emitter.set_transform(self.world),
            (Content::Effect(player), true) => player.teleport(self.world),
            (Content::Effect(player), false) => player.set_transform(self.world),
        }
        match &mut self.node.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.set_opacity(opacity),
            Content::Trail(trail) => trail.inherit_opacity(opacity),
            Content::Effect(player) => player.set_opacity(opacity),
        }
    }

    /// Goes with its leader, which stands at `place` or, with none, is gone.
    pub fn go_with(&mut self, place: Option<Transform>, teleported: bool) {
        self.leader = place.and(self.leader);
        if let Content::Trail(trail) = &mut self.node.content {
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

    pub fn shift_origin(&mut self, shift: Transform) {
        self.world = shift * self.world;
        if self.parent.is_none() {
            self.node.transform = shift * self.node.transform;
        }
        match &mut self.node.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.shift_origin(shift.position()),
            Content::Trail(trail) => trail.shift_origin(shift.position()),
            Content::Effect(player) => player.shift_origin(shift.position()),
        }
    }

    /// The place in the world by which it is sorted.
    pub fn middle(&self) -> Vec3A {
        let bounds = if let Content::Trail(trail) = &self.node.content { trail.bounds() } else { None };
        bounds.map_or(self.world.0.translation, |bounds| bounds.min.midpoint(bounds.max))
    }

    pub fn update(&mut self, node: NodeId, dt: Time, context: &mut Context, events: &mut Vec<Event>) {
        let update = match &mut self.node.content {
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
    pub fn removes_itself(&self) -> bool {
        match &self.node.content {
            Content::Group => false,
            Content::Emitter(emitter) => emitter.settings().auto_destroy_on_complete,
            Content::Trail(trail) => trail.settings().auto_destroy_on_complete,
            Content::Effect(player) => player.removes_itself(),
        }
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match &self.node.content {
            Content::Group => {}
            Content::Emitter(emitter) => emitter.draw(list),
            Content::Trail(trail) => trail.draw(list),
            Content::Effect(player) => player.draw(list),
        }
    }
}
