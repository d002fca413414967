//! One layer in play.

use super::{Layer, LayerSettings};
use crate::{DrawList, Emitter, Error, Mode, Setting, Time, Trail, Transform};

#[derive(Clone, Debug)]
pub(super) struct Part {
    pub body: Body,
    pub offset: Transform,
    pub delay: Time,
    pub stage: Stage,
    mode: Mode,
}

#[derive(Clone, Debug)]
#[expect(clippy::large_enum_variant, reason = "a box would cost each layer a cache miss in every frame")]
pub(super) enum Body {
    Emitter(Emitter),
    Trail(Trail),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Stage {
    Delayed,
    Playing,
    /// The effect was stopped, perhaps before this layer's turn.
    Stopped,
}

impl Part {
    pub fn new(layer: &Layer) -> Result<Self, Error> {
        Setting::check_all(Layer::ALL, layer)?;
        layer.missing_picture().or_else(|| layer.missing_shader()).map_or(Ok(()), Err)?;
        let body = match layer.settings.clone() {
            LayerSettings::Emitter(settings) => Emitter::new(settings).map(Body::Emitter),
            LayerSettings::Trail(settings) => Trail::new(settings).map(Body::Trail),
            LayerSettings::Trail3d(settings) => Trail::new_3d(settings).map(Body::Trail),
        };
        let (body, delay) = (body.map_err(|error| error.within("settings."))?, Time::from_millis(layer.delay));
        Ok(Self { body, offset: layer.transform(), delay, stage: Stage::Delayed, mode: layer.mode })
    }

    pub fn instance(&self) -> Self {
        let body = match &self.body {
            Body::Emitter(emitter) => Body::Emitter(emitter.instance()),
            Body::Trail(trail) => Body::Trail(trail.instance()),
        };
        Self { body, stage: Stage::Delayed, ..*self }
    }

    /// Its own clock starts here, so a delayed layer plays just as it would without the delay.
    pub fn start(&mut self, effect: Transform) {
        self.stage = Stage::Playing;
        self.place(effect, true);
        match (&mut self.body, self.mode) {
            (Body::Emitter(emitter), Mode::Stream) => emitter.stream(),
            (Body::Emitter(emitter), Mode::Burst) => emitter.burst().unwrap_or_else(|error| log::warn!("{error}")),
            (Body::Trail(_), _) => {}
        }
    }

    pub fn stop(&mut self) {
        self.stage = Stage::Stopped;
        match &mut self.body {
            Body::Emitter(emitter) => emitter.stop(),
            Body::Trail(trail) => trail.release(),
        }
    }

    #[inline]
    pub fn place(&mut self, effect: Transform, teleported: bool) {
        let place = effect * self.offset;
        match &mut self.body {
            Body::Emitter(emitter) if teleported => emitter.teleport(place),
            Body::Emitter(emitter) => emitter.set_transform(place),
            Body::Trail(trail) if self.stage == Stage::Playing => trail.go_to(place, teleported),
            Body::Trail(_) => {}
        }
    }

    /// Returns whether it has nothing more to show.
    #[inline]
    pub fn update(&mut self, dt: Time) -> bool {
        match &mut self.body {
            Body::Emitter(emitter) => {
                emitter.update(dt);
                emitter.is_idle()
            }
            Body::Trail(trail) => {
                trail.update(dt);
                trail.is_idle()
            }
        }
    }

    pub fn removes_itself(&self) -> bool {
        match &self.body {
            Body::Emitter(emitter) => emitter.settings().auto_destroy_on_complete,
            Body::Trail(trail) => trail.settings().auto_destroy_on_complete,
        }
    }

    #[inline]
    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        match &self.body {
            Body::Emitter(emitter) => emitter.draw(list),
            Body::Trail(trail) => trail.draw(list),
        }
    }
}
