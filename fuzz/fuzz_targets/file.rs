//! An effect file, then a zero byte, then the calls to make on it. With no file, the bytes also stand for an effect.

#![no_main]

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    match input.split_at(input.iter().position(|byte| *byte == 0).unwrap_or(input.len())) {
        ([], bytes) => stress::Trial::of(bytes).play(),
        (file, bytes) => stress::play_file(file, bytes),
    }
});
