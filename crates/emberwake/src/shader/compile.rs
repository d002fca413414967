//! Checking a user's WGSL at the door, so that no renderer is ever handed a broken shader.

use std::sync::Arc;

use naga::{Span, valid};

use super::{Program, Shader, ShaderParameter};
use crate::{
    Error,
    gpu::{self, Geometry},
    id, limits,
    value::decode_text,
};

impl Shader {
    /// Compiles `source`, which defines `fn shade(in: Fragment) -> vec4<f32>` and reads each of `parameters` as
    /// `parameters.NAME`. The bytes are UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If it does not compile, with the line at fault, or passes [`limits::SHADER_BYTES`] or
    /// [`limits::SHADER_PARAMETERS`].
    pub fn new<'a>(
        source: impl AsRef<[u8]>,
        parameters: impl IntoIterator<Item = (&'a str, ShaderParameter)>,
    ) -> Result<Self, Error> {
        let whole = |message| Error::Shader { line: None, message };
        if source.as_ref().len() > limits::SHADER_BYTES {
            return Err(whole(format!("the shader is larger than the limit of {} KiB", limits::SHADER_BYTES >> 10)));
        }
        let source = decode_text(source.as_ref()).map_err(whole)?.into_owned();
        let (mut names, mut values) = (Vec::new(), Vec::new());
        for (name, value) in parameters {
            value.check(name)?;
            if names.len() == limits::SHADER_PARAMETERS {
                return Err(whole(format!("a shader has at most {} parameters", limits::SHADER_PARAMETERS)));
            }
            let (numbers, count) = value.numbers();
            names.push((name.into(), count));
            values.push(numbers);
        }
        let shader = Self { program: Arc::new(Program { id: id::unique(), source, parameters: names }), values };
        shader.compile().map(|()| shader)
    }

    /// The user's part sees the same names for particles as for ribbons, so one check serves both.
    fn compile(&self) -> Result<(), Error> {
        let (text, own) = (gpu::drawing_shader(Geometry::Particles, Some(self)), self.program.source.as_str());
        let start = text.len() - own.len();
        let line_of = |span: Span| {
            let offset = span.to_range()?.start.checked_sub(start)?;
            Some(own.bytes().take(offset).filter(|byte| *byte == b'\n').count() as u32 + 1)
        };
        let calling_code = text.find("fn ew_paint").unwrap_or(0)..text.find("struct Fragment").unwrap_or(0);
        let fault = |spans: Vec<Span>, mut message: String| {
            let line = spans.iter().find_map(|span| line_of(*span));
            if line.is_none()
                && spans.iter().any(|span| span.to_range().is_some_and(|at| calling_code.contains(&at.start)))
            {
                message = format!("the shader must define `fn shade(in: Fragment) -> vec4<f32>`: {message}");
            }
            Error::Shader { line, message }
        };
        let module = naga::front::wgsl::parse_str(&text).map_err(|error| {
            let message = [error.message()].into_iter().chain(error.notes()).collect::<Vec<_>>().join("; ");
            fault(error.labels().map(|(span, _)| span).collect(), message)
        })?;

        let mut globals = module.global_variables.iter().filter(|(_, global)| global.binding.is_some());
        let bound = globals.find_map(|(handle, _)| line_of(module.global_variables.get_span(handle)));
        let overridden = module.overrides.iter().find_map(|(handle, _)| line_of(module.overrides.get_span(handle)));
        if bound.or(overridden).is_some() {
            let message = "a shader has no bindings or overrides; use parameters".into();
            return Err(Error::Shader { line: bound.or(overridden), message });
        }
        let mut validator = valid::Validator::new(valid::ValidationFlags::all(), valid::Capabilities::empty());
        validator.validate(&module).map(drop).map_err(|error| {
            let causes =
                std::iter::successors(Some(error.as_inner() as &dyn std::error::Error), |&cause| cause.source());
            let message = causes.map(ToString::to_string).collect::<Vec<_>>().join(": ");
            // The innermost is last.
            let mut spans: Vec<_> = error.spans().map(|(span, _)| *span).collect();
            spans.reverse();
            fault(spans, message)
        })
    }
}
