//! What else must change with an edit, so that a reasonable one is never refused.

use emberwake::{Controls, EmitterSettings, Layer, LayerSettings, Parameter, SpawnShape, Value};

use super::{Assets, Work};

pub fn mend(work: &mut Work, before: &Work, assets: &Assets) {
    follow_parameters(work, before);
    for (id, old) in before.layers() {
        let Some(layer) = work.layer_mut(id).filter(|layer| *layer != old) else { continue };
        mend_emitter(layer, old, assets);
        let (index, name) = (work.index_of(id), work.layer(id).and_then(|layer| layer.name.clone()));
        if let Some(index) = index.filter(|_| name != old.name) {
            work.effect.layers[index].name = None;
            let is_linked = |it: &Layer| {
                it.follows == old.name || it.sub_emitters.iter().any(|sub| Some(&sub.layer) == old.name.as_ref())
            };
            let must_have_one = old.name.is_some() && work.effect.layers.iter().any(is_linked);
            let name = name.or(old.name.clone().filter(|_| must_have_one)).map(|name| work.free_name(&name));
            if let Some(old) = old.name.as_deref().filter(|old| !work.has_name(old)) {
                work.relink(old, name.as_deref());
            }
            work.effect.layers[index].name = name;
        }
    }
    give_sub_emitters_layers(work);
}

fn mend_emitter(layer: &mut Layer, old: &Layer, assets: &Assets) {
    let (LayerSettings::Emitter(settings), Some(was)) = (&mut layer.settings, old.settings.emitter()) else { return };
    keep_pairs_in_order(settings, was);
    if settings.shape != was.shape {
        match settings.shape {
            SpawnShape::Polyline if settings.points.as_ref().is_none_or(|points| points.len() < 2) => {
                settings.points = Some(vec![[-80.0, 0.0, 0.0], [0.0, -60.0, 0.0], [80.0, 0.0, 0.0]]);
            }
            SpawnShape::Picture if layer.shape_image.is_none() => layer.shape_image = Some("ring".into()),
            _ => {}
        }
        // A shape one pixel wide would look the same as any other.
        if [settings.width, settings.height] == [1.0; 2]
            && !matches!(settings.shape, SpawnShape::Box | SpawnShape::Polyline)
        {
            (settings.width, settings.height) = (120.0, 120.0);
        }
    }
    if layer.image != old.image {
        let size = layer.image.as_deref().and_then(|name| assets.picture(name)).map(|picture| picture.size());
        let cells = size.map_or(0, |[width, height]| {
            width / settings.frame_width.unwrap_or(width) * (height / settings.frame_height.unwrap_or(height))
        });
        if cells == 0 {
            (settings.frame_width, settings.frame_height) = (None, None);
        }
        settings.frames.take_if(|frames| frames.iter().any(|frame| *frame >= cells));
    }
}

/// A minimum that is dragged past its maximum takes that along, and the other way round.
fn keep_pairs_in_order(settings: &mut EmitterSettings, was: &EmitterSettings) {
    for [min, max] in EmitterSettings::ALL.array_windows() {
        if min.key.strip_prefix("min").is_none_or(|name| max.key.strip_prefix("max") != Some(name)) {
            continue;
        }
        let (low, high) = (min.get(settings), max.get(settings));
        if low.as_number() > high.as_number() {
            // Both have one range, so neither can refuse the other's value.
            _ = match (low != min.get(was), high != max.get(was)) {
                (true, _) => max.set(settings, &low),
                (_, true) => min.set(settings, &high),
                _ => Ok(()),
            };
        }
    }
}

/// A new sub-emitter gets a new layer to burst, since taking over one that is there would silence that.
fn give_sub_emitters_layers(work: &mut Work) {
    for id in work.ids.clone() {
        let name = work.free_name("debris");
        if work.has_name("") {
            return;
        }
        let subs = work.layer_mut(id).into_iter().flat_map(|layer| &mut layer.sub_emitters);
        let Some(sub) = subs.into_iter().find(|sub| sub.layer.is_empty()) else { continue };
        sub.layer = name.clone();
        let debris = EmitterSettings {
            total_particles: 6,
            angle_variation: super::tidy(std::f64::consts::PI),
            min_life: 200.0,
            max_life: 500.0,
            min_start_scale: 0.4,
            max_start_scale: 0.4,
            ..Default::default()
        };
        let settings = LayerSettings::Emitter(debris);
        work.insert(Layer { name: Some(name), image: Some("dot".into()), settings, ..Default::default() }, Some(id));
    }
}

/// Controls follow a parameter that is renamed, and let go of one that is removed.
fn follow_parameters(work: &mut Work, before: &Work) {
    let (now, was): (&[(String, Parameter)], _) = (&work.effect.parameters, &before.effect.parameters);
    for (index, (old, _)) in was.iter().enumerate().filter(|(_, (old, _))| now.iter().all(|(name, _)| name != old)) {
        let new = if now.len() == was.len() { now[index].0.as_str().into() } else { Value::Null };
        for controls in work.effect.layers.iter_mut().filter_map(|layer| layer.controls.as_deref_mut()) {
            for control in Controls::ALL {
                if control.get(controls).as_text() == Some(old) {
                    _ = control.set(controls, &new);
                }
            }
        }
    }
}
