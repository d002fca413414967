//! What a game does with a node. A call on one that is freed, or of another kind, does nothing.

use emberwake::{
    BlendMode, Color, Multipliers, Parameter, ParticleEvent, ParticleEventKind, ReferenceSpace, Time, Transform,
};

use crate::{
    Engine, host,
    nodes::Body::{Effect, Emitter, Trail},
};

impl Engine {
    fn emitter(&mut self, node: u32) -> Option<&mut emberwake::Emitter> {
        if let Emitter(emitter) = self.nodes.body(node)? { Some(emitter) } else { None }
    }

    fn trail(&mut self, node: u32) -> Option<&mut emberwake::Trail> {
        if let Trail(trail) = self.nodes.body(node)? { Some(trail) } else { None }
    }

    fn player(&mut self, node: u32) -> Option<&mut emberwake::Player> {
        if let Effect(player) = self.nodes.body(node)? { Some(player) } else { None }
    }

    /// The first sixteen of `numbers`.
    fn transform(&self) -> Transform {
        Transform::from_columns(bytemuck::cast::<_, [[[f32; 4]; 4]; 2]>(self.numbers)[0])
    }

    #[inline]
    fn move_node(&mut self, node: u32, transform: Transform, jumps: bool) {
        match (self.nodes.body(node), jumps) {
            (Some(Emitter(emitter)), false) => emitter.set_transform(transform),
            (Some(Emitter(emitter)), true) => emitter.teleport(transform),
            (Some(Effect(player)), false) => player.set_transform(transform),
            (Some(Effect(player)), true) => player.teleport(transform),
            (Some(Trail(trail)), false) => pass_over(trail.follow_transform(transform)),
            (Some(Trail(trail)), true) => pass_over(trail.teleport(transform)),
            (None, _) => {}
        }
    }
}

/// One bad frame of a game's physics should not stop its loop.
#[inline]
fn pass_over(outcome: Result<(), emberwake::Error>) {
    outcome.unwrap_or_else(|error| log::warn!("a change to a trail was ignored: {error}"));
}

fn send_event(layer: usize, ParticleEvent { kind, position, velocity, normal, .. }: ParticleEvent) {
    host::send(
        [[layer as f32, f32::from(kind == ParticleEventKind::Hit), 0.0], position, velocity, normal].as_flattened(),
    );
}

