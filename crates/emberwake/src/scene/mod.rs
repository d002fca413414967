//! A thin scene graph, for programs that have none of their own.

mod budget;
mod node;
mod rest;
mod slot;

use budget::Limits;
pub use node::{Content, Node, NodeId};
use rest::Roster;
use slot::Slot;
use slotmap::{SecondaryMap, SlotMap};

use crate::{
    Contact, DrawList, Emitter, Error, ParticleEvent, Player, Time, Trail, Transform, emitter::Context, physics::Sweep,
    transform::accepts,
};

/// Emitters, trails and effects with parents, a drawing order and completion events.
///
/// ```
/// use emberwake::{Content, Emitter, EmitterSettings, Event, Scene};
///
/// let mut scene = Scene::default();
/// let ship = scene.add(Content::Group);
/// let flash = scene.add(Emitter::new(EmitterSettings { auto_destroy_on_complete: true, ..Default::default() })?);
/// scene.set_parent(flash, Some(ship))?;
/// scene.node_mut(ship).unwrap().set_position([200.0, 0.0, 0.0]);
/// scene.emitter_mut(flash).unwrap().burst()?;
///
/// assert_eq!(scene.update(3.0), [Event::Completed(flash)]);
/// assert!(scene.node(flash).is_none());
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Scene {
    slots: SlotMap<NodeId, Slot>,
    children: SecondaryMap<NodeId, Vec<NodeId>>,
    roster: Roster,
    to_place: Vec<NodeId>,
    events: Vec<Event>,
    limits: Limits,
}

/// Something that happened during a scene's update.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Event {
    /// An emitter, trail or effect became complete. If its settings ask for that, it has also been removed.
    Completed(NodeId),
    /// A particle died or hit something, in an emitter that has `report_events`.
    Particle {
        /// The emitter or the effect.
        node: NodeId,
        /// The layer's number in an effect, or 0.
        layer: usize,
        /// What happened.
        event: ParticleEvent,
    },
}

impl Scene {
    /// Adds an emitter, a trail, an effect or a group, where it stands now and with no parent.
    pub fn add(&mut self, content: impl Into<Content>) -> NodeId {
        let id = self.slots.insert(Slot::new(Node::new(content.into())));
        self.roster.admit(id, &mut self.slots[id]);
        id
    }

    /// Removes a node and all that it carries, and returns it.
    pub fn remove(&mut self, id: NodeId) -> Option<Node> {
        self.disown(id);
        let mut carried = self.children.remove(id).unwrap_or_default();
        while let Some(child) = carried.pop() {
            carried.extend(self.children.remove(child).into_iter().flatten());
            self.slots.remove(child);
        }
        self.touch(id)?.each_emitter(|emitter| Context::default().allow(emitter, 1.0));
        Some(self.slots.remove(id)?.node)
    }

    /// How many nodes it holds.
    pub fn len(&self) -> usize {
        self.slots.len()
    }

    /// Whether it holds none.
    pub fn is_empty(&self) -> bool {
        self.slots.is_empty()
    }

    /// A node, unless it has been removed. The clock of one that has nothing to show may lag.
    pub fn node(&self, id: NodeId) -> Option<&Node> {
        Some(&self.slots.get(id)?.node)
    }

    /// A node to change, unless it has been removed.
    pub fn node_mut(&mut self, id: NodeId) -> Option<&mut Node> {
        Some(&mut self.touch(id)?.node)
    }

    /// The node that carries this one.
    pub fn parent(&self, id: NodeId) -> Option<NodeId> {
        self.slots.get(id)?.parent
    }

    /// Where a node stood in the world at the last update.
    pub fn world_transform(&self, id: NodeId) -> Option<Transform> {
        Some(self.slots.get(id)?.world)
    }

    fn touch(&mut self, id: NodeId) -> Option<&mut Slot> {
        let slot = self.slots.get_mut(id)?;
        self.roster.rouse(id, slot);
        slot.is_touched = true;
        Some(slot)
    }

    /// A node's emitter, brought to where the node stands now, so that a burst comes from there.
    pub fn emitter_mut(&mut self, id: NodeId) -> Option<&mut Emitter> {
        if let Content::Emitter(emitter) = &mut self.placed_now(id)?.node.content { Some(emitter) } else { None }
    }

