//! What a game sets on a player as a whole, and how that reaches each layer.

use super::{Body, Player, Ribbons};
use crate::{Color, Emitter, Error, Mode, Multipliers, Parameter, color::unit_or, trail::Inherited};

#[derive(Clone, Debug)]
pub(super) struct Dials {
    opacity: f32,
    tint: Color,
    quality: f32,
    /// The scale of its transform.
    pub magnification: f32,
    /// One for each of the effect's parameters.
    pub values: Vec<Parameter>,
}

impl Dials {
    pub fn new(values: Vec<Parameter>) -> Self {
        Self { opacity: 1.0, tint: Color::WHITE, quality: 1.0, magnification: 1.0, values }
    }
}

impl Player {
    /// The factor on every layer's alpha.
    pub fn opacity(&self) -> f32 {
        self.dials.opacity
    }

    /// Fades every layer. The value is kept within 0 to 1, and NaN changes nothing.
    pub fn set_opacity(&mut self, opacity: f32) {
        let opacity = unit_or(opacity, self.dials.opacity);
        if std::mem::replace(&mut self.dials.opacity, opacity) != opacity {
            self.apply_dials();
        }
    }

    /// Multiplies the colour of every layer, live particles too. Its alpha is ignored, and NaN changes nothing.
    pub fn set_tint(&mut self, tint: Color) {
        self.dials.tint = tint.sane_or(self.dials.tint);
        self.apply_dials();
    }

    /// Thins the births of every layer evenly, for a slower machine. The value is kept within 0 to 1.
    pub fn set_quality(&mut self, quality: f32) {
        self.dials.quality = unit_or(quality, self.dials.quality);
    }

    /// The name and present value of each of the effect's parameters.
    pub fn parameters(&self) -> impl Iterator<Item = (&str, Parameter)> {
        self.wiring
            .iter()
            .flat_map(|wiring| &wiring.parameters)
            .map(|(name, _)| name.as_str())
            .zip(self.dials.values.iter().copied())
    }

    /// Sets one of the effect's parameters. It acts through the layers' `controls`, and on any shader's parameter of the
    /// same name and type. It is cheap enough for every frame.
    ///
    /// ```
    /// # use emberwake::{Effect, Player};
    /// let file = "{parameters: {power: 1}, layers: [{mode: 'burst', controls: {amount: 'power'}}]}";
    /// let mut blast = Player::new(&Effect::from_json5(file)?.effect)?;
    /// blast.set_parameter("power", 3.0)?;
    /// blast.update(0.0);
    /// assert_eq!(blast.count(), 150);
    /// # Ok::<(), emberwake::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the effect has no parameter of this name and type, or the value is not finite.
    pub fn set_parameter(&mut self, name: &str, value: impl Into<Parameter>) -> Result<(), Error> {
        let value = value.into();
        let Some((index, (_, old))) = self.parameters().enumerate().filter(|(_, (known, _))| *known == name).last()
        else {
            let names: Vec<_> = self.parameters().map(|(name, _)| name).collect();
            return Err(Error::invalid(
                "the parameter",
                &name.into(),
                format!("one of the effect's: [{}]", names.join(", ")),
            ));
        };
        if std::mem::discriminant(&old) != std::mem::discriminant(&value) {
            return Err(Error::invalid(name, &value.write(), format!("of the same kind as {}", old.write())));
        }
        value.check(name)?;
        self.dials.values[index] = value;
        self.apply_dials();
        self.tell_shaders(name, value);
        Ok(())
    }

    pub(super) fn tell_shaders(&mut self, name: &str, value: Parameter) {
        let takes =
            |shader: &Option<crate::Shader>| shader.as_ref().is_some_and(|shader| shader.would_change(name, value));
        for part in &mut self.parts {
            // The shader has been seen to take it.
            _ = match &mut part.body {
                Body::Emitter(emitter) if takes(&emitter.settings().shader) => {
                    emitter.set_shader_parameter(name, value)
                }
                Body::Trail(trail) if takes(&trail.settings().shader) => trail.set_shader_parameter(name, value),
                Body::Ribbons(ribbons) if takes(&ribbons.template.settings().shader) => {
                    ribbons.set_shader_parameter(name, value)
                }
                _ => Ok(()),
            };
        }
    }

    pub(super) fn apply_dials(&mut self) {
        let dials = &self.dials;
        for (index, part) in self.parts.iter_mut().enumerate() {
            let controls = self.wiring.as_ref().map(|wiring| wiring.layers[index].controls).unwrap_or_default();
            let [amount, speed, size, opacity, tint] =
                controls.map(|control| control.map_or([1.0; 4], |index| dials.values[index].numbers().0));
            let (tint, opacity) = (dials.tint.times(Color(tint)), (dials.opacity * opacity[0]).clamp(0.0, 1.0));
            match &mut part.body {
                Body::Emitter(emitter) => {
                    emitter.set_multipliers(Multipliers { amount: amount[0], speed: speed[0], size: size[0], tint });
                    emitter.set_opacity(opacity);
                    emitter.magnify(dials.magnification);
                }
                Body::Trail(trail) | Body::Ribbons(Ribbons { template: trail, .. }) => {
                    let (Color([red, green, blue, _]), size) = (tint.sane_or(Color::WHITE), size[0].clamp(0.0, 1000.0));
                    trail.inherit(Inherited {
                        color: Color([red, green, blue, opacity]),
                        width: size,
                        scale: dials.magnification,
                    });
                }
            }
        }
    }

    /// The factor on a layer's births, when a scene allows the effect this `share` of them. A sub-emitter is thinned by
    /// the thinning of its parent, but for what rounding up left of a small burst.
    #[inline]
    pub(super) fn share_of(&self, layer: usize, share: f32) -> f32 {
        let share = share * self.dials.quality;
        let Some(parent) = self.wiring.as_ref().filter(|_| share < 1.0).and_then(|wiring| wiring.layers[layer].parent)
        else {
            return share;
        };
        let parent = Some(&self.parts[parent])
            .filter(|parent| parent.mode == Mode::Burst && parent.phase != super::Phase::Driven);
        let size = parent.and_then(|parent| parent.emitter()).map(|emitter| emitter.settings().total_particles as f32);
        size.map_or(1.0, |size| share * size / (share * size).ceil().max(1.0))
    }

    /// About how many particles would be alive now, or soon, if no budget thinned it.
    pub(crate) fn demand(&self) -> f32 {
        let of_part = |part: &super::Part, emitter: &Emitter| match part.phase {
            super::Phase::Delayed => emitter.settings().total_particles as f32,
            super::Phase::Driven => emitter.count() as f32 / self.last_share.max(1e-3),
            _ => emitter.demand(),
        };
        self.parts.iter().filter_map(|part| Some(of_part(part, part.emitter()?))).sum::<f32>() * self.dials.quality
    }
}
