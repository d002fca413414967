//! Checking a user's WGSL at the door, so that no renderer is ever handed a broken shader.

use naga::{Span, valid};

use super::shaders::{Geometry, OUR_PART, drawing_shader};
use crate::{
    Error, Parameter, Shader,
    shader::{check_length, whole},
    value::decode_text,
};

/// A driver would unroll an array larger than this for minutes.
const LARGEST_TYPE: u32 = 4096;

impl Shader {
    /// Compiles `source`, which defines `fn shade(in: Fragment) -> vec4<f32>` and reads each of `parameters` as
    /// `parameters.NAME`. The bytes are UTF-8, or UTF-16 with a byte-order mark.
    ///
    /// # Errors
    /// If it does not compile, with the line at fault, or passes [`SHADER_BYTES`](crate::limits::SHADER_BYTES) or
    /// [`PARAMETERS`](crate::limits::PARAMETERS).
    pub fn new<'a>(
        source: impl AsRef<[u8]>,
        parameters: impl IntoIterator<Item = (&'a str, Parameter)>,
    ) -> Result<Self, Error> {
        check_length(source.as_ref().len())?;
        let source = decode_text(source.as_ref()).map_err(whole)?;
        let parameters: Vec<_> = parameters.into_iter().collect();
        if let Some((name, _)) = parameters.iter().find(|(name, _)| naga::keywords::wgsl::RESERVED.contains(name)) {
            let (key, value) = (format!("shaderParameters.{name}"), "a reserved word of WGSL".into());
            return Err(Error::Invalid { key, value, expected: "another name".into() });
        }
        let shader = Self::uncompiled(&source, parameters)?;
        shader.compile().map(|()| shader)
    }

    /// The user's part sees the same names for particles as for ribbons, so one check serves both.
    fn compile(&self) -> Result<(), Error> {
        let text = drawing_shader(Geometry::Particles, Some(self));
        let (own, ours) = text.split_at(text.rfind(OUR_PART).unwrap_or(0));
        let line_at = |offset: usize| own.bytes().take(offset).filter(|byte| *byte == b'\n').count() as u32 + 1;
        let line_of = |span: Span| span.to_range().filter(|at| at.start < own.len()).map(|at| line_at(at.start));
        let [start, end] = ["fn ew_paint", "struct Fragment"].map(|mark| own.len() + ours.find(mark).unwrap_or(0));
        let fault = |spans: Vec<Span>, message: String| {
            let is_in_call =
                spans.iter().any(|span| span.to_range().is_some_and(|at| (start..end).contains(&at.start)));
            match spans.iter().find_map(|span| Some((line_of(*span)?, span.to_range()?.start))) {
                Some((line, at)) if own[..at].ends_with("parameters.") => {
                    let names: Vec<_> = self.program.parameters.iter().map(|(name, _)| name.as_str()).collect();
                    Error::Shader {
                        line: Some(line),
                        message: format!("{message}; shaderParameters has [{}]", names.join(", ")),
                    }
                }
                Some((line, _)) => Error::Shader { line: Some(line), message },
                None if is_in_call => Error::Shader {
                    line: None,
                    message: format!("the shader must define `fn shade(in: Fragment) -> vec4<f32>`: {message}"),
                },
                None if spans.is_empty() => Error::Shader { line: None, message },
                // Whatever is left open is found wanting in what follows.
                None => Error::Shader {
                    line: Some(line_at(own.len())),
                    message: "it ends too soon: a `}`, `;` or `*/` is missing".into(),
                },
            }
        };
        let module = naga::front::wgsl::parse_str(&text).map_err(|error| {
            let message = [error.message()].into_iter().chain(error.notes()).collect::<Vec<_>>().join("; ");
            fault(error.labels().map(|(span, _)| span).collect(), message)
        })?;
        if module
            .types
            .iter()
            .any(|(_, kind)| kind.inner.try_size(module.to_ctx()).is_none_or(|size| size > LARGEST_TYPE))
        {
            return Err(Error::Shader {
                line: None,
                message: format!("an array or a struct is larger than the limit of {LARGEST_TYPE} bytes"),
            });
        }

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
