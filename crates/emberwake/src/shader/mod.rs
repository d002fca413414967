//! A user's WGSL, which colours each pixel of an emitter or a trail.

use std::sync::Arc;

use crate::{Error, Parameter, id, limits, render::Watch};

/// A WGSL function, with the values of its parameters. It is cheap to clone.
///
/// ```
/// use emberwake::{Color, Emitter, EmitterSettings, Shader};
///
/// let source = "
///     fn shade(in: Fragment) -> vec4<f32> {
///         let ring = step(abs(length(in.uv - 0.5) - 0.5 * in.age), parameters.thickness);
///         return in.color * parameters.ink * vec4(1.0, 1.0, 1.0, ring);
///     }";
/// let shader = Shader::new(source, [("thickness", 0.05.into()), ("ink", Color::hex(0x80d0ff).into())])?;
/// let mut ripples = Emitter::new(EmitterSettings { shader: Some(shader), ..Default::default() })?;
/// ripples.set_shader_parameter("thickness", 0.1)?;
///
/// let broken = Shader::new("fn shade(in: Fragment) -> vec4<f32> {\n return in.colour;\n}", []);
/// assert!(broken.unwrap_err().to_string().starts_with("line 2"));
/// # Ok::<(), emberwake::Error>(())
/// ```
///
/// `shade` returns sRGB with straight alpha, and may call `sample_picture(uv)`. It is given:
///
/// ```wgsl
#[doc = include_str!("fragment.wgsl")]
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Shader {
    pub(crate) program: Arc<Program>,
    /// One for each parameter.
    pub(crate) values: Vec<[f32; 4]>,
}

#[derive(Debug, PartialEq)]
pub(crate) struct Program {
    id: u64,
    pub source: String,
    /// The name of each, and how many numbers it has.
    pub parameters: Vec<(String, usize)>,
}

impl Shader {
    /// Takes `source` on trust, for a host whose own compiler reports faults, as a browser's does. It needs no naga.
    ///
    /// # Errors
    /// If a parameter's name or value is not valid, or it passes [`limits::SHADER_BYTES`] or [`limits::PARAMETERS`].
    pub fn uncompiled<'a>(
        source: &str,
        parameters: impl IntoIterator<Item = (&'a str, Parameter)>,
    ) -> Result<Self, Error> {
        check_length(source.len())?;
        let (mut names, mut values) = (Vec::<(String, usize)>::new(), Vec::new());
        for (name, value) in parameters {
            value.check(name)?;
            if let Some(earlier) = names.iter().position(|(known, _)| known == name) {
                (_, _) = (names.remove(earlier), values.remove(earlier));
            }
            if names.len() == limits::PARAMETERS {
                return Err(whole(format!("a shader has at most {} parameters", limits::PARAMETERS)));
            }
            let (numbers, count) = value.numbers();
            names.push((name.into(), count));
            values.push(numbers);
        }
        Ok(Self { program: Arc::new(Program { id: id::unique(), source: source.into(), parameters: names }), values })
    }

    /// Whether it has a parameter of this name and type, with another value.
    pub(crate) fn would_change(&self, name: &str, value: Parameter) -> bool {
        let ((numbers, count), mut own) = (value.numbers(), self.program.parameters.iter().zip(&self.values));
        own.any(|(known, old)| known.0 == name && known.1 == count && *old != numbers)
    }

    /// Shared by this shader's clones, whatever their parameters' values: a key for a renderer's cache.
    #[inline]
    pub fn id(&self) -> u64 {
        self.program.id
    }

    /// Tells a renderer when it may free what it made for this shader.
    pub fn watch(&self) -> Watch {
        Watch::of(&self.program)
    }

    /// Gives a parameter another value of its type.
    ///
    /// # Errors
    /// If it has no parameter of this name and type, or the value is not finite.
    pub fn set(&mut self, name: &str, value: impl Into<Parameter>) -> Result<(), Error> {
        let (value, known) = (value.into(), &self.program.parameters);
        let (numbers, count) = value.numbers();
        let Some(index) = known.iter().position(|(known, _)| known == name) else {
            let names: Vec<_> = known.iter().map(|(name, _)| name.as_str()).collect();
            let expected = format!("one of those that the shader was made with: [{}]", names.join(", "));
            return Err(Error::invalid("the parameter", &name.into(), expected));
        };
        if known[index].1 != count {
            return Err(Error::invalid(name, &value.write(), format!("a {}", wgsl_type(known[index].1))));
        }
        value.check(name)?;
        self.values[index] = numbers;
        Ok(())
    }
}

/// For an emitter or a trail, which may have no shader.
pub(crate) fn set_parameter(shader: &mut Option<Shader>, name: &str, value: Parameter) -> Result<(), Error> {
    shader.as_mut().ok_or_else(|| Error::invalid("shader", &crate::Value::Null, "given"))?.set(name, value)
}

pub(crate) fn wgsl_type(numbers: usize) -> &'static str {
    ["f32", "vec2<f32>", "vec3<f32>", "vec4<f32>"][numbers - 1]
}

/// A fault of no one line.
pub(crate) fn whole(message: String) -> Error {
    Error::Shader { line: None, message }
}

pub(crate) fn check_length(bytes: usize) -> Result<(), Error> {
    if bytes > limits::SHADER_BYTES {
        return Err(whole(format!("the shader is larger than the limit of {} KiB", limits::SHADER_BYTES >> 10)));
    }
    Ok(())
}
