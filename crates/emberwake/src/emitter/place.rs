//! Where an emitter stands, and the frame that its particles live in.

use glam::Affine3A;

use crate::{Transform, error::warn_once, limits};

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
}

impl Frame {
    pub fn other(now: Transform) -> Self {
        Self::Other(Box::new(OtherFrame { now, before: now }))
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

    /// Takes another frame, and returns the map from the old one to it.
    pub fn change_frame(&mut self, frame: Frame) -> Transform {
        let old = self.frame_transform().copied().unwrap_or_default();
        self.frame = frame;
        self.frame_transform().copied().unwrap_or_default().inverse() * old
    }
}

/// One bad frame of a game's physics should not cost it an effect, so a bad transform is passed over.
#[inline]
pub(crate) fn accepts(transform: &Transform) -> bool {
    let sane = transform.is_sane();
    if !sane {
        warn_once!("a transform was ignored: it holds NaN, or a number beyond {:e}", limits::COORDINATE);
    }
    sane
}
