//! All that decides what the view shows at a moment, so that any moment can be played again.

use emberwake::{Effect, Player, Time};
use emberwake_bake::{Demo, Route};

/// How the effect is moved about.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Motion {
    /// Still, unless it has a trail to show.
    #[default]
    Auto,
    Still,
    Eight,
    Circle,
    Shuttle,
    Swing,
    Mouse,
}

impl Motion {
    pub const ALL: [(Self, &str); 7] = [
        (Self::Auto, "Auto"),
        (Self::Still, "Still"),
        (Self::Mouse, "Follow the mouse"),
        (Self::Eight, "Figure of eight"),
        (Self::Circle, "Circle"),
        (Self::Shuttle, "Side to side"),
        (Self::Swing, "Sword swing"),
    ];

    /// The mouse's route is empty until it is recorded.
    pub fn route_for(self, effect: &Effect) -> Route {
        match self {
            Self::Auto => Route::demo_for(effect),
            Self::Still | Self::Mouse => Route::default(),
            Self::Eight => Demo::flight_for(effect).into(),
            Self::Circle => Demo::Circle.into(),
            Self::Shuttle => Demo::Shuttle.into(),
            Self::Swing => Demo::Swing.into(),
        }
    }
}

/// What a game's code might do.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    /// Of the emitter with this number among the emitters, or else of all.
    Burst(Option<usize>),
    Stop,
}

#[derive(Clone, Debug)]
pub struct Script {
    /// Not yet started.
    pub template: Player,
    pub seed: u64,
    pub route: Route,
    /// In order of time.
    pub cues: Vec<(Time, Cue)>,
    /// For each emitter, whether a cue for all bursts it. A sub-emitter waits for its parents.
    pub bursts: Vec<bool>,
    /// What happened longer ago than this no longer shows.
    pub memory: Time,
}

impl Script {
    /// A player at time 0, with this share of the births.
    pub fn start(&self, quality: f32) -> Player {
        let mut player = self.template.clone().with_seed(self.seed);
        player.set_quality(quality);
        self.route.begin(&mut player);
        self.cues.iter().take_while(|(at, _)| *at == Time::ZERO).for_each(|(_, cue)| self.give(*cue, &mut player));
        player
    }

    /// A quick likeness of the effect, to be played on from `since`: nothing was born before that.
    pub fn sketch(&self, quality: f32, since: Time) -> Player {
        let mut player = self.start(if since == Time::ZERO { quality } else { 0.0 });
        self.advance(&mut player, since);
        player.set_quality(quality);
        player
    }

    pub fn advance(&self, player: &mut Player, end: Time) {
        let start = player.time();
        let forgotten = if self.route == Route::default() { end } else { end - self.memory };
        let travel = |player: &mut Player, to: Time| {
            // A replay then costs the same however long the editor has been open. Only a long way is cut short, so that
            // scrubbing shows just what playing did.
            let landing = to.min(forgotten);
            if forgotten > start + self.memory && landing > player.time() {
                player.teleport(self.route.transform_at(landing));
                player.update(landing - player.time());
            }
            self.route.carry(player, to);
        };
        for &(at, cue) in self.cues.iter().filter(|(at, _)| start < *at && *at <= end) {
            travel(player, at);
            self.give(cue, player);
        }
        travel(player, end);
    }

    pub fn give(&self, cue: Cue, player: &mut Player) {
        let Cue::Burst(which) = cue else { return player.stop() };
        for (index, emitter) in player.emitters_mut().enumerate() {
            if which.map_or(self.bursts.get(index) == Some(&true), |which| which == index) {
                emitter.burst().unwrap_or_else(|error| log::warn!("{error}"));
            }
        }
    }
}
