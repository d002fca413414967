//! Writing a file so that a failure leaves the old one whole.

use std::{
    fs::File,
    io::{BufWriter, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use tempfile::NamedTempFile;

/// A file written beside the one that it is to replace. Dropping it leaves no trace.
pub struct Draft {
    file: NamedTempFile,
    /// As the user typed it.
    name: PathBuf,
    target: PathBuf,
}

impl Draft {
    pub fn of(path: &Path) -> Result<Self> {
        let begin = || {
            // A link keeps pointing at the file that it did.
            let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            ensure!(!target.is_dir(), "it is a folder");
            let folder = target.parent().filter(|folder| folder.is_dir()).context("its folder does not exist")?;
            // Created as any other file is, and not private as a temporary one would be.
            let file = tempfile::Builder::new().prefix(".emberwake-").make_in(folder, |file| File::create_new(file))?;
            Ok(Self { file, name: path.into(), target })
        };
        begin().with_context(|| cannot_write(path))
    }

    /// A nameless file on the same disk. The system's temporary folder may be held in memory.
    pub fn scratch(&self) -> Result<File> {
        tempfile::tempfile_in(self.target.with_file_name("")).with_context(|| cannot_write(&self.name))
    }

    /// Fills it, all the way to the disk.
    pub fn write(&mut self, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
        let fill = || {
            let mut buffered = BufWriter::new(self.file.as_file());
            write(&mut buffered)?;
            buffered.flush()?;
            if let Ok(old) = self.target.metadata() {
                self.file.as_file().set_permissions(old.permissions())?;
            }
            anyhow::Ok(self.file.as_file().sync_data()?)
        };
        fill().with_context(|| cannot_write(&self.name))
    }

    /// Takes the old file's place.
    pub fn publish(self) -> Result<()> {
        self.file.persist(&self.target).map(drop).with_context(|| cannot_write(&self.name))
    }
}

fn cannot_write(path: &Path) -> String {
    format!("cannot write {}", path.display())
}
