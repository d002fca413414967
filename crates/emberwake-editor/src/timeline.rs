//! The transport, the ruler with the live count, and a bar for each layer.

use eframe::egui::{
    Align, Align2, CursorIcon, Frame, Id, Layout, Margin, Rangef, Rect, RichText, Role, ScrollArea, Sense, Shape, Ui,
    WidgetInfo, pos2, vec2,
};
use emberwake::{Time, limits};

use crate::{
    action::Action,
    document::{LayerId, Work},
    inspector::area_under,
    preview::{Cue, Preview},
    theme,
    widgets::{self, Icon, Scale, thousands},
};

const NAMES_WIDTH: f32 = 104.0;
const BAR_HEIGHT: f32 = 17.0;
const SPEEDS: [f64; 6] = [0.05, 0.1, 0.25, 0.5, 1.0, 2.0];

/// From seconds to the screen.
#[derive(Clone, Copy)]
struct Ruler {
    across: Rangef,
    seconds: f64,
}

impl Ruler {
    fn x_of(self, time: Time) -> f32 {
        self.across.min + self.across.span() * (time.as_seconds() / self.seconds).min(1.0) as f32
    }

    fn seconds_in(self, width: f32) -> f64 {
        f64::from(width / self.across.span()) * self.seconds
    }
}

pub fn show(ui: &mut Ui, preview: &mut Preview, work: &mut Work, selected: Option<LayerId>, actions: &mut Vec<Action>) {
    Frame::new()
        .inner_margin(Margin::symmetric(8, 6))
        .show(ui, |ui| ui.horizontal(|ui| transport(ui, preview, actions)));
    ui.spacing_mut().item_spacing.y = 0.0;
    let whole = ui.available_rect_before_wrap();
    let ruler = Ruler {
        across: Rangef::new(whole.left() + NAMES_WIDTH, (whole.right() - 16.0).max(whole.left() + NAMES_WIDTH + 1.0)),
        seconds: preview.length().as_seconds(),
    };
    let head = ui.allocate_space(vec2(whole.width(), 50.0)).1;
    ui.add_space(3.0);
    scrubber(ui, head, ruler, preview);
    ScrollArea::vertical().auto_shrink(false).min_scrolled_height(0.0).content_margin(Margin::symmetric(0, 3)).show(
        ui,
        |ui| {
            for index in (0..work.ids.len()).rev() {
                let rect = ui.allocate_space(vec2(whole.width(), BAR_HEIGHT)).1;
                bar(ui, rect, ruler, preview, work, index, selected, actions);
            }
        },
    );
    let x = ruler.x_of(preview.time());
    ui.painter().vline(x, head.top() + 8.0..=whole.bottom(), (1.0, theme::TEXT));
    let tip = [vec2(-5.0, 2.0), vec2(5.0, 2.0), vec2(5.0, 8.0), vec2(0.0, 13.0), vec2(-5.0, 8.0)];
    ui.painter().add(Shape::convex_polygon(
        tip.map(|corner| pos2(x, head.top()) + corner).into(),
        theme::TEXT,
        (0.0, theme::TEXT),
    ));
}

