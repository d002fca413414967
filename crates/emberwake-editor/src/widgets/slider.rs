//! A number: drag it like a slider, or click it and type.

use std::ops::RangeInclusive;

use eframe::egui::{Align2, CursorIcon, Rect, Role, Sense, Ui, WidgetInfo, pos2, vec2};

use super::{begin_typing, typing};
use crate::{
    document::tidy,
    theme::{self, ROUNDING, ROW},
};

/// How a slider's length maps to values.
#[derive(Clone, Debug, PartialEq)]
pub struct Scale {
    /// The values at its ends, as shown. A drag may carry on past the far ends.
    pub span: [f64; 2],
    /// Above 1, small values get more of the length.
    pub power: f64,
    /// No drag leaves these.
    pub limits: RangeInclusive<f64>,
    /// What is shown is the value times this.
    pub factor: f64,
    pub unit: &'static str,
    pub is_whole: bool,
}

impl Scale {
    pub fn linear(limits: RangeInclusive<f64>, unit: &'static str) -> Self {
        Self { span: [*limits.start(), *limits.end()], power: 1.0, limits, factor: 1.0, unit, is_whole: false }
    }

    /// From 0 to 1 within the span.
    fn place_of(&self, shown: f64) -> f64 {
        let [start, end] = self.span.map(|end| bent(end, self.power.recip()));
        (bent(shown, self.power.recip()) - start) / (end - start)
    }

    fn shown_at(&self, place: f64) -> f64 {
        let [start, end] = self.span.map(|end| bent(end, self.power.recip()));
        bent(start + (end - start) * place, self.power)
    }

    /// With no more digits than a drag by `step` can tell apart.
    fn value_at(&self, place: f64, step: f64) -> f64 {
        let (shown, least) = (self.shown_at(place), if self.is_whole { 1.0 } else { self.span[1] * 1e-4 });
        let grain = 10_f64.powf((self.shown_at(place + step) - shown).abs().max(least).log10().round());
        tidy((shown / grain).round() * grain / self.factor).clamp(*self.limits.start(), *self.limits.end())
    }

    fn text_of(&self, value: f64) -> String {
        let shown = value * self.factor;
        // Six decimals of a radian leave a whole number of degrees a little off.
        let rounded = if self.factor == 1.0 { tidy(shown) } else { (shown * 1e3).round() / 1e3 + 0.0 };
        if shown.is_finite() && shown.abs() >= 1e12 { format!("{shown:e}") } else { rounded.to_string() }
    }

    /// An angle may also be typed in radians, as `1.5 rad`.
    fn parse(&self, text: &str) -> Option<f64> {
        let text = text.trim().replace('−', "-").replace('∞', "inf");
        let (digits, factor) = match text.strip_suffix("rad").or(text.strip_suffix("rad/s")) {
            Some(digits) => (digits, 1.0),
            None => (text.strip_suffix(self.unit).unwrap_or(&text), self.factor),
        };
        // 1,500 is a grouped number, but 1,5 and 0,125 have a decimal comma.
        let is_group = |group: &str| group.trim().split('.').next().is_some_and(|whole| whole.len() == 3);
        let is_grouped = !digits.trim_start_matches('-').starts_with('0') && digits.split(',').skip(1).all(is_group);
        let digits = digits.replace(',', if is_grouped { "" } else { "." });
        let number = digits.trim().parse::<f64>().ok().filter(|number| !number.is_nan())?;
        Some(if factor == 1.0 { number } else { tidy(number / factor) })
    }
}

fn bent(number: f64, power: f64) -> f64 {
    number.abs().powf(power).copysign(number)
}

