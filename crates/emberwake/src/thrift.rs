//! Everyday maths, done so as to bring little of the standard library into a web game's download.

/// The indices of `places`, which are not negative, from the least to the greatest. Equal ones keep their order.
///
/// Each type that is sorted brings several kilobytes of code, so this sorts the one that others do.
pub(crate) fn rising(places: impl Iterator<Item = f32>) -> impl DoubleEndedIterator<Item = usize> {
    let mut keys: Vec<u64> =
        places.zip(0..).map(|(place, index)| u64::from(place.abs().to_bits()) << 32 | index).collect();
    keys.sort_unstable();
    keys.into_iter().map(|key| key as u32 as usize)
}

/// From 0 to `period`. The `%` of two `f64`s brings a kilobyte of code, for digits that nothing here needs.
pub(crate) fn wrapped(number: f64, period: f64) -> f64 {
    (number - (number / period).floor() * period).max(0.0).min(period)
}
