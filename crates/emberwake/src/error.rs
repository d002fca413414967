//! What is refused, and what is only remarked on.

use std::fmt;

use crate::{Value, limits};

/// Why a setting, a file or a call was refused. Whatever was being changed stays as it was.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// A value is of the wrong kind, or outside its range.
    #[error("{key} is {value}, but must be {expected}")]
    Invalid {
        /// The key as files spell it, with its path, such as `layers[1].settings.maxLife`.
        key: String,
        /// What was given, as JSON, shortened if long.
        value: String,
        /// What would be right.
        expected: String,
    },
    /// The text is not JSON5, or is nested too deeply.
    #[error("cannot be read as JSON: {0}")]
    Syntax(String),
    /// The file is larger than [`limits::FILE_BYTES`].
    #[error("the file is larger than the limit of {} MiB", limits::FILE_BYTES >> 20)]
    FileTooLarge,
    /// A user's WGSL does not compile.
    #[error("{}{message}", line.map(|line| format!("line {line}: ")).unwrap_or_default())]
    Shader {
        /// Counted from 1, if one line is at fault.
        line: Option<u32>,
        /// What is wrong.
        message: String,
    },
    /// More particles would live than [`limits::PARTICLES`].
    #[error("totalParticles: {0} particles could be alive at once, which is more than the limit of {max}", max = limits::PARTICLES)]
    TooManyParticles(u64),
    /// Sub-emitters could make more particles live than [`limits::PARTICLES`].
    #[error(
        "subEmitters: each burst is its layer's totalParticles, so {0} particles could be alive at once, which is more \
         than the limit of {max}", max = limits::PARTICLES
    )]
    TooManyDescendants(u64),
    /// A layer would set itself off, by way of the layers named.
    #[error("subEmitters form a cycle, which would never end: {0}")]
    SubEmitterCycle(String),
    /// A scene was given the handle of a node that it does not hold.
    #[error("the node has been removed from the scene")]
    NoSuchNode,
    /// Only a trail can follow a target.
    #[error("the node holds no trail; to have a target carry an effect or an emitter, make it the parent")]
    NotATrail,
    /// Only particles can ride with a frame.
    #[error("the node holds a trail, whose points are always in the world")]
    TrailWithFrame,
    /// A node was to become its own ancestor.
    #[error("a node cannot be put inside itself")]
    NodeInsideItself,
}

impl Error {
    pub(crate) fn invalid(key: impl Into<String>, value: &Value, expected: impl Into<String>) -> Self {
        Self::Invalid { key: key.into(), value: value.to_string(), expected: expected.into() }
    }

    /// The same error, with `path` in front of its key.
    pub(crate) fn within(mut self, path: &str) -> Self {
        if let Self::Invalid { key, .. } = &mut self {
            key.insert_str(0, path);
        }
        self
    }
}

/// Something that plays, but probably not as its author meant.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Warning {
    /// The key as files spell it, with its path.
    pub key: String,
    /// What happens, and what to change.
    pub message: String,
}

impl Warning {
    pub(crate) fn new(key: impl Into<String>, message: impl Into<String>) -> Self {
        Self { key: key.into(), message: message.into() }
    }

    pub(crate) fn within(mut self, path: &str) -> Self {
        self.key.insert_str(0, path);
        self
    }
}

impl fmt::Display for Warning {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.key, self.message)
    }
}

/// Logs a warning the first time that this line is reached, so that a game loop does not repeat it.
macro_rules! warn_once {
    ($($message:tt)*) => {{
        static ONCE: std::sync::Once = std::sync::Once::new();
        ONCE.call_once(|| log::warn!($($message)*));
    }};
}
pub(crate) use warn_once;
