//! How a particle looks, as a closed form of its age. `gpu/wgsl/particles.wgsl` is its twin.

use fearless_simd::prelude::*;

use super::{
    Motion, RecordLanes, Style,
    random::{hash, unit},
    trimmings::{SIZE, SPIN, Trimmings},
};
use crate::lanes::{Limits, to_float, to_whole};

/// It puts a moment that is exactly on a boundary after it, however the division rounded.
const NUDGE: f32 = 1e-4;

pub(crate) struct Look<S: Simd> {
    pub alpha: S::f32s,
    /// Across and down.
    pub scale: [S::f32s; 2],
    pub rotation: S::f32s,
    /// These three may be one past the end, in the last instant of a life.
    tint_step: S::u32s,
    pub sheet_entry: S::u32s,
    /// The entry that is fading in, and how far it has.
    pub next_entry: S::u32s,
    pub cross_fade: S::f32s,
    /// On top of the tint.
    color: Option<[S::f32s; 3]>,
}

impl<S: Simd> Look<S> {
    #[cfg_attr(not(target_arch = "wasm32"), inline(always))]
    pub fn of(records: &RecordLanes<S>, motion: &Motion<S>, style: &Style) -> Self {
        let life = motion.age + motion.life_left;
        let (fade, spent) = (motion.life_left / life, motion.age / life);
        let start =
            to_float::<S>(records.look & 0xffff) * (style.start_scale.length / 65535.0) + style.start_scale.start;
        let end = to_float::<S>(records.look >> 16) * (style.end_scale.length / 65535.0) + style.end_scale.start;
        let changing = start.simd_gt(end).select((start * fade).at_least(end), (start / fade).at_most(end));
        let scale = start.simd_eq(0.0).select(end * spent, start.simd_eq(end).select(start, changing));

        let entries = style.sheet.length as f32;
        let entry =
            if style.sheet.random { unit::<S>(hash::<S>(records.look)) * entries } else { spent * entries + NUDGE };
        let (tint_step, sheet_entry) = (to_whole::<S>(spent * style.tints.len() as f32 + NUDGE), to_whole::<S>(entry));
        let (rotation, cross_fade) = (records.rotation, S::f32s::splat(life.token(), 0.0));
        let mut look = Self {
            alpha: fade,
            scale: [scale; 2],
            rotation,
            tint_step,
            sheet_entry,
            next_entry: sheet_entry,
            cross_fade,
            color: None,
        };
        if let Some(trimmings) = &style.trimmings {
            look.trim(records, trimmings, start, motion.age, life);
            if !style.sheet.random {
                look.play_sheet(records, trimmings, entries, motion.age, entry);
            }
        }
        look
    }

    #[inline(always)]
    fn trim(
        &mut self,
        records: &RecordLanes<S>,
        trimmings: &Trimmings,
        start_scale: S::f32s,
        age: S::f32s,
        life: S::f32s,
    ) {
        let (mut color, mut spun) = ([S::f32s::splat(age.token(), 1.0); 3], age);
        if !trimmings.curves.is_empty() {
            let (values, _) = trimmings.read::<S, { SPIN + 1 }>(0, age / life);
            (color, self.alpha, spun) = ([values[0], values[1], values[2]], values[3], values[SPIN] * life);
            if trimmings.has_size_curve {
                self.scale = [values[SIZE] * start_scale, values[SIZE + 1] * start_scale];
            }
        }
        self.rotation += (unit::<S>(hash::<S>(records.look + 2)) * trimmings.spin.length + trimmings.spin.start) * spun;
        if !trimmings.palette.is_empty() {
            let hues = records.hue();
            for lane in 0..S::f32s::LEN {
                let [own @ .., alpha] = trimmings.color(hues[lane]);
                (0..3).for_each(|channel| color[channel][lane] *= own[channel]);
                self.alpha[lane] *= alpha;
            }
        }
        self.color = Some(color);
    }

    #[inline(always)]
    fn play_sheet(
        &mut self,
        records: &RecordLanes<S>,
        trimmings: &Trimmings,
        entries: f32,
        age: S::f32s,
        by_life: S::f32s,
    ) {
        let is_timed = trimmings.entries_per_tick > 0.0;
        let mut place = if is_timed { age * trimmings.entries_per_tick + NUDGE } else { by_life };
        if trimmings.starts_anywhere {
            place += (unit::<S>(hash::<S>(records.look)) * entries).floor();
        }
        let (mut entry, mut next) = (place.floor().at_most(entries), place.floor().at_most(entries) + 1.0);
        if if is_timed { trimmings.loops } else { trimmings.starts_anywhere } {
            entry = place.floor() - ((place.floor() + 0.5) / entries).floor() * entries;
            next = entry.simd_ge(entries - 1.0).select(entry * 0.0, entry + 1.0);
        }
        (self.sheet_entry, self.next_entry) = (to_whole::<S>(entry), to_whole::<S>(next));
        if trimmings.cross_fades {
            self.cross_fade = place - place.floor();
        }
    }

    #[inline(always)]
    pub fn tint(&self, lane: usize, style: &Style) -> [f32; 3] {
        let tint = style.tints[(self.tint_step[lane] as usize).min(style.tints.len() - 1)];
        match &self.color {
            Some([red, green, blue]) => [tint[0] * red[lane], tint[1] * green[lane], tint[2] * blue[lane]],
            None => tint,
        }
    }
}
