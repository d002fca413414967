//! Opens a window and plays an effect in it. Drag to move the effect; a one-shot starts again when it is over.
//!
//! `cargo run --release -p emberwake-wgpu --example window -- [FILE or PRESET] [FRAMES]`

mod support;

use std::time::Duration;

use emberwake::{Camera, DrawList, Effect, Player};
use support::{Game, Mouse, Outcome};

fn main() -> Outcome {
    let mut args = std::env::args().skip(1);
    let name = args.next().unwrap_or("campfire".into());
    let effect = match Effect::preset(&name) {
        Some(preset) => preset,
        None => {
            let loaded = emberwake_files::load(&name)?;
            loaded.warnings.iter().for_each(|warning| eprintln!("warning: {warning}"));
            loaded.effect
        }
    };
    support::run(Show { player: Player::new(&effect)?, is_3d: effect.is_3d() }, args.next())
}

struct Show {
    player: Player,
    is_3d: bool,
}

impl Game for Show {
    fn update(&mut self, dt: Duration, mouse: &Mouse) -> Outcome {
        if let Some(position) = mouse.position.filter(|_| mouse.is_pressed) {
            self.player.set_position(position);
        }
        if self.player.update(dt).completed {
            let place = self.player.transform();
            self.player = self.player.instance();
            self.player.set_transform(place);
        }
        Ok(())
    }

    fn camera(&self, size: [u32; 2]) -> Camera {
        if self.is_3d { Camera::perspective(size, 60_f32.to_radians()) } else { Camera::flat(size) }
    }

    fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        self.player.draw(list);
    }
}
