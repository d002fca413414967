//! An effect playing along a route.

use emberwake::{Effect, Player, Time};

use crate::path::Route;

/// A stream at its cap is exact only through advances of up to a minute. Up to this many are taken one by one.
const MINUTES_PLAYED_IN_FULL: u64 = 10;

#[derive(Clone, Debug)]
pub struct Playback<'a> {
    pub player: Player,
    route: &'a Route,
    time: Time,
}

impl<'a> Playback<'a> {
    /// At time 0.
    pub fn new(effect: &Effect, seed: u64, route: &'a Route) -> Result<Self, emberwake::Error> {
        let mut player = Player::new(effect)?.with_seed(seed);
        player.set_transform(route.transform_at(Time::ZERO));
        player.update(Time::ZERO);
        Ok(Self { player, route, time: Time::ZERO })
    }

    pub fn time(&self) -> Time {
        self.time
    }

    /// Stops at every key on the way, so that the frame rate cuts no corner.
    pub fn advance_to(&mut self, end: Time) {
        while let Some((key, teleports)) = self.route.next_key(self.time, end) {
            if teleports {
                // What is born at the very moment of a teleport is born after it.
                self.glide_to(key - Time::UNIT);
                self.player.teleport(self.route.transform_at(key));
            }
            self.glide_to(key);
        }
        self.glide_to(end);
    }

    fn glide_to(&mut self, end: Time) {
        let minute = Time::from(60.0);
        let hop = if end - self.time <= minute * MINUTES_PLAYED_IN_FULL { minute } else { Time::MAX };
        while self.time < end {
            let next = end.min(self.time + hop);
            self.player.set_transform(self.route.transform_at(next));
            self.player.update(next - self.time);
            self.time = next;
        }
    }
}
