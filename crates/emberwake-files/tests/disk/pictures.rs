//! The pictures that effect files name.

use std::{fs, path::Path};

use emberwake::Texture;
use emberwake_files::{Cause, Error};

fn save(path: &Path, width: u32) {
    fs::create_dir_all(path.parent().unwrap()).unwrap();
    image::RgbImage::from_pixel(width, 2, image::Rgb([255; 3])).save(path).unwrap();
}

fn picture_named(folder: &Path, name: &str) -> Result<Option<Texture>, Error> {
    fs::create_dir_all(folder).unwrap();
    let file = folder.join("effect.json");
    fs::write(&file, serde_json::json!({"image": name, "settings": {}}).to_string()).unwrap();
    Ok(emberwake_files::load(file)?.effect.layers[0].settings.picture().cloned())
}

#[test]
fn a_picture_beside_the_file_is_found_with_or_without_its_extension_and_beats_a_built_in() {
    let folder = tempfile::tempdir().unwrap();
    for (width, file) in (1..).zip(["glow.png", "fumée.v2.jpg", "art/leaf.webp"]) {
        save(&folder.path().join(file), width);
    }
    let names = [
        ("glow", 1),
        ("glow.png", 1),
        ("fumée.v2", 2),
        ("art/leaf", 3),
        ("art\\leaf.webp", 3),
        ("./art/../glow", 1),
        ("dot", 16),
        ("GLOW.PNG", 1),
        ("Art/Leaf", 3),
        ("FUME\u{301}E.v2", 2),
    ];
    for (name, width) in names {
        assert_eq!(picture_named(folder.path(), name).unwrap().unwrap().size()[0], width, "{name}");
    }
    assert_eq!(picture_named(folder.path(), "art").unwrap(), None);
}

#[test]
fn no_route_leads_outside_the_effects_folder() {
    let root = tempfile::tempdir().unwrap();
    let (folder, secret) = (root.path().join("mod"), root.path().join("secret.png"));
    save(&secret, 1);
    save(&root.path().join("mod.png"), 1);
    let mut names = vec!["../secret", "a/../../secret.png", "..\\secret", "../absent", secret.to_str().unwrap()];
    fs::create_dir(&folder).unwrap();
    #[cfg(unix)]
    {
        std::os::unix::fs::symlink(&secret, folder.join("link.png")).unwrap();
        names.extend(["link", "LINK"]);
    }
    for name in names {
        assert!(matches!(picture_named(&folder, name).unwrap_err().cause, Cause::OutsideFolder { .. }), "{name}");
    }
    for name in ["", "."] {
        assert_eq!(picture_named(&folder, name).unwrap(), None);
    }
}

#[test]
fn a_damaged_or_oversized_picture_is_refused_by_name() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("damaged.png"), "not a picture").unwrap();
    save(&folder.path().join("wide.png"), 16_385);
    for (name, cause) in [("damaged", "cannot be read as a PNG"), ("wide", "1 to 16384 px")] {
        let message = picture_named(folder.path(), name).unwrap_err().to_string();
        assert!(
            message.contains("effect.json") && message.contains(&format!("{name}.png")) && message.contains(cause),
            "{message}"
        );
    }
}

#[test]
fn layers_that_name_one_picture_share_it() {
    let folder = tempfile::tempdir().unwrap();
    save(&folder.path().join("a.png"), 1);
    fs::write(folder.path().join("two.json"), "{layers: [{image: 'a'}, {image: 'a'}]}").unwrap();
    let layers = emberwake_files::load(folder.path().join("two.json")).unwrap().effect.layers;
    assert!(layers[0].settings.picture().is_some() && layers[0].settings.picture() == layers[1].settings.picture());
}
