//! Writing a file so that a failure leaves the old one whole.

use std::{
    fs::File,
    io::{self, BufWriter, Seek, Write},
    path::{Path, PathBuf},
};

use tempfile::TempPath;

use crate::folder::folder_of;

/// The next contents of a file. Until they are published they have no name, so a program that drops them, or is killed,
/// leaves no trace. Its errors name the file.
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
    /// As the user typed it.
    name: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Begins the next contents of `path`.
    ///
    /// # Errors
    /// If that is read-only or is no ordinary file, or nothing can be written beside it.
    pub fn of(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let begin = || {
            // A link keeps pointing at the file that it did.
            let target = path.canonicalize().or_else(|_| std::path::absolute(path))?;
            match target.metadata() {
                Ok(old) if old.is_dir() => Err(io::Error::other("it is a folder")),
                Ok(old) if !old.is_file() => Err(io::Error::other("it is not an ordinary file")),
                Ok(old) if old.permissions().readonly() => Err(io::Error::other("it is read-only")),
                _ if !folder_of(&target).is_dir() => Err(io::Error::other("its folder does not exist")),
                _ => Ok(Self {
                    file: BufWriter::new(tempfile::tempfile_in(folder_of(&target))?),
                    name: path.into(),
                    target,
                }),
            }
        };
        begin().map_err(cannot_write(path))
    }

    /// A nameless file on the same disk. The system's temporary folder may be held in memory.
    ///
    /// # Errors
    /// If it cannot be made.
    pub fn scratch(&self) -> io::Result<File> {
        tempfile::tempfile_in(folder_of(&self.target)).map_err(cannot_write(&self.name))
    }

    /// Sends it all the way to the disk, and has it take the old file's place.
    ///
    /// # Errors
    /// If either fails. The old file is then as it was.
    pub fn publish(self) -> io::Result<()> {
        Self::publish_together([self])
    }

    /// The same for files that belong together: none is replaced until all are on the disk.
    ///
    /// # Errors
    /// As for [`publish`](Self::publish).
    pub fn publish_together(drafts: impl IntoIterator<Item = Self>) -> io::Result<()> {
        let mut drafts: Vec<_> = drafts.into_iter().collect();
        let copies = drafts.iter_mut().map(|draft| draft.named_copy().map_err(cannot_write(&draft.name)));
        let copies: Vec<_> = copies.collect::<Result<_, _>>()?;
        copies.into_iter().zip(&drafts).try_for_each(|(copy, Self { name, target, .. })| {
            copy.persist(target).map_err(|failure| cannot_write(name)(failure.error))
        })
    }

    fn named_copy(&mut self) -> io::Result<TempPath> {
        // Created as any other file is, and not private as a temporary one would be.
        let mut copy = tempfile::Builder::new()
            .prefix(".emberwake-")
            .make_in(folder_of(&self.target), |it| File::create_new(it))?;
        self.file.rewind()?;
        io::copy(self.file.get_mut(), copy.as_file_mut())?;
        if let Ok(old) = self.target.metadata() {
            copy.as_file().set_permissions(old.permissions())?;
        }
        copy.as_file().sync_data()?;
        Ok(copy.into_temp_path())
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
