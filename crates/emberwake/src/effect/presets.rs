//! The built-in effects. Each is an ordinary effect file in the crate's `presets` folder.

use super::Effect;

macro_rules! presets {
    ($($name:literal: $summary:literal,)+) => {
        &[$(($name, $summary, include_str!(concat!("../../presets/", $name, ".fx.json")))),+]
    };
}

const PRESETS: &[(&str, &str, &str)] = presets! {
    "campfire": "flames over glowing coals, with embers and smoke",
    "fire": "a wide wall of flame",
    "smoke": "a column of smoke that leans in the wind",
    "rain": "a slanting downpour, with splashes",
    "snow": "slow flakes at three distances",
    "sparks": "a welder's shower of sparks",
    "fountain": "a jet of water and its mist",
    "magic": "twinkling stars in a violet haze",
    "explosion": "a flash, a fireball, debris and smoke",
    "burst-3d": "a firework's sphere of stars",
    "ring-3d": "a shock wave that spreads in a tilted plane",
    "explosion-3d": "a blast on the ground, with a shock ring and bouncing debris",
    "fireworks": "rockets that burst into coloured stars, and crackle",
    "splashing-rain": "drops that hit the ground, splash and leave ripples",
    "tornado": "a whirling funnel, with dust and debris",
    "portal": "a swirling ring, with parameters for its intensity and colour",
    "confetti": "a burst of fluttering paper and streamers",
    "muzzle-flash": "a shot to the right, with sparks, smoke and a bouncing shell",
    "slash": "the sweep of a sword, from hilt to tip",
    "dash": "speed lines behind a dashing hero",
    "bullet": "a tracer, and the smoke that it leaves",
    "magic-arc": "a flowing ribbon of light that sheds stars",
    "comet": "a glowing head, a ribbon and a tail of dust",
    "exhaust-3d": "a spaceship's twin engine plumes",
    "tyre-marks": "two treads that stay where they were laid",
};

impl Effect {
    /// The name and a short description of each built-in effect.
    pub fn presets() -> impl Iterator<Item = (&'static str, &'static str)> {
        PRESETS.iter().map(|(name, summary, _)| (*name, *summary))
    }

    /// The built-in effect of this name, in any letter case.
    pub fn preset(name: &str) -> Option<Self> {
        let (_, _, text) = PRESETS.iter().find(|(known, ..)| known.eq_ignore_ascii_case(name))?;
        Self::from_json5(text).ok().map(|loaded| loaded.effect)
    }
}