fn transport(ui: &mut Ui, preview: &mut Preview, actions: &mut Vec<Action>) {
    ui.spacing_mut().item_spacing.x = 2.0;
    let (icon, name) = if preview.is_playing { (Icon::Pause, "Pause") } else { (Icon::Play, "Play") };
    for (icon, name, action) in [
        (Icon::RotateCcw, "Restart", Action::Restart),
        (Icon::StepBack, "Step back", Action::Step { forwards: false }),
        (icon, name, Action::TogglePlaying),
        (Icon::StepForward, "Step forward", Action::Step { forwards: true }),
    ] {
        actions
            .extend(widgets::icon_toggle(ui, icon, name, action == Action::TogglePlaying).clicked().then_some(action));
    }
    if widgets::icon_toggle(ui, Icon::Repeat, "Loop playback", preview.loops()).clicked() {
        preview.chosen_loop = Some(!preview.loops());
    }
    ui.spacing_mut().item_spacing.x = 6.0;
    let clock = RichText::new(format!("{:6.2} /", preview.time().as_seconds())).monospace().color(theme::TEXT);
    ui.label(clock);
    let (mut seconds, scale) =
        (preview.length().as_seconds(), Scale { span: [0.0, 60.0], power: 2.0, ..Scale::linear(0.1..=600.0, "s") });
    actions
        .extend(widgets::slider(ui, "Timeline length", &mut seconds, &scale, 54.0, false).err().map(Action::Complain));
    if seconds != preview.length().as_seconds() {
        preview.choose_length((seconds > 0.0).then(|| Time::from(seconds.clamp(0.1, 600.0))));
    }
    let menu = widgets::combo("speed").width(0.0).selected_text(format!("{}×", preview.speed));
    let shown =
        menu.show_ui(ui, |ui| SPEEDS.map(|speed| ui.selectable_value(&mut preview.speed, speed, format!("{speed}×"))));
    shown.response.accessible_name("Playback speed").on_hover_text("Slow motion");

    ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
        if widgets::icon_button(ui, Icon::Dices, "Another random seed").clicked() {
            preview.reseed();
        }
        let stop = widgets::button(ui, Icon::Square, "Stop")
            .accessible_name("Stop now")
            .on_hover_text("Ends every stream and trail, as a game's call of stop would");
        let burst = widgets::button(ui, Icon::Zap, "Burst")
            .accessible_name("Burst now")
            .on_hover_text("Bursts the selected emitter now, as a game's call of burst would");
        actions.extend(
            [stop.clicked().then_some(Action::Cue(Cue::Stop)), burst.clicked().then_some(Action::Burst)]
                .into_iter()
                .flatten(),
        );
    });
}

fn scrubber(ui: &Ui, head: Rect, ruler: Ruler, preview: &mut Preview) {
    let rect = Rect::from_x_y_ranges(ruler.across, head.y_range());
    let response = ui
        .interact(rect, ui.scope_id().with("ruler"), Sense::CLICK | Sense::DRAG)
        .on_hover_cursor(CursorIcon::ResizeHorizontal);
    response.widget_info(|| WidgetInfo {
        value: Some(preview.time().as_seconds()),
        ..WidgetInfo::labeled(Role::Slider, true, "Playhead")
    });
    if let Some(pointer) = response.interact_pointer_pos() {
        let ticks = (ruler.seconds_in(ruler.across.clamp(pointer.x) - ruler.across.min) * 60.0).round();
        preview.is_playing = false;
        preview.seek(Time::TICK * ticks as u64, true);
    }

    let (painter, plot) = (ui.painter(), rect.with_min_y(rect.top() + 17.0));
    painter.rect_filled(plot, 3, theme::WELL);
    let wanted = ruler.seconds_in(56.0);
    let step = [0.02, 0.05, 0.1, 0.25, 0.5, 1.0, 2.0, 5.0, 10.0, 30.0]
        .into_iter()
        .find(|step| *step >= wanted)
        .unwrap_or(120.0);
    for seconds in (0..=(ruler.seconds / step + 1e-6) as u32).map(|mark| f64::from(mark) * step) {
        let x = ruler.x_of(Time::from(seconds));
        painter.vline(x, plot.y_range(), (1.0, theme::RAISED));
        let label = format!("{}s", crate::document::tidy(seconds));
        painter.text(pos2(x, rect.top() + 8.0), Align2::CENTER_CENTER, label, theme::small(), theme::FAINT);
    }
    let (counts, floor) = (&preview.census.counts, plot.bottom() - 1.0);
    let peak = counts.iter().copied().max().unwrap_or(0);
    let point = |(index, count): (usize, &usize)| {
        pos2(
            plot.left() + plot.width() * index as f32 / (counts.len() - 1).max(1) as f32,
            floor - (plot.height() - 5.0) * *count as f32 / peak.max(1) as f32,
        )
    };
    let line: Vec<_> = counts.iter().enumerate().map(point).collect();
    painter.add(area_under(&line, floor, theme::EMBER.gamma_multiply(0.16)));
    painter.line(line, (1.2, theme::EMBER));
    let (above, below) =
        plot.with_min_x(head.left() + 12.0).with_max_x(plot.left() - 4.0).split_top_bottom_at_fraction(0.5);
    widgets::paint_line(painter, above, "Live count", theme::small(), theme::SOFT);
    widgets::paint_line(painter, below, &format!("peak {}", thousands(peak)), theme::small(), theme::FAINT);
    ui.interact(below, ui.scope_id().with("peak"), Sense::hover())
        .widget_info(|| WidgetInfo::labeled(Role::Label, true, format!("peak {peak}")));
    for (time, cue) in &preview.script().cues {
        let icon = if *cue == Cue::Stop { Icon::Square } else { Icon::Zap };
        widgets::paint_icon(
            painter,
            Rect::from_center_size(pos2(ruler.x_of(*time), plot.center().y), vec2(14.0, 14.0)),
            icon,
            theme::SKY,
        );
    }
}

