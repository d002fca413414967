//! The most that an effect can ask of memory and time, held to the limits before any of it plays.

use super::{Effect, wiring::Wiring};
use crate::{Error, Mode, ParticleEventKind, Time, limits};

/// A particle that bounces is taken to hit this often.
const HITS_IN_A_LIFE: f64 = 8.0;

impl Wiring {
    /// Whatever a sub-emitter has alive descends from a particle that was born within that particle's whole span.
    pub fn count_particles(&mut self, effect: &Effect) -> Result<(), Error> {
        let mut births = vec![0.0; effect.layers.len()];
        for index in self.order.clone() {
            let (layer, span) = (&effect.layers[index], self.lasts(effect, index));
            let Some(settings) = layer.settings.emitter() else { continue };
            let (amount, wires) = (self.amount(index), &mut self.layers[index]);
            if wires.parent.is_none() {
                births[index] = settings.most_births_within(span.as_seconds() * 1000.0, layer.mode == Mode::Burst);
                self.ribbons_last =
                    self.ribbons_last.map(|last| if wires.children.is_empty() { last } else { last.max(span) });
            }
            births[index] *= amount;
            wires.most_alive = match wires.parent {
                Some(_) => births[index],
                None => amount * settings.most_alive(layer.mode == Mode::Burst),
            };
            if wires.parent.is_some() || wires.aftermath > Time::ZERO {
                let checked = settings.check_stepped_life("has or is a sub-emitter, or has ribbons");
                checked.map_err(|error| error.within(&(effect.path_of(index) + "settings.")))?;
                self.lead = self.lead.max(Time::TICK * settings.whole_steps(settings.prewarm));
            }
            for (child, link) in &wires.children {
                let each = if link.on == ParticleEventKind::Hit && !settings.die_on_hit { HITS_IN_A_LIFE } else { 1.0 };
                let size =
                    effect.layers[*child].settings.emitter().map_or(0.0, |child| f64::from(child.total_particles));
                births[*child] += births[index] * each * size;
            }
        }
        let total: f64 = self.layers.iter().map(|wires| wires.most_alive).sum();
        if total > f64::from(limits::PARTICLES) {
            let is_by_children = self.layers.iter().any(|wires| !wires.children.is_empty());
            return Err(if is_by_children {
                Error::TooManyDescendants(total as u64)
            } else {
                Error::TooManyParticles(total as u64)
            });
        }
        self.check_ribbons(effect, &births)?;
        self.check_prewarm(effect, &births)
    }

    /// What the file's own parameters multiply a layer's births by.
    fn amount(&self, layer: usize) -> f64 {
        let value = self.layers[layer].controls[0].map_or(1.0, |number| self.parameters[number].1.numbers().0[0]);
        value.clamp(1.0, limits::AMOUNT).into()
    }

    /// A ribbon outlasts its particle, and has a point for each stop of its curves besides those of its `length`.
    fn check_ribbons(&self, effect: &Effect, births: &[f64]) -> Result<(), Error> {
        let (mut ribbons, mut points) = (0.0, 0.0);
        for (wires, layer) in self.layers.iter().zip(&effect.layers) {
            let (Some(parent), Some(trail)) = (wires.parent, layer.settings.trail()) else { continue };
            let stops = trail.width_curve.len() + trail.gradient.as_ref().map_or(0, Vec::len);
            ribbons += births[parent];
            points += births[parent] * (trail.length + stops as f64);
        }
        at_most("the number of ribbons that could follow particles or be fading", ribbons, limits::RIBBONS)?;
        at_most("the number of ribbons behind particles times their length and stops", points, limits::PARTICLES)
    }

    /// A prewarm plays up to two lives in one update, and what is visited on every tick is visited on all of those.
    fn check_prewarm(&self, effect: &Effect, births: &[f64]) -> Result<(), Error> {
        let (mut visited, mut ticks) = (0.0, 0);
        for (index, (wires, layer)) in self.layers.iter().zip(&effect.layers).enumerate() {
            let Some(settings) = layer.settings.emitter() else { continue };
            let is_linked = wires.parent.is_some() || wires.aftermath > Time::ZERO;
            if is_linked || settings.has_physics() || settings.report_events {
                let played = Time::from_millis(settings.prewarm).min(self.lasts(effect, index) * 2);
                visited += wires.most_alive.min(births[index]);
                ticks = ticks.max(if layer.mode == Mode::Stream { played.whole_ticks() } else { 0 });
            }
        }
        let what = "the ticks of prewarm times the particles that have forces, colliders, events or ribbons";
        at_most(what, visited * ticks as f64, limits::PREWARM_VISITS)
    }
}

fn at_most(what: &str, count: f64, limit: u32) -> Result<(), Error> {
    if count > f64::from(limit) { Err(Error::invalid(what, &count.into(), format!("at most {limit}"))) } else { Ok(()) }
}
