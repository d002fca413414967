//! What no sane game does.

mod any_calls;
mod soak;
