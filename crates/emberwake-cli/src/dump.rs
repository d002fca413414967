//! `emberwake dump`: the state of chosen frames, as lines of JSON.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use emberwake::{Camera, Emitter, Particle, Player, Ribbon};
use emberwake_bake::{Playback, Viewpoint, time_of_frame};

use crate::{
    args::{CameraChoice, DumpArgs},
    source, warn,
};

pub fn run(DumpArgs { frames, play }: &DumpArgs) -> Result<()> {
    let effect = source::open(&play.effect, &play.overrides)?.effect;
    let route = source::route(play.path.as_deref())?.unwrap_or_default();
    let suits_perspective = Viewpoint::suiting(&effect, &route) != Viewpoint::Flat;
    let is_perspective = play.camera.map_or(suits_perspective, |camera| camera == CameraChoice::Perspective);
    let viewpoint = if is_perspective { Viewpoint::Perspective { tilt: 0.0 } } else { Viewpoint::Flat };
    viewpoint.objection_to(&effect).into_iter().for_each(warn);
    let camera = viewpoint.centred([640, 480]);
    let mut playback = Playback::new(&effect, play.seed, &route)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for &frame in frames {
        let time = time_of_frame(frame, play.fps);
        if time < playback.time() {
            playback = Playback::new(&effect, play.seed, &route)?;
        }
        playback.advance_to(time);
        write_frame(&mut out, frame, &playback.player, &camera)?;
    }
    Ok(out.flush()?)
}

fn write_frame(out: &mut impl Write, frame: u64, player: &Player, camera: &Camera) -> io::Result<()> {
    write!(out, r#"{{"frame":{frame},"count":{},"complete":{},"particles":"#, player.count(), player.is_complete())?;
    write_list(out, in_birth_order(player), |out, Particle { position, scale, alpha, rotation, cell, tint, .. }| {
        let ([scale, alpha, rotation], [red, green, blue]) = ([scale, alpha, rotation].map(tidy), tint.map(tidy));
        open_at(out, position)?;
        write!(
            out,
            r#""scale":{scale},"alpha":{alpha},"rotation":{rotation},"cell":{cell},"tint":[{red},{green},{blue},1]}}"#
        )
    })?;
    write!(out, r#","ribbons":"#)?;
    write_list(out, player.trails().flat_map(|trail| trail.ribbons(camera)), write_ribbon)?;
    writeln!(out, "}}")
}

fn write_ribbon(out: &mut impl Write, Ribbon { spine, vertices, indices, .. }: Ribbon) -> io::Result<()> {
    write!(out, r#"{{"spine":"#)?;
    write_list(out, spine, |out, point| {
        open_at(out, point.position)?;
        write!(out, r#""width":{},"#, tidy(point.width))?;
        close_with(out, point.color)
    })?;
    write!(out, r#","vertices":"#)?;
    write_list(out, vertices, |out, vertex| {
        open_at(out, vertex.position)?;
        write!(out, r#""u":{},"v":{},"#, tidy(vertex.uv[0]), tidy(vertex.uv[1]))?;
        close_with(out, vertex.color)
    })?;
    write!(out, r#","indices":"#)?;
    write_list(out, indices, |out, index| write!(out, "{index}"))?;
    write!(out, "}}")
}

fn write_list<W: Write, T>(
    out: &mut W,
    items: impl IntoIterator<Item = T>,
    each: impl Fn(&mut W, T) -> io::Result<()>,
) -> io::Result<()> {
    write!(out, "[")?;
    for (index, item) in items.into_iter().enumerate() {
        write!(out, "{}", if index == 0 { "" } else { "," })?;
        each(out, item)?;
    }
    write!(out, "]")
}

fn open_at(out: &mut impl Write, position: [f32; 3]) -> io::Result<()> {
    let [x, y, z] = position.map(tidy);
    write!(out, r#"{{"x":{x},"y":{y},"z":{z},"#)
}

fn close_with(out: &mut impl Write, color: [f32; 4]) -> io::Result<()> {
    let [red, green, blue, alpha] = color.map(tidy);
    write!(out, r#""color":[{red},{green},{blue},{alpha}]}}"#)
}

/// Those born together keep the order of their layers.
fn in_birth_order(player: &Player) -> Vec<Particle> {
    let mut particles: Vec<_> = player.emitters().flat_map(Emitter::particles).collect();
    particles.sort_by(|a, b| b.age.total_cmp(&a.age));
    particles
}

/// Six decimals, so that rounding error and negative zero do not show.
fn tidy(number: f32) -> f32 {
    ((f64::from(number) * 1e6).round() / 1e6) as f32 + 0.0
}
