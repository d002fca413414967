//! The names in an effect, looked up and checked.

use super::{Controls, Effect, Layer};
use crate::{Error, Parameter, Time, emitter::Link, limits, value::printable};

#[derive(Debug, Default)]
pub(super) struct Wiring {
    /// The layers, each after all that it depends on.
    pub order: Vec<usize>,
    pub layers: Vec<Wires>,
    pub parameters: Vec<(String, Parameter)>,
    /// How far the clocks of sub-emitters are ahead of the effect's, which leaves room for what was prewarmed.
    pub lead: Time,
    /// If any particle has a ribbon: how long a particle and all that it leads to can last.
    pub ribbons_last: Option<Time>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Wires {
    pub children: Vec<(usize, Link)>,
    /// For a sub-emitter, its first parent. For ribbons, the layer that they follow.
    pub parent: Option<usize>,
    /// How long what one of its particles leads to can outlast that.
    pub aftermath: Time,
    pub most_alive: f64,
    /// The numbers of the parameters, in the order of [`Controls::ALL`].
    pub controls: [Option<usize>; 5],
}

impl Wiring {
    pub fn of(effect: &Effect) -> Result<Self, Error> {
        Effect::check_layer_count(effect.layers.len())?;
        if effect.parameters.len() > limits::PARAMETERS {
            let (count, most) = ((effect.parameters.len() as f64).into(), limits::PARAMETERS);
            return Err(Error::invalid("the number of parameters", &count, format!("at most {most}")));
        }
        effect
            .parameters
            .iter()
            .try_for_each(|(name, value)| value.check(name).map_err(|it| it.within("parameters.")))?;
        let mut wiring = Self { parameters: effect.parameters.clone(), ..Default::default() };
        for (index, layer) in effect.layers.iter().enumerate() {
            wiring.layers.push(Wires::of(effect, layer).map_err(|error| error.within(&effect.path_of(index)))?);
        }
        for parent in 0..effect.layers.len() {
            for (child, _) in wiring.layers[parent].children.clone() {
                wiring.layers[child].parent.get_or_insert(parent);
            }
        }
        let mut depths = vec![None; effect.layers.len()];
        (0..effect.layers.len())
            .try_for_each(|layer| wiring.visit(effect, layer, &mut Vec::new(), &mut depths).map(drop))?;
        wiring.order.reverse();
        let trails: Vec<_> =
            wiring.order.extract_if(.., |layer| effect.layers[*layer].settings.trail().is_some()).collect();
        wiring.order.extend(trails);
        wiring.count_particles(effect)?;
        Ok(wiring)
    }

    /// Whether a player can do without it.
    pub fn is_plain(&self) -> bool {
        self.parameters.is_empty() && self.layers.iter().all(|wires| wires.parent.is_none())
    }

    /// Lists a layer after its sub-emitters, and returns how many generations of those it has.
    fn visit(
        &mut self,
        effect: &Effect,
        layer: usize,
        ancestors: &mut Vec<usize>,
        depths: &mut [Option<usize>],
    ) -> Result<usize, Error> {
        if let Some(start) = ancestors.iter().position(|ancestor| *ancestor == layer) {
            let name = |layer: &usize| printable(effect.layers[*layer].name.as_deref().unwrap_or_default());
            return Err(Error::SubEmitterCycle(
                ancestors[start..].iter().chain([&layer]).map(name).collect::<Vec<_>>().join(" → "),
            ));
        }
        if let Some(depth) = depths[layer] {
            return Ok(depth);
        }
        ancestors.push(layer);
        let (mut depth, followers) =
            (0, self.layers.iter().zip(&effect.layers).filter(|(wires, _)| wires.parent == Some(layer)));
        let ribbons = followers
            .filter_map(|(_, follower)| follower.settings.trail())
            .map(|trail| Time::from_millis(trail.lifetime))
            .max();
        let mut aftermath = ribbons.unwrap_or_default();
        for (child, _) in self.layers[layer].children.clone() {
            depth = depth.max(1 + self.visit(effect, child, ancestors, depths)?);
            aftermath = aftermath
                .max(Time::from_millis(effect.layers[child].delay) + self.lasts(effect, child) + Time::TICK * 2);
        }
        ancestors.pop();
        if depth > limits::SUB_EMITTER_DEPTH {
            let (key, expected) =
                (effect.path_of(layer) + "subEmitters", format!("at most {}", limits::SUB_EMITTER_DEPTH));
            return Err(Error::Invalid { key, value: format!("{depth} generations deep"), expected });
        }
        (self.layers[layer].aftermath, depths[layer]) = (aftermath, Some(depth));
        self.ribbons_last = self.ribbons_last.max(ribbons.map(|_| self.lasts(effect, layer)));
        self.order.push(layer);
        Ok(depth)
    }

