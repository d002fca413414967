//! The part of a style that melonJS does not have. A style without any pays for none of it.

use fearless_simd::prelude::*;
use glam::{Vec2, Vec3};

use super::random::Span;
use crate::{Color, CurveKey, EmitterSettings, Facing, color::mixed, lanes::Limits, ramp::Ramp};

/// Curves are baked in this many straight stretches. It puts evenly spaced keys on samples, for most numbers of keys.
pub(crate) const STRETCHES: usize = 120;

/// Red, green, blue and alpha; the factors on width and height; and the integrals of the spin's and the speed's curves.
pub(crate) type Sample = [f32; 8];
pub(super) const SIZE: usize = 4;
pub(super) const SPIN: usize = 6;
pub(super) const SPEED: usize = 7;

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Trimmings {
    /// One more than [`STRETCHES`], or none.
    pub curves: Vec<Sample>,
    /// The curves give the size, in place of the end scale.
    pub has_size_curve: bool,
    pub has_speed_curve: bool,
    /// In radians a tick, as is `orbit`.
    pub spin: Span,
    pub orbit: f32,
    pub orbit_axis: Vec3,
    pub palette: Vec<[f32; 4]>,
    pub mixes_palette: bool,
    /// The ticks of travel that are added to a sprite's length.
    pub stretch: f32,
    /// From the pivot to the sprite's middle, in halves of its sides.
    pub middle: Vec2,
    pub facing: Facing,
    /// A tick's share of the sheet's entries, or 0 to fit them to the life.
    pub entries_per_tick: f32,
    pub loops: bool,
    pub starts_anywhere: bool,
    pub cross_fades: bool,
}

impl Trimmings {
    pub fn of(settings: &EmitterSettings) -> Option<Box<Self>> {
        Some(Self::new(settings)).filter(|own| *own != Self::new(&EmitterSettings::default())).map(Box::new)
    }

    fn new(settings: &EmitterSettings) -> Self {
        Self {
            curves: bake(settings),
            has_size_curve: [&settings.size_curve, &settings.size_x_curve, &settings.size_y_curve]
                .iter()
                .any(|curve| curve.is_some()),
            has_speed_curve: settings.speed_curve.is_some(),
            spin: Span::between(settings.min_spin / 60.0, settings.max_spin / 60.0),
            orbit: (settings.orbit / 60.0) as f32,
            orbit_axis: Vec3::from(settings.orbit_axis.map(|part| part as f32)).normalize_or(Vec3::Z),
            palette: settings.colors.iter().flatten().map(|Color(channels)| *channels).collect(),
            mixes_palette: settings.mix_colors,
            stretch: (settings.stretch * 0.06) as f32,
            middle: Vec2::from(settings.pivot.map(|share| 1.0 - 2.0 * share as f32)),
            facing: settings.facing,
            entries_per_tick: (settings.frame_rate / 60.0) as f32,
            loops: settings.loop_frames,
            starts_anywhere: settings.random_start,
            cross_fades: settings.blend_frames && !settings.random_frame,
        }
    }

    /// The greatest value in one column of the curves.
    pub fn highest(&self, column: usize) -> f32 {
        self.curves.iter().map(|sample| sample[column]).reduce(f32::max).unwrap_or(1.0)
    }

    /// The speed curve's highest value.
    pub fn fastest_pace(&self) -> f32 {
        self.curves
            .array_windows()
            .map(|[from, to]| (to[SPEED] - from[SPEED]) * STRETCHES as f32)
            .reduce(f32::max)
            .unwrap_or(1.0)
    }

    /// `N` columns from `first` on, at each share of a life, and the last one's slope there. There must be curves.
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn read<S: Simd, const N: usize>(&self, first: usize, spent: S::f32s) -> ([S::f32s; N], S::f32s) {
        let place = spent.max_precise(0.0).at_most(1.0) * STRETCHES as f32;
        let stretch = place.floor().at_most((STRETCHES - 1) as f32);
        let (mut values, mut ends) = ([spent; N], [spent; N]);
        for lane in 0..S::f32s::LEN {
            let pair = &self.curves[stretch[lane] as usize..][..2];
            for column in 0..N {
                (values[column][lane], ends[column][lane]) = (pair[0][first + column], pair[1][first + column]);
            }
        }
        let slope = (ends[N - 1] - values[N - 1]) * STRETCHES as f32;
        for (value, end) in values.iter_mut().zip(ends) {
            *value += (end - *value) * (place - stretch);
        }
        (values, slope)
    }

    /// The colour of a particle whose hue is this, from 0 to 255. There must be a palette.
    #[inline]
    pub fn color(&self, hue: u32) -> [f32; 4] {
        let last = self.palette.len() - 1;
        if !self.mixes_palette {
            return self.palette[hue as usize * (last + 1) / 256];
        }
        mixed(|index| self.palette[index], last + 1, hue as f32 / 255.0 * last as f32)
    }
}

fn bake(settings: &EmitterSettings) -> Vec<Sample> {
    let s = settings;
    let curves = [&s.opacity_curve, &s.size_curve, &s.size_x_curve, &s.size_y_curve, &s.spin_curve, &s.speed_curve];
    if settings.gradient.is_none() && curves.iter().all(|curve| curve.is_none()) {
        return Vec::new();
    }
    let ramp = |keys: &Vec<CurveKey>| Ramp::new(keys.iter().map(|key| (key.position, [key.value as f32])));
    let ramps = curves.map(|curve| curve.as_ref().map(ramp));
    let gradient =
        settings.gradient.as_ref().map(|stops| Ramp::new(stops.iter().map(|stop| (stop.position, stop.color.0))));
    let (mut integrals, mut before) = ([0.0_f64; 2], None);
    let sample = |index: usize| {
        let spent = index as f32 / STRETCHES as f32;
        let [opacity, rest @ ..] = ramps.each_ref().map(|ramp| ramp.as_ref().map(|ramp| ramp.value_at(spent)[0]));
        let [size, x, y, spin, speed] = rest.map(|value| value.unwrap_or(1.0));
        if let Some(before) = before.replace([spin, speed]) {
            (0..2).for_each(|which| {
                integrals[which] += f64::from(before[which] + [spin, speed][which]) / (2 * STRETCHES) as f64
            });
        }
        let [red, green, blue, alpha] = gradient.as_ref().map_or([1.0; 4], |gradient| gradient.value_at(spent));
        [
            red,
            green,
            blue,
            alpha * opacity.unwrap_or(1.0 - spent),
            size * x,
            size * y,
            integrals[0] as f32,
            integrals[1] as f32,
        ]
    };
    (0..=STRETCHES).map(sample).collect()
}
