//! Writing a file so that a failure leaves the old one whole.

use std::{
    fs::File,
    io::{self, BufWriter, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

/// A file written beside the one that it is to replace. Dropping it leaves no trace. Its errors name the file.
///
/// ```
/// use std::io::Write;
/// # let folder = tempfile::tempdir()?;
/// # let path = folder.path().join("campfire.fx.json");
///
/// let mut draft = emberwake_files::Draft::of(&path)?;
/// draft.write_all(emberwake::Effect::preset("campfire").unwrap().to_json().as_bytes())?;
/// assert!(!path.exists());
/// draft.publish()?;
/// assert!(path.exists());
/// # Ok::<(), std::io::Error>(())
/// ```
#[derive(Debug)]
pub struct Draft {
    file: BufWriter<File>,
    temporary: TempPath,
    /// As the user typed it.
    name: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Begins the next contents of `path`.
    ///
    /// # Errors
    /// If that is a folder, or nothing can be written beside it.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let begin = || {
            // A link keeps pointing at the file that it did.
            let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            if target.is_dir() {
                return Err(io::Error::other("it is a folder"));
            }
            let folder = target.parent().filter(|folder| folder.is_dir());
            let folder = folder.ok_or_else(|| io::Error::other("its folder does not exist"))?;
            // Created as any other file is, and not private as a temporary one would be.
            let file = tempfile::Builder::new().prefix(".emberwake-").make_in(folder, |file| File::create_new(file))?;
            let (file, temporary) = file.into_parts();
            Ok(Self { file: BufWriter::new(file), temporary, name: path.into(), target })
        };
        begin().map_err(cannot_write(path))
    }

    /// A nameless file on the same disk. The system's temporary folder may be held in memory.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn scratch(&self) -> io::Result<File> {
        tempfile::tempfile_in(self.target.with_file_name("")).map_err(cannot_write(&self.name))
    }

    /// Sends it all the way to the disk, and has it take the old file's place.
    ///
    /// # Errors
    /// If either fails. The old file is then as it was.
    pub fn publish(mut self) -> io::Result<()> {
        self.flush()?;
        let Self { file, temporary, name, target } = self;
        let replace = || {
            if let Ok(old) = target.metadata() {
                file.get_ref().set_permissions(old.permissions())?;
            }
            file.get_ref().sync_data()?;
            drop(file);
            Ok(temporary.persist(&target)?)
        };
        replace().map_err(cannot_write(&name))
    }
}

impl Write for Draft {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(cannot_write(&self.name))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(cannot_write(&self.name))
    }
}

/// Replaces the file at `path` in one step, through a [`Draft`].
///
/// # Errors
/// Those of [`Draft::of`] and [`Draft::publish`].
pub fn write_whole(path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> io::Result<()> {
    let mut draft = Draft::of(path)?;
    draft.write_all(contents.as_ref())?;
    draft.publish()
}

fn cannot_write(path: &Path) -> impl Fn(io::Error) -> io::Error {
    move |cause| io::Error::new(cause.kind(), format!("cannot write {}: {cause}", path.display()))
}