/// Fills `width`. A typed value is not kept within the limits, so that whoever checks it can say what is wrong.
///
/// # Errors
/// If what was typed is not a number.
pub fn slider(
    ui: &mut Ui,
    name: &str,
    value: &mut f64,
    scale: &Scale,
    width: f32,
    takes_focus: bool,
) -> Result<(), String> {
    let (id, rect) = (ui.scope_id().with(name), ui.allocate_space(vec2(width, ROW)).1);
    if let Some(typed) = typing(ui, id, rect, name) {
        let Some(typed) = typed else { return Ok(()) };
        *value = scale.parse(&typed).ok_or_else(|| format!("{name} must be a number, and {typed:?} is not one"))?;
        return Ok(());
    }
    let response =
        ui.interact(rect, id, Sense::click_and_drag()).on_hover_and_drag_cursor(CursorIcon::ResizeHorizontal);
    let place_now = |value: f64| if value.is_finite() { scale.place_of(value * scale.factor) } else { 1.0 };
    if response.drag_started() {
        ui.data_mut(|data| data.insert_temp(id, place_now(*value)));
    }
    if response.dragged() && response.drag_delta().x != 0.0 {
        // A narrow slider is no twitchier than a wide one.
        let step = if ui.input(|input| input.modifiers.shift) { 0.1 } else { 1.0 } / f64::from(width.max(160.0));
        let from = ui.data(|data| data.get_temp(id)).unwrap_or(place_now(*value));
        let [least, most] =
            [scale.limits.start(), scale.limits.end()].map(|limit| scale.place_of(limit * scale.factor));
        let least = if scale.span[0] == 0.0 && from >= 0.0 { least.max(0.0) } else { least };
        let place = (from + step * f64::from(response.drag_delta().x)).max(least).min(most);
        ui.data_mut(|data| data.insert_temp(id, place));
        *value = scale.value_at(place, step);
    }
    if response.clicked() || response.gained_focus() || takes_focus {
        begin_typing(ui, id, scale.text_of(*value));
    }
    response
        .widget_info(|| WidgetInfo { value: Some(*value), ..WidgetInfo::labeled(Role::Slider, ui.is_enabled(), name) });
    if ui.is_rect_visible(rect) {
        paint(ui, rect, *value, place_now(*value), scale, response.hovered() || response.dragged());
    }
    Ok(())
}

fn paint(ui: &Ui, rect: Rect, value: f64, place: f64, scale: &Scale, is_lit: bool) {
    let painter = ui.painter_at(rect);
    painter.rect_filled(rect, ROUNDING, if is_lit { theme::HOVER } else { theme::FIELD });
    let [zero, end] =
        [scale.place_of(0.0), place].map(|place| rect.left() + rect.width() * place.clamp(0.0, 1.0) as f32);
    if value.is_finite() && zero != end {
        let filled = painter.with_clip_rect(Rect::from_x_y_ranges(zero.min(end)..=zero.max(end), rect.y_range()));
        filled.rect_filled(rect, ROUNDING, theme::EMBER.gamma_multiply(if is_lit { 0.34 } else { 0.2 }));
        filled.hline(rect.shrink(2.0).x_range(), rect.bottom() - 1.0, (1.5, theme::EMBER.gamma_multiply(0.8)));
    }
    let is_degrees = scale.unit.starts_with('°');
    let text = if is_degrees {
        ((value * scale.factor * 10.0).round() / 10.0 + 0.0).to_string()
    } else {
        scale.text_of(value)
    };
    let text = if value == f64::INFINITY {
        "for ever".into()
    } else if is_degrees {
        text + scale.unit
    } else {
        text
    };
    let end =
        painter.text(pos2(rect.left() + 7.0, rect.center().y), Align2::LEFT_CENTER, text, theme::body(), theme::TEXT);
    let unit = painter.layout_no_wrap(scale.unit.into(), theme::small(), theme::FAINT);
    let corner = pos2(rect.right() - 7.0 - unit.size().x, rect.center().y - unit.size().y / 2.0);
    if value.is_finite() && !is_degrees && corner.x > end.right() + 2.0 {
        painter.galley(corner, unit, theme::FAINT);
    }
}
