//! The panel of settings. Every control is built from the setting's own declaration.

mod control;
mod curve;
mod gradient;
mod groups;
mod keys;
mod lists;
mod names;
mod parameters;
mod scale;
mod search;
mod sheet;

use std::collections::HashSet;

pub use curve::area_under;
use eframe::egui::{Align2, Frame, Id, Key, Margin, RichText, ScrollArea, TextEdit, Ui, vec2};
use emberwake::{Field, Layer, Parameter, Value};
pub use groups::title_of;
use groups::{Group, Row, groups_of};
use search::{Likeness, likeness, squeezed};

use crate::{
    action::Action,
    document::{Document, LayerId, Work},
    theme,
    widgets::{self, Icon, Pictures},
};

const PARAMETERS: &str = "Effect parameters";

/// What a control may need beside its own value.
pub struct Surroundings<'a> {
    document: &'a Document,
    layer: Option<LayerId>,
    picture_size: Option<[u32; 2]>,
    pictures: &'a mut Pictures,
    actions: &'a mut Vec<Action>,
    /// The next control that can be typed in is to take the keyboard.
    wants_focus: bool,
}

impl Surroundings<'_> {
    fn take_focus(&mut self) -> bool {
        std::mem::take(&mut self.wants_focus)
    }

    fn note(&mut self, outcome: Result<(), impl ToString>) {
        self.actions.extend(outcome.err().map(|error| Action::Complain(error.to_string())));
    }
}

pub struct Inspector {
    query: String,
    shows_only_changed: bool,
    open: HashSet<&'static str>,
    pictures: Pictures,
}

impl Default for Inspector {
    fn default() -> Self {
        let open = ["Emission", "Colour", "Points", "Width"].into();
        Self { query: String::new(), shows_only_changed: false, open, pictures: Pictures::default() }
    }
}

impl Inspector {
    fn search_id() -> Id {
        Id::unique("search")
    }

    pub fn focus_search(&mut self, ui: &Ui) {
        self.query.clear();
        ui.memory_mut(|memory| memory.request_focus(Self::search_id()));
    }

    /// Shows one group alone.
    pub fn reveal(&mut self, group: &'static str) {
        (self.query, self.shows_only_changed, self.open) = (String::new(), false, [group].into());
    }

    pub fn show(
        &mut self,
        ui: &mut Ui,
        document: &Document,
        work: &mut Work,
        selected: Option<LayerId>,
        actions: &mut Vec<Action>,
    ) {
        let Some(index) = selected.and_then(|id| work.index_of(id)) else {
            ui.centered_and_justified(|ui| ui.weak("Add a layer to see its settings."));
            return;
        };
        let is_entered =
            Frame::new().inner_margin(Margin::symmetric(12, 9)).show(ui, |ui| self.header(ui, work, index)).inner;
        let (layer, parameters) = (&mut work.effect.layers[index], &mut work.effect.parameters);
        let query = squeezed(&self.query);
        let picture_size = layer.image.as_deref().and_then(|name| document.assets.picture(name)).map(|it| it.size());
        let mut around = Surroundings {
            document,
            layer: selected,
            picture_size,
            pictures: &mut self.pictures,
            actions,
            wants_focus: false,
        };
        let groups = groups_of(layer);
        let rank = |row: &Row, group: &Group| likeness(&row.field, group.title, &query);
        let ranks = || groups.iter().flat_map(|group| group.rows.iter().map(|row| (rank(row, group), row.field.key)));
        // Help texts are searched only when no name matches.
        let (best, best_key) = ranks().min_by_key(|(rank, _)| *rank).unwrap_or_default();
        let is_filtered = !query.is_empty() || self.shows_only_changed;

        ScrollArea::vertical().id_salt(is_filtered).auto_shrink(false).show(ui, |ui| {
            ui.spacing_mut().item_spacing.y = 0.0;
            let mut is_empty = true;
            for group in groups {
                let changed: Vec<_> = group
                    .rows
                    .iter()
                    .filter(|row| row.field.key != "name" && row.get(layer) != row.field.default)
                    .collect();
                let is_shown = |row: &&Row| {
                    let is_changed = || changed.iter().any(|it| it.field.key == row.field.key);
                    // One that is dragged through its default must not vanish from under the pointer.
                    let may_hide = self.shows_only_changed && !is_changed() && !was_shown(ui, row);
                    rank(row, group) <= best.clamp(Likeness::Name, Likeness::Help) && !may_hide
                };
                let rows: Vec<_> = group.rows.iter().filter(is_shown).collect();
                if rows.is_empty() {
                    continue;
                }
                is_empty = false;
                if fold(ui, group.title, group.icon, changed.len(), is_filtered, &mut self.open) {
                    changed.iter().for_each(|row| around.note(row.set(layer, &row.field.default)));
                }
                if !is_filtered && !self.open.contains(group.title) {
                    continue;
                }
                body(ui, (selected, group.title), |ui| {
                    for row in rows {
                        around.wants_focus = is_entered && row.field.key == best_key;
                        show_row(ui, row, layer, &mut around);
                    }
                });
            }
            if squeezed(PARAMETERS).contains(&query) && !(self.shows_only_changed && parameters.is_empty()) {
                if fold(ui, PARAMETERS, Icon::SlidersHorizontal, parameters.len(), is_filtered, &mut self.open) {
                    parameters.clear();
                }
                if is_filtered || self.open.contains(PARAMETERS) {
                    body(ui, (None, PARAMETERS), |ui| effect_parameters(ui, parameters, &mut around));
                }
            } else if is_empty {
                ui.vertical_centered(|ui| ui.weak("No setting matches."));
            }
        });
    }

