//! The effect as it is edited, and what can be done to its layers.

use std::sync::atomic::{AtomicU64, Ordering};

use emberwake::{BlendMode, Effect, EmitterSettings, Layer, LayerSettings, TrailSettings};

/// Stays with a layer through renaming, reordering and undoing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct LayerId(u64);

impl LayerId {
    fn fresh() -> Self {
        static NEXT: AtomicU64 = AtomicU64::new(0);
        Self(NEXT.fetch_add(1, Ordering::Relaxed))
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LayerKind {
    Emitter,
    Trail,
    Trail3d,
}

/// One step of the history. Its layers name their pictures and shaders, and hold none.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Work {
    pub effect: Effect,
    /// One for each layer.
    pub ids: Vec<LayerId>,
}

impl Work {
    pub fn new(mut effect: Effect) -> Self {
        // NaN under an unknown key would make the work differ from itself. It is saved as `null` in any case.
        if effect != effect.clone() {
            effect = Effect::from_json5(effect.to_json()).map_or(effect, |loaded| loaded.effect);
        }
        for layer in &mut effect.layers {
            layer.settings.set_picture(None);
            layer.settings.set_shader(None);
            if let LayerSettings::Emitter(settings) = &mut layer.settings {
                settings.shape_image = None;
            }
        }
        Self { ids: effect.layers.iter().map(|_| LayerId::fresh()).collect(), effect }
    }

    /// Another version of the same effect, in which a layer keeps its id if it has kept its name.
    pub fn revised(&self, effect: Effect) -> Self {
        let (mut revised, mut unclaimed): (_, Vec<_>) = (Self::new(effect), self.layers().collect());
        for (id, layer) in revised.ids.iter_mut().zip(&revised.effect.layers) {
            if let Some(index) = unclaimed.iter().position(|(_, old)| old.name == layer.name) {
                *id = unclaimed.remove(index).0;
            }
        }
        revised
    }

    pub fn layers(&self) -> impl Iterator<Item = (LayerId, &Layer)> {
        self.ids.iter().copied().zip(&self.effect.layers)
    }

    pub fn index_of(&self, id: LayerId) -> Option<usize> {
        self.ids.iter().position(|known| *known == id)
    }

    pub fn layer(&self, id: LayerId) -> Option<&Layer> {
        self.effect.layers.get(self.index_of(id)?)
    }

    pub fn layer_mut(&mut self, id: LayerId) -> Option<&mut Layer> {
        self.index_of(id).map(|index| &mut self.effect.layers[index])
    }

    /// A layer's name or, if it has none, its type and number.
    pub fn title_of(&self, index: usize) -> String {
        let layer = &self.effect.layers[index];
        layer.name.clone().unwrap_or_else(|| format!("{} {}", layer.settings.type_name(), index + 1))
    }

    /// Adds a layer that is worth looking at, above `after` or else on top.
    pub fn add(&mut self, kind: LayerKind, after: Option<LayerId>) -> LayerId {
        let ribbon = TrailSettings { width: 24.0, length: 40.0, blend_mode: BlendMode::Additive, ..Default::default() };
        let (image, settings) = match kind {
            LayerKind::Emitter => {
                let spray = EmitterSettings { total_particles: 300, angle_variation: 0.4, ..Default::default() };
                ("glow", LayerSettings::Emitter(EmitterSettings { max_life: 2000.0, max_particles: 4, ..spray }))
            }
            LayerKind::Trail => ("beam", LayerSettings::Trail(ribbon)),
            LayerKind::Trail3d => ("beam", LayerSettings::Trail3d(ribbon)),
        };
        let name = Some(settings.type_name().into());
        self.insert(Layer { name, image: Some(image.into()), settings, ..Default::default() }, after)
    }

    /// Adds a layer under a name that no other has.
    pub fn insert(&mut self, mut layer: Layer, after: Option<LayerId>) -> LayerId {
        layer.name = layer.name.map(|name| self.free_name(&name));
        let index = after.and_then(|id| self.index_of(id)).map_or(self.ids.len(), |index| index + 1);
        self.effect.layers.insert(index, layer);
        self.ids.insert(index, LayerId::fresh());
        self.ids[index]
    }

