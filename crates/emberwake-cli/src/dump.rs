//! `emberwake dump`: the state of chosen frames, as lines of JSON.

use std::io::{self, BufWriter, Write};

use anyhow::Result;
use emberwake::{Emitter, Particle, Player, Time};

use crate::{args::DumpArgs, path::Route, playback::Playback, source};

pub fn run(DumpArgs { frames, play }: &DumpArgs) -> Result<()> {
    let effect = source::open(&play.effect, &play.overrides)?.effect;
    let route = Route::read(play.path.as_deref())?;
    let mut playback = Playback::new(&effect, play.seed, &route)?;
    let mut out = BufWriter::new(io::stdout().lock());
    for &frame in frames {
        let time = Time::from(1.0 / play.fps) * frame;
        if time < playback.time() {
            playback = Playback::new(&effect, play.seed, &route)?;
        }
        playback.advance_to(time);
        write_frame(&mut out, frame, &playback.player)?;
    }
    Ok(out.flush()?)
}

fn write_frame(out: &mut impl Write, frame: u64, player: &Player) -> io::Result<()> {
    write!(out, r#"{{"frame":{frame},"count":{},"complete":{},"particles":["#, player.count(), player.is_complete())?;
    for (index, particle) in in_birth_order(player).into_iter().enumerate() {
        let Particle { position, scale, alpha, rotation, cell, tint, .. } = particle;
        let ([x, y, z], [red, green, blue]) = (position.map(tidy), tint.map(tidy));
        let ([scale, alpha, rotation], comma) = ([scale, alpha, rotation].map(tidy), if index == 0 { "" } else { "," });
        write!(out, r#"{comma}{{"x":{x},"y":{y},"z":{z},"scale":{scale},"alpha":{alpha},"rotation":{rotation},"#)?;
        write!(out, r#""cell":{cell},"tint":[{red},{green},{blue},1]}}"#)?;
    }
    writeln!(out, r#"],"ribbons":[]}}"#)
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