    /// How long one of a layer's particles, and all that it leads to, can last.
    pub fn lasts(&self, effect: &Effect, layer: usize) -> Time {
        effect.layers[layer]
            .settings
            .emitter()
            .map_or(Time::ZERO, |settings| settings.longest_life() + self.layers[layer].aftermath)
    }
}

impl Wires {
    fn of(effect: &Effect, layer: &Layer) -> Result<Self, Error> {
        let mut wires = Self::default();
        for (number, sub) in layer.sub_emitters.iter().enumerate().filter(|_| layer.settings.emitter().is_some()) {
            let link = Link {
                on: sub.on,
                chance: sub.chance as f32,
                inherits_color: sub.inherit_color,
                salt: (number as u64) << 24,
            };
            wires.children.push((emitter_named(effect, &format!("subEmitters[{number}].layer"), &sub.layer)?, link));
        }
        let followed = layer.follows.as_deref().filter(|_| layer.settings.trail().is_some());
        wires.parent = followed.map(|name| emitter_named(effect, "follows", name)).transpose()?;
        if let Some(trail) = followed.and(layer.settings.trail()).filter(|it| it.lifetime > limits::STEPPED_LIFE_MS) {
            let expected = format!("at most {} (ms) in a trail that follows particles", limits::STEPPED_LIFE_MS);
            return Err(Error::invalid("settings.lifetime", &trail.lifetime.into(), expected));
        }
        let named = layer
            .controls
            .iter()
            .flat_map(|controls| Controls::ALL.iter().map(|control| (control.key, control.get(controls))));
        for (slot, (key, name)) in wires.controls.iter_mut().zip(named) {
            let Some(text) = name.as_text() else { continue };
            let suits = |value: &Parameter| {
                if key == "tint" { matches!(value, Parameter::Color(_)) } else { matches!(value, Parameter::Number(_)) }
            };
            *slot = effect.parameters.iter().rposition(|(known, value)| known == text && suits(value));
            if slot.is_none() {
                let expected = format!(
                    "the name of a {} among the effect's \"parameters\"",
                    if key == "tint" { "colour" } else { "number" }
                );
                return Err(Error::invalid(format!("controls.{key}"), &name, expected));
            }
        }
        Ok(wires)
    }
}

fn emitter_named(effect: &Effect, key: &str, name: &str) -> Result<usize, Error> {
    let emitters = || effect.layers.iter().enumerate().filter(|(_, layer)| layer.settings.emitter().is_some());
    match emitters().filter(|(_, layer)| layer.name.as_deref() == Some(name)).collect::<Vec<_>>()[..] {
        [(index, _)] => Ok(index),
        [] => {
            let names: Vec<_> =
                emitters().filter_map(|(_, layer)| layer.name.as_deref().map(printable)).take(12).collect();
            Err(Error::invalid(key, &name.into(), format!("the name of an emitter layer: [{}]", names.join(", "))))
        }
        _ => Err(Error::invalid(key, &name.into(), "a name that only one emitter layer has")),
    }
}
