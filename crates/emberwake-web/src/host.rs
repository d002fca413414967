//! Telling JavaScript of errors, warnings and results.

use emberwake::Error;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    safe fn hear(topic: Topic, text: *const u8, length: usize);
    safe fn receive(numbers: *const f32, count: usize);
}

/// What a text is.
#[repr(u32)]
pub enum Topic {
    Warning,
    TypeError,
    RangeError,
    WantedPicture,
    WantedShader,
}

pub fn tell(topic: Topic, text: &str) {
    hear(topic, text.as_ptr(), text.len());
}

pub fn send(numbers: &[f32]) {
    receive(numbers.as_ptr(), numbers.len());
}

/// Has JavaScript throw the error, if there is one, once the call returns.
pub fn accept<T>(outcome: Result<T, Error>) -> Option<T> {
    outcome.inspect_err(refuse).ok()
}

/// melonJS names the class for a sheet and for `tintOverLife`. Otherwise a number is out of range, and all else of the
/// wrong type.
fn refuse(error: &Error) {
    let is_range = match error {
        Error::Invalid { key, value, .. } => match key.rsplit('.').next().and_then(|last| last.split('[').next()) {
            Some("frames" | "framewidth" | "frameheight") => true,
            Some("tintOverLife") => false,
            _ => value.starts_with(|first: char| first.is_ascii_digit() || "-IN".contains(first)),
        },
        _ => true,
    };
    tell(if is_range { Topic::RangeError } else { Topic::TypeError }, &error.to_string());
}

pub fn start_logging() {
    struct Console;

    impl log::Log for Console {
        fn enabled(&self, _: &log::Metadata) -> bool {
            true
        }

        fn log(&self, record: &log::Record) {
            tell(Topic::Warning, &record.args().to_string());
        }

        fn flush(&self) {}
    }

    if log::set_logger(&Console).is_ok() {
        log::set_max_level(log::LevelFilter::Warn);
    }
}
