//! Giving the edited effect its pictures and shaders, so that it can be played.

use std::{
    mem::discriminant,
    sync::{Arc, LazyLock},
};

use emberwake::{Effect, Layer, LayerSettings, Parameter, Shader, Texture};

use super::{Assets, Sort};

/// Stands in for a picture that is missing, so that the rest of the effect can still be worked on.
static CHEQUER: LazyLock<Option<Texture>> = LazyLock::new(|| {
    let pixel = |index: u32| {
        if (index % 16 / 4 + index / 64).is_multiple_of(2) { [255, 0, 255, 255] } else { [40, 0, 40, 255] }
    };
    Texture::from_rgba([16; 2], (0..256).flat_map(pixel).collect()).ok()
});

/// Remembers compiled shaders, so that dragging a parameter compiles nothing.
#[derive(Debug, Default)]
pub struct Dresser {
    compiled: Vec<Compiled>,
}

#[derive(Debug)]
struct Compiled {
    source: Arc<[u8]>,
    parameters: Vec<(String, Parameter)>,
    shader: Result<Shader, emberwake::Error>,
}

impl Dresser {
    /// The effect to play, and what is wrong with the files that it names.
    pub fn dress(&mut self, effect: &Effect, assets: &Assets) -> (Effect, Vec<String>) {
        let (mut dressed, mut faults) = (effect.clone(), Vec::new());
        for layer in &mut dressed.layers {
            let mut find = |name: &Option<String>| {
                let name = name.as_deref()?;
                let (picture, fault) = (assets.picture(name), assets.fault(Sort::Picture, name));
                faults.extend(fault.map(String::from).or_else(|| picture.is_none().then(|| missing("picture", name))));
                picture.or_else(|| CHEQUER.clone())
            };
            let (picture, shape) = (find(&layer.image), find(&layer.shape_image));
            let is_stand_in = picture.is_some() && picture == *CHEQUER;
            layer.settings.set_picture(picture);
            if let LayerSettings::Emitter(settings) = &mut layer.settings {
                // The view has no screen for a floating layer to keep to.
                (settings.shape_image, settings.floating) = (shape, false);
                if is_stand_in {
                    (settings.frame_width, settings.frame_height, settings.frames) = (None, None, None);
                }
            }
            match self.shader_of(layer, assets) {
                Ok(shader) => layer.settings.set_shader(shader),
                Err(fault) => {
                    faults.push(fault);
                    layer.shader = None;
                }
            }
        }
        faults.sort();
        faults.dedup();
        (dressed, faults)
    }

    fn shader_of(&mut self, layer: &Layer, assets: &Assets) -> Result<Option<Shader>, String> {
        let Some(name) = &layer.shader else { return Ok(None) };
        let fault = || assets.fault(Sort::Shader, name).map_or_else(|| missing("shader", name), Into::into);
        let (source, given) = (&assets.get(Sort::Shader, name).ok_or_else(fault)?.bytes, &layer.shader_parameters);
        let fits = |compiled: &Compiled| {
            let types = |list: &[(String, Parameter)]| -> Vec<_> {
                list.iter().map(|(name, value)| (name.clone(), discriminant(value))).collect()
            };
            Arc::ptr_eq(&compiled.source, source) && types(&compiled.parameters) == types(given)
        };
        let index = self.compiled.iter().position(fits).unwrap_or_else(|| {
            self.compiled.retain(|compiled| Arc::strong_count(&compiled.source) > 1);
            let shader = Shader::new(source, given.iter().map(|(name, value)| (name.as_str(), *value)));
            self.compiled.push(Compiled { source: source.clone(), parameters: given.clone(), shader });
            self.compiled.len() - 1
        });
        let tuned = self.compiled[index].shader.clone().and_then(|mut shader| {
            given.iter().try_for_each(|(name, value)| shader.set(name, *value)).map(|()| Some(shader))
        });
        tuned.map_err(|error| format!("The shader {name:?} is left out: {error}"))
    }
}

fn missing(what: &str, name: &str) -> String {
    format!("The {what} {name:?} was not found. Drop its file on the window.")
}
