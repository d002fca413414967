//! The manual's reference tables are made from the settings' declarations. `UPDATE_MANUAL=1` rewrites them.

use std::fs;

use emberwake::*;

const START: &str = "<!-- generated -->\n";
const END: &str = "<!-- end -->";

fn table<S: Default>(all: &[Setting<S>]) -> String {
    let rows = all.iter().map(|setting| {
        let default = match setting.get(&S::default()) {
            Value::Null | Value::Object(_) => "none".into(),
            Value::Number(std::f64::consts::FRAC_PI_2) => "π/2".into(),
            value => format!("`{value}`"),
        };
        format!("| `{}` | {default} | {} | {} |\n", setting.key, setting.unit, setting.help)
    });
    format!("| Key | Default | Unit | Meaning |\n|---|---|---|---|\n{}", rows.collect::<String>())
}

#[test]
fn the_reference_tables_are_up_to_date() {
    for (page, tables) in [
        ("settings", vec![table(EmitterSettings::ALL)]),
        ("files", vec![table(Layer::ALL)]),
        ("trails", vec![table(TrailSettings::ALL)]),
        (
            "motion",
            vec![
                table(Burst::ALL),
                table(Attractor::ALL),
                table(Vortex::ALL),
                table(CurlNoise::ALL),
                table(Plane::ALL),
                table(Cuboid::ALL),
                table(Sphere::ALL),
            ],
        ),
        ("composing", vec![table(SubEmitter::ALL), table(Controls::ALL)]),
        ("drawing", vec![table(Glow::ALL), table(Blur::ALL), table(Dissolve::ALL), table(Distortion::ALL)]),
    ] {
        let path = format!("{}/../../docs/{page}.md", env!("CARGO_MANIFEST_DIR"));
        let text = fs::read_to_string(&path).unwrap().replace("\r\n", "\n");
        let mut parts = text.split(START);
        let mut fresh = parts.next().unwrap().to_owned();
        for table in tables {
            fresh += &format!("{START}{table}{END}{}", parts.next().unwrap().split_once(END).unwrap().1);
        }
        if std::env::var_os("UPDATE_MANUAL").is_some() {
            fs::write(&path, fresh).unwrap();
        } else {
            assert_eq!(text, fresh, "run the tests with UPDATE_MANUAL=1");
        }
    }
}
