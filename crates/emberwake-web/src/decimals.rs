//! Printing and parsing floats with JavaScript's help. The standard library's own ways are 20 KB of the download, so
//! `npm/build/split.js` has its `Display`, `LowerExp` and `FromStr` call these instead. Only messages hold printed floats.

use std::{
    fmt::{Formatter, Result},
    num::ParseFloatError,
};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Returns the length of the text.
    safe fn spell(number: f64, digits: u32, text: *mut u8, room: usize) -> usize;
    safe fn parse(text: *const u8, length: usize) -> f64;
}

/// Only the numbers in CSS colours come here, and they are known to be well formed.
#[unsafe(no_mangle)]
fn parse_f64(text: &str) -> std::result::Result<f64, ParseFloatError> {
    Ok(parse(text.as_ptr(), text.len()))
}

#[unsafe(no_mangle)]
fn print_f32(number: &f32, out: &mut Formatter) -> Result {
    print(f64::from(*number), 7, out)
}

#[unsafe(no_mangle)]
fn print_f64(number: &f64, out: &mut Formatter) -> Result {
    print(*number, 17, out)
}

fn print(number: f64, digits: u32, out: &mut Formatter) -> Result {
    let mut text = [0; 32];
    let length = spell(number, digits, text.as_mut_ptr(), text.len());
    out.write_str(str::from_utf8(&text[..length]).unwrap_or_default())
}
