//! Where an emitter stands, and the frame that its particles live in.

use glam::{Affine3A, Vec3};

use crate::{Transform, transform::accepts};

#[derive(Clone, Debug, Default)]
pub(super) enum Frame {
    #[default]
    Local,
    World,
    Other(Box<OtherFrame>),
}

#[derive(Clone, Debug)]
pub(super) struct OtherFrame {
    pub now: Transform,
    pub before: Transform,
    /// If it is only the world under a magnifying glass: how strong that is.
    pub magnification: Option<f32>,
}

impl Frame {
    pub fn other(now: Transform) -> Self {
        Self::Other(Box::new(OtherFrame { now, before: now, magnification: None }))
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Place {
    now: Transform,
    /// At the end of the last update.
    before: Transform,
    pub frame: Frame,
    /// Until it is first placed or updated, it is nowhere, and has nothing to travel from.
    has_stood: bool,
}

impl Place {
    #[inline]
    pub fn transform(&self) -> &Transform {
        &self.now
    }

    #[inline]
    pub fn move_to(&mut self, transform: Transform) {
        if accepts(&transform) {
            self.now = transform;
            if !self.has_stood {
                self.arrive();
            }
        }
    }

    pub fn shift(&mut self, shift: Transform) {
        (self.now, self.before) = (shift * self.now, shift * self.before);
        if let Frame::Other(frame) = &mut self.frame {
            (frame.now, frame.before) = (shift * frame.now, shift * frame.before);
        }
    }

    /// Ends the journey: the next one starts from here.
    #[inline]
    pub fn arrive(&mut self) {
        (self.before, self.has_stood) = (self.now, true);
        if let Frame::Other(frame) = &mut self.frame {
            frame.before = frame.now;
        }
    }

    /// Gives up the journey since the last update, without counting as placed.
    pub fn skip_journey(&mut self) {
        if self.has_stood {
            self.arrive();
        }
    }

    /// From the frame that particles live in to the world, or `None` if they are the same.
    #[inline]
    pub fn frame_transform(&self) -> Option<&Transform> {
        match &self.frame {
            Frame::Local => Some(&self.now),
            Frame::World => None,
            Frame::Other(frame) => Some(&frame.now),
        }
    }

    /// From the emitter to the frame that particles live in, a `share` of the way back through the present update.
    #[inline]
    pub fn origin(&self, share: f32) -> Affine3A {
        let emitter = || self.now.back_towards(&self.before, share);
        match &self.frame {
            Frame::Local => Affine3A::IDENTITY,
            Frame::World => emitter().0,
            Frame::Other(frame) => (frame.now.back_towards(&frame.before, share).inverse() * emitter()).0,
        }
    }

    /// From the frame that particles live in to the world, a `share` of the way back through the present update.
    pub fn frame_at(&self, share: f32) -> Transform {
        match &self.frame {
            Frame::Local => self.now.back_towards(&self.before, share),
            Frame::World => Transform::IDENTITY,
            Frame::Other(frame) => frame.now.back_towards(&frame.before, share),
        }
    }

    /// How far it travels in the present update, in the effect's own pixels.
    pub fn journey_length(&self) -> f32 {
        Vec3::from(self.now.0.translation).distance(self.before.0.translation.into())
            / self.magnification().unwrap_or(1.0)
    }

    /// `None` unless particles live in the world.
    pub fn magnification(&self) -> Option<f32> {
        match &self.frame {
            Frame::Local => None,
            Frame::World => Some(1.0),
            Frame::Other(frame) => frame.magnification,
        }
    }

    /// Enlarges particles that live in the world, and all that they do, about where the emitter stands.
    pub fn magnify(&mut self, factor: f32) {
        let Some(old) = self.magnification().filter(|old| (factor / old - 1.0).abs() > 1e-4) else { return };
        let about =
            Transform::at(self.now.position()).scaled([factor / old; 3]) * Transform::at(-self.now.0.translation);
        let now = about * self.frame_at(0.0);
        let other = OtherFrame { now, before: now, magnification: Some(factor) };
        match &mut self.frame {
            Frame::Other(frame) => **frame = other,
            frame => *frame = Frame::Other(Box::new(other)),
        }
    }

    /// Takes another frame, and returns the map from the old one to it.
    pub fn change_frame(&mut self, frame: Frame) -> Transform {
        let old = self.frame_transform().copied().unwrap_or_default();
        self.frame = frame;
        self.frame_transform().copied().unwrap_or_default().inverse() * old
    }
}
