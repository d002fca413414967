//! The effect in play: its clock, its motion, and replaying it after an edit.

mod census;
mod pace;
mod script;

use census::Census;
use emberwake::{Effect, Player, Time};
use emberwake_bake::Timeline;
use pace::Pace;
pub use script::{Cue, Motion, Script};
use web_time::Instant;

const LONGEST_TIMELINE: f64 = 120.0;

#[derive(Debug)]
pub struct Preview {
    script: Script,
    player: Player,
    pub timeline: Timeline,
    pub census: Census,
    pub is_playing: bool,
    pub speed: f64,
    /// Left alone, only an effect that ends is looped.
    pub chosen_loop: Option<bool>,
    chosen_length: Option<Time>,
    /// It holds still during a drag, so that the ruler does not move under the pointer.
    length: Time,
    motion: Motion,
    /// If the player is only a sketch, the share of the births that it has.
    draft: Option<f32>,
    pace: Pace,
    /// Grows whenever the picture may have changed.
    version: u64,
}

impl Preview {
    pub fn new(effect: &Effect, player: &Player) -> Self {
        let (route, cues, bursts) = Default::default();
        let mut preview = Self {
            script: Script { template: player.clone(), seed: 0, route, cues, bursts, memory: Time::ZERO },
            player: player.clone(),
            timeline: Timeline::of(effect),
            census: Census::default(),
            is_playing: true,
            speed: 1.0,
            chosen_loop: None,
            chosen_length: None,
            length: Time::ZERO,
            motion: Motion::Auto,
            draft: None,
            pace: Pace::default(),
            version: 0,
        };
        preview.show(effect, player, false);
        preview
    }

    /// Goes on with another version of the effect, from the same moment.
    pub fn show(&mut self, effect: &Effect, player: &Player, is_dragging: bool) {
        (self.script.template, self.timeline) = (player.clone(), Timeline::of(effect));
        self.script.memory = self.timeline.end() + Time::from(4.0);
        let emitters = effect.layers.iter().enumerate().filter(|(_, layer)| layer.settings.emitter().is_some());
        self.script.bursts = emitters.map(|(index, _)| self.timeline.span(index).is_some()).collect();
        if self.motion != Motion::Mouse {
            self.script.route = self.motion.route_for(effect);
        }
        if !is_dragging {
            self.length = self.wanted_length();
        }
        self.census.restart();
        self.replay(self.time(), is_dragging);
    }

    fn replay(&mut self, time: Time, is_dragging: bool) {
        let began = Instant::now();
        self.draft = self.pace.draft_quality().filter(|_| is_dragging);
        self.player = match self.draft {
            Some(quality) => self.script.sketch(quality, time - self.timeline.end()),
            None => self.script.start(1.0),
        };
        self.script.advance(&mut self.player, time);
        self.pace.note(self.draft, began.elapsed().as_secs_f32(), self.player.count());
        self.version += 1;
    }

    /// Lets `dt` seconds of real time pass. `pointer` is where the mouse is in the world, if it is over the view.
    pub fn update(&mut self, dt: f64, pointer: Option<[f32; 3]>, is_dragging: bool) {
        if !is_dragging {
            if self.draft.is_some() {
                self.replay(self.time(), false);
            }
            if self.length != self.wanted_length() {
                self.length = self.wanted_length();
                self.census.restart();
            }
            self.census.work(&self.script, self.length);
        }
        if !self.is_playing {
            return;
        }
        let next = self.time() + Time::from(dt * self.speed);
        if let Some(place) = pointer.filter(|_| self.motion == Motion::Mouse) {
            let here = self.player.transform().position();
            self.script.route.rewrite_from(self.time(), here);
            self.script.route.rewrite_from(next, place);
        }
        // A burst that was fired by hand may play out.
        let is_held_open = !self.script.cues.is_empty() && !self.timeline.is_endless() && !self.player.is_complete();
        if next < self.length || is_held_open || (!self.loops() && self.timeline.is_endless()) {
            self.seek(next, is_dragging);
        } else if self.loops() {
            self.restart();
        } else {
            self.seek(self.length.max(self.time()), is_dragging);
            self.is_playing = false;
        }
    }

    /// Whether the next frame would differ, with no input.
    pub fn is_busy(&self) -> bool {
        self.is_playing || !self.census.is_current()
    }

    pub fn seek(&mut self, time: Time, is_dragging: bool) {
        if time < self.time() {
            self.replay(time, is_dragging);
        } else if time > self.time() {
            self.script.advance(&mut self.player, time);
            self.version += 1;
        }
    }

    /// Pauses on the next whole tick, or on the one before.
    pub fn step(&mut self, forwards: bool) {
        let tick = if forwards {
            (self.time() + Time::UNIT).ticks_rounded_up()
        } else {
            self.time().ticks_rounded_up().saturating_sub(1)
        };
        self.is_playing = false;
        self.seek(Time::TICK * tick, false);
    }

    pub fn toggle(&mut self) {
        self.is_playing = !self.is_playing;
        if self.is_playing && self.time() >= self.length && !self.timeline.is_endless() {
            self.restart();
        }
    }

    /// Back to time 0, forgetting what was done by hand.
    pub fn restart(&mut self) {
        if self.motion == Motion::Mouse {
            self.script.route.rewrite_from(Time::ZERO, self.player.transform().position());
        }
        if !std::mem::take(&mut self.script.cues).is_empty() {
            self.census.restart();
        }
        (self.player, self.draft, self.version) = (self.script.start(1.0), None, self.version + 1);
    }

    pub fn cue(&mut self, cue: Cue) {
        let now = self.time();
        self.script.cues.insert(self.script.cues.partition_point(|(at, _)| *at <= now), (now, cue));
        self.script.give(cue, &mut self.player);
        self.census.restart();
        self.version += 1;
    }

    pub fn reseed(&mut self) {
        self.script.seed += 1;
        self.census.restart();
        self.replay(self.time(), false);
    }

    pub fn set_motion(&mut self, motion: Motion, effect: &Effect) {
        (self.motion, self.script.route) = (motion, motion.route_for(effect));
        self.census.restart();
        self.replay(self.time(), false);
    }

    pub fn motion(&self) -> Motion {
        self.motion
    }

    pub fn script(&self) -> &Script {
        &self.script
    }

    pub fn player(&self) -> &Player {
        &self.player
    }

    pub fn time(&self) -> Time {
        self.player.time()
    }

    pub fn version(&self) -> u64 {
        self.version
    }

    /// The share of the particles that shows, if a drag has thinned them.
    pub fn draft(&self) -> Option<f32> {
        self.draft.filter(|quality| *quality < 1.0)
    }

    pub fn loops(&self) -> bool {
        self.chosen_loop.unwrap_or(!self.timeline.is_endless())
    }

    pub fn length(&self) -> Time {
        self.length
    }

    pub fn choose_length(&mut self, length: Option<Time>) {
        self.chosen_length = length;
        self.length = self.wanted_length();
        self.census.restart();
    }

    fn wanted_length(&self) -> Time {
        let end = self.timeline.end().as_seconds();
        let fitting = if self.timeline.is_endless() { end.max(4.0).ceil() } else { (end * 2.0 + 0.3).ceil() / 2.0 };
        self.chosen_length.unwrap_or(Time::from(fitting.min(LONGEST_TIMELINE)))
    }
}