    /// Returns whether Enter was pressed in the search box.
    fn header(&mut self, ui: &mut Ui, work: &Work, index: usize) -> bool {
        let ((icon, color), rect) =
            (widgets::badge_of(&work.effect.layers[index]), ui.allocate_space(vec2(ui.available_width(), 22.0)).1);
        let (badge, title) = rect.split_left_right_at_x(rect.left() + 18.0);
        widgets::paint_icon(ui.painter(), badge, icon, color);
        widgets::paint_line(
            ui.painter(),
            title.shrink2(vec2(6.0, 0.0)),
            &work.title_of(index),
            theme::bold(14.0),
            theme::TEXT,
        );
        let row = ui.horizontal(|ui| {
            let search = TextEdit::singleline(&mut self.query).id(Self::search_id()).hint_text("Search settings");
            let search = search.prefix(widgets::glyph(Icon::Search).color(theme::FAINT)).align(Align2::LEFT_CENTER);
            let search = ui.add_sized([ui.available_width() - 64.0, 24.0], search.margin(Margin::symmetric(6, 2)));
            let has_left = search.accessible_name("Search settings").lost_focus();
            if has_left && ui.input(|input| input.key_pressed(Key::Escape)) {
                self.query.clear();
            }
            self.shows_only_changed ^= widgets::icon_toggle(
                ui,
                Icon::ListFilter,
                "Only what differs from the default",
                self.shows_only_changed,
            )
            .clicked();
            if widgets::icon_button(ui, Icon::ChevronsDownUp, "Fold all groups").clicked() {
                self.reveal("");
            }
            has_left && ui.input(|input| input.key_pressed(Key::Enter)) && !self.query.is_empty()
        });
        row.inner
    }
}

fn show_row(ui: &mut Ui, row: &Row, layer: &mut Layer, around: &mut Surroundings) {
    let before = row.get(layer);
    let mut value = before.clone();
    control::row(ui, &row.field, &mut value, around);
    let pass = ui.ctx().cumulative_pass_nr();
    ui.data_mut(|data| data.insert_temp(Id::unique(("row", row.field.key)), pass));
    if value != before {
        around.note(row.set(layer, &value));
    }
    if row.field.key == "image" {
        sheet::show(ui, layer, around);
    }
}

fn was_shown(ui: &Ui, row: &Row) -> bool {
    let last = ui.data(|data| data.get_temp::<u64>(Id::unique(("row", row.field.key))));
    ui.input(|input| input.pointer.any_down()) && last.is_some_and(|last| last + 1 >= ui.ctx().cumulative_pass_nr())
}

/// A shader's parameters have the same type as an effect's, so that declaration serves for both.
fn effect_parameters(ui: &mut Ui, parameters: &mut Vec<(String, Parameter)>, around: &mut Surroundings) {
    let Some(setting) = Layer::ALL.iter().find(|setting| setting.key == "shaderParameters") else { return };
    let help =
        "Numbers and colours that a game may set while the effect plays. A layer's controls say what each multiplies.";
    let mut holder = Layer { shader_parameters: parameters.clone(), ..Default::default() };
    let mut value: Value = setting.get(&holder);
    control::row(ui, &Field { key: "parameters", help, ..setting.field() }, &mut value, around);
    around.note(setting.set(&mut holder, &value).map_err(|error| error.to_string().replace("shaderP", "p")));
    *parameters = holder.shader_parameters;
}

fn body(ui: &mut Ui, salt: (Option<LayerId>, &str), contents: impl FnOnce(&mut Ui)) {
    let frame = Frame::new().inner_margin(Margin { left: 12, right: 8, top: 2, bottom: 10 });
    ui.push_id(salt, |ui| {
        ui.spacing_mut().item_spacing.y = 3.0;
        frame.show(ui, contents)
    });
}

/// A group's header. Returns whether the group is to be reset.
fn fold(
    ui: &mut Ui,
    title: &'static str,
    icon: Icon,
    changed: usize,
    is_forced: bool,
    open: &mut HashSet<&'static str>,
) -> bool {
    let (id, rect) = (ui.scope_id().with(title), ui.allocate_space(vec2(ui.available_width(), 30.0)).1);
    let response = widgets::clickable(ui, rect, id, &format!("{title} group"));
    if response.clicked() && !is_forced && !open.remove(title) {
        open.insert(title);
    }
    let (painter, is_open) = (ui.painter(), is_forced || open.contains(title));
    if response.hovered() {
        painter.rect_filled(rect, 0, theme::RAISED);
    }
    painter.hline(rect.x_range(), rect.top(), (1.0, theme::LINE));
    let column = |from: f32, width: f32| rect.with_min_x(from).with_max_x(from + width);
    let arrow = if is_open { Icon::ChevronDown } else { Icon::ChevronRight };
    widgets::paint_icon(painter, column(rect.left() + 6.0, 16.0), arrow, theme::FAINT);
    widgets::paint_icon(
        painter,
        column(rect.left() + 25.0, 16.0),
        icon,
        if changed > 0 { theme::EMBER } else { theme::FAINT },
    );
    widgets::paint_line(painter, column(rect.left() + 48.0, 200.0), title, theme::bold(12.5), theme::TEXT);
    if changed == 0 {
        return false;
    }
    let end = column(rect.right() - 26.0, 18.0).shrink2(vec2(0.0, 4.0));
    painter.text(end.left_center() - vec2(5.0, 0.0), Align2::RIGHT_CENTER, changed, theme::small(), theme::EMBER);
    let reset = widgets::icon_at(ui, end, id.with("reset"), Icon::Undo2, &format!("Reset {title} group"), false);
    reset.on_hover_text(RichText::new("Back to the defaults")).clicked()
}
