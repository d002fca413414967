//! One layer in play.

use super::{Layer, LayerSettings, ribbons::Ribbons};
use crate::{DrawList, Emitter, Error, Mode, Setting, Time, Trail, Transform};

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub body: Body,
    pub offset: Transform,
    pub delay: Time,
    pub phase: Phase,
    pub mode: Mode,
}

#[derive(Clone, Debug)]
pub(super) enum Body {
    Emitter(Emitter),
    Trail(Trail),
    Ribbons(Ribbons),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Phase {
    Delayed,
    Playing,
    /// It starts once more at this time of the effect.
    Returning(Time),
    /// The effect was stopped, perhaps before this layer's turn.
    Stopped,
    /// Another layer's particles drive it.
    Driven,
}

impl Part {
    pub fn new(layer: &Layer) -> Result<Self, Error> {
        Setting::check_all(Layer::ALL, layer)?;
        layer.missing_file().map_or(Ok(()), Err)?;
        let of_trail =
            |trail| if layer.follows.is_some() { Body::Ribbons(Ribbons::new(trail)) } else { Body::Trail(trail) };
        let body = match layer.settings.clone() {
            LayerSettings::Emitter(settings) => Emitter::new(settings).map(Body::Emitter),
            LayerSettings::Trail(settings) => Trail::new(settings).map(of_trail),
            LayerSettings::Trail3d(settings) => Trail::new_3d(settings).map(of_trail),
        };
        let body = body.map_err(|error| error.within("settings."))?;
        Ok(Self {
            body,
            offset: layer.transform(),
            delay: Time::from_millis(layer.delay),
            phase: Phase::Delayed,
            mode: layer.mode,
        })
    }

    pub fn instance(&self) -> Self {
        let body = match &self.body {
            Body::Emitter(emitter) => Body::Emitter(emitter.instance()),
            Body::Trail(trail) => Body::Trail(trail.instance()),
            Body::Ribbons(ribbons) => Body::Ribbons(Ribbons::new(ribbons.template.instance())),
        };
        Self { body, phase: Phase::Delayed, ..*self }
    }

    /// Back to before its start, with its seed and whatever the game has set.
    pub fn rewind(&mut self) {
        self.phase = Phase::Delayed;
        match &mut self.body {
            Body::Emitter(emitter) => emitter.rewind(),
            Body::Trail(trail) => trail.start_afresh(Time::ZERO),
            Body::Ribbons(ribbons) => ribbons.clear(),
        }
    }

    #[inline]
    pub fn emitter(&self) -> Option<&Emitter> {
        if let Body::Emitter(emitter) = &self.body { Some(emitter) } else { None }
    }

    #[inline]
    pub fn emitter_mut(&mut self) -> Option<&mut Emitter> {
        if let Body::Emitter(emitter) = &mut self.body { Some(emitter) } else { None }
    }

    /// Its own clock starts here, so a delayed layer plays just as it would without the delay.
    pub fn start(&mut self, effect: Transform) {
        self.phase = Phase::Playing;
        self.place(effect, true);
        match (&mut self.body, self.mode) {
            (Body::Emitter(emitter), Mode::Stream) => emitter.stream(),
            (Body::Emitter(emitter), Mode::Burst) => emitter.burst().unwrap_or_else(|error| log::warn!("{error}")),
            _ => {}
        }
    }

    /// Has it start again, counting its delay from `now`.
    pub fn replay(&mut self, now: Time) {
        if !matches!(self.phase, Phase::Delayed | Phase::Driven) {
            self.stop();
            self.phase = Phase::Returning(now + self.delay);
        }
    }

    pub fn stop(&mut self) {
        match &mut self.body {
            _ if self.phase == Phase::Driven => return,
            Body::Emitter(emitter) => emitter.stop(),
            Body::Trail(trail) => trail.release(),
            Body::Ribbons(_) => {}
        }
        self.phase = Phase::Stopped;
    }

    #[inline]
    pub fn place(&mut self, effect: Transform, teleported: bool) {
        let place = effect * self.offset;
        match &mut self.body {
            Body::Emitter(emitter) if teleported => emitter.teleport(place),
            Body::Emitter(emitter) => emitter.set_transform(place),
            Body::Trail(trail) if self.phase == Phase::Playing => trail.go_to(place, teleported),
            _ => {}
        }
    }

    /// Whether it has nothing more to show.
    #[inline]
    pub fn is_idle(&self) -> bool {
        !matches!(self.phase, Phase::Delayed | Phase::Returning(_))
            && match &self.body {
                Body::Emitter(emitter) => emitter.is_idle(),
                Body::Trail(trail) => trail.is_idle(),
                Body::Ribbons(ribbons) => ribbons.is_empty(),
            }
    }

    pub fn removes_itself(&self) -> bool {
        match &self.body {
            _ if self.phase == Phase::Driven => true,
            Body::Emitter(emitter) => emitter.settings().auto_destroy_on_complete,
            Body::Trail(trail) | Body::Ribbons(Ribbons { template: trail, .. }) => {
                trail.settings().auto_destroy_on_complete
            }
        }
    }

    #[inline]
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match &self.body {
            Body::Emitter(emitter) => emitter.draw(list),
            Body::Trail(trail) => trail.draw(list),
            Body::Ribbons(ribbons) => ribbons.draw(list),
        }
    }
}