    /// A node's effect, brought to where the node stands now. To move or fade it, change [the node](Self::node_mut).
    pub fn player_mut(&mut self, id: NodeId) -> Option<&mut Player> {
        if let Content::Effect(player) = &mut self.placed_now(id)?.node.content { Some(player) } else { None }
    }

    /// A node's trail.
    pub fn trail_mut(&mut self, id: NodeId) -> Option<&mut Trail> {
        if let Content::Trail(trail) = &mut self.touch(id)?.node.content { Some(trail) } else { None }
    }

    /// Has a node's trail follow `target`, which may be the node itself, from where that stands at the next update.
    /// With `None`, or once the target is removed, the trail fades and completes.
    ///
    /// # Errors
    /// If either node has been removed, or the first holds no trail.
    pub fn follow(&mut self, id: NodeId, target: Option<NodeId>) -> Result<(), Error> {
        self.require([id].into_iter().chain(target))?;
        let slot = self.touch(id).ok_or(Error::NoSuchNode)?;
        let Content::Trail(trail) = &mut slot.node.content else { return Err(Error::NotATrail) };
        if std::mem::replace(&mut slot.leader, target).is_some_and(|old| Some(old) != target) {
            trail.lose_target();
        }
        Ok(())
    }

    /// Adds `offset` to the place of everything, and to all that has been left behind. Nothing travels.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let shift = Transform::at(offset);
        if accepts(&shift) {
            self.rouse_all();
            self.slots.values_mut().for_each(|slot| slot.shift_origin(shift));
        }
    }

    /// Has `parent`, or the world, carry a node from now on. The node keeps its `transform`, and does not travel.
    ///
    /// # Errors
    /// If either node has been removed, or the node would carry itself.
    pub fn set_parent(&mut self, id: NodeId, parent: Option<NodeId>) -> Result<(), Error> {
        self.require([id].into_iter().chain(parent))?;
        let may_loop = parent == Some(id) || self.children.contains_key(id);
        if may_loop && self.lineage(parent).any(|(ancestor, _)| ancestor == id) {
            return Err(Error::NodeInsideItself);
        }
        self.disown(id);
        let slot = self.touch(id).ok_or(Error::NoSuchNode)?;
        (slot.parent, slot.node.teleported) = (parent, true);
        if let Some(siblings) = parent.and_then(|parent| self.children.entry(parent)) {
            siblings.or_default().push(id);
        }
        Ok(())
    }

    /// Makes a node's particles ride with another node. If that one is removed, their space becomes local.
    ///
    /// # Errors
    /// If either node has been removed, or the first holds a trail, whose points are always in the world.
    pub fn attach_frame(&mut self, id: NodeId, frame: NodeId) -> Result<(), Error> {
        self.require([id, frame])?;
        let transform = self.world_of(frame).0;
        let slot = self.placed_now(id).ok_or(Error::NoSuchNode)?;
        if matches!(slot.node.content, Content::Trail(_)) {
            return Err(Error::TrailWithFrame);
        }
        slot.leader = Some(frame);
        slot.each_emitter(|emitter| emitter.attach_frame(transform));
        Ok(())
    }

    /// Advances everything by `dt`, as [`Emitter::update`] does, and returns what happened.
    pub fn update(&mut self, dt: impl Into<Time>) -> &[Event] {
        self.advance(dt.into(), None)
    }

    /// As [`update`](Self::update), with the emitters that have `collide_with_world` colliding as
    /// [`Emitter::update_colliding`] describes.
    pub fn update_colliding(
        &mut self,
        dt: impl Into<Time>,
        mut sweep: impl FnMut([f32; 3], [f32; 3]) -> Option<Contact>,
    ) -> &[Event] {
        self.advance(dt.into(), Some(&mut sweep))
    }

    fn advance(&mut self, dt: Time, game: Option<&mut Sweep>) -> &[Event] {
        self.place_touched();
        self.events.clear();
        for index in 0..self.roster.active.len() {
            self.follow_leader(self.roster.active[index].1);
        }
        self.call_roll();
        let mut context = self.ration();
        context.game = game;
        self.roster.elapsed += u128::from(dt.units());
        for &(_, id) in &self.roster.active {
            let slot = &mut self.slots[id];
            slot.node.teleported = false;
            let dt = slot.take_time_to(self.roster.elapsed);
            slot.update(id, dt, &mut context, &mut self.events);
        }
        self.limits.room = context.room;
        self.dismiss_the_idle();
        for index in 0..self.events.len() {
            if let Event::Completed(id) = self.events[index]
                && self.slots.get(id).is_some_and(Slot::removes_itself)
            {
                self.remove(id);
            }
        }
        &self.events
    }

    /// Adds everything to `list`, in the order that [`Node::z_order`] describes.
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        let camera = *list.camera();
        let mut ranks = std::mem::take(&mut list.parts.ranks);
        ranks.clear();
        ranks.extend(self.roster.active.iter().enumerate().filter_map(|(index, &(number, id))| {
            let slot = self.slots.get(id)?;
            let seen = || camera.view.0.transform_point3a(slot.middle());
            // The bits of a positive float sort as it does.
            let nearness = if camera.is_perspective() { !seen().length_squared().to_bits() } else { 0 };
            Some((slot.node.z_order, nearness, number, index))
        }));
        ranks.sort_unstable();
        for &(.., index) in &ranks {
            self.slots[self.roster.active[index].1].draw(list);
        }
        list.parts.ranks = ranks;
    }

    fn require(&self, ids: impl IntoIterator<Item = NodeId>) -> Result<(), Error> {
        if ids.into_iter().all(|id| self.slots.contains_key(id)) { Ok(()) } else { Err(Error::NoSuchNode) }
    }

    fn disown(&mut self, id: NodeId) {
        if let Some(siblings) = self.slots.get(id).and_then(|slot| self.children.get_mut(slot.parent?)) {
            siblings.retain(|sibling| *sibling != id);
        }
    }

    /// A node, its parent, and so on up.
    fn lineage(&self, id: Option<NodeId>) -> impl Iterator<Item = (NodeId, &Slot)> {
        let with_slot = |id: Option<NodeId>| Some((id?, self.slots.get(id?)?));
        std::iter::successors(with_slot(id), move |(_, slot)| with_slot(slot.parent))
    }

    /// A node's transform and opacity in the world, and whether it got there by a teleport.
    fn world_of(&self, id: NodeId) -> (Transform, f32, bool) {
        self.lineage(Some(id)).fold((Transform::IDENTITY, 1.0, false), |(inner, opacity, teleported), (_, slot)| {
            (slot.node.transform * inner, opacity * slot.node.opacity, teleported || slot.node.teleported)
        })
    }

    fn placed_now(&mut self, id: NodeId) -> Option<&mut Slot> {
        let (world, opacity, teleported) = self.world_of(id);
        self.touch(id)?.place(world, opacity, teleported);
        self.lend_room(id);
        self.follow_leader(id);
        self.slots.get_mut(id)
    }

    /// Parents before children, and without recursion, so that depth costs nothing extra.
    fn place_touched(&mut self) {
        for index in 0..self.roster.active.len() {
            let id = self.roster.active[index].1;
            let Some(slot) = self.slots.get(id).filter(|slot| slot.is_touched) else { continue };
            if !self.lineage(slot.parent).any(|(_, ancestor)| ancestor.is_touched) {
                self.to_place.push(id);
            }
            while let Some(id) = self.to_place.pop() {
                let slot = &self.slots[id];
                let place = match slot.parent.map(|parent| &self.slots[parent]) {
                    None => (slot.node.transform, slot.node.opacity, slot.node.teleported),
                    Some(parent) => (
                        parent.world * slot.node.transform,
                        parent.world_opacity * slot.node.opacity,
                        parent.node.teleported || slot.node.teleported,
                    ),
                };
                let slot = &mut self.slots[id];
                if std::mem::take(&mut slot.is_touched) || place != (slot.world, slot.world_opacity, false) {
                    self.roster.rouse(id, slot);
                    slot.place(place.0, place.1, place.2);
                }
                self.to_place.extend(self.children.get(id).into_iter().flatten());
            }
        }
    }

    fn follow_leader(&mut self, id: NodeId) {
        let Some(leader) = self.slots.get(id).and_then(|slot| slot.leader) else { return };
        let (place, _, teleported) = self.world_of(leader);
        let place = self.slots.contains_key(leader).then_some(place);
        self.slots[id].go_with(place, teleported);
    }
}
