//! Writing a file so that a failure leaves the old one whole.

use std::{
    fs,
    io::{BufWriter, Write},
    path::Path,
};

use anyhow::{Context, Result};

/// Writes beside `path`, and takes its place only once `write` has succeeded.
pub fn replace(path: &Path, write: impl FnOnce(&mut dyn Write) -> Result<()>) -> Result<()> {
    let cannot_write = || format!("cannot write {}", path.display());
    // A link keeps pointing at the file that it did.
    let target = path.canonicalize().or_else(|_| std::path::absolute(path)).with_context(cannot_write)?;
    let folder = target.parent().filter(|folder| folder.is_dir()).context("its folder does not exist");
    let draft = tempfile::Builder::new()
        .prefix(".emberwake-")
        // Created as any other file is, and not private as a temporary one would be.
        .make_in(folder.with_context(cannot_write)?, |draft| fs::File::create_new(draft))
        .with_context(cannot_write)?;

    let mut file = BufWriter::new(draft);
    write(&mut file).with_context(cannot_write)?;
    let finish = || -> std::io::Result<()> {
        let draft = file.into_inner()?;
        if let Ok(old) = target.metadata() {
            draft.as_file().set_permissions(old.permissions())?;
        }
        draft.as_file().sync_data()?;
        draft.persist(&target)?;
        Ok(())
    };
    finish().with_context(cannot_write)
}
