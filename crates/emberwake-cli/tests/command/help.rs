//! What the command says of itself, and what the manual says of it.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::Desk;

#[test]
fn every_example_in_the_help_and_the_manual_runs() {
    let docs = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../docs");
    let pages = fs::read_dir(&docs).unwrap().map(|entry| entry.unwrap().path()).chain([docs.join("../README.md")]);
    let manual: String = pages.filter_map(|page| fs::read_to_string(page).ok()).collect();
    let path = manual.lines().find(|line| line.starts_with("[[")).expect("the manual has a sample of a path");
    let desk = Desk::with(&[("sparks.json", "{image: 'spark', settings: {}}"), ("path.json", path)]);
    let help = ["render", "dump", "check", "presets", "schema", "completions"]
        .map(|name| desk.output(&format!("{name} --help")));
    let samples = manual.split("```sh").skip(1).filter_map(|rest| rest.split("```").next());
    let text = desk.output("--help") + &help.concat() + &samples.collect::<String>();

    let lines = text.lines().filter_map(|line| line.trim().strip_prefix("emberwake "));
    let mut examples: Vec<_> = lines.filter_map(|line| line.split(['#', '>']).next()).map(str::trim).collect();
    examples.sort_unstable();
    examples.dedup();
    assert!(examples.len() > 12);
    for example in examples {
        if !example.starts_with("edit") {
            // Fewer frames show as well that it works.
            let is_long = example.contains(".gif") && !example.contains("--fps");
            let ran = desk.run(&format!("{example}{}", if is_long { " --fps 2" } else { "" }));
            assert_eq!((ran.code, ran.err.as_str()), (0, ""), "{example}");
        }
    }
}

#[test]
fn completions_know_the_commands_and_their_flags() {
    for shell in ["bash", "zsh", "fish", "PowerShell", "elvish"] {
        let script = Desk::with(&[]).output(&format!("completions {shell}"));
        assert!(script.contains("presets") && script.contains("background"), "{shell}");
    }
}

#[test]
fn the_schema_has_each_settings_kind_range_default_and_meaning() {
    let schema: Value = serde_json::from_str(&Desk::with(&[]).output("schema")).unwrap();
    let [emitter, trail] = ["emitterSettings", "trailSettings"].map(|name| &schema["definitions"][name]["properties"]);
    assert_eq!(
        emitter["maxLife"],
        json!({"type": "number", "minimum": 0, "maximum": 86_400_000, "default": 3000, "description": "The longest life. Unit: ms."})
    );
    assert_eq!(emitter["duration"]["type"], json!(["number", "null"]));
    assert_eq!(emitter["forces"]["items"]["anyOf"][1]["properties"]["pull"]["default"], 0);
    assert_eq!(trail["billboard"]["anyOf"][2]["const"], false);
    assert_eq!(emitter.as_object().unwrap().len(), emberwake::EmitterSettings::ALL.len());
    assert_eq!(trail.as_object().unwrap().len(), emberwake::TrailSettings::ALL.len());
    let layer = &schema["else"]["properties"]["layers"]["items"];
    assert_eq!(layer["then"]["properties"]["settings"]["$ref"], "#/definitions/trailSettings");
    assert_eq!(layer["properties"]["subEmitters"]["maxItems"], 64);
}
