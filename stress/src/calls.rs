//! Every call that a game can make, with any arguments and in any order.

use arbitrary::Arbitrary;
use emberwake::{
    BlendMode, Camera, Contact, Content, Effect, Emitter, Event, Layer, LayerSettings, Multipliers, NodeId, Player,
    ReferenceSpace, Scene, Trail,
};

use crate::{
    effects::NAMES,
    inspection::Inspector,
    values::{Floats, Number, PICTURE, Place, Shot},
};

/// A `u8` chooses among the handles, stale ones too, or among the effect's layers.
#[derive(Clone, Debug, Arbitrary)]
pub enum Call {
    /// Moves everything, and plays a few ordinary frames.
    Frames(Place),
    Update(Number),
    UpdateColliding(Number, Floats<3>, Floats<3>),
    Camera(Shot),
    Cameras(Shot, Shot),
    Scene(SceneCall),
    Node(u8, NodeCall),
    Emitters(EmitterCall),
    AllEmitters(EmitterCall),
    Trails(TrailCall),
    AllTrails(TrailCall),
    Players(PlayerCall),
}

#[derive(Clone, Debug, Arbitrary)]
pub enum SceneCall {
    Snapshot,
    ShiftOrigin(Floats<3>),
    Quality(Number),
    Cap(Option<u8>),
    Cull,
}

#[derive(Clone, Debug, Arbitrary)]
pub enum NodeCall {
    Remove,
    Parent(Option<u8>),
    Follow(Option<u8>),
    Frame(u8),
    Move(Place),
    Teleport(Place),
    Opacity(Number),
    Become(u8),
}

#[derive(Clone, Debug, Arbitrary)]
pub enum EmitterCall {
    Stream,
    StreamFor(Number),
    Stop,
    Burst,
    BurstOf(u8),
    BurstPastTheLimit,
    Reset(u8),
    Aim(Number, Number),
    Move(Place),
    Teleport(Place),
    AttachFrame(Place),
    MoveFrame(Place),
    TeleportFrame(Place),
    Space(bool),
    Opacity(Number),
    Blend(u8),
    Multiply(Floats<3>, Floats<4>),
    ShiftOrigin(Floats<3>),
    Hide,
    Update(Number),
}

#[derive(Clone, Debug, Arbitrary)]
pub enum TrailCall {
    Follow(Place),
    FollowBlade(Floats<3>, Floats<3>),
    AddPoints([Floats<3>; 3]),
    AddBlade(Floats<3>, Floats<3>),
    Teleport(Place),
    Release,
    Clear,
    Reset(u8),
    Color(Floats<4>),
    Gradient([Floats<4>; 2]),
    Width(Number),
    Tint(Floats<4>),
    Opacity(Number),
    Blend(u8),
    ShiftOrigin(Floats<3>),
    Update(Number),
}

#[derive(Clone, Debug, Arbitrary)]
pub enum PlayerCall {
    Seek(Number),
    Pause(bool),
    TimeScale(Number),
    Stop,
    Restart,
    Tint(Floats<4>),
    Quality(Number),
    Parameters(Number, Floats<4>),
    Move(Place),
    ShiftOrigin(Floats<3>),
    Hide,
    Update(Number),
}

pub struct Game<'e> {
    effect: &'e Effect,
    scene: Scene,
    handles: Vec<NodeId>,
    camera: Camera,
    inspector: Inspector,
}

fn pick<T>(items: &[T], choice: u8) -> Option<&T> {
    items.get(usize::from(choice).checked_rem(items.len())?)
}

fn content_of(layer: &Layer) -> Option<Content> {
    match layer.settings.clone() {
        LayerSettings::Emitter(settings) => Emitter::new(settings).ok().map(|emitter| {
            let mut emitter = emitter.with_seed(1);
            emitter.stream();
            emitter.into()
        }),
        LayerSettings::Trail(settings) => Trail::new(settings).ok().map(Into::into),
        LayerSettings::Trail3d(settings) => Trail::new_3d(settings).ok().map(Into::into),
    }
}