exports! {
    /// Returns 1 if it has just completed, plus 2 if it may have something to show.
    fn update(engine, node: u32, millis: f64) -> u32 {
        let Some(node) = engine.nodes.all.get_mut(node) else { return 0 };
        let dt = Time::from_millis(millis);
        node.is_updated = true;
        let (update, is_busy) = match &mut node.body {
            Emitter(emitter) => (emitter.update(dt), emitter.is_streaming() || emitter.count() > 0),
            Trail(trail) => (trail.update(dt), !trail.is_complete()),
            Effect(player) => (player.update(dt), !player.is_complete()),
        };
        u32::from(update.completed) | u32::from(is_busy) << 1
    }

    /// For a trail, this is its target.
    fn place(engine, node: u32, x: f32, y: f32, z: f32, jumps: u32) {
        engine.move_node(node, Transform::at([x, y, z]), jumps != 0);
    }

    fn place_by_matrix(engine, node: u32, jumps: u32) {
        engine.move_node(node, engine.transform(), jumps != 0);
    }

    fn set_opacity(engine, node: u32, opacity: f32) {
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.set_opacity(opacity),
            Some(Trail(trail)) => trail.set_opacity(opacity),
            Some(Effect(player)) => player.set_opacity(opacity),
            None => {}
        }
    }

    fn set_tint(engine, node: u32, rgb: u32) {
        let tint = Color::hex(rgb);
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.set_multipliers(Multipliers { tint, ..emitter.multipliers() }),
            Some(Trail(trail)) => trail.set_tint(tint),
            Some(Effect(player)) => player.set_tint(tint),
            None => {}
        }
    }

    /// The colour on the stack as `0xRRGGBB`, or -1.
    fn read_color(engine) -> i32 {
        let color = host::accept(engine.values.pop_text().parse::<Color>());
        color.map_or(-1, |Color([red, green, blue, _])| {
            i32::from_be_bytes(Color([red, green, blue, 1.0]).premultiplied_bytes()) >> 8 & 0xff_ffff
        })
    }

    /// Its name is on the stack.
    fn set_blend_mode(engine, node: u32) {
        let name = engine.values.pop();
        let mode = name.as_text().and_then(BlendMode::named).unwrap_or_else(|| {
            let known: Vec<_> = BlendMode::ALL.iter().map(|mode| mode.name()).collect();
            log::warn!(r#"blendMode: {name} is drawn as "normal", since it is not one of {}"#, known.join(", "));
            BlendMode::Normal
        });
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.set_blend_mode(mode),
            Some(Trail(trail)) => trail.set_blend_mode(mode),
            Some(Effect(player)) => {
                player.emitters_mut().for_each(|emitter| emitter.set_blend_mode(mode));
                player.trails_mut().for_each(|trail| trail.set_blend_mode(mode));
            }
            None => {}
        }
    }

    /// An effect's own, or that of an emitter's or a trail's shader. Its name and its value are on the stack.
    fn set_parameter(engine, node: u32) -> u32 {
        let (value, name) = (engine.values.pop(), engine.values.pop_text());
        let outcome = Parameter::read(&name, &value).and_then(|value| match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.set_shader_parameter(&name, value),
            Some(Trail(trail)) => trail.set_shader_parameter(&name, value),
            Some(Effect(player)) => player.set_parameter(&name, value),
            None => Ok(()),
        });
        host::accept(outcome).is_some().into()
    }

    fn stop(engine, node: u32) {
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.stop(),
            Some(Trail(trail)) => trail.release(),
            Some(Effect(player)) => player.stop(),
            None => {}
        }
    }

    /// Live particles, or a trail's points.
    fn count(engine, node: u32) -> usize {
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.count(),
            Some(Effect(player)) => player.count(),
            Some(Trail(trail)) => trail.count(),
            None => 0,
        }
    }

    /// Sends each one's position, velocity, tint, scale, alpha, rotation and cell.
    fn list_particles(engine, node: u32) {
        let send = |emitter: &emberwake::Emitter| {
            for it in emitter.particles() {
                let rows = [it.position, it.velocity, it.tint, [it.scale, it.alpha, it.rotation], [it.cell as f32; 3]];
                host::send(rows.as_flattened());
            }
        };
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => send(emitter),
            Some(Effect(player)) => player.emitters().for_each(send),
            _ => {}
        }
    }

    /// Sends each one's layer and kind, position, velocity and normal.
    fn list_events(engine, node: u32) {
        match engine.nodes.body(node) {
            Some(Emitter(emitter)) => emitter.events().for_each(|event| send_event(0, event)),
            Some(Effect(player)) => player.events().iter().for_each(|(layer, event)| send_event(*layer, *event)),
            _ => {}
        }
    }

    /// NaN stands for the `duration` of its settings.
    fn stream(engine, node: u32, millis: f64) {
        match engine.emitter(node) {
            Some(emitter) if millis.is_nan() => emitter.stream(),
            Some(emitter) => emitter.stream_for(Time::from_millis(millis)),
            None => {}
        }
    }

    fn is_streaming(engine, node: u32) -> u32 {
        engine.emitter(node).is_some_and(|emitter| emitter.is_streaming()).into()
    }

    /// NaN stands for its `totalParticles`.
    fn burst(engine, node: u32, count: f64) -> u32 {
        let Some(emitter) = engine.emitter(node) else { return 1 };
        host::accept(if count.is_nan() { emitter.burst() } else { emitter.burst_of(count.ceil() as u32) }).is_some().into()
    }

    fn aim(engine, node: u32, angle: f64, elevation: f64) -> u32 {
        engine.emitter(node).is_none_or(|emitter| host::accept(emitter.aim(angle, elevation)).is_some()).into()
    }

    fn attach_frame(engine, node: u32) {
        let frame = engine.transform();
        engine.emitter(node).into_iter().for_each(|emitter| emitter.attach_frame(frame));
    }

    fn move_frame(engine, node: u32) {
        let frame = engine.transform();
        engine.emitter(node).into_iter().for_each(|emitter| emitter.move_frame(frame));
    }

    fn detach_frame(engine, node: u32, is_local: u32) {
        let space = if is_local == 0 { ReferenceSpace::World } else { ReferenceSpace::Local };
        engine.emitter(node).into_iter().for_each(|emitter| emitter.set_reference_space(space));
    }

    fn add_point(engine, node: u32, x: f32, y: f32, z: f32) {
        engine.trail(node).into_iter().for_each(|trail| pass_over(trail.add_point([x, y, z])));
    }

    fn clear(engine, node: u32) {
        engine.trail(node).into_iter().for_each(emberwake::Trail::clear);
    }

    fn set_width(engine, node: u32, width: f32) {
        engine.trail(node).into_iter().for_each(|trail| pass_over(trail.set_width(width)));
    }

    /// Puts the middle of a trail's points in `numbers`, if it has any.
    fn find_middle(engine, node: u32) -> u32 {
        let Some(bounds) = engine.trail(node).and_then(|trail| trail.bounds()) else { return 0 };
        (0..3).for_each(|axis| engine.numbers[axis] = bounds.min()[axis].midpoint(bounds.max()[axis]));
        1
    }

    fn seek(engine, node: u32, millis: f64) {
        engine.player(node).into_iter().for_each(|player| player.seek(Time::from_millis(millis)));
    }

    fn set_time_scale(engine, node: u32, scale: f64) {
        engine.player(node).into_iter().for_each(|player| player.set_time_scale(scale));
    }

    fn set_quality(engine, node: u32, quality: f32) {
        engine.player(node).into_iter().for_each(|player| player.set_quality(quality));
    }
}
