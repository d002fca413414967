//! The manual's reference tables are made from the settings' declarations. `UPDATE_MANUAL=1` rewrites them.

use std::fs;

use emberwake::{EmitterSettings, Layer, Setting, TrailSettings, Value};

fn table<S: Default>(all: &[Setting<S>]) -> String {
    let rows = all.iter().map(|setting| {
        let default = match setting.get(&S::default()) {
            Value::Null => "none".into(),
            Value::Number(std::f64::consts::FRAC_PI_2) => "π/2".into(),
            value => format!("`{value}`"),
        };
        format!("| `{}` | {default} | {} | {} |\n", setting.key, setting.unit, setting.help)
    });
    format!("| Key | Default | Unit | Meaning |\n|---|---|---|---|\n{}", rows.collect::<String>())
}

#[test]
fn the_reference_tables_are_up_to_date() {
    for (page, table) in
        [("settings", table(EmitterSettings::ALL)), ("files", table(Layer::ALL)), ("trails", table(TrailSettings::ALL))]
    {
        let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let (before, rest) = text.split_once("<!-- generated -->\n").unwrap();
        let (current, after) = rest.split_once("<!-- end -->").unwrap();
        if std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&path, format!("{before}<!-- generated -->\n{table}<!-- end -->{after}")).unwrap();
        } else {
            assert_eq!(current, table, "run the tests with UPDATE_MANUAL=1");
        }
    }
}
