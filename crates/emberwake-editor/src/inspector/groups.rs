//! Which group each setting is shown in, and under what name.

use std::sync::LazyLock;

use emberwake::{EmitterSettings, Error, Field, Kind, Layer, LayerSettings, Setting, TrailSettings, Value};

use crate::widgets::Icon;

/// A group's title and icon, the layer's own keys in it, and the first key of each run of settings in it. A run lasts
/// until the next begins, so a newly declared setting shows beside its neighbours.
type Outline = (&'static str, Icon, &'static [&'static str], &'static [&'static str]);

const PLACE: Outline = ("Layer", Icon::Move, &["name", "delay", "offset", "rotation", "scale"], &[]);

const EMITTER: &[Outline] = &[
    PLACE,
    ("Emission", Icon::Zap, &["mode"], &["totalParticles"]),
    ("Shape", Icon::Shapes, &["shapeImage"], &["width"]),
    ("Launch", Icon::Rocket, &[], &["direction"]),
    ("Life and size", Icon::Hourglass, &[], &["minLife"]),
    ("Colour", Icon::Palette, &[], &["tint"]),
    ("Picture", Icon::Image, &["image"], &["textureSize"]),
    ("Curves", Icon::ChartSpline, &[], &["opacityCurve"]),
    ("Rotation", Icon::RotateCw, &[], &["minRotation"]),
    ("Forces", Icon::Wind, &[], &["wind"]),
    ("Collision", Icon::BrickWall, &[], &["colliders"]),
    ("Sub-emitters", Icon::GitFork, &["subEmitters"], &[]),
    ("Blending", Icon::Blend, &["shader", "shaderParameters"], &["blendMode"]),
    ("Post effects", Icon::WandSparkles, &[], &["postEffects"]),
    ("In the game", Icon::Gamepad2, &["controls"], &["referenceSpace", "reportEvents"]),
];

const TRAIL: &[Outline] = &[
    PLACE,
    ("Points", Icon::Waypoints, &["follows"], &["length"]),
    ("Width", Icon::ChartSpline, &[], &["width"]),
    ("Colour", Icon::Palette, &[], &["color"]),
    ("Picture", Icon::Image, &["image"], &["textureLength"]),
    ("Blending", Icon::Blend, &["shader", "shaderParameters"], &["blendMode", "emission"]),
    ("Post effects", Icon::WandSparkles, &[], &["postEffects"]),
    ("In 3D", Icon::Box, &[], &["billboard"]),
    ("In the game", Icon::Gamepad2, &["controls"], &["autoDestroyOnComplete"]),
];

pub struct Group {
    pub title: &'static str,
    pub icon: Icon,
    pub rows: Vec<Row>,
}

/// A setting of a layer, or of its emitter or trail.
pub struct Row {
    pub field: Field,
    is_of_layer: bool,
    index: usize,
}

impl Row {
    pub fn get(&self, layer: &Layer) -> Value {
        match &layer.settings {
            _ if self.is_of_layer => Layer::ALL[self.index].get(layer),
            LayerSettings::Emitter(settings) => EmitterSettings::ALL[self.index].get(settings),
            LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => {
                TrailSettings::ALL[self.index].get(settings)
            }
        }
    }

    pub fn set(&self, layer: &mut Layer, value: &Value) -> Result<(), Error> {
        match &mut layer.settings {
            _ if self.is_of_layer => Layer::ALL[self.index].set(layer, value),
            LayerSettings::Emitter(settings) => EmitterSettings::ALL[self.index].set(settings, value),
            LayerSettings::Trail(settings) | LayerSettings::Trail3d(settings) => {
                TrailSettings::ALL[self.index].set(settings, value)
            }
        }
    }
}

pub fn groups_of(layer: &Layer) -> &'static [Group] {
    static GROUPS: LazyLock<[Vec<Group>; 2]> =
        LazyLock::new(|| [grouped(EMITTER, EmitterSettings::ALL), grouped(TRAIL, TrailSettings::ALL)]);
    &GROUPS[usize::from(layer.settings.trail().is_some())]
}

fn grouped<S: Default>(outlines: &[Outline], all: &[Setting<S>]) -> Vec<Group> {
    let group = |&(title, icon, keys, _): &Outline| {
        let own = Layer::ALL.iter().enumerate().filter(|(_, setting)| keys.contains(&setting.key));
        let rows = own.map(|(index, setting)| Row { field: setting.field(), is_of_layer: true, index }).collect();
        Group { title, icon, rows }
    };
    let (mut groups, mut current): (Vec<_>, _) = (outlines.iter().map(group).collect(), 0);
    for (index, setting) in all.iter().enumerate() {
        current = outlines.iter().position(|(.., starts)| starts.contains(&setting.key)).unwrap_or(current);
        groups[current].rows.push(Row { field: setting.field(), is_of_layer: false, index });
    }
    // What a group's other settings depend on comes first.
    let rank = |row: &Row| match row.field.kind {
        _ if row.field.key == "shape" => 0,
        Kind::Choice(_) if row.is_of_layer => 0,
        _ if row.is_of_layer && !["shader", "shaderParameters", "controls", "shapeImage"].contains(&row.field.key) => 0,
        _ => 1 + u8::from(row.is_of_layer),
    };
    groups.iter_mut().for_each(|group| group.rows.sort_by_key(rank));
    groups
}

/// `minStartScale` as "Min start scale".
pub fn title_of(key: &str) -> String {
    let mut title = String::new();
    for letter in key.replace("framew", "frameW").replace("frameh", "frameH").replace('-', " ").chars() {
        match letter {
            _ if title.is_empty() => title.extend(letter.to_uppercase()),
            'A'..='Z' => title.extend([' ', letter.to_ascii_lowercase()]),
            _ => title.push(letter),
        }
    }
    title.replace(" 3d", " 3D")
}
