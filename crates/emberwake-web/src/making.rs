//! From a file to a node. An emitter's or a trail's settings come as a file of one layer, so all have one reader.
//!
//! JavaScript calls `read_draft`, supplies what that asks for, and then calls one of the `make_` exports or `reset`.

use emberwake::{Effect, Emitter, Error, Layer, LayerSettings, Player, Shader, Texture, Trail, Value, Warning};

use crate::{
    host::{self, Topic},
    nodes::Body,
};

#[derive(Default)]
pub struct Draft(Effect);

impl Draft {
    fn take_settings(&mut self) -> Result<LayerSettings, Error> {
        let Layer { image, shape_image, settings, .. } = std::mem::take(&mut self.0).layers.pop().unwrap_or_default();
        let lacks_shape = settings.emitter().is_some_and(|settings| settings.shape_image.is_none());
        let missing = [
            ("image", image.filter(|_| settings.picture().is_none())),
            ("shapeImage", shape_image.filter(|_| lacks_shape)),
        ];
        match missing.into_iter().find_map(|(key, name)| Some((key, name?))) {
            Some((key, name)) => {
                let built_in = Texture::built_in_names().collect::<Vec<_>>().join(", ");
                let expected = format!("a picture, the name of a loaded one, or one of {built_in}");
                Err(Error::Invalid { key: key.into(), value: Value::Text(name).to_string(), expected })
            }
            None => Ok(settings),
        }
    }
}

exports! {
    /// Reads the value on the stack, and asks for the pictures and shaders that it names.
    fn read_draft(engine, warns: u32) -> u32 {
        let Some(loaded) = host::accept(Effect::from_value(engine.values.pop())) else { return 0 };
        // An emitter itself warns of a minimum that it lowers.
        let is_news = |warning: &&Warning| warns != 0 && !warning.message.ends_with("; set both");
        loaded.warnings.iter().filter(is_news).for_each(|warning| log::warn!("{warning}"));
        for layer in &loaded.effect.layers {
            if layer.settings.emitter().map(|it| it.softness).or(layer.settings.trail().map(|it| it.softness)) > Some(0.0) {
                log::warn!("softness: it has no effect here, since the npm package cannot read a game's depth buffer");
            }
            layer.image.iter().chain(&layer.shape_image).for_each(|name| host::tell(Topic::WantedPicture, name));
            layer.shader.iter().for_each(|name| host::tell(Topic::WantedShader, name));
        }
        engine.draft.0 = loaded.effect;
        1
    }

    /// Its name is on the stack.
    fn supply_picture(engine, picture: u32) {
        let (name, picture) = (engine.values.pop_text(), engine.pictures.get(picture));
        let Ok(()) = engine.draft.0.load_pictures::<std::convert::Infallible>(|wanted| {
            Ok(picture.filter(|_| wanted == name).cloned())
        });
    }

    /// Its name and its source are on the stack.
    fn supply_shader(engine) -> u32 {
        let (source, name) = (engine.values.pop_text(), engine.values.pop_text());
        let mut users = engine.draft.0.layers.iter_mut().filter(|layer| layer.shader.as_ref() == Some(&name));
        let supplied = users.try_for_each(|layer| {
            let parameters = layer.shader_parameters.iter().map(|(name, value)| (name.as_str(), *value));
            Shader::uncompiled(&source, parameters).map(|shader| layer.settings.set_shader(Some(shader)))
        });
        host::accept(supplied).is_some().into()
    }

    fn is_draft_3d(engine) -> u32 {
        engine.draft.0.is_3d().into()
    }

    /// Whether an effect asks to be removed once it is complete.
    fn removes_itself(engine, node: u32) -> u32 {
        matches!(engine.nodes.body(node), Some(Body::Effect(player)) if player.removes_itself()).into()
    }

    fn make_effect(engine) -> u32 {
        let player = Player::new(&std::mem::take(&mut engine.draft.0));
        host::accept(player).map_or(0, |player| engine.nodes.insert(Body::Effect(player)))
    }

    /// An emitter or a trail, as the draft's layer says.
    fn make_layer(engine) -> u32 {
        let body = engine.draft.take_settings().and_then(|settings| match settings {
            LayerSettings::Emitter(settings) => Emitter::new(settings).map(Body::Emitter),
            LayerSettings::Trail(settings) => Trail::new(settings).map(Body::Trail),
            LayerSettings::Trail3d(settings) => Trail::new_3d(settings).map(Body::Trail),
        });
        host::accept(body).map_or(0, |body| engine.nodes.insert(body))
    }

    fn reset(engine, node: u32) -> u32 {
        let outcome = engine.draft.take_settings().and_then(|settings| match (engine.nodes.body(node), settings) {
            (Some(Body::Emitter(emitter)), LayerSettings::Emitter(settings)) => emitter.reset(settings),
            (Some(Body::Trail(trail)), LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings)) => {
                trail.reset(settings)
            }
            _ => Ok(()),
        });
        host::accept(outcome).is_some().into()
    }

    /// A fresh node that shares the settings of another.
    fn make_instance(engine, node: u32, seed: f64) -> u32 {
        let body = match engine.nodes.body(node) {
            Some(Body::Emitter(emitter)) => Body::Emitter(emitter.instance().with_seed(seed as u64)),
            Some(Body::Trail(trail)) => Body::Trail(trail.instance()),
            Some(Body::Effect(player)) => Body::Effect(player.instance().with_seed(seed as u64)),
            None => return 0,
        };
        engine.nodes.insert(body)
    }
}
