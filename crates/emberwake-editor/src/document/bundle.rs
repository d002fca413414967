//! An effect with its pictures and shaders, as one piece of text: for the clipboard, for recovery and for links.

use std::path::PathBuf;

use base64::{Engine, engine::general_purpose::URL_SAFE_NO_PAD as BASE64};
use emberwake::{Effect, Loaded};
use serde_json::{Value as Json, json};

use super::{Asset, Assets, Sort};

const FORMAT: &str = "emberwake-bundle";

#[derive(Debug)]
pub struct Bundle {
    pub loaded: Loaded,
    pub files: Vec<(Sort, String, Asset)>,
    /// What a recovery knows beside that.
    pub origin: Origin,
}

#[derive(Clone, Debug, Default)]
pub struct Origin {
    pub title: Option<String>,
    pub path: Option<PathBuf>,
    /// What that file held when it was last read or written.
    pub on_disk: Option<Vec<u8>>,
}

impl Bundle {
    /// Takes along those of the effect's files that `travels` says must.
    pub fn write(effect: &Effect, assets: &Assets, origin: &Origin, travels: impl Fn(&Asset) -> bool) -> String {
        let entry = |(sort, name, asset): (Sort, String, &Asset)| json!({"name": name, "shader": sort == Sort::Shader, "base64": BASE64.encode(&asset.bytes)});
        let files: Vec<_> = assets.used_by(effect).filter(|(.., asset)| travels(asset)).map(entry).collect();
        let path = origin.path.as_deref().and_then(|path| path.to_str());
        let on_disk = origin.on_disk.as_ref().map(|bytes| BASE64.encode(bytes));
        // As text, the effect keeps the order of its keys.
        let effect = serde_json::to_string(&effect.to_value()).unwrap_or_default();
        json!({"format": FORMAT, "effect": effect, "files": files, "title": origin.title, "path": path, "onDisk": on_disk})
            .to_string()
    }

    /// Reads a bundle, or an effect file in any of its forms.
    pub fn read(text: &[u8]) -> Result<Self, String> {
        let parse = |text: &[u8]| Effect::from_json5(text).map_err(|error| error.to_string());
        let Some(bundle) = serde_json::from_slice::<Json>(text).ok().filter(|json| json["format"] == FORMAT) else {
            return Ok(Self { loaded: parse(text)?, files: Vec::new(), origin: Origin::default() });
        };
        let decoded = |text: &Json| BASE64.decode(text.as_str()?).ok();
        let file = |entry: &Json| {
            let sort = if entry["shader"] == true { Sort::Shader } else { Sort::Picture };
            let (name, bytes) =
                entry["name"].as_str().zip(decoded(&entry["base64"])).ok_or("one of its files is damaged")?;
            let asset = Asset::new(sort, bytes, None).map_err(|cause| format!("{name:?} {cause}"))?;
            Ok::<_, String>((sort, name.to_owned(), asset))
        };
        Ok(Self {
            loaded: parse(bundle["effect"].as_str().unwrap_or_default().as_bytes())?,
            files: bundle["files"].as_array().into_iter().flatten().map(file).collect::<Result<_, _>>()?,
            origin: Origin {
                title: bundle["title"].as_str().map(Into::into),
                path: bundle["path"].as_str().map(Into::into),
                on_disk: decoded(&bundle["onDisk"]),
            },
        })
    }
}
