//! Roughly where an effect shows, over all its time.

use emberwake::{Time, Trail};
use glam::Vec3;

use crate::preview::Script;

const MOMENTS: u32 = 24;
const PARTICLES_LOOKED_AT: usize = 400;
/// A larger effect is thinned to about this many.
const ENOUGH: usize = 20_000;
/// The share of the particles on each side that may stray out of view.
const STRAYS: f32 = 0.01;

pub fn extent_of(script: &Script, length: Time) -> [Vec3; 2] {
    let (mut player, mut places, mut quality) = (script.start(1.0), Vec::new(), 1.0_f32);
    let (mut low, mut high) = (Vec3::splat(-30.0), Vec3::splat(30.0));
    for moment in 1..=MOMENTS {
        script.advance(&mut player, Time::from(length.as_seconds() * f64::from(moment) / f64::from(MOMENTS)));
        if player.count() > ENOUGH {
            quality = quality.min(ENOUGH as f32 / player.count() as f32);
            player.set_quality(quality);
        }
        for emitter in player.emitters() {
            let settings = emitter.settings();
            let picture = settings.image.as_ref().map(|image| settings.frame_width.unwrap_or(image.size()[0]) as f32);
            let particles = emitter.particles().step_by(emitter.count() / PARTICLES_LOOKED_AT + 1);
            for particle in particles.filter(|particle| particle.alpha > 0.05) {
                // A sprite's rim is mostly clear.
                let reach = 0.35 * picture.unwrap_or(settings.texture_size as f32) * particle.scale.abs();
                places.extend([-reach, reach].map(|reach| Vec3::from(particle.position) + reach));
            }
        }
        for bounds in player.trails().filter_map(Trail::bounds) {
            (low, high) = (low.min(bounds.min().into()), high.max(bounds.max().into()));
        }
    }
    for axis in (0..3).filter(|_| !places.is_empty()) {
        let (mut along, strays): (Vec<_>, _) =
            (places.iter().map(|place| place[axis]).collect(), (places.len() as f32 * STRAYS) as usize);
        along.sort_unstable_by(f32::total_cmp);
        (low[axis], high[axis]) = (low[axis].min(along[strays]), high[axis].max(along[along.len() - 1 - strays]));
    }
    [low, high]
}
