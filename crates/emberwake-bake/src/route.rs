//! Where an effect is at each moment.

use anyhow::{Result, bail, ensure};
use emberwake::{Effect, Player, Time, Transform, Value, limits};

use crate::demo::{self, Demo};

/// A stream at its cap is exact only through advances of up to a minute. Up to this many are taken one by one.
const MINUTES_PLAYED_IN_FULL: u64 = 10;

/// Where an effect is at each moment: on straight lines between keys and still before and after them, or in a [`Demo`].
/// The default stays at the origin.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Route {
    /// In order of time.
    keys: Vec<(Time, [f32; 3])>,
    /// In place of keys.
    demo: Option<Demo>,
}

impl From<Demo> for Route {
    fn from(demo: Demo) -> Self {
        Self { keys: Vec::new(), demo: Some(demo) }
    }
}

impl Route {
    /// From a path file: a list of `[ms, x, y, z]`. Two keys at one time are a teleport.
    ///
    /// # Errors
    /// If it is anything else, or is out of order.
    pub fn from_value(file: &Value) -> Result<Self> {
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
    pub(crate) fn period(&self) -> Option<u64> {
        let is_still = self.keys.windows(2).all(|pair| pair[0].1 == pair[1].1);
        is_still.then_some(if self.demo.is_some() { demo::PERIOD_TICKS } else { 1 })
    }

    /// Adds a key, in place of all from that time on. It records a path as that is travelled.
    pub fn rewrite_from(&mut self, time: Time, place: [f32; 3]) {
        self.keys.truncate(self.keys.partition_point(|(at, _)| *at < time));
        if let [.., (_, earlier), (_, last)] = self.keys[..]
            && [earlier, last] == [place; 2]
        {
            self.keys.pop();
        }
        self.keys.push((time, place));
    }

    /// Puts a new player at its start, and at time 0.
    pub fn begin(&self, player: &mut Player) {
        player.set_transform(self.transform_at(Time::ZERO));
        player.update(Time::ZERO);
    }

    /// Plays a player on to `end`. It stops at every key on the way, so that the frame rate cuts no corner.
    pub fn carry(&self, player: &mut Player, end: Time) {
        let mut time = player.time();
        while let Some((key, teleports)) = self.next_key(time, end) {
            time = key;
            if teleports {
                // What is born at the very moment of a teleport is born after it.
                self.glide(player, key - Time::UNIT);
                player.teleport(self.transform_at(key));
            }
            self.glide(player, key);
        }
        self.glide(player, end);
    }

    fn glide(&self, player: &mut Player, end: Time) {
        let (minute, mut time) = (Time::from(60.0), player.time());
        let hop = if end - time <= minute * MINUTES_PLAYED_IN_FULL { minute } else { Time::MAX };
        while time < end {
            let next = end.min(time + hop);
            player.set_transform(self.transform_at(next));
            player.update(next - time);
            time = next;
        }
    }

    /// Whether any key leaves the plane.
    pub(crate) fn has_depth(&self) -> bool {
        self.keys.iter().any(|(_, place)| place[2] != 0.0)
    }

    pub(crate) fn end(&self) -> Time {
        self.keys.last().map_or(Time::ZERO, |(time, _)| *time)
    }

    /// The next bend after `time` on the way to `end`, and whether there is a teleport there.
    fn next_key(&self, time: Time, end: Time) -> Option<(Time, bool)> {
        let key = match self.demo {
            // A curve bends on every tick, but the ticks of ten minutes ago no longer show.
            Some(_) => (Time::TICK * (time.max(end - Time::from(600.0)) + Time::UNIT).ticks_rounded_up(), false),
            None => self.keys.get(self.keys_up_to(time)).map(|&(key, arrival)| (key, arrival != self.place_at(key)))?,
        };
        Some(key).filter(|(key, _)| time < *key && *key <= end)
    }

    /// Where it puts the effect at `time`.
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