    /// Adds all the layers of another effect, with their links to one another, and returns the last.
    pub fn absorb(&mut self, effect: Effect, mut after: Option<LayerId>) -> Option<LayerId> {
        let mut other = Self::new(effect);
        for index in 0..other.ids.len() {
            let Some(name) = other.effect.layers[index].name.clone().filter(|name| self.has_name(name)) else {
                continue;
            };
            let free = numbered(&name, " ", |name| !self.has_name(name) && !other.has_name(name));
            other.relink(&name, Some(&free));
            other.effect.layers[index].name = Some(free);
        }
        let is_new = |(name, _): &(String, _)| self.effect.parameters.iter().all(|(known, _)| known != name);
        let parameters: Vec<_> = other.effect.parameters.into_iter().filter(is_new).collect();
        self.effect.parameters.extend(parameters);
        other.effect.layers.into_iter().map(|layer| *after.insert(self.insert(layer, after))).last()
    }

    /// An effect of one layer and those that it cannot play without.
    pub fn extract(&self, id: LayerId) -> Effect {
        let mut kept = vec![id];
        let mut next = 0;
        while let Some(layer) = kept.get(next).and_then(|id| self.layer(*id)) {
            let is_needed = |other: &Layer| {
                let links = layer.sub_emitters.iter().map(|sub| &sub.layer).chain(&layer.follows);
                other.name.as_ref().is_some_and(|name| links.into_iter().any(|link| link == name))
            };
            let needed: Vec<_> = self.layers().filter(|(id, other)| !kept.contains(id) && is_needed(other)).collect();
            kept.extend(needed.into_iter().map(|(id, _)| id));
            next += 1;
        }
        let layers: Vec<_> = self.layers().filter(|(id, _)| kept.contains(id)).map(|(_, it)| it.clone()).collect();
        let is_controlled = layers.iter().any(|layer| layer.controls.is_some() || layer.shader.is_some());
        let parameters = if is_controlled { self.effect.parameters.clone() } else { Vec::new() };
        Effect { layers, parameters, ..Default::default() }
    }

    pub fn remove(&mut self, id: LayerId) {
        let Some(index) = self.index_of(id) else { return };
        self.ids.remove(index);
        if let Some(name) = self.effect.layers.remove(index).name.filter(|name| !self.has_name(name)) {
            self.relink(&name, None);
        }
    }

    /// Moves a layer so that it has this number.
    pub fn move_to(&mut self, id: LayerId, to: usize) {
        let Some(from) = self.index_of(id) else { return };
        let (layer, to) = (self.effect.layers.remove(from), to.min(self.ids.len() - 1));
        self.effect.layers.insert(to, layer);
        self.ids.remove(from);
        self.ids.insert(to, id);
    }

    /// Has whatever names the layer `old` name `new` instead, or else nothing.
    pub fn relink(&mut self, old: &str, new: Option<&str>) {
        for layer in &mut self.effect.layers {
            if layer.follows.as_deref() == Some(old) {
                layer.follows = new.map(Into::into);
            }
            layer.sub_emitters.retain(|sub| sub.layer != old || new.is_some());
            for sub in layer.sub_emitters.iter_mut().filter(|sub| sub.layer == old) {
                sub.layer = new.unwrap_or_default().into();
            }
        }
    }

    pub fn has_name(&self, name: &str) -> bool {
        self.effect.layers.iter().any(|layer| layer.name.as_deref() == Some(name))
    }

    pub fn free_name(&self, wanted: &str) -> String {
        numbered(wanted, " ", |name| !self.has_name(name))
    }
}

/// `wanted` if it is free, or else that with the first number that makes it so.
pub fn numbered(wanted: &str, separator: &str, mut is_free: impl FnMut(&str) -> bool) -> String {
    let split = wanted.rsplit_once(separator).filter(|(_, number)| number.parse::<u32>().is_ok());
    let stem = split.map_or(wanted, |(stem, _)| stem);
    let others = (2..10_000).map(|number| format!("{stem}{separator}{number}"));
    [wanted.to_owned()].into_iter().chain(others).find(|name| is_free(name)).unwrap_or_else(|| wanted.into())
}
