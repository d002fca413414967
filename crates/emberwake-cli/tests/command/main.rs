//! The command, run as a user runs it.

mod dump;
#[cfg(target_os = "linux")]
mod hardship;
mod help;
mod mistakes;
mod render;
mod sheet;

use std::{fs, path::PathBuf, process::Command};

/// An empty folder to work in.
struct Desk(tempfile::TempDir);

struct Ran {
    code: i32,
    out: String,
    err: String,
}

impl Ran {
    const KILLED: i32 = -1;
}

impl Desk {
    fn with(files: &[(&str, &str)]) -> Self {
        let desk = Self(tempfile::tempdir().unwrap());
        files.iter().for_each(|(name, text)| fs::write(desk.path(name), text).unwrap());
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn run(&self, args: &str) -> Ran {
        self.outcome_of(Command::new(env!("CARGO_BIN_EXE_emberwake")).args(args.split(' ')))
    }

    fn outcome_of(&self, command: &mut Command) -> Ran {
        let output = command.current_dir(self.0.path()).output().unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Ran { code: output.status.code().unwrap_or(Ran::KILLED), out, err }
    }

    #[track_caller]
    fn output(&self, args: &str) -> String {
        let ran = self.run(args);
        assert_eq!(ran.code, 0, "{args}: {}", ran.err);
        ran.out
    }
}

/// One still particle in each batch, for one second.
const STILL: &str = "width: 0, height: 0, speed: 0, speedVariation: 0, maxLife: 1000, maxParticles: 1";
