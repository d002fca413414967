//! An effect playing along a route.

use emberwake::{Effect, Player, Time};

use crate::Route;

/// A player, and the route that carries it.
#[derive(Clone, Debug)]
pub struct Playback<'a> {
    /// To read and to draw.
    pub player: Player,
    route: &'a Route,
}

impl<'a> Playback<'a> {
    /// At time 0.
    ///
    /// # Errors
    /// Those of [`Player::new`].
    pub fn new(effect: &Effect, seed: u64, route: &'a Route) -> Result<Self, emberwake::Error> {
        let mut player = Player::new(effect)?.with_seed(seed);
        route.begin(&mut player);
        Ok(Self { player, route })
    }

    /// How long it has played.
    pub fn time(&self) -> Time {
        self.player.time()
    }

    /// See [`Route::carry`].
    pub fn advance_to(&mut self, end: Time) {
        self.route.carry(&mut self.player, end);
    }
}
