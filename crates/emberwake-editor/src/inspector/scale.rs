//! The length of a setting's slider. A declared range is what is valid, and most are far too wide to drag through, so the
//! unit says which part of it is in everyday use.

use std::f64::consts::PI;

use emberwake::Field;

use crate::widgets::Scale;

pub fn scale_of(field: &Field, is_whole: bool) -> Scale {
    let (least, most, degrees) = (*field.range.start(), *field.range.end(), 180.0 / PI);
    let (reach, power, factor, unit) = match field.unit {
        "rad" => (180.0, 1.0, degrees, "°"),
        "rad/s" => (720.0, 2.0, degrees, "°/s"),
        "1/s" if most > 1e6 => (2000.0, 3.0, 1.0, field.unit),
        unit => {
            let reach = match unit {
                "px" | "points" => 400.0,
                "ms" => 5000.0,
                "px/tick" => 20.0,
                "px/tick²" => 0.5,
                "1/s" => 30.0,
                "ticks" | "repeats/s" => 10.0,
                _ if is_whole => 2000.0,
                _ => 6.0,
            };
            let power = if most <= 1.0 {
                1.0
            } else if reach == 2000.0 {
                3.0
            } else {
                2.0
            };
            (reach, power, 1.0, unit)
        }
    };
    // These may be negative, but that means nothing new.
    let is_a_size = field.unit == "ms" || ["Variation", "Spread", "Scale"].iter().any(|end| field.key.ends_with(end));
    let start = if is_a_size { least.max(0.0) } else { (least * factor).max(-reach) };
    let is_whole = is_whole || ["ticks", "points"].contains(&field.unit) || field.key == "times";
    Scale { span: [start, (most * factor).min(reach)], power, limits: field.range.clone(), factor, unit, is_whole }
}
