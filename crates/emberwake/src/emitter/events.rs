//! What happens to single particles, for the game and for sub-emitters.

use fearless_simd::{Level, dispatch, prelude::*};
use glam::Vec3;

use super::{Emitter, Phase};
use crate::{
    Time, Transform,
    lanes::{WIDEST, lane_of},
    particle::{DOOMED, Moment, Motion, Record, RecordLanes},
    physics::Hit,
    settings::declare_choice,
    store::Page,
    time::Stamp,
};

declare_choice! {
    /// What can happen to a particle.
    pub enum ParticleEventKind {
        /// It is launched. Only sub-emitters hear of this.
        Birth = "birth",
        /// Its life ends, by age or by a hit.
        #[default]
        Death = "death",
        /// It strikes a collider. Lying on one does not count.
        Hit = "hit" | "collision",
    }
}

/// A particle's death or hit, in world coordinates.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ParticleEvent {
    /// Which.
    pub kind: ParticleEventKind,
    /// The particle's [`id`](crate::Particle::id).
    pub id: u32,
    /// Where.
    pub position: [f32; 3],
    /// Just before, in px per tick.
    pub velocity: [f32; 3],
    /// The way that the surface faces, for a hit. Otherwise it is zero.
    pub normal: [f32; 3],
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Happening {
    event: ParticleEvent,
    time: Stamp,
    /// The tick on which it is made known, whatever the frame rate.
    pub due: Stamp,
    /// It was before the stream began, as far as the game knows.
    pub is_history: bool,
}

/// A happening, as the cause of a sub-emitter's burst and on the sub-emitter's clock.
#[derive(Clone, Copy, Debug)]
pub(super) struct Trigger {
    pub due: Stamp,
    pub time: Stamp,
    pub position: Vec3,
    pub velocity: Vec3,
    /// That of the first birth.
    pub number: u32,
    pub hue: Option<u32>,
}

/// How a sub-emitter hangs on its parent.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Link {
    pub on: ParticleEventKind,
    pub chance: f32,
    pub inherits_color: bool,
    /// Tells it from the parent's other links.
    pub salt: u64,
}

impl Happening {
    fn new(
        kind: ParticleEventKind,
        id: u32,
        [position, velocity]: [Vec3; 2],
        [time, due]: [Stamp; 2],
        to_world: &Transform,
    ) -> Self {
        let (position, velocity) =
            (to_world.0.transform_point3(position).into(), to_world.0.transform_vector3(velocity).into());
        Self { event: ParticleEvent { kind, id, position, velocity, normal: [0.0; 3] }, time, due, is_history: false }
    }

    pub fn shift(&mut self, offset: Vec3) {
        self.event.position = (Vec3::from(self.event.position) + offset).into();
    }

    pub fn of_birth(record: &Record, near: Stamp, to_world: &Transform) -> Self {
        let (time, launch) = (record.birth(near), [record.position, record.velocity].map(Vec3::from));
        Self::new(
            ParticleEventKind::Birth,
            record.look,
            launch,
            [time, Stamp::at_tick(time.tick_rounded_up())],
            to_world,
        )
    }

    pub fn of_hit(hit: Hit, due: Stamp, to_world: &Transform) -> Self {
        let mut happening =
            Self::new(ParticleEventKind::Hit, hit.look, [hit.position, hit.velocity], [hit.time, due], to_world);
        happening.event.normal = to_world.0.transform_vector3(hit.normal).normalize_or_zero().into();
        happening
    }

    /// Appends one for each particle of `page` that has died since `before`.
    pub fn of_deaths(page: &Page, before: Stamp, moment: Moment, to_world: &Transform, all: &mut Vec<Self>) {
        let (first_tick, ticks) = (before.wrapping_tick(), (moment.now.tick() - before.tick()) as u32);
        let has_died = |record: &&Record| {
            // Few pass the first test, so its branch is well predicted.
            let is_due = record.death_tick.wrapping_sub(first_tick) <= ticks;
            (is_due && !record.is_alive(moment.now) && record.is_alive(before)) || record.launch_age == DOOMED
        };
        let (mut dead, mut block) = (page.records.iter().filter(has_died), [Record::default(); WIDEST]);
        loop {
            let count = block.iter_mut().zip(&mut dead).map(|(place, record)| *place = *record).count();
            if count == 0 {
                return;
            }
            dispatch!(Level::new(), simd => Self::pose_dead(simd, &block[..count], page, moment, to_world, all));
        }
    }

