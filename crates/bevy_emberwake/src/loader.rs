//! Loading effect files, with the pictures and shaders that they name.

use std::{collections::HashMap, convert::Infallible};

use bevy::{
    asset::{
        AssetLoader, AssetPath, AsyncReadExt, LoadContext, ReadAssetBytesError,
        io::{AssetReaderError, Reader},
    },
    prelude::*,
};
use emberwake::{Effect, Loaded, limits};
use emberwake_files::{PICTURE_EXTENSIONS, SHADER_EXTENSIONS, decode_picture, path_within_folder};

use crate::EffectAsset;

#[derive(TypePath)]
pub(crate) struct EffectLoader;

/// Bevy's own message names the effect's file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum LoadError {
    #[error(transparent)]
    Io(#[from] std::io::Error),
    #[error(transparent)]
    Contents(#[from] emberwake::Error),
    #[error(transparent)]
    Name(#[from] emberwake_files::Cause),
    #[error("{key} {name:?}: {cause}")]
    NamedFile { key: &'static str, name: String, cause: String },
}

impl LoadError {
    fn in_file(key: &'static str, name: &str, cause: impl ToString) -> Self {
        Self::NamedFile { key, name: name.into(), cause: cause.to_string() }
    }
}

impl AssetLoader for EffectLoader {
    type Asset = EffectAsset;
    type Settings = ();
    type Error = LoadError;

    async fn load(
        &self,
        reader: &mut dyn Reader,
        (): &(),
        context: &mut LoadContext<'_>,
    ) -> Result<EffectAsset, LoadError> {
        let mut contents = Vec::new();
        reader.take(limits::FILE_BYTES as u64 + 1).read_to_end(&mut contents).await?;
        let Loaded { mut effect, warnings } = Effect::from_json5(contents)?;
        load_pictures(&mut effect, context).await?;
        load_shaders(&mut effect, context).await?;
        let asset = EffectAsset::new(effect)?;
        for warning in warnings {
            warn!("{}: {warning}", context.path());
        }
        Ok(asset)
    }

    fn extensions(&self) -> &[&str] {
        &["fx.json"]
    }
}

async fn load_pictures(effect: &mut Effect, context: &mut LoadContext<'_>) -> Result<(), LoadError> {
    let mut pictures = HashMap::new();
    let names: Vec<_> = effect.layers.iter().flat_map(|layer| [&layer.image, &layer.shape_image]).flatten().collect();
    for name in names {
        if !pictures.contains_key(name) {
            let contents = read_beside(context, "image", name, PICTURE_EXTENSIONS).await?;
            let picture = contents.map(|contents| decode_picture(&contents)).transpose();
            pictures.insert(name.clone(), picture.map_err(|cause| LoadError::in_file("image", name, cause))?);
        }
    }
    let Ok(()) = effect.load_pictures(|name| Ok::<_, Infallible>(pictures.remove(name).flatten()));
    Ok(())
}

async fn load_shaders(effect: &mut Effect, context: &mut LoadContext<'_>) -> Result<(), LoadError> {
    for layer in &mut effect.layers {
        let Some(name) = layer.shader.clone() else { continue };
        if let Some(source) = read_beside(context, "shader", &name, SHADER_EXTENSIONS).await? {
            layer.load_shader(source).map_err(|cause| LoadError::in_file("shader", &name, cause))?;
        }
    }
    Ok(())
}

/// The contents of the file that the effect means by `name`, if there is one. A change to it reloads the effect.
async fn read_beside(
    context: &mut LoadContext<'_>,
    key: &'static str,
    name: &str,
    extensions: &[&str],
) -> Result<Option<Vec<u8>>, LoadError> {
    let Some(relative) = path_within_folder(key, name)? else { return Ok(None) };
    let (file, source) = (context.path().path().with_file_name(relative), context.path().source().clone_owned());
    for extension in [""].iter().chain(extensions) {
        let path = AssetPath::from_path_buf(file.with_added_extension(extension)).with_source(source.clone());
        match context.read_asset_bytes(path).await {
            Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {}
            Err(ReadAssetBytesError::Io { source, .. }) if source.kind() == std::io::ErrorKind::IsADirectory => {}
            // A development server may answer with the game's own page for a file that it lacks.
            Ok(contents) if contents.trim_ascii_start().starts_with(b"<") => {}
            read => return read.map(Some).map_err(|cause| LoadError::in_file(key, name, cause)),
        }
    }
    Ok(None)
}
