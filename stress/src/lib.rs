//! Turns any bytes into effects and calls, plays them, and panics if a law is broken. The property tests give it
//! seeded bytes, and the fuzzer its own.
//!
//! The laws: no call panics, every number that comes out is finite, and saving then loading loses nothing.

mod calls;
mod effects;
mod inspection;
mod values;

use arbitrary::Unstructured;
use calls::{Call, Game};
use effects::AnyEffect;
use emberwake::{Effect, Loaded, Time};

/// An effect, and what a game does with it.
#[derive(Clone, Debug)]
pub struct Trial {
    effect: AnyEffect,
    calls: Vec<Call>,
}

const NEVER_SHORT: &str = "every part has a value for when bytes run out";

impl Trial {
    /// The trial that `bytes` stand for.
    pub fn of(bytes: &[u8]) -> Self {
        let mut bytes = Unstructured::new(bytes);
        Self::with(bytes.arbitrary().expect(NEVER_SHORT), bytes)
    }

    fn with(effect: AnyEffect, mut bytes: Unstructured) -> Self {
        let calls = std::iter::from_fn(|| (!bytes.is_empty()).then(|| bytes.arbitrary().expect(NEVER_SHORT)));
        Self { effect, calls: calls.take(24).collect() }
    }

    /// Drops every call, layer and setting without which it still `fails`.
    #[must_use]
    pub fn shrunk(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        for index in (0..self.calls.len()).rev() {
            let mut shorter = self.clone();
            shorter.calls.remove(index);
            self = if fails(&shorter) { shorter } else { self };
        }
        let calls = self.calls;
        let effect = self.effect.shrunk(|effect| fails(&Self { effect: effect.clone(), calls: calls.clone() }));
        Self { effect, calls }
    }

    /// Makes its calls, and inspects the outcome of each.
    pub fn play(&self) {
        self.effect.0.advice();
        self.effect
            .0
            .layers
            .iter()
            .filter_map(|it| it.settings.emitter())
            .for_each(|it| _ = it.stream_length(Time::MAX));
        let mut game = Game::with(&self.effect.0);
        self.calls.iter().for_each(|call| game.make(call));
    }
}

/// Loads `file` and, if it is an effect, saves it, loads it again, and plays it with the calls that `bytes` stand for.
pub fn play_file(file: &[u8], bytes: &[u8]) {
    let Ok(Loaded { mut effect, .. }) = Effect::from_json5(file) else { return };
    let saved = effect.to_json();
    if saved.len() <= emberwake::limits::FILE_BYTES {
        let again = Effect::from_json5(&saved).expect("what was saved loads").effect;
        assert_eq!(again.layers.len(), effect.layers.len());
        again.layers.iter().zip(&effect.layers).for_each(|(again, first)| assert_eq!(again.settings, first.settings));
    }
    effects::thin(&mut effect);
    Trial::with(AnyEffect(effect), Unstructured::new(bytes)).play();
}