impl<'e> Game<'e> {
    /// A scene of the effect, and of each of its layers alone, that has played for a moment.
    pub fn with(effect: &'e Effect) -> Self {
        let (mut scene, player) = (Scene::default(), Player::new(effect).ok().map(|player| player.with_seed(1).into()));
        let contents = effect.layers.iter().filter_map(content_of).chain(player).chain([Content::Group]);
        let handles: Vec<_> = contents.map(|content| scene.add(content)).collect();
        handles.iter().for_each(|&id| _ = scene.follow(id, Some(id)));
        let camera = if effect.is_3d() { Camera::perspective(PICTURE, 1.0) } else { Camera::flat(PICTURE) };
        let mut game = Self { effect, scene, handles, camera, inspector: Inspector::default() };
        [Place::Moved(-9, 0), Place::Moved(9, 5)].into_iter().for_each(|place| game.make(&Call::Frames(place)));
        game
    }

    pub fn make(&mut self, call: &Call) {
        let Self { effect, scene, handles, camera, .. } = self;
        match call {
            Call::Frames(place) => {
                handles.iter().for_each(|&id| scene.node_mut(id).into_iter().for_each(|it| it.transform = place.get()));
                [0.1, 1.0 / 60.0, 1.0 / 144.0].into_iter().for_each(|dt| _ = scene.update(dt));
            }
            Call::Update(dt) => {
                // As a game's callback may, this removes what has just spoken.
                if let Some(Event::Completed(node) | Event::Particle { node, .. }) = scene.update(dt.0).last().copied()
                {
                    scene.remove(node);
                }
            }
            Call::UpdateColliding(dt, position, normal) => {
                let contact = Contact { position: position.get(), normal: normal.get() };
                scene.update_colliding(dt.0, |from, to| (to[1] < from[1]).then_some(contact));
            }
            Call::Camera(shot) => *camera = shot.applied_to(*camera),
            Call::Cameras(first, second) => *camera = second.applied_to(first.applied_to(*camera)),
            Call::Scene(SceneCall::Snapshot) => *scene = scene.clone(),
            Call::Scene(SceneCall::ShiftOrigin(offset)) => scene.shift_origin(offset.get()),
            Call::Scene(SceneCall::Quality(quality)) => scene.set_quality(quality.float()),
            Call::Scene(SceneCall::Cap(cap)) => scene.set_particle_cap(cap.map(Into::into)),
            Call::Scene(SceneCall::Cull) => scene.set_cameras(&[*camera]),
            Call::Node(node, call) => self.on_node(*node, call),
            Call::Emitters(call) | Call::AllEmitters(call) => {
                for &id in &*handles {
                    scene.emitter_mut(id).into_iter().for_each(|emitter| call.on(emitter, effect));
                }
            }
            Call::Trails(call) | Call::AllTrails(call) => {
                handles.iter().for_each(|&id| scene.trail_mut(id).into_iter().for_each(|it| call.on(it, effect)));
            }
            Call::Players(call) => {
                handles.iter().for_each(|&id| scene.player_mut(id).into_iter().for_each(|player| call.on(player)));
            }
        }
        for &id in &self.handles {
            match (call, self.scene.node(id).map(|node| &node.content)) {
                (Call::AllEmitters(call), Some(Content::Effect(_))) => {
                    let player = self.scene.player_mut(id).into_iter();
                    player.flat_map(Player::emitters_mut).for_each(|emitter| call.on(emitter, self.effect));
                }
                (Call::AllTrails(call), Some(Content::Effect(_))) => {
                    let player = self.scene.player_mut(id).into_iter();
                    player.flat_map(Player::trails_mut).for_each(|trail| call.on(trail, self.effect));
                }
                _ => {}
            }
        }
        self.inspector.inspect(&self.scene, &self.handles, &self.camera);
    }

    fn on_node(&mut self, node: u8, call: &NodeCall) {
        let Self { effect, scene, handles, .. } = self;
        let handle = |choice: u8| *pick(handles, choice).expect("there is always the group");
        let id = handle(node);
        match *call {
            NodeCall::Remove => _ = scene.remove(id),
            NodeCall::Parent(parent) => _ = scene.set_parent(id, parent.map(handle)),
            NodeCall::Follow(target) => _ = scene.follow(id, target.map(handle)),
            NodeCall::Frame(frame) => _ = scene.attach_frame(id, handle(frame)),
            NodeCall::Move(place) => scene.node_mut(id).into_iter().for_each(|node| node.transform = place.get()),
            NodeCall::Teleport(place) => scene.node_mut(id).into_iter().for_each(|node| node.teleport(place.get())),
            NodeCall::Opacity(share) => scene.node_mut(id).into_iter().for_each(|node| node.opacity = share.float()),
            NodeCall::Become(layer) => {
                if let (Some(node), Some(new)) = (scene.node_mut(id), pick(&effect.layers, layer).and_then(content_of))
                {
                    node.content = new;
                }
            }
        }
    }
}

