//! Settings that have been checked and made ready to run, shared by an emitter's instances.

use std::sync::Arc;

use super::stream::Schedule;
use crate::{
    EmitterSettings, Error, Setting,
    particle::{Launcher, Style},
};

#[derive(Clone, Debug)]
pub(crate) struct Recipe {
    pub settings: EmitterSettings,
    pub style: Arc<Style>,
    pub launcher: Launcher,
    pub schedule: Schedule,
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
        let launcher = Launcher::new(&settings, &style);
        Ok(Self { schedule: Schedule::new(&settings, launcher.longest_life), launcher, style, settings })
    }
}