#[expect(clippy::too_many_arguments, reason = "a bar is drawn from the preview, and edits the work")]
fn bar(
    ui: &Ui,
    rect: Rect,
    ruler: Ruler,
    preview: &Preview,
    work: &mut Work,
    index: usize,
    selected: Option<LayerId>,
    actions: &mut Vec<Action>,
) {
    let (layer, title, painter) = (work.ids[index], work.title_of(index), ui.painter());
    let (is_selected, color) = (selected == Some(layer), widgets::badge_of(&work.effect.layers[index]).1);
    let (id, label) =
        (Id::unique((layer, "bar")), rect.with_min_x(rect.left() + 12.0).with_max_x(ruler.across.min - 4.0));
    if is_selected {
        painter.rect_filled(rect, 0, theme::RAISED);
    }
    // A newly selected layer's bar is brought into view.
    if ui.data_mut(|data| std::mem::replace(data.get_temp_mut_or(id, false), is_selected)) != is_selected && is_selected
    {
        ui.scroll_to_rect(rect.expand(BAR_HEIGHT / 2.0), None);
    }
    widgets::paint_line(painter, label, &title, theme::small(), if is_selected { theme::TEXT } else { theme::SOFT });
    let Some(span) = preview.timeline.span(index) else {
        let track = Rect::from_x_y_ranges(ruler.across, rect.y_range());
        widgets::paint_line(painter, track, "set off by another layer's particles", theme::small(), theme::FAINT);
        return;
    };
    let (start, rows) = (ruler.x_of(span.start).min(ruler.across.max - 6.0), rect.y_range().shrink(3.5));
    let ends =
        span.length.map(|length| [span.start + length, span.start + length + span.life].map(|end| ruler.x_of(end)));
    let [launching, whole] =
        ends.unwrap_or([ruler.across.max; 2]).map(|end| Rect::from_x_y_ranges(start..=end.max(start + 6.0), rows));
    let response =
        ui.interact(whole.expand2(vec2(2.0, 3.0)), id, Sense::CLICK | Sense::DRAG).on_hover_cursor(CursorIcon::Grab);
    response.widget_info(|| WidgetInfo::labeled(Role::Slider, true, format!("Delay of {title}")));
    let strength = if is_selected || response.hovered() { 0.8 } else { 0.3 };
    painter.rect_filled(whole, 3, color.gamma_multiply(strength * 0.3));
    painter.rect_filled(launching, 3, color.gamma_multiply(strength));

    let delay = &mut work.effect.layers[index].delay;
    if response.clicked() || response.drag_started() {
        actions.push(Action::Select(layer));
        ui.data_mut(|data| data.insert_temp(id, *delay));
    }
    if let Some((by, from)) = response.total_drag_delta().zip(ui.data(|data| data.get_temp::<f64>(id))) {
        *delay = (((from + ruler.seconds_in(by.x) * 1000.0) / 10.0).round() * 10.0).clamp(0.0, limits::LIFE_MS) + 0.0;
    }
    response.on_hover_text(format!("Starts after {delay} ms. Drag to delay it."));
}
