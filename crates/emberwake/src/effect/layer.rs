//! One layer of an effect.

use super::{Controls, SubEmitter};
use crate::{
    EmitterSettings, Entries, Error, Mode, Parameter, Shader, Texture, TrailSettings, Transform, limits,
    settings::{ITEMS, SIGNED, declare_settings},
};

declare_settings! {
    /// An emitter or a trail, with its place and its timing in an effect.
    pub struct Layer {
        /// What it is, and its settings.
        settings: LayerSettings = LayerSettings::Emitter(EmitterSettings::default()),
        /// Keys of the layer that mean nothing here. They are saved again.
        unknown: Entries = Entries::new(),
        /// The same, for its settings.
        unknown_settings: Entries = Entries::new(),
        ;
        /// What its author calls it.
        name as "name": Option<String> = None;
        /// A picture beside the effect file, or else a built-in one. Without it, particles are squares and ribbons plain.
        image as "image": Option<String> = None;
        /// The picture in which particles are born, for the shape `"picture"`. It is found as `image` is.
        shape_image as "shapeImage": Option<String> = None;
        /// A WGSL file beside the effect file, which colours each pixel.
        shader as "shader": Option<String> = None;
        /// What that shader reads as `parameters.NAME`: numbers, lists of 2 to 4 numbers, and colours.
        shader_parameters as "shaderParameters": Vec<(String, Parameter)> = Vec::new();
        /// Whether an emitter streams, or bursts once.
        mode as "mode": Mode = Mode::Stream;
        /// How long after the effect's start it starts.
        delay as "delay": f64 = 0.0, "ms", 0.0..=limits::LIFE_MS;
        /// Its place within the effect, which a trail follows. z may be left out.
        offset as "offset": [f64; 3] = [0.0; 3], "px", SIGNED;
        /// Its clockwise turn within the effect.
        rotation as "rotation": f64 = 0.0, "rad", SIGNED;
        /// Its scale within the effect. One number stands for all three.
        scale as "scale": [f64; 3] = [1.0; 3], "", SIGNED;
        /// For an emitter: other layers that burst when its particles are born, die or hit something.
        sub_emitters as "subEmitters": Vec<SubEmitter> = Vec::new(), "", ITEMS;
        /// For a trail: the `name` of an emitter layer. Each of its particles then has a ribbon, in its own colour.
        follows as "follows": Option<String> = None;
        /// Which of the effect's `parameters` multiplies its `amount`, `speed`, `size`, `opacity` or `tint`.
        controls as "controls": Option<Box<Controls>> = None;
    }
}

/// The kind of a [`Layer`], with its settings.
#[derive(Clone, Debug, PartialEq)]
#[expect(clippy::large_enum_variant, reason = "an effect has few layers, and most are the large kind")]
pub enum LayerSettings {
    /// `"type": "emitter"`.
    Emitter(EmitterSettings),
    /// `"type": "trail"`.
    Trail(TrailSettings),
    /// `"type": "trail3d"`.
    Trail3d(TrailSettings),
}

impl LayerSettings {
    /// One of each kind, with the defaults.
    pub fn kinds() -> [Self; 3] {
        [Self::Emitter(Default::default()), Self::Trail(Default::default()), Self::Trail3d(Default::default())]
    }

    /// The layer's `type` in files.
    pub fn type_name(&self) -> &'static str {
        match self {
            Self::Emitter(_) => "emitter",
            Self::Trail(_) => "trail",
            Self::Trail3d(_) => "trail3d",
        }
    }

    /// The settings, if it is an emitter.
    pub fn emitter(&self) -> Option<&EmitterSettings> {
        if let Self::Emitter(settings) = self { Some(settings) } else { None }
    }

    /// The settings, if it is a trail of either kind.
    pub fn trail(&self) -> Option<&TrailSettings> {
        if let Self::Trail(settings) | Self::Trail3d(settings) = self { Some(settings) } else { None }
    }

    /// An emitter's image, or a trail's texture.
    pub fn picture(&self) -> Option<&Texture> {
        match self {
            Self::Emitter(settings) => settings.image.as_ref(),
            Self::Trail(settings) | Self::Trail3d(settings) => settings.texture.as_ref(),
        }
    }

    /// Replaces the [`picture`](Self::picture).
    pub fn set_picture(&mut self, picture: Option<Texture>) {
        match self {
            Self::Emitter(settings) => settings.image = picture,
            Self::Trail(settings) | Self::Trail3d(settings) => settings.texture = picture,
        }
    }

    /// How it mixes with what lies behind it.
    pub fn blend_mode(&self) -> crate::BlendMode {
        match self {
            Self::Emitter(settings) => settings.effective_blend_mode(),
            Self::Trail(settings) | Self::Trail3d(settings) => settings.blend_mode,
        }
    }

    /// An emitter's or a trail's shader.
    pub fn shader(&self) -> Option<&Shader> {
        match self {
            Self::Emitter(settings) => settings.shader.as_ref(),
            Self::Trail(settings) | Self::Trail3d(settings) => settings.shader.as_ref(),
        }
    }

    /// Replaces the [`shader`](Self::shader).
    pub fn set_shader(&mut self, shader: Option<Shader>) {
        match self {
            Self::Emitter(settings) => settings.shader = shader,
            Self::Trail(settings) | Self::Trail3d(settings) => settings.shader = shader,
        }
    }

    /// Whether it leaves the plane, so that a perspective camera suits it.
    pub fn is_3d(&self) -> bool {
        matches!(self, Self::Trail3d(_)) || self.emitter().is_some_and(EmitterSettings::is_3d)
    }
}

impl Layer {
    /// Its offset, rotation and scale together.
    pub fn transform(&self) -> Transform {
        let [offset, scale] = [self.offset, self.scale].map(|axes| axes.map(|number| number as f32));
        Transform::at(offset).turned(self.rotation as f32).scaled(scale)
    }

    /// Compiles `source` with the layer's `shader_parameters`, and makes it the layer's shader.
    ///
    /// # Errors
    /// Those of [`Shader::new`]. The layer then keeps the shader that it had.
    #[cfg(feature = "shaders")]
    pub fn load_shader(&mut self, source: impl AsRef<[u8]>) -> Result<(), Error> {
        let parameters = self.shader_parameters.iter().map(|(name, value)| (name.as_str(), *value));
        Shader::new(source, parameters).map(|shader| self.settings.set_shader(Some(shader)))
    }

    /// The error for a picture or a shader that it names but lacks.
    pub(super) fn missing_file(&self) -> Option<Error> {
        let lacks_shape = self.settings.emitter().is_some_and(|settings| settings.shape_image.is_none());
        let pictures =
            [("image", &self.image, self.settings.picture().is_none()), ("shapeImage", &self.shape_image, lacks_shape)];
        if let Some((key, name)) =
            pictures.into_iter().find_map(|(key, name, lacks)| Some((key, name.as_deref().filter(|_| lacks)?)))
        {
            let built_in = Texture::built_in_names().collect::<Vec<_>>().join(", ");
            return Some(Error::invalid(
                key,
                &name.into(),
                format!("a picture beside the effect file, or one of {built_in}"),
            ));
        }
        let name = self.shader.as_deref().filter(|_| self.settings.shader().is_none())?;
        Some(Error::invalid("shader", &name.into(), "a WGSL file beside the effect file, and loaded"))
    }
}
