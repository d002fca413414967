//! Text that takes effect when it is finished, so that half a name or number is never an edit.

use eframe::egui::{
    Align2, Id, Key, Margin, Rect, Role, Sense, TextEdit, Ui, WidgetInfo,
    text::{CCursor, CCursorRange},
    text_edit::TextEditState,
    vec2,
};

use super::paint_line;
use crate::theme::{self, ROUNDING, ROW};

#[derive(Clone)]
struct Typing {
    text: String,
    original: String,
    has_focus: bool,
    /// The last pass in which it was shown.
    pass: u64,
}

/// Has the control `id` become a text box, with all of `text` selected.
pub fn begin_typing(ui: &Ui, id: Id, text: String) {
    let typing = Typing { original: text.clone(), text, has_focus: false, pass: ui.ctx().cumulative_pass_nr() };
    ui.data_mut(|data| data.insert_temp(id, typing));
    ui.ctx().request_repaint();
}

/// If the control `id` is a text box now, shows that over `rect`. The inner value is the finished text, if it has changed.
pub fn typing(ui: &mut Ui, id: Id, rect: Rect, name: &str) -> Option<Option<String>> {
    let (pass, box_id) = (ui.ctx().cumulative_pass_nr(), id.with("typing"));
    let mut typing = ui.data(|data| data.get_temp::<Typing>(id)).filter(|typing| typing.pass + 2 >= pass)?;
    if !std::mem::replace(&mut typing.has_focus, true) {
        let mut state = TextEditState::default();
        state
            .cursor
            .set_char_range(Some(CCursorRange::two(CCursor::new(0), CCursor::new(typing.text.chars().count()))));
        state.store(ui.ctx(), box_id);
        ui.memory_mut(|memory| memory.request_focus(box_id));
    }
    let edit =
        TextEdit::singleline(&mut typing.text).id(box_id).align(Align2::LEFT_CENTER).margin(Margin::symmetric(6, 0));
    ui.place(rect, edit.desired_width(rect.width()).min_size(rect.size())).accessible_name(name);
    if ui.memory(|memory| memory.has_focus(box_id)) {
        ui.data_mut(|data| data.insert_temp(id, Typing { pass, ..typing }));
        return Some(None);
    }
    ui.data_mut(|data| data.remove::<Typing>(id));
    ui.ctx().request_repaint();
    let is_cancelled = ui.input(|input| input.key_pressed(Key::Escape));
    Some((!is_cancelled && typing.text != typing.original).then_some(typing.text))
}

/// A line of text as wide as there is room for. Returns what was typed in its place.
pub fn text_field(ui: &mut Ui, name: &str, text: &str, hint: &str, takes_focus: bool) -> Option<String> {
    let (id, rect) = (ui.scope_id().with(name), ui.allocate_space(vec2(ui.available_width(), ROW)).1);
    if let Some(typed) = typing(ui, id, rect, name) {
        return typed;
    }
    let response = ui.interact(rect, id, Sense::click());
    response.widget_info(|| WidgetInfo {
        current_text_value: Some(text.into()),
        ..WidgetInfo::labeled(Role::TextInput, ui.is_enabled(), name)
    });
    ui.painter().rect_filled(rect, ROUNDING, if response.hovered() { theme::HOVER } else { theme::FIELD });
    let (shown, color) = if text.is_empty() { (hint, theme::FAINT) } else { (text, theme::TEXT) };
    paint_line(ui.painter(), rect.shrink2(vec2(7.0, 0.0)), shown, theme::body(), color);
    if response.clicked() || response.gained_focus() || takes_focus {
        begin_typing(ui, id, text.into());
    }
    None
}
