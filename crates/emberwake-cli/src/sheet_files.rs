//! A sheet's two files. The user names one, so the other could be anything of theirs: most likely the effect itself.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use emberwake::Effect;
use emberwake_files::Draft;

use crate::{
    args::{Format, RenderArgs},
    source::{is_same, pictures_sought, uses_picture},
    warn,
};

pub struct Files {
    pub picture: Draft,
    pub atlas: Draft,
    /// The picture's name, as the atlas gives it.
    pub image: String,
}

impl Files {
    /// Refuses to replace what the effect is made from, or a file that was not named and is not an earlier bake's.
    pub fn begin(RenderArgs { output, play, .. }: &RenderArgs, effect: &Effect) -> Result<Self> {
        let (picture, atlas) = match output.format {
            Format::Atlas => (output.path.with_extension("png"), output.path.clone()),
            _ => (output.path.clone(), output.path.with_extension("json")),
        };
        let refusal = |part: &str, path: &Path, what: &str| {
            let example = output.path.with_file_name(format!("{}-sheet.png", stem(&output.path)));
            let (path, example) = (path.display(), example.display());
            format!("the {part} would replace {path}, {what}; choose another name, such as -o {example}")
        };
        let is_rebake = emberwake_bake::is_atlas(&atlas);
        ensure!(!is_same(&atlas, &play.effect), refusal("atlas", &atlas, "the effect itself"));
        ensure!(is_rebake || !atlas.exists(), refusal("atlas", &atlas, "which is not an atlas of emberwake's"));
        ensure!(!uses_picture(play, effect, &picture), refusal("sheet", &picture, "a picture that the effect uses"));
        ensure!(
            is_rebake || output.format == Format::Png || !picture.exists(),
            refusal("sheet", &picture, "which is not a sheet of emberwake's")
        );

        let is_found_next_time = |sought: &PathBuf| {
            sought.file_name() == picture.file_stem() && is_same(&folder_of(sought), &folder_of(&picture))
        };
        if pictures_sought(play, effect).iter().any(is_found_next_time) {
            let (picture, name) = (picture.display(), stem(&picture));
            warn(format_args!("the effect will take {picture} for its picture {name:?}, unless the sheet is moved"));
        }
        let image = picture.file_name().and_then(|name| name.to_str()).context("the sheet's name is not text")?;
        Ok(Self { picture: Draft::of(&picture)?, atlas: Draft::of(&atlas)?, image: image.into() })
    }

    /// Call it once both are whole.
    pub fn publish(self) -> Result<()> {
        Ok(Draft::publish_together([self.picture, self.atlas])?)
    }
}

fn folder_of(file: &Path) -> PathBuf {
    file.with_file_name(".")
}

fn stem(file: &Path) -> String {
    file.file_stem().unwrap_or_default().display().to_string()
}
