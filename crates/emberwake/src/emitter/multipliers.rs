//! What a game may change about an emitter in every frame, and what a scene's budget may.

use super::{Emitter, Phase, extras::Budget};
use crate::{Color, limits};

/// Factors on an emitter's settings. Unlike the settings themselves, they are free to change in every frame.
///
/// ```
/// use emberwake::{Emitter, Multipliers};
///
/// let mut exhaust = Emitter::new(Default::default())?;
/// let throttle = 0.5;
/// exhaust.set_multipliers(Multipliers { amount: throttle, speed: 0.5 + throttle, ..Default::default() });
/// exhaust.burst()?;
/// assert_eq!(exhaust.count(), 25);
/// # Ok::<(), emberwake::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Multipliers {
    /// On how many are born: rates, batches, bursts and the cap. It is kept within 0 to [`limits::AMOUNT`].
    pub amount: f32,
    /// On the speed of later launches.
    pub speed: f32,
    /// On the size of every sprite, live ones too.
    pub size: f32,
    /// On the colour of every sprite, live ones too. Its alpha is ignored.
    pub tint: Color,
}

impl Default for Multipliers {
    fn default() -> Self {
        Self { amount: 1.0, speed: 1.0, size: 1.0, tint: Color::WHITE }
    }
}

impl Emitter {
    /// The factors in force.
    #[inline]
    pub fn multipliers(&self) -> Multipliers {
        self.extras.as_ref().map(|extras| extras.multipliers).unwrap_or_default()
    }

    /// Replaces them all. One that is NaN stays as it was, and speed and size are kept within 0 to 1,000.
    pub fn set_multipliers(&mut self, Multipliers { amount, speed, size, tint }: Multipliers) {
        let (old, within) =
            (self.multipliers(), |new: f32, old: f32, most| if new.is_nan() { old } else { new.clamp(0.0, most) });
        let new = Multipliers {
            amount: within(amount, old.amount, limits::AMOUNT),
            speed: within(speed, old.speed, 1000.0),
            size: within(size, old.size, 1000.0),
            tint: tint.sane_or(old.tint),
        };
        if new != old {
            self.with_extras(|_, extras| extras.multipliers = new);
        }
    }

    pub(super) fn budget(&self) -> Budget {
        self.extras.as_ref().map(|extras| extras.budget).unwrap_or_default()
    }

    #[inline]
    pub(super) fn set_budget(&mut self, budget: Budget) {
        if budget != self.budget() {
            self.with_extras(|_, extras| extras.budget = budget);
        }
    }

    pub(super) fn room_left(&self) -> usize {
        (self.budget().ceiling as usize).saturating_sub(self.count())
    }

    /// About how many would be alive now, or soon, if no budget thinned it.
    pub(crate) fn demand(&self) -> f32 {
        let alive = self.count() as f32 / self.budget().share.max(1e-3);
        match self.phase {
            Phase::Streaming { expected_population, .. } => (expected_population as f32 * self.multipliers().amount)
                .max(if self.settings().has_batches() || self.settings().rate > 0.0 { 0.0 } else { alive }),
            _ => alive,
        }
    }
}
