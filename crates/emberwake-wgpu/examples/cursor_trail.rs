//! A glowing ribbon follows the cursor, and swells while a button is held.
//!
//! `cargo run --release -p emberwake-wgpu --example cursor_trail -- [FRAMES]`

mod support;

use std::time::Duration;

use emberwake::{BlendMode, Color, DrawList, Texture, Trail, TrailSettings};
use support::{Game, Mouse, Outcome};

fn main() -> Outcome {
    let trail = Trail::new(TrailSettings {
        texture: Texture::built_in("beam"),
        length: 48.0,
        lifetime: 900.0,
        smooth: true,
        width_curve: vec![0.3, 1.0, 0.9, 0.7, 0.4, 0.0],
        gradient: Some([0xffffff, 0x60e0ff, 0x8060ff, 0xff40c0].map(|rgb| Color::hex(rgb).into()).into()),
        blend_mode: BlendMode::Additive,
        ..Default::default()
    })?;
    support::run(Cursor(trail), std::env::args().nth(1))
}

struct Cursor(Trail);

impl Game for Cursor {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome {
        match mouse.position {
            Some(position) => self.0.follow(position)?,
            // It may come back anywhere, and should draw no streak on its way there.
            None => self.0.release(),
        }
        self.0.set_width(if mouse.is_pressed { 60.0 } else { 28.0 })?;
        self.0.update(dt);
        Ok(())
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.0.draw(list);
    }
}
