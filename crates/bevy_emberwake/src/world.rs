//! How effects stand to the game's world.

use bevy::prelude::*;
use emberwake::{Axes, Contact};

/// How many of an effect's pixels make one world unit. The default of 1 suits 2D, and 100 suits a 3D world in metres.
///
/// Set it before any effect plays. To resize one effect, scale its `Transform`.
#[derive(Resource, Reflect, Clone, Copy, Debug, PartialEq)]
#[reflect(Resource, Clone, Debug, Default, PartialEq)]
pub struct PixelsPerUnit(pub f32);

impl Default for PixelsPerUnit {
    fn default() -> Self {
        Self(1.0)
    }
}

impl PixelsPerUnit {
    /// Converts between the world and the coordinates of an [`EffectPlayer`](crate::EffectPlayer).
    pub fn axes(self) -> Axes {
        Axes::Y_UP.with_pixels_per_unit(self.0)
    }
}

/// The game's own ground and walls, for layers that have `collideWithWorld`. It is asked, for each of their particles on
/// each tick, what the straight path between two points of the world first meets.
///
/// ```
/// # use bevy::prelude::*;
/// use bevy_emberwake::{WorldCollider, WorldContact};
///
/// let floor = WorldCollider::new(|from, to| {
///     let position = from.lerp(to, from.y / (from.y - to.y));
///     (from.y >= 0.0 && to.y < 0.0).then_some(WorldContact { position, normal: Vec3::Y })
/// });
/// App::new().insert_resource(floor);
/// ```
#[derive(Resource)]
pub struct WorldCollider(Box<dyn Fn(Vec3, Vec3) -> Option<WorldContact> + Send + Sync>);

/// Where a particle meets the game's world.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WorldContact {
    /// The point on the surface.
    pub position: Vec3,
    /// The way that the surface faces there.
    pub normal: Vec3,
}

impl WorldCollider {
    /// One that asks `sweep`.
    pub fn new(sweep: impl Fn(Vec3, Vec3) -> Option<WorldContact> + Send + Sync + 'static) -> Self {
        Self(Box::new(sweep))
    }

    pub(crate) fn sweep(&self, axes: &Axes, from: [f32; 3], to: [f32; 3]) -> Option<Contact> {
        let contact = (self.0)(axes.game_point(from).into(), axes.game_point(to).into())?;
        Some(Contact { position: axes.point(contact.position), normal: axes.point(contact.normal) })
    }
}
