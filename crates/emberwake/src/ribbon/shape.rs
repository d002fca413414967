//! A trail's settings, checked and made ready for the tessellator.

use glam::Vec3;

use crate::{Billboard, BlendMode, Color, Error, Setting, Texture, Time, TrailSettings, ramp::Ramp, time::Stamp};

#[derive(Clone, Debug)]
pub(crate) struct Shape {
    pub settings: TrailSettings,
    pub is_3d: bool,
    pub texture: Texture,
    pub length: usize,
    pub lifetime: Stamp,
    /// The same in ticks, and one over that.
    pub life_ticks: f32,
    pub(super) per_life_tick: f32,
    pub duration: Time,
    pub min_distance: f32,
    pub(super) facing: Face,
    /// As a factor on [`Dress::width`].
    pub(super) width: Ramp<1>,
    /// What [`Dress::width`] starts as.
    pub full_width: f32,
    pub(super) color: Ramp<4>,
    /// Only its alpha changes.
    pub(super) has_one_hue: bool,
    pub(super) width_by_age: bool,
    pub(super) color_by_age: bool,
    /// The places between head and tail where a ramp bends, tail first.
    pub(super) stops: Vec<f32>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Face {
    Fixed(Vec3),
    /// Towards the camera, with y multiplied by this.
    Camera {
        y: f32,
    },
}

/// A shape, with what a game may change in every frame.
pub(crate) struct Dress<'a> {
    pub shape: &'a Shape,
    pub width: f32,
    /// That of the settings, in the world.
    pub min_distance: f32,
    /// The tint, and the opacity.
    pub color: [f32; 4],
    /// How far the texture has scrolled, less whole repeats.
    pub scroll: f32,
    pub blend_mode: BlendMode,
    pub clock: Time,
}

impl Shape {
    pub fn new(settings: TrailSettings, is_3d: bool) -> Result<Self, Error> {
        Setting::check_all(TrailSettings::ALL, &settings)?;
        let (end_widths, end_colors) = (settings.end_widths(), settings.end_colors());
        let (width_by_age, color_by_age) = (end_widths.is_some(), end_colors.is_some());
        let (full_width, factors) = if let Some(ends) = end_widths {
            let widest = ends[0].max(ends[1]);
            (widest, ends.map(|width| width / widest.max(f64::MIN_POSITIVE)).into())
        } else if settings.width_curve.is_empty() {
            (settings.width, TrailSettings::default().width_curve)
        } else {
            (settings.width, settings.width_curve.clone())
        };
        let width = Ramp::new(factors.into_iter().map(|factor| (None, [factor as f32])));

        let with_alpha = |Color([red, green, blue, _]), alpha| Color([red, green, blue, alpha]);
        let ends = end_colors.unwrap_or([with_alpha(settings.color, 1.0), with_alpha(settings.color, 0.0)]);
        let color = match settings.gradient.as_ref().filter(|_| !color_by_age) {
            Some(gradient) => {
                Ramp::new(gradient.iter().map(|stop| (stop.position, stop.color.sane_or(Color::WHITE).0)))
            }
            None => Ramp::new(ends.into_iter().map(|color| (None, color.sane_or(Color::WHITE).0))),
        };
        let has_one_hue = color.stops().all(|(_, stop)| stop[..3] == color.value_at(0.0)[..3]);

        let places = width.stops().map(|stop| stop.0).chain(color.stops().map(|stop| stop.0));
        let places: Vec<f32> = places.filter(|place| *place > 0.0 && *place < 1.0).collect();
        let mut stops: Vec<_> =
            crate::thrift::rising(places.iter().copied()).rev().map(|index| places[index]).collect();
        stops.dedup();
        let lifetime = Stamp::at(Time::from_millis(settings.lifetime));
        Ok(Self {
            is_3d,
            texture: settings.texture.clone().unwrap_or_else(Texture::white),
            length: (settings.length as usize).max(2),
            lifetime,
            life_ticks: lifetime.ticks(),
            per_life_tick: 1.0 / lifetime.ticks(),
            duration: Time::from_millis(settings.duration),
            min_distance: settings.min_distance as f32,
            facing: facing(&settings, is_3d),
            width,
            full_width: full_width as f32,
            has_one_hue,
            color,
            width_by_age,
            color_by_age,
            stops,
            settings,
        })
    }

    /// How far apart the texture repeats, unless it is stretched.
    #[inline]
    pub fn tile_length(&self) -> Option<f32> {
        (self.settings.texture_length > 0.0).then(|| self.settings.texture_length.max(1e-3) as f32)
    }

    /// The greatest factor on the width.
    pub fn widest(&self) -> f32 {
        self.width.stops().map(|(_, [factor])| factor).fold(0.0, f32::max)
    }
}

fn facing(settings: &TrailSettings, is_3d: bool) -> Face {
    match settings.billboard {
        _ if !is_3d => Face::Fixed(Vec3::NEG_Z),
        Billboard::Spherical => Face::Camera { y: 1.0 },
        Billboard::Cylindrical => Face::Camera { y: 0.0 },
        Billboard::Fixed => {
            Face::Fixed(Vec3::from(settings.ribbon_normal.map(|part| part as f32)).normalize_or(Vec3::NEG_Y))
        }
    }
}
