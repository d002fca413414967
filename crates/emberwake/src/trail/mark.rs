//! A place on a trail.

use glam::{Vec3, Vec3A, Vec4};

/// A point, or a blade's tip with the way to it from the hilt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Mark {
    pub position: Vec3A,
    /// Its w is 1 on a blade. A point's is all zero.
    span: Vec4,
}

impl Mark {
    #[inline]
    pub fn point(position: Vec3A) -> Self {
        Self { position, span: Vec4::ZERO }
    }

    pub fn blade(hilt: Vec3A, tip: Vec3A) -> Self {
        Self { position: tip, span: (tip - hilt).extend(1.0) }
    }

    #[inline]
    pub fn is_blade(&self) -> bool {
        self.span.w != 0.0
    }

    #[inline]
    pub fn span(&self) -> Vec3 {
        self.span.truncate()
    }

    /// Where this was, a `share` of the way back to `earlier`, which is of the same kind.
    #[inline]
    pub fn back_towards(self, earlier: Self, share: f32) -> Self {
        if share == 0.0 {
            return self;
        }
        Self {
            position: self.position + (earlier.position - self.position) * share,
            span: self.span + (earlier.span - self.span) * share,
        }
    }

    /// Moves it sideways, onto the parabola through three of a target's places. `pace` is the second step's time over
    /// the first's, and `weight` how much of the change between them shows here.
    pub fn bowed(self, [earlier, from, to]: [Self; 3], pace: f32, weight: f32) -> Self {
        let bow = |end: fn(Self) -> Vec3A| {
            let chord = end(to) - end(from);
            let change = (end(from) - end(earlier)) * pace - chord;
            change.reject_from_normalized(chord.normalize_or_zero()).clamp_length_max(2.0 * chord.length()) * weight
        };
        let (tip, hilt) = (bow(|mark| mark.position), bow(|mark| mark.position - Vec3A::from_vec4(mark.span)));
        Self { position: self.position + tip, span: self.span + (tip - hilt).extend(0.0) }
    }

    /// The square of how far it has moved: for a blade, the farther of its two ends.
    #[inline]
    pub fn distance_squared(&self, other: &Self, is_3d: bool) -> f32 {
        let squared = |step: Vec3A| if is_3d { step.length_squared() } else { step.truncate().length_squared() };
        let step = self.position - other.position;
        if self.is_blade() {
            squared(step).max(squared(step - Vec3A::from_vec4(self.span - other.span)))
        } else {
            squared(step)
        }
    }
}
