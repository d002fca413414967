//! The `--path` file: where the effect is at each moment.

use std::path::Path;

use anyhow::{Context, Result, bail, ensure};
use emberwake::{Effect, Time, Transform, Value, limits};

use crate::demo::{self, Demo};

/// Straight lines between keys, and still before and after them. With no keys, the origin.
#[derive(Debug, Default)]
pub struct Route {
    /// In order of time.
    keys: Vec<(Time, [f32; 3])>,
    /// In place of keys.
    demo: Option<Demo>,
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
        Ok(Self { keys, demo: None })
    }

    /// Stands still, or shows the effect's trails off if it has any.
    pub fn demo_for(effect: &Effect) -> Self {
        Self { keys: Vec::new(), demo: Demo::suiting(effect) }
    }

    /// The ticks after which it repeats itself, if it does.
    pub fn period(&self) -> Option<u64> {
        let is_still = self.keys.windows(2).all(|pair| pair[0].1 == pair[1].1);
        is_still.then_some(if self.demo.is_some() { demo::PERIOD_TICKS } else { 1 })
    }

    pub fn has_depth(&self) -> bool {
        self.keys.iter().any(|(_, place)| place[2] != 0.0)
    }

    pub fn end(&self) -> Time {
        self.keys.last().map_or(Time::ZERO, |(time, _)| *time)
    }

    /// The next bend after `time` on the way to `end`, and whether there is a teleport there.
    pub fn next_key(&self, time: Time, end: Time) -> Option<(Time, bool)> {
        let key = match self.demo {
            // A curve bends on every tick, but the ticks of ten minutes ago no longer show.
            Some(_) => (Time::TICK * (time.max(end - Time::from(600.0)) + Time::UNIT).ticks_rounded_up(), false),
            None => self.keys.get(self.keys_up_to(time)).map(|&(key, arrival)| (key, arrival != self.place_at(key)))?,
        };
        Some(key).filter(|(key, _)| time < *key && *key <= end)
    }

    pub fn transform_at(&self, time: Time) -> Transform {
        self.demo.map_or_else(|| Transform::at(self.place_at(time)), |demo| demo.transform_at(time))
    }

    /// Where the effect is at `time`, after any teleport at that moment.
    fn place_at(&self, time: Time) -> [f32; 3] {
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
