use std::{f64::consts::TAU, fs, path::Path};

use emberwake::{Effect, Particle, Player};
use serde_json::{Value, json};

use crate::support::TICK;

const FIELDS: [&str; 5] = ["x", "y", "scale", "alpha", "rotation"];
const TOLERANCE: f64 = 0.01;

#[test]
fn every_recording_of_melonjs_is_matched() {
    let files = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/recordings")).unwrap();
    let files: Vec<_> =
        files.map(|file| file.unwrap().path()).filter(|path| path.extension().unwrap() == "json").collect();
    assert!(files.len() >= 26);
    let replayed = files.iter().map(|file| (file, replay(&serde_json::from_slice(&fs::read(file).unwrap()).unwrap())));
    let failures: Vec<_> =
        replayed.filter_map(|(file, outcome)| Some(format!("{file:?}: {}", outcome.err()?))).collect();
    assert!(failures.is_empty(), "{}", failures.join("\n"));
}

fn replay(recording: &Value) -> Result<(), String> {
    let file = json!({"mode": recording["emit"], "settings": recording["settings"]}).to_string();
    let mut player = Player::new(&Effect::from_json5(file).unwrap().effect).unwrap().with_seed(0);
    let exact = recording["kind"] == "exact";
    let mut completed = None;
    for (frame, count) in recording["counts"].as_array().unwrap().iter().enumerate() {
        if player.update(if frame == 0 { 0.0 } else { TICK }).completed {
            completed = Some(frame as u64);
        }
        if player.count().abs_diff(count.as_u64().unwrap() as usize) > if exact { 0 } else { 400 } {
            return Err(format!("frame {frame} has {} particles, not {count}", player.count()));
        }
        for recorded in recording["frames"].as_array().unwrap().iter().filter(|recorded| recorded["frame"] == frame) {
            let poses: Vec<_> = player.emitters().flat_map(|emitter| emitter.particles()).map(fields).collect();
            assert_eq!(poses.len(), player.count());
            let compare = if exact { compare_particles } else { compare_percentiles };
            compare(&poses, recorded).map_err(|difference| format!("frame {frame}: {difference}"))?;
        }
    }
    // melonJS does not look for completion in the update that ends a stream.
    match recording["completeFrame"].as_u64() {
        expected if completed == expected || completed.map(|frame| frame + 1) == expected => Ok(()),
        expected => Err(format!("completed on {completed:?}, not {expected:?}")),
    }
}

fn fields(Particle { position: [x, y, _], scale, alpha, rotation, .. }: Particle) -> [f64; 5] {
    [x, y, scale, alpha, rotation].map(f64::from)
}

fn compare_particles(poses: &[[f64; 5]], recorded: &Value) -> Result<(), String> {
    for (pose, expected) in poses.iter().zip(recorded["particles"].as_array().unwrap()) {
        for (name, value) in FIELDS.iter().zip(pose).take(if expected["newborn"] == true { 2 } else { 5 }) {
            let error = (value - expected[name].as_f64().unwrap()).abs();
            if (if *name == "rotation" { error.min(TAU - error) } else { error }) > TOLERANCE {
                return Err(format!("{name} is {value} in {expected}"));
            }
        }
    }
    Ok(())
}

fn compare_percentiles(poses: &[[f64; 5]], recorded: &Value) -> Result<(), String> {
    for (field, name) in FIELDS.iter().enumerate() {
        let mut values: Vec<f64> = poses.iter().map(|pose| pose[field]).collect();
        values.sort_by(f64::total_cmp);
        let at = |rank: f64| values[(rank / 100.0 * (values.len() - 1) as f64).round() as usize];
        for (rank, expected) in
            [5.0, 25.0, 50.0, 75.0, 95.0].iter().zip(recorded["percentiles"][name].as_array().unwrap())
        {
            let allowed = at(rank - 2.5) - TOLERANCE..=at(rank + 2.5) + TOLERANCE;
            if !allowed.contains(&expected.as_f64().unwrap()) {
                return Err(format!("{name} at rank {rank} is {allowed:?}, which misses {expected}"));
            }
        }
    }
    Ok(())
}