fn blend_mode(choice: u8) -> BlendMode {
    pick(BlendMode::ALL, choice).copied().unwrap_or_default()
}

impl EmitterCall {
    fn on(&self, emitter: &mut Emitter, effect: &Effect) {
        match *self {
            Self::Stream => emitter.stream(),
            Self::StreamFor(length) => emitter.stream_for(length.0),
            Self::Stop => emitter.stop(),
            Self::Burst => _ = emitter.burst(),
            Self::BurstOf(count) => _ = emitter.burst_of(u32::from(count) / 8),
            Self::BurstPastTheLimit => assert!(emitter.burst_of(u32::MAX).is_err()),
            Self::Reset(layer) => {
                let settings = pick(&effect.layers, layer).and_then(|layer| layer.settings.emitter());
                _ = emitter.reset(settings.cloned().unwrap_or_default());
            }
            Self::Aim(angle, elevation) => _ = emitter.aim(angle.0, elevation.0),
            Self::Move(place) => emitter.set_transform(place.get()),
            Self::Teleport(place) => emitter.teleport(place.get()),
            Self::AttachFrame(place) => emitter.attach_frame(place.get()),
            Self::MoveFrame(place) => emitter.move_frame(place.get()),
            Self::TeleportFrame(place) => emitter.teleport_frame(place.get()),
            Self::Space(is_world) => emitter.set_reference_space(ReferenceSpace::ALL[usize::from(is_world)]),
            Self::Opacity(opacity) => emitter.set_opacity(opacity.float()),
            Self::Blend(mode) => emitter.set_blend_mode(blend_mode(mode)),
            Self::Multiply(factors, tint) => {
                let [amount, speed, size] = factors.get();
                emitter.set_multipliers(Multipliers { amount, speed, size, tint: tint.color() });
            }
            Self::ShiftOrigin(offset) => emitter.shift_origin(offset.get()),
            Self::Hide => emitter.hide_live_particles(),
            Self::Update(dt) => _ = emitter.update(dt.0),
        }
    }
}

impl TrailCall {
    fn on(&self, trail: &mut Trail, effect: &Effect) {
        match *self {
            Self::Follow(place) => _ = trail.follow_transform(place.get()),
            Self::FollowBlade(hilt, tip) => _ = trail.follow_blade(hilt.get(), tip.get()),
            Self::AddPoints(points) => points.into_iter().for_each(|point| _ = trail.add_point(point.get())),
            Self::AddBlade(hilt, tip) => _ = trail.add_blade(hilt.get(), tip.get()),
            Self::Teleport(place) => _ = trail.teleport(place.get()),
            Self::Release => trail.release(),
            Self::Clear => trail.clear(),
            Self::Reset(layer) => {
                let settings = pick(&effect.layers, layer).and_then(|layer| layer.settings.trail());
                _ = trail.reset(settings.cloned().unwrap_or_default());
            }
            Self::Color(color) => _ = trail.set_color(color.color()),
            Self::Gradient(colors) => _ = trail.set_gradient(colors.map(Floats::color)),
            Self::Width(width) => _ = trail.set_width(width.float()),
            Self::Tint(tint) => trail.set_tint(tint.color()),
            Self::Opacity(opacity) => trail.set_opacity(opacity.float()),
            Self::Blend(mode) => trail.set_blend_mode(blend_mode(mode)),
            Self::ShiftOrigin(offset) => trail.shift_origin(offset.get()),
            Self::Update(dt) => _ = trail.update(dt.0),
        }
    }
}

impl PlayerCall {
    fn on(&self, player: &mut Player) {
        match *self {
            Self::Seek(time) => player.seek(time.0),
            Self::Pause(is_paused) => player.set_paused(is_paused),
            Self::TimeScale(scale) => player.set_time_scale(scale.0),
            Self::Stop => player.stop(),
            Self::Restart => *player = player.instance().with_seed(2),
            Self::Tint(tint) => player.set_tint(tint.color()),
            Self::Quality(quality) => player.set_quality(quality.float()),
            Self::Parameters(number, color) => {
                _ = (player.set_parameter(NAMES[0], number.0), player.set_parameter(NAMES[1], color.color()));
            }
            Self::Move(place) => player.set_transform(place.get()),
            Self::ShiftOrigin(offset) => player.shift_origin(offset.get()),
            Self::Hide => player.hide_live_particles(),
            Self::Update(dt) => _ = player.update(dt.0),
        }
    }
}
