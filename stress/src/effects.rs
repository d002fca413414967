//! Effects with any settings. They are made from the settings' declarations, so a new setting is tried at once.

use std::fmt;

use arbitrary::{Arbitrary, Result, Unstructured};
use emberwake::{
    Burst, Color, Effect, EmitterSettings, Field, Kind, Layer, LayerSettings, ParticleEventKind, Setting, SubEmitter,
    Texture, TrailSettings, Value,
};

use crate::values::{Floats, Number};

/// The names of layers and of parameters.
pub const NAMES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone)]
pub struct AnyEffect(pub Effect);

impl fmt::Debug for AnyEffect {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.0.to_json().split_whitespace().collect::<String>())
    }
}

impl Arbitrary<'_> for AnyEffect {
    fn arbitrary(bytes: &mut Unstructured) -> Result<Self> {
        let parameters = vec![(NAMES[0].into(), 1.0.into()), (NAMES[1].into(), Color::WHITE.into())];
        let mut effect = Effect { parameters, ..Default::default() };
        for name in &NAMES[..bytes.int_in_range(1..=NAMES.len())?] {
            let settings = match bytes.int_in_range(0..=4)? {
                0..3 => LayerSettings::Emitter(emitter_settings(bytes)?),
                3 => LayerSettings::Trail(trail_settings(bytes)?),
                _ => LayerSettings::Trail3d(trail_settings(bytes)?),
            };
            effect.layers.push(Layer { name: Some((*name).into()), settings, ..Default::default() });
        }
        for _ in 0..bytes.int_in_range(0..=20)? {
            let (mut changed, layer) = (effect.clone(), bytes.choose_index(effect.layers.len())?);
            change(&mut changed.layers[layer], Layer::ALL, bytes)?;
            let Layer { name, image, shape_image, shader, .. } = &changed.layers[layer];
            let names_no_file = [image, shape_image, shader].into_iter().all(Option::is_none);
            if names_no_file && *name == effect.layers[layer].name && changed.lifespans().is_ok() {
                effect = changed;
            }
        }
        if let [first, .., last] = &mut effect.layers[..]
            && first.settings.emitter().is_some()
            && bytes.arbitrary()?
        {
            last.follows.clone_from(&first.name);
            let (layer, on) = (last.name.clone().unwrap_or_default(), *bytes.choose(ParticleEventKind::ALL)?);
            first.sub_emitters.extend(last.settings.emitter().map(|_| SubEmitter { layer, on, ..Default::default() }));
        }
        if bytes.ratio(1, 10)? {
            effect.parameters[0].1 = bytes.arbitrary::<Number>()?.0.into();
            effect.parameters[1].1 = bytes.arbitrary::<Floats<4>>()?.color().into();
        }
        thin(&mut effect);
        Ok(Self(effect))
    }
}

impl AnyEffect {
    pub fn shrunk(mut self, fails: impl Fn(&Self) -> bool) -> Self {
        for layer in (0..self.0.layers.len()).rev() {
            let mut try_with = |simplify: &dyn Fn(&mut Layer)| {
                let mut simpler = self.clone();
                simplify(&mut simpler.0.layers[layer]);
                if simpler.0 != self.0 && fails(&simpler) {
                    self = simpler;
                }
            };
            (0..Layer::ALL.len()).for_each(|key| try_with(&|layer| restore(layer, Layer::ALL, key)));
            for key in 0..EmitterSettings::ALL.len() {
                try_with(&|layer| match &mut layer.settings {
                    LayerSettings::Emitter(it) => restore(it, EmitterSettings::ALL, key),
                    LayerSettings::Trail(it) | LayerSettings::Trail3d(it) => restore(it, TrailSettings::ALL, key),
                });
            }
        }
        self
    }
}

fn restore<S: Default>(settings: &mut S, all: &[Setting<S>], key: usize) {
    all.get(key).into_iter().for_each(|setting| _ = setting.set(settings, &setting.get(&S::default())));
}

fn emitter_settings(bytes: &mut Unstructured) -> Result<EmitterSettings> {
    let image = picture(bytes)?;
    let mut settings =
        EmitterSettings { image, shape_image: Texture::built_in("ring"), total_particles: 9, ..Default::default() };
    for _ in 0..bytes.int_in_range(0..=40)? {
        change(&mut settings, EmitterSettings::ALL, bytes)?;
    }
    // What only code can give.
    if bytes.ratio(1, 30)? {
        settings.tint = bytes.arbitrary::<Floats<4>>()?.color();
        (settings.colors, settings.gradient) = (Some(vec![settings.tint]), Some(vec![settings.tint.into()]));
    }
    if bytes.ratio(1, 20)? {
        let mut burst = Burst::default();
        let EmitterSettings {
            max_life, min_life, duration, frequency, rate, loop_period, prewarm, frames_to_skip, ..
        } = &mut settings;
        let Burst { time, times, interval, .. } = &mut burst;
        let numbers = [
            max_life,
            min_life,
            duration,
            frequency,
            rate,
            loop_period,
            prewarm,
            frames_to_skip,
            time,
            times,
            interval,
        ];
        *numbers[bytes.choose_index(numbers.len())?] = bytes.arbitrary::<Number>()?.0;
        settings.bursts.push(burst);
        (settings.tint_over_life, settings.size_curve) =
            (bytes.ratio(1, 4)?.then(Vec::new), bytes.ratio(1, 4)?.then(Vec::new));
    }
    if settings.image.is_none() || bytes.ratio(3, 4)? {
        (settings.frame_width, settings.frame_height, settings.frames) =
            (settings.image.as_ref().map(|_| 2), None, None);
    }
    Ok(settings)
}

