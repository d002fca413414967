//! Moving an emitter, and choosing the frame that its particles live in.

use std::sync::Arc;

use super::{Emitter, place::Frame};
use crate::{ReferenceSpace, Transform, transform::accepts};

impl From<ReferenceSpace> for Frame {
    fn from(space: ReferenceSpace) -> Self {
        match space {
            ReferenceSpace::Local => Self::Local,
            ReferenceSpace::World => Self::World,
        }
    }
}

impl Emitter {
    /// Where it stands in the world. The area of births is centred on this.
    pub fn transform(&self) -> Transform {
        *self.place.transform()
    }

    /// Moves it, keeping its rotation and scale. See [`set_transform`](Self::set_transform).
    #[inline]
    pub fn set_position(&mut self, position: impl Into<[f32; 3]>) {
        self.set_transform(self.place.transform().moved_to(position));
    }

    /// Says where it stands at the end of the next update.
    ///
    /// During that update it travels there in a straight line, and a stream leaves its batches along the way. A burst
    /// comes from the new place at once, and so does a stream that starts before the update. The first placing is not
    /// a journey. A transform that holds NaN or is beyond the limit is ignored, with a warning in the log.
    #[inline]
    pub fn set_transform(&mut self, transform: Transform) {
        self.place.move_to(transform);
    }

    /// Puts it somewhere else without travelling, so that nothing is born on the way.
    pub fn teleport(&mut self, transform: Transform) {
        self.place.move_to(transform);
        self.place.arrive();
        self.disturb();
    }

    /// Adds `offset` to its place and to every particle, for a game that moves its world's origin. Nothing travels.
    pub fn shift_origin(&mut self, offset: impl Into<[f32; 3]>) {
        let shift = Transform::at(offset);
        if accepts(&shift) {
            self.place.shift(shift);
            let moves_particles = matches!(self.place.frame, Frame::World);
            if moves_particles {
                self.store.shift(shift.position());
            }
            if let Some(extras) = &mut self.extras {
                extras.stepper.shift_origin(shift.position().into(), moves_particles);
            }
        }
    }

    /// Moves live and later particles into the emitter's frame or the world's. Nothing jumps.
    pub fn set_reference_space(&mut self, space: ReferenceSpace) {
        if space != self.settings().reference_space {
            Arc::make_mut(&mut self.recipe).settings.reference_space = space;
        }
        self.change_frame(space.into());
    }

    /// Makes live and later particles ride with something else, such as the deck of a ship, that stands at `frame` in
    /// the world. Nothing jumps. Follow it with [`move_frame`](Self::move_frame), and leave it with
    /// [`set_reference_space`](Self::set_reference_space).
    pub fn attach_frame(&mut self, frame: Transform) {
        if accepts(&frame) {
            self.change_frame(Frame::other(frame));
        }
    }

    /// Says where the attached frame stands now, which carries the particles along. Without one, it does nothing.
    pub fn move_frame(&mut self, frame: Transform) {
        if let Frame::Other(other) = &mut self.place.frame
            && accepts(&frame)
        {
            other.now = frame;
        }
    }

    /// As [`move_frame`](Self::move_frame), for a frame that did not travel there.
    pub fn teleport_frame(&mut self, frame: Transform) {
        if let Frame::Other(other) = &mut self.place.frame
            && accepts(&frame)
        {
            (other.now, other.before) = (frame, frame);
        }
    }

    pub(crate) fn has_frame(&self) -> bool {
        matches!(self.place.frame, Frame::Other(_)) && self.place.magnification().is_none()
    }

    /// Has particles that live in the world grow with an effect's scale, as those in local space do by themselves.
    pub(crate) fn magnify(&mut self, factor: f32) {
        self.place.magnify(factor);
    }

    /// What was worked out for the present step no longer holds.
    #[inline]
    pub(super) fn disturb(&mut self) {
        if let Some(extras) = &mut self.extras {
            extras.stepper.is_stale = true;
        }
    }

    pub(super) fn change_frame(&mut self, frame: Frame) {
        if matches!((&self.place.frame, &frame), (Frame::Local, Frame::Local) | (Frame::World, Frame::World)) {
            return;
        }
        if self.settings().orbit != 0.0 {
            Arc::make_mut(&mut self.recipe).set_space(matches!(frame, Frame::Local));
        }
        let change = self.place.change_frame(frame);
        if change != Transform::IDENTITY {
            self.store.rebase(self.moment(), &change);
        }
        if let Some(extras) = &mut self.extras {
            extras.stepper.recentre(self.place.origin(0.0).translation.into());
        }
    }
}
