//! The `--path` file: where the effect is at each moment.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use emberwake::{Time, Value, limits};

/// Straight lines between keys, and still before and after them. With no keys, the origin.
#[derive(Debug, Default)]
pub struct Route {
    /// In order of time.
    keys: Vec<(Time, [f32; 3])>,
}

impl Route {
    pub fn read(file: Option<&Path>) -> Result<Self> {
        let Some(file) = file else { return Ok(Self::default()) };
        Self::from_value(&emberwake_files::read_json5(file)?).with_context(|| file.display().to_string())
    }

    fn from_value(file: &Value) -> Result<Self> {
        let Some(items @ [_, ..]) = file.as_list() else {
            bail!("the path is {file}, but must be a list of one or more keys, each [ms, x, y, z]");
        };
        let mut keys: Vec<(Time, [f32; 3])> = Vec::new();
        for (index, item) in items.iter().enumerate() {
            let numbers: Option<Vec<f64>> = item.as_list().and_then(|list| list.iter().map(Value::as_number).collect());
            let within =
                |numbers: &Vec<f64>| numbers.iter().all(|number| number.abs() <= f64::from(limits::COORDINATE));
            let (millis, place) = match numbers.filter(within).as_deref() {
                Some(&[millis, x, y]) if millis >= 0.0 => (millis, [x, y, 0.0]),
                Some(&[millis, x, y, z]) if millis >= 0.0 => (millis, [x, y, z]),
                _ => bail!(
                    "path key [{index}] is {item}, but must be [ms, x, y, z]: numbers within ±{:e}, with ms not negative",
                    limits::COORDINATE
                ),
            };
            let time = Time::from_millis(millis);
            let in_order = keys.last().is_none_or(|(before, _)| *before <= time);
            ensure!(in_order, "path key [{index}] is at {millis} ms, but must not be earlier than the key before it");
            keys.push((time, place.map(|coordinate| coordinate as f32)));
        }
        Ok(Self { keys })
    }

    pub fn is_still(&self) -> bool {
        self.keys.windows(2).all(|pair| pair[0].1 == pair[1].1)
    }

    pub fn has_depth(&self) -> bool {
        self.keys.iter().any(|(_, place)| place[2] != 0.0)
    }

    pub fn end(&self) -> Time {
        self.keys.last().map_or(Time::ZERO, |(time, _)| *time)
    }

    /// The first key after `time`: when it is, and where the effect arrives then, before any teleport.
    pub fn next_key(&self, time: Time) -> Option<(Time, [f32; 3])> {
        self.keys.get(self.keys_up_to(time)).copied()
    }

    /// Where the effect is at `time`, after any teleport at that moment.
    pub fn place_at(&self, time: Time) -> [f32; 3] {
        let (passed, ahead) = self.keys.split_at(self.keys_up_to(time));
        match (passed.last(), ahead.first()) {
            (Some(&(start, from)), Some(&(end, to))) => {
                let share = (time - start).share_of(end - start);
                [0, 1, 2].map(|axis| from[axis] + (to[axis] - from[axis]) * share)
            }
            (last, next) => last.or(next).map_or([0.0; 3], |(_, place)| *place),
        }
    }

    fn keys_up_to(&self, time: Time) -> usize {
        self.keys.partition_point(|(at, _)| *at <= time)
    }
}
