//! Settings that have been checked and made ready to run, shared by an emitter's instances.

use std::sync::Arc;

use super::stream::Schedule;
use crate::{
    EmitterSettings, Error, ReferenceSpace, Setting, limits,
    particle::{Launcher, Style},
};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub settings: EmitterSettings,
    pub style: Arc<Style>,
    pub launcher: Launcher,
    pub schedule: Schedule,
    /// Its particles are launched anew on every tick.
    pub has_physics: bool,
    pub needs_extras: bool,
}

impl Recipe {
    /// Keeps the `previous` style if it still fits, so that old and new particles go on sharing pages.
    pub fn new(mut settings: EmitterSettings, previous: Option<&Arc<Style>>) -> Result<Self, Error> {
        Setting::check_all(EmitterSettings::ALL, &settings)?;
        for warning in settings.lower_minimums() {
            log::warn!("{warning}");
        }
        let style = Style::new(&settings)?;
        let style = previous.filter(|previous| previous.is_like(&style)).cloned().unwrap_or_else(|| Arc::new(style));
        let launcher = Launcher::new(&settings, &style)?;
        if settings.has_physics() || settings.report_events {
            settings.check_stepped_life("has forces, colliders or reportEvents")?;
        }
        let most_alive = settings.most_alive(false);
        if most_alive > f64::from(limits::PARTICLES) {
            return Err(Error::TooManyParticles(most_alive as u64));
        }
        let needs_extras = settings.needs_timeline()
            || settings.has_physics()
            || settings.report_events
            || settings.inherit_velocity != 0.0
            || settings.orbit != 0.0;
        let schedule = Schedule::new(&settings, launcher.longest_life);
        let mut recipe = Self { has_physics: false, needs_extras, schedule, launcher, style, settings };
        recipe.set_space(recipe.settings.reference_space == ReferenceSpace::Local);
        Ok(recipe)
    }

    /// Outside local space, what particles orbit moves, and so they have no closed form.
    pub fn set_space(&mut self, is_local: bool) {
        self.has_physics = self.settings.has_physics() || (self.settings.orbit != 0.0 && !is_local);
    }
}
