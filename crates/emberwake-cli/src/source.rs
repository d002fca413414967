//! From the EFFECT on the command line to an effect that is known to play.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use emberwake::{Effect, Loaded, Parameter, Player, Texture};
use emberwake_bake::Route;

use crate::{
    args::{Overrides, PlayArgs},
    warn,
};

pub struct Opened {
    pub effect: Effect,
    /// How many were printed.
    pub warnings: usize,
}

/// Opens a file or, if there is none of that name, a preset.
pub fn open(name: &Path, overrides: &Overrides) -> Result<Opened> {
    let is_file = name.exists() && !name.is_dir();
    let Loaded { mut effect, mut warnings } = if is_file { emberwake_files::read_effect(name)? } else { preset(name)? };
    if let Some(image) = &overrides.image {
        let picture = picture(image, name)?;
        for layer in &mut effect.layers {
            layer.image = None;
            layer.settings.set_picture(Some(picture.clone()));
        }
    }
    if is_file {
        emberwake_files::load_pictures(&mut effect, name)?;
        emberwake_files::load_shaders(&mut effect, name)?;
    }
    for layer in &mut effect.layers {
        layer.mode = overrides.emit.unwrap_or(layer.mode);
    }

    let playable = set_parameters(&mut effect, overrides).with_context(|| name.display().to_string());
    if playable.is_ok() {
        warnings.extend(effect.advice());
    }
    // A misspelled key often explains the error, so the warnings come either way.
    warnings.iter().for_each(|warning| warn(format_args!("{}: {warning}", name.display())));
    playable.map(|()| Opened { effect, warnings: warnings.len() })
}

/// By way of a player, which refuses an effect that cannot play and a parameter that it lacks.
fn set_parameters(effect: &mut Effect, overrides: &Overrides) -> Result<()> {
    let mut player = Player::new(effect)?;
    for (name, value) in &overrides.parameters {
        Parameter::read(name, value).and_then(|value| player.set_parameter(name, value)).context("--set")?;
    }
    effect.parameters = player.parameters().map(|(name, value)| (name.into(), value)).collect();
    Ok(())
}

/// Where the effect's pictures are looked for, with or without their extensions. A preset looks for none of its own.
pub fn pictures_sought(play: &PlayArgs, effect: &Effect) -> Vec<PathBuf> {
    let beside = |name: &String| play.effect.with_file_name(name.replace('\\', "/"));
    let own = effect.layers.iter().filter(|_| play.effect.is_file());
    let own = own.flat_map(|layer| layer.image.iter().chain(&layer.shape_image)).map(beside);
    own.chain(play.overrides.image.iter().flat_map(|name| [beside(name), name.into()])).collect()
}

/// Whether `file` is one of the pictures that the effect is made from.
pub fn uses_picture(play: &PlayArgs, effect: &Effect, file: &Path) -> bool {
    pictures_sought(play, effect).iter().filter_map(emberwake_files::find_picture).any(|used| is_same(&used, file))
}

pub fn is_same(a: &Path, b: &Path) -> bool {
    a.canonicalize().is_ok_and(|a| b.canonicalize().is_ok_and(|b| a == b))
}

/// Reads the file of `--path`, if there is one.
pub fn route(file: Option<&Path>) -> Result<Option<Route>> {
    let read = |file: &Path| {
        Route::from_value(&emberwake_files::read_json5(file)?).with_context(|| file.display().to_string())
    };
    file.map(read).transpose()
}

fn preset(name: &Path) -> Result<Loaded> {
    let effect = name.to_str().and_then(Effect::preset).ok_or_else(|| {
        let presets: Vec<_> = Effect::presets().map(|(name, _)| name).collect();
        let what = if name.is_dir() { "is a folder, not an effect file" } else { "no such file" };
        anyhow!("{}: {what}, and no such preset; the presets are {}", name.display(), presets.join(", "))
    })?;
    Ok(Loaded { effect, warnings: Vec::new() })
}

/// The user typed this name, so unlike one in a file it may lead anywhere.
fn picture(name: &str, effect: &Path) -> Result<Texture> {
    match emberwake_files::find_picture(effect.with_file_name(name)).or_else(|| emberwake_files::find_picture(name)) {
        Some(file) => Ok(emberwake_files::read_picture(file)?),
        None => Texture::built_in(name).ok_or_else(|| {
            let built_in: Vec<_> = Texture::built_in_names().collect();
            anyhow!("--image is {name:?}, but must be a picture file or one of {}", built_in.join(", "))
        }),
    }
}
