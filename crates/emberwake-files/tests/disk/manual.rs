//! The manual's samples of files. Its Rust is run as doc tests, and its commands by the command's tests.

use std::{
    fs,
    path::{Path, PathBuf},
};

use emberwake::Player;

fn pages() -> Vec<(PathBuf, String)> {
    let root = Path::new(env!("CARGO_MANIFEST_DIR")).join("../..");
    let paths = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = paths.filter(|path| path.is_file()).chain([root.join("README.md")]);
    pages.map(|path| (path.clone(), fs::read_to_string(path).unwrap())).collect()
}

fn samples<'p>(page: &'p str, language: &str) -> impl Iterator<Item = &'p str> {
    page.split("```").skip(1).step_by(2).filter_map(move |block| block.strip_prefix(language))
}

#[test]
fn every_effect_in_the_manual_loads_and_plays_with_no_warning() {
    let (folder, mut played) = (tempfile::tempdir().unwrap(), 0);
    for (_, page) in pages() {
        samples(&page, "wgsl").for_each(|shader| fs::write(folder.path().join("ripple.wgsl"), shader).unwrap());
        for effect in samples(&page, "json").filter(|json| json.trim_start().starts_with('{')) {
            fs::write(folder.path().join("sample.json"), effect).unwrap();
            let loaded = emberwake_files::load(folder.path().join("sample.json")).unwrap();
            assert_eq!([loaded.warnings, loaded.effect.advice()].concat(), [], "{effect}");
            let mut player = Player::new(&loaded.effect).unwrap();
            player.update(0.9);
            assert!(player.count() > 0, "{effect}");
            played += 1;
        }
    }
    assert!(played > 0);
}

#[test]
fn every_page_with_rust_in_it_is_among_some_crates_doc_tests() {
    let crates = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("..")).unwrap();
    let roots: String =
        crates.filter_map(|it| fs::read_to_string(it.unwrap().path().join("src/lib.rs")).ok()).collect();
    for (path, _) in pages().iter().filter(|(_, page)| samples(page, "rust").count() > 0) {
        let name = path.file_name().unwrap().display();
        assert!(roots.contains(&format!("/{name}\")")), "{name}");
    }
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_exist() {
    let anchor = |heading: &str| {
        let words = heading.trim_start_matches('#').trim().to_lowercase().replace(' ', "-");
        words.replace(|letter: char| !letter.is_alphanumeric() && letter != '-' && letter != '_', "")
    };
    for (path, page) in pages() {
        let prose: String = page.split("```").step_by(2).collect();
        let links = prose.split("](").skip(1).filter_map(|rest| Some(rest.split_once(')')?.0));
        for link in links.filter(|link| !link.contains("://")) {
            let (file, heading) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let has_heading = || {
                fs::read_to_string(&target)
                    .unwrap()
                    .lines()
                    .any(|line| line.starts_with('#') && anchor(line) == heading)
            };
            assert!(target.exists() && (heading.is_empty() || has_heading()), "{}: {link}", path.display());
        }
    }
}
