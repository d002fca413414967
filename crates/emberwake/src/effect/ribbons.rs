//! A ribbon behind each particle of an emitter.

use glam::Vec3;

use crate::{Color, DrawList, Emitter, Error, Parameter, Time, Trail, Transform, prefetch, trail::Inherited};

#[derive(Clone, Debug)]
pub(super) struct Ribbons {
    pub template: Trail,
    /// In the same order as their particles.
    following: Followers,
    fading: Followers,
    spare: Followers,
    /// Where `following` is built afresh.
    next: Followers,
}

/// Boxed, since every one changes lists on every tick.
type Followers = Vec<Box<Follower>>;

#[derive(Clone, Debug)]
struct Follower {
    particle: u32,
    trail: Trail,
    /// Its look on the last tick. It fades from that, so that the frame rate makes no difference.
    on_tick: Inherited,
}

impl Follower {
    fn release(mut self: Box<Self>) -> Box<Self> {
        self.trail.inherit(self.on_tick);
        self.trail.release();
        self
    }
}

/// Starts to fetch the memory of followers that come a little after the first of these.
#[inline]
fn expect_turns(waiting: &[Box<Follower>]) {
    waiting.get(4).into_iter().for_each(|follower| prefetch::ahead_of::<Follower>(follower, 0));
    waiting.get(2).into_iter().for_each(|follower| follower.trail.expect_use());
}

impl Ribbons {
    pub fn new(template: Trail) -> Self {
        Self { template, following: Vec::new(), fading: Vec::new(), spare: Vec::new(), next: Vec::new() }
    }

    /// In drawing order.
    fn groups(&self) -> [&[Box<Follower>]; 2] {
        [&self.fading, &self.following]
    }

    pub fn trails(&self) -> impl Iterator<Item = &Trail> {
        self.groups().into_iter().flatten().map(|follower| &follower.trail)
    }

    pub fn trails_mut(&mut self) -> impl Iterator<Item = &mut Trail> {
        self.fading.iter_mut().chain(&mut self.following).map(|follower| &mut follower.trail)
    }

    pub fn clear(&mut self) {
        self.spare.append(&mut self.fading);
        self.spare.append(&mut self.following);
    }

    /// Follows an update of `emitter` by `dt`, which is at most a tick and ends at `clock`.
    pub fn follow(&mut self, emitter: &Emitter, clock: Time, dt: Time) {
        let (mut known, overall) = (self.following.drain(..), self.template.inherited());
        let is_on_tick = clock == Time::TICK * clock.whole_ticks();
        for particle in emitter.particles() {
            expect_turns(known.as_slice());
            // The living keep their order and the newborn come last, so whatever is passed over has died.
            let found = known.find_map(|follower| {
                if follower.particle == particle.id {
                    Some(follower)
                } else {
                    self.fading.push(follower.release());
                    None
                }
            });
            let [red, green, blue] = particle.tint;
            let look = Inherited { color: overall.color.times(Color([red, green, blue, particle.alpha])), ..overall };
            let mut follower = found.unwrap_or_else(|| {
                let fresh = || Box::new(Follower { particle: 0, trail: self.template.instance(), on_tick: look });
                let mut follower = self.spare.pop().unwrap_or_else(fresh);
                let flown = Vec3::from(particle.velocity) * (particle.age * 0.06).min(1.0);
                follower.trail.start_afresh(clock - dt);
                follower.trail.go_to(Transform::at(Vec3::from(particle.position) - flown), true);
                (follower.particle, follower.on_tick) = (particle.id, look);
                follower
            });
            if is_on_tick {
                follower.on_tick = look;
            }
            follower.trail.inherit(look);
            follower.trail.go_to(Transform::at(particle.position), false);
            follower.trail.update(dt);
            self.next.push(follower);
        }
        self.fading.extend(known.map(Follower::release));
        std::mem::swap(&mut self.following, &mut self.next);
        self.spare.extend(self.fading.extract_if(.., |it| it.trail.update(dt).completed || it.trail.is_complete()));
        if self.is_empty() {
            self.spare.truncate(64);
        }
    }

    pub fn set_shader_parameter(&mut self, name: &str, value: Parameter) -> Result<(), Error> {
        self.template.set_shader_parameter(name, value)?;
        let others = self.following.iter_mut().chain(&mut self.fading).chain(&mut self.spare);
        others.for_each(|follower| follower.trail.share_settings_of(&self.template));
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.following.is_empty() && self.fading.is_empty()
    }

    pub fn draw<'a>(&'a self, list: &mut DrawList<'a>) {
        list.sharing_plates(|list| {
            for followers in self.groups() {
                for (index, follower) in followers.iter().enumerate() {
                    expect_turns(&followers[index..]);
                    follower.trail.draw(list);
                }
            }
        });
    }
}