    #[inline(always)]
    fn pose_dead<S: Simd>(
        simd: S,
        records: &[Record],
        page: &Page,
        Moment { now, centre }: Moment,
        to_world: &Transform,
        all: &mut Vec<Self>,
    ) {
        for records in records.chunks(S::f32s::LEN) {
            let lanes = RecordLanes::load(simd, records);
            let (age, life_left) = lanes.age_and_life_left(now);
            let motion = Motion::at_age(&lanes, &page.style, centre, age + life_left.min(0.0), life_left.max(0.0));
            let ends = [motion.flight.position, motion.velocity()];
            for (lane, record) in records.iter().enumerate() {
                let time = Stamp(now.0.saturating_add_signed(record.life_left(now).min(0)));
                all.push(Self::new(
                    ParticleEventKind::Death,
                    record.look,
                    [lane_of::<S>(&ends[0], lane), lane_of::<S>(&ends[1], lane)],
                    [time, now],
                    to_world,
                ));
            }
        }
    }
}

impl Emitter {
    /// The deaths and hits of the last update, if its settings have `report_events`. They come a tick at a time.
    ///
    /// An update that is longer than two seconds and two lives reports only those of its last two lives.
    pub fn events(&self) -> impl Iterator<Item = ParticleEvent> {
        let happened =
            self.extras.iter().filter(|_| self.settings().report_events).flat_map(|extras| &extras.stepper.happened);
        happened
            .filter(|happening| !happening.is_history)
            .map(|happening| happening.event)
            .filter(|event| event.kind != ParticleEventKind::Birth)
    }

    /// Has it keep what happens for its sub-emitters, whose particles and their own descendants live this long.
    pub(crate) fn keep_events(&mut self, links: impl Iterator<Item = Link>, aftermath: Time) {
        let mut kinds = [false; 3];
        links.for_each(|link| kinds[link.on as usize] = true);
        self.with_extras(|_, extras| extras.stepper.listeners = (kinds, aftermath.ticks_rounded_up()));
    }

    /// Makes it a sub-emitter, which only its parents start.
    pub(crate) fn wait_for_parents(&mut self, most_alive: u32) {
        self.phase = Phase::Waiting;
        self.with_extras(|_, extras| extras.stepper.most_alive = most_alive);
    }

    /// Takes what happened in the last update of `parent`, whose clock is this far behind its own.
    pub(crate) fn hear(&mut self, parent: &Self, link: Link, lead: Time) {
        let (Some(own), Some(theirs)) = (&mut self.extras, &parent.extras) else { return };
        // Rounded up, so that nothing falls due before the parent has reached it.
        let lead = Stamp::at(lead).0 + u64::from(lead != Time::TICK * lead.whole_ticks());
        for Happening { event, time, due, .. } in
            theirs.stepper.happened.iter().filter(|happening| happening.event.kind == link.on)
        {
            let salt = (u64::from(event.id) << 32 | u64::from(time.0 as u32)) ^ link.salt;
            if ((self.seed.mixed_with(!salt) >> 8) as f32) < link.chance * 16_777_216.0 {
                own.stepper.triggers.push(Trigger {
                    due: Stamp(due.0 + lead),
                    time: Stamp(time.0 + lead),
                    position: event.position.into(),
                    velocity: event.velocity.into(),
                    number: self.seed.mixed_with(salt),
                    hue: link.inherits_color.then_some(event.id),
                });
                self.phase = Phase::Finishing;
            }
        }
    }

    pub(crate) fn clock(&self) -> Time {
        self.clock
    }
}
