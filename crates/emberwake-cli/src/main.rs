//! The `emberwake` command. Results go to standard output, and warnings and progress to standard error.
//! Bad input exits with 1 and bad usage with 2.

mod args;
mod dump;
mod examples;
mod render;
mod schema;
mod sheet_files;
mod source;

use std::{
    fmt::Display,
    io::{self, Write},
    path::PathBuf,
    process::ExitCode,
};

use anyhow::{Context, Result};
use args::Command;
use clap::CommandFactory;
use emberwake::Effect;

fn main() -> ExitCode {
    let outcome = match Command::read() {
        Command::Render(args) => render::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Dump(args) => dump::run(&args).map(|()| ExitCode::SUCCESS),
        Command::Check { effects } => Ok(check(&effects)),
        #[cfg(feature = "editor")]
        Command::Edit { file } => {
            emberwake_editor::run(file.as_deref()).map(|()| ExitCode::SUCCESS).map_err(anyhow::Error::msg)
        }
        Command::Presets => print(preset_table().as_bytes()),
        Command::Schema => print(format!("{:#}\n", schema::of_effect_files()).as_bytes()),
        Command::Completions { shell } => {
            // The generator panics if it cannot write.
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "emberwake", &mut script);
            print(&script)
        }
    };
    match outcome {
        Ok(code) => code,
        Err(error)
            if error.downcast_ref::<io::Error>().is_some_and(|cause| cause.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => fail(&error),
    }
}

/// Checks every effect, whatever became of those before it and of standard output.
fn check(effects: &[PathBuf]) -> ExitCode {
    let mut code = ExitCode::SUCCESS;
    for name in effects {
        let verdict = match source::open(name, &Default::default()) {
            Ok(opened) if opened.warnings == 0 => "ok".into(),
            Ok(opened) => {
                format!("ok, with {} warning{}", opened.warnings, if opened.warnings == 1 { "" } else { "s" })
            }
            Err(error) => {
                code = fail(&error);
                continue;
            }
        };
        let _ = writeln!(io::stdout(), "{}: {verdict}", name.display());
    }
    code
}

fn preset_table() -> String {
    let width = Effect::presets().map(|(name, _)| name.len()).max().unwrap_or(0);
    Effect::presets().map(|(name, summary)| format!("{name:<width$}  {summary}\n")).collect()
}

fn print(text: &[u8]) -> Result<ExitCode> {
    io::stdout().write_all(text).context("cannot write to standard output")?;
    Ok(ExitCode::SUCCESS)
}

fn fail(error: &anyhow::Error) -> ExitCode {
    let _ = writeln!(io::stderr(), "error: {error:#}");
    ExitCode::FAILURE
}

/// Unlike `eprintln!`, this does not panic when nobody is listening.
fn warn(message: impl Display) {
    let _ = writeln!(io::stderr(), "warning: {message}");
}
