//! What curves and gradients share: values at places from 0 to 1, one of which is selected.

use eframe::egui::{Id, Ui};
use emberwake::Value;

use super::{Surroundings, control};
use crate::{
    theme,
    widgets::{self, Icon, Scale},
};

#[derive(Clone, PartialEq)]
pub struct Keys {
    /// In order of place.
    pub list: Vec<(f64, Value)>,
    /// The key under which a placed one keeps its value. Without it, all are evenly spaced.
    value_key: Option<&'static str>,
    pub selected: usize,
}

impl Keys {
    pub fn read(ui: &Ui, id: Id, items: &[Value], value_key: Option<&'static str>) -> Self {
        let key = |(index, item): (usize, &Value)| {
            let entry = |name| item.as_object()?.iter().find(|(key, _)| Some(key.as_str()) == name).map(|(_, it)| it);
            let place = entry(Some("pos")).and_then(Value::as_number).unwrap_or(even_place(index, items.len()));
            (place, entry(value_key).unwrap_or(item).clone())
        };
        let mut list: Vec<_> = items.iter().enumerate().map(key).collect();
        list.sort_by(|a, b| a.0.total_cmp(&b.0));
        let selected = ui.data(|data| data.get_temp(id)).unwrap_or(0_usize).min(list.len().saturating_sub(1));
        Self { list, value_key, selected }
    }

    /// Writes them back if they differ from `before`, in the short form if that loses nothing.
    pub fn write(&self, ui: &Ui, id: Id, before: &Self, items: &mut Vec<Value>) {
        ui.data_mut(|data| data.insert_temp(id, self.selected));
        if self.list == before.list {
            return;
        }
        let is_even = |(index, key): (usize, &(f64, Value))| (key.0 - even_place(index, self.list.len())).abs() < 1e-9;
        let value_key = self.value_key.filter(|_| !self.list.iter().enumerate().all(is_even));
        let item = |(place, value): &(f64, Value)| match value_key {
            Some(key) => {
                Value::Object(vec![("pos".into(), crate::document::tidy(*place).into()), (key.into(), value.clone())])
            }
            None => value.clone(),
        };
        *items = self.list.iter().map(item).collect();
    }

    pub fn can_be_placed(&self) -> bool {
        self.value_key.is_some()
    }

    /// The two values between which a place lies, and how far it is from the first.
    pub fn around(&self, place: f64) -> Option<(&Value, &Value, f64)> {
        let next = self.list.partition_point(|(at, _)| *at <= place);
        let (from, to) = (self.list.get(next.saturating_sub(1))?, self.list.get(next).or(self.list.last())?);
        Some((&from.1, &to.1, if to.0 > from.0 { (place - from.0) / (to.0 - from.0) } else { 0.0 }))
    }

    pub fn insert(&mut self, place: f64, value: Value) {
        let place = (place.clamp(0.0, 1.0) * 100.0).round() / 100.0;
        self.selected = self.list.partition_point(|(at, _)| *at <= place);
        self.list.insert(self.selected, (place, value));
    }

    /// Moves a key as far as its neighbours.
    pub fn place(&mut self, index: usize, place: f64) {
        if self.can_be_placed() {
            let least = index.checked_sub(1).map_or(0.0, |before| self.list[before].0);
            let most = self.list.get(index + 1).map_or(1.0, |(at, _)| *at);
            self.list[index].0 = ((place * 100.0).round() / 100.0).max(least).min(most);
        }
    }

    pub fn remove(&mut self, index: usize) {
        if self.list.len() > 1 {
            self.list.remove(index);
            self.selected = self.selected.min(self.list.len() - 1);
        }
    }

    /// The row in which the selected key can be typed.
    pub fn detail(
        &mut self,
        ui: &mut Ui,
        name: &str,
        around: &mut Surroundings,
        value_control: impl FnOnce(&mut Ui, &mut Value, &mut Surroundings),
    ) {
        let Some(&(mut place, _)) = self.list.get(self.selected) else { return };
        let (label, mut line, end) = control::split_row(ui);
        let label = label.with_min_x(label.left() + 10.0).with_max_x(label.right() - 4.0);
        if self.can_be_placed() {
            let mut label_ui = ui.new_child(eframe::egui::UiBuilder::new().max_rect(label));
            let (scale, before) = (Scale { factor: 100.0, span: [0.0, 100.0], ..Scale::linear(0.0..=1.0, "%") }, place);
            around.note(widgets::slider(
                &mut label_ui,
                &format!("{name} place"),
                &mut place,
                &scale,
                label.width(),
                false,
            ));
            if place != before {
                self.place(self.selected, place);
            }
        } else {
            let text = format!("{} of {}", self.selected + 1, self.list.len());
            widgets::paint_line(ui.painter(), label, &text, theme::body(), theme::FAINT);
        }
        value_control(&mut line, &mut self.list[self.selected].1, around);
        let remove =
            widgets::icon_at(ui, end, ui.scope_id().with("remove"), Icon::X, &format!("Remove key of {name}"), false);
        if remove.on_hover_text("Remove this key").clicked() {
            self.remove(self.selected);
        }
    }
}

fn even_place(index: usize, count: usize) -> f64 {
    index as f64 / count.saturating_sub(1).max(1) as f64
}