fn trail_settings(bytes: &mut Unstructured) -> Result<TrailSettings> {
    let mut settings = TrailSettings { texture: picture(bytes)?, ..Default::default() };
    for _ in 0..bytes.int_in_range(0..=16)? {
        change(&mut settings, TrailSettings::ALL, bytes)?;
    }
    if bytes.ratio(1, 30)? {
        settings.tint = bytes.arbitrary::<Floats<4>>()?.color();
        settings.color = settings.tint;
    }
    Ok(settings)
}

fn picture(bytes: &mut Unstructured) -> Result<Option<Texture>> {
    Ok(Texture::built_in(bytes.choose(&["", "dot", "drop"])?))
}

/// Offers one setting a value, which it may refuse.
fn change<S: Default>(settings: &mut S, all: &[Setting<S>], bytes: &mut Unstructured) -> Result<()> {
    let setting = bytes.choose(all)?;
    let field = setting.field();
    _ = setting.set(settings, &value(&field.kind, &field, bytes)?);
    Ok(())
}

fn value(kind: &Kind, field: &Field, bytes: &mut Unstructured) -> Result<Value> {
    let list = |kind: &Kind, count: usize, bytes: &mut Unstructured| {
        (0..count).map(|_| value(kind, field, bytes)).collect::<Result<_>>().map(Value::List)
    };
    let placed = |key: &str, kind: &Kind, bytes: &mut Unstructured| {
        let (bare, position) = (value(kind, field, bytes)?, *bytes.choose(&[0.0, 1e-9, 0.5, 1.0])?);
        let placed = Value::Object(vec![("pos".into(), position.into()), (key.into(), bare.clone())]);
        Ok(if bytes.arbitrary()? { placed } else { bare })
    };
    match kind {
        Kind::Flag => Ok(Value::Bool(bytes.arbitrary()?)),
        Kind::Number => Ok(number(field, bytes)?.into()),
        Kind::Count => Ok(number(field, bytes)?.ceil().into()),
        Kind::Text => Ok((*bytes.choose(&NAMES)?).into()),
        Kind::Color => Ok((*bytes.choose(&["#8f3a", "black", "transparent", "oklch(60% 0.4 20)"])?).into()),
        Kind::Choice(choices) => Ok(bytes.choose(choices)?.0.clone()),
        Kind::Axes(count) => list(&Kind::Number, *count, bytes),
        Kind::CurveKey => placed("value", &Kind::Number, bytes),
        Kind::Stop => placed("color", &Kind::Color, bytes),
        Kind::Parameters => Ok(Value::Object(Vec::new())),
        Kind::Object(fields) => {
            let mut entries = Vec::new();
            for field in fields {
                if bytes.ratio(2, 3)? {
                    entries.push((field.key.into(), value(&field.kind, field, bytes)?));
                }
            }
            Ok(Value::Object(entries))
        }
        Kind::Typed(types) => {
            let chosen = bytes.choose(types)?;
            let mut entries = value(&chosen.kind, chosen, bytes)?.as_object().cloned().unwrap_or_default();
            entries.push(("type".into(), chosen.key.into()));
            Ok(Value::Object(entries))
        }
        Kind::List(item) => list(item, bytes.int_in_range(1..=3)?, bytes),
        Kind::Optional(kind) => value(kind, field, bytes),
    }
}

/// Brought into the field's range, so that its ends are tried often. NaN stays, to be refused.
fn number(field: &Field, bytes: &mut Unstructured) -> Result<f64> {
    let number = bytes.arbitrary::<Number>()?.0 * if field.unit == "ms" { 100.0 } else { 1.0 };
    Ok(number.clamp(*field.range.start(), *field.range.end()))
}

/// Keeps the particles few. An effect may hold millions, and that it then takes seconds is no fault.
pub fn thin(effect: &mut Effect) {
    effect.layers.truncate(4);
    let most = if effect.layers.iter().any(|layer| !layer.sub_emitters.is_empty()) { 3 } else { 20 };
    for layer in &mut effect.layers {
        layer.sub_emitters.truncate(2);
        let LayerSettings::Emitter(settings) = &mut layer.settings else { continue };
        settings.total_particles = settings.total_particles.min(most);
        settings.bursts.truncate(2);
        for burst in &mut settings.bursts {
            (burst.count, burst.interval) = (burst.count.map(|count| count.min(most)), burst.interval.max(30.0));
        }
        // These two ignore the cap.
        if !settings.bursts.is_empty() || settings.loop_period > 0.0 {
            settings.max_life = settings.max_life.min(500.0);
        }
    }
}
